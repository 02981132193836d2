#include "games/cue/ranks.h"

#include "games/base/vector.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

#define LAST_POOL_BALL 8

static const char *const SNOOKER_COLOURS[] = {"yellow", "green", "brown", "blue", "pink", "black"};

int ball_number(const char *name)
{
    if (!name || !isdigit((unsigned char)name[0])) {
        return 0;
    }
    if (!name[1]) {
        return name[0] - '0';
    }
    return isdigit((unsigned char)name[1]) && !name[2] ? 10 * (name[0] - '0') + name[1] - '0' : 0;
}

int ball_rank(cue_kind kind, const char *name)
{
    for (size_t i = 0; kind == CUE_SNOOKER && name && i < COUNT_OF(SNOOKER_COLOURS); i++) {
        if (strcmp(name, SNOOKER_COLOURS[i]) == 0) {
            return RED_RANK + 1 + (int)i;
        }
    }
    if (kind == CUE_NINE_BALL) {
        return ball_number(name);
    }
    return FIRST_RANK + (kind == CUE_POOL && ball_number(name) == LAST_POOL_BALL);
}

int lowest_rank(cue_kind kind, const carom_world *world, carom_ball_id cue)
{
    carom_ball_id ids[MOST_RANKED_BALLS];
    carom_ball_arrays balls = carom_ball_arrays_defaults();
    size_t count = 0;
    balls.ids = ids;
    balls.capacity = MOST_RANKED_BALLS;
    if (carom_ball_count(world) > MOST_RANKED_BALLS || carom_read_balls(world, &balls, &count) != CAROM_OK) {
        return FIRST_RANK;
    }
    int lowest = INT_MAX;
    for (size_t i = 0; i < count; i++) {
        carom_ball_def ball;
        if (ids[i] != cue && carom_get_ball(world, ids[i], &ball) == CAROM_OK) {
            int rank = ball_rank(kind, ball.name);
            lowest = rank < lowest ? rank : lowest;
        }
    }
    return lowest;
}

bool is_rank_on(const balls_on *on, int rank)
{
    return on->colour_is_on ? rank > RED_RANK : rank <= on->lowest_rank;
}
