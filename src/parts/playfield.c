/* A pinball playfield: a sloping bed in a cabinet. Balls feel the shaking after a nudge as a change of gravity. */
#include "detect/wall_legs.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "parts/planes.h"

/* A firm nudge is half a sine wave of this length, which peaks at this share of gravity. */
#define SHOVE_TIME 0.025
#define SHOVE_PEAK 0.5

/* The cabinet's frequencies, sideways and lengthwise, in radians a unit of time, and its damping ratio. */
#define SIDEWAYS (2 * PI * 9.3)
#define LENGTHWISE (2 * PI * 5.8)
#define DAMPING 0.2

static void derive(carom_world *world)
{
    const carom_playfield_def *field = &world->plane.playfield;
    vec2 weight = vec2_scale(crm_direction(field->slope), field->gravity); /* onto the bed, and down its slope */
    world->motion.bed =
        (bed_friction){weight.x, field->friction * weight.x, field->roll_friction * weight.x, field->spin_decay};
    world->motion.steady_gravity.y -= weight.y;
    world->motion.air.restitution = field->restitution;
}

static path cabinet_now(const carom_world *world)
{
    const cabinet *frame = &world->plane.cabinet;
    path stored = {frame->offset, frame->velocity, frame->acceleration};
    return frame->rings ? path_after(stored, world->clock.now - frame->time) : (path){0};
}

/* The acceleration of a damped spring over one step, by the midpoint rule. */
static double ring(double offset, double velocity, double frequency, double step)
{
    return -frequency * (frequency * (offset + 0.5 * step * velocity) + 2 * DAMPING * velocity) /
           (1 + DAMPING * frequency * step);
}

static void step_cabinet(carom_world *world)
{
    const double step = SHOVE_TIME / STEPS_IN_A_SHOVE;
    cabinet *frame = &world->plane.cabinet;
    path at = cabinet_now(world);
    double gravity = world->plane.playfield.gravity;
    double shake = SIDEWAYS * (SIDEWAYS * vec2_taxicab(at.position) + vec2_taxicab(at.velocity));
    bool shoves = frame->steps < STEPS_IN_A_SHOVE;
    frame->rings = shoves || shake > LEAST_SHAKE * gravity;
    frame->offset = at.position;
    frame->velocity = at.velocity;
    frame->acceleration = (vec2){ring(at.position.x, at.velocity.x, SIDEWAYS, step),
                                 ring(at.position.y, at.velocity.y, LENGTHWISE, step)};
    if (shoves) {
        double share = crm_direction(PI * (frame->steps++ + 0.5) / STEPS_IN_A_SHOVE).y;
        frame->acceleration = vec2_add_scaled(frame->acceleration, frame->shove, SHOVE_PEAK * gravity * share);
    }
    frame->time = world->clock.now;
    frame->step_end = time_after(world, step);
    crm_end_law_change(world);
}

static bool shake(carom_world *world)
{
    if (!crm_begin_law_change(world)) {
        return false;
    }
    step_cabinet(world);
    return true;
}

const plane_kind crm_playfield_plane = {.derive = derive, .when_due = shake};

void crm_shove_cabinet(carom_world *world, vec2 nudge)
{
    cabinet *frame = &world->plane.cabinet;
    /* What is left of an earlier shove goes into this one. */
    double left = frame->rings ? 1 - (double)frame->steps / STEPS_IN_A_SHOVE : 0;
    frame->shove = vec2_add_scaled(nudge, frame->shove, left);
    frame->steps = 0;
    step_cabinet(world);
}

vec2 crm_cabinet_offset(const carom_world *world)
{
    return cabinet_now(world).position;
}

void crm_prompt_coils(carom_world *world)
{
    for (size_t i = 1; i < world->walls.count; i++) {
        wall *subject = &world->walls.items[i];
        if (subject->mechanism != NULL && crm_behaviour_of(&subject->def)->has_coil) {
            crm_prompt_part(world, subject);
        }
    }
}
