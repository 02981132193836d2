#include "viewer/mixer.h"

#include <string.h>

#define CLICK_DURATION 0.09 /* seconds */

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
