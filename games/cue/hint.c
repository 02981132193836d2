#include "games/cue/hint.h"

#include "games/base/failure.h"
#include "games/base/vector.h"
#include "games/base/wall_shape.h"
#include "games/cue/stroke.h"
#include "games/cue/table_plan.h"
#include "games/golf/putt.h"

#include <carom/shots.h>

#include <stdlib.h>

#define BATCH 4             /* shots in a step */
#define LONGEST_SHOT 60.0   /* seconds */
#define THINNEST_CUT 0.15   /* the cosine of the widest angle between the cue ball's way and the ball's */
#define POTS_PER_LINE 10    /* finalists, after which the next line has its turn */
#define ENOUGH_FINALISTS 12 /* to go without a sweep */
#define SWEEP_SHOTS 8000
#define SWEEP_PUTTS 1200 /* on a course, where a putt that only comes near is good too */
#define SWEEP_HITS 25000 /* impacts, which bound a sweep's time where shots are costly, as at the break */
#define GOLDEN_SHARE 0.6180339887498949

/* On each line, every mix of these is tried: radians off the straight path to the pocket, which throw and the jaws call
 * for; shares of the top speed; and shares of the tip's limit, for follow and draw. */
static const double PATH_TURNS[] = {0, 0.025, -0.025, 0.055, -0.055, 0.09, -0.09, 0.012};
static const double SPEED_SHARES[] = {0.26, 0.16, 0.42};
static const double TOP_SHARES[] = {0, -0.8, 0.7};
#define SHOTS_PER_LINE (COUNT_OF(PATH_TURNS) * COUNT_OF(SPEED_SHARES) * COUNT_OF(TOP_SHARES))

/* A sweep's strikes, in shares of the top speed and of the tip's limit. */
#define SWEEP_SPEED 0.55
#define SWEEP_SPEED_SPREAD 0.43
#define SWEEP_TIP 0.7

/* The elevations of a sweep from a mat. Every other stroke is a putt. */
#define SWEEP_CHIP (50 * DEGREE)
#define SWEEP_CHIP_SPREAD (15 * DEGREE)

/* The worth of shots that do not score, which decides the hint where none does. */
#define HARMLESS_WORTH 0.1  /* it pots nothing wrong */
#define FAIR_HIT_WORTH 0.25 /* it also hits a ball that is on */
#define SCATTER_WORTH 0.5   /* at most this much more, the more it breaks the balls up */
#define SCATTER_HITS 10.0   /* between balls, which earn half of that */
#define NEAR_HOLE_WORTH 0.5 /* in minigolf, if it stops at the very edge */

/* The largest errors of the trials: in radians, in shares of the speed, and in radii. */
#define AIM_ERROR (0.2 * HALF_TURN / 180)
#define SPEED_ERROR 0.06
#define TIP_ERROR 0.03

_Static_assert(SHOTS_PER_LINE % BATCH == 0 && ERROR_TRIALS % BATCH == 0, "a batch stays with one line or finalist");

/* A number from -1 to 1. As `index` counts up they cover that range evenly, in a different order for each `stream` from
 * 0 to 3, since the steps are unrelated irrational numbers. */
static double spread(size_t index, int stream)
{
    static const double steps[] = {GOLDEN_SHARE, 0.7548776662466927, 0.5698402909980532, 0.4142135623730951};
    return 2 * fmod(0.5 + (double)index * steps[stream], 1) - 1;
}

static bool is_on(const hint *search, size_t ball)
{
    return ball != search->cue_index && is_rank_on(&search->on, search->ranks[ball]);
}

/* Keeps the line if it is among the easiest. */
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
        return out_of_memory();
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
            mouth = kept_in(table.play, mouth);
        }
        for (size_t ball = 0; ball < search->ball_count; ball++) {
            if (is_on(search, ball)) {
                offer_line(search, (pot_line){balls->positions[ball], mouth,
                                              balls->radii[ball] + balls->radii[search->cue_index], 0});
            }
        }
    }
    free(walls);
    return CAROM_OK;
}

