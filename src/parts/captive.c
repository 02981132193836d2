/* A captive ball: a mass on a straight track, which takes a hit and rolls back. At rest it is a post, until a hit
 * drives it up the track. */
#include "parts/stroke.h"

/* The share of the slope's pull that a solid ball gains as it rolls. */
#define ROLLING_SHARE (5.0 / 7)

static const part_field FIELDS[] = {STRAIGHT_FIELDS,
                                    FIELD(radius, POSITIVE),
                                    FIELD(mass, POSITIVE),
                                    FIELD(threshold, NOT_NEGATIVE),
                                    FIELD_TO(stop_restitution, 0.9),
                                    FIELD_TO(travel, 1),
                                    FIELD(travel_rate, ANY),
                                    MATERIAL_FIELDS,
                                    {0}};

static double span_of(const carom_part_def *def)
{
    return vec2_length(vec2_sub(def->to, def->from));
}

static vec2 up_the_track(const carom_part_def *def)
{
    return vec2_scale(vec2_sub(def->to, def->from), 1 / span_of(def));
}

static void pose(carom_wall_def *outline, const carom_part_def *def, double rate)
{
    outline->offset = vec2_scale(vec2_sub(def->to, def->from), def->travel);
    outline->velocity = vec2_scale(vec2_sub(def->to, def->from), rate);
}

static void draw_outline(const carom_part_def *def, carom_wall_def *outline)
{
    outline->shape = CAROM_WALL_CIRCLE;
    outline->from = outline->to = (vec2){0, 0};
    outline->center = def->from;
    outline->radius = def->radius;
    pose(outline, def, 0);
}

static double greatest_drive(const mechanism *part)
{
    return part->slope_pull;
}

static double mean_drive(const mechanism *part, double leg, double halfway)
{
    (void)leg;
    (void)halfway;
    return -part->slope_pull;
}

static stroke_tip tip_of(const wall *subject)
{
    const carom_part_def *def = &subject->mechanism->def;
    return (stroke_tip){def->from, 1, def->stop_restitution, .is_silent = def->travel == 0};
}

static const stroke_works WORKS = {span_of, pose, greatest_drive, mean_drive, NULL, tip_of};

static void read_state(const carom_world *world, const mechanism *part, carom_part_def *def)
{
    crm_read_stroke(world, part, &WORKS, def);
}

static void roll_on(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    double pull = -ROLLING_SHARE * vec2_dot(world->motion.steady_gravity, up_the_track(&part->def));
    part->slope_pull = greater(pull, LEAST_CAPTIVE_PULL) / span_of(&part->def);
    crm_catch_up_stroke(world, part, &WORKS);
    crm_start_leg(world, subject, &WORKS, 0);
}

static wall_drive drive_at(const wall *subject, vec2 point)
{
    (void)point;
    return (wall_drive){.lever = up_the_track(&subject->mechanism->def),
                        .inverse_mass = 1 / subject->mechanism->def.mass};
}

static void leave_rest_if_struck(const cluster *group, cluster_contact *contact, const wall *subject)
{
    (void)group;
    wall_drive drive = drive_at(subject, subject->hub);
    double arm = vec2_dot(drive.lever, contact->normal);
    if (contact->drive.inverse_mass == 0 && arm > 0 &&
        arm * contact->round.approach > subject->mechanism->def.threshold) {
        contact->drive = drive;
        contact->mass = 1 / (1 / contact->mass + drive.inverse_mass * arm * arm);
    }
}

const wall_behaviour crm_captive = {
    .name = "captive",
    .fields = FIELDS,
    .defaults = {.restitution = 0.9, .radius = 0.0135, .mass = 0.08, .threshold = 0.05, .stop_restitution = 0.3},
    .outline = draw_outline,
    .read = read_state,
    .drive_at = drive_at,
    .before_impact = leave_rest_if_struck,
    .after_impact = crm_recoil_along_lever,
    .when_due = roll_on,
};
