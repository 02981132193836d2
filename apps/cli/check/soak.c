#include "cli/check/soak.h"

#include "games/base/failure.h"
#include "games/pinball/auto_player.h"

#include <stdlib.h>
#include <string.h>

#define GLANCE (1.0 / 128) /* seconds from one look to the next */

/* In ball radii. */
#define REST_REACH 2
#define SAME_PLACE 4     /* within which two faults count as one */
#define LONGEST_STEP 8   /* of a ball between two looks; a longer one is a jump, as through a portal */
#define LEAST_HEIGHT 0.1 /* of a ball that is above the playfield */

#define MOST_CONTACTS 4
#define USES                                                                                            \
    (CAROM_EVENT_ENTER | CAROM_EVENT_SWING | CAROM_EVENT_STOP | CAROM_EVENT_STRIKE | CAROM_EVENT_DROP | \
     CAROM_EVENT_KICK | CAROM_EVENT_CATCH | CAROM_EVENT_POCKET)

static const pinball_layout *table_of(const soak *run)
{
    return &((const pinball_tally *)run->show.tally)->table;
}

carom_status soak_begin(soak *run, demo show, uint64_t seed)
{
    double now = carom_time(show.world);
    size_t walls = (size_t)carom_next_wall_id(show.world);
    *run = (soak){.show = show, .start = now, .game_start = now};
    ((auto_player *)show.player)->seed = seed;
    find_flippers(&run->flippers, show.world);
    if (!traffic_begin(&run->map, table_of(run)->area, table_of(run)->ball.radius) ||
        !MAKE_ROOM(run->uses, walls + 1)) {
        return out_of_memory();
    }
    memset(run->uses.items, 0, walls * sizeof *run->uses.items);
    run->uses.count = walls;
    return read_levels(&run->heights, show.world);
}

void soak_free(soak *run)
{
    demo_free(&run->show);
    levels_free(&run->heights);
    traffic_free(&run->map);
    free(run->faults.items);
    free(run->uses.items);
}

uint64_t fault_count(const soak *run)
{
    uint64_t count = 0;
    for (size_t i = 0; i < run->faults.count; i++) {
        count += run->faults.items[i].count;
    }
    return count;
}

static void count_use(soak *run, carom_wall_id id)
{
    if (id >= 0 && (size_t)id < run->uses.count) {
        run->uses.items[id]++;
    }
}

/* One with a name, if there is one. */
static carom_wall_id wall_touching(const carom_world *world, carom_ball_id ball)
{
    carom_contact contacts[MOST_CONTACTS];
    size_t count = 0;
    carom_wall_id found = CAROM_NO_ID;
    carom_query_contacts(world, ball, contacts, MOST_CONTACTS, &count);
    for (size_t i = 0; i < count && i < MOST_CONTACTS; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, contacts[i].wall, &wall) == CAROM_OK && (wall.name || found == CAROM_NO_ID)) {
            found = contacts[i].wall;
        }
    }
    return found;
}

static carom_status add_fault(soak *run, fault_kind kind, carom_ball_id ball, point place, double height)
{
    const carom_world *world = run->show.world;
    double radius = table_of(run)->ball.radius;
    for (size_t i = 0; i < run->faults.count; i++) {
        fault *known = &run->faults.items[i];
        if (known->kind == kind && distance(known->place, place) < SAME_PLACE * radius &&
            fabs(known->height - height) < radius) {
            known->count++;
            return CAROM_OK;
        }
    }
    fault found = {kind,
                   place,
                   height,
                   level_at(&run->heights, world, place, height, radius),
                   wall_touching(world, ball),
                   1,
                   carom_time(world)};
    return APPEND(run->faults, found) ? CAROM_OK : out_of_memory();
}

/* The type of the part that holds a ball on purpose, or CAROM_PART_NONE. */
static carom_part_type keeper_of(const soak *run, const followed_ball *ball)
{
    double radius = table_of(run)->ball.radius;
    for (carom_wall_id id = 0; id < carom_next_wall_id(run->show.world); id++) {
        carom_part_def part;
        if (carom_get_part(run->show.world, id, &part) != CAROM_OK ||
            fabs(ball->last.height - part.elevation) > radius) {
            continue;
        }
        double away = distance(part.center, ball->last.position);
        if (part.held == ball->id || (part.type == CAROM_PART_LOCK && away < (2.0 * part.count - 1) * radius) ||
            (part.type == CAROM_PART_MAGNET && part.pressed && away < part.radius)) {
            return part.type;
        }
    }
    return CAROM_PART_NONE;
}

static void watch_flippers(soak *run, followed_ball *ball, const ball_motion *now)
{
    double radius = table_of(run)->ball.radius;
    for (int i = 0; i < run->flippers.count; i++) {
        const flipper_frame *flipper = &run->flippers.items[i];
        if (distance(flipper->pivot, now->position) > flipper->length || !is_on_level(flipper, now, radius)) {
            continue;
        }
        ball->away_since = carom_time(run->show.world);
        feed_list *feeds = &run->feeds[i];
        double before = place_along(flipper, ball->last.position);
        double after = place_along(flipper, now->position);
        carom_part_def part;
        if (before < 0 && after >= 0 && feeds->count < MOST_FEEDS_KEPT && rolls_along(flipper, now, radius) &&
            carom_get_part(run->show.world, flipper->id, &part) == CAROM_OK && part.travel == 0) {
            feeds->items[feeds->count] = *now;
            feeds->items[feeds->count++].position = along(now->position, flipper->facing, -after * flipper->length);
        }
    }
}

