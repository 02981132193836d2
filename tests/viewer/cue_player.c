#include "cue_player.h"

#include "viewer/viewer.h"

const cue_tally *cue_tally_of(const viewer *self)
{
    return self->line.tally;
}

void wait_for_rest(viewer *self)
{
    run_frames(self, 1);
    for (int frame = 0; !turn_of(self)->is_ready && !turn_of(self)->is_over; frame++) {
        assert_true(frame < 60 * 60);
        run_frames(self, 1);
    }
}

void wait_for_turn(viewer *self)
{
    wait_for_rest(self);
    while (turn_of(self)->button_wait > 0) {
        run_frames(self, 1);
    }
}

void shoot(viewer *self)
{
    tap(self, " ");
    wait_for_turn(self);
}

int ask_hint(viewer *self)
{
    int frames = 0;
    for (tap(self, "h"); hint_is_searching(&turn_of(self)->search); frames++) {
        run_frames(self, 1);
    }
    return frames;
}

void drag_on_screen(viewer *self, point from, point to)
{
    viewer_pointer_move(self, from);
    viewer_pointer_down(self, PRESS_TOOL);
    viewer_pointer_move(self, to);
    viewer_pointer_up(self);
}

void press_on_screen(viewer *self, point place)
{
    drag_on_screen(self, place, place);
}

panel_layout layout_of(const viewer *self)
{
    return lay_out_for(self);
}

void tap_times(viewer *self, const char *key, int count)
{
    for (int i = 0; i < count; i++) {
        tap(self, key);
    }
}

/* Firmly and a little low, so that the cue ball neither follows it in nor draws back to the side pocket. */
void line_up_the_pot(viewer *self)
{
    click_at(self, PRESS_TOOL, 0.2, 0.2);
    tap_times(self, "s", 3);
    set_power(turn_of(self), sqrt(2.5 / turn_of(self)->top_speed));
}

void pot_the_lined_up_ball(viewer *self)
{
    line_up_the_pot(self);
    shoot(self);
}

void press_in_toolbar(viewer *self, cue_control which)
{
    rect button = toolbar_button(self, (command)(DO_GAME + which));
    assert_true(width_of(button) > 0);
    press_on_screen(self, middle_of(button));
}

const char *cue_description(const viewer *self)
{
    static char text[MESSAGE_BYTES];
    viewer_describe(self, text, sizeof text);
    return text;
}
