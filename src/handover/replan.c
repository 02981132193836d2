/* Gives a ball in a world with forces its next segment. Those that tethers join to it are planned with it as a rig, or
 * else go to the solver together. */
#include "detect/nearby.h"
#include "detect/predict.h"
#include "handover/budget.h"
#include "handover/handover.h"
#include "motion/rig.h"
#include "state/storage.h"

bool crm_is_tied_down(const carom_world *world, uint32_t slot)
{
    for (const tether *tie = next_tether(world, slot, NULL); tie != NULL; tie = next_tether(world, slot, tie)) {
        tether_line line = crm_line_of(world, tie);
        if (tie->def.taut || crm_may_pull(world, tie, &line)) {
            return true;
        }
    }
    return false;
}

/* A rig as it is gathered. A ball's mark is its number among the balls, from 1. */
typedef struct gathering {
    rig *parts;
    bool needs_solver, failed;
} gathering;

static size_t enlist(gathering *found, uint32_t slot)
{
    rig *parts = found->parts;
    uint32_t *mark = &parts->world->scratch.marks[slot];
    if (*mark == 0 && !found->failed) {
        found->failed = !ARRAY_PUSH(&parts->world->heap, parts->balls,
                                    (rig_ball){slot, 1 / ball_mass(parts->world, slot), SIZE_MAX});
        *mark = found->failed ? 0 : (uint32_t)parts->balls.count;
    }
    return (size_t)*mark - 1;
}

/* The search stops at a ball that is not free. One whose tether was taut is planned anew, even if that no longer pulls.
 */
static void follow_tethers(gathering *found, size_t index)
{
    rig *parts = found->parts;
    carom_world *world = parts->world;
    uint32_t slot = parts->balls.items[index].slot;
    for (tether *tie = next_tether(world, slot, NULL); tie != NULL; tie = next_tether(world, slot, tie)) {
        uint32_t other = other_end(tie, slot);
        bool is_free = other == 0 || ball_is_free(&world->balls[other]);
        bool is_known =
            other != 0 && world->scratch.marks[other] - 1 < index && (is_free || world->scratch.marks[other] == 1);
        if (is_known || (!ball_is_free(&world->balls[slot]) && (other == 0 || !is_free))) {
            continue;
        }
        tether_line line = crm_line_of(world, tie);
        bool may_pull = crm_may_pull(world, tie, &line);
        size_t far = other != 0 && (may_pull || tie->def.taut) ? enlist(found, other) : SIZE_MAX;
        if (may_pull) {
            bool is_first = tie->ends[0] == slot;
            rig_link link = {tie, {is_first ? index : far, is_first ? far : index}, line.offset, .pulls = true};
            found->failed |= !ARRAY_PUSH(&world->heap, parts->links, link);
            found->needs_solver |= !is_free || !ball_is_free(&world->balls[slot]) || has_bed(world) ||
                                   tie->is_tangled || fabs(line.slack) > MOST_STRETCH * line.radius;
        }
    }
}

static bool gather_rig(gathering *found, uint32_t slot)
{
    rig *parts = found->parts;
    carom_world *world = parts->world;
    parts->balls.count = parts->links.count = 0;
    enlist(found, slot);
    for (size_t i = 0; i < parts->balls.count && !found->failed; i++) {
        if (i == 0 || ball_is_free(&world->balls[parts->balls.items[i].slot])) {
            follow_tethers(found, i);
        }
    }
    for (size_t i = 0; i < parts->balls.count; i++) {
        world->scratch.marks[parts->balls.items[i].slot] = 0;
    }
    for (size_t i = 0; i < parts->links.count; i++) {
        size_t *far = &parts->links.items[i].ends[1];
        *far = *far == SIZE_MAX ? parts->balls.count : *far;
    }
    if (found->failed || found->needs_solver) {
        return !found->failed && crm_need_supports(world);
    }
    if (crm_lay_out_matrix(parts) > RIG_WORK_PER_TETHER * (double)parts->links.count) {
        found->needs_solver = crm_need_supports(world);
        for (size_t i = 0; i < parts->links.count && found->needs_solver; i++) {
            parts->links.items[i].tie->is_tangled = true;
        }
        return found->needs_solver;
    }
    return ARRAY_RESERVE(&world->heap, parts->matrix, parts->matrix.count) &&
           ARRAY_RESERVE(&world->heap, parts->stages, CURVE_STAGES * parts->balls.count);
}

