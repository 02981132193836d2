/* Bringing in the levels of a playfield, which a world then keeps, and what they cannot go with. */
#include "detect/surfaces.h"
#include "packing/packing.h"
#include "world/world.h"

carom_status crm_check_levels_fit(const carom_world *world, const char *what)
{
    const char *fault = !has_playfield(world)     ? "needs a playfield"
                        : world->derived.periodic ? "cannot go with periodic bounds"
                        : world->tethers.live > 0 ? "cannot go with tethers"
                                                  : NULL;
    return fault == NULL ? CAROM_OK : crm_fail(CAROM_INVALID, "%s %s", what, fault);
}

carom_status crm_reserve_levels(carom_world *world, const char *what)
{
    TRY(crm_check_levels_fit(world, what));
    return crm_need_rides(world) && crm_need_grid(world) ? CAROM_OK : crm_out_of_memory();
}

carom_status crm_reserve_levels_for(carom_world *world, const carom_wall_def *def)
{
    const char *what = def->ramp                      ? "a ramp"
                       : def->elevation != 0          ? "elevation"
                       : def->part != CAROM_PART_NONE ? carom_part_type_name(def->part)
                                                      : "height";
    return crm_is_raised(def) ? crm_reserve_levels(world, what) : CAROM_OK;
}

carom_status crm_check_headroom(const carom_world *world, const disc *shape)
{
    if (!world->has_levels || shape->level > NEGLIGIBLE) {
        return CAROM_OK;
    }
    surface_list near = {world, {shape->layers, shape->collides_with}, shape->radius, .has_pieces = false};
    crm_find_surfaces(&near, vec3_over(shape->position, shape->radius));
    for (const surface *item = near.items; item < near.items + near.count; item++) {
        if (item->normal.z < WEDGE_COSINE && item->gap < -LEANING_OVERLAP * shape->radius) {
            return crm_fail(CAROM_NO_ROOM, "position: there is no room for the ball under the ramp or the floor there. "
                                           "To put it on top, give it a height");
        }
    }
    return CAROM_OK;
}

static void set_levels(carom_world *world, bool has_levels)
{
    if (world->has_levels == has_levels || !crm_begin_law_change(world)) {
        return;
    }
    for (uint32_t slot = 0; next_live_ball(world, &slot);) {
        crm_count_ball(world, slot, -1);
        world->courses[slot].is_in_space = false;
    }
    world->has_levels = has_levels;
    for (uint32_t slot = 0; next_live_ball(world, &slot);) {
        crm_count_ball(world, slot, 1);
    }
    crm_end_law_change(world);
}

void crm_start_levels(carom_world *world)
{
    set_levels(world, true);
}

void crm_end_levels(carom_world *world)
{
    set_levels(world, false);
}

carom_status crm_check_levels_may_end(carom_world *world, const char *what)
{
    bool are_used = false;
    for (size_t i = 0; world->has_levels && next_live_wall(world, &i);) {
        const wall *subject = &world->walls.items[i];
        are_used |= crm_is_raised(&subject->def) || (subject->mechanism != NULL && subject->mechanism->def.lift > 0);
    }
    for (uint32_t slot = 0; world->has_levels && next_live_ball(world, &slot);) {
        are_used |= world->courses[slot].height != 0 || world->courses[slot].vertical_speed != 0 ||
                    world->courses[slot].is_in_space;
    }
    if (are_used) {
        return crm_fail(CAROM_INVALID, "%s: the playfield has ramps, magnets, or something that is raised off it",
                        what);
    }
    TRY_MEMORY(!world->has_levels || crm_need_grid(world));
    return CAROM_OK;
}
