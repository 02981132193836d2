/* Turns clicks into samples for a speaker. */
#ifndef CAROM_VIEWER_MIXER_H
#define CAROM_VIEWER_MIXER_H

#include "viewer/sound.h"

#define MOST_VOICES 32

typedef struct voice {
    click sound;
    double age; /* seconds; negative before it starts */
} voice;

/* All zero is silence. */
typedef struct mixer {
    voice voices[MOST_VOICES];
    size_t started;
} mixer;

void mixer_play(mixer *mix, click sound);

/* Writes `frames` pairs of a left and a right sample, from -1 to 1. */
void mixer_render(mixer *mix, float *samples, size_t frames, double sample_rate);

#endif
