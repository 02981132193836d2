#include "games/merge/rules.h"

#include "games/base/scramble.h"
#include "games/base/wall_shape.h"

#include <string.h>

#define JAR_WIDTH 440 /* that the radii below suit */
#define MOST_POINTS UINT64_C(1000000000000)

static const struct {
    double radius;
    uint32_t color;
} RANKS[RANK_COUNT] = {
    {15, 0xffff5d73}, {21, 0xffff9f45}, {28, 0xffffdd57}, {35, 0xff8fdc5a},  {44, 0xff35cfb0},  {55, 0xff4cb4ff},
    {66, 0xff7d7bff}, {78, 0xffc873f5}, {92, 0xffff8ccb}, {108, 0xffe9e4d6}, {126, 0xffd9a521},
};

static const saved_field PAIR_FIELDS[] = {
    SAVED_SIGNED(ball_pair, first, carom_ball_id),
    SAVED_SIGNED(ball_pair, second, carom_ball_id),
    {0},
};

static const saved_field VISIT_FIELDS[] = {
    SAVED_SIGNED(line_visit, ball, carom_ball_id),
    SAVED_DOUBLES(line_visit, since),
    {0},
};

const saved_field MERGE_TALLY_FIELDS[] = {
    SAVED_UNSIGNED(merge_tally, score, uint64_t),
    SAVED_SIGNED(merge_tally, held, int),
    SAVED_SIGNED(merge_tally, next, int),
    SAVED_UNSIGNED(merge_tally, luck, uint32_t),
    SAVED_DOUBLES(merge_tally, dropped),
    SAVED_DOUBLES(merge_tally, merged),
    SAVED_SIGNED(merge_tally, merged_rank, int),
    SAVED_DOUBLES(merge_tally, end),
    SAVED_STRUCTS(merge_tally, pairs, ball_pair, PAIR_FIELDS),
    SAVED_SIGNED(merge_tally, pair_count, int),
    SAVED_BOOLS(merge_tally, has_lost_pairs),
    SAVED_STRUCTS(merge_tally, visits, line_visit, VISIT_FIELDS),
    SAVED_SIGNED(merge_tally, visit_count, int),
    {0},
};

double rank_radius(const merge_jar *jar, int rank)
{
    return RANKS[rank].radius * width_of(jar->area) / JAR_WIDTH;
}

uint32_t rank_color(int rank)
{
    return RANKS[rank].color;
}

bool can_merge(const carom_world *world, ball_pair pair)
{
    carom_ball_def first, second;
    return pair.second != CAROM_NO_ID && pair.first != pair.second &&
           carom_get_ball(world, pair.first, &first) == CAROM_OK &&
           carom_get_ball(world, pair.second, &second) == CAROM_OK && first.user_data == second.user_data &&
           rank_of_ball(&first) < RANK_COUNT - 1;
}

void merge_start(void *data, const carom_world *world, const void *variant)
{
    (void)variant;
    merge_tally *tally = data;
    merge_jar *jar = &tally->jar;
    carom_world_def settings;
    carom_wall_def line;
    carom_get_world(world, &settings);
    jar->area = (rect){settings.bounds_min, settings.bounds_max};
    jar->line = carom_find_wall(world, "line");
    if (settings.bounds == CAROM_BOUNDS_BOX && carom_get_wall(world, jar->line, &line) == CAROM_OK && line.sensor) {
        jar->line_height = wall_extent(&line).min.y;
        jar->is_complete = jar->area.max.y - jar->line_height >= 2 * rank_radius(jar, DROPPED_RANKS - 1);
    }
    tally->next = 1;
    tally->dropped = tally->merged = -INFINITY;
    tally->end = INFINITY;
}

static void review_line(merge_tally *tally)
{
    tally->end = tally->visit_count > 0 ? tally->visits[0].since + OVERFLOW_SECONDS : INFINITY;
}

