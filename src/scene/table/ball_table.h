/* A table of balls, as a spreadsheet saves it. */
#ifndef CAROM_SCENE_BALL_TABLE_H
#define CAROM_SCENE_BALL_TABLE_H

#include "scene/common/ball_batch.h"

/* Gathers the balls of the file that the batch names as its table. The world's preset may decide their size. */
carom_status crs_read_ball_table(ball_batch *batch, const char *encoding, const carom_world *world, scene_info *info);

#endif
