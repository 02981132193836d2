#include "world/room.h"

#include "packing/geometry.h"
#include "parts/hold.h"
#include "report/events.h"
#include "report/sensor.h"
#include "report/touches.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct survey {
    carom_world *world;
    room_plan *plan;
    const disc *subject;
    carom_ball_id id;
    bool overlaps, overlaps_pile, out_of_memory;
} survey;

static void note_overlap(void *context, obstacle found, uint32_t slot)
{
    survey *seen = context;
    const ball *other = &seen->world->balls[slot];
    const disc *subject = seen->subject;
    if (found.gap < -touching_margin(subject->position, subject->radius, slot != 0 ? other->radius : subject->radius)) {
        seen->overlaps = true;
        seen->overlaps_pile |= slot != 0 && !ball_is_free(other);
    }
}

/* Keeps an overlap with a free ball, to be reported as a touch, in the order of the balls' ids. */
static void keep_overlap(void *context, obstacle found, uint32_t slot)
{
    survey *seen = context;
    carom_world *world = seen->world;
    size_t end = world->edits.placed.count + seen->plan->overlaps;
    if (slot == 0 || found.gap >= 0 || !ball_is_free(&world->balls[slot])) {
        return;
    }
    if (!ARRAY_RESERVE(&world->heap, world->edits.placed, end + 1)) {
        seen->out_of_memory = true;
        return;
    }
    placing *list = world->edits.placed.items;
    for (;
         end > world->edits.placed.count && list[end - 1].id == seen->id && list[end - 1].overlapped > world->ids[slot];
         end--) {
        list[end] = list[end - 1];
    }
    list[end] = (placing){seen->id, world->ids[slot], false};
    seen->plan->overlaps++;
}

static survey survey_disc(carom_world *world, room_plan *plan, const disc *subject)
{
    survey seen = {.world = world, .plan = plan, .subject = subject};
    note_overlap(&seen, (obstacle){.gap = crm_gap_to_bounds(world, subject)}, 0);
    crm_visit_obstacles(&plan->around, subject, 0, note_overlap, &seen);
    return seen;
}

static void recruit(void *context, obstacle found, uint32_t slot)
{
    (void)found;
    survey *seen = context;
    carom_world *world = seen->world;
    if (slot != 0 && ball_is_free(&world->balls[slot])) {
        bool has_room =
            ARRAY_PUSH(&world->heap, seen->plan->places, (placement){.shape = disc_of(world, slot), .slot = slot});
        world->scratch.marks[slot] = has_room;
        seen->out_of_memory |= !has_room;
    }
}

static int compare_placements(const void *a, const void *b)
{
    const placement *first = a;
    const placement *second = b;
    return (first->slot > second->slot) - (first->slot < second->slot);
}

void crm_sort_placements(room_plan *plan, size_t first)
{
    if (first < plan->places.count) {
        qsort(plan->places.items + first, plan->places.count - first, sizeof(placement), compare_placements);
    }
}

/* Adds the free balls within so many radii of those asked for. */
static bool recruit_bystanders(carom_world *world, room_plan *plan, double radii)
{
    survey seen = {.world = world, .plan = plan};
    for (size_t i = 0; i < plan->asked && plan->places.count - plan->asked < world->census.balls; i++) {
        disc subject = plan->places.items[i].shape;
        if (!plan->places.items[i].in_pile) {
            crm_visit_obstacles(&plan->around, &subject, radii * subject.radius, recruit, &seen);
        }
    }
    crm_sort_placements(plan, plan->asked);
    return !seen.out_of_memory;
}

/* Separates the balls that are not in a pile, and keeps the result if there is one. `moved` gets the first that moved.
 */
static carom_status separate(carom_world *world, room_plan *plan, size_t *moved)
{
    disc *discs = crm_allocate(&world->heap, plan->places.count, sizeof *discs);
    TRY_MEMORY(discs != NULL);
    size_t count = 0;
    for (size_t i = 0; i < plan->places.count; i++) {
        discs[count] = plan->places.items[i].shape;
        count += !plan->places.items[i].in_pile;
    }
    packing_space space = crm_packing_space(&plan->around);
    carom_status status = count > 0 ? crm_separate_discs(&world->heap, &space, discs, count) : CAROM_OK;
    for (size_t i = plan->places.count; status == CAROM_OK && i-- > 0;) {
        placement *place = &plan->places.items[i];
        if (!place->in_pile && !vec2_equal(place->shape.position, discs[--count].position)) {
            place->shape = discs[count];
            place->displaced = true;
            *moved = i;
        }
    }
    crm_free(&world->heap, discs);
    return status;
}

