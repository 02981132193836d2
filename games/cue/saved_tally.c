#include "games/cue/saved_tally.h"

#include "games/base/vector.h"
#include "games/cue/saved_contest.h"
#include "games/cue/tally.h"

#define LARGEST_COUNT 100000000 /* of shots or points: far from an overflow, however long the game goes on */
#define LONGEST_QUATERNION 1.001

static const saved_field ON_FIELDS[] = {
    SAVED_SIGNED(balls_on, lowest_rank, int),
    SAVED_BOOLS(balls_on, colour_is_on),
    {0},
};

static const saved_field VERDICT_FIELDS[] = {
    SAVED_SIGNED(verdict, points, int),
    SAVED_SIGNED(verdict, pots, int),
    SAVED_BOOLS(verdict, hit_a_ball),
    SAVED_BOOLS(verdict, is_carom),
    SAVED_BOOLS(verdict, scratched),
    SAVED_BOOLS(verdict, holed),
    SAVED_BOOLS(verdict, potted_ball_on),
    SAVED_BOOLS(verdict, potted_wrong_ball),
    SAVED_BOOLS(verdict, potted_red),
    SAVED_BOOLS(verdict, left_table),
    {0},
};

static const saved_field SHOT_FIELDS[] = {
    SAVED_STRUCTS(shot_record, on, balls_on, ON_FIELDS),
    SAVED_STRUCTS(shot_record, facts, carom_shot_result, SHOT_RESULT_FIELDS),
    SAVED_STRUCTS(shot_record, ruling, verdict, VERDICT_FIELDS),
    SAVED_TEXT(shot_record, out_of_turn),
    SAVED_TEXT(shot_record, off_table),
    SAVED_BOOLS(shot_record, off_table_returns),
    {0},
};

static const saved_field POTTED_FIELDS[] = {
    SAVED_SIGNED(potted_ball, id, carom_ball_id),
    SAVED_TEXT(potted_ball, name),
    SAVED_STRUCTS(potted_ball, ball, carom_ball_def, BALL_FIELDS),
    SAVED_DOUBLES(potted_ball, time),
    SAVED_DOUBLES(potted_ball, place),
    SAVED_DOUBLES(potted_ball, rest),
    SAVED_BOOLS(potted_ball, left_table),
    SAVED_BOOLS(potted_ball, returns),
    {0},
};

static const saved_field SPOT_FIELDS[] = {
    SAVED_TEXT(ball_spot, name),
    SAVED_DOUBLES(ball_spot, place),
    {0},
};

const saved_field CUE_TALLY_FIELDS[] = {
    SAVED_SIGNED(cue_tally, cue, carom_ball_id),
    SAVED_SIGNED(cue_tally, shots, int),
    SAVED_SIGNED(cue_tally, scratches, int),
    SAVED_SIGNED(cue_tally, points, int),
    SAVED_SIGNED(cue_tally, run, int),
    SAVED_BOOLS(cue_tally, in_hand),
    SAVED_STRUCTS(cue_tally, shot, shot_record, SHOT_FIELDS),
    SAVED_STRUCTS(cue_tally, potted, potted_ball, POTTED_FIELDS),
    SAVED_UNSIGNED(cue_tally, potted_count, size_t),
    SAVED_DOUBLES(cue_tally, last_pot_time),
    SAVED_STRUCTS(cue_tally, spots, ball_spot, SPOT_FIELDS),
    SAVED_STRUCTS(cue_tally, golf, golf_round, ROUND_FIELDS),
    SAVED_OPTION(cue_tally, contest, contest, CONTEST_FIELDS),
    {0},
};

/* Each of these tests is false for a NaN. */
static bool is_place(point place)
{
    return fabs(place.x) <= CAROM_MAX_MAGNITUDE && fabs(place.y) <= CAROM_MAX_MAGNITUDE;
}

static bool can_be_drawn(const potted_ball *potted)
{
    carom_quat turn = potted->ball.orientation;
    return is_place(potted->place) && is_place(potted->rest) && potted->ball.radius > 0 &&
           potted->ball.radius <= CAROM_MAX_MAGNITUDE &&
           hypot(hypot(turn.w, turn.x), hypot(turn.y, turn.z)) <= LONGEST_QUATERNION;
}

bool cue_tally_is_sound(const void *data, const carom_world *world)
{
    const cue_tally *tally = data;
    const verdict *ruling = &tally->shot.ruling;
    const int counts[] = {tally->shots, tally->scratches, tally->points, tally->run, ruling->points, ruling->pots};
    /* The next turn waits for the last ball to sink, and so for ever if that lies in the future. */
    bool is_sound = tally->potted_count <= MOST_POTTED && tally->last_pot_time <= carom_time(world) &&
                    round_is_sound(&tally->golf) && contest_is_sound(&tally->contest, tally->table.preset);
    for (size_t i = 0; is_sound && i < COUNT_OF(counts); i++) {
        is_sound = counts[i] >= 0 && counts[i] <= LARGEST_COUNT;
    }
    for (size_t i = 0; is_sound && i < tally->potted_count; i++) {
        is_sound = can_be_drawn(&tally->potted[i]);
    }
    for (size_t i = 0; is_sound && i < MOST_SPOTS; i++) {
        is_sound = is_place(tally->spots[i].place);
    }
    return is_sound;
}
