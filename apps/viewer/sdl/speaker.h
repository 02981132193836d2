/* Plays the viewer's clicks. Where there is no sound device it does nothing. */
#ifndef CAROM_VIEWER_SDL_SPEAKER_H
#define CAROM_VIEWER_SDL_SPEAKER_H

#include "viewer/mixer.h"

#include <SDL.h>

/* All zero is one that is not open yet. It must not move once it is. */
typedef struct speaker {
    bool tried;
    SDL_AudioDeviceID device;
    mixer mix;
} speaker;

/* Opens the device for the first click, so that a muted viewer never touches it. */
void speaker_play(speaker *sound, const clicks *heard);

void speaker_close(speaker *sound);

#endif
