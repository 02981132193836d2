#include "dice.h"

#include <math.h>

unsigned roll(dice *input, unsigned count)
{
    if (input->left == 0) {
        return 0;
    }
    input->left--;
    return *input->bytes++ % count;
}

bool one_in(dice *input, unsigned count)
{
    return roll(input, count) == count - 1;
}

double roll_number(dice *input, double low, double high)
{
    static const double EXTREMES[] = {0,   1e-300, 1e-30, 1e-15, 1e-9, 1e-6, 1e-3,     1,
                                      1e3, 1e6,    1e9,   1e15,  1e30, 1e31, INFINITY, NAN};
    unsigned choice = roll(input, 256);
    if (255 - choice < input->wildness) {
        double size = EXTREMES[roll(input, LENGTH(EXTREMES))];
        return one_in(input, low < 0 ? 2 : 8) ? -size : size;
    }
    return low + (high - low) * (choice % 33) / 32;
}

carom_vec2 roll_vector(dice *input, double low, double high)
{
    double x = roll_number(input, low, high);
    return (carom_vec2){x, roll_number(input, low, high)};
}

uint32_t roll_fields(dice *input, unsigned count)
{
    uint32_t fields = 0;
    for (unsigned left = 1 + roll(input, 3); left > 0; left--) {
        fields |= 1U << roll(input, count);
    }
    return fields;
}

int64_t roll_id(dice *input, int64_t next)
{
    return next - 1 - roll(input, next < 40 ? (unsigned)next + 1 : 40);
}

const char *roll_name(dice *input)
{
    static const char *const NAMES[] = {"cue", "1", "left", "right", "\xff"};
    return one_in(input, 6) ? NAMES[roll(input, LENGTH(NAMES))] : NULL;
}

/* Leaves most fields at their defaults. */
static void vary(dice *input, double *field, double low, double high)
{
    *field = one_in(input, 4) ? roll_number(input, low, high) : *field;
}

static void vary_vector(dice *input, carom_vec2 *field, double low, double high)
{
    *field = one_in(input, 4) ? roll_vector(input, low, high) : *field;
}

static void vary_all(dice *input, double *const *fields, size_t count)
{
    for (unsigned left = roll(input, 4); left > 0; left--) {
        double *field = fields[roll(input, (unsigned)count)];
        *field = roll_number(input, 0, *field != 0 ? 2 * *field : 0.5);
    }
}

static void vary_layers(dice *input, uint32_t *layers, uint32_t *collides_with)
{
    if (one_in(input, 12)) {
        *layers = roll(input, 4);
        *collides_with = roll(input, 4);
    }
}

carom_world_def roll_world(dice *input, carom_world_def def)
{
    if (one_in(input, 2)) {
        def.bounds = (carom_bounds)roll(input, 3);
        def.bounds_max = (carom_vec2){1.5, 2.5};
        vary_vector(input, &def.bounds_max, 0.5, 1.5);
        vary_vector(input, &def.bounds_min, -1, 0);
    }
    def.on_overlap = one_in(input, 8) ? CAROM_OVERLAP_ERROR : CAROM_OVERLAP_SEPARATE;
    def.gravity.y = one_in(input, 2) ? roll_number(input, -10, 0) : def.gravity.y;
    vary(input, &def.time, -100, 100);
    vary(input, &def.restitution, 0, 1);
    vary(input, &def.friction, 0, 1);
    vary(input, &def.rolling_resistance, 0, 0.1);
    vary(input, &def.bounds_restitution, 0, 1);
    vary(input, &def.tick, 0, 0.032);
    vary(input, &def.speed_limit, 0, 8);
    def.event_mask = one_in(input, 2) ? CAROM_EVENTS_ALL : def.event_mask;
    def.event_capacity = one_in(input, 8) ? roll(input, 4) : def.event_capacity;
    if (input->has_extras && one_in(input, 2)) {
        vary(input, &def.drag, 0, 4);
        vary(input, &def.air_drag, 0, 2);
        def.friction_combine = (carom_combine)roll(input, CAROM_COMBINE_MAX + 1);
    }
    return def;
}

