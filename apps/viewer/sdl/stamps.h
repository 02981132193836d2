/* When a key or a button was really pressed. SDL 2 stamps an event when it first sees it, which may be a whole frame
 * late; the X server's own stamp is used where there is one. */
#ifndef CAROM_VIEWER_SDL_STAMPS_H
#define CAROM_VIEWER_SDL_STAMPS_H

#include <SDL.h>

#include <stdbool.h>

/* All zero to begin with. Times are in milliseconds. */
typedef struct stamps {
    bool has_offset;
    Uint32 offset;   /* from the server's clock to SDL's: the least seen, as of the event that waited least */
    Uint32 lateness; /* of SDL's stamp, for the event that it is making from the server's last */
} stamps;

/* Call it once the video system has started. */
void stamps_enable(void);

/* Show it every event. True for one of the server's own, which is of no other use. */
bool stamps_take(stamps *clock, const SDL_Event *event);

/* In seconds. */
double age_of(const stamps *clock, const SDL_Event *event);

#endif
