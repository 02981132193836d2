#include "games/cue/tally.h"

#include "games/base/vector.h"

#include <stdio.h>
#include <string.h>

balls_on next_balls_on(const cue_tally *tally, const carom_world *world)
{
    const verdict *last = &tally->shot.ruling;
    return (balls_on){tally->kind, lowest_rank(tally->kind, world, tally->cue), last->potted_red && !is_foul(last)};
}

bool is_ball_on(const cue_tally *tally, const carom_world *world, carom_ball_id id)
{
    const carom_match *match = &tally->contest.match;
    if (is_match(&tally->contest)) {
        int index = index_of_ball(match, world, id);
        return index != CAROM_NONE && (carom_balls_on(match) >> index & 1);
    }
    carom_ball_def ball;
    balls_on on = next_balls_on(tally, world);
    return id != tally->cue && id != CAROM_NO_ID && carom_get_ball(world, id, &ball) == CAROM_OK &&
           is_rank_on(&on, ball_rank(tally->kind, ball.name));
}

bool balls_are_still(const carom_world *world)
{
    carom_measures totals;
    return carom_at_rest(world) || (carom_measure(world, &totals) == CAROM_OK && totals.kinetic_energy == 0);
}

bool is_cleared(const cue_tally *tally, const carom_world *world)
{
    if (is_on_course(tally, world)) {
        return round_is_over(&tally->golf, world);
    }
    if (tally->kind == CUE_MINIGOLF) {
        return tally->cue == CAROM_NO_ID && tally->shot.ruling.pots > 0;
    }
    for (size_t i = 0; i < tally->potted_count; i++) {
        if (tally->potted[i].returns && strcmp(tally->potted[i].name, CUE_BALL_NAME) != 0) {
            return false;
        }
    }
    return tally->potted_count > 0 && carom_ball_count(world) == (tally->cue != CAROM_NO_ID);
}

double score_for_best(const cue_tally *tally, const carom_world *world)
{
    if (!counts_points(tally->kind)) {
        int shots = is_on_course(tally, world) ? total_strokes(&tally->golf) : tally->shots;
        return is_cleared(tally, world) ? (double)shots : NAN;
    }
    int points = tally->kind == CUE_SNOOKER ? tally->points : tally->run;
    return points > 0 ? (double)points : NAN;
}

static void note_spots(cue_tally *tally, const carom_world *world)
{
    static const char *const MAY_RETURN[] = {CUE_BALL_NAME, "8",    "9",    "yellow", "green",
                                             "brown",       "blue", "pink", "black",  "red"};
    ball_spot *spot = tally->spots;
    for (size_t i = 0; i < COUNT_OF(MAY_RETURN) && spot < tally->spots + MOST_SPOTS; i++) {
        carom_ball_id id = carom_find_ball(world, MAY_RETURN[i]);
        carom_ball_def ball;
        if (id != CAROM_NO_ID && carom_get_ball(world, id, &ball) == CAROM_OK) {
            snprintf(spot->name, sizeof spot->name, "%s", MAY_RETURN[i]);
            spot->place = ball.position;
            spot++;
        }
    }
}

static void begin_shot(cue_tally *tally, const carom_world *world)
{
    tally->shot = (shot_record){.on = next_balls_on(tally, world)};
    carom_begin_shot(&tally->shot.facts);
}

void cue_start(void *data, const carom_world *world, const void *variant)
{
    const cue_variant *game = variant;
    cue_tally *tally = data;
    tally->kind = game->kind;
    plan_table(&tally->table, world);
    tally->cue = carom_find_ball(world, CUE_BALL_NAME);
    tally->in_hand = game->starts_in_hand;
    tally->last_pot_time = -INFINITY;
    note_spots(tally, world);
    if (is_on_course(tally, world)) {
        round_note_ball(&tally->golf, world, tally->cue);
    }
    begin_shot(tally, world);
}

/* Returns whether the ball, which has just left the world, is to come back. */
static bool judge_object_ball(cue_tally *tally, const carom_world *world, const char *name)
{
    shot_record *shot = &tally->shot;
    int rank = ball_rank(tally->kind, name);
    balls_on on = shot->on;
    /* Snooker goes by what was on at the strike. Elsewhere a ball's turn comes as soon as those before it are down. */
    if (tally->kind != CUE_SNOOKER && lowest_rank(tally->kind, world, tally->cue) >= rank) {
        on.lowest_rank = rank;
    }
    bool returns = judge_pot(&shot->ruling, &on, rank);
    if (!is_rank_on(&on, rank) && (returns || tally->kind == CUE_SNOOKER)) {
        snprintf(shot->out_of_turn, sizeof shot->out_of_turn, "%s", rank == RED_RANK ? "red" : name);
    }
    return returns;
}

