/* The balls that touch at the instant of a hit. They are worked on as copies, and the world is changed at the end. */
#ifndef CAROM_FLIGHT_CLUSTER_H
#define CAROM_FLIGHT_CLUSTER_H

#include "flight/thresholds.h"
#include "flight/wall_touch.h"
#include "surface/cushion.h"

typedef struct member {
    uint32_t slot;
    uint32_t first_touch;
    vec2 position, velocity;
    double rim_speed; /* spin times radius */
    vec2 roll;        /* on a surface, the velocity at which its spin would roll it */
    double lift;      /* the upward speed that this round has given it, which the surface then takes away */
    double radius;
    double push, turn; /* the velocity and the rim speed that a unit impulse gives */
    uint32_t strain;   /* in this window, this hit included */
    bool expanded;     /* all its touches are known */
    bool supported;    /* it was, or this instant has made it so */
    bool puck;
    bool changed, settles, stalls;
    bool resumes; /* its stall ends early */
} member;

typedef struct touch {
    uint32_t a, b; /* members; 0 stands for a wall, and never moves */
    uint32_t next_of_a, next_of_b;
    uint32_t partner; /* of `a`, as the world knows it */
    uint32_t round;   /* the last in which it was looked at */
    vec2 normal;      /* from `a` */
    vec2 wall_velocity;
    vec2 lever;         /* of a part that gives way: the velocity here for each unit of its spin or speed */
    double yield, jolt; /* the change of that for a unit of impulse along the lever, and so far */
    wall_touch on_wall;
    double gap, distance;
    double radius; /* the smaller */
    material surface;
    double mass;                                    /* reduced */
    double approach, rebound, kick;                 /* in this round */
    double impulse, friction_impulse, lift_impulse; /* in this round */
    cushion_motion lone_change; /* that a cushion would make in this round if nothing else touched the ball */
    double first_speed, total_impulse, total_friction;
    bool at_core, jams, is_cushion, has_kicked;
    bool is_push; /* in this round a driven part only carries the ball along */
} touch;

enum {
    SEED = 1
}; /* the touch that was predicted; 0 ends a list */

typedef struct cluster {
    carom_world *world;
    ARRAY(member) members;
    ARRAY(touch) touches;
    ARRAY(wall_touch) walls_near;
    slot_list closing, moved;
    bool seed_is_hidden, is_deadened;
    bool failed; /* memory ran out */
} cluster;

/* Starts a cluster from a predicted hit, with all the free balls that are joined to it by touches. */
void crm_start_cluster(cluster *group, uint32_t slot, uint32_t partner);

/* Finds all the touches of a member. A pile joins only so, as an impulse reaches it. */
void crm_expand_member(cluster *group, uint32_t index);

/* Gives impulses until nothing closes. */
void crm_solve_cluster(cluster *group);

static inline uint32_t next_touch_of(const touch *link, uint32_t index)
{
    return link->a == index ? link->next_of_a : link->next_of_b;
}

static inline vec2 relative_velocity(const cluster *group, const touch *link)
{
    const member *members = group->members.items;
    return vec2_sub(vec2_sub(members[link->a].velocity, members[link->b].velocity), link->wall_velocity);
}

static inline double approach_speed(const cluster *group, const touch *link)
{
    return vec2_dot(relative_velocity(group, link), link->normal);
}

static inline void push_apart(cluster *group, touch *link, vec2 direction, double impulse)
{
    member *a = &group->members.items[link->a];
    member *b = &group->members.items[link->b];
    a->velocity = vec2_add_scaled(a->velocity, direction, -impulse * a->push);
    b->velocity = vec2_add_scaled(b->velocity, direction, impulse * b->push);
    if (UNLIKELY(link->yield > 0)) {
        double jolt = impulse * vec2_dot(direction, link->lever) * link->yield;
        link->wall_velocity = vec2_add_scaled(link->wall_velocity, link->lever, jolt);
        link->jolt += jolt;
    }
}

/* The slip that a unit of friction takes away. */
static inline double tangent_give(const cluster *group, const touch *link)
{
    const member *a = &group->members.items[link->a];
    const member *b = &group->members.items[link->b];
    double arm = vec2_cross(link->normal, link->lever);
    return (a->push + a->turn) + (b->push + b->turn) + link->yield * arm * arm;
}

/* Adds friction in the plane. */
static inline void rub_along(cluster *group, touch *link, double impulse)
{
    push_apart(group, link, vec2_perp(link->normal), impulse);
    group->members.items[link->a].rim_speed -= impulse * group->members.items[link->a].turn;
    group->members.items[link->b].rim_speed -= impulse * group->members.items[link->b].turn;
    link->friction_impulse += impulse;
}

/* A lively ball that a wall leaves no room is pumped to many times the wall's speed. One that is swept along is not. */
static inline bool is_pumped(const touch *link, double approach)
{
    return link->surface.restitution >= LIVELY_RESTITUTION && vec2_dot(link->wall_velocity, link->normal) < 0 &&
           approach > 16 * vec2_length(link->wall_velocity);
}

static inline wall *touched_wall(const cluster *group, const touch *link)
{
    return link->b == 0 ? wall_of(group->world, link->partner & ~PARTNER_WALL) : NULL;
}

#endif
