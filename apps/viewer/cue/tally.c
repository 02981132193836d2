#include "viewer/cue/tally.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define MOST_RANKED 64 /* balls */
#define RED_VALUE 1
#define CUSHIONS_TO_SCORE 3

static const char *const SNOOKER_COLOURS[] = {"yellow", "green", "brown", "blue", "pink", "black"};

/* Balls of the least rank are played first. In snooker it is also the ball's value. */
static int rank_of(cue_kind kind, const carom_ball_def *ball)
{
    int number = face_of(ball, 0).number;
    for (size_t i = 0; kind == CUE_SNOOKER && ball->name && i < COUNT_OF(SNOOKER_COLOURS); i++) {
        if (strcmp(ball->name, SNOOKER_COLOURS[i]) == 0) {
            return RED_VALUE + 1 + (int)i;
        }
    }
    return kind == CUE_NINE_BALL ? number : 1 + (kind == CUE_POOL && number == 8);
}

static int lowest_rank(const cue_tally *tally, const carom_world *world)
{
    carom_ball_id ids[MOST_RANKED];
    carom_ball_arrays balls = carom_ball_arrays_defaults();
    size_t count = 0;
    balls.ids = ids;
    balls.capacity = MOST_RANKED;
    if (carom_ball_count(world) > MOST_RANKED || carom_read_balls(world, &balls, &count) != CAROM_OK) {
        return 1;
    }
    int lowest = INT_MAX;
    for (size_t i = 0; i < count; i++) {
        carom_ball_def ball;
        if (ids[i] != tally->cue && carom_get_ball(world, ids[i], &ball) == CAROM_OK) {
            lowest = rank_of(tally->kind, &ball) < lowest ? rank_of(tally->kind, &ball) : lowest;
        }
    }
    return lowest;
}

static bool is_rank_on(int rank, int lowest, bool colour_is_on)
{
    return colour_is_on ? rank > RED_VALUE : rank <= lowest;
}

static bool is_colour_next(const cue_tally *tally)
{
    return tally->shot.potted_red && !tally->shot.scratched;
}

bool is_ball_on(const cue_tally *tally, const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball;
    return id != tally->cue && id != CAROM_NO_ID && carom_get_ball(world, id, &ball) == CAROM_OK &&
           is_rank_on(rank_of(tally->kind, &ball), lowest_rank(tally, world), is_colour_next(tally));
}

bool is_cleared(const cue_tally *tally, const carom_world *world)
{
    if (tally->kind == CUE_MINIGOLF) {
        return tally->cue == CAROM_NO_ID && tally->shot.pots > 0;
    }
    for (size_t i = 0; i < tally->potted_count; i++) {
        if (tally->potted[i].returns && strcmp(tally->potted[i].name, CUE_BALL_NAME) != 0) {
            return false;
        }
    }
    return tally->potted_count > 0 && carom_ball_count(world) == (tally->cue != CAROM_NO_ID);
}

void tally_start(void *state, const carom_world *world, int variant)
{
    cue_tally *tally = state;
    cue_kind kind = (cue_kind)variant;
    tally->kind = kind;
    tally->cue = carom_find_ball(world, CUE_BALL_NAME);
    tally->in_hand = kind != CUE_MINIGOLF && kind != CUE_THREE_CUSHION;
    tally->lowest = lowest_rank(tally, world);
    tally->shot = (shot_record){.first_ball = CAROM_NO_ID, .second_ball = CAROM_NO_ID};
    tally->last_pot_time = -INFINITY;
}

