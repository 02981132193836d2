/* Gates and spinners. Each has a vane: a damped pendulum that a passing ball sets swinging. A gate's has stops. */
#include "detect/predict.h"
#include "handover/handover.h"
#include "math/trig.h"
#include "parts/kinds.h"
#include "parts/planes.h"

/* The restitution of a gate's stops. */
#define GATE_REBOUND 0.3

static double frequency_of(const carom_world *world, const carom_part_def *def)
{
    double gravity = has_playfield(world) ? world->plane.playfield.gravity : 9.81;
    return lesser(sqrt(gravity / def->vane_length), VANE_HIGHEST_FREQUENCY);
}

/* x is the angle and y its rate. */
static vec2 swing_rate(vec2 swing, double frequency, double damping)
{
    return (vec2){swing.y, -frequency * frequency * crm_direction(swing.x).y - damping * swing.y};
}

/* One step of Runge and Kutta's rule from the stored state. The angle is not wrapped. */
static vec2 swing_now(const carom_world *world, const mechanism *part)
{
    const carom_part_def *def = &part->def;
    vec2 swing = {def->travel, def->travel_rate};
    double step = world->clock.now - part->time;
    if (step == 0 || part->due == INFINITY) {
        return swing;
    }
    double frequency = frequency_of(world, def);
    vec2 first = swing_rate(swing, frequency, def->damping);
    vec2 second = swing_rate(vec2_add_scaled(swing, first, 0.5 * step), frequency, def->damping);
    vec2 third = swing_rate(vec2_add_scaled(swing, second, 0.5 * step), frequency, def->damping);
    vec2 fourth = swing_rate(vec2_add_scaled(swing, third, step), frequency, def->damping);
    swing = vec2_add_scaled(swing, vec2_add_scaled(vec2_add(first, fourth), vec2_add(second, third), 2), step / 6);
    if (def->type == CAROM_PART_GATE) {
        double stopped = clamp(swing.x, def->one_way ? 0 : -PI / 2, PI / 2);
        swing = stopped != swing.x ? (vec2){stopped, -GATE_REBOUND * swing.y} : swing;
    }
    return swing;
}

static void read_state(const carom_world *world, const mechanism *part, carom_part_def *def)
{
    vec2 swing = swing_now(world, part);
    def->travel = crm_wrap_angle(swing.x);
    def->travel_rate = swing.y;
}

static void bring_vane_up_to_date(carom_world *world, const wall *subject)
{
    mechanism *part = subject->mechanism;
    vec2 swing = swing_now(world, part);
    if (fabs(swing.x) > PI && part->time != world->clock.now) {
        carom_event event = {.type = CAROM_EVENT_TURN,
                             .ball = CAROM_NO_ID,
                             .other = CAROM_NO_ID,
                             .wall = subject->id,
                             .point = subject->hub,
                             .speed = fabs(swing.y) * part->def.vane_length};
        crm_record_event(world, &event);
    }
    part->def.travel = crm_wrap_angle(swing.x);
    part->def.travel_rate = swing.y;
    part->time = world->clock.now;
}

static void swing_on(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    carom_part_def *def = &part->def;
    bring_vane_up_to_date(world, subject);
    double frequency = frequency_of(world, def);
    def->travel_rate = clamp(def->travel_rate, -VANE_FASTEST_SWING, VANE_FASTEST_SWING);
    double step = VANE_TURN_PER_STEP / greater(greater(frequency, def->damping), fabs(def->travel_rate));
    part->due = time_after(world, step);
    if (fabs(def->travel) < VANE_LEAST_SWING && fabs(def->travel_rate) < VANE_LEAST_SWING * frequency) {
        def->travel = def->travel_rate = 0;
        part->due = INFINITY;
    }
    crm_retime_wall(world, subject);
}

static bool push_vane(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    wall *subject = wall_of(world, piece_index);
    carom_part_def *def = &subject->mechanism->def;
    ball *passing = &world->balls[slot];
    vec2 facing = part_facing(def);
    vec2 offset = shortest_offset(world, subject->hub, passing->position);
    double speed = vec2_dot(ball_velocity(world, slot), facing);
    double aside = fabs(vec2_cross(facing, offset)) - 0.5 * vec2_length(vec2_sub(def->to, def->from));
    if (aside > VANE_SIDE_REACH * passing->radius || speed == 0 || (subject->def.one_way && speed < 0)) {
        return true;
    }
    bring_vane_up_to_date(world, subject);
    /* The ball carries the vane along, unless that is already getting out of its way faster. */
    double approach = speed - def->travel_rate * def->vane_length;
    approach = approach * speed > 0 ? approach : 0;
    double loss = approach * def->mass / (def->mass + passing->mass);
    def->travel_rate += (approach - loss) / def->vane_length;
    passing->velocity = vec2_add_scaled(passing->velocity, facing, -loss);
    if (ball_is_supported(passing)) {
        crm_support_ball(world, slot);
    }
    renew_segment(world, slot);
    restamp(world, passing);
    crm_predict(world, slot);
    carom_event event = {.type = CAROM_EVENT_SWING,
                         .normal = speed > 0 ? facing : vec2_negate(facing),
                         .speed = fabs(speed),
                         .impulse = fabs(loss) * passing->mass};
    crm_record_meeting(world, event, slot, PARTNER_WALL | subject->first_piece);
    swing_on(world, subject);
    return true;
}

#define VANE_FIELDS                                                                                    \
    STRAIGHT_FIELDS, FIELD(mass, NOT_NEGATIVE), FIELD(vane_length, POSITIVE), FIELD_TO(damping, 1000), \
        FIELD(travel, ANY), FIELD(travel_rate, ANY), MATERIAL_FIELDS

static const part_field GATE_FIELDS[] = {VANE_FIELDS, FIELD(one_way, ANY), {0}};
static const part_field SPINNER_FIELDS[] = {VANE_FIELDS, {0}};

static void outline_gate(const carom_part_def *def, carom_wall_def *outline)
{
    outline->one_way = def->one_way;
}

/* A gate is a one-way wall and a sensor. */
static void give_gate_roles(const wall *subject, wall_piece *pieces)
{
    pieces[0].role = subject->def.one_way ? ROLE_SOLID : ROLE_NONE;
    pieces[1].role = ROLE_SENSOR;
}

const wall_behaviour crm_gate = {
    .name = "gate",
    .fields = GATE_FIELDS,
    .defaults = {.one_way = true, .mass = 0.002, .vane_length = 0.016, .damping = 1.5},
    .outline = outline_gate,
    .read = read_state,
    .give_roles = give_gate_roles,
    .on_arrival = push_vane,
    .when_due = swing_on,
};

const wall_behaviour crm_spinner = {
    .name = "spinner",
    .fields = SPINNER_FIELDS,
    .defaults = {.mass = 0.004, .vane_length = 0.016, .damping = 1.2},
    .outline = crm_outline_sensor,
    .read = read_state,
    .on_arrival = push_vane,
    .when_due = swing_on,
};
