#include "viewer/pinball/robot.h"

/* In seconds. */
#define SHORTEST_GLANCE 0.005
#define LONGEST_GLANCE 0.1
#define REACTION 0.022 /* it flips this long before a ball arrives, since the flipper needs time to start */
#define FLIP_TIME 0.14
#define FALL_TIME 0.07
#define CRADLE_TIME 2.0
#define PLUNGER_PAUSE 0.8
#define NUDGE_PAUSE 0.12
#define PAUSE_BETWEEN_GAMES 2.0

/* In flipper lengths a second. */
#define FALLING_SPEED 5
#define CRADLE_SPEED 4
#define SURPRISE_SPEED 20 /* that a slingshot may add between two looks */

#define CRADLE_SHARE 0.5
#define NUDGE_SHARE 0.3

/* From `low` to `high`, by a linear congruential generator with Knuth's constants. */
static double draw_lot(robot *player, double low, double high)
{
    player->seed = player->seed * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (double)(player->seed >> 11) * 0x1p-53;
}

void reset_robot(robot *player)
{
    *player = (robot){.seed = player->seed};
}

static void plan_shot(robot *player, hand *side, bool may_cradle)
{
    side->aim = draw_lot(player, 0.3, 0.95);
    side->will_cradle = may_cradle && draw_lot(player, 0, 1) < CRADLE_SHARE;
}

/* For how long to hold a flipper up for a ball; 0 to leave it. */
static double choose_hold(const hand *side, const fixture *flipper, double radius, point position, point velocity)
{
    point up = times(across(flipper->facing), flipper->kind == ROLE_LEFT_FLIPPER ? 1 : -1);
    point soon = towards(flipper->place, along(position, velocity, REACTION));
    double out = dot(soon, flipper->facing) / flipper->size;
    double height = dot(soon, up) / radius;
    if (side->will_cradle && out > -0.4 && out < 0.2 && height > 0 && height < 4 &&
        length_of(velocity) < CRADLE_SPEED * flipper->size) {
        return CRADLE_TIME;
    }
    bool falls = dot(velocity, up) < -FALLING_SPEED * flipper->size;
    /* It lets a slow ball between the tips go, or it would juggle that for ever. */
    bool is_in_reach = height < 2.4 && height > -1 && out > (falls ? 0.15 : side->aim) && out < (falls ? 1.25 : 1.1);
    return is_in_reach ? FLIP_TIME : 0;
}

static void work_button(robot *player, const editor *desk, role kind, const ball_survey *balls, double now)
{
    const table_layout *table = &((const pinball_tally *)desk->tally)->table;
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
        hold_button(desk, kind, side->is_down);
    }
}

static void work_plunger(robot *player, const editor *desk, double now)
{
    const pinball_tally *tally = desk->tally;
    carom_part_def plunger;
    if (now < player->plunger_time) {
        return;
    }
    player->plunger_time = now + PLUNGER_PAUSE;
    if (player->is_pulling) {
        player->is_pulling = false;
        hold_button(desk, ROLE_PLUNGER, false);
    } else if (!tally->ball.launches_itself && plunger_is_loaded(tally, desk->world) &&
               carom_get_part(desk->world, tally->table.fixtures[nth_fixture(&tally->table, ROLE_PLUNGER, 0)].id,
                              &plunger) == CAROM_OK &&
               plunger.travel == 0) {
        /* Mostly short of full strength, to try for the lanes. */
        double effort = draw_lot(player, 0, 1);
        player->is_pulling = true;
        player->plunger_time = now + plunger.delay * (0.67 + 0.35 * effort * effort * effort);
        hold_button(desk, ROLE_PLUNGER, true);
    }
}

/* A ball is about to go down an outlane. Now and then it overdoes this, and tilts. */
static void fend_off(robot *player, const editor *desk, const fixture *outlane, const ball_survey *balls, double now)
{
    const table_layout *table = &((const pinball_tally *)desk->tally)->table;
    double radius = table->ball.radius;
    for (size_t i = 0; i < balls->count && now >= player->nudge_time; i++) {
        point offset = times(towards(outlane->place, balls->positions[i]), 1 / radius);
        if (fabs(offset.x) < 1.5 && offset.y > 3 && offset.y < 8) {
            player->nudge_time = now + NUDGE_PAUSE;
            if (draw_lot(player, 0, 1) < NUDGE_SHARE) {
                shove(desk, (point){outlane->place.x < table->home.x ? 0.8 : -0.8, 0.6});
            }
        }
    }
}

/* No ball can reach this flipper sooner. */
static double time_to_spare(const fixture *flipper, const ball_survey *balls)
{
    point middle = along(flipper->place, flipper->facing, flipper->size / 2);
    double least = INFINITY;
    for (size_t i = 0; i < balls->count; i++) {
        double speed = length_of(balls->velocities[i]);
        double way = distance(middle, balls->positions[i]) - 0.8 * flipper->size - speed * REACTION;
        least = fmin(least, way / (speed + SURPRISE_SPEED * flipper->size));
    }
    return least;
}

static void wake(robot *player, const editor *desk, double now)
{
    player->is_awake = true;
    player->next_look = player->plunger_time = player->nudge_time = now;
    for (role kind = ROLE_LEFT_FLIPPER; kind <= ROLE_RIGHT_FLIPPER; kind++) {
        player->hands[kind].busy_until = now;
        plan_shot(player, &player->hands[kind], true);
        hold_button(desk, kind, false);
    }
    hold_button(desk, ROLE_PLUNGER, false);
}

double run_robot(robot *player, const editor *desk)
{
    const pinball_tally *tally = desk->tally;
    double now = carom_time(desk->world);
    if (!player->is_awake) {
        wake(player, desk, now);
    }
    if (now < player->next_look) {
        return player->next_look;
    }
    if (tally->game.is_over && now >= tally->serve_time + PAUSE_BETWEEN_GAMES) {
        start_game(desk, true);
    }
    ball_survey balls;
    survey_balls(&balls, desk->world);
    work_button(player, desk, ROLE_LEFT_FLIPPER, &balls, now);
    work_button(player, desk, ROLE_RIGHT_FLIPPER, &balls, now);
    work_plunger(player, desk, now);
    double glance = fmin(LONGEST_GLANCE, player->plunger_time - now);
    for (const fixture *part = tally->table.fixtures; part < tally->table.fixtures + tally->table.count; part++) {
        if (part->kind == ROLE_OUTLANE) {
            fend_off(player, desk, part, &balls, now);
        } else if (part->kind <= ROLE_RIGHT_FLIPPER) {
            const hand *side = &player->hands[part->kind];
            glance = fmin(glance, side->busy_until > now ? side->busy_until - now : time_to_spare(part, &balls));
        }
    }
    player->next_look = now + fmax(glance, SHORTEST_GLANCE);
    return player->next_look;
}
