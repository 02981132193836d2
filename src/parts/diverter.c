/* A diverter: a thin steel flap that a small coil swings across a lane. It works as a flipper does, but has no rubber
 * and does not rebound from its stops. */
#include "parts/flipper.h"

const wall_behaviour crm_diverter = {
    .name = "diverter",
    .defaults = {.radius = 0.003,
                 .length = 0.05,
                 .tip_radius = 0.0015,
                 .up_angle = 30 * DEGREES,
                 .inertia = 3e-5,
                 .coil_torque = 0.06,
                 .hold_share = 1,
                 .spring_torque = 0.02},
    FLAP_WORKS,
};
