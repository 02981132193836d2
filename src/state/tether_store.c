/* The tethers: their array, and each ball's list of its own. */
#include "state/storage.h"

tether *crm_tether_by_id(const carom_world *world, carom_tether_id id)
{
    size_t low = 1;
    for (size_t high = world->tethers.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (world->tethers.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    tether *found = low < world->tethers.count ? &world->tethers.items[low] : NULL;
    return found != NULL && found->id == id && !found->removed ? found : NULL;
}

bool crm_share_a_rod(const carom_world *world, uint32_t a, uint32_t b)
{
    if (world->traits[a].rods == 0 || world->traits[b].rods == 0) {
        return false;
    }
    const tether *tie = NULL;
    do {
        tie = next_tether(world, a, tie);
    } while (tie != NULL && !(tie->def.rigid && other_end(tie, a) == b));
    return tie != NULL;
}

void crm_count_rod(carom_world *world, const tether *tie, int sign)
{
    for (int end = 0; end < 2 && tie->def.rigid && tie->ends[1] != 0; end++) {
        crm_count_ball(world, tie->ends[end], -1);
        world->traits[tie->ends[end]].rods += (uint32_t)sign;
        crm_count_ball(world, tie->ends[end], 1);
    }
}

/* Each list has the latest first. */
static void link_tether(carom_world *world, tether *tie)
{
    for (int end = 0; end < 2 && tie->ends[end] != 0; end++) {
        uint32_t *first = &world->traits[tie->ends[end]].first_tether;
        tie->next[end] = *first;
        *first = (uint32_t)(tie - world->tethers.items);
    }
}

static bool own_name(carom_world *world, tether *tie)
{
    const char *name = tie->def.name;
    bool has_room = name == NULL || crm_names_reserve(&world->heap, &world->tethers.names, 1);
    tie->def.name = name != NULL && has_room ? crm_copy_text(&world->heap, name) : NULL;
    if (tie->def.name != NULL) {
        crm_names_insert(&world->tethers.names, tie->def.name, tie->id);
    }
    return (name == NULL) == (tie->def.name == NULL);
}

tether *crm_append_tether(carom_world *world, const carom_tether_def *def, carom_tether_id id)
{
    tether_store *store = &world->tethers;
    tether fresh = {*def, id, {crm_slot_of(world, def->ball), crm_slot_of(world, def->other)}, .tension = 0};
    if (!ARRAY_RESERVE(&world->heap, *store, store->count + 2) || !own_name(world, &fresh)) {
        return NULL;
    }
    if (store->count == 0) {
        store->items[store->count++] = (tether){.id = CAROM_NO_ID, .removed = true};
    }
    tether *added = &store->items[store->count++];
    *added = fresh;
    store->live++;
    link_tether(world, added);
    crm_count_rod(world, added, 1);
    return added;
}

static void close_holes(carom_world *world)
{
    tether_store *store = &world->tethers;
    size_t kept = 1;
    for (size_t i = 1; i < store->count; i++) {
        const tether *tie = &store->items[i];
        if (!tie->removed) {
            world->traits[tie->ends[0]].first_tether = world->traits[tie->ends[1]].first_tether = 0;
            store->items[kept++] = *tie;
        }
    }
    store->count = kept;
    for (size_t i = 1; i < store->count; i++) {
        link_tether(world, &store->items[i]);
    }
}

void crm_drop_tether(carom_world *world, tether *tie)
{
    tether_store *store = &world->tethers;
    for (int end = 0; end < 2 && tie->ends[end] != 0; end++) {
        uint32_t *link = &world->traits[tie->ends[end]].first_tether;
        while (&store->items[*link] != tie) {
            link = &store->items[*link].next[store->items[*link].ends[0] != tie->ends[end]];
        }
        *link = tie->next[end];
    }
    crm_count_rod(world, tie, -1);
    if (tie->def.name != NULL) {
        crm_names_remove(&store->names, tie->def.name);
    }
    crm_free(&world->heap, (void *)tie->def.name);
    *tie = (tether){.id = tie->id, .removed = true};
    if (store->count > 2 * --store->live + REPACK_LEAST_HOLES) {
        close_holes(world);
    }
}

bool crm_copy_tethers(carom_world *copy, const carom_world *world)
{
    if (!ARRAY_RESERVE(&copy->heap, copy->tethers, world->tethers.count)) {
        return false;
    }
    copy->tethers.live = world->tethers.live;
    copy->tethers.next_id = world->tethers.next_id;
    for (size_t i = 0; i < world->tethers.count; i++) {
        copy->tethers.items[copy->tethers.count++] = world->tethers.items[i];
        if (!own_name(copy, &copy->tethers.items[i])) {
            return false;
        }
    }
    return true;
}

void crm_free_tethers(carom_world *world)
{
    for (size_t i = 0; i < world->tethers.count; i++) {
        crm_free(&world->heap, (void *)world->tethers.items[i].def.name);
    }
    crm_free(&world->heap, world->tethers.items);
    crm_names_free(&world->heap, &world->tethers.names);
}