static void note_pot(cue_tally *tally, const carom_world *world, const carom_event *event)
{
    shot_record *shot = &tally->shot;
    potted_ball entry = {.id = event->ball, .time = event->time, .place = event->point, .rest = event->point};
    if (carom_get_pocketed_ball(world, event->ball, &entry.ball) != CAROM_OK) {
        return;
    }
    snprintf(entry.name, sizeof entry.name, "%s", entry.ball.name ? entry.ball.name : "");
    entry.ball.name = NULL;
    bool is_water = false;
    bool is_off_table = event->type == CAROM_EVENT_OFF_TABLE;
    if (event->ball == tally->cue && is_on_course(tally, world)) {
        golf_hole hole;
        is_water = find_hole_in_play(tally, world, &hole) && event->wall != hole.cup;
        round_note_exit(&tally->golf, world, is_off_table ? CAROM_OFF_TABLE : event->wall);
        tally->cue = CAROM_NO_ID;
    } else if (event->ball == tally->cue) {
        entry.returns =
            is_off_table ? judge_cue_ball_off_table(&shot->ruling) : judge_cue_ball_pot(&shot->ruling, &shot->on);
        tally->cue = CAROM_NO_ID;
        tally->in_hand = shot->ruling.scratched;
        tally->scratches += shot->ruling.scratched;
    } else if (is_off_table) {
        entry.returns = judge_ball_off_table(&shot->on, ball_rank(tally->kind, entry.name));
    } else {
        entry.returns = judge_object_ball(tally, world, entry.name);
    }
    entry.left_table = is_off_table;
    if (is_off_table) {
        memcpy(shot->off_table, entry.name, sizeof shot->off_table);
        shot->off_table_returns = entry.returns;
    }
    carom_wall_def pocket;
    if (!is_water && carom_get_wall(world, event->wall, &pocket) == CAROM_OK && pocket.shape == CAROM_WALL_CIRCLE) {
        entry.rest = pocket.center;
        carom_pose_points(&pocket, &entry.rest, 1);
    }
    tally->potted_count -= tally->potted_count == MOST_POTTED;
    tally->potted[tally->potted_count++] = entry;
    tally->last_pot_time = event->time;
}

void cue_event(void *data, const carom_world *world, const carom_event *event)
{
    cue_tally *tally = data;
    shot_record *shot = &tally->shot;
    int counted = shot->ruling.points;
    if (tally->contest.is_shooting) {
        carom_watch_event(&tally->contest.watch, event);
    }
    carom_tally_shot(&shot->facts, tally->cue, event);
    judge_hits(&shot->ruling, &shot->on, &shot->facts);
    if (event->type == CAROM_EVENT_POCKET || event->type == CAROM_EVENT_OFF_TABLE) {
        note_pot(tally, world, event);
    } else if (event->type == CAROM_EVENT_LAND && event->ball == tally->cue && is_on_course(tally, world)) {
        round_note_landing(&tally->golf, world, event->point);
    }
    tally->points += shot->ruling.points - counted;
    tally->run += shot->ruling.points - counted;
}

/* A ball that is back on the table leaves the list of those that are down. */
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

static void note_action_on_course(cue_tally *tally, const carom_world *world, carom_action_type type, double time)
{
    carom_ball_id ball = carom_find_ball(world, CUE_BALL_NAME);
    if (type == CAROM_ACTION_STRIKE) {
        round_note_stroke(&tally->golf, world, ball);
    } else if (ball != CAROM_NO_ID && tally->cue == CAROM_NO_ID) {
        round_note_ball(&tally->golf, world, ball);
    } else if (type == CAROM_ACTION_REMOVE_BALL && ball == CAROM_NO_ID && tally->cue != CAROM_NO_ID) {
        round_note_exit(&tally->golf, world, CAROM_NO_ID);
        tally->last_pot_time = time;
    }
}

void cue_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time)
{
    cue_tally *tally = data;
    carom_ball_def ball;
    if (is_on_course(tally, world)) {
        note_action_on_course(tally, world, type, time);
    }
    contest_action(&tally->contest, tally->kind, tally->table.preset, world, type, target);
    if (type == CAROM_ACTION_STRIKE) {
        tally->shots++;
        tally->run = tally->shot.ruling.points > 0 ? tally->run : 0;
        tally->in_hand = tally->kind == CUE_CARROM;
        begin_shot(tally, world);
        return;
    }
    if (type == CAROM_ACTION_ADD_BALL && carom_get_ball(world, target, &ball) == CAROM_OK && ball.name) {
        note_return(tally, ball.name);
    }
    tally->cue = carom_find_ball(world, CUE_BALL_NAME);
    if (is_match(&tally->contest)) {
        const carom_match *match = &tally->contest.match;
        tally->cue = id_of_ball(match, world, carom_match_cue_ball(match));
        tally->in_hand = match->hand != CAROM_HAND_NONE;
    }
}
