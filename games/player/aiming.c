#include "games/player/aiming.h"

#include <carom/advance.h>
#include <carom/world.h>

#define MOST_TRIES 5
#define LONGEST_WAIT 5.0    /* seconds, for a hit */
#define SETTLING_SHARE 0.5  /* of its way to the goal, by which a ball has mostly stopped curving */
#define CLOSE_ENOUGH 0.4    /* of the pocket's spread: one more step from there needs no check */
#define GHOST_TOLERANCE 0.3 /* in radii, the same for the cue ball on its way to a hit */
#define LARGEST_TURN 0.1    /* radians in one step */

/* One ball's last straight way, whose direction is to be put right. */
typedef struct leg {
    int ball;
    bool after_hit, after_cushion; /* what comes before it, in this order */
    int pocket;                    /* CAROM_NONE if it leads to `goal` */
    point goal;
    double cheat;
    double slope; /* a first guess at its turn, over the cue's */
} leg;

/* Runs on to the ball's next event, and returns its type; or to `time`, and returns 0. */
static uint32_t run_to_event(carom_world *world, carom_ball_id id, double time)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.events = CAROM_EVENTS_IMPACTS | CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE;
    stop.ball = id;
    uint32_t types = 0;
    if (carom_advance_until(world, time, &stop, NULL) == CAROM_OK) {
        for (carom_event event; carom_next_event(world, &event);) {
            types |= event.ball == id || event.other == id ? event.type & stop.events : 0;
        }
    }
    return types;
}

typedef struct aim_error {
    double angle;     /* from where the ball should go to where it goes, as seen from the start of its way */
    double tolerance; /* 0 if the ball did not get onto its leg */
} aim_error;

static aim_error error_on(const practice *table, carom_world *world, const leg *part)
{
    const sight *eye = &table->view.eye;
    carom_ball_id id = table->watch.ids[part->ball];
    double deadline = carom_time(world) + LONGEST_WAIT;
    carom_ball_def ball;
    if ((part->after_hit && !(run_to_event(world, id, deadline) & CAROM_EVENT_BALL)) ||
        (part->after_cushion && run_to_event(world, id, deadline) != CAROM_EVENT_WALL) ||
        carom_get_ball(world, id, &ball) != CAROM_OK || length_of(ball.velocity) == 0) {
        return (aim_error){0, 0};
    }
    double length = most(distance(ball.position, part->goal), eye->diameter);
    if (part->after_cushion || !part->after_hit) {
        double settled = carom_time(world) + least(SETTLING_SHARE * length / length_of(ball.velocity), LONGEST_WAIT);
        if (run_to_event(world, id, settled) == 0 && carom_get_ball(world, id, &ball) != CAROM_OK) {
            return (aim_error){0, 0};
        }
    }
    double share = distance(ball.position, part->goal) / length;
    if (part->pocket == CAROM_NONE) {
        return (aim_error){turn_between(towards(ball.position, part->goal), ball.velocity) * share,
                           GHOST_TOLERANCE * eye->layout.ball_radius / length};
    }
    window seen = crm_window_of(eye, ball.position, part->pocket);
    double spread = most(seen.spread, GHOST_TOLERANCE * eye->layout.ball_radius / seen.length);
    return (aim_error){(turn_between(seen.way, ball.velocity) - part->cheat * spread) * share,
                       CLOSE_ENOUGH * spread * share};
}

/* The secant method. */
static bool put_right(practice *table, const leg *part, carom_move *move)
{
    double slope = part->slope;
    double last_angle = 0;
    double last_turn = 0;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        carom_world *world = crm_try_stroke(table, move);
        aim_error error = world ? error_on(table, world, part) : (aim_error){0, 0};
        carom_destroy_world(world);
        if (error.tolerance == 0) {
            return false;
        }
        double measured = last_turn != 0 ? (error.angle - last_angle) / last_turn : 0;
        slope = measured * slope > 0 ? measured : slope;
        last_angle = error.angle;
        last_turn = within(-error.angle / slope, -LARGEST_TURN, LARGEST_TURN);
        move->strike.aim += last_turn;
        /* The cue ball's own way is nearly straight, so a step on it is nearly exact. */
        if (fabs(error.angle) < error.tolerance || (!part->after_hit && !part->after_cushion)) {
            return true;
        }
    }
    return false;
}

bool crm_aim_along(practice *table, const route *way, double cheat, carom_move *move)
{
    const sight *eye = &table->view.eye;
    point cue = cue_ball_of(table, move);
    approach path = crm_approach_of(eye, &table->match, way, cue);
    if (path.chance == 0) {
        return false;
    }
    bool is_kick = way->kind == CAROM_PLAN_KICK;
    double turn = is_kick ? -1 : 1;
    leg to_ghost = {CUE_BALL, false, is_kick, CAROM_NONE, path.ghost, 0, turn};
    leg to_pocket = {way->ball,
                     true,
                     way->kind == CAROM_PLAN_BANK,
                     way->pocket,
                     eye->mouths[way->pocket],
                     cheat,
                     -turn * way->gain * most(path.length, eye->layout.ball_radius) / (eye->diameter * path.cut)};
    move->strike.aim = crm_bearing(towards(cue, path.target));
    if (!crm_fit_cue(table, move) || ((is_kick || move->strike.side != 0) && !put_right(table, &to_ghost, move)) ||
        !put_right(table, &to_pocket, move)) {
        return false;
    }
    /* The cue has turned since it was fitted, and may now have to be higher. */
    carom_move refitted = *move;
    if (!crm_fit_cue(table, &refitted)) {
        return false;
    }
    move->strike.elevation = most(move->strike.elevation, refitted.strike.elevation);
    return true;
}
