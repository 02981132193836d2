#include "viewer/cue/game.h"

#include "viewer/cue/advice.h"
#include "viewer/cue/grounds.h"
#include "viewer/cue/keys.h"
#include "viewer/cue/overlay.h"
#include "viewer/cue/panel.h"
#include "viewer/cue/panel_layout.h"
#include "viewer/cue/play.h"
#include "viewer/cue/pointer.h"

#define HARD_HIT 0.25 /* of the cue's top speed: an impact at that is half as loud as can be */
#define QUIETEST 0.01 /* the loudness below which one is not played */

static bool hear(viewer *self, const carom_event *event, click *sound)
{
    double hardness = event->speed / (event->speed + HARD_HIT * turn_of(self)->top_speed);
    if (event->type == CAROM_EVENT_BALL) {
        sound->pitch = 2900;
        sound->loudness = hardness;
    } else if (event->type == CAROM_EVENT_WALL) {
        sound->pitch = 210;
        sound->loudness = 0.7 * hardness;
    } else if (event->type == CAROM_EVENT_LAND) {
        sound->pitch = 380;
        sound->loudness = hardness;
    } else if (event->type == CAROM_EVENT_OFF_TABLE) {
        sound->pitch = 520;
        sound->ring = 1;
        sound->loudness = 0.6;
    } else if (event->type == CAROM_EVENT_POCKET) {
        sound->pitch = 130;
        sound->ring = 1;
        sound->loudness = 0.35 + 0.4 * hardness;
    }
    return sound->loudness > QUIETEST;
}

const game CUE_GAME = {
    .state_size = sizeof(cue_turn),
    .state_fields = TURN_FIELDS,
    .controls = CUE_CONTROLS,
    .control_count = CUE_CONTROL_COUNT,
    .start = turn_start,
    .rewound = turn_rewound,
    .resumed = turn_resumed,
    .describe = describe_cue_game,
    .update = cue_update,
    .on_pointer = cue_on_pointer,
    .hear = hear,
    .panel_size = cue_panel_size,
    .subject = hole_in_view,
    .draw_under = draw_under_balls,
    .draw_over = draw_over_balls,
    .draw_panel = draw_cue_panel,
};
