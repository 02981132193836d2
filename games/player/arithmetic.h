/* Angles and chance from + - * / and square roots alone, since the last bits of libm differ between machines. */
#ifndef CAROM_GAMES_PLAYER_ARITHMETIC_H
#define CAROM_GAMES_PLAYER_ARITHMETIC_H

#include "games/base/geometry.h"

/* The step of length 1 at this angle from x, for an angle of a few turns at most. */
point crm_heading(double angle);

/* The angle of a step, from -pi to pi. */
double crm_bearing(point step);

/* The value below which this share of a standard Gaussian lies, to 5e-4. */
double crm_gaussian_at(double share);

/* The chance that a standard Gaussian is within this far of 0, to 5e-4. */
double crm_chance_within(double deviations);

static inline double cross(point first, point second)
{
    return dot(across(first), second);
}

/* From one direction to another, anticlockwise. */
static inline double turn_between(point from, point to)
{
    return crm_bearing((point){dot(from, to), cross(from, to)});
}

static inline point turned(point step, double angle)
{
    point turn = crm_heading(angle);
    return along(times(step, turn.x), across(step), turn.y);
}

/* Unlike fmin() and fmax(), these compile to one instruction. */
static inline double least(double first, double second)
{
    return first < second ? first : second;
}

static inline double most(double first, double second)
{
    return first > second ? first : second;
}

/* Seeded chance. C leaves the order of operands and initialisers open, so draw at most once in a statement. */
typedef struct dice {
    uint64_t state;
} dice;

/* Evenly from `low` to `high`. */
double crm_draw(dice *chance, double low, double high);

static inline bool happens(dice *chance, double share)
{
    return crm_draw(chance, 0, 1) < share;
}

static inline int draw_index(dice *chance, int count)
{
    return (int)least(crm_draw(chance, 0, count), count - 1);
}

static inline double draw_gaussian(dice *chance)
{
    return crm_gaussian_at(crm_draw(chance, 0, 1));
}

#endif
