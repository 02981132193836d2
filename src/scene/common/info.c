#include "scene/common/info.h"

#include "scene/common/failure.h"

#include <stdlib.h>
#include <string.h>

carom_scene_info carom_scene_info_defaults(void)
{
    return (carom_scene_info){0};
}

carom_load_def carom_load_defaults(void)
{
    return (carom_load_def){0};
}

scene_info *crs_create_info(void)
{
    scene_info *info = malloc(sizeof *info);
    if (info) {
        *info = (scene_info){.shown = carom_scene_info_defaults()};
    }
    return info;
}

carom_status crs_set_info_text(scene_info *info, const char *title, const char *description, const char *game)
{
    info->shown.title = info->title = title ? crs_copy_text(title) : NULL;
    info->shown.description = info->description = description ? crs_copy_text(description) : NULL;
    info->shown.game = info->game = game ? crs_copy_text(game) : NULL;
    bool lost = (title && !info->title) || (description && !info->description) || (game && !info->game);
    return lost ? OUT_OF_MEMORY() : CAROM_OK;
}

carom_status crs_warn(scene_info *info, const char *label, const char *message)
{
    char whole[MESSAGE_CAPACITY] = "";
    crs_append(whole, "%s: %s", label, message);
    char *copy = crs_copy_text(whole);
    if (!copy || crs_push(&info->warnings, &copy, sizeof copy) != CAROM_OK) {
        free(copy);
        return OUT_OF_MEMORY();
    }
    info->shown.warnings = (const char *const *)(void *)info->warnings.bytes;
    info->shown.warning_count = info->warnings.length / sizeof copy;
    return CAROM_OK;
}

void carom_destroy_scene_info(carom_scene_info *info)
{
    scene_info *whole = (scene_info *)info;
    if (!whole) {
        return;
    }
    char **warnings = (char **)(void *)whole->warnings.bytes;
    for (size_t i = 0; i < whole->warnings.length / sizeof *warnings; i++) {
        free(warnings[i]);
    }
    free(warnings);
    free(whole->title);
    free(whole->description);
    free(whole->game);
    free(whole->rules);
    free(whole);
}