static void hand_to_solver(const rig *parts)
{
    carom_world *world = parts->world;
    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t slot = parts->balls.items[i].slot;
        if (ball_is_free(&world->balls[slot])) {
            crm_support_ball(world, slot);
            world->courses[slot].segment.is_unplanned = false;
        } else if (i > 0) {
            crm_disturb(world, slot);
        }
    }
}

/* Takes the balls that are tied to nothing that pulls out of a rig, and plans them alone. */
static void plan_loose_balls(rig *parts)
{
    carom_world *world = parts->world;
    size_t count = parts->balls.count;
    size_t kept = 0;
    uint32_t *numbers = world->scratch.nearby;
    for (size_t i = 0; i < count; i++) {
        rig_ball member = parts->balls.items[i];
        numbers[i] = (uint32_t)kept;
        if (member.first_link != SIZE_MAX) {
            parts->balls.items[i] = parts->balls.items[kept];
            parts->balls.items[kept++] = member;
        } else if (ball_is_free(&world->balls[member.slot])) {
            crm_plan_alone(world, member.slot);
        }
    }
    numbers[count] = (uint32_t)kept;
    for (size_t i = 0; i < parts->links.count; i++) {
        size_t *ends = parts->links.items[i].ends;
        ends[0] = numbers[ends[0]];
        ends[1] = numbers[ends[1]];
    }
    parts->balls.count = kept;
    if (kept > 0) {
        crm_plan_rig(parts);
    }
    parts->balls.count = count;
}

static void plan_with_tethers(carom_world *world, uint32_t slot)
{
    if (world->scratch.rig == NULL) {
        world->scratch.rig = crm_allocate_zeroed(&world->heap, 1, sizeof *world->scratch.rig);
    }
    rig *parts = world->scratch.rig;
    gathering found = {.parts = parts};
    if (parts == NULL || (parts->world = world, !gather_rig(&found, slot))) {
        note_out_of_memory(world);
        return;
    }
    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t member = parts->balls.items[i].slot;
        if (ball_is_free(&world->balls[member])) {
            bring_up_to_date(world, &world->balls[member]);
            crm_start_segment(world, member);
            for (tether *tie = next_tether(world, member, NULL); tie != NULL; tie = next_tether(world, member, tie)) {
                tie->def.taut = tie->def.rigid;
            }
        }
    }
    for (size_t i = 0; i < parts->links.count; i++) {
        parts->links.items[i].tie->def.taut = true;
    }
    bool was_free = ball_is_free(&world->balls[slot]);
    world->courses[slot].segment.is_unplanned &= was_free;

    if (found.needs_solver) {
        hand_to_solver(parts);
        stir(world);
    } else {
        plan_loose_balls(parts);
    }

    for (size_t i = 0; i < parts->balls.count; i++) {
        uint32_t member = parts->balls.items[i].slot;
        restamp(world, &world->balls[member]);
        if (member != slot) {
            crm_predict(world, member);
        }
    }
}

static void grow_on(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    ball_traits *traits = &world->traits[slot];
    bring_up_to_date(world, subject);
    subject->radius = traits->next_radius;
    subject->mass = traits->density > 0 ? mass_of_disc(traits->density, subject->radius) : subject->mass;
    traits->next_radius = subject->radius * (1 + GROWTH_PER_STEP);
    crm_unindex_ball(world, slot);
    crm_index_ball(world, slot);
    crm_start_segment(world, slot);
    stir_touches(world);
}

void crm_replan(carom_world *world, uint32_t slot)
{
    ball *subject = &world->balls[slot];
    const motion_segment *segment = &world->courses[slot].segment;
    bool is_due = ball_is_free(subject) && world->clock.now >= segment->end;
    if (is_due && ball_rides(subject)) {
        crm_continue_ride(world, slot);
        return;
    }
    bool has_run_out = is_due && !segment->is_unplanned && !segment->closes;
    if (world->clock.now >= growth_due(world, slot) && !is_due) {
        grow_on(world, slot);
    } else if (is_due && (segment->closes || !is_tethered(world, slot))) {
        crm_end_segment(world, slot);
    }
    if (is_tethered(world, slot) && (is_due || segment->is_unplanned)) {
        plan_with_tethers(world, slot);
    } else if (!ball_is_free(subject)) {
        world->courses[slot].segment.is_unplanned = false;
    }
    if (has_run_out && !segment->is_unplanned && segment->end > world->clock.now) {
        count_hit(world, vec2_taxicab(subject->velocity), subject->radius);
    }
    if (is_due && !world->call.out_of_memory) {
        stir_touches(world);
        world->call.halt |= world->call.watch_rest && ball_stands(world, slot);
    }
}
