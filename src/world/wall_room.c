/* What a wall that appears, jumps or goes does to the balls along it. */
#include "detect/wall_gap.h"
#include "impact/impact.h"
#include "packing/geometry.h"
#include "report/sensor.h"
#include "world/room.h"

typedef struct piece_search {
    carom_world *world;
    room_plan *plan;
    uint32_t piece;
    bool out_of_memory;
} piece_search;

static void add_if_overlapped(void *context, uint32_t slot)
{
    piece_search *search = context;
    carom_world *world = search->world;
    disc shape = disc_of(world, slot);
    double gap = crm_added_obstacle(&search->plan->around, &shape, search->piece).gap;
    search->plan->entries += search->plan->around.added_pieces[search->piece].role == ROLE_SENSOR;
    bool in_pile = !ball_is_free(&world->balls[slot]) && (world->balls[slot].flags & BALL_HELD) == 0;
    if (world->scratch.marks[slot] == 0 && gap < -touching_margin(shape.position, shape.radius, shape.radius)) {
        bool was_leaning = in_pile && search->plan->around.ignored != NULL && gap > -LEANING_OVERLAP * shape.radius;
        bool has_room =
            ARRAY_PUSH(&world->heap, search->plan->places, (placement){shape, slot, in_pile, was_leaning, false});
        world->scratch.marks[slot] = has_room;
        search->out_of_memory |= !has_room;
    }
}

static carom_status plan_around(carom_world *world, room_plan *plan)
{
    piece_search search = {.world = world, .plan = plan};
    for (; search.piece < plan->around.added->piece_count && world->census.balls > 0; search.piece++) {
        crm_visit_balls(world, crm_piece_box(&plan->around.added_pieces[search.piece]), add_if_overlapped, &search);
    }
    for (size_t i = 0; i < plan->places.count; i++) {
        world->scratch.marks[plan->places.items[i].slot] = 0;
    }
    if (search.out_of_memory) {
        return crm_out_of_memory();
    }
    crm_sort_placements(plan, 0);
    return crm_plan_room(world, plan);
}

carom_status crm_plan_room_for_walls(carom_world *world, const carom_wall_def *defs, size_t count, const wall *old,
                                     room_plan *plan)
{
    size_t piece_count = 0;
    for (size_t i = 0; i < count; i++) {
        piece_count += crm_count_pieces(&defs[i]);
    }
    wall_piece *parts = crm_need_grid(world) ? crm_allocate_zeroed(&world->heap, piece_count, sizeof *parts) : NULL;
    if (parts == NULL) {
        return crm_out_of_memory();
    }
    carom_status status = CAROM_OK;
    wall draft = {0};
    wall_piece *next = parts + piece_count;
    for (size_t i = count; i-- > 0 && status == CAROM_OK;) {
        draft = (wall){.def = defs[i], .time = world->clock.now, .piece_count = (uint32_t)crm_count_pieces(&defs[i])};
        next -= draft.piece_count;
        crm_shape_wall(&draft, next);
        status = crm_check_wall_span(&world->settings, &draft, next);
    }
    draft.piece_count = (uint32_t)piece_count;
    plan->around = (surroundings){.world = world, .ignored = old, .added = &draft, .added_pieces = parts};
    if (status == CAROM_OK) {
        plan->entries += defs->zone != NULL ? world->census.balls : 0;
        status = plan_around(world, plan);
    }
    plan->around = (surroundings){.world = world};
    crm_free(&world->heap, parts);
    return status;
}

void crm_land_wall(carom_world *world, const wall *subject, const room_plan *plan)
{
    crm_need_grid(world); /* without it all is still found, only slowly */
    crm_wake_along_wall(world, subject);
    crm_carry_out_room(world, plan, 0);
    if (subject->def.zone != NULL) {
        return;
    }
    crm_sense_wall(world, subject);
    for (uint32_t i = 0; (subject->def.sensor || subject->mechanism != NULL) && i < subject->piece_count; i++) {
        crm_predict_region(world, crm_piece_box(&world->pieces.items[subject->first_piece + i]), INFINITY);
    }
}
