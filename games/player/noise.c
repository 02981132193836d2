#include "games/player/noise.h"

#include "games/base/scramble.h"
#include "games/match/table.h"

#define TIP_SAFETY (1 - 1e-9) /* so that rounding cannot make a miscue */

static double even_gaussian(int index, double step)
{
    double place = 0.5 + (index + 1) * step;
    return crm_gaussian_at(place - floor(place));
}

slip crm_even_slip(int index)
{
    /* The steps are unrelated irrational numbers: the golden ratio, and the roots of 2, 3, 13 and 7. */
    return (slip){even_gaussian(index, 0.6180339887498949), even_gaussian(index, 0.4142135623730951),
                  even_gaussian(index, 0.7320508075688772), even_gaussian(index, 0.3027756377319946),
                  even_gaussian(index, 0.6457513110645907)};
}

carom_strike crm_with_tip_within(carom_strike strike, double limit)
{
    double offset = length_of((point){strike.side, strike.top});
    if (offset > limit) {
        strike.side *= TIP_SAFETY * limit / offset;
        strike.top *= TIP_SAFETY * limit / offset;
    }
    return strike;
}

carom_strike crm_slipped(carom_strike strike, slip error, double noise, double radius, double tip_limit)
{
    strike.aim += noise * AIM_NOISE * error.aim;
    strike.speed = most(strike.speed + noise * SPEED_NOISE * error.speed, 0);
    strike.elevation = within(strike.elevation + noise * ELEVATION_NOISE * error.elevation, 0, HALF_TURN / 2);
    strike.side += noise * TIP_NOISE / radius * error.side;
    strike.top += noise * TIP_NOISE / radius * error.top;
    return crm_with_tip_within(strike, tip_limit);
}

carom_strike carom_add_noise(const carom_match *match, const carom_strike *strike, double noise, uint64_t seed)
{
    double radius = match ? layout_of(match).ball_radius : 0;
    if (!strike || !match || radius == 0 || !(noise > 0)) {
        return strike ? *strike : carom_strike_defaults();
    }
    dice chance = {seed ^ (uint64_t)scrambled(seed) << 32};
    slip error;
    error.aim = draw_gaussian(&chance);
    error.speed = draw_gaussian(&chance);
    error.side = draw_gaussian(&chance);
    error.top = draw_gaussian(&chance);
    error.elevation = draw_gaussian(&chance);
    return crm_slipped(*strike, error, least(noise, CAROM_MAX_NOISE), radius,
                       carom_table_defaults(match->def.preset).max_tip_offset);
}
