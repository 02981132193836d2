#include "readings.h"

#include "edits.h"
#include "harness.h"
#include "state/validate.h"

#include <math.h>

enum {
    CAPACITY = 32,
    BALLS_ASKED_ABOUT = 4
};

static bool is_finite(carom_vec2 vector)
{
    return isfinite(vector.x) && isfinite(vector.y);
}

/* Its contacts, and a cast along its way. */
static void ask_about(const carom_world *world, carom_ball_id id, const carom_ball_def *ball)
{
    carom_contact contacts[CAPACITY];
    size_t count = 0;
    bool grounded = false;
    REQUIRE(carom_query_contacts(world, id, contacts, CAPACITY, &count) == CAROM_OK);
    REQUIRE(carom_is_grounded(world, id, NULL, &grounded) == CAROM_OK && (count > 0 || !grounded));
    for (size_t i = 0; i < count && i < CAPACITY; i++) {
        REQUIRE(is_finite(contacts[i].point) && is_finite(contacts[i].force) && isfinite(contacts[i].speed));
    }
    carom_cast_def def = carom_cast_defaults();
    def.from = ball->position;
    def.direction = ball->velocity;
    def.radius = id % 2 == 0 ? ball->radius : 0;
    def.sensors = id % 3 == 0;
    carom_cast_hit hit;
    if (carom_cast(world, &def, &hit) == CAROM_OK && hit.found) {
        REQUIRE(hit.distance >= 0 && is_finite(hit.point) && is_finite(hit.center));
        REQUIRE(fabs(hypot(hit.normal.x, hit.normal.y) - 1) < 1e-6);
    }
}

static void read_balls(const carom_world *world)
{
    size_t count = 0;
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        carom_ball_def ball;
        if (carom_get_ball(world, id, &ball) == CAROM_OK) {
            count++;
            REQUIRE(is_finite(ball.position) && is_finite(ball.velocity));
            REQUIRE(isfinite(ball.spin.x + ball.spin.y + ball.spin.z));
            REQUIRE(isfinite(ball.angle + ball.orientation.w + ball.orientation.z));
            REQUIRE(ball.name == NULL || carom_find_ball(world, ball.name) == id);
            if (count <= BALLS_ASKED_ABOUT) {
                ask_about(world, id, &ball);
            }
        }
    }
    REQUIRE(count == carom_ball_count(world));
}

static void read_walls(const carom_world *world)
{
    size_t count = 0;
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall;
        carom_part_def part;
        if (carom_get_wall(world, id, &wall) == CAROM_OK) {
            count++;
            REQUIRE(is_finite(wall.offset) && is_finite(wall.velocity) && isfinite(wall.angle + wall.spin));
            REQUIRE(wall.name == NULL || carom_find_wall(world, wall.name) == id);
        }
        if (carom_get_part(world, id, &part) == CAROM_OK) {
            REQUIRE(isfinite(part.travel + part.travel_rate + part.coil));
            REQUIRE(part.type != CAROM_PART_LOCK || part.held == CAROM_NO_ID || part.count > 0);
            REQUIRE(part.held == CAROM_NO_ID || carom_get_ball(world, part.held, &(carom_ball_def){0}) == CAROM_OK);
        }
    }
    REQUIRE(count == carom_wall_count(world));
}

void read_world(carom_world *world)
{
    const char *broken = crm_find_broken_invariant(world);
    if (broken != NULL) {
        break_promise(broken);
    }
    read_balls(world);
    read_walls(world);
    for (carom_event event; carom_next_event(world, &event);) {
        REQUIRE(isfinite(event.time) && is_finite(event.point) && is_finite(event.normal));
        REQUIRE(isfinite(event.speed + event.impulse + event.friction_impulse));
        REQUIRE(event.type != CAROM_EVENT_POCKET ||
                carom_get_pocketed_ball(world, event.ball, &(carom_ball_def){0}) == CAROM_OK);
    }
    carom_measures measures;
    carom_stats stats;
    carom_vec2 offset = {0, 0};
    carom_get_cabinet_offset(world, &offset);
    REQUIRE(is_finite(offset) && isfinite(carom_max_overlap(world)));
    REQUIRE(carom_measure(world, &measures) == CAROM_OK && isfinite(measures.energy + measures.angular_momentum));
    REQUIRE(carom_get_stats(world, &stats) == CAROM_OK && isfinite(stats.virial + stats.bounds_impulse));
    REQUIRE(!carom_at_rest(world) || measures.max_speed == 0);
}

