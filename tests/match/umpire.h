/* Matches that are set up by hand, and shots that are told to the referee instead of being played. */
#ifndef CAROM_TESTS_MATCH_UMPIRE_H
#define CAROM_TESTS_MATCH_UMPIRE_H

#include "support/testing.h"

#include "games/match/table.h"

#include <string.h>

#define assert_ok(call) assert_int_equal(call, CAROM_OK)

#define assert_says(text, words)                                 \
    do {                                                         \
        if (!strstr(text, words)) {                              \
            fail_msg("\"%s\" does not say \"%s\"", text, words); \
        }                                                        \
    } while (0)

#define assert_refused(call, words)                \
    do {                                           \
        assert_int_equal(call, CAROM_INVALID);     \
        assert_says(carom_error_message(), words); \
    } while (0)

#define assert_at(place, expected_x, expected_y)    \
    do {                                            \
        assert_within((place).x, expected_x, 1e-9); \
        assert_within((place).y, expected_y, 1e-9); \
    } while (0)

#define NO_CALL ((carom_call){CAROM_NONE, CAROM_NONE, false})
#define POCKET 3 /* in which the balls of a told shot drop */

carom_match racked(carom_game game);

/* After the break, with only the cue ball and these on the table, where they were racked. */
carom_match under_way(carom_game game, carom_ball_set balls);

/* A shot that hits `first`, pots `potted`, sends the cue ball to a rail and leaves the balls where they were. */
carom_shot_facts told(const carom_match *match, int first, carom_ball_set potted);

/* These check that the match still makes sense, and that the verdict has a reason. */
carom_verdict judged(carom_match *match, carom_call call, carom_shot_facts facts);
carom_verdict shoot(carom_match *match, int first, carom_ball_set potted);
void choose(carom_match *match, carom_choice choice);

/* The choices on offer, but for conceding. */
uint32_t options(const carom_match *match);

/* Plays a strike on a world of its own, and leaves the match as it was. */
carom_shot_facts watched(const carom_match *match, carom_strike strike);

#endif