static hint_stage first_stage(const hint *search)
{
    return search->line_count > 0 ? HINT_AIMING : HINT_SWEEPING;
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
    search->on = next_balls_on(tally, world);
    for (size_t i = 0; i < search->ball_count; i++) {
        carom_ball_def ball = carom_ball_defaults();
        carom_get_ball(world, search->ids[i], &ball);
        search->ranks[i] = ball_rank(tally->kind, ball.name);
        if (search->ids[i] == tally->cue) {
            search->cue_index = i;
            search->cue = positions[i];
        }
    }
    search->is_on_course = find_hole_in_play(tally, world, &search->hole);
    search->may_chip = search->is_on_course && may_chip_from(world, &search->hole, search->cue);
    status = status == CAROM_OK && !search->is_on_course ? find_lines(search, world, &balls) : status;
    search->stage = status != CAROM_OK ? HINT_NONE : first_stage(search);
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
    strike.speed = search->top_speed * (SWEEP_SPEED + SWEEP_SPEED_SPREAD * spread(index, 1));
    strike.top = SWEEP_TIP * search->tip_limit * spread(index, 2);
    strike.side = with_side ? SWEEP_TIP * search->tip_limit * spread(index, 3) : 0;
    strike.elevation = search->may_chip && index % 2 ? SWEEP_CHIP + SWEEP_CHIP_SPREAD * spread(index, 2) : 0;
    return strike;
}

static carom_strike erring_strike(const hint *search, size_t index)
{
    carom_strike strike = search->finalists[index / ERROR_TRIALS].strike;
    size_t trial = index % ERROR_TRIALS;
    strike.elevation = search->may_chip ? strike.elevation : 0; /* it is fitted afresh */
    strike.aim += AIM_ERROR * (2 * (double)trial / (ERROR_TRIALS - 1) - 1);
    strike.speed *= 1 + SPEED_ERROR * spread(trial, 1);
    strike.top += search->tip_limit > 0 ? TIP_ERROR * spread(trial, 2) : 0;
    strike.side += search->tip_limit > 0 ? TIP_ERROR * spread(trial, 3) : 0;
    /* The computer player may use all of the tip's range, which leaves no room for an error outwards. */
    double excess = fmax(hypot(strike.side, strike.top) / (search->tip_limit + 2 * TIP_ERROR), 1);
    strike.side /= excess;
    strike.top /= excess;
    return strike;
}

/* `stop` is where the cue ball ends. */
static double worth_of_miss(const hint *search, const verdict *ruling, const carom_shot_result *facts, bool hit_ball_on,
                            point stop)
{
    if (ruling->left_table) {
        return 0;
    }
    if (search->on.kind == CUE_MINIGOLF) {
        return NEAR_HOLE_WORTH / (1 + distance(stop, search->goal) / distance(search->cue, search->goal));
    }
    if (search->on.kind == CUE_THREE_CUSHION) {
        return ruling->hit_a_ball ? FAIR_HIT_WORTH : 0;
    }
    if (ruling->scratched || ruling->potted_wrong_ball) {
        return 0;
    }
    double scatter = facts->ball_hits / (facts->ball_hits + SCATTER_HITS);
    return hit_ball_on ? FAIR_HIT_WORTH + SCATTER_WORTH * scatter : HARMLESS_WORTH;
}

static hinted_shot rate_shot(const hint *search, const carom_shots_def *batch, size_t index)
{
    const carom_shot_result *facts = &batch->results[index];
    const size_t row = index * search->ball_count;
    const bool is_for_pots = search->on.kind != CUE_MINIGOLF && search->on.kind != CUE_THREE_CUSHION;
    hinted_shot shot = {.strike = batch->strikes[index], .ball = CAROM_NO_ID};
    bool hit_ball_on = false;
    for (size_t i = 0; i < search->ball_count; i++) {
        hit_ball_on |= is_on(search, i) && search->ids[i] == facts->first_ball;
        if (is_for_pots && is_on(search, i) && batch->pockets[row + i] != CAROM_NO_ID) {
            shot.ball = search->ids[i];
        }
    }
    batch_balls balls = {search->ball_count, search->cue_index, search->ranks};
    verdict ruling = judge_batch_shot(&search->on, &balls, batch, index);
    point stop = batch->positions[row + search->cue_index];
    shot.worth =
        shot_scores(&ruling, &search->on, hit_ball_on) ? 1 : worth_of_miss(search, &ruling, facts, hit_ball_on, stop);
    return shot;
}

