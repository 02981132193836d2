#include "games/pinball/lessons.h"

#include "games/pinball/things.h"

#define COMMON 5         /* sightings, after which a feed is practised */
#define LIKE_SPEED 0.15  /* the share by which the speeds of two feeds that count as one may differ */
#define WEAKEST_PULL 0.3 /* of a plunger, below which a ball seldom leaves its lane */
#define LIT_WEIGHT 2     /* what being lit adds to a thing's worth, in those of the richest thing in reach */

/* In seconds. */
#define ROLLING_STEP 0.02
#define LONGEST_ROLL 2.0
#define LONGEST_FLIGHT 1.25 /* for which it follows a shot */
#define LONGEST_LAUNCH 3.0
#define CLOSE_ENOUGH 0.0005

#define MOST_THINGS_WEIGHED 64

static double aim_of(const lesson *known, int index)
{
    double share = (index + 1.0) / AIM_COUNT;
    return known->start.kind == FEED_PLUNGER ? WEAKEST_PULL + (1 - WEAKEST_PULL) * share : share;
}

static void begin_lesson(lesson *fresh, feed start, int sightings)
{
    fresh->start = start;
    fresh->sightings = sightings;
    fresh->tried = 0;
}

void open_lessons(lesson_book *book, const flipper_set *flippers, carom_wall_id plunger, const carom_ball_def *served)
{
    book->count = 0;
    for (int i = 0; i < flippers->count; i++) {
        begin_lesson(&book->items[book->count++], (feed){.kind = FEED_CRADLE, .part = flippers->items[i].id}, COMMON);
    }
    if (plunger != CAROM_NO_ID) {
        begin_lesson(&book->items[book->count++],
                     (feed){FEED_PLUNGER, plunger, {served->position, .height = served->height}}, COMMON);
    }
}

void notice_feed(lesson_book *book, const flipper_frame *flipper, const ball_motion *ball)
{
    double speed = length_of(ball->velocity);
    lesson *rarest = NULL;
    for (lesson *known = book->items; known < book->items + book->count; known++) {
        if (known->start.kind == FEED_RUN && known->start.part == flipper->id &&
            fabs(length_of(known->start.ball.velocity) - speed) < LIKE_SPEED * speed) {
            known->sightings += known->sightings < COMMON;
            return;
        }
        rarest = known->sightings < (rarest ? rarest->sightings : COMMON) ? known : rarest;
    }
    lesson *room = book->count < MOST_LESSONS ? &book->items[book->count++] : rarest;
    if (room) {
        begin_lesson(room, (feed){FEED_RUN, flipper->id, *ball}, 1);
    }
}

double time_to_aim(const flipper_frame *flipper, point position, point velocity, double aim)
{
    double way = (aim - place_along(flipper, position)) * flipper->length;
    double speed = dot(velocity, flipper->facing);
    return way <= 0 ? 0 : speed > 0 ? way / speed : INFINITY;
}

/* False if the ball does not get there. */
static bool roll_to_aim(const stage *scene, const flipper_frame *flipper, double aim)
{
    double end = carom_time(scene->world) + LONGEST_ROLL;
    carom_ball_def ball;
    while (carom_time(scene->world) < end && carom_get_ball(scene->world, scene->ball, &ball) == CAROM_OK) {
        double wait = time_to_aim(flipper, ball.position, ball.velocity, aim);
        if (wait < CLOSE_ENOUGH) {
            return true;
        }
        if (carom_advance_by(scene->world, fmin(wait, ROLLING_STEP)) != CAROM_OK) {
            break;
        }
    }
    return false;
}

static bool draw_to_aim(const stage *scene, double aim)
{
    carom_part_def plunger;
    return carom_get_part(scene->world, scene->start.part, &plunger) == CAROM_OK &&
           carom_advance_by(scene->world, aim * plunger.delay) == CAROM_OK;
}

