/* A flipper: a tapered capsule that a coil turns up and a spring returns. docs/pinball.md has the model. */
#include "parts/flipper.h"

#include "math/trig.h"
#include "parts/stroke.h"

const part_field crm_flap_fields[] = {REQUIRED_FIELD(center, POINT),
                                      FIELD(radius, POSITIVE),
                                      FIELD(length, POSITIVE),
                                      FIELD(tip_radius, POSITIVE),
                                      REQUIRED_FIELD(rest_angle, NUMBER),
                                      REQUIRED_FIELD(up_angle, NUMBER),
                                      FIELD(inertia, POSITIVE),
                                      FIELD(coil_torque, POSITIVE),
                                      FIELD(coil_rise, NOT_NEGATIVE),
                                      FIELD_TO(hold_share, 1),
                                      FIELD(fade_angle, NOT_NEGATIVE),
                                      FIELD(spring_torque, POSITIVE),
                                      FIELD_TO(stop_restitution, 0.9),
                                      FIELD(restitution_falloff, NOT_NEGATIVE),
                                      FIELD_TO(coil, 1),
                                      FIELD_TO(travel, 1),
                                      FIELD(travel_rate, ANY),
                                      FIELD(pressed, ANY),
                                      MATERIAL_FIELDS,
                                      {0}};

static double span_of(const carom_part_def *def)
{
    return crm_wrap_angle(def->up_angle - def->rest_angle);
}

carom_status crm_check_flap(const carom_part_def *def)
{
    return fabs(span_of(def)) < LEAST_FLIPPER_SPAN
               ? crm_fail(CAROM_INVALID, "up_angle must differ from the angle at rest")
               : CAROM_OK;
}

static void pose(carom_wall_def *outline, const carom_part_def *def, double rate)
{
    double span = span_of(def);
    outline->angle = crm_wrap_angle(def->travel == 1 ? def->up_angle : def->rest_angle + span * def->travel);
    outline->spin = span * rate;
}

void crm_outline_flap(const carom_part_def *def, carom_wall_def *outline)
{
    outline->shape = CAROM_WALL_CAPSULE;
    outline->has_pivot = true;
    outline->from = outline->pivot = def->center;
    outline->to = (vec2){def->center.x + def->length, def->center.y};
    outline->center = (vec2){0, 0};
    outline->tip_radius = def->tip_radius;
    pose(outline, def, 0);
}

static double coil_after(const mechanism *part, double elapsed)
{
    double change = part->def.coil_rise > 0 ? elapsed / part->def.coil_rise : 1;
    return clamp(part->def.coil + (part->powered ? change : -change), 0, 1);
}

/* The torque of the coil at full strength. */
static double full_torque(const carom_part_def *def, double travel)
{
    double angle_left = greater(1 - travel, 0) * fabs(span_of(def));
    double fade = angle_left < def->fade_angle ? 1 - angle_left / def->fade_angle : 0;
    return def->coil_torque * (1 - fade * (1 - def->hold_share));
}

/* The acceleration of travel that a unit of torque gives. */
static double per_torque(const carom_part_def *def)
{
    return 1 / (def->inertia * fabs(span_of(def)));
}

static double greatest_drive(const mechanism *part)
{
    const carom_part_def *def = &part->def;
    return (part->powered || def->coil > 0 ? greater(def->coil_torque, def->spring_torque) : def->spring_torque) *
           per_torque(def);
}

static double mean_drive(const mechanism *part, double leg, double halfway)
{
    const carom_part_def *def = &part->def;
    return (coil_after(part, 0.5 * leg) * full_torque(def, halfway) - def->spring_torque) * per_torque(def);
}

/* Until its coil has grown past the spring, or died away below it. */
static double time_at_stop(const mechanism *part)
{
    const carom_part_def *def = &part->def;
    double torque = full_torque(def, def->travel);
    if (torque <= def->spring_torque || part->powered == (def->travel == 1)) {
        return INFINITY;
    }
    return greater(fabs(def->spring_torque / torque - def->coil) * def->coil_rise, SHORTEST_LEG);
}

static stroke_tip tip_of(const wall *subject)
{
    return (stroke_tip){subject->def.to, subject->mechanism->def.length, subject->mechanism->def.stop_restitution,
                        false};
}

static const stroke_works WORKS = {span_of, pose, greatest_drive, mean_drive, time_at_stop, tip_of};

static double coil_now(const carom_world *world, const mechanism *part)
{
    return world->clock.now > part->time ? coil_after(part, world->clock.now - part->time) : part->def.coil;
}

void crm_read_flap(const carom_world *world, const mechanism *part, carom_part_def *def)
{
    crm_read_stroke(world, part, &WORKS, def);
    def->coil = coil_now(world, part);
}

void crm_drive_flap(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    part->def.coil = coil_now(world, part);
    crm_catch_up_stroke(world, part, &WORKS);
    part->powered = part->def.pressed && !world->plane.playfield.tilted;
    crm_start_leg(world, subject, &WORKS, 0);
}

wall_drive crm_flap_drive_at(const wall *subject, vec2 point)
{
    return (wall_drive){.lever = vec2_perp(vec2_sub(point, subject->hub)),
                        .inverse_mass = 1 / subject->mechanism->def.inertia};
}

/* Rubber rebounds less from a harder hit. */
void crm_soften_rubber(const cluster *group, cluster_contact *contact, const wall *subject)
{
    double soft = material_against(group->world, group->members.items[contact->a].slot, subject).restitution;
    contact->material.restitution =
        soft / (1 + subject->mechanism->def.restitution_falloff * greater(contact->round.approach, 0));
}

void crm_recoil_flap(const cluster *group, const cluster_contact *contact, wall *subject)
{
    crm_jolt_stroke(group->world, subject, contact->drive.jolt, (vec2){0, 0}, contact->drive.jolt);
}

const wall_behaviour crm_flipper = {
    .name = "flipper",
    .defaults = {.restitution = 0.8,
                 .friction = 0.6,
                 .radius = 0.0116,
                 .length = 0.07,
                 .tip_radius = 0.007,
                 .rest_angle = -31 * DEGREES,
                 .up_angle = 20 * DEGREES,
                 .inertia = 1.31e-4,
                 .coil_torque = 0.513,
                 .coil_rise = 0.03,
                 .hold_share = 0.75,
                 .fade_angle = 6 * DEGREES,
                 .spring_torque = 0.0308,
                 .stop_restitution = 0.3,
                 .restitution_falloff = 0.43},
    FLAP_WORKS,
};
