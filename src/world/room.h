/* Making room for balls that are added, moved or enlarged, or that a wall lands on. All is planned before anything
 * changes, so that a failure leaves the world as it was.
 *
 * Free balls are moved apart at once. A ball that overlaps one in lasting contact is handed to the solver instead,
 * which pushes the pile apart over the next ticks. */
#ifndef CAROM_WORLD_ROOM_H
#define CAROM_WORLD_ROOM_H

#include "world/obstacles.h"

typedef struct placement {
    disc shape;
    uint32_t slot; /* 0 for a new ball */
    bool in_pile;
    bool excused;   /* from on_overlap: it is known to come from a pile */
    bool displaced; /* the plan moves it out of an overlap */
} placement;

/* The balls asked for come first, and the bystanders that must move follow them. */
typedef struct room_plan {
    ARRAY(placement) places;
    size_t asked;
    size_t overlaps; /* of those with free balls. They wait past the end of the world's list of placings */
    size_t culprit;  /* which of those asked for overlaps, after CAROM_OVERLAP */
    size_t entries;  /* the most sensings that a wall can begin where it lands */
    bool separates;  /* it counts in carom_stats.separations */
    surroundings around;
} room_plan;

/* Settles where the balls in `places` go, and reserves what carrying that out needs. The grid must be ready. */
carom_status crm_plan_room(carom_world *world, room_plan *plan);

/* Starts to carry out a plan, which nothing can fail from here on. */
static inline void commit_room_plan(carom_world *world, const room_plan *plan)
{
    world->edits.placed.count += plan->overlaps;
}

/* Puts the places from `first` on in the order of their slots, which the grid does not give. */
void crm_sort_placements(room_plan *plan, size_t first);

/* Moves the balls of the plan from `first` on, which are in the world, and hands those in a pile to the solver. */
void crm_carry_out_room(carom_world *world, const room_plan *plan, size_t first);

/* Hands an up-to-date ball and all that it overlaps to the solver, unless it is free and overlaps nothing. */
void crm_join_pile(carom_world *world, uint32_t slot);

/* Plans room for the balls that valid defs, with their pivots filled in, would overlap. Several must stand still, and
 * agree in their layers and sidedness. They replace `old`, unless NULL. */
carom_status crm_plan_room_for_walls(carom_world *world, const carom_wall_def *defs, size_t count, const wall *old,
                                     room_plan *plan);

/* Once the wall is in its new place: carries out that plan, and brings what a sensor touches in step. */
void crm_land_wall(carom_world *world, const wall *subject, const room_plan *plan);

#endif
