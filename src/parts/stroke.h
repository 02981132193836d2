/* A stroke: the motion of a body that a coil or a spring drives between two stops, where it is immovable. Its travel is
 * 0 at one stop and 1 at the other. */
#ifndef CAROM_PARTS_STROKE_H
#define CAROM_PARTS_STROKE_H

#include "parts/kinds.h"

/* Where a part's tip is before it is posed, how fast that moves for a unit of the part's spin or speed, and how well it
 * rebounds from a stop. */
typedef struct stroke_tip {
    vec2 point;
    double arm, restitution;
    bool is_silent; /* the stop that it is at gives no event */
} stroke_tip;

/* What differs between the kinds of part that have a stroke. */
typedef struct stroke_works {
    /* The angle or the distance of a unit of travel. */
    double (*span)(const carom_part_def *def);
    /* Puts the wall where its travel says, moving at this rate of travel. */
    void (*pose)(carom_wall_def *outline, const carom_part_def *def, double rate);
    /* The drive, as an acceleration of travel: the most that it can be, and its mean over a leg with this travel
     * halfway. */
    double (*greatest_drive)(const mechanism *part);
    double (*mean_drive)(const mechanism *part, double leg, double halfway);
    /* How long it stays in a stop that it is pressed into. NULL: until it is next pressed or released. */
    double (*time_at_stop)(const mechanism *part);
    stroke_tip (*tip)(const wall *subject);
} stroke_works;

/* Sets the travel and its rate as they are now. */
void crm_read_stroke(const carom_world *world, const mechanism *part, const stroke_works *works, carom_part_def *def);

/* When a part is due, its own work goes between these two. The first stores its travel as of now. The second starts the
 * next leg: of its own drive, or if `hand_time` is not 0, of a hand that takes so long for the whole stroke. */
void crm_catch_up_stroke(carom_world *world, mechanism *part, const stroke_works *works);
void crm_start_leg(carom_world *world, wall *subject, const stroke_works *works, double hand_time);

/* Passes on what an impact has done to a driven part. `velocity` and `spin` are the wall's changes. */
void crm_jolt_stroke(carom_world *world, wall *subject, double jolt, vec2 velocity, double spin);

/* An `after_impact` that does so for a part that slides. */
void crm_recoil_along_lever(const cluster *group, const cluster_contact *contact, wall *subject);

#endif
