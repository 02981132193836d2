#include "scene/common/info.h"

#include "scene/common/failure.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_STRUCT = 4096
};

/* The defaults of this library's structs are all zero. */
static void fill_defaults(void *target, size_t size)
{
    if (target && size >= sizeof size) {
        memset(target, 0, size);
        memcpy(target, &size, sizeof size);
    }
}

void carom_scene_info_defaults_sized(carom_scene_info *info, size_t size)
{
    fill_defaults(info, size);
}

void carom_load_defaults_sized(carom_load_def *def, size_t size)
{
    fill_defaults(def, size);
}

carom_status crs_adopt_struct(void *defaults, size_t size, const void *given, const char *name)
{
    size_t given_size = size;
    if (given) {
        memcpy(&given_size, given, sizeof given_size);
    }
    bool fits = given_size > sizeof given_size && given_size <= LARGEST_STRUCT && given_size % sizeof given_size == 0;
    for (size_t i = size; fits && i < given_size; i++) {
        fits = ((const char *)given)[i] == 0;
    }
    if (!fits) {
        return FAIL(CAROM_INVALID,
                    "%s has a size of %zu: it is not from its defaults function, or sets fields of a later release",
                    name, given_size);
    }
    if (given) {
        memcpy(defaults, given, given_size < size ? given_size : size);
        memcpy(defaults, &size, sizeof size);
    }
    return CAROM_OK;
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
    free(whole);
}
