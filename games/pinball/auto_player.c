#include "games/pinball/auto_player.h"

/* In seconds. */
#define SHORTEST_GLANCE 0.005 /* from one look at the table to the next, unless a shot is due */
#define LONGEST_GLANCE 0.1
#define REACTION 0.022     /* it flips this long before a falling ball arrives, since the flipper needs time to start */
#define FLIP_TIME 0.14     /* for which it holds a button to shoot */
#define FALL_TIME 0.07     /* for which it then lets the flipper fall */
#define CRADLE_TIME 2.5    /* for which it waits for a ball to settle on a raised flipper */
#define CLOSE_ENOUGH 0.001 /* to the moment of a shot */
#define FLIP_ERROR 0.02    /* the most by which its timing is off; the standard deviation is 0.41 of that */
#define PULL_ERROR 0.06
#define PRACTICE_PAUSE 0.05 /* from one shot on a copy of the table to the next */
#define PLUNGER_PAUSE 0.8
#define NUDGE_PAUSE 0.12
#define PAUSE_BETWEEN_GAMES 2.0

/* In flipper lengths a second. */
#define FALLING_SPEED 5   /* towards a flipper, above which a ball falls onto it and does not roll along it */
#define CRADLE_SPEED 4.5  /* of the fastest ball that it tries to catch */
#define SETTLED_SPEED 0.3 /* of a ball that it has caught */
#define SURPRISE_SPEED 20 /* that a slingshot may add between two looks */

/* Places along a flipper, in its lengths from the pivot. */
#define RANDOM_AIMS ((carom_range){0.15, 0.9})
#define ROLLING_REACH ((carom_range){-0.4, 1.1})  /* in which it attends to a rolling ball */
#define FALLING_REACH ((carom_range){0.15, 1.25}) /* in which it flips at a falling ball */
#define HEEL 0.2                                  /* up to which it starts to catch a ball, and where one settles */
#define LAST_CHANCE 0.8                           /* past which it does not wait for a ball that rolls backwards */
#define FLIPPER_SPAN 0.9                          /* from its middle: all of these lie within that */

/* In ball radii. */
#define FLIP_HEIGHTS ((carom_range){-1, 2.4}) /* above a flipper */
#define NUDGE_HEIGHTS ((carom_range){3, 8})   /* above an outlane */
#define NUDGE_HALF_WIDTH 1.5

#define WHIM_CHANCE 0.15 /* of a shot at random, which keeps its games varied */
#define CRADLE_CHANCE 0.8
#define NUDGE_CHANCE 0.3
#define NUDGE ((point){0.8, 0.6}) /* for an outlane on the left */

#define RANDOM_PULLS ((carom_range){0.5, 1.1}) /* in times that the plunger takes to be drawn fully */

/* What it sees at one look. */
typedef struct sight {
    const game_editor *editor;
    const pinball_tally *tally;
    double now, radius;
    ball_motions balls;
} sight;

static bool is_inside(double value, carom_range range)
{
    return value > range.low && value < range.high;
}

/* By a linear congruential generator with Knuth's constants. */
static double random_in(auto_player *player, carom_range range)
{
    player->seed = player->seed * 6364136223846793005U + 1442695040888963407U;
    return range.low + (range.high - range.low) * (double)(player->seed >> 11) * 0x1p-53;
}

static bool by_chance(auto_player *player, double chance)
{
    return random_in(player, (carom_range){0, 1}) < chance;
}

/* Small errors are likelier than large ones. */
static double random_error(auto_player *player, double most)
{
    double late = random_in(player, (carom_range){0, most});
    return late - random_in(player, (carom_range){0, most});
}

void reset_auto_player(auto_player *player)
{
    player->is_awake = player->knows_table = false;
}

void calm_auto_player(auto_player *player)
{
    player->is_awake = false;
}

