/* SDL's events, in the viewer's terms. */
#ifndef CAROM_VIEWER_SDL_INPUT_H
#define CAROM_VIEWER_SDL_INPUT_H

#include "viewer/viewer.h"

#include <SDL.h>

/* `unit` is the size of a point in the window's own coordinates. */
void pass_event(viewer *self, const SDL_Event *event, double unit);

#endif
