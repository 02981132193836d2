/* What a wall does, beyond standing in the way. Each kind has a file in src/parts and a row in parts/kinds.h, and the
 * rest of the engine reaches it only through this table. */
#ifndef CAROM_BODY_BEHAVIOUR_H
#define CAROM_BODY_BEHAVIOUR_H

#include "math/vec2.h"
#include <carom/pinball.h>

struct cluster;
struct cluster_contact;
struct mechanism;
struct wall;
struct wall_piece;

typedef enum field_rule {
    FIELD_ANY, /* a flag, or a value that is checked for every part */
    FIELD_POINT,
    FIELD_NUMBER,
    FIELD_POSITIVE,
    FIELD_NOT_NEGATIVE,
    FIELD_UP_TO, /* from 0 to `most` */
} field_rule;

/* A field of carom_part_def that a kind uses. */
typedef struct part_field {
    const char *name;
    uint16_t offset;
    field_rule rule;
    bool is_required; /* it has no default */
    double most;
} part_field;

/* How a driven or a hinged wall gives way at a contact. All zero if it does not. */
typedef struct wall_drive {
    vec2 lever;          /* the wall's velocity here, for each unit of its spin or speed */
    double inverse_mass; /* the change of that spin or speed for a unit of impulse along the lever */
    double jolt;         /* the change so far */
    bool is_hinge;       /* nothing drives it, and it turns freely */
    bool is_push;        /* in this round the wall only carries the ball along */
} wall_drive;

/* What a part does to a ball that it does not touch. */
typedef struct field_pull {
    vec2 pull;
    double drag; /* an acceleration of this times minus the velocity */
    double pace; /* the inverse of the time in which those two change a ball's motion */
} field_pull;

/* The table of one kind of wall. Any function may be NULL. */
typedef struct wall_behaviour {
    /* What callers see. A kind that uses `from` is a segment, and any other a circle, unless `outline` says more. */
    const char *name;
    const part_field *fields;                         /* up to one with no name */
    carom_part_def defaults;                          /* a restitution or a friction of 0 is inherited */
    carom_status (*check)(const carom_part_def *def); /* what its fields' rules leave unchecked */
    void (*outline)(const carom_part_def *def, carom_wall_def *outline);
    void (*read)(const carom_world *world, const struct mechanism *part, carom_part_def *def); /* its state, now */

    /* A kind with this function has two pieces of the same shape, such as a trap and a peg, or else one for each of its
     * `seats`, and here gives each its role. */
    void (*give_roles)(const struct wall *subject, struct wall_piece *pieces);

    /* An impact on a solid piece. `drive_at` says how the wall gives way while a coil or a spring drives it.
     * `before_impact` comes before each round, and may set the contact's kick and material. `after_impact` comes once
     * the balls have their new motion, and may report events and change the wall. */
    wall_drive (*drive_at)(const struct wall *subject, vec2 point);
    void (*before_impact)(const struct cluster *group, struct cluster_contact *contact, const struct wall *subject);
    void (*after_impact)(const struct cluster *group, const struct cluster_contact *contact, struct wall *subject);

    /* A ball's centre has reached a pocket or a trap, or its edge a sensor. A sensor with this function gives no enter
     * and exit events. Returns false, with nothing done, if memory ran out. */
    bool (*on_arrival)(carom_world *world, uint32_t slot, uint32_t piece_index);

    /* The field of a round part, inside its outline and at its own height, while its coil is powered. */
    field_pull (*pull_at)(const struct wall *subject, vec2 point);

    /* Called when it is added or pressed, and at the time in its mechanism's `due`. It must set that anew, and then
     * call crm_retime_wall() or crm_end_wall_change(). */
    void (*when_due)(carom_world *world, struct wall *subject);

    bool is_released; /* it stays pressed until it is released. Others that use `pressed` clear it themselves */
    bool has_coil;    /* it is due when the machine tilts or recovers */
    uint8_t seats;    /* the most balls that it can hold */
} wall_behaviour;

/* For a valid def. A wall that is neither a part nor a pocket has a table of NULLs. */
const wall_behaviour *crm_behaviour_of(const carom_wall_def *def);

#endif
