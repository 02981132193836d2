#include "viewer/hockey/game.h"

#include "viewer/arcade/board.h"
#include "viewer/hockey/scenery.h"
#include "viewer/hockey/wording.h"

#define QUIETEST 0.03

/* A mallet knocks, and a rail ticks. A hit at one table length a second is half as loud as can be. */
static bool hear(viewer *self, const carom_event *event, click *sound)
{
    const hockey_table *table = &((const hockey_tally *)self->line.tally)->table;
    bool is_mallet = event->wall == table->ends[SIDE_PLAYER].mallet || event->wall == table->ends[SIDE_OPPONENT].mallet;
    sound->pitch = is_mallet ? 880 : 1500;
    sound->loudness = (is_mallet ? 1 : 0.6) * event->speed / (event->speed + height_of(table->area));
    return table->is_complete && (event->type & CAROM_EVENTS_IMPACTS) && sound->loudness > QUIETEST;
}

const game HOCKEY_GAME = {
    .state_size = sizeof(hockey_state),
    .state_fields = ARCADE_STATE_FIELDS,
    .is_real_time = true,
    .controls = HOCKEY_CONTROLS,
    .control_count = HOCKEY_CONTROL_COUNT,
    .start = hockey_rewound,
    .rewound = hockey_rewound,
    .resumed = arcade_resumed,
    .describe = hockey_describe,
    .update = hockey_update,
    .react = hockey_react,
    .on_pointer = hockey_on_pointer,
    .hear = hear,
    .panel_size = board_size,
    .draw_under = draw_rink,
    .draw_balls = draw_puck_and_mallets,
    .draw_over = draw_hockey_banner,
    .draw_panel = draw_hockey_board,
};
