#include "viewer/sound.h"

#define QUIETEST 0.02      /* the loudness below which an impact is not played */
#define LONGEST_DELAY 0.05 /* seconds */
#define BALL_PITCH 2100.0  /* hertz, for a ball of the mean size */
#define WALL_PITCH 620.0
#define SLATE_PITCH 380.0

void clicks_add(clicks *heard, click sound, size_t most)
{
    if (heard->count < most) {
        heard->all[heard->count++] = sound;
        return;
    }
    click *quietest = heard->all;
    for (size_t i = 1; i < heard->count; i++) {
        quietest = heard->all[i].loudness < quietest->loudness ? &heard->all[i] : quietest;
    }
    if (sound.loudness > quietest->loudness) {
        *quietest = sound;
    }
}

click click_at_event(const carom_event *event, const camera *view, double start, double rate)
{
    double offset = to_screen(view, event->point).x - middle_of(view->viewport).x;
    return (click){.delay = within((event->time - start) / rate, 0, LONGEST_DELAY),
                   .pan = within(1.4 * offset / width_of(view->viewport), -1, 1)};
}

void clicks_gather(clicks *heard, const painter *artist, const camera *view, double start, double rate)
{
    const sample *now = &artist->now;
    double usual_impulse = sqrt(now->lightest * now->heaviest) * painter_top_speed(artist);
    /* A gas would be a roar at the level that suits a few balls. */
    double level = 1 / sqrt(1 + (double)now->events.count / 6);
    for (size_t i = 0; i < now->events.count; i++) {
        const carom_event *event = &now->events.items[i];
        point place = to_screen(view, event->point);
        double loudness = event->impulse / (event->impulse + usual_impulse);
        size_t index = sample_index(now, event->ball);
        if (!(event->type & (CAROM_EVENTS_IMPACTS | CAROM_EVENT_LAND)) || !(loudness > QUIETEST) ||
            index == NOT_SAMPLED || !contains(view->viewport, place)) {
            continue;
        }
        double smallness = within(sqrt(now->mean_radius / now->balls.radii[index]), 0.5, 1.8);
        click sound = click_at_event(event, view, start, rate);
        sound.loudness = level * loudness;
        sound.pitch = smallness * (event->type == CAROM_EVENT_BALL   ? BALL_PITCH
                                   : event->type == CAROM_EVENT_WALL ? WALL_PITCH
                                                                     : SLATE_PITCH);
        clicks_add(heard, sound, MOST_CLICKS);
    }
}
