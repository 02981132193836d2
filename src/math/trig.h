/* Sine, cosine and arctangent from + - * / alone, so that they give the same bits on every machine. */
#ifndef CAROM_MATH_TRIG_H
#define CAROM_MATH_TRIG_H

#include "math/vec2.h"

/* (cos, sin) of any finite angle. Exactly (1, 0) at zero. */
vec2 crm_direction(double angle);

/* The angle of a vector, from -pi to pi; 0 for the zero vector. */
double crm_angle_of(vec2 direction);

/* The same direction from -pi to pi. An angle in that range comes back unchanged. */
double crm_wrap_angle(double angle);

#endif
