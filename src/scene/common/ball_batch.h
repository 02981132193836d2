/* The balls of a scene and of a table, gathered so that their overlaps are settled together. */
#ifndef CAROM_SCENE_BALL_BATCH_H
#define CAROM_SCENE_BALL_BATCH_H

#include "scene/common/info.h"

#include <carom/ball.h>

/* Start with the two labels alone set. */
typedef struct ball_batch {
    const char *scene_label, *table_label;
    buffer defs;  /* of carom_ball_def, which own their names; the scene's come first */
    buffer lines; /* of size_t: the line of each of the table's */
} ball_batch;

/* `line` is the ball's line in the table, or 0 for a ball of the scene. */
carom_status crs_gather_ball(ball_batch *batch, const carom_ball_def *ball, size_t line);

/* Warns of the balls that had to be moved. Messages start with the label of the file at fault. */
carom_status crs_add_batch(const ball_batch *batch, carom_world *world, scene_info *info);

void crs_free_batch(ball_batch *batch);

#endif
