#include "viewer/cue/hint.h"

#include "games/base/wall_shape.h"
#include "games/cue/table_plan.h"

#include <carom/shots.h>

#include <stdlib.h>

#define BATCH 4
#define LONGEST_SHOT 60.0 /* seconds */
#define THINNEST_CUT 0.15 /* its cosine */
#define POTS_PER_LINE 10
#define ENOUGH_FINALISTS 12
#define SWEEP_SHOTS 8000
#define SWEEP_HITS 25000 /* bounds its time where shots are costly, as at the break */
#define GOLDEN_SHARE 0.6180339887498949

/* On each line, every mix of these is tried. Throw and the jaws move the best path off the straight one. */
static const double PATH_TURNS[] = {0, 0.025, -0.025, 0.055, -0.055, 0.09, -0.09, 0.012};
static const double SPEED_SHARES[] = {0.26, 0.16, 0.42};
static const double TOP_SHARES[] = {0, -0.8, 0.7};
#define SHOTS_PER_LINE (COUNT_OF(PATH_TURNS) * COUNT_OF(SPEED_SHARES) * COUNT_OF(TOP_SHARES))

/* The largest errors of the trials. */
#define AIM_ERROR (0.2 * HALF_TURN / 180)
#define SPEED_ERROR 0.06
#define TIP_ERROR 0.03

_Static_assert(SHOTS_PER_LINE % BATCH == 0 && ERROR_TRIALS % BATCH == 0, "a batch stays with one line or finalist");

/* From -1 to 1. Each `stream` from 0 to 3 fills that evenly, and apart from the others. */
static double spread(size_t index, int stream)
{
    static const double steps[] = {GOLDEN_SHARE, 0.7548776662466927, 0.5698402909980532, 0.4142135623730951};
    return 2 * fmod(0.5 + (double)index * steps[stream], 1) - 1;
}

static void offer_line(hint *search, pot_line line)
{
    point path = towards(line.ball, line.pocket);
    point approach = towards(search->cue, along(line.ball, direction_of(path), -line.reach));
    double cut = dot(direction_of(path), direction_of(approach));
    line.difficulty = (length_of(path) + line.reach) * (length_of(approach) + line.reach) / cut;
    if (cut < THINNEST_CUT ||
        (search->line_count == MOST_LINES && line.difficulty >= search->lines[MOST_LINES - 1].difficulty)) {
        return;
    }
    search->line_count += search->line_count < MOST_LINES;
    size_t place = search->line_count - 1;
    for (; place > 0 && search->lines[place - 1].difficulty > line.difficulty; place--) {
        search->lines[place] = search->lines[place - 1];
    }
    search->lines[place] = line;
}

static carom_status find_lines(hint *search, const carom_world *world, const carom_ball_arrays *balls)
{
    size_t count = carom_wall_count(world);
    carom_wall_id *walls = calloc(count + 1, sizeof *walls);
    if (!walls) {
        carom_set_error_message("out of memory");
        return CAROM_NO_MEMORY;
    }
    table_plan table;
    plan_table(&table, world);
    carom_list_walls(world, walls, count, NULL);
    for (size_t i = 0; i < count; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, walls[i], &wall) != CAROM_OK || !wall.pocket) {
            continue;
        }
        /* The place to aim at is the pocket's mouth, not its depth. */
        point mouth = search->goal = middle_of(wall_extent(&wall));
        if (table.is_framed) {
            mouth = (point){within(mouth.x, table.play.min.x, table.play.max.x),
                            within(mouth.y, table.play.min.y, table.play.max.y)};
        }
        for (size_t ball = 0; ball < search->ball_count; ball++) {
            if (search->is_on[ball]) {
                offer_line(search, (pot_line){balls->positions[ball], mouth,
                                              balls->radii[ball] + balls->radii[search->cue_index], 0});
            }
        }
    }
    free(walls);
    return CAROM_OK;
}

