#include "games/base/fields.h"

const saved_field BALL_FIELDS[] = {
    SAVED_DOUBLES(carom_ball_def, position),
    SAVED_DOUBLES(carom_ball_def, velocity),
    SAVED_DOUBLES(carom_ball_def, spin),
    SAVED_DOUBLES(carom_ball_def, angle),
    SAVED_DOUBLES(carom_ball_def, radius),
    SAVED_DOUBLES(carom_ball_def, mass),
    SAVED_DOUBLES(carom_ball_def, inertia),
    SAVED_SIGNED(carom_ball_def, state, carom_ball_state),
    SAVED_DOUBLES(carom_ball_def, orientation),
    SAVED_BOOLS(carom_ball_def, puck),
    SAVED_DOUBLES(carom_ball_def, restitution),
    SAVED_DOUBLES(carom_ball_def, friction),
    SAVED_DOUBLES(carom_ball_def, rolling_resistance),
    SAVED_UNSIGNED(carom_ball_def, layers, uint32_t),
    SAVED_UNSIGNED(carom_ball_def, collides_with, uint32_t),
    SAVED_UNSIGNED(carom_ball_def, color, uint32_t),
    SAVED_UNSIGNED(carom_ball_def, user_data, uint64_t),
    SAVED_SIGNED(carom_ball_def, restitution_combine, carom_combine),
    SAVED_SIGNED(carom_ball_def, friction_combine, carom_combine),
    SAVED_DOUBLES(carom_ball_def, density),
    SAVED_DOUBLES(carom_ball_def, drag),
    SAVED_DOUBLES(carom_ball_def, air_drag),
    SAVED_DOUBLES(carom_ball_def, gravity_scale),
    SAVED_DOUBLES(carom_ball_def, force),
    SAVED_DOUBLES(carom_ball_def, growth),
    SAVED_DOUBLES(carom_ball_def, max_radius),
    SAVED_DOUBLES(carom_ball_def, height),
    SAVED_DOUBLES(carom_ball_def, vertical_speed),
    {0},
};

const saved_field WALL_FIELDS[] = {
    SAVED_SIGNED(carom_wall_def, shape, carom_wall_shape),
    SAVED_DOUBLES(carom_wall_def, from),
    SAVED_DOUBLES(carom_wall_def, to),
    SAVED_DOUBLES(carom_wall_def, center),
    SAVED_DOUBLES(carom_wall_def, radius),
    SAVED_DOUBLES(carom_wall_def, tip_radius),
    SAVED_DOUBLES(carom_wall_def, from_angle),
    SAVED_DOUBLES(carom_wall_def, to_angle),
    SAVED_DOUBLES(carom_wall_def, thickness),
    SAVED_BOOLS(carom_wall_def, has_pivot),
    SAVED_DOUBLES(carom_wall_def, pivot),
    SAVED_DOUBLES(carom_wall_def, offset),
    SAVED_DOUBLES(carom_wall_def, angle),
    SAVED_DOUBLES(carom_wall_def, velocity),
    SAVED_DOUBLES(carom_wall_def, spin),
    SAVED_DOUBLES(carom_wall_def, kick),
    SAVED_BOOLS(carom_wall_def, sensor),
    SAVED_BOOLS(carom_wall_def, one_way),
    SAVED_BOOLS(carom_wall_def, pocket),
    SAVED_DOUBLES(carom_wall_def, restitution),
    SAVED_DOUBLES(carom_wall_def, friction),
    SAVED_DOUBLES(carom_wall_def, rolling_resistance),
    SAVED_UNSIGNED(carom_wall_def, layers, uint32_t),
    SAVED_UNSIGNED(carom_wall_def, collides_with, uint32_t),
    SAVED_UNSIGNED(carom_wall_def, color, uint32_t),
    SAVED_UNSIGNED(carom_wall_def, user_data, uint64_t),
    SAVED_BOOLS(carom_wall_def, closed),
    SAVED_SIGNED(carom_wall_def, restitution_combine, carom_combine),
    SAVED_SIGNED(carom_wall_def, friction_combine, carom_combine),
    SAVED_DOUBLES(carom_wall_def, surface_speed),
    {0},
};

const saved_field ZONE_FIELDS[] = {
    SAVED_DOUBLES(carom_zone, acceleration),
    SAVED_DOUBLES(carom_zone, drag),
    SAVED_DOUBLES(carom_zone, air_drag),
    SAVED_DOUBLES(carom_zone, slide_friction),
    SAVED_DOUBLES(carom_zone, roll_friction),
    SAVED_DOUBLES(carom_zone, max_speed),
    SAVED_DOUBLES(carom_zone, strength),
    SAVED_BOOLS(carom_zone, endless),
    {0},
};

const saved_field ROUTE_FIELDS[] = {
    SAVED_SIGNED(carom_route, type, carom_route_type),
    SAVED_DOUBLES(carom_route, origin),
    SAVED_DOUBLES(carom_route, amplitude),
    SAVED_DOUBLES(carom_route, frequency),
    SAVED_DOUBLES(carom_route, speed),
    SAVED_DOUBLES(carom_route, delay),
    SAVED_DOUBLES(carom_route, target),
    SAVED_DOUBLES(carom_route, arrival),
    {0},
};

const saved_field HINGE_FIELDS[] = {
    SAVED_DOUBLES(carom_hinge, inertia),   SAVED_DOUBLES(carom_hinge, damping),   SAVED_BOOLS(carom_hinge, has_stops),
    SAVED_DOUBLES(carom_hinge, min_angle), SAVED_DOUBLES(carom_hinge, max_angle), {0},
};

const saved_field TETHER_FIELDS[] = {
    SAVED_SIGNED(carom_tether_def, ball, carom_ball_id),
    SAVED_SIGNED(carom_tether_def, other, carom_ball_id),
    SAVED_DOUBLES(carom_tether_def, anchor),
    SAVED_DOUBLES(carom_tether_def, length),
    SAVED_BOOLS(carom_tether_def, rigid),
    SAVED_DOUBLES(carom_tether_def, restitution),
    SAVED_UNSIGNED(carom_tether_def, color, uint32_t),
    SAVED_UNSIGNED(carom_tether_def, user_data, uint64_t),
    {0},
};

const saved_field STRIKE_FIELDS[] = {
    SAVED_DOUBLES(carom_strike, speed), SAVED_DOUBLES(carom_strike, aim), SAVED_DOUBLES(carom_strike, elevation),
    SAVED_DOUBLES(carom_strike, side),  SAVED_DOUBLES(carom_strike, top), {0},
};