/* Negative if it has nothing to aim at, or does not care to. */
static double choose_aim(auto_player *player, const sight *seen, const lesson *known, double least, double error)
{
    return known && !by_chance(player, WHIM_CHANCE) ? best_aim(known, seen->tally, least, error) : -1;
}

static intent plan_shot(auto_player *player, const sight *seen, int index, size_t slot)
{
    const flipper_frame *flipper = &player->flippers.items[index];
    const ball_motion *ball = &seen->balls.items[slot];
    double speed = fmax(0, dot(ball->velocity, flipper->facing));
    double aim = choose_aim(player, seen, nearest_lesson(&player->lessons, flipper->id, speed),
                            place_along(flipper, ball->position), FLIP_ERROR);
    intent plan = {true, index, seen->balls.ids[slot], .aim = aim >= 0 ? aim : random_in(player, RANDOM_AIMS)};
    plan.slip = random_error(player, FLIP_ERROR);
    return plan;
}

static bool is_over(const flipper_frame *flipper, const sight *seen, point position, carom_range reach)
{
    return is_inside(place_along(flipper, position), reach) &&
           is_inside(dot(towards(flipper->pivot, position), flipper->up) / seen->radius, FLIP_HEIGHTS);
}

static bool falls_on(const flipper_frame *flipper, const ball_motion *ball)
{
    return dot(ball->velocity, flipper->up) < -FALLING_SPEED * flipper->length;
}

/* Makes a plan for a ball that has come onto a flipper. */
static void greet_ball(auto_player *player, hand *side, const sight *seen, int index, size_t slot)
{
    const flipper_frame *flipper = &player->flippers.items[index];
    const ball_motion *ball = &seen->balls.items[slot];
    bool is_at_heel = place_along(flipper, ball->position) < HEEL;
    side->plan = plan_shot(player, seen, index, slot);
    side->plan.will_cradle =
        is_at_heel && length_of(ball->velocity) < CRADLE_SPEED * flipper->length && by_chance(player, CRADLE_CHANCE);
    if (is_at_heel && !side->plan.will_cradle && rolls_along(flipper, ball, seen->radius)) {
        notice_feed(&player->lessons, flipper, ball);
    }
}

/* True if a ball is about to fall on one of this hand's flippers. It makes a plan for one that rolls there. */
static bool look_over_flippers(auto_player *player, hand *side, const sight *seen)
{
    bool must_flip = false;
    for (int index = 0; index < player->flippers.count; index++) {
        const flipper_frame *flipper = &player->flippers.items[index];
        for (size_t i = 0; flipper->is_left == (side == player->hands) && i < seen->balls.count; i++) {
            const ball_motion *ball = &seen->balls.items[i];
            if (!is_on_level(flipper, ball, seen->radius)) {
                continue;
            }
            if (falls_on(flipper, ball)) {
                must_flip |= is_over(flipper, seen, along(ball->position, ball->velocity, REACTION), FALLING_REACH);
            } else if (!side->plan.is_set && is_over(flipper, seen, ball->position, ROLLING_REACH)) {
                greet_ball(player, side, seen, index, i);
            }
        }
    }
    return must_flip;
}

/* The slot of the ball that a plan is for, or -1 if that has left the flipper. */
static int slot_of(const auto_player *player, const intent *plan, const sight *seen)
{
    const flipper_frame *flipper = &player->flippers.items[plan->flipper];
    for (size_t i = 0; plan->is_set && i < seen->balls.count; i++) {
        const ball_motion *ball = &seen->balls.items[i];
        if (seen->balls.ids[i] == plan->ball && is_on_level(flipper, ball, seen->radius) &&
            is_inside(place_along(flipper, ball->position), ROLLING_REACH) &&
            distance(flipper->pivot, ball->position) < ROLLING_REACH.high * flipper->length + seen->radius) {
            return (int)i;
        }
    }
    return -1;
}

