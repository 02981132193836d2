#include "games/pinball/plunger.h"

#define STILL_SPEED 20  /* radii a second, below which a ball counts as lying on the plunger */
#define LOADED_GAP 0.25 /* radii that it may be ahead of where it is served */

void survey_balls(ball_survey *balls, const carom_world *world)
{
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = MOST_BALLS_SEEN;
    arrays.positions = balls->positions;
    arrays.velocities = balls->velocities;
    if (carom_ball_count(world) > MOST_BALLS_SEEN || carom_read_balls(world, &arrays, &balls->count) != CAROM_OK) {
        balls->count = 0;
    }
}

bool plunger_is_loaded(const pinball_tally *tally, const carom_world *world)
{
    int index = nth_fixture(&tally->table, ROLE_PLUNGER, 0);
    if (index < 0) {
        return false;
    }
    const fixture *plunger = &tally->table.fixtures[index];
    double radius = tally->table.ball.radius;
    ball_survey balls;
    survey_balls(&balls, world);
    for (size_t i = 0; i < balls.count; i++) {
        point offset = towards(tally->table.ball.position, balls.positions[i]);
        double ahead = dot(offset, plunger->facing);
        if (ahead < LOADED_GAP * radius && ahead > -SERVING_ROOM * radius &&
            fabs(dot(offset, across(plunger->facing))) < plunger->size / 2 &&
            length_of(balls.velocities[i]) < STILL_SPEED * radius) {
            return true;
        }
    }
    return false;
}

bool waits_for_player(const pinball_tally *tally, const carom_world *world)
{
    return !tally->ball.launches_itself && plunger_is_loaded(tally, world);
}