static yield try_aim(const lesson *known, const flipper_frame *flipper, const flipper_set *flippers,
                     const pinball_tally *tally, const carom_world *world)
{
    double aim = aim_of(known, known->tried);
    yield made = {0};
    outcome result = {0};
    stage scene;
    if (set_stage(&scene, world, &tally->table.ball, known->start) == CAROM_OK && open_stage(&scene) == CAROM_OK) {
        double start = carom_time(scene.world);
        bool is_there = flipper ? roll_to_aim(&scene, flipper, aim) : draw_to_aim(&scene, aim);
        made.delay = (float)(carom_time(scene.world) - start);
        if (is_there) {
            shoot_on_stage(&scene, flippers, flipper ? LONGEST_FLIGHT : LONGEST_LAUNCH, &result, NULL, NULL);
        }
    }
    carom_destroy_world(scene.world);
    list_things_made(&made.things, &result, tally);
    return made;
}

bool practise(lesson_book *book, const flipper_set *flippers, const pinball_tally *tally, const carom_world *world)
{
    lesson *known = book->items;
    while (known < book->items + book->count && (known->sightings < COMMON || known->tried == AIM_COUNT)) {
        known++;
    }
    if (known == book->items + book->count) {
        return false;
    }
    const flipper_frame *flipper = NULL;
    for (int i = 0; i < flippers->count; i++) {
        flipper = flippers->items[i].id == known->start.part ? &flippers->items[i] : flipper;
    }
    if (flipper && known->start.kind == FEED_CRADLE && known->tried == 0 &&
        find_cradle(&known->start, world, &tally->table.ball, flipper) != CAROM_OK) {
        known->sightings = 0;
        return true;
    }
    known->yields[known->tried] = try_aim(known, flipper, flippers, tally, world);
    known->tried++;
    return true;
}

const lesson *nearest_lesson(const lesson_book *book, carom_wall_id part, double speed)
{
    const lesson *nearest = NULL;
    double least = INFINITY;
    for (const lesson *known = book->items; known < book->items + book->count; known++) {
        double difference = fabs(length_of(known->start.ball.velocity) - speed);
        if (known->start.part == part && known->tried == AIM_COUNT && difference < least) {
            nearest = known;
            least = difference;
        }
    }
    return nearest;
}

/* The worth of each thing is worked out once for a shot. */
typedef struct price_list {
    int things[MOST_THINGS_WEIGHED];
    double worths[MOST_THINGS_WEIGHED];
    int count;
    double highest;
} price_list;

static double worth_of(price_list *prices, const pinball_tally *tally, int thing)
{
    for (int i = 0; i < prices->count; i++) {
        if (prices->things[i] == thing) {
            return prices->worths[i];
        }
    }
    double worth = (double)describe_thing(tally, thing).worth;
    prices->highest = fmax(prices->highest, worth);
    if (prices->count < MOST_THINGS_WEIGHED) {
        prices->things[prices->count] = thing;
        prices->worths[prices->count++] = worth;
    }
    return worth;
}

static void weigh_aims(const lesson *known, const pinball_tally *tally, double values[AIM_COUNT])
{
    price_list prices = {.highest = 1};
    bool is_lit[AIM_COUNT] = {false};
    for (int aim = 0; aim < AIM_COUNT; aim++) {
        const thing_list *made = &known->yields[aim].things;
        values[aim] = 0;
        for (int i = 0; i < made->count; i++) {
            values[aim] += worth_of(&prices, tally, made->items[i]);
            is_lit[aim] |= is_lit_shot(tally, made->items[i]);
        }
    }
    for (int aim = 0; aim < AIM_COUNT; aim++) {
        values[aim] += is_lit[aim] ? LIT_WEIGHT * prices.highest : 0;
    }
}

double best_aim(const lesson *known, const pinball_tally *tally, double least, double error)
{
    double values[AIM_COUNT];
    weigh_aims(known, tally, values);
    double best = -1;
    double most = 0;
    for (int aim = 0; aim < AIM_COUNT; aim++) {
        double sum = 0;
        double weights = 0;
        for (int other = 0; other < AIM_COUNT; other++) {
            /* The next aims always count a little, so that a lone fluke loses to a window. */
            double slip = fabs((double)known->yields[other].delay - known->yields[aim].delay);
            double weight = fmax(1 - slip / error, other == aim - 1 || other == aim + 1 ? 0.25 : 0);
            sum += weight * values[other];
            weights += weight;
        }
        if (aim_of(known, aim) >= least && sum > most * weights) {
            best = aim_of(known, aim);
            most = sum / weights;
        }
    }
    return best;
}
