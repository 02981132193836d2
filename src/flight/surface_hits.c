#include "flight/surface_hits.h"

#include "math/exponential.h"
#include "state/rolling.h"

/* The sine of the angle by which a cushion's nose is above a ball's middle. */
#define USUAL_NOSE 0.28
#define HIGHEST_NOSE 0.7

/* How the first ball's surface moves past the other's: along the touch's tangent, and upwards. */
static vec2 slip_at(const cluster *group, const touch *link)
{
    const member *a = &group->members.items[link->a];
    const member *b = &group->members.items[link->b];
    double along = vec2_cross(link->normal, relative_velocity(group, link)) + a->rim_speed + b->rim_speed;
    double up = a->lift - b->lift - vec2_dot(vec2_add(a->roll, b->roll), link->normal);
    return (vec2){along, a->puck || b->puck ? 0 : up};
}

/* What a cushion would do to its ball, at the round's approach and with the rest of its motion as it is now. */
static cushion_motion lone_change(const cluster *group, const touch *link)
{
    const carom_table_def *table = &group->world->table;
    const member *subject = &group->members.items[link->a];
    double sine = table->cushion_height > 0 ? table->cushion_height / subject->radius - 1 : USUAL_NOSE;
    cushion nose = {clamp(sine, 0, HIGHEST_NOSE), link->surface.restitution, link->surface.friction,
                    table->slide_friction, subject->push / subject->turn};
    vec2 roll = vec2_unrotate(subject->roll, link->normal);
    cushion_motion before = {{link->approach, vec2_cross(link->normal, relative_velocity(group, link))},
                             {-roll.y, roll.x, subject->rim_speed}};
    if (link->approach <= 1e-30 * (vec2_taxicab(roll) + vec2_taxicab(before.velocity) + fabs(subject->rim_speed))) {
        return NO_MOTION;
    }
    return table->cushion_model == CAROM_CUSHION_HAN ? crm_bounce_han(&nose, before)
                                                     : crm_bounce_mathavan(&nose, before);
}

void crm_open_surface_touch(cluster *group, touch *link)
{
    const carom_world *world = group->world;
    member *a = &group->members.items[link->a];
    member *b = &group->members.items[link->b];
    a->lift = b->lift = link->lift_impulse = 0;
    if (!world->has_table) {
        return;
    }
    link->is_cushion = link->b == 0 && !a->puck && link->yield == 0;
    if (link->is_cushion) {
        link->lone_change = lone_change(group, link);
        link->rebound = link->approach > 0 ? greater(-link->approach - link->lone_change.velocity.x, 0) : 0;
    } else if (link->b != 0 && world->details[a->slot].surface.friction < 0 &&
               world->details[b->slot].surface.friction < 0) {
        const double *curve = world->table.ball_friction;
        link->surface.friction = curve[0] + curve[1] * crm_decay(curve[2] * vec2_length(slip_at(group, link)));
    }
}

double crm_rub_on_surface(cluster *group, touch *link)
{
    if (link->is_cushion) {
        return 0;
    }
    member *a = &group->members.items[link->a];
    member *b = &group->members.items[link->b];
    double give = tangent_give(group, link);
    vec2 given = {link->friction_impulse, link->lift_impulse};
    vec2 wanted = vec2_add_scaled(given, slip_at(group, link), 1 / give);
    double most = link->surface.friction * link->impulse;
    if (vec2_dot(wanted, wanted) > most * most) {
        wanted = vec2_scale(wanted, most / vec2_length(wanted));
    }
    vec2 change = vec2_sub(wanted, given);
    rub_along(group, link, change.x);
    link->lift_impulse = wanted.y;
    a->lift -= change.y * a->push;
    b->lift += change.y * b->push;
    a->roll = vec2_add_scaled(a->roll, link->normal, change.y * a->turn);
    b->roll = vec2_add_scaled(b->roll, link->normal, change.y * b->turn);
    return vec2_taxicab(change) * give;
}

/* Gives a ball the rest of what its cushion does, as far as the round's normal impulse bears it out. */
static void finish_cushion(cluster *group, touch *link)
{
    member *subject = &group->members.items[link->a];
    cushion_motion change = link->lone_change;
    double given = link->impulse * subject->push;
    double share = given < -change.velocity.x ? given / -change.velocity.x : given > 0;
    link->friction_impulse = -share * change.velocity.y / subject->push;
    subject->velocity = vec2_add_scaled(subject->velocity, vec2_perp(link->normal), share * change.velocity.y);
    subject->roll =
        vec2_add_scaled(subject->roll, vec2_rotate((vec2){change.rim.y, -change.rim.x}, link->normal), share);
    subject->rim_speed += share * change.rim.z;
}

size_t crm_finish_cushions(cluster *group)
{
    /* Other hits of the round may have changed the slip, and friction against the old one would make energy. All are
     * found before any is given, which keeps a shot into a corner symmetric. */
    for (size_t i = 0; group->closing.count > 1 && i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        if (link->is_cushion) {
            link->lone_change = lone_change(group, link);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        touch *link = &group->touches.items[group->closing.items[i]];
        if (link->is_cushion) {
            finish_cushion(group, link);
            count++;
        }
    }
    return count;
}

phase crm_phase_after_touch(const cluster *group, const touch *link, uint32_t index)
{
    if (index == 0) {
        return NO_PHASE;
    }
    const member *subject = &group->members.items[index];
    double change = greater(link->approach, 0) * link->mass * subject->push;
    roller motion = {vec2_add_scaled(subject->velocity, link->normal, index == link->a ? -change : change),
                     tumble_to_roll_at(subject->roll, subject->radius),
                     0,
                     subject->radius,
                     subject->push / subject->turn,
                     subject->puck};
    surface_law law = surface_under(group->world, subject->slot);
    return crm_plan_phase(&law, group->world->gravity, &motion);
}
