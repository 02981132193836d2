#include "games/pinball/auto_player.h"

/* In seconds. */
#define SHORTEST_GLANCE 0.005 /* from one look at the table to the next */
#define LONGEST_GLANCE 0.1
#define REACTION 0.022  /* it flips this long before a ball arrives, since the flipper needs time to start */
#define FLIP_TIME 0.14  /* for which it holds a button to shoot */
#define FALL_TIME 0.07  /* for which it then lets the flipper fall */
#define CRADLE_TIME 2.0 /* for which it holds one to catch a ball */
#define PLUNGER_PAUSE 0.8
#define NUDGE_PAUSE 0.12
#define PAUSE_BETWEEN_GAMES 2.0

/* In flipper lengths a second. */
#define FALLING_SPEED 5   /* towards a flipper, above which a ball falls onto it and does not roll along it */
#define CRADLE_SPEED 4    /* of the fastest ball that it tries to catch */
#define SURPRISE_SPEED 20 /* that a slingshot may add between two looks */

/* Places along a flipper, in its lengths from the pivot. */
#define AIMS ((carom_range){0.3, 0.95})           /* at one of which it shoots a rolling ball */
#define ROLLING_REACH 1.1                         /* beyond which it lets a rolling ball go */
#define FALLING_REACH ((carom_range){0.15, 1.25}) /* in which it flips at a falling ball */
#define CRADLE_REACH ((carom_range){-0.4, 0.2})   /* in which it starts to catch one */
#define FLIPPER_SPAN 0.8                          /* from its middle: all of these lie within that */

/* In ball radii. */
#define FLIP_HEIGHTS ((carom_range){-1, 2.4}) /* above a flipper */
#define CRADLE_HEIGHTS ((carom_range){0, 4})
#define NUDGE_HEIGHTS ((carom_range){3, 8}) /* above an outlane */
#define NUDGE_HALF_WIDTH 1.5

#define CRADLE_CHANCE 0.5
#define NUDGE_CHANCE 0.3
#define NUDGE ((point){0.8, 0.6}) /* for an outlane on the left */

/* In times that the plunger takes to be drawn fully. */
#define SHORTEST_PULL 0.67
#define PULL_SPREAD 0.35

static bool is_inside(double value, carom_range range)
{
    return value > range.low && value < range.high;
}

/* From `low` to `high`, by a linear congruential generator with Knuth's constants. */
static double random_between(auto_player *player, double low, double high)
{
    player->seed = player->seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(player->seed >> 11) * 0x1p-53;
}

void reset_auto_player(auto_player *player)
{
    *player = (auto_player){.seed = player->seed};
}

static void plan_shot(auto_player *player, hand *side, bool may_cradle)
{
    side->aim = random_between(player, AIMS.low, AIMS.high);
    side->will_cradle = may_cradle && random_between(player, 0, 1) < CRADLE_CHANCE;
}

/* For how long to hold a flipper up for a ball; 0 to leave it. */
static double choose_hold(const hand *side, const fixture *flipper, double radius, point position, point velocity)
{
    point up = times(across(flipper->facing), flipper->kind == ROLE_LEFT_FLIPPER ? 1 : -1);
    point soon = towards(flipper->place, along(position, velocity, REACTION));
    double out = dot(soon, flipper->facing) / flipper->size;
    double height = dot(soon, up) / radius;
    if (side->will_cradle && is_inside(out, CRADLE_REACH) && is_inside(height, CRADLE_HEIGHTS) &&
        length_of(velocity) < CRADLE_SPEED * flipper->size) {
        return CRADLE_TIME;
    }
    bool falls = dot(velocity, up) < -FALLING_SPEED * flipper->size;
    /* It lets a slow ball between the tips go, or it would juggle that for ever. */
    carom_range reach = falls ? FALLING_REACH : (carom_range){side->aim, ROLLING_REACH};
    return is_inside(out, reach) && is_inside(height, FLIP_HEIGHTS) ? FLIP_TIME : 0;
}

static void work_button(auto_player *player, const game_editor *editor, role kind, const ball_survey *balls, double now)
{
    const pinball_layout *table = &((const pinball_tally *)editor->tally)->table;
    hand *side = &player->hands[kind];
    if (now < side->busy_until) {
        return;
    }
    double hold = 0;
    for (const fixture *part = table->fixtures; part < table->fixtures + table->count && !side->is_down; part++) {
        for (size_t i = 0; part->kind == kind && i < balls->count; i++) {
            hold = fmax(hold, choose_hold(side, part, table->ball.radius, balls->positions[i], balls->velocities[i]));
        }
    }
    if (hold > 0) {
        plan_shot(player, side, hold < CRADLE_TIME);
    }
    if (hold > 0 || side->is_down) {
        side->is_down = hold > 0;
        side->busy_until = now + fmax(hold, FALL_TIME);
        hold_button(editor, kind, side->is_down);
    }
}