static double time_to_shot(const flipper_frame *flipper, const intent *plan, const ball_motion *ball)
{
    double speed = dot(ball->velocity, flipper->facing);
    if (speed < 0) {
        return place_along(flipper, ball->position) > LAST_CHANCE ? 0 : INFINITY;
    }
    return time_to_aim(flipper, ball->position, ball->velocity, plan->aim + plan->slip * speed / flipper->length);
}

static void set_button(auto_player *player, hand *side, const sight *seen, bool is_down, double duration)
{
    side->is_down = is_down;
    side->busy_until = seen->now + duration;
    hold_button(seen->editor, side == player->hands ? ROLE_LEFT_FLIPPER : ROLE_RIGHT_FLIPPER, is_down);
}

/* Lets the flipper fall, unless it holds a ball that has yet to settle. */
static void ease_off(auto_player *player, hand *side, const sight *seen)
{
    int slot = slot_of(player, &side->plan, seen);
    if (slot >= 0) {
        const flipper_frame *flipper = &player->flippers.items[side->plan.flipper];
        const ball_motion *ball = &seen->balls.items[slot];
        if (seen->now < side->cradle_end && (length_of(ball->velocity) > SETTLED_SPEED * flipper->length ||
                                             place_along(flipper, ball->position) > HEEL)) {
            side->busy_until = seen->now + LONGEST_GLANCE;
            return;
        }
        side->plan = plan_shot(player, seen, side->plan.flipper, (size_t)slot);
    }
    set_button(player, side, seen, false, FALL_TIME);
}

/* Returns the time until a shot that it plans, or INFINITY. */
static double work_button(auto_player *player, hand *side, const sight *seen)
{
    if (seen->now < side->busy_until) {
        return INFINITY;
    }
    if (side->is_down) {
        ease_off(player, side, seen);
        return INFINITY;
    }
    side->plan.is_set = slot_of(player, &side->plan, seen) >= 0;
    double wait = look_over_flippers(player, side, seen) ? 0 : INFINITY;
    int slot = slot_of(player, &side->plan, seen);
    if (wait > 0 && slot >= 0 && side->plan.will_cradle) {
        side->cradle_end = seen->now + CRADLE_TIME;
        set_button(player, side, seen, true, FLIP_TIME);
        return INFINITY;
    }
    if (wait > 0 && slot >= 0) {
        wait = time_to_shot(&player->flippers.items[side->plan.flipper], &side->plan, &seen->balls.items[slot]);
    }
    if (wait >= CLOSE_ENOUGH) {
        return wait;
    }
    side->plan.is_set = false;
    set_button(player, side, seen, true, FLIP_TIME);
    return INFINITY;
}

static carom_wall_id plunger_of(const pinball_layout *table)
{
    int index = nth_fixture(table, ROLE_PLUNGER, 0);
    return index >= 0 ? table->fixtures[index].id : CAROM_NO_ID;
}

static void work_plunger(auto_player *player, const sight *seen)
{
    if (seen->now < player->plunger_time) {
        return;
    }
    carom_wall_id id = plunger_of(&seen->tally->table);
    carom_part_def plunger;
    player->plunger_time = seen->now + PLUNGER_PAUSE;
    if (player->is_pulling) {
        player->is_pulling = false;
        hold_button(seen->editor, ROLE_PLUNGER, false);
    } else if (waits_for_player(seen->tally, seen->editor->world) &&
               carom_get_part(seen->editor->world, id, &plunger) == CAROM_OK && plunger.travel == 0) {
        double aim = choose_aim(player, seen, nearest_lesson(&player->lessons, id, 0), 0, PULL_ERROR);
        double pull = plunger.delay * (aim >= 0 ? aim : random_in(player, RANDOM_PULLS));
        player->is_pulling = true;
        player->plunger_time = seen->now + pull + random_error(player, PULL_ERROR);
        hold_button(seen->editor, ROLE_PLUNGER, true);
    }
}