carom_ball_def roll_ball(dice *input)
{
    carom_ball_def def = carom_ball_defaults();
    def.position = roll_vector(input, 0, 1);
    def.velocity = one_in(input, 2) ? roll_vector(input, -4, 4) : def.velocity;
    def.radius = one_in(input, 2) ? roll_number(input, 0, 0.125) : 1.0 / 64;
    def.mass = 0.08;
    vary(input, &def.mass, 0, 4);
    vary(input, &def.spin.x, -50, 50);
    vary(input, &def.spin.z, -50, 50);
    vary(input, &def.restitution, 0, 1);
    vary(input, &def.friction, 0, 1);
    vary_all(input, (double *[]){&def.angle, &def.inertia, &def.spin.y, &def.orientation.x, &def.orientation.w}, 5);
    vary_layers(input, &def.layers, &def.collides_with);
    def.state = one_in(input, 12) ? (carom_ball_state)roll(input, 3) : def.state;
    def.color = one_in(input, 12);
    def.puck = one_in(input, 8);
    if (input->has_extras && one_in(input, 2)) {
        vary(input, &def.drag, 0, 4);
        vary(input, &def.gravity_scale, -1, 2);
        vary(input, &def.growth, 0, 0.25);
        vary_vector(input, &def.force, -1, 1);
        vary_all(input, (double *[]){&def.air_drag, &def.density, &def.max_radius}, 3);
        def.restitution_combine = (carom_combine)roll(input, CAROM_COMBINE_MAX + 1);
    }
    if (input->has_air && one_in(input, 2)) {
        def.height = one_in(input, 2) ? roll_number(input, 0, 0.25) : 0;
        def.vertical_speed = one_in(input, 2) ? roll_number(input, -2, 2) : 0;
    }
    def.name = roll_name(input);
    return def;
}

static void roll_zone(dice *input, carom_wall_def *def)
{
    carom_zone *zone = &input->zone;
    *zone = carom_zone_defaults();
    vary_vector(input, &zone->acceleration, -8, 8);
    vary(input, &zone->drag, 0, 4);
    vary(input, &zone->strength, -1, 1);
    vary_all(input, (double *[]){&zone->air_drag, &zone->slide_friction, &zone->roll_friction, &zone->max_speed}, 4);
    zone->endless = one_in(input, 6);
    zone->portal = roll_name(input);
    def->zone = zone;
    def->shape = def->shape == CAROM_WALL_CHAIN ? def->shape : CAROM_WALL_CIRCLE;
    def->closed = true;
    def->thickness = def->spin = 0;
}

static void roll_attachments(dice *input, carom_wall_def *def)
{
    vary(input, &def->surface_speed, -2, 2);
    if (one_in(input, 3)) {
        roll_zone(input, def);
    }
    if (one_in(input, 3)) {
        input->points[0] = roll_vector(input, 0, 1);
        input->route = (carom_route){(carom_route_type)roll(input, 3), .points = input->points, .point_count = 3};
        input->route.target = input->route.amplitude = roll_vector(input, -0.25, 0.25);
        input->route.speed = input->route.frequency = roll_number(input, 0, 4);
        vary(input, &input->route.delay, -1, 1);
        vary(input, &input->route.arrival, 0, 4);
        def->route = &input->route;
    } else if (def->zone == NULL && one_in(input, 2)) {
        input->hinge = (carom_hinge){roll_number(input, 0, 0.125), .min_angle = -0.5, .max_angle = 0.25};
        input->hinge.has_stops = one_in(input, 2);
        vary(input, &input->hinge.damping, 0, 4);
        def->hinge = &input->hinge;
        def->velocity = (carom_vec2){0, 0};
    }
}

carom_tether_def roll_tether(dice *input, int64_t next_ball)
{
    carom_tether_def def = carom_tether_defaults();
    def.ball = roll_id(input, next_ball);
    def.other = one_in(input, 2) ? roll_id(input, next_ball) : CAROM_NO_ID;
    def.anchor = roll_vector(input, 0, 1);
    vary(input, &def.length, 0, 1);
    vary(input, &def.restitution, 0, 1);
    def.rigid = one_in(input, 2);
    def.name = roll_name(input);
    return def;
}

carom_wall_def roll_wall(dice *input)
{
    carom_wall_def def = carom_wall_defaults();
    def.shape = (carom_wall_shape)roll(input, CAROM_WALL_CAPSULE + 1);
    def.center = def.from = roll_vector(input, 0, 1);
    def.to = roll_vector(input, 0, 1);
    def.radius = roll_number(input, 0, 0.5);
    def.tip_radius = roll_number(input, 0, 0.125);
    if (def.shape == CAROM_WALL_ARC) {
        def.from_angle = roll_number(input, -4, 4);
        def.to_angle = roll_number(input, -4, 4);
    } else if (def.shape == CAROM_WALL_CHAIN) {
        def.points = input->points;
        def.point_count = 1 + roll(input, MOST_POINTS);
        def.closed = one_in(input, 2);
        for (size_t i = 0; i < def.point_count; i++) {
            input->points[i] = roll_vector(input, 0, 1);
        }
    }
    def.sensor = one_in(input, 6);
    def.pocket = one_in(input, 10);
    def.one_way = one_in(input, 6);
    def.has_pivot = one_in(input, 4);
    vary_vector(input, &def.pivot, 0, 1);
    vary_vector(input, &def.offset, -0.5, 0.5);
    vary_vector(input, &def.velocity, -1, 1);
    vary(input, &def.spin, -8, 8);
    vary(input, &def.restitution, 0, 1);
    vary_all(input, (double *[]){&def.thickness, &def.angle, &def.friction, &def.rolling_resistance, &def.kick}, 5);
    if (input->has_extras) {
        roll_attachments(input, &def);
    }
    vary_layers(input, &def.layers, &def.collides_with);
    def.name = roll_name(input);
    return def;
}

