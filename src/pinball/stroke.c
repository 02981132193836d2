/* Flippers and plungers: bodies that a coil or a spring drives between two stops. At a stop they are immovable. */
#include "flight/wall_motion.h"
#include "math/trig.h"
#include "pinball/part_def.h"
#include "pinball/works.h"
#include "state/events.h"
#include "world/wall_room.h"

/* The drive alone moves the part by half this share of its stroke in a leg, which lasts between these times. */
#define TRAVEL_PER_LEG 1e-3
#define SHORTEST_LEG 2e-5
#define LONGEST_LEG 2e-3

/* A ball that is carried leaves the way that its last hop sent it, so for some legs after a touch they are shorter. */
#define TRAVEL_PER_LADEN_LEG 0.004
enum {
    LADEN_LEGS = 8
};

/* A rebound from a stop that would be over sooner does not happen. */
#define BRIEFEST_RECOIL 0.005

/* A plunger's spring pushes as if it were drawn at least this far, so that a ball's weight cannot hold it back. */
#define LEAST_PULL 0.002

static double coil_after(const mechanism *part, double elapsed)
{
    double change = part->def.coil_rise > 0 ? elapsed / part->def.coil_rise : 1;
    return clamp(part->def.coil + (part->powered ? change : -change), 0, 1);
}

carom_part_def crm_stroke_now(const carom_world *world, const mechanism *part)
{
    carom_part_def def = part->def;
    double elapsed = world->clock.now - part->time;
    double rounding = 1e-9 + fabs(part->leg_rate * world->clock.now) * 0x1p-49;
    def.travel += part->leg_rate * elapsed;
    def.travel = part->leg_rate < 0 && def.travel < rounding       ? 0
                 : part->leg_rate > 0 && def.travel > 1 - rounding ? 1
                                                                   : def.travel;
    def.travel_rate += part->acceleration * elapsed + part->jolt / crm_stroke_span(&def);
    def.coil = elapsed > 0 ? coil_after(part, elapsed) : def.coil;
    return def;
}

/* The torque of a flipper's coil at full strength. */
static double full_torque(const carom_part_def *def, double travel)
{
    double angle_left = greater(1 - travel, 0) * fabs(crm_stroke_span(def));
    double fade = angle_left < def->fade_angle ? 1 - angle_left / def->fade_angle : 0;
    return def->coil_torque * (1 - fade * (1 - def->hold_share));
}

/* The drive in the leg that starts now, as accelerations of travel. */
typedef struct drive {
    double leg, mean;
    double jump; /* the most that the rate of travel can change in a whole leg */
} drive;

static drive plan_drive(const mechanism *part)
{
    const carom_part_def *def = &part->def;
    bool is_flipper = def->type == CAROM_PART_FLIPPER;
    double per_torque = is_flipper ? 1 / (def->inertia * fabs(crm_stroke_span(def))) : 0;
    double torque = part->powered || def->coil > 0 ? greater(def->coil_torque, def->spring_torque) : def->spring_torque;
    double greatest = is_flipper ? torque * per_torque : (def->speed / def->stroke) * (def->speed / def->stroke);
    double leg = clamp(sqrt(TRAVEL_PER_LEG / greatest), SHORTEST_LEG, LONGEST_LEG);
    drive next = {.leg = leg, .jump = greatest * leg};
    if (part->laden_legs > 0) {
        next.leg = clamp(TRAVEL_PER_LADEN_LEG / fabs(def->travel_rate), leg / 8, leg);
    }
    double halfway = def->travel + 0.5 * next.leg * def->travel_rate;
    next.mean = is_flipper
                    ? (coil_after(part, 0.5 * next.leg) * full_torque(def, halfway) - def->spring_torque) * per_torque
                    : -greatest * clamp(halfway, LEAST_PULL, 1);
    return next;
}

