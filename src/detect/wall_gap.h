/* The distance and the direction from a ball to the pieces near it. */
#ifndef CAROM_DETECT_WALL_GAP_H
#define CAROM_DETECT_WALL_GAP_H

#include "state/state.h"

typedef struct wall_gap {
    uint32_t piece;
    vec2 center; /* the ball's, in the periodic image that meets the piece */
    nearest at;
} wall_gap;

static inline wall_gap gap_to_piece_at(const carom_world *world, uint32_t piece_index, vec2 center, double time)
{
    const wall_piece *piece = &world->pieces.items[piece_index];
    return (wall_gap){piece_index, center, crm_nearest_on_wall(&world->walls.items[piece->wall], piece, center, time)};
}

/* Which part of a piece a gap is to. A ball may lie on both ends of an arc at once. */
typedef enum piece_part {
    NEAREST_PART,
    FIRST_END,
    LAST_END
} piece_part;

wall_gap crm_gap_to_part(const carom_world *world, uint32_t piece_index, piece_part part, vec2 center, double time);

/* Now, by the nearest periodic image. */
wall_gap crm_gap_to_piece(const carom_world *world, uint32_t piece_index, vec2 center);

/* The velocity of a conveyor's surface where a gap is to, beside that of the wall itself. */
vec2 crm_belt_velocity(const carom_world *world, const wall_gap *gap, double time);

static inline bool piece_blocks(const carom_world *world, const wall_gap *gap)
{
    return gap->at.on_left || !wall_of(world, gap->piece)->def.one_way;
}

/* Whether `gap` is only `by` seen again, as at the joint of two pieces: it is to an end or faces the same way, its
 * point lies on the other's piece, and the other is nearer. It would count a hit twice, or trip a ball that has sunk
 * in. */
bool crm_piece_is_hidden(const carom_world *world, const wall_gap *gap, const wall_gap *by, double radius, double time);

/* Sorts `scratch.pieces`, whose order otherwise depends on the index. */
void crm_sort_nearby_pieces(carom_world *world);

#endif
