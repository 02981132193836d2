/* A batch of shots. Each is played on a clone through the calls that the world itself would get. */
#include "base/team.h"
#include "billiards/billiards.h"

#include <carom/carom.h>

#include <stdatomic.h>

typedef struct batch {
    carom_world *start; /* with no labels or actions, so that it is quick to clone */
    carom_shots_def def;
    carom_ball_id *ids; /* of its balls */
    atomic_size_t next;
    atomic_int status;
} batch;

typedef struct shot {
    const batch *all;
    carom_shot_result result;
    vec2 *positions;
    carom_wall_id *pockets;
} shot;

void carom_ignore_orientations(carom_world *world)
{
    if (world != NULL) {
        world->call.is_unseen = true;
    }
}

static void note_pocket(shot *played, const carom_event *event)
{
    size_t index = 0;
    while (played->all->ids[index] != event->ball) {
        index++;
    }
    if (played->positions != NULL) {
        played->positions[index] = event->point;
    }
    if (played->pockets != NULL) {
        played->pockets[index] = event->type == CAROM_EVENT_POCKET ? event->wall : CAROM_OFF_TABLE;
    }
}

static void note_event(shot *played, const carom_event *event)
{
    carom_tally_shot(&played->result, played->all->def.ball, event);
    if (event->type == CAROM_EVENT_POCKET || event->type == CAROM_EVENT_OFF_TABLE) {
        note_pocket(played, event);
    }
}

static carom_status follow(shot *played, carom_world *world)
{
    double start = carom_time(world);
    carom_stop_def stop = {.at_rest = true, .ball = CAROM_NO_ID, .max_work = SHOT_WORK_PER_READ};
    carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK;
    while (reason == CAROM_STOPPED_AT_MAX_WORK) {
        TRY(carom_advance_until(world, start + played->all->def.max_duration, &stop, &reason));
        for (; world->events.next < world->events.count; world->events.next++) {
            note_event(played, &world->events.items[world->events.next]);
        }
    }
    played->result.duration = carom_time(world) - start;
    played->result.at_rest = reason == CAROM_STOPPED_AT_REST;
    for (uint32_t slot = 1, index = 0; played->positions != NULL && slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            while (played->all->ids[index] != world->ids[slot]) {
                index++;
            }
            played->positions[index] = ball_place(world, slot);
        }
    }
    return world->events.dropped == 0 ? CAROM_OK : crm_out_of_memory();
}

static carom_status play(const batch *all, size_t index)
{
    const carom_shots_def *def = &all->def;
    size_t ball_count = all->start->census.balls;
    shot played = {.all = all,
                   .positions = def->positions != NULL ? def->positions + index * ball_count : NULL,
                   .pockets = def->pockets != NULL ? def->pockets + index * ball_count : NULL};
    carom_begin_shot(&played.result);
    for (size_t i = 0; played.pockets != NULL && i < ball_count; i++) {
        played.pockets[i] = CAROM_NO_ID;
    }
    carom_world *world = NULL;
    TRY(carom_clone_world(all->start, &world));
    carom_ignore_orientations(world);
    carom_status status = carom_strike_ball(world, def->ball, &def->strikes[index]);
    if (status == CAROM_OK) {
        status = follow(&played, world);
    }
    carom_destroy_world(world);
    if (def->results != NULL) {
        def->results[index] = played.result;
    }
    return status;
}

static void play_some(void *context, int share)
{
    (void)share;
    batch *all = context;
    while (atomic_load(&all->status) == CAROM_OK) {
        size_t first = atomic_fetch_add(&all->next, SHOTS_PER_TURN);
        if (first >= all->def.count) {
            return;
        }
        for (size_t i = first; i < first + SHOTS_PER_TURN && i < all->def.count; i++) {
            carom_status status = play(all, i);
            if (status != CAROM_OK) {
                atomic_store(&all->status, (int)status);
            }
        }
    }
}

static carom_status play_all(batch *all)
{
    size_t threads = (size_t)(all->def.threads > 0 ? all->def.threads : crm_core_count());
    size_t turns = all->def.count / SHOTS_PER_TURN + 1;
    team *crew = NULL;
    if (!crm_resize_team(&all->start->heap, &crew, (int)(threads < turns ? threads : turns))) {
        return CAROM_NO_MEMORY;
    }
    crm_share_job(crew, play_some, all);
    crm_resize_team(&all->start->heap, &crew, 1);
    return (carom_status)atomic_load(&all->status);
}

static carom_status check_batch(const carom_world *world, carom_shots_def *def)
{
    TRY(crm_require_table(world));
    def->ball = def->ball != CAROM_NO_ID ? def->ball : carom_find_ball(world, "cue");
    if (def->ball == CAROM_NO_ID) {
        return crm_fail(CAROM_NOT_FOUND, "there is no ball named \"cue\" to strike");
    }
    TRY(crm_find_slot(world, def->ball, &(uint32_t){0}));
    TRY(crm_check_positive("max_duration", def->max_duration));
    TRY(crm_check_number("the time at the end", carom_time(world) + def->max_duration));
    TRY(crm_check_range("threads", def->threads, 0, MOST_THREADS));
    if (def->count > 0 && def->strikes == NULL) {
        return crm_fail(CAROM_INVALID, "strikes must not be NULL");
    }
    for (size_t i = 0; i < def->count; i++) {
        carom_ball_def struck;
        carom_status status = crm_try_strike(world, def->ball, &def->strikes[i], &struck);
        if (status != CAROM_OK) {
            return crm_fail(status, "strikes[%zu].%s", i, carom_error_message());
        }
    }
    return CAROM_OK;
}

static carom_status prepare(batch *all)
{
    carom_world *start = all->start;
    all->ids = crm_allocate(&start->heap, start->census.balls, sizeof *all->ids);
    TRY_MEMORY(all->ids != NULL);
    carom_ball_arrays arrays = {.capacity = start->census.balls, .ids = all->ids};
    TRY(carom_read_balls(start, &arrays, NULL));
    TRY(carom_cancel_actions(start));
    crm_drop_labels(start);
    start->settings.event_mask = CAROM_EVENTS_IMPACTS | CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE;
    start->settings.threads = 1;
    start->settings.event_capacity = SIZE_MAX;
    return CAROM_OK;
}

carom_shots_def carom_shots_defaults(void)
{
    return (carom_shots_def){.ball = CAROM_NO_ID, .max_duration = 600};
}

carom_status carom_play_shots(const carom_world *world, const carom_shots_def *def)
{
    REQUIRE_AS(def, "the carom_shots_def");
    batch all = {.def = *def};
    TRY(check_batch(world, &all.def));
    TRY(carom_clone_world(world, &all.start));
    carom_status status = prepare(&all);
    if (status == CAROM_OK) {
        status = play_all(&all);
    }
    crm_free(&all.start->heap, all.ids);
    carom_destroy_world(all.start);
    /* The message belongs to the thread that failed. */
    if (status == CAROM_LIMIT) {
        return crm_fail(status, "in some shot a ball or a wall moves too fast to follow");
    }
    return status == CAROM_OK ? status : crm_out_of_memory();
}
