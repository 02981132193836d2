/* The window and its loop. This is all that the rest of the program sees of SDL. */
#ifndef CAROM_VIEWER_WINDOW_H
#define CAROM_VIEWER_WINDOW_H

#include "viewer/files/session.h"

typedef struct window_wishes {
    int width, height; /* points; 0: to suit the screen */
    double scale;      /* pixels to a point; 0: to suit the screen */
    bool (*should_stop)(void);
} window_wishes;

/* Plays the session until the player quits. False if there can be no window, with the reason left for
 * carom_error_message(). */
bool run_window(session *play, window_wishes wishes);

#endif
