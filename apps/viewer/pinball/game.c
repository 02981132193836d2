#include "viewer/pinball/game.h"

#include "viewer/pinball/backbox.h"
#include "viewer/pinball/input.h"
#include "viewer/pinball/play.h"
#include "viewer/pinball/scenery.h"
#include "viewer/pinball/sounds.h"
#include "viewer/pinball/undo_button.h"
#include "viewer/pinball/wording.h"

static unsigned update(viewer *self, double elapsed)
{
    keep_best_score(self);
    play_jingles(self);
    return follow_new_game_button(self, elapsed);
}

static void draw_over(draw_list *list, const game_view *shown)
{
    draw_overhead(list, shown);
    if (shown->player) {
        draw_undo_button(list, shown->player);
    }
}

const game PINBALL_GAME = {
    .state_size = sizeof(pinball_state),
    .state_fields = PINBALL_STATE_FIELDS,
    .is_real_time = true,
    .controls = PINBALL_CONTROLS,
    .control_count = PINBALL_CONTROL_COUNT,
    .start = pinball_begin,
    .rewound = pinball_rewound,
    .resumed = pinball_resumed,
    .describe = pinball_describe,
    .update = update,
    .react = pinball_react,
    .on_pointer = pinball_on_pointer,
    .hear = pinball_hear,
    .panel_size = backbox_size,
    .draw_under = draw_playfield,
    .draw_balls = draw_steel_balls,
    .draw_over = draw_over,
    .draw_panel = draw_backbox,
};
