/* A playfield, and the lower end of a pinball table, to try parts on. */
#ifndef CAROM_TESTS_PARTS_RIG_H
#define CAROM_TESTS_PARTS_RIG_H

#include "engine/stage.h"

#define BALL_RADIUS 0.0135
#define BALL_MASS 0.08
#define DEGREES (PI / 180)

/* The flippers' pivots are this far to each side of the origin. */
#define HALF_SPAN 0.088

enum {
    LEFT,
    RIGHT
}; /* the ids of the flippers */

/* An open plane with no gravity and no surface, which records every event. */
carom_world *bare_world(void);

/* The same with the usual playfield. */
carom_world *playfield_world(const carom_world_def *host);

/* Two flippers, with inlanes and slingshots above them. */
carom_world *flipper_rig(const carom_world_def *host);

/* The rig inside walls, with every other kind of part and three balls. No ball can leave it. */
carom_world *whole_table(const carom_world_def *host);

/* A rolling one. */
carom_ball_def pinball(carom_vec2 position, carom_vec2 velocity);

carom_part_def round_part(carom_part_type type, carom_vec2 center);
carom_part_def line_part(carom_part_type type, carom_vec2 from, carom_vec2 to);
carom_wall_id add_part(carom_world *world, carom_part_def def);
carom_part_def get_part(const carom_world *world, carom_wall_id id);

/* Schedules a press or a release. */
void button(carom_world *world, carom_wall_id id, bool pressed, double time);

/* Advances a world, and checks that a copy that goes by slices, clones and snapshots ends with the same bits. */
void check_copies(carom_world *whole, uint64_t seed, double until);

#endif