carom_part_def roll_part(dice *input)
{
    carom_part_def def = carom_part_defaults(
        (carom_part_type)(1 + roll(input, input->has_levels ? CAROM_PART_MAGNET : CAROM_PART_DRAIN)));
    def.center = def.from = roll_vector(input, 0, 1);
    def.to = roll_vector(input, 0, 1);
    /* Larger than life, so that balls find it. */
    vary(input, &def.radius, 0, 0.25);
    def.length = one_in(input, 2) ? roll_number(input, 0, 0.5) : def.length;
    double *fields[] = {
        &def.thickness,  &def.speed,       &def.threshold,     &def.direction,        &def.delay,
        &def.stroke,     &def.mass,        &def.vane_length,   &def.damping,          &def.tip_radius,
        &def.rest_angle, &def.up_angle,    &def.inertia,       &def.coil_torque,      &def.coil_rise,
        &def.hold_share, &def.fade_angle,  &def.spring_torque, &def.stop_restitution, &def.restitution_falloff,
        &def.travel,     &def.travel_rate, &def.coil,          &def.friction};
    vary_all(input, fields, LENGTH(fields));
    vary_layers(input, &def.layers, &def.collides_with);
    def.one_way = one_in(input, 2);
    def.pressed = one_in(input, 4);
    def.down = one_in(input, 4);
    if (input->has_levels) {
        def.elevation = one_in(input, 4) ? roll_number(input, 0, 0.25) : 0;
        def.lift = one_in(input, 4) ? roll_number(input, 0, 2) : 0;
        def.capacity = (uint32_t)roll(input, CAROM_MAX_LOCK_CAPACITY + 2);
        def.count = one_in(input, 4) ? (uint32_t)roll(input, 3) : 0;
    }
    def.name = roll_name(input);
    return def;
}

carom_table_def roll_table(dice *input)
{
    carom_table_def def = carom_table_defaults((carom_table_preset)roll(input, CAROM_TABLE_THREE_CUSHION + 1));
    def.cushion_model = one_in(input, 2) ? CAROM_CUSHION_HAN : CAROM_CUSHION_MATHAVAN;
    double *fields[] = {&def.gravity,
                        &def.slide_friction,
                        &def.roll_friction,
                        &def.spin_decay,
                        &def.ball_restitution,
                        &def.ball_friction[0],
                        &def.ball_friction[1],
                        &def.ball_friction[2],
                        &def.cushion_height,
                        &def.cushion_restitution,
                        &def.cushion_friction,
                        &def.cue_mass,
                        &def.tip_restitution,
                        &def.cue_end_mass,
                        &def.max_tip_offset,
                        &def.roll_friction_rise,
                        &def.cushion_restitution_falloff};
    vary_all(input, fields, LENGTH(fields));
    def.jumps = input->has_air && !one_in(input, 8);
    if (input->has_air) {
        vary(input, &def.slate_restitution, 0, 1);
    }
    return def;
}

carom_playfield_def roll_playfield(dice *input)
{
    carom_playfield_def def = carom_playfield_defaults();
    double *fields[] = {&def.slope,      &def.gravity,    &def.friction, &def.roll_friction,
                        &def.spin_decay, &def.tilt_limit, &def.sway};
    vary_all(input, fields, LENGTH(fields));
    def.tilted = one_in(input, 8);
    return def;
}

carom_strike roll_strike(dice *input)
{
    carom_strike strike = carom_strike_defaults();
    strike.speed = roll_number(input, 0, 8);
    strike.aim = roll_number(input, -3.141592653589793, 3.141592653589793);
    vary(input, &strike.elevation, 0, 1.5707963267948966);
    vary(input, &strike.side, -0.4, 0.4);
    vary(input, &strike.top, -0.4, 0.4);
    return strike;
}
