/* Keys, pointers, and the list of controls. */
#include "host.h"
#include "shell.h"
#include "viewer/keys.h"
#include "viewer/pointer.h"

#include <string.h>

/* As a browser numbers the mouse's buttons. */
enum {
    LEFT_BUTTON = 0,
    RIGHT_BUTTON = 2,
};

FROM_HOST(page, listControl)
void page_list_control(command which, const char *key, const char *help, bool can_be_pressed, bool is_on,
                       bool is_gesture);

FOR_PAGE(catch_up, void, (double seconds))
{
    viewer_catch_up(&on_page, seconds);
}

static bool is_offered(command which)
{
    return which != DO_QUIT && command_is_offered(&on_page, which);
}

static bool is_named(const char *name, const char *key)
{
    return name && strcmp(name, key) == 0;
}

FOR_PAGE(key_down, bool, (const char *key, bool is_repeat))
{
    bool is_used = false;
    for (command which = 0; which < commands_end(&on_page); which++) {
        is_used |= is_offered(which) && (is_named(control_of(&on_page, which)->key, key) ||
                                         is_named(control_of(&on_page, which)->other_key, key));
    }
    viewer_key_down(&on_page, key, is_repeat);
    /* So that keys act in the order in which they were pressed. */
    if (on_page.moving == MOTION_STEPPING || on_page.moving == MOTION_TO_NEXT_HIT) {
        viewer_update(&on_page, 0);
    }
    return is_used;
}

FOR_PAGE(key_up, void, (const char *key))
{
    viewer_key_up(&on_page, key);
}

FOR_PAGE(release_keys, void, (void))
{
    viewer_release_keys(&on_page);
    viewer_right_button(&on_page, POINTER_CANCEL);
}

FOR_PAGE(mouse_move, void, (double x, double y))
{
    viewer_pointer_move(&on_page, (point){x, y});
}

FOR_PAGE(mouse_down, void, (int button, bool with_shift, bool with_control))
{
    press plain = with_shift ? PRESS_WALL : PRESS_TOOL;
    if (button != RIGHT_BUTTON) {
        viewer_pointer_down(&on_page, button != LEFT_BUTTON || with_control ? PRESS_PAN : plain);
    } else if (!viewer_right_button(&on_page, POINTER_DOWN)) {
        viewer_pointer_down(&on_page, PRESS_ERASE);
    }
}

FOR_PAGE(mouse_up, void, (int button, bool is_cancelled))
{
    if (is_cancelled) {
        viewer_right_button(&on_page, POINTER_CANCEL);
        viewer_cancel_gesture(&on_page);
    } else if (button != RIGHT_BUTTON || !viewer_right_button(&on_page, POINTER_UP)) {
        viewer_pointer_up(&on_page);
    }
}

FOR_PAGE(touch, void, (uint32_t finger, const char *type, double x, double y))
{
    static const char *const TYPES[] = {
        [POINTER_DOWN] = "pointerdown",
        [POINTER_MOVE] = "pointermove",
        [POINTER_UP] = "pointerup",
        [POINTER_CANCEL] = "pointercancel",
    };
    for (pointer_phase phase = 0; phase < COUNT_OF(TYPES); phase++) {
        if (is_named(TYPES[phase], type)) {
            viewer_touch(&on_page, finger, phase, (point){x, y});
        }
    }
}

FOR_PAGE(zoom, void, (double from_x, double from_y, double to_x, double to_y, double factor))
{
    point from = {from_x, from_y};
    viewer_zoom(&on_page, from, factor);
    camera view = viewer_camera(&on_page);
    on_page.center = along(on_page.center, towards(to_world(&view, (point){to_x, to_y}), to_world(&view, from)), 1);
}

static void list_control(command which)
{
    const control *entry = control_of(&on_page, which);
    if (!entry->help || !is_offered(which) || which == DO_HELP || which == DO_CANCEL) {
        return;
    }
    bool is_on = which == DO_SOUND ? on_page.muted : command_is_on(&on_page, which);
    bool needs_more = entry->release || which == DO_DELETE;
    page_list_control(which, key_label_of(&on_page, which).text, entry->help,
                      (entry->act || entry->asks) && !needs_more, is_on, !entry->key);
}

FOR_PAGE(list_controls, void, (void))
{
    for (command which = DO_GAME; which < commands_end(&on_page); which++) {
        list_control(which);
    }
    for (command which = 0; which < COMMAND_COUNT; which++) {
        list_control(which);
    }
}

FOR_PAGE(press_control, void, (command which))
{
    if (which < commands_end(&on_page) && is_offered(which)) {
        viewer_do(&on_page, which);
        viewer_stop_doing(&on_page, which);
    }
}