/* How long a flipper that is pressed into a stop stays there, as its coil grows or dies away. */
static double time_at_stop(const mechanism *part)
{
    const carom_part_def *def = &part->def;
    double torque = def->type == CAROM_PART_FLIPPER ? full_torque(def, def->travel) : 0;
    if (torque <= def->spring_torque || part->powered == (def->travel == 1)) {
        return INFINITY;
    }
    return greater(fabs(def->spring_torque / torque - def->coil) * def->coil_rise, SHORTEST_LEG);
}

static void strike_stop(carom_world *world, const wall *subject)
{
    carom_part_def *def = &subject->mechanism->def;
    bool is_flipper = def->type == CAROM_PART_FLIPPER;
    carom_wall_def outline = subject->def;
    crm_pose_stroke(&outline, def, 0);
    vec2 tip = is_flipper ? outline.to : outline.pivot;
    carom_event event = {.type = CAROM_EVENT_STOP,
                         .ball = CAROM_NO_ID,
                         .other = CAROM_NO_ID,
                         .wall = subject->id,
                         .point = crm_pose_point(&outline, crm_direction(outline.angle), tip),
                         .speed = fabs(def->travel_rate * crm_stroke_span(def)) * (is_flipper ? def->length : 1)};
    if (fabs(def->travel_rate * crm_stroke_span(def)) > subject->mechanism->jump) { /* or it never truly left */
        crm_record_event(world, &event);
    }
    def->travel_rate *= is_flipper ? -def->stop_restitution : 0;
}

/* Sets the motion of the next leg, and returns its duration. */
static double plan_leg(mechanism *part)
{
    carom_part_def *def = &part->def;
    part->leg = part->jump = part->acceleration = part->leg_rate = 0;
    if (def->type == CAROM_PART_PLUNGER && def->pressed) { /* the player's hand gives way to nothing */
        part->leg_rate = def->travel_rate = def->travel < 1 ? 1 / def->delay : 0;
        return def->travel < 1 ? (1 - def->travel) * def->delay : INFINITY;
    }
    drive next = plan_drive(part);
    double inwards = def->travel == 1 ? 1 : def->travel == 0 ? -1 : 0;
    if (inwards != 0 && -2 * inwards * def->travel_rate <= inwards * next.mean * BRIEFEST_RECOIL) {
        def->travel_rate = 0;
        return time_at_stop(part);
    }
    part->leg = next.leg;
    part->jump = next.jump * fabs(crm_stroke_span(def));
    part->acceleration = next.mean;
    part->leg_rate = def->travel_rate + 0.5 * next.leg * next.mean;
    double way = part->leg_rate > 0 ? 1 - def->travel : def->travel;
    return fabs(part->leg_rate) * next.leg > way ? way / fabs(part->leg_rate) : next.leg;
}

void crm_drive_stroke(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    carom_part_def *def = &part->def;
    double now = world->clock.now;
    bool was_driven = wall_is_driven(subject);
    *def = crm_stroke_now(world, part);
    part->time = now;
    part->laden_legs = part->jolt != 0 ? LADEN_LEGS : part->laden_legs - (part->laden_legs > 0);
    part->jolt = 0;
    part->powered = def->pressed && !world->playfield.tilted;
    if (def->type == CAROM_PART_PLUNGER && !was_driven && part->leg_rate != 0 && !def->pressed) {
        def->travel_rate = 0; /* the hand lets go */
    }
    if ((def->travel == 1 && def->travel_rate > 0) || (def->travel == 0 && def->travel_rate < 0)) {
        strike_stop(world, subject);
    }
    part->due = now + greater(plan_leg(part), fabs(now) * 0x1p-50);
    if (part->leg_rate == 0 && !wall_moves(subject) && was_driven == wall_is_driven(subject)) {
        crm_retime_wall(world, subject);
        return;
    }
    crm_begin_wall_change(world, subject);
    crm_pose_stroke(&subject->def, def, part->leg_rate);
    crm_end_wall_change(world, subject);
    if (!was_driven) {
        crm_unsettle_along_wall(world, subject);
    }
}