/* Nudges when a ball is about to go down this outlane. Now and then it overdoes that, and tilts. */
static void fend_off(auto_player *player, const sight *seen, point outlane)
{
    for (size_t i = 0; i < seen->balls.count && seen->now >= player->nudge_time; i++) {
        const ball_motion *ball = &seen->balls.items[i];
        point offset = times(towards(outlane, ball->position), 1 / seen->radius);
        if (fabs(offset.x) < NUDGE_HALF_WIDTH && is_inside(offset.y, NUDGE_HEIGHTS) && ball->height < seen->radius) {
            player->nudge_time = seen->now + NUDGE_PAUSE;
            if (by_chance(player, NUDGE_CHANCE)) {
                nudge_cabinet(seen->editor,
                              (point){outlane.x < seen->tally->table.home.x ? NUDGE.x : -NUDGE.x, NUDGE.y});
            }
        }
    }
}

/* The least time in which any ball could come within this flipper's reach. */
static double time_to_spare(const flipper_frame *flipper, const ball_motions *balls)
{
    point middle = along(flipper->pivot, flipper->facing, flipper->length / 2);
    double least = INFINITY;
    for (size_t i = 0; i < balls->count; i++) {
        double speed = length_of(balls->items[i].velocity);
        double way = distance(middle, balls->items[i].position) - FLIPPER_SPAN * flipper->length - speed * REACTION;
        least = fmin(least, way / (speed + SURPRISE_SPEED * flipper->length));
    }
    return least;
}

static double time_to_next_look(const auto_player *player, const sight *seen)
{
    double glance = fmin(LONGEST_GLANCE, player->plunger_time - seen->now);
    for (int i = 0; i < player->flippers.count; i++) {
        const flipper_frame *flipper = &player->flippers.items[i];
        double busy = player->hands[!flipper->is_left].busy_until - seen->now;
        glance = fmin(glance, busy > 0 ? busy : time_to_spare(flipper, &seen->balls));
    }
    return fmax(glance, SHORTEST_GLANCE);
}

static void wake(auto_player *player, const sight *seen)
{
    const pinball_layout *table = &seen->tally->table;
    player->is_awake = true;
    player->is_pulling = false;
    player->next_look = player->plunger_time = player->nudge_time = player->practice_time = seen->now;
    for (hand *side = player->hands; side < player->hands + 2; side++) {
        *side = (hand){0};
        set_button(player, side, seen, false, 0);
    }
    hold_button(seen->editor, ROLE_PLUNGER, false);
    if (!player->knows_table) {
        player->knows_table = true;
        find_flippers(&player->flippers, seen->editor->world);
        open_lessons(&player->lessons, &player->flippers, plunger_of(table), &table->ball);
    }
}

double run_auto_player(auto_player *player, const game_editor *editor)
{
    const pinball_tally *tally = editor->tally;
    sight seen;
    seen.editor = editor;
    seen.tally = tally;
    seen.now = carom_time(editor->world);
    seen.radius = tally->table.ball.radius;
    if (!player->is_awake) {
        wake(player, &seen);
    }
    if (seen.now < player->next_look) {
        return player->next_look;
    }
    if (tally->game.is_over && seen.now >= tally->serve_time + PAUSE_BETWEEN_GAMES) {
        start_game(editor, true);
    }
    if (!player->never_aims && seen.now >= player->practice_time) {
        player->practice_time = seen.now + PRACTICE_PAUSE;
        practise(&player->lessons, &player->flippers, tally, editor->world);
    }
    read_motions(&seen.balls, editor->world);
    double wait = work_button(player, &player->hands[0], &seen);
    wait = fmin(wait, work_button(player, &player->hands[1], &seen));
    work_plunger(player, &seen);
    for (const fixture *part = tally->table.fixtures; part < tally->table.fixtures + tally->table.count; part++) {
        if (part->kind == ROLE_OUTLANE) {
            fend_off(player, &seen, part->place);
        }
    }
    player->next_look = seen.now + fmin(wait, time_to_next_look(player, &seen));
    return player->next_look;
}
