/* Whether discs can fit a space at all, and moving one among obstacles. */
#include "packing/geometry.h"

disc_census crm_take_census(const packing_space *space, const disc *discs, size_t count)
{
    disc_census census = {.smallest = INFINITY};
    uint32_t common_layers = CAROM_ALL_LAYERS;
    uint32_t common_targets = CAROM_ALL_LAYERS;
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        census.smallest = lesser(census.smallest, discs[i].radius);
        census.largest = greater(census.largest, discs[i].radius);
        area += disc_area(discs[i].radius);
        common_layers &= discs[i].layers;
        common_targets &= discs[i].collides_with;
    }
    if ((space->confined || space->periodic) && (common_layers & common_targets) != 0) {
        vec2 size = box_size(area_of(space));
        census.fraction = area / (size.x * size.y);
    }
    return census;
}

carom_status crm_check_room(const packing_space *space, disc_census census)
{
    if (space->confined) {
        vec2 size = box_size(space->region);
        double rounding = touching_margin(space->region.max, census.largest, census.largest);
        if (2 * census.largest > lesser(size.x, size.y) + rounding) {
            return crm_fail(CAROM_NO_ROOM, "a ball of radius %g does not fit in a space of %g by %g", census.largest,
                            greater(size.x, 0), greater(size.y, 0));
        }
    }
    double densest = census.smallest >= PACKING_LIKE_SIZES * census.largest ? HONEYCOMB_FRACTION : 1;
    if (census.fraction > densest) {
        return crm_fail(CAROM_NO_ROOM, "the balls do not fit: they would cover %.4g%% of the space",
                        100 * census.fraction);
    }
    return CAROM_OK;
}

/* Takes from a step what would bring it too deep into the obstacles, so that it slides along them. */
static vec2 deflect(vec2 step, const obstacle *found, size_t count, double radius)
{
    for (int pass = 0; pass < GUARD_DEFLECTIONS; pass++) {
        bool deflected = false;
        for (size_t i = 0; i < count; i++) {
            double excess = -vec2_dot(step, found[i].away) - greater(0, found[i].gap + GUARD_DEPTH * radius);
            if (excess > 4 * DBL_EPSILON * vec2_taxicab(step)) {
                step = vec2_add_scaled(step, found[i].away, excess);
                deflected = true;
            }
        }
        if (!deflected) {
            return step;
        }
    }
    return (vec2){0, 0};
}

vec2 crm_guarded_move(const packing_space *space, disc subject, vec2 step)
{
    vec2 position = subject.position;
    for (int hop = 0; hop < GUARD_MOST_HOPS && !vec2_is_zero(step); hop++) {
        double length = vec2_length(step);
        obstacle found[MAX_OBSTACLES];
        subject.position = wrap_into_period(space, position);
        size_t count = obstacles_near(space, &subject, length, found);

        /* An obstacle may be curved, so its tangent is trusted for only half of the distance to it. */
        double reach = INFINITY;
        for (size_t i = 0; i < count; i++) {
            reach = lesser(reach, greater(0.5 * fabs(found[i].gap + subject.radius), GUARD_SAFE_STEP * subject.radius));
        }
        vec2 wanted = length > reach ? vec2_scale(step, reach / length) : step;
        vec2 taken = deflect(wanted, found, count, subject.radius);
        position = vec2_add(position, taken);
        if (!vec2_equal(taken, wanted)) {
            break;
        }
        step = vec2_sub(step, wanted);
    }
    return position;
}
