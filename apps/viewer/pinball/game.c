#include "viewer/pinball/game.h"

#include "viewer/pinball/backbox.h"
#include "viewer/pinball/input.h"
#include "viewer/pinball/scenery.h"
#include "viewer/pinball/sounds.h"

const game PINBALL_GAME = {
    .state_size = sizeof(pinball_state),
    .controls = PINBALL_CONTROLS,
    .control_count = PINBALL_CONTROL_COUNT,
    .start = pinball_begin_input,
    .rewound = pinball_rewound,
    .update = play_jingles,
    .react = pinball_react,
    .on_pointer = pinball_on_pointer,
    .hear = pinball_hear,
    .panel_size = backbox_size,
    .draw_under = draw_playfield,
    .draw_balls = draw_steel_balls,
    .draw_over = draw_overhead,
    .draw_panel = draw_backbox,
};