static carom_status clear_cores(carom_world *world, room_plan *plan)
{
    plan->around.walls_only = true;
    packing_space space = crm_packing_space(&plan->around);
    carom_status status = CAROM_OK;
    for (size_t i = 0; i < plan->places.count && status == CAROM_OK; i++) {
        placement *place = &plan->places.items[i];
        disc core = place->shape;
        core.radius *= PILE_CORE_SHARE;
        if (place->in_pile && survey_disc(world, plan, &core).overlaps) {
            status = crm_separate_discs(&world->heap, &space, &core, 1);
            place->shape.position = core.position;
        }
    }
    plan->around.walls_only = false;
    return status;
}

static carom_status refuse_overlap(room_plan *plan, size_t culprit)
{
    vec2 position = plan->places.items[culprit].shape.position;
    plan->culprit = culprit;
    return crm_fail(CAROM_OVERLAP,
                    "position: the ball near (%g, %g) overlaps another ball or a wall, and on_overlap is \"error\"",
                    position.x, position.y);
}

static void note_pile(void *context, obstacle found, uint32_t slot)
{
    (void)found;
    survey *seen = context;
    seen->overlaps_pile |= slot != 0 && !ball_is_free(&seen->world->balls[slot]);
}

/* Balls in lasting contact do not give way at once, and may be all that hems a ball in. Such a ball is left to the
 * solver, as one that overlaps them is. Returns whether there was any. */
static bool leave_to_piles(carom_world *world, room_plan *plan)
{
    bool any = false;
    for (size_t i = 0; i < plan->asked && world->census.supported + world->census.asleep > 0; i++) {
        placement *place = &plan->places.items[i];
        survey seen = {.world = world};
        crm_visit_obstacles(&plan->around, &place->shape, place->shape.radius, note_pile, &seen);
        any |= seen.overlaps_pile && !place->in_pile;
        place->in_pile |= seen.overlaps_pile;
    }
    return any;
}

/* Lets ever more bystanders give way, until there is room or no more are to be had. */
static carom_status separate_widely(carom_world *world, room_plan *plan, bool any_overlap)
{
    size_t moved = SIZE_MAX;
    carom_status status = CAROM_NO_ROOM;
    size_t tried = 0;
    char message[MESSAGE_CAPACITY]; /* the caller's last, which a try that fails must not replace */
    snprintf(message, sizeof message, "%s", carom_error_message());
    static const double reaches[] = {BYSTANDER_REACHES};
    for (size_t i = 0; i < sizeof reaches / sizeof *reaches && status == CAROM_NO_ROOM; i++) {
        if ((any_overlap || i > 0) && !recruit_bystanders(world, plan, reaches[i])) {
            return crm_out_of_memory();
        }
        if (plan->places.count > tried) {
            tried = plan->places.count;
            status = separate(world, plan, &moved);
        }
        if (status == CAROM_NO_ROOM && leave_to_piles(world, plan)) {
            status = separate(world, plan, &moved);
        }
    }
    if (status == CAROM_OK) {
        carom_set_error_message(message);
        plan->separates |= moved != SIZE_MAX;
    }
    return status;
}

