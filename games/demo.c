#include "games/demo.h"

#include "games/base/failure.h"

#include <math.h>
#include <stdlib.h>

carom_status demo_begin(demo *show, const rulebook *rules, const char *scene_rules, carom_world *world)
{
    *show = (demo){.world = world};
    if (rules && rules->play_alone && carom_action_count(world) == 0 &&
        !(show->player = calloc(1, rules->player_size + 1))) {
        return out_of_memory();
    }
    return referee_begin(&show->referee, rules, scene_rules, world, &show->tally);
}

static bool apply(void *context, edit change)
{
    demo *show = context;
    carom_action action = action_of(&change);
    if (show->status == CAROM_OK) {
        show->status = referee_apply(&show->referee, show->tally, show->world, &action, NULL);
    }
    return show->status == CAROM_OK;
}

carom_status demo_step(demo *show, double time, uint64_t max_work)
{
    if (show->player) {
        double alarm =
            show->referee.rules->play_alone(show->player, &(game_editor){show->world, show->tally, apply, show});
        time = alarm > carom_time(show->world) ? fmin(alarm, time) : time;
    }
    carom_stop_def stop = carom_stop_defaults();
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    stop.max_work = max_work;
    return show->status != CAROM_OK ? show->status
                                    : referee_advance(&show->referee, show->tally, show->world, time, stop, &reason);
}

void demo_free(demo *show)
{
    referee_free(&show->referee);
    free(show->tally);
    free(show->player);
    *show = (demo){0};
}
