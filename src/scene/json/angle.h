/* Angles, which a scene gives in degrees under one key or in radians under another. */
#ifndef CAROM_SCENE_ANGLE_H
#define CAROM_SCENE_ANGLE_H

#include "scene/common/writer.h"
#include "scene/json/value.h"

#define HALF_TURN 3.14159265358979323846

static inline double crs_radians(double degrees)
{
    return degrees / 180 * HALF_TURN;
}

/* Finds a number of degrees that crs_radians() turns into exactly this angle, preferring a round one. If there is none,
 * it gives the nearest and returns false. */
bool crs_find_degrees(double angle, double *degrees);

/* Leaves `angle` as it is if neither key is there. */
carom_status crs_read_angle(members *keys, const char *degrees_key, const char *radians_key, bool required,
                            double *angle);

/* In degrees, unless only radians are exact. */
void crs_put_angle_member(writer *out, const char *degrees_key, const char *radians_key, double angle);

#endif
