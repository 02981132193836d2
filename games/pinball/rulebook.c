#include "games/pinball/rulebook.h"

#include "games/pinball/auto_player.h"
#include "games/pinball/saving.h"

static double play_alone(void *player, const game_editor *editor)
{
    double machine_alarm = run_machine(editor);
    return fmin(machine_alarm, run_auto_player(player, editor));
}

const rulebook PINBALL_RULEBOOK = {
    .name = "pinball",
    .family = FAMILY_PINBALL,
    .tally_size = sizeof(pinball_tally),
    /* After these the machine has something to do. */
    .stop_events = CAROM_EVENT_POCKET | CAROM_EVENT_CATCH | CAROM_EVENT_DROP,
    .start = pinball_start,
    .on_event = pinball_event,
    .on_action = pinball_action,
    .play_alone = play_alone,
    .player_size = sizeof(auto_player),
    .tally_fields = PINBALL_TALLY_FIELDS,
    .is_sound = pinball_tally_is_sound,
};