static void work_plunger(auto_player *player, const game_editor *editor, double now)
{
    const pinball_tally *tally = editor->tally;
    carom_part_def plunger;
    if (now < player->plunger_time) {
        return;
    }
    player->plunger_time = now + PLUNGER_PAUSE;
    if (player->is_pulling) {
        player->is_pulling = false;
        hold_button(editor, ROLE_PLUNGER, false);
    } else if (waits_for_player(tally, editor->world) &&
               carom_get_part(editor->world, tally->table.fixtures[nth_fixture(&tally->table, ROLE_PLUNGER, 0)].id,
                              &plunger) == CAROM_OK &&
               plunger.travel == 0) {
        /* Mostly short of full strength, to try for the lanes. */
        double effort = random_between(player, 0, 1);
        player->is_pulling = true;
        player->plunger_time = now + plunger.delay * (SHORTEST_PULL + PULL_SPREAD * effort * effort * effort);
        hold_button(editor, ROLE_PLUNGER, true);
    }
}

/* Nudges when a ball is about to go down this outlane. Now and then it overdoes that, and tilts. */
static void fend_off(auto_player *player, const game_editor *editor, const fixture *outlane, const ball_survey *balls,
                     double now)
{
    const pinball_layout *table = &((const pinball_tally *)editor->tally)->table;
    double radius = table->ball.radius;
    for (size_t i = 0; i < balls->count && now >= player->nudge_time; i++) {
        point offset = times(towards(outlane->place, balls->positions[i]), 1 / radius);
        if (fabs(offset.x) < NUDGE_HALF_WIDTH && is_inside(offset.y, NUDGE_HEIGHTS)) {
            player->nudge_time = now + NUDGE_PAUSE;
            if (random_between(player, 0, 1) < NUDGE_CHANCE) {
                nudge_cabinet(editor, (point){outlane->place.x < table->home.x ? NUDGE.x : -NUDGE.x, NUDGE.y});
            }
        }
    }
}

/* The least time in which any ball could come within this flipper's reach. */
static double time_to_spare(const fixture *flipper, const ball_survey *balls)
{
    point middle = along(flipper->place, flipper->facing, flipper->size / 2);
    double least = INFINITY;
    for (size_t i = 0; i < balls->count; i++) {
        double speed = length_of(balls->velocities[i]);
        double way = distance(middle, balls->positions[i]) - FLIPPER_SPAN * flipper->size - speed * REACTION;
        least = fmin(least, way / (speed + SURPRISE_SPEED * flipper->size));
    }
    return least;
}

static void wake(auto_player *player, const game_editor *editor, double now)
{
    player->is_awake = true;
    player->next_look = player->plunger_time = player->nudge_time = now;
    for (role kind = ROLE_LEFT_FLIPPER; kind <= ROLE_RIGHT_FLIPPER; kind++) {
        player->hands[kind].busy_until = now;
        plan_shot(player, &player->hands[kind], true);
        hold_button(editor, kind, false);
    }
    hold_button(editor, ROLE_PLUNGER, false);
}

double run_auto_player(auto_player *player, const game_editor *editor)
{
    const pinball_tally *tally = editor->tally;
    double now = carom_time(editor->world);
    if (!player->is_awake) {
        wake(player, editor, now);
    }
    if (now < player->next_look) {
        return player->next_look;
    }
    if (tally->game.is_over && now >= tally->serve_time + PAUSE_BETWEEN_GAMES) {
        start_game(editor, true);
    }
    ball_survey balls;
    survey_balls(&balls, editor->world);
    work_button(player, editor, ROLE_LEFT_FLIPPER, &balls, now);
    work_button(player, editor, ROLE_RIGHT_FLIPPER, &balls, now);
    work_plunger(player, editor, now);
    double glance = fmin(LONGEST_GLANCE, player->plunger_time - now);
    for (const fixture *part = tally->table.fixtures; part < tally->table.fixtures + tally->table.count; part++) {
        if (part->kind == ROLE_OUTLANE) {
            fend_off(player, editor, part, &balls, now);
        } else if (part->kind <= ROLE_RIGHT_FLIPPER) {
            const hand *side = &player->hands[part->kind];
            glance = fmin(glance, side->busy_until > now ? side->busy_until - now : time_to_spare(part, &balls));
        }
    }
    player->next_look = now + fmax(glance, SHORTEST_GLANCE);
    return player->next_look;
}
