/* What acts on a ball where it is. */
#include "motion/forces.h"
#include "state/storage.h"

static void enter_zone(ball_conditions *under, const carom_wall_def *def, double bed_gravity)
{
    const carom_zone *zone = def->zone;
    under->pull = vec2_add(under->pull, zone->acceleration);
    under->drag = zone->drag >= 0 ? zone->drag : under->drag;
    under->air_drag = zone->air_drag >= 0 ? zone->air_drag : under->air_drag;
    under->slide = zone->slide_friction >= 0 ? zone->slide_friction * bed_gravity : under->slide;
    under->roll = zone->roll_friction >= 0 ? zone->roll_friction * bed_gravity : under->roll;
    under->zone_sets_roll |= zone->roll_friction >= 0;
    if (def->pocket) {
        under->pocket_speed = greater(under->pocket_speed, zone->max_speed > 0 ? zone->max_speed : INFINITY);
    }
}

static const wall *next_attractor(const carom_world *world, uint32_t slot, const wall *last)
{
    for (uint32_t index = last != NULL ? last->next_attractor : world->walls.first_attractor; index != 0;
         index = last->next_attractor) {
        last = &world->walls.items[index];
        if (last->def.zone->endless ? ball_meets_wall(world, slot, last) : is_sensed(world, slot, last->first_piece)) {
            return last;
        }
    }
    return NULL;
}

void crm_find_conditions(carom_world *world, uint32_t slot)
{
    ball_traits *traits = &world->traits[slot];
    ball_conditions under = world->motion.usual;
    under.pull = vec2_add_scaled(under.pull, world->motion.steady_gravity, traits->gravity_scale - 1);
    if (!vec2_is_zero(traits->force)) {
        under.pull = vec2_add_scaled(under.pull, traits->force, 1 / world->balls[slot].mass);
    }
    under.drag = traits->drag >= 0 ? traits->drag : under.drag;
    under.air_drag = traits->air_drag >= 0 ? traits->air_drag : under.air_drag;
    if (world->walls.first_zone != 0) {
        for (const wall *zone = crm_next_zone_of(world, slot, NULL); zone != NULL;
             zone = crm_next_zone_of(world, slot, zone)) {
            enter_zone(&under, &zone->def, world->motion.bed.gravity);
        }
        under.is_attracted = next_attractor(world, slot, NULL) != NULL;
    }
    if (traits->afloat.holds) {
        under.pull = traits->afloat.pull;
        under.drag = traits->afloat.drag;
        under.air_drag = traits->afloat.air_drag;
    }
    traits->conditions = under;
}

double crm_full_radius(const carom_world *world, uint32_t slot)
{
    double own = world->traits[slot].max_radius;
    double side = lesser(world->derived.period.x, world->derived.period.y);
    double most = world->derived.boxed      ? side / 2
                  : world->derived.periodic ? side / 4 * (1 - BOUND_SLACK)
                                            : CAROM_MAX_MAGNITUDE;
    return own > 0 ? lesser(own, most) : most;
}

/* Whether a ball still moves along the stretch that it floats on. */
static bool stays_afloat(const carom_world *world, const ball *subject, const ball_float *afloat)
{
    vec2 edge = vec2_sub(afloat->to, afloat->from);
    vec2 offset =
        vec2_add_scaled(shortest_offset(world, vec2_midpoint(afloat->from, afloat->to), subject->position), edge, 0.5);
    double along = vec2_dot(offset, edge) / vec2_dot(edge, edge);
    return ball_is_free(subject) && along > 0 && along < 1 &&
           fabs(vec2_cross(edge, offset)) < LOWEST_BOB * subject->radius * vec2_length(edge) &&
           fabs(vec2_cross(edge, subject->velocity)) <=
               PARALLEL_ANGLE * vec2_taxicab(edge) * vec2_taxicab(subject->velocity);
}

void crm_renew_traits(carom_world *world, uint32_t slot)
{
    const ball *subject = &world->balls[slot];
    ball_traits *traits = &world->traits[slot];
    if (UNLIKELY(traits->afloat.holds) && !stays_afloat(world, subject, &traits->afloat)) {
        traits->afloat = (ball_float){0};
    }
    crm_find_conditions(world, slot);

    /* The solver decides whether a ball that it has finds room. */
    bool may_grow =
        traits->growth > 0 && (ball_is_free(subject) || (ball_is_supported(subject) && traits->swelling != 0));
    traits->swelling = may_grow && subject->radius < crm_full_radius(world, slot) ? traits->growth : 0;
    if (traits->growth > 0) {
        traits->next_radius = greater(subject->radius, lesser(traits->next_radius, crm_full_radius(world, slot)));
    }
}

/* Within the ball's own radius the pull falls smoothly to zero, as it would inside a soft sphere. */
attraction crm_attraction_at(const carom_world *world, uint32_t slot, vec2 position, double speed)
{
    attraction sum = {{0, 0}, 0, 0};
    for (const wall *source = next_attractor(world, slot, NULL); source != NULL;
         source = next_attractor(world, slot, source)) {
        vec2 offset = shortest_offset(world, position, world->pieces.items[source->first_piece].center);
        double strength = source->def.zone->strength;
        double inverse = 1 / greater(vec2_length(offset), world->balls[slot].radius);
        double x = lesser(vec2_dot(offset, offset) * inverse * inverse, 1); /* the square of the distance in radii */
        double stiffness = strength * inverse * inverse * inverse * (35 - x * (42 - 15 * x)) / 8;
        sum.pull = vec2_add_scaled(sum.pull, offset, stiffness);
        sum.potential -= strength * inverse * (35 - x * (35 - x * (21 - 5 * x))) / 16;
        sum.potential += source->def.zone->endless ? 0 : strength / source->def.radius;
        sum.pace = greater(sum.pace, speed * inverse + sqrt(2 * fabs(stiffness)));
    }
    return sum;
}

double crm_pace_of_forces(const carom_world *world, uint32_t slot, vec2 position, vec2 velocity)
{
    const ball_conditions *under = conditions_of(world, slot);
    if (under->air_drag == 0 && !under->is_attracted) {
        return under->drag;
    }
    double speed = vec2_length(velocity);
    attraction field = crm_attraction_at(world, slot, position, speed);
    double pull = vec2_length(vec2_add(under->pull, field.pull));
    return under->drag + 2 * under->air_drag * speed + sqrt(under->air_drag * pull) + field.pace;
}