/* Returns true if the ball is to come back. */
static bool judge_pot(cue_tally *tally, const carom_ball_def *ball, carom_ball_id id)
{
    if (id == tally->cue) {
        bool is_goal = tally->kind == CUE_MINIGOLF;
        tally->cue = CAROM_NO_ID;
        tally->shot.pots += is_goal;
        tally->shot.scratched = tally->in_hand = !is_goal;
        tally->scratches += !is_goal;
        return !is_goal;
    }
    int rank = rank_of(tally->kind, ball);
    bool is_on = is_rank_on(rank, tally->lowest, tally->colour_is_on);
    if (tally->kind == CUE_SNOOKER) {
        tally->points += is_on ? rank : 0;
        tally->shot.pots += is_on;
        tally->shot.potted_red |= is_on && rank == RED_VALUE;
        return rank > RED_VALUE && (tally->colour_is_on || !is_on);
    }
    bool is_early = !is_on && (tally->kind == CUE_POOL || rank == 9);
    tally->shot.pots += !is_early;
    return is_early;
}

static void note_pot(cue_tally *tally, const carom_world *world, const carom_event *event)
{
    carom_ball_def ball;
    carom_wall_def pocket;
    if (carom_get_pocketed_ball(world, event->ball, &ball) != CAROM_OK) {
        return;
    }
    potted_ball entry = {.face = face_of(&ball, event->ball),
                         .radius = ball.radius,
                         .time = event->time,
                         .place = event->point,
                         .rest = event->point,
                         .returns = judge_pot(tally, &ball, event->ball)};
    snprintf(entry.name, sizeof entry.name, "%s", ball.name ? ball.name : "");
    if (carom_get_wall(world, event->wall, &pocket) == CAROM_OK && pocket.shape == CAROM_WALL_CIRCLE) {
        entry.rest = pocket.center;
        carom_pose_points(&pocket, &entry.rest, 1);
    }
    tally->potted_count -= tally->potted_count == MOST_POTTED;
    tally->potted[tally->potted_count++] = entry;
    tally->last_pot_time = event->time;
}

static void note_hit(cue_tally *tally, carom_ball_id other)
{
    shot_record *shot = &tally->shot;
    if (shot->first_ball == CAROM_NO_ID) {
        shot->first_ball = other;
    } else if (shot->second_ball == CAROM_NO_ID && other != shot->first_ball) {
        shot->second_ball = other;
        tally->points += tally->kind == CUE_THREE_CUSHION && shot->cushions >= CUSHIONS_TO_SCORE;
    }
}

void tally_event(void *state, const carom_world *world, const carom_event *event)
{
    cue_tally *tally = state;
    bool is_cue = tally->cue != CAROM_NO_ID && (event->ball == tally->cue || event->other == tally->cue);
    if (event->type == CAROM_EVENT_POCKET) {
        note_pot(tally, world, event);
    } else if (event->type == CAROM_EVENT_BALL && is_cue) {
        note_hit(tally, event->ball == tally->cue ? event->other : event->ball);
    } else if (event->type == CAROM_EVENT_WALL && is_cue) {
        tally->shot.cushions += tally->shot.second_ball == CAROM_NO_ID;
    }
}

static void note_return(cue_tally *tally, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < tally->potted_count; i++) {
        if (strcmp(tally->potted[i].name, name) != 0) {
            tally->potted[kept++] = tally->potted[i];
        }
    }
    tally->potted_count = kept;
}

void tally_action(void *state, const carom_world *world, carom_action_type type, int64_t target, double time)
{
    cue_tally *tally = state;
    carom_ball_def ball;
    (void)time;
    if (type == CAROM_ACTION_STRIKE) {
        tally->shots++;
        tally->in_hand = tally->kind == CUE_CARROM;
        tally->colour_is_on = is_colour_next(tally);
        tally->lowest = lowest_rank(tally, world);
        tally->shot = (shot_record){.first_ball = CAROM_NO_ID, .second_ball = CAROM_NO_ID};
        return;
    }
    if (type == CAROM_ACTION_ADD_BALL && carom_get_ball(world, target, &ball) == CAROM_OK && ball.name) {
        note_return(tally, ball.name);
    }
    tally->cue = carom_find_ball(world, CUE_BALL_NAME);
}
