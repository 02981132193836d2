/* A plunger: a mass on a spring, which a hand draws back steadily while it is pressed. */
#include "parts/stroke.h"

static const part_field FIELDS[] = {STRAIGHT_FIELDS,
                                    FIELD(thickness, NOT_NEGATIVE),
                                    FIELD(speed, POSITIVE),
                                    FIELD(delay, POSITIVE),
                                    FIELD(stroke, POSITIVE),
                                    FIELD(mass, POSITIVE),
                                    FIELD_TO(travel, 1),
                                    FIELD(travel_rate, ANY),
                                    FIELD(pressed, ANY),
                                    MATERIAL_FIELDS,
                                    {0}};

static double span_of(const carom_part_def *def)
{
    return -def->stroke;
}

static void pose(carom_wall_def *outline, const carom_part_def *def, double rate)
{
    outline->offset = vec2_scale(part_facing(def), span_of(def) * def->travel);
    outline->velocity = vec2_scale(part_facing(def), span_of(def) * rate);
}

static void draw_outline(const carom_part_def *def, carom_wall_def *outline)
{
    pose(outline, def, 0);
}

static double greatest_drive(const mechanism *part)
{
    double frequency = part->def.speed / part->def.stroke;
    return frequency * frequency;
}

static double mean_drive(const mechanism *part, double leg, double halfway)
{
    (void)leg;
    return -greatest_drive(part) * clamp(halfway, LEAST_PULL, 1);
}

static stroke_tip tip_of(const wall *subject)
{
    return (stroke_tip){.point = subject->def.pivot, .arm = 1};
}

static const stroke_works WORKS = {span_of, pose, greatest_drive, mean_drive, NULL, tip_of};

static void read_state(const carom_world *world, const mechanism *part, carom_part_def *def)
{
    crm_read_stroke(world, part, &WORKS, def);
}

static void drive(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    crm_catch_up_stroke(world, part, &WORKS);
    if (!wall_is_driven(subject) && part->leg_rate != 0 && !part->def.pressed) {
        part->def.travel_rate = 0; /* the hand lets go */
    }
    crm_start_leg(world, subject, &WORKS, part->def.pressed ? part->def.delay : 0);
}

static wall_drive drive_at(const wall *subject, vec2 point)
{
    (void)point;
    return (wall_drive){.lever = part_facing(&subject->mechanism->def),
                        .inverse_mass = 1 / subject->mechanism->def.mass};
}

const wall_behaviour crm_plunger = {
    .name = "plunger",
    .fields = FIELDS,
    .defaults = {.restitution = 0.45, .speed = 3, .delay = 1, .stroke = 0.043, .mass = 2.4},
    .outline = draw_outline,
    .read = read_state,
    .drive_at = drive_at,
    .after_impact = crm_recoil_along_lever,
    .when_due = drive,
    .is_released = true,
};
