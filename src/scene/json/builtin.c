#include "scene/json/builtin.h"

#include "scene/common/failure.h"
#include "scene/common/nearest.h"

#include <carom/scene.h>

#include <string.h>

const char *carom_builtin_scene_name(size_t index)
{
    const builtin_scene *scene = crs_builtin_scenes;
    for (; scene->name && index > 0; index--) {
        scene++;
    }
    return scene->name;
}

void crs_append_builtin_advice(char *message, const char *name)
{
    nearest_word search = {.word = name};
    for (const builtin_scene *scene = crs_builtin_scenes; scene->name; scene++) {
        crs_offer(&search, scene->name);
    }
    crs_append_suggestion(message, &search);
    for (const builtin_scene *scene = crs_builtin_scenes; scene->name && !crs_is_near(&search); scene++) {
        crs_append(message, "%s%s", scene == crs_builtin_scenes ? "; there are " : ", ", scene->name);
    }
}

const char *carom_builtin_scene_text(const char *name)
{
    name = name ? name : "";
    for (const builtin_scene *scene = crs_builtin_scenes; scene->name; scene++) {
        if (strcmp(scene->name, name) == 0) {
            return (const char *)scene->text;
        }
    }
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "no built-in scene is named \"%s\"", crs_excerpt(name).text);
    crs_append_builtin_advice(message, name);
    carom_set_error_message(message);
    return NULL;
}
