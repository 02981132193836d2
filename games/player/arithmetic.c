#include "games/player/arithmetic.h"

#include "games/base/scramble.h"

#define SERIES_TERMS 9 /* which reach rounding, over the ranges to which the arguments are brought */
#define LOG_OF_TWO 0.69314718055994530942
#define RAREST_SHARE 1e-12

point crm_heading(double angle)
{
    double quarters = round(angle / (HALF_TURN / 2));
    double rest = angle - quarters * (HALF_TURN / 2);
    point step = {1, 1};
    for (int power = 2 * SERIES_TERMS; power > 0; power -= 2) {
        step.x = 1 - step.x * rest * rest / (power * (power - 1));
        step.y = 1 - step.y * rest * rest / (power * (power + 1));
    }
    step.y *= rest;
    for (int turns = (int)(quarters - 4 * floor(quarters / 4)); turns > 0; turns--) {
        step = across(step);
    }
    return step;
}

/* x + x y / 3 + x y^2 / 5 + ...: the arctangent if y is -x^2, and the hyperbolic one if it is x^2. */
static double odd_series(double x, double y)
{
    double sum = 0;
    for (int term = SERIES_TERMS; term >= 0; term--) {
        sum = 1.0 / (2 * term + 1) + y * sum;
    }
    return x * sum;
}

double crm_bearing(point step)
{
    double length = length_of(step);
    if (length == 0) {
        return 0;
    }
    /* The tangent of half the angle from the nearer end of x, and then of a quarter and an eighth. */
    double tangent = step.y / (length + fabs(step.x));
    tangent /= 1 + sqrt(1 + tangent * tangent);
    tangent /= 1 + sqrt(1 + tangent * tangent);
    double angle = 8 * odd_series(tangent, -tangent * tangent);
    return step.x >= 0 ? angle : (step.y >= 0 ? HALF_TURN : -HALF_TURN) - angle;
}

static double logarithm(double value)
{
    int exponent = 0;
    double fraction = frexp(value, &exponent);
    double ratio = (fraction - 1) / (fraction + 1);
    return exponent * LOG_OF_TWO + 2 * odd_series(ratio, ratio * ratio);
}

/* This and the next are Hastings's approximations. */
double crm_gaussian_at(double share)
{
    double t = sqrt(-2 * logarithm(most(least(share, 1 - share), RAREST_SHARE)));
    double size = t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1 + t * (1.432788 + t * (0.189269 + t * 0.001308)));
    return share < 0.5 ? -size : size;
}

double crm_chance_within(double deviations)
{
    double x = within(deviations, 0, 100) * sqrt(0.5);
    double root = 1 + x * (0.278393 + x * (0.230389 + x * (0.000972 + x * 0.078108)));
    return 1 - 1 / (root * root * root * root);
}

double crm_draw(dice *chance, double low, double high)
{
    chance->state += UINT64_C(0xd1b54a32d192ed03); /* odd, so that the states do not repeat */
    return low + (high - low) * (scrambled(chance->state) + 0.5) * 0x1p-32;
}