carom_status hint_begin(hint *search, const carom_world *world, const cue_tally *tally, double top_speed,
                        double tip_limit)
{
    *search = (hint){.top_speed = top_speed, .tip_limit = fmax(tip_limit - 2 * TIP_ERROR, 0), .best.worth = -1};
    if (carom_ball_count(world) > MOST_HINT_BALLS) {
        carom_set_error_message("A hint needs a table with at most 64 balls");
        return CAROM_LIMIT;
    }
    point positions[MOST_HINT_BALLS];
    double radii[MOST_HINT_BALLS];
    carom_ball_arrays balls = carom_ball_arrays_defaults();
    balls.capacity = MOST_HINT_BALLS;
    balls.ids = search->ids;
    balls.positions = positions;
    balls.radii = radii;
    carom_status status = carom_read_balls(world, &balls, &search->ball_count);
    for (size_t i = 0; i < search->ball_count; i++) {
        search->is_on[i] = is_ball_on(tally, world, search->ids[i]);
        if (search->ids[i] == tally->cue) {
            search->cue_index = i;
            search->cue = positions[i];
        }
    }
    status = status == CAROM_OK ? find_lines(search, world, &balls) : status;
    search->stage = status != CAROM_OK ? HINT_NONE : search->line_count > 0 ? HINT_AIMING : HINT_SWEEPING;
    return status;
}

static carom_strike aimed_strike(const hint *search, size_t index)
{
    const pot_line *line = &search->lines[index / SHOTS_PER_LINE];
    size_t mix = index % SHOTS_PER_LINE;
    point path = towards(line->ball, line->pocket);
    point ghost =
        along(line->ball, heading(atan2(path.y, path.x) + PATH_TURNS[mix % COUNT_OF(PATH_TURNS)]), -line->reach);
    mix /= COUNT_OF(PATH_TURNS);
    carom_strike strike = carom_strike_defaults();
    strike.aim = atan2(ghost.y - search->cue.y, ghost.x - search->cue.x);
    strike.speed = search->top_speed * SPEED_SHARES[mix % COUNT_OF(SPEED_SHARES)];
    strike.top = search->tip_limit * TOP_SHARES[mix / COUNT_OF(SPEED_SHARES)];
    return strike;
}

static carom_strike swept_strike(const hint *search, size_t index, bool with_side)
{
    carom_strike strike = carom_strike_defaults();
    strike.aim = HALF_TURN * spread(index, 0);
    strike.speed = search->top_speed * (0.55 + 0.43 * spread(index, 1));
    strike.top = 0.7 * search->tip_limit * spread(index, 2);
    strike.side = with_side ? 0.7 * search->tip_limit * spread(index, 3) : 0;
    return strike;
}

static carom_strike erring_strike(const hint *search, size_t index)
{
    carom_strike strike = search->finalists[index / ERROR_TRIALS].strike;
    size_t trial = index % ERROR_TRIALS;
    strike.aim += AIM_ERROR * (2 * (double)trial / (ERROR_TRIALS - 1) - 1);
    strike.speed *= 1 + SPEED_ERROR * spread(trial, 1);
    strike.top += search->tip_limit > 0 ? TIP_ERROR * spread(trial, 2) : 0;
    strike.side += search->tip_limit > 0 ? TIP_ERROR * spread(trial, 3) : 0;
    return strike;
}

/* `positions` and `pockets` are this shot's. */
static hinted_shot judge(const hint *search, cue_kind kind, const carom_shot_result *result, const point *positions,
                         const carom_wall_id *pockets)
{
    hinted_shot shot = {.ball = CAROM_NO_ID};
    bool cue_is_down = pockets[search->cue_index] != CAROM_NO_ID;
    if (kind == CUE_MINIGOLF) {
        double left = distance(positions[search->cue_index], search->goal);
        shot.worth = cue_is_down ? 1 : 0.5 / (1 + left / distance(search->cue, search->goal));
        return shot;
    }
    if (kind == CUE_THREE_CUSHION) {
        bool scores = result->second_ball != CAROM_NO_ID && result->cushions_before_second >= 3;
        shot.worth = scores ? 1 : 0.25 * (result->first_ball != CAROM_NO_ID);
        return shot;
    }
    bool hits_right = false;
    bool pots_wrong = cue_is_down;
    for (size_t i = 0; i < search->ball_count; i++) {
        hits_right |= search->is_on[i] && search->ids[i] == result->first_ball;
        if (pockets[i] != CAROM_NO_ID && search->is_on[i]) {
            shot.ball = search->ids[i];
        }
        pots_wrong |= pockets[i] != CAROM_NO_ID && !search->is_on[i] && kind != CUE_NINE_BALL;
    }
    /* With nothing to pot, the best shot opens the balls up. */
    double stirring = result->ball_hits / (result->ball_hits + 10.0);
    shot.worth = pots_wrong || !hits_right ? 0.1 * !pots_wrong : shot.ball != CAROM_NO_ID ? 1 : 0.25 + 0.5 * stirring;
    return shot;
}

