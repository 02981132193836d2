/* The traits of balls, and bringing in the law of forces. */
#include "resting/tick.h"
#include "world/world.h"

bool crm_reserve_forces(carom_world *world)
{
    return crm_need_traits(world) && crm_need_courses(world) && crm_need_grid(world);
}

void crm_start_forces(carom_world *world)
{
    if (!world->has_forces && crm_begin_law_change(world)) {
        crm_forget_tick(world);
        world->has_forces = true;
        crm_end_law_change(world);
    }
}

bool crm_ball_needs_forces(const carom_ball_def *def, uint32_t fields)
{
    uint32_t given = (def->drag >= 0 ? CAROM_BALL_DRAG : 0) | (def->air_drag >= 0 ? CAROM_BALL_AIR_DRAG : 0) |
                     (def->gravity_scale != 1 ? CAROM_BALL_GRAVITY_SCALE : 0) |
                     (vec2_is_zero(def->force) ? 0 : CAROM_BALL_FORCE) | (def->growth > 0 ? CAROM_BALL_GROWTH : 0);
    return (fields & given) != 0;
}

void crm_store_traits(carom_world *world, uint32_t slot, const carom_ball_def *def, uint32_t fields)
{
    ball *subject = &world->balls[slot];
    ball_traits *traits = &world->traits[slot];
    TAKE_IF(CAROM_BALL_MASS, traits->density, 0);
    TAKE_IF(CAROM_BALL_DENSITY, traits->density, def->density);
    TAKE_IF(CAROM_BALL_RESTITUTION_COMBINE, traits->rules.restitution, (uint8_t)def->restitution_combine);
    TAKE_IF(CAROM_BALL_FRICTION_COMBINE, traits->rules.friction, (uint8_t)def->friction_combine);
    TAKE_IF(CAROM_BALL_DRAG, traits->drag, def->drag);
    TAKE_IF(CAROM_BALL_AIR_DRAG, traits->air_drag, def->air_drag);
    TAKE_IF(CAROM_BALL_GRAVITY_SCALE, traits->gravity_scale, def->gravity_scale);
    TAKE_IF(CAROM_BALL_FORCE, traits->force, def->force);
    TAKE_IF(CAROM_BALL_GROWTH, traits->growth, def->growth);
    world->has_growth |= traits->growth > 0;
    TAKE_IF(CAROM_BALL_MAX_RADIUS, traits->max_radius, def->max_radius);
    TAKE_IF(GROWTH_FIELDS, traits->next_radius, traits->growth > 0 ? subject->radius * (1 + GROWTH_PER_STEP) : 0);
    if ((fields & ~(uint32_t)(CAROM_BALL_VELOCITY | CAROM_BALL_SPIN)) != 0) {
        traits->afloat = (ball_float){0};
    }
    subject->mass = traits->density > 0 ? mass_of_disc(traits->density, subject->radius) : subject->mass;
}

void crm_read_traits(const carom_world *world, uint32_t slot, carom_ball_def *def)
{
    static const ball_traits PLAIN = PLAIN_TRAITS;
    const ball_traits *traits = world->traits != NULL ? &world->traits[slot] : &PLAIN;
    def->restitution_combine = (carom_combine)traits->rules.restitution;
    def->friction_combine = (carom_combine)traits->rules.friction;
    def->density = traits->density;
    def->drag = traits->drag;
    def->air_drag = traits->air_drag;
    def->gravity_scale = traits->gravity_scale;
    def->force = traits->force;
    def->growth = traits->growth;
    def->max_radius = traits->max_radius;
}
