/* Magnets under the playfield. One pulls not at all on its axis, hardest in a ring, and fades to nothing at its radius.
 * Eddy currents slow a ball, so that it comes to rest there. */
#include "handover/handover.h"
#include "parts/kinds.h"

/* The inverse of the greatest value of q (1 - q^2)^2, which is 25 sqrt(5) / 16. */
#define PEAK_SCALE 3.4938562148434213

static const part_field FIELDS[] = {
    ROUND_FIELDS, FIELD(strength, POSITIVE), FIELD_TO(damping, 1000), FIELD(pressed, ANY), {0}};

static void give_roles(const wall *subject, wall_piece *pieces)
{
    (void)subject;
    pieces[0].role = pieces[1].role = ROLE_NONE;
}

static field_pull pull_at(const wall *subject, vec2 point)
{
    const carom_part_def *def = &subject->mechanism->def;
    vec2 offset = vec2_sub(def->center, point);
    double room = greater(1 - vec2_dot(offset, offset) / (def->radius * def->radius), 0);
    double stiffness = PEAK_SCALE * def->strength / def->radius;
    return (field_pull){vec2_scale(offset, stiffness * room * room), def->damping * room * room,
                        room > 0 ? sqrt(stiffness) + def->damping : 0};
}

static void switch_coil(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    bool was_powered = part->powered;
    part->powered = part->def.pressed && !world->plane.playfield.tilted;
    part->due = INFINITY;
    crm_retime_wall(world, subject);
    if (part->powered != was_powered) {
        crm_review_levels(world);
    }
}

const wall_behaviour crm_magnet = {
    .name = "magnet",
    .fields = FIELDS,
    .defaults = {.radius = 0.05, .strength = 12, .damping = 20},
    .give_roles = give_roles,
    .pull_at = pull_at,
    .when_due = switch_coil,
    .is_released = true,
    .has_coil = true,
};