/* Starts the clocks afresh for a ball that has moved, or that a part holds. */
static void time_ball(soak *run, followed_ball *ball)
{
    double now = carom_time(run->show.world);
    /* Parts are asked once a second, since that is slow. */
    carom_part_type keeper = now - ball->still_since >= 1 && now == floor(now) ? keeper_of(run, ball) : CAROM_PART_NONE;
    if (keeper != CAROM_PART_NONE ||
        distance(ball->anchor, ball->last.position) > REST_REACH * table_of(run)->ball.radius) {
        ball->anchor = ball->last.position;
        ball->still_since = now;
    }
    if (keeper != CAROM_PART_NONE && keeper != CAROM_PART_MAGNET) {
        ball->away_since = now;
    }
    run->longest_rest = fmax(run->longest_rest, now - ball->still_since);
    run->longest_absence = fmax(run->longest_absence, now - ball->away_since);
}

static carom_status follow(soak *run, followed_ball *ball, const ball_motion *now)
{
    const pinball_layout *table = table_of(run);
    double radius = table->ball.radius;
    double time = carom_time(run->show.world);
    if (distance(ball->last.position, now->position) < LONGEST_STEP * radius) {
        add_way(&run->map, now->height > LEAST_HEIGHT * radius ? ABOVE_PLAYFIELD : ON_PLAYFIELD, ball->last.position,
                now->position);
    }
    count_use(run, follow_trip(&ball->trip, &run->heights, now->position, now->height, radius));
    watch_flippers(run, ball, now);
    ball->last = *now;
    time_ball(run, ball);
    if (!contains(padded(table->area, SAME_PLACE * radius), now->position)) {
        return add_fault(run, FAULT_LOST, ball->id, kept_in(table->area, now->position), now->height);
    }
    if (time - ball->still_since > LONGEST_REST) {
        return add_fault(run, FAULT_STUCK, ball->id, now->position, now->height);
    }
    return time - ball->away_since > LONGEST_ABSENCE
               ? add_fault(run, FAULT_CIRCLING, ball->id, now->position, now->height)
               : CAROM_OK;
}

static carom_status look_at_balls(soak *run)
{
    ball_motions seen;
    read_motions(&seen, run->show.world);
    /* Both lists are in the order of the ids, and a new ball has the highest. */
    size_t kept = 0;
    for (size_t i = 0; i < run->ball_count; i++) {
        if (kept < seen.count && seen.ids[kept] == run->balls[i].id) {
            run->balls[kept++] = run->balls[i];
        }
    }
    run->ball_count = seen.count;
    double now = carom_time(run->show.world);
    carom_status status = CAROM_OK;
    for (size_t i = 0; status == CAROM_OK && i < seen.count; i++) {
        if (i >= kept) {
            run->balls[i] = (followed_ball){seen.ids[i], seen.items[i], seen.items[i].position, now, now, {0}};
        }
        status = follow(run, &run->balls[i], &seen.items[i]);
    }
    return status;
}

static double last_height_of(const soak *run, carom_ball_id id)
{
    for (size_t i = 0; i < run->ball_count; i++) {
        if (run->balls[i].id == id) {
            return run->balls[i].last.height;
        }
    }
    return 0;
}

static carom_status take_events(soak *run)
{
    event_list *events = &run->show.referee.events;
    carom_status status = CAROM_OK;
    for (size_t i = 0; status == CAROM_OK && i < events->count; i++) {
        const carom_event *event = &events->items[i];
        count_use(run, event->type & USES ? event->wall : CAROM_NO_ID);
        run->drained += event->type == CAROM_EVENT_POCKET;
        if (event->type == CAROM_EVENT_OFF_TABLE) {
            status = add_fault(run, FAULT_LOST, event->ball, event->point, last_height_of(run, event->ball));
        }
    }
    events->count = 0;
    return status;
}

static carom_status play_until(soak *run, double time)
{
    const pinball_tally *tally = run->show.tally;
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && carom_time(run->show.world) < time) {
        bool was_over = tally->game.is_over;
        status = demo_step(&run->show, time, 0);
        status = status == CAROM_OK ? take_events(run) : status;
        if (tally->game.is_over && !was_over) {
            run->games++;
            run->scores += (double)tally->game.score;
            run->best_score = tally->game.score > run->best_score ? tally->game.score : run->best_score;
            run->game_seconds += carom_time(run->show.world) - run->game_start;
        }
        run->game_start = was_over ? carom_time(run->show.world) : run->game_start;
    }
    return status;
}

static bool apply(void *context, edit change)
{
    demo *show = context;
    carom_action action = action_of(&change);
    return referee_apply(&show->referee, show->tally, show->world, &action, NULL) == CAROM_OK;
}

carom_status soak_until(soak *run, double time)
{
    demo *show = &run->show;
    carom_status status = CAROM_OK;
    while (status == CAROM_OK && carom_time(show->world) < time) {
        uint64_t faults = fault_count(run);
        status = play_until(run, fmin(time, (floor(carom_time(show->world) / GLANCE) + 1) * GLANCE));
        status = status == CAROM_OK ? look_at_balls(run) : status;
        if (fault_count(run) > faults) {
            start_game(&(game_editor){show->world, show->tally, apply, show}, true);
            run->game_start = carom_time(show->world);
        }
    }
    return status;
}
