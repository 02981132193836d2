#include "viewer/cue/game.h"

#include "viewer/cue/input.h"
#include "viewer/cue/overlay.h"
#include "viewer/cue/panel.h"
#include "viewer/cue/play.h"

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

const game CUE_GAME = {
    .state_size = sizeof(cue_turn),
    .controls = CUE_CONTROLS,
    .control_count = CUE_CONTROL_COUNT,
    .start = turn_start,
    .rewound = turn_rewound,
    .update = cue_update,
    .point = cue_point,
    .hear = hear,
    .panel_size = cue_panel_size,
    .draw_under = draw_under_balls,
    .draw_over = draw_over_balls,
    .draw_panel = draw_cue_panel,
};
