/* Breaks a nine-ball rack, searches 2,880 shots for the pot that forgives the most error of aim, and plays it. */
#include <carom/carom.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    AIMS = 2880,
    MOST_BALLS = 10
};

#define TURN 6.283185307179586

static void check(carom_status status)
{
    if (status != CAROM_OK) {
        (void)fprintf(stderr, "%s\n", carom_error_message());
        exit(EXIT_FAILURE);
    }
}

static void play(carom_world *world, carom_ball_id cue_ball, const carom_strike *strike)
{
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    check(carom_strike_ball(world, cue_ball, strike));
    check(carom_advance_until(world, carom_time(world) + 60, &stop, NULL));
    for (carom_event event; carom_next_event(world, &event);) {
        if (event.type == CAROM_EVENT_POCKET) {
            carom_ball_def ball;
            carom_wall_def pocket;
            check(carom_get_pocketed_ball(world, event.ball, &ball));
            check(carom_get_wall(world, event.wall, &pocket));
            printf("ball %s drops into the %s\n", ball.name, pocket.name);
        }
    }
}

int main(void)
{
    carom_world *world = NULL;
    carom_ball_id cue_ball = CAROM_NO_ID;
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_9FT);
    carom_rack_def rack = carom_rack_defaults();
    rack.game = CAROM_GAME_NINE_BALL;
    check(carom_create_world(NULL, &world));
    check(carom_set_table(world, &table));
    check(carom_add_rails(world, NULL));
    check(carom_rack(world, &rack, &cue_ball));

    carom_strike strike = carom_strike_defaults();
    strike.speed = 4;
    strike.aim = TURN / 4;
    play(world, cue_ball, &strike);

    static carom_strike strikes[AIMS];
    static carom_shot_result results[AIMS];
    static carom_wall_id pockets[AIMS * MOST_BALLS];
    for (size_t i = 0; i < AIMS; i++) {
        strikes[i] = strike;
        strikes[i].speed = 1.5;
        strikes[i].aim = TURN * (double)i / AIMS;
    }
    carom_shots_def shots = carom_shots_defaults();
    shots.strikes = strikes;
    shots.count = AIMS;
    shots.results = results;
    shots.pockets = pockets;
    check(carom_play_shots(world, &shots));

    /* The longest run of aims that pot a ball and not the cue ball, which is the first of each shot's balls. */
    size_t widest = 0;
    size_t middle = 0;
    for (size_t i = 0, run = 0; i < AIMS; i++) {
        run = results[i].pocketed > 0 && pockets[i * carom_ball_count(world)] == CAROM_NO_ID ? run + 1 : 0;
        if (run > widest) {
            widest = run;
            middle = i - run / 2;
        }
    }
    printf("aim at %.2f degrees, give or take %.2f\n", 360.0 * (double)middle / AIMS, 180.0 * (double)widest / AIMS);
    play(world, cue_ball, &strikes[middle]);
    carom_destroy_world(world);
    return 0;
}
