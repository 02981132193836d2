/* How a ball stands to the pieces near it. */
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
    const wall_piece *part = &world->pieces.items[piece_index];
    return (wall_gap){piece_index, center, crm_nearest_on_wall(&world->walls.items[part->wall], part, center, time)};
}

/* Now, by the nearest periodic image. */
wall_gap crm_gap_to_piece(const carom_world *world, uint32_t piece_index, vec2 center);

static inline bool piece_blocks(const carom_world *world, const wall_gap *touch)
{
    return touch->at.on_left || !wall_of(world, touch->piece)->def.one_way;
}

/* Whether a touch is only another one seen again: it is an end or faces the same way, its point lies on the other's
 * piece, and the other is nearer. Such a touch would count a hit twice, or trip a ball that has sunk in a little. */
bool crm_piece_is_hidden(const carom_world *world, const wall_gap *touch, const wall_gap *by, double radius,
                         double time);

/* Sorts `nearby_pieces`, whose order otherwise depends on the index. */
void crm_sort_nearby_pieces(carom_world *world);

#endif
