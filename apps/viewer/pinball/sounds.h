/* The knock of each part, and a jingle for each piece of news. */
#ifndef CAROM_VIEWER_PINBALL_SOUNDS_H
#define CAROM_VIEWER_PINBALL_SOUNDS_H

#include "viewer/game.h"

bool pinball_hear(viewer *self, const carom_event *event, click *sound);

/* Call it once a frame. */
void play_jingles(viewer *self);

#endif
