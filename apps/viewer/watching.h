/* Keeps the picture and the sound in step with the world. */
#ifndef CAROM_VIEWER_WATCHING_H
#define CAROM_VIEWER_WATCHING_H

#include "viewer/state.h"

/* Lets the painter see the world, and gathers the sounds of its new events. */
void viewer_watch(viewer *self);

/* The same after an edit or a rewind, which also outdates the hit diagram and the aim line. */
void viewer_refresh(viewer *self);

/* Plays a sound, unless the viewer is muted. */
void viewer_sound(viewer *self, click sound);

#endif
