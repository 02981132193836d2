/* The sound of impacts: which to play, and their samples. */
#ifndef CAROM_VIEWER_SOUND_H
#define CAROM_VIEWER_SOUND_H

#include "draw/painter.h"

#define MOST_CLICKS 4  /* impacts in one frame */
#define MOST_SOUNDS 12 /* with those of a game */
#define MOST_VOICES 32

typedef struct click {
    double delay;    /* seconds into the frame */
    double loudness; /* 0 to 1 */
    double pitch;    /* hertz */
    double pan;      /* -1, left, to 1 */
    double ring;     /* 0 for a click; it sounds 1 + this many times as long, so that 10 makes a chime */
} click;

/* The loudest impacts of one frame. */
typedef struct clicks {
    click all[MOST_SOUNDS];
    size_t count;
} clicks;

/* Where there are `most` already, it takes the place of the quietest if it is louder. */
void clicks_add(clicks *heard, click sound, size_t most);

/* A sound with only the delay and the pan of an event, for the arguments of clicks_gather(). */
click click_at_event(const carom_event *event, const camera *view, double start, double rate);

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
