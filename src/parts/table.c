/* A billiard table: a level bed on which every wall is a cushion, and balls throw each other. */
#include "impact/cluster.h"
#include "math/exponential.h"
#include "motion/air.h"
#include "parts/cushion_models.h"
#include "parts/planes.h"
#include "parts/table_edge.h"

/* A cushion's impact costs as much as this many sweeps. */
enum {
    CUSHION_WORK = 8
};

static void derive(carom_world *world)
{
    const carom_table_def *table = &world->plane.table;
    derived_settings *derived = &world->derived;
    world->motion.bed = (bed_friction){table->gravity, table->slide_friction * table->gravity,
                                       table->roll_friction * table->gravity, table->spin_decay};
    world->motion.roll_rise = table->roll_friction > 0 ? table->roll_friction_rise : 0;
    if (table->jumps) {
        world->motion.air =
            (air_rules){.jumps = true, .restitution = table->slate_restitution, .open_cloth = crm_open_cloth(world)};
    }
    derived->inherited.restitution = table->ball_restitution;
    derived->inherited.friction = table->ball_friction[0] + table->ball_friction[1]; /* where contact lasts */
    derived->inherited_at_walls.restitution = table->cushion_restitution;
    derived->inherited_at_walls.friction = table->cushion_friction;
}

/* The share of a cushion's restitution that is left at the round's approach. A ball's or a wall's own does not fall. */
static double liveliness(const cluster *group, const cluster_contact *contact)
{
    const carom_world *world = group->world;
    double falloff = world->plane.table.cushion_restitution_falloff;
    if (falloff == 0 || contact_wall(group, contact)->def.restitution >= 0 ||
        world->details[group->members.items[contact->a].slot].material.restitution >= 0) {
        return 1;
    }
    return 1 / (1 + falloff * greater(contact->round.approach, 0));
}

/* What a cushion would do to its ball, at the round's approach and with the rest of its motion as it is now. */
static contact_motion lone_change(const cluster *group, const cluster_contact *contact)
{
    const carom_table_def *table = &group->world->plane.table;
    const member *subject = &group->members.items[contact->a];
    cushion nose = {nose_sine(group->world, subject->radius),
                    contact->material.restitution * liveliness(group, contact), contact->material.friction,
                    table->slide_friction, subject->inverse_mass / subject->inverse_inertia};
    vec2 roll = vec2_unrotate(subject->roll, contact->normal);
    contact_motion before = {{contact->round.approach, vec2_cross(contact->normal, relative_velocity(group, contact))},
                             {-roll.y, roll.x, subject->rim_speed}};
    if (contact->round.approach <=
        CUSHION_LEAST_APPROACH * (vec2_taxicab(roll) + vec2_taxicab(before.velocity) + fabs(subject->rim_speed)) +
            NEGLIGIBLE) {
        return NO_MOTION;
    }
    return table->cushion_model == CAROM_CUSHION_HAN ? crm_bounce_han(&nose, before)
                                                     : crm_bounce_mathavan(&nose, before);
}

/* A cushion gives its own rebound. Between balls the friction falls as they slip faster. */
static void before_impact(cluster *group, cluster_contact *contact)
{
    const carom_world *world = group->world;
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    contact_round *round = &contact->round;
    contact->has_own_law = contact->b == 0 && !a->puck && contact->drive.inverse_mass == 0 && !contact->is_tilted;
    if (contact->b == 0 && !contact->has_own_law) {
        round->rebound *= liveliness(group, contact);
    }
    if (contact->has_own_law) {
        round->own_change = lone_change(group, contact);
        round->rebound = round->approach > 0 ? greater(-round->approach - round->own_change.velocity.x, 0) : 0;
    } else if (contact->b != 0 && world->details[a->slot].material.friction < 0 &&
               world->details[b->slot].material.friction < 0) {
        const double *curve = world->plane.table.ball_friction;
        contact->material.friction =
            curve[0] + curve[1] * crm_decay(curve[2] * vec2_length(crm_slip_at(group, contact)));
    }
}

/* Gives a ball its cushion's friction, scaled down if the round gave it less normal impulse than a lone hit would. */
static void finish_cushion(cluster *group, cluster_contact *contact)
{
    member *subject = &group->members.items[contact->a];
    contact_motion change = contact->round.own_change;
    double given = contact->round.impulse * subject->inverse_mass;
    double share = given < -change.velocity.x ? given / -change.velocity.x : given > 0;
    contact->round.friction_impulse = -share * change.velocity.y / subject->inverse_mass;
    subject->velocity = vec2_add_scaled(subject->velocity, vec2_perp(contact->normal), share * change.velocity.y);
    subject->roll =
        vec2_add_scaled(subject->roll, vec2_rotate((vec2){change.rim.y, -change.rim.x}, contact->normal), share);
    subject->rim_speed += share * change.rim.z;
}

static size_t finish_cushions(cluster *group)
{
    /* Other hits of the round may have changed the slip, and friction against the old one would make energy. All are
     * found before any is given, which keeps a shot into a corner symmetric. */
    for (size_t i = 0; group->closing.count > 1 && i < group->closing.count; i++) {
        cluster_contact *contact = &group->contacts.items[group->closing.items[i]];
        if (contact->has_own_law) {
            contact->round.own_change = lone_change(group, contact);
        }
    }
    size_t count = 0;
    for (size_t i = 0; i < group->closing.count; i++) {
        cluster_contact *contact = &group->contacts.items[group->closing.items[i]];
        if (contact->has_own_law) {
            finish_cushion(group, contact);
            count++;
        }
    }
    return CUSHION_WORK * count;
}

const plane_kind crm_table_plane = {
    .derive = derive, .before_impact = before_impact, .after_normals = finish_cushions, .on_descent = crm_come_down};
