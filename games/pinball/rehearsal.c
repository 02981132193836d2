#include "games/pinball/rehearsal.h"

#include "games/pinball/switches.h"

#include <stdlib.h>
#include <string.h>

/* In seconds. */
#define CLEARING_TIME 0.25 /* in which flippers reach their stops, and a plunger its rest */
#define SETTLING_TIME 6.0  /* of a ball in a cradle */
#define GLANCE (1.0 / 32)
#define SHORTEST_FLIGHT 0.25 /* before which a ball is still leaving its flipper */

/* Of one advance: far more than a sound table needs, so that a faulty one cannot stall the game. */
#define MOST_WORK 1000000

/* In flipper lengths, or those a second. */
#define FALLING_SPEED 5 /* towards a flipper, above which a ball falls onto it and does not roll along it */
#define GUIDE_REACH (-0.6)
#define TIP_REACH 1.1
#define CRADLE_PLACE 0.3
#define STILL_SPEED 0.1

/* In ball radii over a flipper's axis. */
#define ROLLING_HEIGHT 2.4
#define LAYING_GAP 0.1

#define CLOSINGS                                                                                        \
    (CAROM_EVENT_ENTER | CAROM_EVENT_EXIT | CAROM_EVENT_SWING | CAROM_EVENT_STOP | CAROM_EVENT_STRIKE | \
     CAROM_EVENT_DROP | ENDINGS)
#define ENDINGS (CAROM_EVENT_KICK | CAROM_EVENT_CATCH | CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE)

#define TRY(call)                     \
    do {                              \
        carom_status failed = (call); \
        if (failed != CAROM_OK) {     \
            return failed;            \
        }                             \
    } while (0)

/* The engine works out the turn, since its sine is the same on every machine and libm's is not. */
static point facing_at(const carom_world *world, carom_wall_id id, point pivot, double angle)
{
    carom_wall_def outline;
    carom_get_wall(world, id, &outline);
    point tip = outline.to;
    outline.angle = angle;
    carom_pose_points(&outline, &tip, 1);
    return direction_of(towards(pivot, tip));
}

void find_flippers(flipper_set *flippers, const carom_world *world)
{
    flippers->count = 0;
    for (carom_wall_id id = 0; id < carom_next_wall_id(world) && flippers->count < MOST_FLIPPERS; id++) {
        carom_wall_def wall;
        carom_part_def part;
        if (carom_get_wall(world, id, &wall) == CAROM_OK && wall.part == CAROM_PART_FLIPPER &&
            carom_get_part(world, id, &part) == CAROM_OK) {
            bool is_left = remainder(part.up_angle - part.rest_angle, FULL_TURN) > 0;
            point facing = facing_at(world, id, part.center, part.rest_angle);
            flippers->items[flippers->count++] = (flipper_frame){
                id, is_left, part.center, facing, times(across(facing), is_left ? 1 : -1), part.length, part.elevation};
        }
    }
}

void read_motions(ball_motions *balls, const carom_world *world)
{
    point positions[MOST_BALLS_FOLLOWED];
    point velocities[MOST_BALLS_FOLLOWED];
    carom_vec3 spins[MOST_BALLS_FOLLOWED];
    double heights[MOST_BALLS_FOLLOWED];
    carom_ball_arrays arrays = carom_ball_arrays_defaults();
    arrays.capacity = MOST_BALLS_FOLLOWED;
    arrays.ids = balls->ids;
    arrays.positions = positions;
    arrays.velocities = velocities;
    arrays.spins = spins;
    arrays.heights = heights;
    if (carom_ball_count(world) > MOST_BALLS_FOLLOWED || carom_read_balls(world, &arrays, &balls->count) != CAROM_OK) {
        balls->count = 0;
    }
    for (size_t i = 0; i < balls->count; i++) {
        balls->items[i] = (ball_motion){positions[i], velocities[i], spins[i], heights[i]};
    }
}

double place_along(const flipper_frame *flipper, point position)
{
    return dot(towards(flipper->pivot, position), flipper->facing) / flipper->length;
}

