#include "viewer/sdl/input.h"

#include "draw/text.h"
#include "viewer/inspector.h"
#include "viewer/keys.h"
#include "viewer/pointer.h"

#define WHEEL_ZOOM 1.15

static const struct named_key {
    SDL_Keycode code;
    const char *name;
} NAMED_KEYS[] = {
    {SDLK_SPACE, " "},
    {SDLK_LEFT, "ArrowLeft"},
    {SDLK_RIGHT, "ArrowRight"},
    {SDLK_UP, "ArrowUp"},
    {SDLK_DOWN, "ArrowDown"},
    {SDLK_BACKSPACE, "Backspace"},
    {SDLK_DELETE, "Delete"},
    {SDLK_RETURN, "Enter"},
    {SDLK_KP_ENTER, "Enter"},
    {SDLK_HOME, "Home"},
    {SDLK_PAGEUP, "PageUp"},
    {SDLK_PAGEDOWN, "PageDown"},
    {SDLK_TAB, "Tab"},
    {SDLK_ESCAPE, "Escape"},
    {SDLK_F1, "F1"},
    {SDLK_F2, "F2"},
    {SDLK_F11, "F11"},
    {SDLK_LSHIFT, "ShiftLeft"},
    {SDLK_RSHIFT, "ShiftRight"},
};

/* Empty for a sign such as '?', which is on different keys in different layouts and so comes as text. */
static phrase name_of(SDL_Keysym key)
{
    if (key.sym == SDLK_TAB && (key.mod & KMOD_SHIFT)) {
        return phrase_of("Shift+Tab");
    }
    for (size_t i = 0; i < COUNT_OF(NAMED_KEYS); i++) {
        if (NAMED_KEYS[i].code == key.sym) {
            return phrase_of("%s", NAMED_KEYS[i].name);
        }
    }
    /* In a layout with no Latin letters, the key's place counts. */
    if (key.sym > 0x7f && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z) {
        key.sym = SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
    }
    return key.sym >= SDLK_a && key.sym <= SDLK_z ? phrase_of("%c", key.sym) : (phrase){""};
}

/* A sign comes as text just after its key has gone down, and has none when it is let go. Shift may also change it
 * meanwhile. So each key keeps the sign that it first gave. */
static struct {
    SDL_Scancode last_down;
    bool is_repeat;
    char signs[SDL_NUM_SCANCODES][8];
} typing;

static void pass_key_down(viewer *self, const char *key, bool is_repeat)
{
    if (!inspector_takes_key(self, key)) {
        viewer_key_down(self, key, is_repeat);
    }
}

static void pass_sign(viewer *self, const char *text)
{
    char *sign = typing.signs[typing.last_down];
    if (!typing.is_repeat) {
        SDL_strlcpy(sign, text, sizeof typing.signs[0]);
    }
    pass_key_down(self, sign, typing.is_repeat);
}

static void pass_key_up(viewer *self, SDL_Keysym key)
{
    viewer_key_up(self, name_of(key).text);
    viewer_key_up(self, typing.signs[key.scancode]);
    typing.signs[key.scancode][0] = 0;
    typing.is_repeat &= key.scancode != typing.last_down;
}

static bool is_undo_key(SDL_Keysym key)
{
    return (key.mod & (KMOD_CTRL | KMOD_GUI)) && (key.sym == SDLK_z || key.sym == SDLK_y);
}

static press press_of(Uint8 button)
{
    SDL_Keymod held = SDL_GetModState();
    if (button == SDL_BUTTON_RIGHT) {
        return PRESS_ERASE;
    }
    return button != SDL_BUTTON_LEFT || (held & KMOD_CTRL) ? PRESS_PAN : (held & KMOD_SHIFT) ? PRESS_WALL : PRESS_TOOL;
}

static void pass_window_event(viewer *self, Uint8 what)
{
    if (what == SDL_WINDOWEVENT_LEAVE && self->drag.kind == GESTURE_NONE) {
        viewer_pointer_move(self, (point){-1, -1});
    } else if (what == SDL_WINDOWEVENT_FOCUS_LOST) {
        viewer_release_keys(self);
        viewer_right_button(self, POINTER_CANCEL);
    }
}

static void pass_finger(viewer *self, const SDL_TouchFingerEvent *touch)
{
    pointer_phase phase = touch->type == SDL_FINGERDOWN ? POINTER_DOWN
                          : touch->type == SDL_FINGERUP ? POINTER_UP
                                                        : POINTER_MOVE;
    /* A touchpad's fingers are not on the screen. */
    if (SDL_GetTouchDeviceType(touch->touchId) == SDL_TOUCH_DEVICE_DIRECT) {
        viewer_touch(self, touch->fingerId & INT64_MAX, phase,
                     (point){touch->x * self->size.x, touch->y * self->size.y});
    }
}

void pass_event(viewer *self, const SDL_Event *event, double unit)
{
    switch (event->type) {
    case SDL_QUIT:
        self->requests |= REQUEST_QUIT;
        break;
    case SDL_WINDOWEVENT:
        pass_window_event(self, event->window.event);
        break;
    case SDL_KEYDOWN:
        typing.last_down = event->key.keysym.scancode;
        typing.is_repeat = event->key.repeat;
        /* Those with Alt are the desktop's. */
        if (is_undo_key(event->key.keysym)) {
            bool redoes = event->key.keysym.sym == SDLK_y || (event->key.keysym.mod & KMOD_SHIFT);
            pass_key_down(self, redoes ? "Ctrl+Y" : "Ctrl+Z", false);
        } else if (!(event->key.keysym.mod & KMOD_LALT)) {
            pass_key_down(self, name_of(event->key.keysym).text, event->key.repeat);
        }
        break;
    case SDL_KEYUP:
        pass_key_up(self, event->key.keysym);
        break;
    case SDL_TEXTINPUT:
        if (!SDL_isalpha((unsigned char)event->text.text[0]) && event->text.text[0] != ' ') {
            pass_sign(self, event->text.text);
        }
        break;
    case SDL_MOUSEMOTION:
        viewer_pointer_move(self, (point){event->motion.x / unit, event->motion.y / unit});
        break;
    case SDL_MOUSEBUTTONDOWN:
        viewer_pointer_move(self, (point){event->button.x / unit, event->button.y / unit});
        if (!inspector_takes_press(self) &&
            (event->button.button != SDL_BUTTON_RIGHT || !viewer_right_button(self, POINTER_DOWN))) {
            viewer_pointer_down(self, press_of(event->button.button));
        }
        break;
    case SDL_MOUSEBUTTONUP:
        if (event->button.button != SDL_BUTTON_RIGHT || !viewer_right_button(self, POINTER_UP)) {
            viewer_pointer_up(self);
        }
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        pass_finger(self, &event->tfinger);
        break;
    case SDL_MOUSEWHEEL:
        viewer_zoom(self, self->pointer, pow(WHEEL_ZOOM, event->wheel.preciseY));
        break;
    default:
        break;
    }
}
