/* A cluster: the balls that are touching at the instant of a hit. They are worked on as copies, and the world is
 * changed at the end. cluster.c gathers one, rounds.c solves it by laws.c and settling.c, and impact.c stores the
 * result. */
#ifndef CAROM_IMPACT_CLUSTER_H
#define CAROM_IMPACT_CLUSTER_H

#include "detect/wall_gap.h"
#include "handover/budget.h"
#include "handover/crush.h"
#include "motion/planner.h"

/* A ball of a cluster. Member 0 stands for every wall, and has no inverse mass. */
typedef struct member {
    uint32_t slot;
    uint32_t first_contact;
    vec2 position, velocity;
    double rim_speed; /* spin times radius */
    vec2 roll;        /* on the plane, the velocity at which its spin would roll it */
    double lift;      /* its upward speed. Where balls do not jump, the plane takes that away after each round */
    double radius;
    double inverse_mass, inverse_inertia; /* the velocity and the rim speed that a unit impulse gives */
    uint32_t strain;                      /* in this window, this hit included */
    uint32_t leaning; /* a partner that has left it no rebound: if it cannot ride that wall, it goes to the solver */
    bool expanded;    /* all its contacts are known */
    bool supported;   /* it was, or this instant has made it so */
    bool rides;       /* it did so up to this instant */
    bool puck;
    bool flies;   /* it is off the cloth */
    bool is_high; /* by more than SKIMMING_HEIGHT */
    bool changed;
    bool lands;           /* it lies on a wall, and may ride it */
    bool settles, stalls; /* it goes to the solver; and is held still until the tick ends */
    bool resumes;         /* its stall ends early */
} member;

/* How a ball moves at a contact, in the contact's axes: x along the normal, y along the wall, z up from the plane. */
typedef struct contact_motion {
    vec2 velocity;
    carom_vec3 rim; /* the spin times the radius */
} contact_motion;

#define NO_MOTION ((contact_motion){{0, 0}, {0, 0, 0}})

/* A contact in the round under way. */
typedef struct contact_round {
    uint32_t number;                                /* of the last round in which it was looked at */
    bool is_listed;                                 /* among those of that round */
    double approach, rebound, kick;                 /* speeds */
    double impulse, friction_impulse, lift_impulse; /* along the normal, along the wall, and up */
    double last_impulse;                            /* before the last sweep of a collapse */
    contact_motion own_change; /* that a wall with its own law would make, if nothing else touched the ball */
} contact_round;

/* A contact over all rounds, which is what its event reports. */
typedef struct contact_total {
    double speed; /* of the first approach */
    double impulse, friction_impulse;
    bool has_kicked;
} contact_total;

typedef struct cluster_contact {
    uint32_t a, b;                 /* members; 0 stands for a wall */
    uint32_t next_of_a, next_of_b; /* in each member's list of contacts, which 0 ends */
    uint32_t partner;              /* of `a`, as the world knows it */
    vec2 normal;                   /* from `a` */
    vec2 tilt; /* if it `is_tilted`: the cosine and the sine of the angle by which the normal points up */
    vec2 wall_velocity;
    wall_gap on_wall;
    double gap, distance;
    double radius; /* the smaller */
    double mass;   /* reduced */
    material_values material;
    double swelling; /* the speed at which growth closes it */
    tether *tie; /* if it is a tether, whose normal points away from its other end. An anchor counts as a still wall */
    wall_drive drive;
    contact_round round;
    contact_total total;
    bool is_tilted;
    bool at_core;     /* it overlaps as deeply as anything may */
    bool only_leans;  /* it has closed by no more than rounding, which is no hit */
    bool may_jam;     /* its wall is to be judged */
    bool jams;        /* its wall is to be stopped */
    bool has_own_law; /* the plane's kind gives its rebound and its friction */
} cluster_contact;

enum {
    SEED = 1 /* the contact of the hit that was predicted */
};

