/* When a ball that lies on a floor must be followed in space. */
#include "detect/surfaces.h"

/* A search from one stored motion. Each leg of a flipper has the balls near it predicted again, so it is kept. */
struct level_search {
    struct {
        space_path motion;
        double time, radius;
        layering layers;
    } start;
    double clear_until; /* the ball stays on its level at least so long */
    double found;       /* when it leaves, or INFINITY if that is not known */
};

enum {
    KEPT_SEARCHES = 8
};

static bool stays_level(surface_list *near, const space_path *motion, double time)
{
    crm_find_surfaces(near, place_after(motion, time));
    return crm_sole_floor(near, SPACE_TOUCH * near->radius) != NULL;
}

/* It strides along the path from the ball's last event, and halves the stride in which the level is left. */
static double search_level(const carom_world *world, uint32_t slot, struct level_search *search, double until)
{
    const ball *subject = &world->balls[slot];
    space_path motion = search->start.motion;
    surface_list near;
    start_surface_list(&near, world, slot, false);
    double before = 0;
    double time = 0;
    for (int i = 0; stays_level(&near, &motion, time); i++) {
        space_path here = {near.center, vec3_add_scaled(motion.velocity, motion.acceleration, time),
                           motion.acceleration};
        double way = greater(near.clearance, SPACE_STRIDE * near.radius);
        double stride = INFINITY;
        for (const surface *item = near.items; item < near.items + near.count; item++) {
            way = item->kind != SURFACE_FLOOR ? SPACE_STRIDE * near.radius : way;
            stride = item->kind != SURFACE_FLOOR ? lesser(stride, time_to_surface(item, &here)) : stride;
        }
        stride = lesser(stride, way < INFINITY ? time_to_travel(&here, way) : INFINITY);
        if (subject->time + time > until || !(stride < ENDLESS)) {
            search->clear_until = stride < ENDLESS ? subject->time + time : INFINITY;
            return INFINITY;
        }
        if (i == MOST_LEVEL_STRIDES) {
            return subject->time + time;
        }
        before = time;
        time += stride;
    }
    /* A stride that ended on a tangent plane has mostly gone just far enough. */
    bool is_aimed = time == 0 || crm_sole_floor(&near, -SPACE_TOUCH * near.radius) != NULL;
    for (int i = 0; !is_aimed && i < LEVEL_HALVINGS; i++) {
        double middle = 0.5 * (before + time);
        *(stays_level(&near, &motion, middle) ? &before : &time) = middle;
    }
    return time > 0 ? subject->time + greater(time, fabs(subject->time) * CLOCK_ROUNDING) : subject->time;
}

double crm_time_to_leave_level(carom_world *world, uint32_t slot, double until)
{
    const ball *subject = &world->balls[slot];
    path flat = ball_path(world, subject, subject->time);
    struct level_search fresh = {{{vec3_over(flat.position, world->courses[slot].height + subject->radius),
                                   vec3_over(flat.velocity, 0), vec3_over(flat.acceleration, 0)},
                                  subject->time,
                                  subject->radius,
                                  world->details[slot].layering},
                                 -INFINITY,
                                 INFINITY};
    if (world->index.level_searches.count == 0 &&
        ARRAY_RESERVE(&world->heap, world->index.level_searches, KEPT_SEARCHES)) {
        world->index.level_searches.count = KEPT_SEARCHES;
        memset(world->index.level_searches.items, 0, KEPT_SEARCHES * sizeof fresh);
    }
    struct level_search *kept =
        world->index.level_searches.count > 0 ? &world->index.level_searches.items[slot % KEPT_SEARCHES] : &fresh;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the same bits are what is asked for */
    if (memcmp(&kept->start, &fresh.start, sizeof fresh.start) != 0 ||
        (kept->found == INFINITY && kept->clear_until <= until)) {
        *kept = fresh;
        kept->found = search_level(world, slot, kept, until);
    }
    return kept->found;
}