static void leave_line(merge_tally *tally, carom_ball_id ball)
{
    int kept = 0;
    for (int i = 0; i < tally->visit_count; i++) {
        if (tally->visits[i].ball != ball) {
            tally->visits[kept++] = tally->visits[i];
        }
    }
    memset(tally->visits + kept, 0, (size_t)(tally->visit_count - kept) * sizeof *tally->visits);
    tally->visit_count = kept;
    review_line(tally);
}

static void forget_pairs(merge_tally *tally, carom_ball_id ball)
{
    int kept = 0;
    for (int i = 0; i < tally->pair_count; i++) {
        if (tally->pairs[i].first != ball && tally->pairs[i].second != ball) {
            tally->pairs[kept++] = tally->pairs[i];
        }
    }
    memset(tally->pairs + kept, 0, (size_t)(tally->pair_count - kept) * sizeof *tally->pairs);
    tally->pair_count = kept;
}

static void forget_ball(merge_tally *tally, carom_ball_id ball)
{
    leave_line(tally, ball);
    forget_pairs(tally, ball);
}

void merge_event(void *data, const carom_world *world, const carom_event *event)
{
    merge_tally *tally = data;
    ball_pair pair = {event->ball, event->other};
    if (!tally->jar.is_complete || merge_is_over(tally, event->time)) {
        return;
    }
    if (event->type == CAROM_EVENT_TOUCH && can_merge(world, pair)) {
        tally->has_lost_pairs |= tally->pair_count == MOST_PAIRS;
        if (tally->pair_count < MOST_PAIRS) {
            tally->pairs[tally->pair_count++] = pair;
        }
    } else if (event->type == CAROM_EVENT_POCKET) {
        forget_ball(tally, event->ball);
    } else if (event->type == CAROM_EVENT_EXIT && event->wall == tally->jar.line) {
        leave_line(tally, event->ball);
    } else if (event->type == CAROM_EVENT_ENTER && event->wall == tally->jar.line &&
               tally->visit_count < MOST_ON_LINE) {
        tally->visits[tally->visit_count++] = (line_visit){event->ball, event->time};
        review_line(tally);
    }
}

/* A ball that grows has come of a merge. */
static void count_new_ball(merge_tally *tally, const carom_ball_def *ball, double time)
{
    if (ball->growth > 0) {
        int rank = rank_of_ball(ball);
        tally->score += (uint64_t)(rank * (rank + 1) / 2);
        tally->merged = time;
        tally->merged_rank = rank;
        return;
    }
    double share = within((ball->position.x - tally->jar.area.min.x) / width_of(tally->jar.area), 0, 1);
    tally->luck = scrambled(tally->luck + (uint64_t)(share * UINT16_MAX));
    tally->held = tally->next;
    tally->next = (int)(tally->luck % DROPPED_RANKS);
    tally->dropped = time;
}

void merge_action(void *data, const carom_world *world, carom_action_type type, int64_t target, double time)
{
    merge_tally *tally = data;
    carom_ball_def ball;
    if (!tally->jar.is_complete || merge_is_over(tally, time)) {
        return;
    }
    if (type == CAROM_ACTION_REMOVE_BALL) {
        forget_ball(tally, target);
    } else if (type == CAROM_ACTION_ADD_BALL && carom_get_ball(world, target, &ball) == CAROM_OK) {
        count_new_ball(tally, &ball, time);
    }
}

bool merge_tally_is_sound(const void *data, const carom_world *world)
{
    const merge_tally *tally = data;
    double now = carom_time(world);
    bool is_sound = tally->score <= MOST_POINTS && (unsigned)tally->held < DROPPED_RANKS &&
                    (unsigned)tally->next < DROPPED_RANKS && (unsigned)tally->merged_rank < RANK_COUNT &&
                    tally->dropped <= now && tally->merged <= now && !isnan(tally->end) &&
                    (unsigned)tally->pair_count <= MOST_PAIRS && (unsigned)tally->visit_count <= MOST_ON_LINE;
    for (int i = 0; is_sound && i < tally->pair_count; i++) {
        is_sound = can_merge(world, tally->pairs[i]);
    }
    for (int i = 0; is_sound && i < tally->visit_count; i++) {
        is_sound = tally->visits[i].since <= now;
    }
    return is_sound;
}
