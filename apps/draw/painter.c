#include "draw/painter.h"

#define FEW_BALLS 120 /* each of which the eye can follow */
#define FEWEST_STEPS_IN_A_TRAIL 8
#define MOST_STEPS_IN_A_TRAIL 200

#define TRAIL_STEP (1.0 / 50) /* seconds, where those two allow it */

/* In times the typical speed. */
#define HARD_HIT 1.5 /* which makes the brightest flash */
#define TOP_OF_SCALE 2.0

const char *const COLORING_NAMES[COLORING_COUNT] = {"ball", "mass", "speed"};

static style style_for(const sample *now, bool has_table, style_wishes wishes)
{
    bool few = now->count <= FEW_BALLS;
    bool annotated = few && !has_table;
    coloring telling = now->any_colored     ? COLOR_BY_BALL
                       : !few               ? COLOR_BY_SPEED
                       : masses_differ(now) ? COLOR_BY_MASS
                                            : COLOR_BY_BALL;
    return (style){.colors = wishes.colors < COLORING_COUNT ? wishes.colors : telling,
                   .trails = wishes.trails >= 0 ? wishes.trails
                             : annotated        ? USUAL_TRAIL
                                                : 0,
                   .arrows = wishes.arrows,
                   .labels = wishes.labels || (annotated && masses_differ(now) && !wishes.no_labels),
                   .plots = wishes.plots};
}

bool painter_begin(painter *artist, carom_world *world, style_wishes wishes)
{
    painter_free(artist);
    history_begin(&artist->log, INFINITY);
    if (!sample_take(&artist->now, world)) {
        return false;
    }
    artist->has_table = plan_table(&artist->table, world) && artist->now.settings.bounds != CAROM_BOUNDS_PERIODIC;
    artist->looks = style_for(&artist->now, artist->has_table, wishes);
    return painter_watch(artist, world);
}

bool painter_change_world(painter *artist, carom_world *world)
{
    style looks = artist->looks;
    bool began = painter_begin(artist, world, NO_WISHES);
    artist->looks = looks;
    return began;
}

bool painter_watch(painter *artist, carom_world *world)
{
    return painter_watch_after(artist, world, NULL);
}

bool painter_watch_after(painter *artist, carom_world *world, event_list *taken)
{
    sample *now = &artist->now;
    if (carom_time(world) < now->settings.time) {
        trails_free(&artist->paths);
        artist->lights.made = artist->leavers.made = 0;
    }
    bool sampled = sample_take(now, world);
    if (taken && taken->count > 0) {
        event_list emptied = now->events;
        now->events = *taken;
        *taken = emptied;
    }
    sampled = sampled && take_events_into(&now->events, world);
    artist->speed_scale = fmax(artist->speed_scale, now->typical_speed);
    artist->shows_spin |= now->any_turned || now->settings.friction > 0;
    trails_follow(&artist->paths, now, artist->looks.trails);
    flashes_follow(&artist->lights, world, now, HARD_HIT * artist->speed_scale);
    if (artist->has_table) {
        departures_follow(&artist->leavers, world, now);
    }
    history_read(&artist->log, world);
    return sampled;
}

void painter_free(painter *artist)
{
    sample_free(&artist->now);
    trails_free(&artist->paths);
    artist->lights.made = artist->leavers.made = 0;
    artist->speed_scale = 0;
    artist->shows_spin = false;
}

double painter_longest_step(const painter *artist)
{
    double seconds = artist->looks.trails;
    return seconds > 0 ? fmax(seconds / MOST_STEPS_IN_A_TRAIL, fmin(seconds / FEWEST_STEPS_IN_A_TRAIL, TRAIL_STEP))
                       : INFINITY;
}

double painter_top_speed(const painter *artist)
{
    return artist->speed_scale > 0 ? TOP_OF_SCALE * artist->speed_scale : 1;
}

/* From 0 for the lightest ball to 1 for the heaviest, by ratio. */
static double heaviness(const sample *now, size_t index)
{
    if (!masses_differ(now)) {
        return 0;
    }
    return log(now->balls.masses[index] / now->lightest) / log(now->heaviest / now->lightest);
}

color ball_color(const painter *artist, size_t index)
{
    const carom_ball_arrays *balls = &artist->now.balls;
    switch (artist->looks.colors) {
    case COLOR_BY_SPEED:
        return speed_color(length_of(balls->velocities[index]) / painter_top_speed(artist));
    case COLOR_BY_MASS:
        return mass_color(heaviness(&artist->now, index));
    default:
        return balls->colors[index] ? balls->colors[index] : distinct_color((uint64_t)balls->ids[index]);
    }
}

camera painter_camera(const painter *artist, rect viewport, rect subject, double margin)
{
    return (artist->has_table ? camera_turning : camera_fitting)(viewport, subject, margin);
}
