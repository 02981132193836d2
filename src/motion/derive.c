/* What follows from the settings and the plane. */
#include "motion/planner.h"

void crm_derive_settings(carom_world *world)
{
    const carom_world_def *settings = &world->settings;
    world_motion *motion = &world->motion;
    *motion = (world_motion){.steady_gravity = vec2_add(settings->gravity, (vec2){0, 0})}; /* with no sign on a zero */
    world->derived.inherited = world->derived.inherited_at_walls =
        (material_values){settings->restitution, settings->friction, settings->rolling_resistance};
    if (world->plane.kind != NULL) {
        world->plane.kind->derive(world);
    }
    motion->air.has_heights = motion->air.jumps || world->has_levels;
    const cabinet *frame = &world->plane.cabinet;
    motion->accelerations[CAROM_BALL_FREE] =
        frame->rings ? vec2_sub(motion->steady_gravity, frame->acceleration) : motion->steady_gravity;
    motion->falling = !vec2_is_zero(gravity_of(world));
    motion->usual = (ball_conditions){gravity_of(world), settings->drag,   settings->air_drag,
                                      motion->bed.slide, motion->bed.roll, .pocket_speed = 0};
    crm_choose_law(world);
    derived_settings *derived = &world->derived;
    derived->rules = (combine_rules){(uint8_t)settings->restitution_combine, (uint8_t)settings->friction_combine};
    derived->of_balls = derived->inherited;
    derived->inherited = crm_combine_materials(derived->of_balls, derived->of_balls, derived->of_balls,
                                               (combine_rules[3]){derived->rules});

    world->derived.periodic = settings->bounds == CAROM_BOUNDS_PERIODIC;
    world->derived.boxed = settings->bounds == CAROM_BOUNDS_BOX;
    world->derived.period = vec2_sub(settings->bounds_max, settings->bounds_min);
    world->derived.inverse_period =
        world->derived.periodic ? (vec2){1 / world->derived.period.x, 1 / world->derived.period.y} : (vec2){0, 0};
    derive_ticks(world);

    carom_wall_def *bounds = &world->walls.items[BOUNDS_WALL].def;
    bounds->restitution = settings->bounds_restitution;
    bounds->friction = settings->bounds_friction;
    bounds->rolling_resistance = settings->bounds_rolling_resistance;
    static const vec2 directions[SIDE_COUNT] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        vec2 corner = side % 2 == 0 ? settings->bounds_min : settings->bounds_max;
        world->pieces.items[side] =
            (wall_piece){.shape = PIECE_SIDE, .from = corner, .along = directions[side], .girth = INFINITY};
    }
}
