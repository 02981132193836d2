#include "viewer/demo.h"

#include <stdlib.h>

carom_status demo_begin(demo *show, const game *played, carom_world *world)
{
    *show = (demo){.played = played, .world = world};
    if (played && played->play_alone && carom_action_count(world) == 0 &&
        !(show->state = calloc(1, played->state_size + 1))) {
        carom_set_error_message("out of memory");
        return CAROM_NO_MEMORY;
    }
    return referee_begin(&show->judge, played ? &played->rules : NULL, world, &show->tally);
}

static void apply(void *context, edit change)
{
    demo *show = context;
    carom_action action = action_of(&change);
    if (show->status == CAROM_OK) {
        show->status = referee_apply(&show->judge, show->tally, show->world, &action, NULL);
    }
}

carom_status demo_step(demo *show, double time, uint64_t max_work)
{
    if (show->state) {
        double alarm = show->played->play_alone(show->state, &(editor){show->world, show->tally, apply, show});
        time = alarm > carom_time(show->world) ? fmin(alarm, time) : time;
    }
    carom_stop_def stop = carom_stop_defaults();
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    stop.max_work = max_work;
    return show->status != CAROM_OK ? show->status
                                    : referee_advance(&show->judge, show->tally, show->world, time, stop, &reason);
}

void demo_free(demo *show)
{
    referee_free(&show->judge);
    free(show->tally);
    free(show->state);
    *show = (demo){0};
}
