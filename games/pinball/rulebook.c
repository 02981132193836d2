#include "games/pinball/rulebook.h"

#include "games/pinball/auto_player.h"
#include "games/pinball/saving.h"

#include <carom/scene.h>

static carom_status take_rules(void *data, const carom_world *world, const char *text)
{
    pinball_tally *tally = data;
    carom_rules *rules = NULL;
    carom_status status = carom_read_rules(text, world, &rules);
    if (status == CAROM_OK) {
        tally->rules = *rules;
    }
    carom_destroy_rules(rules);
    return status;
}

static double play_alone(void *player, const game_editor *editor)
{
    double machine_alarm = run_machine(editor);
    return work_wishes(editor, fmin(machine_alarm, run_auto_player(player, editor)));
}

const rulebook PINBALL_RULEBOOK = {
    PINBALL_COURSE,
    .take_rules = take_rules,
    .play_alone = play_alone,
    .player_size = sizeof(auto_player),
    .tally_fields = PINBALL_TALLY_FIELDS,
    .is_sound = pinball_tally_is_sound,
};
