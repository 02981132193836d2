/* Adding, reading, changing and removing tethers. */
#include "world/world.h"

#include <inttypes.h>

carom_tether_def carom_tether_defaults(void)
{
    return (carom_tether_def){.ball = CAROM_NO_ID, .other = CAROM_NO_ID, .restitution = CAROM_INHERIT};
}

static carom_status find_tether(const carom_world *world, carom_tether_id id, tether **found)
{
    REQUIRE(world);
    *found = crm_tether_by_id(world, id);
    if (*found == NULL) {
        bool was_one = id >= 0 && id < world->tethers.next_id;
        crm_fail(CAROM_NOT_FOUND, was_one ? "tether %" PRId64 " has been removed" : "there is no tether %" PRId64, id);
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

static carom_status check_length(const carom_world_def *settings, double length)
{
    vec2 period = vec2_sub(settings->bounds_max, settings->bounds_min);
    if (settings->bounds == CAROM_BOUNDS_PERIODIC && 2 * length >= lesser(period.x, period.y)) {
        return crm_fail(CAROM_INVALID,
                        "length %g is too great: a tether must be shorter than half of each side of periodic bounds",
                        length);
    }
    return CAROM_OK;
}

carom_status crm_check_tether_lengths(const carom_world *world, const carom_world_def *settings)
{
    for (size_t i = 1; i < world->tethers.count; i++) {
        TRY(check_length(settings, world->tethers.items[i].def.length));
    }
    return CAROM_OK;
}

carom_status crm_check_tether_in(const carom_world *world, carom_tether_def *def, carom_tether_id owner)
{
    uint32_t ends[2] = {0, 0};
    TRY(crm_check_tether_def(def, ALL_TETHER_FIELDS));
    if (crm_find_slot(world, def->ball, &ends[0]) != CAROM_OK ||
        (def->other != CAROM_NO_ID && crm_find_slot(world, def->other, &ends[1]) != CAROM_OK)) {
        return crm_fail(CAROM_NOT_FOUND, "%s: %s", ends[0] == 0 ? "ball" : "other", carom_error_message());
    }
    if (ends[0] == ends[1]) {
        return crm_fail(CAROM_INVALID, "other must be another ball than `ball`");
    }
    carom_tether_id holder = carom_find_tether(world, def->name);
    if (holder != CAROM_NO_ID && holder != owner) {
        return crm_fail(CAROM_INVALID, "name \"%s\" is taken by another tether", def->name);
    }
    double distance = vec2_length(shortest_offset(world, ball_position(world, ends[0]),
                                                  ends[1] != 0 ? ball_position(world, ends[1]) : def->anchor));
    def->length = def->length == 0 ? distance : def->length;
    if (def->length < SHORTEST_TETHER * world->balls[ends[0]].radius ||
        def->length > MOST_RADII * world->balls[ends[0]].radius) {
        return crm_fail(CAROM_INVALID, "length must be from %g to %g radii of its ball, not %g", SHORTEST_TETHER,
                        MOST_RADII, def->length / world->balls[ends[0]].radius);
    }
    TRY(crm_check_tether_def(def, CAROM_TETHER_LENGTH));
    if (!(distance <= MOST_RADII * world->balls[ends[0]].radius)) {
        return crm_fail(CAROM_LIMIT, "%s is more than %g radii from the tether's ball",
                        ends[1] != 0 ? "other" : "anchor", MOST_RADII);
    }
    return check_length(&world->settings, def->length);
}

/* A ball that the solver has stays with it for this tick. */
static void restart_ends(carom_world *world, const uint32_t ends[2])
{
    for (int end = 0; end < 2 && ends[end] != 0; end++) {
        crm_restart_ball(world, ends[end]);
    }
    stir(world);
}

carom_status carom_add_tether(carom_world *world, const carom_tether_def *def, carom_tether_id *id)
{
    REQUIRE(world);
    REQUIRE_AS(def, "the carom_tether_def");
    carom_tether_def ours = *def;
    ours.taut = ours.rigid;
    TRY(crm_check_tether_in(world, &ours, CAROM_NO_ID));
    if (world->tethers.live == CAROM_MAX_TETHERS) {
        return crm_fail(CAROM_LIMIT, "the tethers would pass the limit of %d", CAROM_MAX_TETHERS);
    }
    TRY(crm_check_levels_may_end(world, "a tether cannot be added"));
    const tether *added = crm_reserve_forces(world) ? crm_append_tether(world, &ours, world->tethers.next_id) : NULL;
    TRY_MEMORY(added != NULL);
    world->tethers.next_id++;
    crm_end_levels(world);
    crm_start_forces(world);
    restart_ends(world, added->ends);
    SET_OUTPUT(id, added->id);
    return CAROM_OK;
}

static void cut(carom_world *world, tether *tie)
{
    uint32_t ends[2] = {tie->ends[0], tie->ends[1]};
    crm_need_grid(world); /* without it the sleepers are still found, only slowly */
    crm_drop_tether(world, tie);
    restart_ends(world, ends);
}

void crm_cut_tethers(carom_world *world, uint32_t slot)
{
    while (is_tethered(world, slot)) {
        cut(world, next_tether(world, slot, NULL));
    }
}

carom_status carom_remove_tether(carom_world *world, carom_tether_id id)
{
    tether *tie = NULL;
    TRY(find_tether(world, id, &tie));
    cut(world, tie);
    return CAROM_OK;
}

static carom_status rename_tether(carom_world *world, tether *tie, const char *name)
{
    name_table *names = &world->tethers.names;
    const char *copy =
        name != NULL && crm_names_reserve(&world->heap, names, 1) ? crm_copy_text(&world->heap, name) : NULL;
    TRY_MEMORY((copy == NULL) == (name == NULL));
    if (tie->def.name != NULL) {
        crm_names_remove(names, tie->def.name);
    }
    crm_free(&world->heap, (void *)tie->def.name);
    tie->def.name = copy;
    if (copy != NULL) {
        crm_names_insert(names, copy, tie->id);
    }
    return CAROM_OK;
}

carom_status carom_set_tether(carom_world *world, carom_tether_id id, const carom_tether_def *def, uint32_t fields)
{
    tether *tie = NULL;
    TRY(find_tether(world, id, &tie));
    REQUIRE_AS(def, "the carom_tether_def");
    TRY(crm_check_tether_def(def, fields));
    carom_tether_def merged = tie->def;
    TAKE_IF(CAROM_TETHER_ANCHOR, merged.anchor, def->anchor);
    TAKE_IF(CAROM_TETHER_LENGTH, merged.length, def->length);
    TAKE_IF(CAROM_TETHER_RIGID, merged.rigid, def->rigid);
    TAKE_IF(CAROM_TETHER_RESTITUTION, merged.restitution, def->restitution);
    TAKE_IF(CAROM_TETHER_COLOR, merged.color, def->color);
    TAKE_IF(CAROM_TETHER_USER_DATA, merged.user_data, def->user_data);
    TAKE_IF(CAROM_TETHER_NAME, merged.name, def->name);
    TRY(crm_check_tether_in(world, &merged, id));
    TRY_MEMORY(crm_need_grid(world));
    TRY((fields & CAROM_TETHER_NAME) != 0 ? rename_tether(world, tie, def->name) : CAROM_OK);
    bool moves = merged.length != tie->def.length || merged.rigid != tie->def.rigid ||
                 !vec2_equal(merged.anchor, tie->def.anchor);
    merged.name = tie->def.name;
    merged.taut |= merged.rigid;
    crm_count_rod(world, tie, -1);
    tie->def = merged;
    crm_count_rod(world, tie, 1);
    if (moves) {
        restart_ends(world, tie->ends);
    }
    return CAROM_OK;
}

size_t carom_tether_count(const carom_world *world)
{
    return world != NULL ? world->tethers.live : 0;
}

carom_tether_id carom_next_tether_id(const carom_world *world)
{
    return world != NULL ? world->tethers.next_id : CAROM_NO_ID;
}

carom_status carom_list_tethers(const carom_world *world, carom_tether_id *ids, size_t capacity, size_t *count)
{
    REQUIRE(world);
    if (capacity < world->tethers.live) {
        return crm_fail(CAROM_INVALID, "capacity is %zu, but there are %zu tethers", capacity, world->tethers.live);
    }
    for (size_t i = 1, next = 0; i < world->tethers.count; i++) {
        if (!world->tethers.items[i].removed) {
            REQUIRE(ids);
            ids[next++] = world->tethers.items[i].id;
        }
    }
    SET_OUTPUT(count, world->tethers.live);
    return CAROM_OK;
}

carom_tether_id carom_find_tether(const carom_world *world, const char *name)
{
    int64_t id = CAROM_NO_ID;
    return world != NULL && name != NULL && crm_names_find(&world->tethers.names, name, &id) ? id : CAROM_NO_ID;
}

carom_status carom_get_tether(const carom_world *world, carom_tether_id id, carom_tether_def *def)
{
    tether *tie = NULL;
    REQUIRE(def);
    TRY(find_tether(world, id, &tie));
    *def = tie->def;
    return CAROM_OK;
}
