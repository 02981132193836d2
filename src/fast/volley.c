/* Whether a world suits volleys, and all that is rare in one. */
#include "fast/volley.h"

bool crm_start_volley(const carom_world *world, volley *run)
{
    const ball_census *census = &world->census;
    if (has_segments(world) || (census->supported | census->asleep | census->layered | census->riding) != 0 ||
        period_is_short(world) || follows_touches(world)) {
        return false;
    }
    run->after_hits.count = run->others.count = run->bounced = 0;
    run->horizon = INFINITY;
    run->level = NULL;
    const grid *space = &world->index.grid;
    for (int i = 0; i < space->used_count; i++) {
        const grid_level *level = &space->levels[space->used[i]];
        if (!level->has_few && (run->level != NULL || !level->snug)) {
            return false;
        }
        run->level = level->has_few ? run->level : level;
    }
    return run->level != NULL;
}

/* Drops two slots from a list, and returns the new count. */
static size_t drop_slots(uint32_t *slots, size_t count, uint32_t first, uint32_t second)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = slots[kept] = slots[i];
        kept += (slot != first) & (slot != second);
    }
    return kept;
}

size_t crm_gather_for_volley(carom_world *world, uint32_t slot, uint32_t known, double now, uint32_t *found)
{
    const ball *subject = &world->balls[slot];
    uint32_t *nearby = world->scratch.nearby;
    vec2 center = cell_center(world, subject, ball_path(world, subject, now).position);
    size_t count = drop_slots(nearby, crm_grid_gather(&world->index.grid, subject, center, nearby), slot, known);
    memset(found, 0, VOLLEY_NEIGHBOURS * sizeof *found);
    memcpy(found, nearby, (count < VOLLEY_NEIGHBOURS ? count : 0) * sizeof *found);
    return count;
}

/* Adds the walls to what a search has found, and stores it. If a third thing touches the balls of a hit, the search
 * gives the time of that hit, which is then taken back. */
static void end_search(carom_world *world, const volley *run, search_list *list, size_t index, vec2 center,
                       forecast next)
{
    if (may_be_near_walls(world, &world->balls[list->slots[index]], center)) {
        crm_forecast_walls(world, list->slots[index], center, &next);
    }
    double now = list->times[index];
    list->next_times[index] = next.crowded && list == &run->after_hits ? now : greater(next.time, now);
    list->partners[index] = next.partner;
    list->partner_stamps[index] = stamp_of_partner(world, next.partner);
}

void crm_search_walls(carom_world *world, volley *run, search_list *list, size_t index)
{
    const ball *subject = &world->balls[list->slots[index]];
    world->clock.now = list->times[index];
    vec2 center = cell_center(world, subject, ball_path(world, subject, world->clock.now).position);
    end_search(world, run, list, index, center, (forecast){list->next_times[index], list->partners[index], false});
}

/* Swaps a ball with what it was before its hit. Doing so again restores it. */
static void swap_with_past(carom_world *world, volley *run, size_t search)
{
    ball *subject = &world->balls[run->after_hits.slots[search]];
    ball *before = &run->hits[search / 2].before[search % 2];
    ball kept = *subject;
    *subject = *before;
    *before = kept;
}

/* Puts a ball back as it was at a time, if the volley has hit it since, and adds it to `swapped`. */
static size_t rewind_ball(carom_world *world, volley *run, uint32_t slot, double time, size_t *swapped, size_t count)
{
    for (size_t search = 2 * run->bounced; world->balls[slot].time > time && search-- > 0;) {
        if (run->after_hits.slots[search] == slot) {
            swap_with_past(world, run, search);
            swapped[count++] = search;
        }
    }
    return count;
}

void crm_search_again(carom_world *world, volley *run, search_list *list, size_t index)
{
    uint32_t slot = list->slots[index];
    uint32_t *others = list->neighbours[index];
    size_t count = drop_slots(others, list->sizes[index], 0, 0);
    double now = world->clock.now = list->times[index];
    size_t swapped[VOLLEY_NEIGHBOURS];
    size_t swaps = rewind_ball(world, run, slot, now, swapped, 0);
    for (size_t i = 0; i < count; i++) {
        swaps = rewind_ball(world, run, others[i], now, swapped, swaps);
    }
    const ball *subject = &world->balls[slot];
    path motion = ball_path(world, subject, now);
    vec2 center = cell_center(world, subject, motion.position);
    forecast next = forecast_path_crossing(world, subject, motion, center);
    crm_forecast_balls(world, slot, others, count, list == &run->after_hits ? list->slots[index ^ 1] : 0, &next);
    end_search(world, run, list, index, center, next);
    while (swaps > 0) {
        swap_with_past(world, run, swapped[--swaps]);
    }
}

void crm_step_back(carom_world *world, uint32_t slot, unsigned direction)
{
    if (direction != NO_STEP && world->index.grid_ready) {
        step_to_cell(world, slot, direction ^ 1);
    }
}

void crm_take_back_rest(carom_world *world, const volley *run, size_t after_hits, size_t others)
{
    for (size_t i = after_hits; i < 2 * run->bounced; i += 2) {
        take_back(world, &run->hits[i / 2]);
    }
    for (size_t i = after_hits; i < run->after_hits.count; i++) {
        world->balls[run->after_hits.slots[i]].stamp++;
    }
    for (size_t i = others; i < run->others.count; i++) {
        crm_step_back(world, run->others.slots[i], run->steps[i]);
    }
    for (size_t i = after_hits; i < run->after_hits.count; i++) {
        crm_predict(world, run->after_hits.slots[i]);
    }
    for (size_t i = others; i < run->others.count; i++) {
        if (world->balls[run->others.slots[i]].stamp == run->others.stamps[i]) {
            crm_predict(world, run->others.slots[i]);
        }
    }
}
