/* The playfield, and the cabinet's answer to a nudge: balls feel its acceleration as a change of gravity. */
#include "pinball/playfield.h"

#include "flight/rebase.h"
#include "flight/wall_motion.h"
#include "math/trig.h"
#include "state/events.h"
#include "world/check.h"
#include "world/world.h"

/* A firm nudge is half a sine wave of this length, which peaks at this share of gravity. */
#define SHOVE_TIME 0.025
#define SHOVE_PEAK 0.5
#define STRONGEST_NUDGE 4

/* The cabinet's frequencies, sideways and lengthwise, in radians a unit of time, and its damping ratio. */
#define SIDEWAYS (2 * PI * 9.3)
#define LENGTHWISE (2 * PI * 5.8)
#define DAMPING 0.2

/* It is still once its acceleration stays under this share of gravity. */
#define LEAST_SHAKE 0.002

enum {
    STEPS_IN_A_SHOVE = 6
};

carom_playfield_def carom_playfield_defaults(void)
{
    return (carom_playfield_def){.slope = 6 * (PI / 180), .gravity = 9.81, .friction = 0.075, .tilt_limit = 2.5};
}

carom_status crm_check_playfield_def(const carom_playfield_def *def)
{
    if (!(def->slope >= 0 && def->slope < PI / 2)) {
        return crm_fail(CAROM_INVALID, "slope must be from 0 to under 90 degrees, not %g", def->slope * (180 / PI));
    }
    TRY(crm_check_positive("gravity", def->gravity));
    TRY(crm_check_friction("friction", def->friction));
    TRY(crm_check_friction("roll_friction", def->roll_friction));
    TRY(crm_check_not_negative("spin_decay", def->spin_decay));
    TRY(crm_check_not_negative("tilt_limit", def->tilt_limit));
    return crm_check_not_negative("sway", def->sway);
}

static carom_status require_playfield(const carom_world *world)
{
    REQUIRE(world);
    if (!world->has_playfield) {
        crm_fail(CAROM_NOT_FOUND, "the world has no playfield");
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

carom_status carom_set_playfield(carom_world *world, const carom_playfield_def *def)
{
    REQUIRE(world);
    if (def == NULL) {
        return world->has_playfield ? crm_set_surface(world, NULL, NULL) : CAROM_OK;
    }
    TRY(crm_check_playfield_def(def));
    return crm_set_surface(world, NULL, def);
}

static double sway_now(const carom_world *world)
{
    return greater(world->playfield.sway - (world->clock.now - world->cabinet.sway_time), 0);
}

carom_status carom_get_playfield(const carom_world *world, carom_playfield_def *def)
{
    REQUIRE(def);
    TRY(require_playfield(world));
    *def = world->playfield;
    def->sway = sway_now(world);
    return CAROM_OK;
}

static path cabinet_now(const carom_world *world)
{
    const cabinet *frame = &world->cabinet;
    path stored = {frame->offset, frame->velocity, frame->acceleration};
    return frame->rings ? path_after(stored, world->clock.now - frame->time) : (path){0};
}

static double ring(double offset, double velocity, double frequency, double step)
{
    return -frequency * (frequency * (offset + 0.5 * step * velocity) + 2 * DAMPING * velocity) /
           (1 + DAMPING * frequency * step);
}

static void step_cabinet(carom_world *world)
{
    const double step = SHOVE_TIME / STEPS_IN_A_SHOVE;
    cabinet *frame = &world->cabinet;
    path at = cabinet_now(world);
    double now = world->clock.now;
    double gravity = world->playfield.gravity;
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
    frame->time = now;
    frame->step_end = now + greater(step, fabs(now) * 0x1p-50);
    crm_end_law_change(world);
}

bool crm_shake_cabinet(carom_world *world)
{
    if (!crm_begin_law_change(world)) {
        return false;
    }
    step_cabinet(world);
    return true;
}

carom_status crm_check_nudge(vec2 nudge)
{
    TRY(crm_check_vector("nudge", nudge));
    if (vec2_length(nudge) > STRONGEST_NUDGE) {
        return crm_fail(CAROM_INVALID, "nudge must have a length of at most %d, not %g", STRONGEST_NUDGE,
                        vec2_length(nudge));
    }
    return CAROM_OK;
}

carom_status carom_nudge(carom_world *world, double x, double y)
{
    vec2 nudge = {x, y};
    TRY(require_playfield(world));
    TRY(crm_check_nudge(nudge));
    if (!crm_reserve_edit(world, 0) || !crm_begin_law_change(world)) {
        return crm_out_of_memory();
    }
    crm_rebase_for(world, 0);
    cabinet *frame = &world->cabinet;
    carom_playfield_def *field = &world->playfield;
    /* What is left of an earlier shove goes into this one. */
    double left = frame->rings ? 1 - (double)frame->steps / STEPS_IN_A_SHOVE : 0;
    frame->shove = vec2_add_scaled(nudge, frame->shove, left);
    frame->steps = 0;
    step_cabinet(world);
    field->sway = lesser(sway_now(world) + vec2_length(nudge), CAROM_MAX_MAGNITUDE);
    frame->sway_time = world->clock.now;
    if (field->tilt_limit > 0 && field->sway > field->tilt_limit && !field->tilted) {
        field->tilted = true;
        crm_prompt_flippers(world);
        carom_event event = {.type = CAROM_EVENT_TILT, .ball = CAROM_NO_ID, .other = CAROM_NO_ID, .wall = CAROM_NO_ID};
        crm_record_event(world, &event);
    }
    return CAROM_OK;
}

carom_status carom_clear_tilt(carom_world *world)
{
    TRY(require_playfield(world));
    world->playfield.sway = 0;
    if (world->playfield.tilted) {
        world->playfield.tilted = false;
        crm_prompt_flippers(world);
    }
    return CAROM_OK;
}

carom_status carom_get_cabinet_offset(const carom_world *world, carom_vec2 *offset)
{
    REQUIRE(world);
    REQUIRE(offset);
    *offset = cabinet_now(world).position;
    return CAROM_OK;
}
