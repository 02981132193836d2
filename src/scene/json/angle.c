#include "scene/json/angle.h"

#include <math.h>

bool crs_find_degrees(double angle, double *degrees)
{
    double estimate = angle / HALF_TURN * 180;
    double below = nextafter(estimate, -INFINITY);
    double above = nextafter(estimate, INFINITY);
    const double guesses[] = {round(estimate * 1e9) / 1e9, estimate, below, above, nextafter(below, -INFINITY),
                              nextafter(above, INFINITY)};
    *degrees = estimate;
    for (size_t i = 0; i < sizeof guesses / sizeof *guesses; i++) {
        if (crs_radians(guesses[i]) == angle) {
            *degrees = guesses[i];
            return true;
        }
    }
    return false;
}

carom_status crs_read_angle(members *keys, const char *degrees_key, const char *radians_key, bool required,
                            double *angle)
{
    bool in_radians = crs_member(keys->object, radians_key).node != NULL;
    const value degrees = required && !in_radians ? crs_required(keys, degrees_key) : crs_optional(keys, degrees_key);
    const value radians = crs_optional(keys, radians_key);
    if (degrees.node && radians.node) {
        return REFUSE(keys->object, "has both %s and %s; give one", degrees_key, radians_key);
    }
    CHECK(crs_read_number(degrees.node ? &degrees : &radians, angle));
    *angle = degrees.node ? crs_radians(*angle) : *angle;
    return CAROM_OK;
}

void crs_put_angle_member(writer *out, const char *degrees_key, const char *radians_key, double angle)
{
    double degrees = 0;
    bool exact = crs_find_degrees(angle, &degrees);
    crs_put_number_member(out, exact ? degrees_key : radians_key, exact ? degrees : angle);
}
