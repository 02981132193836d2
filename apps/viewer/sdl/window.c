#include "viewer/window.h"

#include "draw/text.h"
#include "viewer/inspector.h"
#include "viewer/screen.h"
#include "viewer/sdl/display.h"
#include "viewer/sdl/input.h"
#include "viewer/sdl/speaker.h"
#include "viewer/sdl/stamps.h"

#include <stdlib.h>
#include <string.h>

#define USUAL_SIZE ((point){1120, 800})
#define IDLE_MILLISECONDS 100 /* between looks at the scene's file, while nothing moves */
#define ORDINARY_DPI 96.0

typedef struct shell {
    session *play;
    SDL_Window *window;
    display screen;
    speaker sound;
    stamps input_clock;
    double wanted_scale; /* of the window's coordinates to a point; the system may put more pixels in each */
} shell;

static bool fail(const char *reason)
{
    char message[MESSAGE_BYTES];
    snprintf(message, sizeof message, "cannot open a window: %s. 'carom render' draws a scene without one", reason);
    carom_set_error_message(message);
    return false;
}

/* X11 leaves scaling to each program. */
static double desktop_scale(void)
{
    const char *setting = getenv("GDK_SCALE");
    float dpi = 0;
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return 1;
    }
    if (setting) {
        return within(strtod(setting, NULL) >= 1 ? strtod(setting, NULL) : 1, 1, 4);
    }
    return SDL_GetDisplayDPI(0, NULL, NULL, &dpi) == 0 ? within(floor(2 * dpi / ORDINARY_DPI + 0.25) / 2, 1, 3) : 1;
}

/* Left to itself, SDL falls back on a driver that shows nothing. */
static bool has_real_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return getenv("SDL_VIDEODRIVER") || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0);
}

static bool open_window(shell *self, window_wishes wishes)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return fail(SDL_GetError());
    }
    if (!has_real_display()) {
        return fail("there is no display");
    }
    stamps_enable();
    self->wanted_scale = wishes.scale > 0 ? wishes.scale : desktop_scale();
    point size = times(USUAL_SIZE, self->wanted_scale);
    SDL_Rect desktop;
    if (wishes.width > 0) {
        size = times((point){wishes.width, wishes.height > 0 ? wishes.height : wishes.width * size.y / size.x},
                     self->wanted_scale);
    } else if (SDL_GetDisplayUsableBounds(0, &desktop) == 0) {
        size = (point){fmin(size.x, 0.95 * desktop.w), fmin(size.y, 0.9 * desktop.h)};
    }
    self->window = SDL_CreateWindow("carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, (int)size.x, (int)size.y,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    return (self->window && display_begin(&self->screen, self->window)) || fail(SDL_GetError());
}

/* The window may have been resized, or moved to a screen with other pixels. */
static bool measure_window(shell *self)
{
    SDL_Point size;
    SDL_Point pixels;
    SDL_GetWindowSize(self->window, &size.x, &size.y);
    SDL_GetRendererOutputSize(self->screen.renderer, &pixels.x, &pixels.y);
    double density = size.x > 0 && pixels.x > 0 ? round(20.0 * pixels.x / size.x) / 20 : 1;
    self->play->view.size = times((point){size.x, size.y}, 1 / self->wanted_scale);
    return display_set_scale(&self->screen, density * self->wanted_scale) || fail("out of memory");
}

static void update_title(const shell *self)
{
    char title[MESSAGE_BYTES + 16];
    size_t length = copy_printable(&self->screen.list, title, MESSAGE_BYTES, self->play->view.label.title);
    snprintf(title + length, sizeof title - length, " - carom");
    if (strcmp(title, SDL_GetWindowTitle(self->window)) != 0) {
        SDL_SetWindowTitle(self->window, title);
    }
}

/* Requests are served and steps are taken after each event, so that keys act in the order in which they were pressed.
 * `shown` is the real time of the last frame. Returns true if there was anything to do. */
static bool take_input(shell *self, double shown)
{
    viewer *view = &self->play->view;
    bool any = session_serve(self->play);
    SDL_Event event;
    while (!(view->requests & REQUEST_QUIT) && SDL_PollEvent(&event)) {
        if (stamps_take(&self->input_clock, &event)) {
            continue;
        }
        any = true;
        if (event.type != SDL_MOUSEMOTION && event.type != SDL_FINGERMOTION) {
            viewer_catch_up(view, view->clock() - age_of(&self->input_clock, &event) - shown);
        }
        pass_event(view, &event, self->wanted_scale);
        session_serve(self->play);
        if (event.type == SDL_KEYDOWN && (view->moving == MOTION_STEPPING || view->moving == MOTION_TO_NEXT_HIT)) {
            viewer_update(view, 0);
            speaker_play(&self->sound, &view->heard);
        }
    }
    if (view->requests & REQUEST_FULL_SCREEN) {
        view->requests &= ~(unsigned)REQUEST_FULL_SCREEN;
        bool is_full = SDL_GetWindowFlags(self->window) & SDL_WINDOW_FULLSCREEN;
        SDL_SetWindowFullscreen(self->window, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
    return any;
}

static double refresh_period(const shell *self)
{
    SDL_DisplayMode mode;
    bool known =
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(self->window), &mode) == 0 && mode.refresh_rate > 0;
    return 1.0 / (known ? mode.refresh_rate : 60);
}

/* Where SDL's stamp on an event is the only one, the sooner it sees the event the better. */
static void wait_until(const viewer *view, double time)
{
    while (view->clock() < time) {
        SDL_Delay(1);
        SDL_PumpEvents();
    }
}

static bool run_loop(shell *self, bool (*should_stop)(void))
{
    viewer *view = &self->play->view;
    double shown = view->clock(); /* the real time that the last frame stood for */
    while (!(view->requests & REQUEST_QUIT) && !should_stop()) {
        if (!measure_window(self)) {
            return false;
        }
        bool was_lively = viewer_is_lively(view);
        if (!take_input(self, shown) && !was_lively) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
            shown = view->clock();
            continue;
        }
        /* Frames appear at whole refreshes, whatever the jitter in when this runs. Even steps make smooth motion. */
        double period = refresh_period(self);
        double started = view->clock();
        double elapsed = period * fmax(1, round((started - shown) / period));
        shown = fabs(started - shown - elapsed) < period ? shown + elapsed : started;
        viewer_update(view, elapsed);
        speaker_play(&self->sound, &view->heard);
        update_title(self);
        draw_screen(&self->screen.list, view);
        draw_inspector(&self->screen.list, view);
        display_present(&self->screen);
        /* For a driver that does not wait for the refresh. */
        wait_until(view, shown + 0.75 * period);
    }
    return true;
}

bool run_window(session *play, window_wishes wishes)
{
    shell *self = calloc(1, sizeof *self);
    if (!self) {
        return fail("out of memory");
    }
    self->play = play;
    bool ran = open_window(self, wishes) && run_loop(self, wishes.should_stop);
    speaker_close(&self->sound);
    display_free(&self->screen);
    if (self->window) {
        SDL_DestroyWindow(self->window);
    }
    SDL_Quit();
    free(self);
    return ran;
}
