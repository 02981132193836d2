/* A batch under way, and playing one shot of it. */
#ifndef CAROM_GAMES_BATCH_SHOT_H
#define CAROM_GAMES_BATCH_SHOT_H

#include <carom/batch.h>

typedef struct batch {
    carom_batch_def def;
    carom_world *start; /* with nothing that a shot does not need, so that it is quick to clone */
    size_t ball_count;
    carom_ball_id *ids;
    uint32_t wanted_events;
    size_t events_so_far;

    /* By ball, in the shot that is being played. */
    carom_vec2 *positions;
    bool *on_table;
    carom_wall_id *pockets;

    /* The balls that are on the table, with no gaps, as the world reads and writes them. */
    carom_ball_id *present_ids;
    carom_vec2 *present_positions;
} batch;

/* Plays a shot, and writes its answers and its status. */
void crm_play_batch_shot(batch *all, size_t index);

#endif
