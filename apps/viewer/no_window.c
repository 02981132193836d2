/* Stands in for sdl/ in a build without SDL2. */
#include "viewer/window.h"

bool run_window(session *play, window_wishes wishes)
{
    (void)play;
    (void)wishes;
    carom_set_error_message("this carom was built without SDL2, and so has no window. Install SDL 2.0.18 or later (on "
                            "Debian: libsdl2-dev) and build again, or use 'carom render'");
    return false;
}
