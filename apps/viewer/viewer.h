/* A viewer, from its first scene to its end. It knows of no window and no files. A shell, which is the window or the
 * site, feeds it input and time, shows its draw list, plays its sounds, and serves its requests. */
#ifndef CAROM_VIEWER_VIEWER_H
#define CAROM_VIEWER_VIEWER_H

#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/messages.h"
#include "viewer/playback.h"
#include "viewer/watching.h"

#include <carom/scene.h>

/* An empty viewer, on which only viewer_show() and viewer_free() may be called. */
void viewer_begin(viewer *self, double (*clock)(void), point size, style_wishes wishes);

/* Takes over a world in place of the present one, which stays if this fails. With `reloaded`, the view, the style and
 * the speed are kept. */
carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded);

void viewer_free(viewer *self);

#endif
