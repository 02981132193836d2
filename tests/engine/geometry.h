/* The tests' own geometry, which shares no code with the engine that it judges. */
#ifndef CAROM_TESTS_ENGINE_GEOMETRY_H
#define CAROM_TESTS_ENGINE_GEOMETRY_H

#include <carom/carom.h>

#include <math.h>

#define PI 3.14159265358979323846

static inline carom_vec2 xy(double x, double y)
{
    return (carom_vec2){x, y};
}

static inline carom_vec2 polar(double distance, double angle)
{
    return xy(distance * cos(angle), distance * sin(angle));
}

/* from + amount * direction */
static inline carom_vec2 along(carom_vec2 from, carom_vec2 direction, double amount)
{
    return xy(from.x + amount * direction.x, from.y + amount * direction.y);
}

static inline carom_vec2 minus(carom_vec2 a, carom_vec2 b)
{
    return along(a, b, -1);
}

static inline carom_vec2 times(carom_vec2 a, double factor)
{
    return along(xy(0, 0), a, factor);
}

static inline double dot(carom_vec2 a, carom_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double norm(carom_vec2 a)
{
    return sqrt(dot(a, a));
}

static inline carom_vec2 left_of(carom_vec2 a)
{
    return xy(-a.y, a.x);
}

static inline carom_vec2 turned(carom_vec2 a, double angle)
{
    return along(times(a, cos(angle)), left_of(a), sin(angle));
}

/* A point of the world, in the frame in which a wall's shape was given, `delay` after the wall was read. */
carom_vec2 seen_by_wall(const carom_wall_def *wall, carom_vec2 point, double delay);

/* From a point of that frame to the nearest point of the wall's line, or to the centre of a peg. */
carom_vec2 way_to_wall(const carom_wall_def *wall, carom_vec2 point);

/* From a point of that frame to the wall's surface; negative inside it. */
double distance_to_wall(const carom_wall_def *wall, carom_vec2 point);

/* Whether a straight path in that frame passes through the wall's line. */
bool crosses_wall(const carom_wall_def *wall, carom_vec2 from, carom_vec2 to);

#endif