typedef struct cluster {
    carom_world *world;
    ARRAY(member) members;
    ARRAY(cluster_contact) contacts;
    ARRAY(wall_gap) walls_near;
    ARRAY(strut) struts; /* to judge a crush by */
    ARRAY(vec2) escapes;
    slot_list closing, moved; /* the contacts of this round, and of the last */
    bool seed_is_hidden;      /* by another piece, which takes the hit in its place */
    bool has_joints;          /* some contact is a tether or is with a hinged wall */
    bool locks_stops;         /* hinged walls that are at a stop do not give way */
    double fastest;           /* approach so far, if it has joints */
    bool is_deadened;         /* it is in the thick of a pile, and does not grow past the seed */
    bool failed;              /* memory ran out */
} cluster;

/* Starts a cluster from a predicted hit, with all the free balls that are joined to it by contacts. A partner of 0 is
 * an anchor. */
void crm_start_cluster(cluster *group, uint32_t slot, uint32_t partner);

/* Finds all the contacts of a member. A supported ball is expanded only once an impulse reaches it. */
void crm_expand_member(cluster *group, uint32_t index);

/* Gives impulses until nothing closes. */
void crm_solve_cluster(cluster *group);

/* At the start of a round: the first sets a contact's kick and material, and the second its rebound. */
void crm_ask_wall(const cluster *group, cluster_contact *contact, const wall *owner);
void crm_set_rebound(cluster *group, cluster_contact *contact);

/* One Gauss-Seidel sweep over the closing contacts. Each returns the largest change of speed. */
double crm_sweep_normals(cluster *group);
double crm_sweep_friction(cluster *group);

/* How the first ball's surface moves past the other's: along the contact's tangent, and upwards. */
vec2 crm_slip_at(const cluster *group, const cluster_contact *contact);

/* Applies the world's speed limit to the members that fly on. */
void crm_limit_members(cluster *group);

/* Whether a contact's rebound in this round is too slight to fly, so that its balls ride or go to the solver. */
bool crm_settles(const cluster *group, const cluster_contact *contact);

/* Whether an approach that settles is too faint to be called a hit. */
bool crm_only_leans(const cluster *group, const cluster_contact *contact, double approach);

/* The approach of a tether that is too slow to tell from its being taut. */
double crm_faintest_snap(const cluster *group, const cluster_contact *contact);

/* Whether a ball is pressed onto a wall that it neither nears nor leaves. */
bool crm_lies_on(const cluster *group, const cluster_contact *contact);

/* Whether a member is about to start a ride, and has not been trying to for long. */
static inline bool is_landing(const member *subject)
{
    return subject->lands && !subject->rides && subject->strain < STRAIN_TO_UNHIDE;
}

/* The least rebound of a contact in mid-air. */
double crm_least_rebound_aloft(const cluster *group, const cluster_contact *contact);

/* The least rebound from a driven wall. A ball stays on one by hops that last about a leg, and that clear any overlap
 * left by lasting contact. */
double crm_least_hop(const cluster *group, const cluster_contact *contact);

static inline cluster_contact *closing_contact(const cluster *group, size_t index)
{
    return &group->contacts.items[group->closing.items[index]];
}

static inline void add_strain(member *subject, uint32_t strain)
{
    subject->strain += strain;
    subject->stalls |= subject->strain > STRAIN_TO_STALL;
}

static inline uint32_t next_contact_of(const cluster_contact *contact, uint32_t index)
{
    return contact->a == index ? contact->next_of_a : contact->next_of_b;
}

static inline vec2 relative_velocity(const cluster *group, const cluster_contact *contact)
{
    const member *members = group->members.items;
    return vec2_sub(vec2_sub(members[contact->a].velocity, members[contact->b].velocity), contact->wall_velocity);
}

static inline double relative_lift(const cluster *group, const cluster_contact *contact)
{
    return group->members.items[contact->a].lift - group->members.items[contact->b].lift;
}

static inline double approach_speed(const cluster *group, const cluster_contact *contact)
{
    double level = vec2_dot(relative_velocity(group, contact), contact->normal) + contact->swelling;
    return UNLIKELY(contact->is_tilted) ? vec2_dot((vec2){level, relative_lift(group, contact)}, contact->tilt) : level;
}

