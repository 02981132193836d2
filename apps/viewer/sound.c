#include "viewer/sound.h"

#include <string.h>

#define QUIETEST 0.02
#define LONGEST_DELAY 0.05
#define CLICK_DURATION 0.09
#define BALL_PITCH 2100.0
#define WALL_PITCH 620.0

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
        if (!(event->type & CAROM_EVENTS_IMPACTS) || !(loudness > QUIETEST) || index == NOT_SAMPLED ||
            !contains(view->viewport, place)) {
            continue;
        }
        double smallness = within(sqrt(now->mean_radius / now->balls.radii[index]), 0.5, 1.8);
        click sound = click_at_event(event, view, start, rate);
        sound.loudness = level * loudness;
        sound.pitch = smallness * (event->type == CAROM_EVENT_BALL ? BALL_PITCH : WALL_PITCH);
        clicks_add(heard, sound, MOST_CLICKS);
    }
}

void mixer_play(mixer *mix, click sound)
{
    mix->voices[mix->started++ % MOST_VOICES] = (voice){sound, -sound.delay};
}

/* Two partials that are out of tune and die quickly, as those of a struck solid do. */
static double waveform(const click *sound, double age)
{
    double cycles = sound->pitch * age;
    double decay = cycles / (1 + sound->ring);
    double attack = fmin(cycles * 2, 1);
    return attack *
           (0.7 * exp(-decay / 9) * sin(FULL_TURN * cycles) + 0.3 * exp(-decay / 4) * sin(FULL_TURN * 2.32 * cycles));
}

void mixer_render(mixer *mix, float *samples, size_t frames, double sample_rate)
{
    memset(samples, 0, 2 * frames * sizeof *samples);
    for (voice *next = mix->voices; next < mix->voices + MOST_VOICES; next++) {
        const click *sound = &next->sound;
        for (size_t i = 0; i < frames && next->age < CLICK_DURATION * (1 + sound->ring) && sound->loudness > 0; i++) {
            double value = next->age > 0 ? sound->loudness * waveform(sound, next->age) : 0;
            samples[2 * i] += (float)(value * (1 - sound->pan) / 2);
            samples[2 * i + 1] += (float)(value * (1 + sound->pan) / 2);
            next->age += 1 / sample_rate;
        }
    }
    for (size_t i = 0; i < 2 * frames; i++) {
        samples[i] = tanhf(samples[i]);
    }
}
