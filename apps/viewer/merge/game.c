#include "viewer/merge/game.h"

#include "viewer/arcade/board.h"
#include "viewer/merge/scenery.h"
#include "viewer/merge/wording.h"

#define QUIETEST 0.08

/* A hit at one height of the jar a second is half as loud as can be. */
static bool hear(viewer *self, const carom_event *event, click *sound)
{
    const merge_jar *jar = &((const merge_tally *)self->line.tally)->jar;
    sound->pitch = event->type == CAROM_EVENT_BALL ? 520 : 300;
    sound->loudness = 0.8 * event->speed / (event->speed + height_of(jar->area));
    return jar->is_complete && (event->type & CAROM_EVENTS_IMPACTS) && sound->loudness > QUIETEST;
}

const game MERGE_GAME = {
    .state_size = sizeof(merge_state),
    .state_fields = MERGE_STATE_FIELDS,
    .marks_its_balls = true,
    .controls = MERGE_CONTROLS,
    .control_count = MERGE_CONTROL_COUNT,
    .start = merge_begin,
    .rewound = merge_rewound,
    .resumed = merge_resumed,
    .describe = merge_describe,
    .update = merge_update,
    .react = merge_react,
    .on_pointer = merge_on_pointer,
    .hear = hear,
    .panel_size = board_size,
    .draw_under = draw_jar,
    .draw_balls = draw_ranked_balls,
    .draw_over = draw_merge_overlay,
    .draw_panel = draw_merge_board,
};
