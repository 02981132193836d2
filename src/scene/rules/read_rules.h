/* A scene's key "rules". */
#ifndef CAROM_SCENE_RULES_READ_RULES_H
#define CAROM_SCENE_RULES_READ_RULES_H

#include "scene/json/value.h"

#include <carom/scene.h>

/* Checks rules against the world, if there are any. */
carom_status crs_check_rules(const value *at, const carom_world *world);

#endif
