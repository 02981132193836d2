/* A viewer, from its first scene to its end. It knows of no window and no files. A shell, which is the window or the
 * site, feeds it input and time, shows its draw list, plays its sounds, and serves its requests. */
#ifndef CAROM_VIEWER_VIEWER_H
#define CAROM_VIEWER_VIEWER_H

#include "viewer/editing.h"
#include "viewer/layout.h"
#include "viewer/memory.h"
#include "viewer/messages.h"
#include "viewer/playback.h"
#include "viewer/undo.h"
#include "viewer/watching.h"

#include <carom/scene.h>

/* An empty viewer, on which only viewer_show() and viewer_free() may be called. */
void viewer_begin(viewer *self, double (*clock)(void), point size, style_wishes wishes);

/* Takes over a world in place of the present one, which stays if this fails. With `reloaded`, the view, the style and
 * the speed are kept, and Undo brings the last scene back. */
carom_status viewer_show(viewer *self, carom_world *world, const carom_scene_info *info, bool reloaded);

/* For saving the world as a scene. Its texts are the viewer's. */
carom_scene_info viewer_scene_info(const viewer *self);

/* A game's score and advice, or else how the stage stands, for a screen reader. */
void viewer_describe(const viewer *self, char *text, size_t size);

void viewer_free(viewer *self);

#endif