bool is_on_level(const flipper_frame *flipper, const ball_motion *ball, double radius)
{
    return fabs(ball->height - flipper->elevation) < radius;
}

bool rolls_along(const flipper_frame *flipper, const ball_motion *ball, double radius)
{
    double place = place_along(flipper, ball->position);
    double over = dot(towards(flipper->pivot, ball->position), flipper->up);
    return place > GUIDE_REACH && place < TIP_REACH && over > 0 && over < ROLLING_HEIGHT * radius &&
           is_on_level(flipper, ball, radius) && dot(ball->velocity, flipper->facing) > 0 &&
           fabs(dot(ball->velocity, flipper->up)) < FALLING_SPEED * flipper->length;
}

static carom_status pass_time(carom_world *world, double duration, bool until_rest)
{
    carom_stop_def stop = carom_stop_defaults();
    carom_stop_reason reason = CAROM_STOPPED_AT_TIME;
    stop.max_work = MOST_WORK;
    stop.at_rest = until_rest;
    return carom_advance_until(world, carom_time(world) + duration, &stop, &reason);
}

static carom_status remove_balls(carom_world *world)
{
    for (carom_ball_id id = carom_next_ball_id(world); carom_ball_count(world) > 0 && id-- > 0;) {
        carom_ball_def ball;
        if (carom_get_ball(world, id, &ball) == CAROM_OK) {
            TRY(carom_remove_ball(world, id));
        }
    }
    return CAROM_OK;
}

/* Raises the targets, and lets go of every button but `held`. */
static carom_status reset_parts(carom_world *world, carom_wall_id held)
{
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall;
        if (carom_get_wall(world, id, &wall) != CAROM_OK) {
            continue;
        }
        if (id == held || wall.part == CAROM_PART_DROP_TARGET) {
            TRY(carom_press(world, id));
        } else if (wall.part == CAROM_PART_FLIPPER || wall.part == CAROM_PART_PLUNGER) {
            TRY(carom_release(world, id));
        }
    }
    return CAROM_OK;
}

carom_status set_stage(stage *scene, const carom_world *table, const carom_ball_def *like, feed start)
{
    *scene = (stage){.ball = CAROM_NO_ID, .start = start};
    TRY(carom_clone_world(table, &scene->world));
    TRY(carom_cancel_actions(scene->world));
    TRY(remove_balls(scene->world));
    carom_playfield_def field;
    if (carom_get_playfield(scene->world, &field) == CAROM_OK && field.tilted) {
        TRY(carom_clear_tilt(scene->world));
    }
    TRY(reset_parts(scene->world, start.kind == FEED_CRADLE ? start.part : CAROM_NO_ID));
    TRY(pass_time(scene->world, CLEARING_TIME, false));
    carom_ball_def ball = *like;
    ball.position = start.ball.position;
    ball.velocity = start.ball.velocity;
    ball.spin = start.ball.spin;
    ball.height = start.ball.height;
    TRY(carom_add_ball(scene->world, &ball, &scene->ball));
    return start.kind == FEED_PLUNGER ? pass_time(scene->world, CLEARING_TIME, false) : CAROM_OK;
}

carom_status open_stage(const stage *scene)
{
    return scene->start.kind == FEED_CRADLE    ? carom_release(scene->world, scene->start.part)
           : scene->start.kind == FEED_PLUNGER ? carom_press(scene->world, scene->start.part)
                                               : CAROM_OK;
}

