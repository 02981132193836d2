/* The errors of a hand. */
#ifndef CAROM_GAMES_PLAYER_NOISE_H
#define CAROM_GAMES_PLAYER_NOISE_H

#include "games/player/arithmetic.h"

#include <carom/player.h>

/* The deviations at a noise of 1. */
#define AIM_NOISE (0.125 * DEGREE)
#define SPEED_NOISE 0.075 /* m/s */
#define ELEVATION_NOISE (0.1 * DEGREE)
#define TIP_NOISE 0.0005 /* m */

/* How far each part of a strike is off, in deviations. */
typedef struct slip {
    double aim, speed, side, top, elevation;
} slip;

/* The slips from 0 to any `index` cover the Gaussian far more evenly than as many draws would. */
slip crm_even_slip(int index);

/* `tip_limit` is in radii. */
carom_strike crm_slipped(carom_strike strike, slip error, double noise, double radius, double tip_limit);

/* The strike with its tip no further out than `limit`. */
carom_strike crm_with_tip_within(carom_strike strike, double limit);

#endif
