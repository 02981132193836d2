#include "body/route.h"

#include "base/tuning.h"
#include "math/trig.h"

/* The sine is followed by parabolas, which join smoothly and meet it at their ends. */
static route_leg oscillation_leg(const carom_route *route, double time, double instant)
{
    double leg = 1 / (route->frequency * LEGS_PER_OSCILLATION);
    double number = floor((time + instant) / leg);
    double step = 2 * PI / LEGS_PER_OSCILLATION;
    double place = number - LEGS_PER_OSCILLATION * floor(number / LEGS_PER_OSCILLATION);
    vec2 first = crm_direction(step * place);
    vec2 last = crm_direction(step * (place + 1));
    vec2 half = crm_direction(0.5 * step);
    double pace = 2 * half.y / half.x / leg;
    path start = {vec2_add_scaled(route->origin, route->amplitude, first.y),
                  vec2_scale(route->amplitude, pace * first.x),
                  vec2_scale(route->amplitude, pace * (last.x - first.x) / leg)};
    double elapsed = clamp(time - number * leg, 0, leg);
    return (route_leg){path_after(start, elapsed),
                       vec2_is_zero(route->amplitude) ? INFINITY : (number + 1) * leg - time};
}

static vec2 side_of(const carom_route *route, size_t index)
{
    return vec2_sub(route->points[(index + 1) % route->point_count], route->points[index]);
}

static route_leg loop_leg(const carom_route *route, double time, double instant)
{
    double lap = 0;
    for (size_t i = 0; i < route->point_count; i++) {
        lap += vec2_length(side_of(route, i));
    }
    double lead = route->speed * instant + ROUNDINGS(8) * lap;
    double way = lap > 0 ? wrap_coordinate(route->speed * time + lead, 0, lap) : 0;
    double reached = 0;
    for (size_t i = 0; i < route->point_count; i++) {
        double length = vec2_length(side_of(route, i));
        if (way < reached + length) {
            vec2 along = vec2_scale(side_of(route, i), 1 / length);
            double gone = greater(way - lead - reached, 0);
            path motion = {vec2_add_scaled(vec2_add(route->origin, route->points[i]), along, gone),
                           vec2_scale(along, route->speed),
                           {0, 0}};
            return (route_leg){motion, (length - gone) / route->speed};
        }
        reached += length;
    }
    return (route_leg){{.position = vec2_add(route->origin, route->points[0])}, INFINITY};
}

static route_leg target_leg(const carom_route *route, vec2 offset, double instant)
{
    vec2 way = vec2_sub(route->target, offset);
    double distance = vec2_length(way);
    if (distance <= route->speed * instant + ROUNDINGS(8) * vec2_taxicab(offset) || route->speed == 0) {
        return (route_leg){{.position = route->speed > 0 ? route->target : offset}, INFINITY};
    }
    return (route_leg){{offset, vec2_scale(way, route->speed / distance), {0, 0}}, distance / route->speed};
}

route_leg crm_route_leg(const carom_route *route, vec2 offset, double time, double instant)
{
    if (route->type == CAROM_ROUTE_TARGET) {
        return target_leg(route, offset, instant);
    }
    instant += CLOCK_ROUNDING * (fabs(time) + fabs(route->delay));
    return (route->type == CAROM_ROUTE_LOOP ? loop_leg : oscillation_leg)(route, time - route->delay, instant);
}