static carom_status plan_marked(carom_world *world, room_plan *plan)
{
    bool strict = world->settings.on_overlap == CAROM_OVERLAP_ERROR;
    bool any_overlap = false;
    for (size_t i = 0; i < plan->asked; i++) {
        placement *place = &plan->places.items[i];
        survey seen = survey_disc(world, plan, &place->shape);
        if (strict && seen.overlaps && !place->excused) {
            return refuse_overlap(plan, i);
        }
        if (seen.overlaps) {
            seen.id = place->slot != 0 ? world->ids[place->slot] : world->census.next_id + (carom_ball_id)i;
            crm_visit_obstacles(&plan->around, &place->shape, 0, keep_overlap, &seen);
        }
        TRY_MEMORY(!seen.out_of_memory);
        place->in_pile |= seen.overlaps_pile;
        any_overlap |= seen.overlaps && !place->in_pile;
        plan->separates |= has_table(world) && seen.overlaps && !place->excused;
    }
    if (strict && plan->asked > 1) {
        size_t moved = SIZE_MAX;
        carom_status status = separate(world, plan, &moved);
        if (status == CAROM_NO_ROOM || moved != SIZE_MAX) {
            return refuse_overlap(plan, moved != SIZE_MAX ? moved : 0);
        }
        TRY(status);
    } else if (any_overlap || plan->asked > 1) {
        TRY(separate_widely(world, plan, any_overlap));
    }
    TRY(clear_cores(world, plan));
    size_t entries = plan->entries;
    size_t moving = 0;
    bool any_in_pile = false;
    for (size_t i = 0; i < plan->places.count; i++) {
        disc shape = plan->places.items[i].shape;
        any_in_pile |= plan->places.items[i].in_pile;
        moving += plan->places.items[i].slot != 0 || plan->places.items[i].displaced;
        entries += crm_count_sensors_near(world, shape.position, shape.radius) + (plan->entries > 0);
    }
    bool has_room =
        (!any_in_pile || crm_need_supports(world)) && crm_reserve_edit(world, entries) &&
        ARRAY_RESERVE(&world->heap, world->edits.placed, world->edits.placed.count + plan->overlaps + moving);
    return has_room ? CAROM_OK : crm_out_of_memory();
}

carom_status crm_plan_room(carom_world *world, room_plan *plan)
{
    plan->around.world = world;
    plan->asked = plan->places.count;
    for (size_t i = 0; i < plan->asked; i++) {
        world->scratch.marks[plan->places.items[i].slot] = 1;
    }
    carom_status status = plan_marked(world, plan);
    for (size_t i = 0; i < plan->places.count; i++) {
        world->scratch.marks[plan->places.items[i].slot] = 0;
    }
    return status;
}

static void support_overlapped(void *context, obstacle found, uint32_t slot)
{
    survey *seen = context;
    carom_world *world = seen->world;
    survey own = *seen;
    own.overlaps = false;
    note_overlap(&own, found, slot);
    seen->overlaps |= own.overlaps;
    if (slot != 0 && own.overlaps) {
        crm_disturb_island(world, slot);
        bring_up_to_date(world, &world->balls[slot]);
        crm_support_ball(world, slot);
        crm_predict(world, slot);
    }
}

void crm_join_pile(carom_world *world, uint32_t slot)
{
    disc shape = disc_of(world, slot);
    survey seen = {.world = world, .subject = &shape};
    note_overlap(&seen, (obstacle){.gap = crm_gap_to_bounds(world, &shape)}, 0);
    world->scratch.marks[slot] = 1;
    crm_visit_obstacles(&(surroundings){.world = world}, &shape, 0, support_overlapped, &seen);
    world->scratch.marks[slot] = 0;
    if (seen.overlaps || ball_is_supported(&world->balls[slot])) {
        crm_support_ball(world, slot);
    }
}

void crm_carry_out_room(carom_world *world, const room_plan *plan, size_t first)
{
    world->separations += plan->separates;
    for (size_t i = first; i < plan->places.count; i++) {
        const placement *place = &plan->places.items[i];
        ball *subject = &world->balls[place->slot];
        if (!place->in_pile && vec2_equal(place->shape.position, disc_of(world, place->slot).position)) {
            continue;
        }
        crm_let_go(world, place->slot);
        crm_disturb(world, place->slot);
        crm_note_placing(world, place->slot, place->displaced);
        bring_up_to_date(world, subject);
        crm_unindex_ball(world, place->slot);
        crm_store_place(world, subject, place->shape.position);
        crm_index_ball(world, place->slot);
        if (ball_rides(subject) || world->has_forces) {
            renew_segment(world, place->slot);
        }
        if (place->in_pile) {
            crm_join_pile(world, place->slot);
            world->supports[place->slot].planned_end = subject->position;
        }
        crm_sense_ball(world, place->slot);
        restamp(world, subject);
        crm_predict(world, place->slot);
    }
}
