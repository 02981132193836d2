#include "parts/stroke.h"

#include "handover/handover.h"
#include "math/trig.h"

void crm_read_stroke(const carom_world *world, const mechanism *part, const stroke_works *works, carom_part_def *def)
{
    double elapsed = world->clock.now - part->time;
    double rounding = STOP_GAP + fabs(part->leg_rate * world->clock.now) * ROUNDINGS(8);
    def->travel += part->leg_rate * elapsed;
    def->travel = part->leg_rate < 0 && def->travel < rounding       ? 0
                  : part->leg_rate > 0 && def->travel > 1 - rounding ? 1
                                                                     : def->travel;
    def->travel_rate += part->acceleration * elapsed + part->jolt / works->span(def);
}

void crm_catch_up_stroke(carom_world *world, mechanism *part, const stroke_works *works)
{
    crm_read_stroke(world, part, works, &part->def);
    part->time = world->clock.now;
    part->laden_legs = part->jolt != 0 ? LADEN_LEGS : part->laden_legs - (part->laden_legs > 0);
    part->jolt = 0;
}

static void strike_stop(carom_world *world, const wall *subject, const stroke_works *works)
{
    carom_part_def *def = &subject->mechanism->def;
    stroke_tip tip = works->tip(subject);
    double rate = fabs(def->travel_rate * works->span(def));
    carom_wall_def outline = subject->def;
    works->pose(&outline, def, 0);
    carom_event event = {.type = CAROM_EVENT_STOP,
                         .ball = CAROM_NO_ID,
                         .other = CAROM_NO_ID,
                         .wall = subject->id,
                         .point = crm_pose_point(&outline, crm_direction(outline.angle), tip.point),
                         .speed = rate * tip.arm};
    if (rate > subject->mechanism->jump && !tip.is_silent) { /* or it never truly left */
        crm_record_event(world, &event);
    }
    def->travel_rate *= -tip.restitution;
}

/* Sets the motion of the next leg, and returns its duration. */
static double plan_leg(mechanism *part, const stroke_works *works, double hand_time)
{
    carom_part_def *def = &part->def;
    part->leg = part->jump = part->acceleration = part->leg_rate = 0;
    if (hand_time > 0) { /* a hand gives way to nothing */
        part->leg_rate = def->travel_rate = def->travel < 1 ? 1 / hand_time : 0;
        return def->travel < 1 ? (1 - def->travel) * hand_time : INFINITY;
    }
    double greatest = works->greatest_drive(part);
    double whole_leg = clamp(sqrt(TRAVEL_PER_LEG / greatest), SHORTEST_LEG, LONGEST_LEG);
    double leg = part->laden_legs > 0
                     ? clamp(TRAVEL_PER_LADEN_LEG / fabs(def->travel_rate), SHORTEST_LADEN_LEG * whole_leg, whole_leg)
                     : whole_leg;
    double mean = works->mean_drive(part, leg, def->travel + 0.5 * leg * def->travel_rate);
    double inwards = def->travel == 1 ? 1 : def->travel == 0 ? -1 : 0;
    if (inwards != 0 && -2 * inwards * def->travel_rate <= inwards * mean * BRIEFEST_RECOIL) {
        def->travel_rate = 0;
        return works->time_at_stop != NULL ? works->time_at_stop(part) : INFINITY;
    }
    part->leg = leg;
    part->jump = greatest * whole_leg * fabs(works->span(def));
    part->acceleration = mean;
    part->leg_rate = def->travel_rate + 0.5 * leg * mean;
    double way = part->leg_rate > 0 ? 1 - def->travel : def->travel;
    return fabs(part->leg_rate) * leg > way ? way / fabs(part->leg_rate) : leg;
}

void crm_start_leg(carom_world *world, wall *subject, const stroke_works *works, double hand_time)
{
    mechanism *part = subject->mechanism;
    carom_part_def *def = &part->def;
    bool was_driven = wall_is_driven(subject);
    if ((def->travel == 1 && def->travel_rate > 0) || (def->travel == 0 && def->travel_rate < 0)) {
        strike_stop(world, subject, works);
    }
    part->due = time_after(world, plan_leg(part, works, hand_time));
    if (part->leg_rate == 0 && !wall_moves(subject) && was_driven == wall_is_driven(subject)) {
        crm_retime_wall(world, subject);
        return;
    }
    crm_begin_wall_change(world, subject);
    works->pose(&subject->def, def, part->leg_rate);
    crm_end_wall_change(world, subject);
    if (!was_driven) {
        crm_unsettle_along_wall(world, subject);
    }
}

void crm_jolt_stroke(carom_world *world, wall *subject, double jolt, vec2 velocity, double spin)
{
    if (jolt != 0) {
        crm_begin_wall_change(world, subject);
        subject->def.velocity = vec2_add(subject->def.velocity, velocity);
        subject->def.spin += spin;
        subject->mechanism->jolt += jolt;
        subject->mechanism->due = world->clock.now;
        crm_end_wall_change(world, subject);
    }
}

void crm_recoil_along_lever(const cluster *group, const cluster_contact *contact, wall *subject)
{
    crm_jolt_stroke(group->world, subject, contact->drive.jolt, vec2_scale(contact->drive.lever, contact->drive.jolt),
                    0);
}
