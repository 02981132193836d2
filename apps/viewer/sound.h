/* Which sounds to play in a frame. Each is a `click`: a short tone that dies away. */
#ifndef CAROM_VIEWER_SOUND_H
#define CAROM_VIEWER_SOUND_H

#include "draw/painter.h"

#define MOST_CLICKS 4  /* impacts in one frame */
#define MOST_SOUNDS 12 /* with those of a game */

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

/* Adds a sound. If there are `most` already, it takes the place of the quietest, provided that it is louder. */
void clicks_add(clicks *heard, click sound, size_t most);

/* A sound that has only the delay and the pan of an event. `start` and `rate` are as for clicks_gather(). */
click click_at_event(const carom_event *event, const camera *view, double start, double rate);

/* Adds the impacts that the painter has just seen and the camera shows. The frame began at the simulated time `start`,
 * and plays at `rate` times real time. */
void clicks_gather(clicks *heard, const painter *artist, const camera *view, double start, double rate);

#endif
