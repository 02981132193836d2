/* The sound of impacts: which to play, and their samples. */
#ifndef CAROM_VIEWER_SOUND_H
#define CAROM_VIEWER_SOUND_H

#include "draw/painter.h"

#define MOST_CLICKS 4 /* in one frame */
#define MOST_VOICES 32

typedef struct click {
    double delay;    /* seconds into the frame */
    double loudness; /* 0 to 1 */
    double pitch;    /* hertz */
    double pan;      /* -1, left, to 1 */
} click;

/* The loudest impacts of one frame. */
typedef struct clicks {
    click all[MOST_CLICKS];
    size_t count;
} clicks;

/* Adds the impacts that the painter has just seen and the camera shows. The frame began at the simulated time `start`,
 * and plays at `rate` times real time. */
void clicks_gather(clicks *heard, const painter *artist, const camera *view, double start, double rate);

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
