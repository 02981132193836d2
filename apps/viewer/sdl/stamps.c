#include "viewer/sdl/stamps.h"

#include <SDL_syswm.h>

#define LONGEST_WAIT 250 /* past this, the clocks have drifted or jumped */

void stamps_enable(void)
{
    SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

static bool server_time_of(const SDL_SysWMmsg *message, Uint32 *time)
{
#ifdef SDL_VIDEO_DRIVER_X11
    const XEvent *event = &message->msg.x11.event;
    if (message->subsystem == SDL_SYSWM_X11 && event->type >= KeyPress && event->type <= MotionNotify) {
        /* Those of keys, buttons and motion all start alike. */
        *time = (Uint32)event->xkey.time;
        return *time != 0;
    }
#endif
    (void)message;
    (void)time;
    return false;
}

bool stamps_take(stamps *clock, const SDL_Event *event)
{
    Uint32 time = 0;
    if (event->type != SDL_SYSWMEVENT) {
        return false;
    }
    clock->lateness = 0;
    if (server_time_of(event->syswm.msg, &time)) {
        Uint32 offset = event->common.timestamp - time;
        /* Unsigned, so that a lesser offset is far past the limit too. */
        if (!clock->has_offset || offset - clock->offset > LONGEST_WAIT) {
            clock->has_offset = true;
            clock->offset = offset;
        }
        clock->lateness = offset - clock->offset;
    }
    return true;
}

double age_of(const stamps *clock, const SDL_Event *event)
{
    return (Uint32)(SDL_GetTicks() - event->common.timestamp + clock->lateness) / 1000.0;
}