static void query(const carom_world *world, dice *input)
{
    carom_vec2 point = roll_vector(input, 0, 1);
    carom_region region = carom_circle_region(point, roll_number(input, 0, 1));
    int64_t ids[CAPACITY];
    size_t count = 0;
    carom_ball_id ball = carom_ball_at(world, point.x, point.y, region.radius / 2);
    if (carom_query_balls(world, &region, ids, CAPACITY, &count) == CAROM_OK) {
        REQUIRE(count <= carom_ball_count(world) && (count > 0 || ball == CAROM_NO_ID || region.radius < 1e-6));
    }
    REQUIRE(carom_wall_at(world, point.x, point.y, region.radius) < carom_next_wall_id(world));
    if (carom_query_walls(world, &region, ids, CAPACITY, &count) == CAROM_OK) {
        REQUIRE(count <= carom_wall_count(world));
    }
}

static void predict(const carom_world *world, dice *input)
{
    whole_action whole;
    carom_predict_def def = carom_predict_defaults();
    def.ball = roll_id(input, carom_next_ball_id(world));
    if (one_in(input, 2)) {
        roll_action(input, world, &whole);
        def.action = &whole.action;
    }
    def.duration = roll_number(input, 0, 2);
    def.interval = roll_number(input, 0, 0.25);
    def.max_hits = roll(input, 4);
    def.max_work = MOST_WORK;
    carom_path_point points[CAPACITY];
    size_t count = 0;
    if (carom_predict(world, &def, points, 1 + roll(input, CAPACITY), &count, NULL) == CAROM_OK) {
        for (size_t i = 0; i < count; i++) {
            REQUIRE(is_finite(points[i].position) && is_finite(points[i].velocity));
            REQUIRE(points[i].height >= 0 && isfinite(points[i].height + points[i].vertical_speed));
            REQUIRE(points[i].time >= (i > 0 ? points[i - 1].time : carom_time(world)));
        }
    }
}

/* Shots have no bound on their work, so a clone tries each first. */
static void play_shot(const carom_world *world, dice *input)
{
    carom_strike strike = roll_strike(input);
    carom_shot_result result;
    carom_shots_def def = carom_shots_defaults();
    def.ball = roll_id(input, carom_next_ball_id(world));
    def.max_duration = roll_number(input, 0, 4);
    def.strikes = &strike;
    def.count = 1;
    def.threads = 1;
    def.results = &result;

    carom_world *clone = NULL;
    carom_stop_def stop = carom_stop_defaults();
    stop.max_work = MOST_WORK;
    stop.at_rest = true;
    carom_stop_reason reason = CAROM_STOPPED_AT_MAX_WORK;
    carom_stats before;
    carom_stats after;
    if (carom_clone_world(world, &clone) == CAROM_OK && carom_cancel_actions(clone) == CAROM_OK &&
        carom_strike_ball(clone, def.ball, &strike) == CAROM_OK &&
        carom_advance_until(clone, carom_time(clone) + def.max_duration, &stop, &reason) == CAROM_OK &&
        reason != CAROM_STOPPED_AT_MAX_WORK && carom_play_shots(world, &def) == CAROM_OK) {
        REQUIRE(carom_get_stats(world, &before) == CAROM_OK && carom_get_stats(clone, &after) == CAROM_OK);
        REQUIRE(result.ball_hits == after.ball_hits - before.ball_hits);
        REQUIRE(result.pocketed == after.pocketed - before.pocketed);
        REQUIRE(result.off_table == after.off_table - before.off_table);
    }
    double elevation = 0;
    carom_least_elevation(world, def.ball, &strike, &elevation);
    REQUIRE(elevation >= 0 && elevation < 1.571);
    carom_destroy_world(clone);
}

void ask_world(const carom_world *world, dice *input)
{
    static void (*const QUESTIONS[])(const carom_world *, dice *) = {query, predict, play_shot};
    QUESTIONS[roll(input, LENGTH(QUESTIONS))](world, input);
}
