/* Finding the links, as often as it takes for them all to fit and for no more sleepers to wake. */
#include "resting/contacts.h"

#include "resting/wide.h"

/* Gives each share a part of `links`, with so much room for each of its bodies. */
static bool make_room(tick_space *space, size_t per_body)
{
    carom_world *world = space->world;
    uint64_t end = (uint64_t)count_shares(space);
    for (int number = 0; number < count_shares(space); number++) {
        share *part = &space->shares[number];
        part->first_link = part->end_link = (uint32_t)end;
        end += (uint64_t)per_body * (part->end_body - part->first_body) + space->wall_links.count;
        part->link_limit = (uint32_t)end;
        part->crossing_count = 0;
        part->candidates = 0;
        part->wakes = part->is_full = false;
        if (end > MOST_LINKS ||
            !ARRAY_RESERVE_BLANK(&world->heap, part->nearby, world->census.slots + GRID_PADDING + NEIGHBOURS_AT_ONCE)) {
            return false;
        }
    }
    space->links.count = (size_t)end;
    return ARRAY_RESERVE_BLANK(&world->heap, space->links, space->links.count) &&
           ARRAY_RESERVE_BLANK(&world->heap, space->ends, space->links.count) &&
           ARRAY_RESERVE_BLANK(&world->heap, space->crossings, count_shares(space) > 1 ? space->links.count : 0);
}

/* Returns false if it must be done again: with more room, or with the balls that it woke. */
static bool try_to_link(tick_space *space)
{
    carom_world *world = space->world;
    crm_list_bodies(space);
    crm_draft_wall_links(space);
    space->failed |= ran_out_of_memory(world) || !make_room(space, 4 + space->spare_links);
    if (space->failed) {
        return true;
    }
    crm_share_job(space->crew, wide_stages_of(world)->link_share, space);
    bool is_full = false;
    bool woke = false;
    size_t most = 0;
    for (int number = 0; number < count_shares(space); number++) {
        const share *part = &space->shares[number];
        size_t per_body = (part->end_link - part->first_link) / (part->end_body - part->first_body + 1);
        most = per_body > most ? per_body : most;
        is_full |= part->is_full;
        world->index.load.candidates += part->candidates;
    }
    world->index.load.searches += space->bodies.count - 1;
    space->spare_links = is_full ? 2 * space->spare_links + 4 : most > 2 ? 2 * most : 0;
    for (int number = 0; number < count_shares(space) && !is_full; number++) {
        if (space->shares[number].wakes) {
            crm_wake_sleepers(space, &space->shares[number]);
            woke = true;
        }
    }
    return !is_full && !woke;
}

void crm_find_links(tick_space *space)
{
    while (!try_to_link(space)) {
    }
}
