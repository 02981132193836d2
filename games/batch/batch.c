/* What concerns a whole batch: its checks, and the world that each shot is cloned from. */
#include "games/batch/shot.h"

#include "games/match/refusal.h"
#include "games/match/watch.h"

#include <carom/carom.h>

#include <math.h>
#include <stdlib.h>

carom_batch_def carom_batch_defaults(void)
{
    return (carom_batch_def){.ball = CAROM_NO_ID, .max_duration = LONGEST_SHOT};
}

static carom_status check_times(const carom_batch_def *def)
{
    if (def->time_count > 0) {
        REQUIRE(def->times);
    }
    for (size_t i = 0; i < def->time_count; i++) {
        double least = i > 0 ? def->times[i - 1] : 0;
        if (!isfinite(def->times[i]) || def->times[i] < least) {
            return REFUSE(CAROM_INVALID, "times[%lld] must be finite and at least %g, not %g", (long long)i, least,
                          def->times[i]);
        }
    }
    return CAROM_OK;
}

static carom_status check_batch(const carom_world *world, carom_batch_def *def)
{
    /* The core's batch has the same rules for the table, the ball and the duration. */
    carom_shots_def none = carom_shots_defaults();
    none.ball = def->ball;
    none.max_duration = def->max_duration;
    none.threads = 1;
    TRY(carom_play_shots(world, &none));
    def->ball = def->ball != CAROM_NO_ID ? def->ball : carom_find_ball(world, "cue");
    if (def->count > 0) {
        REQUIRE(def->strikes);
        REQUIRE(def->start_positions);
    }
    if (!def->matches && (def->calls || def->verdicts)) {
        return REFUSE(CAROM_INVALID, "calls and verdicts need matches");
    }
    return check_times(def);
}

static carom_status allocate(batch *all)
{
    all->ids = calloc(all->ball_count, sizeof *all->ids);
    all->positions = calloc(all->ball_count, sizeof *all->positions);
    all->on_table = calloc(all->ball_count, sizeof *all->on_table);
    all->pockets = calloc(all->ball_count, sizeof *all->pockets);
    all->present_ids = calloc(all->ball_count, sizeof *all->present_ids);
    all->present_positions = calloc(all->ball_count, sizeof *all->present_positions);
    bool is_fine =
        all->ids && all->positions && all->on_table && all->pockets && all->present_ids && all->present_positions;
    return is_fine ? CAROM_OK : REFUSE(CAROM_NO_MEMORY, "out of memory");
}

static void release(batch *all)
{
    free(all->ids);
    free(all->positions);
    free(all->on_table);
    free(all->pockets);
    free(all->present_ids);
    free(all->present_positions);
    carom_destroy_world(all->start);
}

static carom_status prepare(batch *all, const carom_world *world)
{
    TRY(allocate(all));
    TRY(carom_read_balls(world, &(carom_ball_arrays){.capacity = all->ball_count, .ids = all->ids}, NULL));
    TRY(carom_clone_world(world, &all->start));
    TRY(carom_cancel_actions(all->start));
    /* Only a referee looks for balls by name. */
    for (size_t i = 0; !all->def.matches && i < all->ball_count; i++) {
        TRY(carom_set_ball(all->start, all->ids[i], &(carom_ball_def){.name = NULL}, CAROM_BALL_NAME));
    }
    carom_world_def settings;
    TRY(carom_get_world(all->start, &settings));
    all->wanted_events = all->def.events || all->def.event_counts ? settings.event_mask : 0;
    settings.event_mask = all->wanted_events | WATCHED_EVENTS;
    settings.event_capacity = SIZE_MAX;
    settings.threads = 1;
    return carom_set_world(all->start, &settings);
}

carom_status carom_play_batch(const carom_world *world, const carom_batch_def *def)
{
    REQUIRE(world);
    REQUIRE(def);
    batch all = {.def = *def, .ball_count = carom_ball_count(world)};
    TRY(check_batch(world, &all.def));
    carom_status status = prepare(&all, world);
    for (size_t i = 0; status == CAROM_OK && i < def->count; i++) {
        crm_play_batch_shot(&all, i);
    }
    release(&all);
    return status;
}
