/* The carom_scene_info that a load hands back, which owns its text. */
#ifndef CAROM_SCENE_INFO_H
#define CAROM_SCENE_INFO_H

#include "scene/common/buffer.h"

#include <carom/scene.h>

typedef struct scene_info {
    carom_scene_info shown; /* first, so that the caller's pointer to it is one to the whole */
    char *title, *description, *game, *rules;
    buffer warnings; /* of char * */
} scene_info;

/* NULL if memory runs out. */
scene_info *crs_create_info(void);

/* Copies the texts, any of which may be NULL. */
carom_status crs_set_info_text(scene_info *info, const char *title, const char *description, const char *game);

carom_status crs_warn(scene_info *info, const char *label, const char *message);

#endif
