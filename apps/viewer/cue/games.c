#include "viewer/cue/games.h"

#include "viewer/cue/input.h"
#include "viewer/cue/overlay.h"
#include "viewer/cue/panel.h"

static bool hear(viewer *self, const carom_event *event, click *sound)
{
    double hardness = event->speed / (event->speed + 0.25 * turn_of(self)->top_speed);
    if (event->type == CAROM_EVENT_BALL) {
        sound->pitch = 2900;
        sound->loudness = hardness;
    } else if (event->type == CAROM_EVENT_WALL) {
        sound->pitch = 210;
        sound->loudness = 0.7 * hardness;
    } else if (event->type == CAROM_EVENT_POCKET) {
        sound->pitch = 130;
        sound->ring = 1;
        sound->loudness = 0.35 + 0.4 * hardness;
    }
    return sound->loudness > 0.01;
}

/* It stops at a pocket, so that the tally can still read the ball. */
#define CUE_GAME(kind)                                                                                        \
    [kind] = {.rules = {sizeof(cue_tally), CAROM_EVENT_POCKET, kind, tally_start, tally_event, tally_action}, \
              .state_size = sizeof(turn),                                                                     \
              .controls = CUE_CONTROLS,                                                                       \
              .control_count = CUE_CONTROL_COUNT,                                                             \
              .start = turn_start,                                                                            \
              .rewound = turn_rewound,                                                                        \
              .update = cue_update,                                                                           \
              .point = cue_point,                                                                             \
              .hear = hear,                                                                                   \
              .panel_size = cue_panel_size,                                                                   \
              .draw_under = draw_under_balls,                                                                 \
              .draw_over = draw_over_balls,                                                                   \
              .draw_panel = draw_cue_panel}

const game CUE_GAMES[CUE_KIND_COUNT] = {
    CUE_GAME(CUE_POOL),          CUE_GAME(CUE_NINE_BALL), CUE_GAME(CUE_SNOOKER),
    CUE_GAME(CUE_THREE_CUSHION), CUE_GAME(CUE_MINIGOLF),  CUE_GAME(CUE_CARROM),
};