static void keep_if_good(hint *search, hinted_shot shot, size_t index)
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
               (is_full || search->step >= (search->is_on_course ? SWEEP_PUTTS : SWEEP_SHOTS) ||
                (search->hits >= SWEEP_HITS && search->finalist_count > 0))) {
        enter(search, HINT_TESTING);
    } else if (search->stage == HINT_TESTING && search->step == search->finalist_count * ERROR_TRIALS) {
        choose_best(search);
        enter(search, HINT_DONE);
    }
}

static carom_status try_putts(hint *search, const carom_world *world, const carom_strike strikes[BATCH])
{
    carom_ball_id ball = search->ids[search->cue_index];
    double way = way_to_cup(world, &search->hole, ball, search->cue);
    for (size_t i = 0; i < BATCH; i++) {
        putt_end end;
        carom_status status = try_putt(world, &search->hole, ball, &strikes[i], &end);
        if (status != CAROM_OK) {
            return status;
        }
        hinted_shot shot = {strikes[i], end.pocket == search->hole.cup, CAROM_NO_ID, 0};
        if (end.pocket == CAROM_NO_ID && !end.is_lost) {
            shot.worth = NEAR_HOLE_WORTH * way / (way + way_to_cup(world, &search->hole, ball, end.place));
        }
        keep_if_good(search, shot, search->step + i);
    }
    return CAROM_OK;
}

/* At most BATCH of them. */
static carom_status try_shots(hint *search, const carom_world *world, const carom_strike *strikes, size_t count)
{
    carom_shot_result results[BATCH];
    point positions[BATCH * MOST_HINT_BALLS];
    carom_wall_id pockets[BATCH * MOST_HINT_BALLS];
    carom_shots_def shots = carom_shots_defaults();
    shots.ball = search->ids[search->cue_index];
    shots.strikes = strikes;
    shots.count = count;
    shots.max_duration = LONGEST_SHOT;
    shots.threads = 1;
    shots.results = results;
    shots.positions = positions;
    shots.pockets = pockets;
    carom_status status = carom_play_shots(world, &shots);
    for (size_t i = 0; status == CAROM_OK && i < count; i++) {
        search->hits += results[i].ball_hits + results[i].wall_hits;
        keep_if_good(search, rate_shot(search, &shots, i), search->step + i);
    }
    return status;
}

carom_status hint_consider(hint *search, const carom_world *world, const carom_strike *strike)
{
    carom_status status = CAROM_OK;
    if (strike) {
        carom_strike played = *strike;
        played.speed = fmin(played.speed, search->top_speed);
        played = fitted_strike(played, room_for_cue(search->on.kind, world, search->ids[search->cue_index], &played));
        status = try_shots(search, world, &played, 1);
    }
    enter(search, status != CAROM_OK ? HINT_NONE : search->finalist_count > 0 ? HINT_TESTING : first_stage(search));
    return status;
}

carom_status hint_step(hint *search, const carom_world *world)
{
    carom_strike strikes[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        size_t index = search->step + i;
        strikes[i] = search->stage == HINT_AIMING ? aimed_strike(search, index)
                     : search->stage == HINT_SWEEPING
                         ? swept_strike(search, index, search->on.kind == CUE_THREE_CUSHION)
                         : erring_strike(search, index);
        strikes[i] = fitted_strike(strikes[i],
                                   room_for_cue(search->on.kind, world, search->ids[search->cue_index], &strikes[i]));
    }
    carom_status status =
        search->is_on_course ? try_putts(search, world, strikes) : try_shots(search, world, strikes, BATCH);
    if (status != CAROM_OK) {
        search->stage = HINT_NONE;
        return status;
    }
    move_on(search);
    return CAROM_OK;
}