static void weigh(hint *search, hinted_shot shot, size_t index)
{
    if (search->stage == HINT_TESTING) {
        search->finalists[index / ERROR_TRIALS].survived += shot.worth == 1;
    } else if (shot.worth == 1 && search->finalist_count < MOST_FINALISTS) {
        search->finalists[search->finalist_count++] = shot;
        search->line_pots++;
    } else if (shot.worth < 1 && shot.worth > search->best.worth) {
        search->best = shot;
    }
}

static void enter(hint *search, hint_stage stage)
{
    search->stage = stage == HINT_TESTING && search->finalist_count == 0 ? HINT_DONE : stage;
    search->step = 0;
}

/* Of equally safe shots the softest wins. */
static void choose_best(hint *search)
{
    search->best = search->finalists[0];
    for (const hinted_shot *shot = search->finalists; shot < search->finalists + search->finalist_count; shot++) {
        if (shot->survived > search->best.survived ||
            (shot->survived == search->best.survived && shot->strike.speed < search->best.strike.speed)) {
            search->best = *shot;
        }
    }
}

static void move_on(hint *search)
{
    bool is_full = search->finalist_count == MOST_FINALISTS;
    search->step += BATCH;
    if (search->stage == HINT_AIMING) {
        if (search->line_pots >= POTS_PER_LINE || search->step % SHOTS_PER_LINE == 0) {
            search->step = (search->step + SHOTS_PER_LINE - 1) / SHOTS_PER_LINE * SHOTS_PER_LINE;
            search->line_pots = 0;
        }
        if (is_full || search->step == search->line_count * SHOTS_PER_LINE) {
            enter(search, search->finalist_count >= ENOUGH_FINALISTS ? HINT_TESTING : HINT_SWEEPING);
        }
    } else if (search->stage == HINT_SWEEPING &&
               (is_full || search->step >= SWEEP_SHOTS || (search->hits >= SWEEP_HITS && search->finalist_count > 0))) {
        enter(search, HINT_TESTING);
    } else if (search->stage == HINT_TESTING && search->step == search->finalist_count * ERROR_TRIALS) {
        choose_best(search);
        enter(search, HINT_DONE);
    }
}

carom_status hint_step(hint *search, const carom_world *world, const cue_tally *tally)
{
    carom_strike strikes[BATCH];
    carom_shot_result results[BATCH];
    point positions[BATCH * MOST_HINT_BALLS];
    carom_wall_id pockets[BATCH * MOST_HINT_BALLS];
    for (size_t i = 0; i < BATCH; i++) {
        size_t index = search->step + i;
        strikes[i] = search->stage == HINT_AIMING     ? aimed_strike(search, index)
                     : search->stage == HINT_SWEEPING ? swept_strike(search, index, tally->kind == CUE_THREE_CUSHION)
                                                      : erring_strike(search, index);
    }
    carom_shots_def shots = carom_shots_defaults();
    shots.ball = tally->cue;
    shots.strikes = strikes;
    shots.count = BATCH;
    shots.max_duration = LONGEST_SHOT;
    shots.threads = 1;
    shots.results = results;
    shots.positions = positions;
    shots.pockets = pockets;
    carom_status status = carom_play_shots(world, &shots);
    if (status != CAROM_OK) {
        search->stage = HINT_NONE;
        return status;
    }
    for (size_t i = 0; i < BATCH; i++) {
        size_t first = i * search->ball_count;
        hinted_shot shot = judge(search, tally->kind, &results[i], positions + first, pockets + first);
        shot.strike = strikes[i];
        search->hits += results[i].ball_hits + results[i].wall_hits;
        weigh(search, shot, search->step + i);
    }
    move_on(search);
    return CAROM_OK;
}