carom_status find_cradle(feed *cradle, const carom_world *table, const carom_ball_def *like,
                         const flipper_frame *flipper)
{
    carom_part_def part;
    TRY(carom_get_part(table, flipper->id, &part));
    point facing = facing_at(table, flipper->id, flipper->pivot, part.up_angle);
    point place = along(along(flipper->pivot, facing, CRADLE_PLACE * flipper->length), across(facing),
                        (flipper->is_left ? 1 : -1) * (part.radius + (1 + LAYING_GAP) * like->radius));
    *cradle = (feed){FEED_CRADLE, flipper->id, {.position = place, .height = flipper->elevation}};
    stage scene;
    ball_motions balls = {0};
    carom_status status = set_stage(&scene, table, like, *cradle);
    status = status == CAROM_OK ? pass_time(scene.world, SETTLING_TIME, true) : status;
    if (status == CAROM_OK) {
        read_motions(&balls, scene.world);
    }
    carom_destroy_world(scene.world);
    if (status == CAROM_NO_MEMORY) {
        return status;
    }
    if (balls.count != 1 || distance(balls.items[0].position, place) > flipper->length ||
        length_of(balls.items[0].velocity) > STILL_SPEED * flipper->length ||
        !is_on_level(flipper, &balls.items[0], like->radius)) {
        return CAROM_NOT_FOUND;
    }
    cradle->ball = balls.items[0];
    return CAROM_OK;
}

static bool is_back(const flipper_set *flippers, const carom_ball_def *ball)
{
    for (const flipper_frame *flipper = flippers->items; flipper < flippers->items + flippers->count; flipper++) {
        if (ball->velocity.y < 0 && fabs(ball->height - flipper->elevation) < ball->radius &&
            distance(ball->position, along(flipper->pivot, flipper->facing, flipper->length / 2)) < flipper->length) {
            return true;
        }
    }
    return false;
}

/* True if the shot is over. A target turns the ball back, and what it meets after that is luck. */
static bool take_closings(carom_world *world, outcome *result, double start)
{
    carom_event event;
    while (carom_next_event(world, &event)) {
        carom_wall_def wall = {0};
        if (!(event.type & CLOSINGS) || event.time < start ||
            (event.type == CAROM_EVENT_STOP &&
             (carom_get_wall(world, event.wall, &wall) != CAROM_OK || wall.part != CAROM_PART_CAPTIVE))) {
            continue;
        }
        event.time -= start;
        result->items[result->count++] = event;
        if (result->count == MOST_CLOSINGS || wall.part == CAROM_PART_CAPTIVE ||
            (event.type & (ENDINGS | CAROM_EVENT_STRIKE | CAROM_EVENT_DROP))) {
            return true;
        }
    }
    return false;
}

carom_status shoot_on_stage(const stage *scene, const flipper_set *flippers, double longest, outcome *result,
                            ball_watcher watch, void *context)
{
    carom_world *world = scene->world;
    double start = carom_time(world);
    result->count = 0;
    TRY((scene->start.kind == FEED_PLUNGER ? carom_release : carom_press)(world, scene->start.part));
    for (int glance = 1; glance * GLANCE <= longest; glance++) {
        carom_ball_def ball;
        TRY(pass_time(world, GLANCE, false));
        bool is_over = take_closings(world, result, start);
        if (carom_get_ball(world, scene->ball, &ball) != CAROM_OK) {
            break;
        }
        if (watch) {
            watch(context, &ball);
        }
        if (is_over || (glance * GLANCE > SHORTEST_FLIGHT && (is_back(flippers, &ball) || carom_at_rest(world)))) {
            break;
        }
    }
    return CAROM_OK;
}

static void add_things(thing_list *made, const pinball_tally *trial, carom_thing_kind kind)
{
    for (int thing = 0; thing < trial->rules.thing_count && made->count < MOST_THINGS_MADE; thing++) {
        if (trial->rules.things[thing].kind == kind && trial->thing_counts[thing] > 0) {
            made->items[made->count++] = (uint16_t)thing;
        }
    }
}

bool list_things_made(thing_list *made, const outcome *result, const pinball_tally *tally)
{
    pinball_tally *trial = malloc(sizeof *trial);
    made->count = 0;
    if (!trial) {
        return false;
    }
    *trial = *tally;
    trial->game.is_over = false;
    trial->ball = (ball_tally){0};
    memset(trial->thing_counts, 0, sizeof trial->thing_counts);
    for (int i = 0; i < result->count; i++) {
        trial->time = tally->time + result->items[i].time;
        close_switches(trial, &result->items[i]);
    }
    add_things(made, trial, CAROM_THING_SHOT);
    add_things(made, trial, CAROM_THING_SWITCH);
    free(trial);
    return true;
}
