/* The balls that touch at the instant of a hit. They are worked on as copies, and the world is changed at the end. */
#ifndef CAROM_IMPACT_CLUSTER_H
#define CAROM_IMPACT_CLUSTER_H

#include "detect/wall_gap.h"
#include "handover/budget.h"
#include "motion/planner.h"

typedef struct member {
    uint32_t slot;
    uint32_t first_contact;
    vec2 position, velocity;
    double rim_speed; /* spin times radius */
    vec2 roll;        /* on a bed, the velocity at which its spin would roll it */
    double lift;      /* the upward speed that this round has given it, which the bed then takes away */
    double radius;
    double inverse_mass, inverse_inertia; /* the velocity and the rim speed that a unit impulse gives */
    uint32_t strain;                      /* in this window, this hit included */
    bool expanded;                        /* all its touches are known */
    bool supported;                       /* it was, or this instant has made it so */
    bool puck;
    bool changed, settles, stalls;
    bool resumes; /* its stall ends early */
} member;

/* How a ball moves at a contact, in the contact's axes: x along the normal, y along the wall, z up from the bed. */
typedef struct contact_motion {
    vec2 velocity;
    carom_vec3 rim; /* the spin times the radius */
} contact_motion;

#define NO_MOTION ((contact_motion){{0, 0}, {0, 0, 0}})

/* A contact in the round under way. */
typedef struct contact_round {
    uint32_t number;                                /* of the last round in which it was looked at */
    double approach, rebound, kick;                 /* speeds */
    double impulse, friction_impulse, lift_impulse; /* along the normal, along the wall, and up */
    contact_motion own_change; /* that a wall with its own law would make, if nothing else touched the ball */
} contact_round;

/* A contact over all rounds, which is what its event reports. */
typedef struct contact_total {
    double speed; /* of the first approach */
    double impulse, friction_impulse;
    bool has_kicked;
} contact_total;

typedef struct cluster_contact {
    uint32_t a, b; /* members; 0 stands for a wall */
    uint32_t next_of_a, next_of_b;
    uint32_t partner; /* of `a`, as the world knows it */
    vec2 normal;      /* from `a` */
    vec2 wall_velocity;
    wall_gap on_wall;
    double gap, distance;
    double radius; /* the smaller */
    double mass;   /* reduced */
    material_values material;
    wall_drive drive;
    contact_round round;
    contact_total total;
    bool at_core, jams;
    bool has_own_law; /* the plane's kind gives its rebound and its friction */
} cluster_contact;

enum {
    SEED = 1
}; /* the touch that was predicted; 0 ends a list */

typedef struct cluster {
    carom_world *world;
    ARRAY(member) members;
    ARRAY(cluster_contact) contacts;
    ARRAY(wall_gap) walls_near;
    slot_list closing, moved;
    bool seed_is_hidden, is_deadened;
    bool failed; /* memory ran out */
} cluster;

/* Starts a cluster from a predicted hit, with all the free balls that are joined to it by contacts. */
void crm_start_cluster(cluster *group, uint32_t slot, uint32_t partner);

/* Finds all the touches of a member. A pile joins only so, as an impulse reaches it. */
void crm_expand_member(cluster *group, uint32_t index);

/* Gives impulses until nothing closes. */
void crm_solve_cluster(cluster *group);

static inline uint32_t next_contact_of(const cluster_contact *contact, uint32_t index)
{
    return contact->a == index ? contact->next_of_a : contact->next_of_b;
}

static inline vec2 relative_velocity(const cluster *group, const cluster_contact *contact)
{
    const member *members = group->members.items;
    return vec2_sub(vec2_sub(members[contact->a].velocity, members[contact->b].velocity), contact->wall_velocity);
}

static inline double approach_speed(const cluster *group, const cluster_contact *contact)
{
    return vec2_dot(relative_velocity(group, contact), contact->normal);
}

static inline void push_apart(cluster *group, cluster_contact *contact, vec2 direction, double impulse)
{
    member *a = &group->members.items[contact->a];
    member *b = &group->members.items[contact->b];
    a->velocity = vec2_add_scaled(a->velocity, direction, -impulse * a->inverse_mass);
    b->velocity = vec2_add_scaled(b->velocity, direction, impulse * b->inverse_mass);
    if (UNLIKELY(contact->drive.inverse_mass > 0)) {
        double jolt = impulse * vec2_dot(direction, contact->drive.lever) * contact->drive.inverse_mass;
        contact->wall_velocity = vec2_add_scaled(contact->wall_velocity, contact->drive.lever, jolt);
        contact->drive.jolt += jolt;
    }
}

/* The slip that a unit of friction takes away. */
static inline double tangent_inverse_mass(const cluster *group, const cluster_contact *contact)
{
    const member *a = &group->members.items[contact->a];
    const member *b = &group->members.items[contact->b];
    double arm = vec2_cross(contact->normal, contact->drive.lever);
    return (a->inverse_mass + a->inverse_inertia) + (b->inverse_mass + b->inverse_inertia) +
           contact->drive.inverse_mass * arm * arm;
}

/* Coulomb's law: the change that makes a friction impulse stop a slip, or else brings it to the most that it can be. */
static inline double coulomb_change(double so_far, double slip, double inverse_mass, double most)
{
    return clamp(so_far + slip / inverse_mass, -most, most) - so_far;
}

/* Adds friction in the plane. */
static inline void rub_along(cluster *group, cluster_contact *contact, double impulse)
{
    push_apart(group, contact, vec2_perp(contact->normal), impulse);
    group->members.items[contact->a].rim_speed -= impulse * group->members.items[contact->a].inverse_inertia;
    group->members.items[contact->b].rim_speed -= impulse * group->members.items[contact->b].inverse_inertia;
    contact->round.friction_impulse += impulse;
}

/* A lively ball that a wall leaves no room is pumped to many times the wall's speed. One that is swept along is not. */
static inline bool is_pumped(const cluster_contact *contact, double approach)
{
    return contact->material.restitution >= LIVELY_RESTITUTION &&
           vec2_dot(contact->wall_velocity, contact->normal) < 0 && approach > 16 * vec2_length(contact->wall_velocity);
}

static inline wall *touched_wall(const cluster *group, const cluster_contact *contact)
{
    return contact->b == 0 ? wall_of(group->world, contact->partner & ~PARTNER_WALL) : NULL;
}

/* Below this speed an approach is only rounding. */
static inline double slack_of(const cluster *group, const cluster_contact *contact)
{
    const member *members = group->members.items;
    return 2 * SPEED_ROUNDING *
           (vec2_taxicab(members[contact->a].velocity) + vec2_taxicab(members[contact->b].velocity) +
            vec2_taxicab(contact->wall_velocity));
}

#endif
