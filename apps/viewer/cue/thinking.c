#include "viewer/cue/thinking.h"

#include "viewer/messages.h"

#define SHOTS_IN_A_STEP 8

static void stop_thinking(viewer *self)
{
    carom_destroy_search(self->thinking);
    self->thinking = NULL;
}

bool begin_thinking(viewer *self, carom_player_def def, const carom_match *match)
{
    stop_thinking(self);
    timeline_settle(&self->line); /* as the strike will */
    return viewer_check(self, carom_begin_search(&def, match, self->line.world, &self->thinking));
}

carom_status think_on(viewer *self, double elapsed, carom_plan *plan)
{
    double deadline = self->clock() + thinking_time(elapsed);
    bool is_done = false;
    carom_status status = CAROM_OK;
    do {
        status = carom_continue_search(self->thinking, SHOTS_IN_A_STEP, &is_done);
    } while (status == CAROM_OK && !is_done && self->clock() < deadline);
    if (status == CAROM_OK && !is_done) {
        return CAROM_NOT_FOUND;
    }
    if (viewer_check(self, status)) {
        status = carom_get_plan(self->thinking, plan);
    }
    stop_thinking(self);
    return status;
}
