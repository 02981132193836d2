/* What follows from the settings and the surface. */
#include "math/trig.h"
#include "state/storage.h"

static void derive_surface(carom_world *world)
{
    const carom_world_def *settings = &world->settings;
    world->steady_gravity = vec2_add(settings->gravity, (vec2){0, 0}); /* a change of -0 to 0 derives nothing anew */
    world->surface = (surface_law){0};
    world->inherited = (material){settings->restitution, settings->friction, settings->rolling_resistance};
    world->inherited_at_walls = world->inherited;
    if (world->has_table) {
        const carom_table_def *table = &world->table;
        world->surface = (surface_law){true, table->slide_friction * table->gravity,
                                       table->roll_friction * table->gravity, table->spin_decay, table->gravity};
        world->inherited.restitution = table->ball_restitution;
        world->inherited.friction = table->ball_friction[0] + table->ball_friction[1]; /* where contact lasts */
        world->inherited_at_walls.restitution = table->cushion_restitution;
        world->inherited_at_walls.friction = table->cushion_friction;
    } else if (world->has_playfield) {
        const carom_playfield_def *field = &world->playfield;
        vec2 weight = vec2_scale(crm_direction(field->slope), field->gravity);
        world->surface = (surface_law){true, field->friction * weight.x, field->roll_friction * weight.x,
                                       field->spin_decay, weight.x};
        world->steady_gravity.y -= weight.y;
    }
    world->gravity =
        world->cabinet.rings ? vec2_sub(world->steady_gravity, world->cabinet.acceleration) : world->steady_gravity;
}

void crm_derive_settings(carom_world *world)
{
    derive_surface(world);
    const carom_world_def *settings = &world->settings;
    world->periodic = settings->bounds == CAROM_BOUNDS_PERIODIC;
    world->boxed = settings->bounds == CAROM_BOUNDS_BOX;
    world->accelerations[CAROM_BALL_FREE] = world->gravity;
    world->falling = !vec2_is_zero(world->gravity);
    world->period = vec2_sub(settings->bounds_max, settings->bounds_min);
    world->inverse_period = world->periodic ? (vec2){1 / world->period.x, 1 / world->period.y} : (vec2){0, 0};
    world->tick_rate = 1 / tick_of(world);
    world->tick_fall = vec2_length(world->steady_gravity) * tick_of(world);

    carom_wall_def *bounds = &world->walls.items[BOUNDS_WALL].def;
    bounds->restitution = settings->bounds_restitution;
    bounds->friction = settings->bounds_friction;
    bounds->rolling_resistance = settings->bounds_rolling_resistance;
    static const vec2 directions[SIDE_COUNT] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        vec2 corner = side % 2 == 0 ? settings->bounds_min : settings->bounds_max;
        world->pieces.items[side] =
            (piece){.shape = PIECE_SIDE, .from = corner, .along = directions[side], .girth = INFINITY};
    }
}