/* Changes the spin of a contact's hinged wall, as all its contacts see it. */
void crm_turn_hinge(cluster *group, const cluster_contact *contact, double jolt);

/* Whether a contact is a rod, which pushes as well as pulls. */
static inline bool is_rod(const cluster_contact *contact)
{
    return UNLIKELY(contact->tie != NULL) && contact->tie->def.rigid;
}

/* Whether a contact is with a wall that a coil or a spring drives. */
static inline bool is_driven(const cluster_contact *contact)
{
    return contact->drive.inverse_mass > 0 && !contact->drive.is_hinge;
}

/* Gives `b` an impulse and `a` its opposite. A driven or a hinged wall recoils. */
static inline void push_apart(cluster *group, cluster_contact *contact, vec2 direction, double impulse)
{
    member *a = &group->members.items[contact->a];
    member *b = &group->members.items[contact->b];
    a->velocity = vec2_add_scaled(a->velocity, direction, -impulse * a->inverse_mass);
    b->velocity = vec2_add_scaled(b->velocity, direction, impulse * b->inverse_mass);
    if (UNLIKELY(contact->drive.inverse_mass > 0)) {
        double jolt = impulse * vec2_dot(direction, contact->drive.lever) * contact->drive.inverse_mass;
        if (contact->drive.is_hinge) {
            crm_turn_hinge(group, contact, jolt);
            return;
        }
        contact->wall_velocity = vec2_add_scaled(contact->wall_velocity, contact->drive.lever, jolt);
        contact->drive.jolt += jolt;
    }
}

/* The same upwards. */
static inline void push_up(cluster *group, const cluster_contact *contact, double impulse)
{
    group->members.items[contact->a].lift -= impulse * group->members.items[contact->a].inverse_mass;
    group->members.items[contact->b].lift += impulse * group->members.items[contact->b].inverse_mass;
}

static inline void push_along_normal(cluster *group, cluster_contact *contact, double impulse)
{
    if (UNLIKELY(contact->is_tilted)) {
        push_up(group, contact, impulse * contact->tilt.y);
        impulse *= contact->tilt.x;
    }
    push_apart(group, contact, contact->normal, impulse);
}

/* Whether either ball is off the cloth. They then stay apart by hops, since rides and the solver know only the cloth.
 */
static inline bool is_in_mid_air(const cluster *group, const cluster_contact *contact)
{
    return UNLIKELY(group->members.items[contact->a].flies | group->members.items[contact->b].flies);
}

/* Newton's law of restitution. */
static inline double rebound_from(const cluster_contact *contact, double approach)
{
    return contact->material.restitution * approach;
}

/* Coulomb's law: what to add to a friction impulse so that it stops the slip, or else is the most that it can be. */
static inline double coulomb_change(double so_far, double slip, double inverse_mass, double most)
{
    return clamp(so_far + slip / inverse_mass, -most, most) - so_far;
}

/* Whether a lively ball is trapped by an advancing wall, which pumps it to many times the wall's own speed. */
static inline bool is_pumped(const cluster_contact *contact, double approach)
{
    return contact->material.restitution >= LIVELY_RESTITUTION &&
           vec2_dot(contact->wall_velocity, contact->normal) < 0 &&
           approach > PUMPED_SPEED_RATIO * vec2_length(contact->wall_velocity);
}

/* NULL between balls. */
static inline wall *contact_wall(const cluster *group, const cluster_contact *contact)
{
    return contact->b == 0 ? wall_of(group->world, contact->partner & ~PARTNER_WALL) : NULL;
}

/* Below this speed an approach is only rounding. */
static inline double approach_rounding(const cluster *group, const cluster_contact *contact)
{
    const member *members = group->members.items;
    return 2 * SPEED_ROUNDING *
           (vec2_taxicab(members[contact->a].velocity) + vec2_taxicab(members[contact->b].velocity) +
            vec2_taxicab(contact->wall_velocity));
}

#endif
