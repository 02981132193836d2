#include "games/golf/round.h"

#include <carom/shots.h>

#define HIGHEST_SCORE (HIGHEST_PAR + STROKES_OVER_PAR + 1) /* at one hole */

const saved_field ROUND_FIELDS[] = {
    SAVED_SIGNED(golf_round, hole, int),
    SAVED_SIGNED(golf_round, finished, int),
    SAVED_SIGNED(golf_round, strokes, int),
    SAVED_SIGNED(golf_round, outcome, golf_outcome),
    SAVED_BOOLS(golf_round, is_out),
    SAVED_STRUCTS(golf_round, ball, carom_ball_def, BALL_FIELDS),
    {0},
};

bool round_is_sound(const golf_round *card)
{
    bool is_sound = card->hole >= 0 && card->hole < MOST_HOLES &&
                    (card->finished == card->hole || card->finished == card->hole + 1) &&
                    (unsigned)card->outcome <= GOLF_OUT;
    for (int i = 0; i < MOST_HOLES; i++) {
        is_sound = is_sound && card->strokes[i] >= 0 && card->strokes[i] <= HIGHEST_SCORE;
    }
    return is_sound;
}

/* False between holes, and where there is no course. */
static bool find_open_hole(const golf_round *card, const carom_world *world, golf_hole *hole)
{
    return card->finished == card->hole && find_hole(world, card->hole, hole);
}

static void keep_ball(golf_round *card, const carom_world *world, carom_ball_id ball)
{
    if (ball != CAROM_NO_ID && carom_get_ball(world, ball, &card->ball) == CAROM_OK) {
        card->ball.name = NULL;
    }
}

void round_note_ball(golf_round *card, const carom_world *world, carom_ball_id ball)
{
    if (card->finished < count_holes(world)) {
        card->hole = card->finished;
        keep_ball(card, world, ball);
    }
}

void round_note_stroke(golf_round *card, const carom_world *world, carom_ball_id ball)
{
    golf_hole hole;
    if (find_open_hole(card, world, &hole)) {
        /* A scene's own actions may strike past the limit. */
        card->strokes[card->hole] += card->strokes[card->hole] <= stroke_limit(&hole);
        card->outcome = GOLF_IN_PLAY;
        keep_ball(card, world, ball);
    }
}

void round_note_landing(golf_round *card, const carom_world *world, point place)
{
    golf_hole hole;
    card->is_out |= find_open_hole(card, world, &hole) && is_out_of_bounds(world, &hole, place);
}

void round_note_exit(golf_round *card, const carom_world *world, carom_wall_id pocket)
{
    golf_hole hole;
    pocket = card->is_out ? CAROM_OFF_TABLE : pocket;
    card->is_out = false;
    if (!find_open_hole(card, world, &hole)) {
        return;
    }
    int *strokes = &card->strokes[card->hole];
    if (pocket == hole.cup) {
        *strokes += *strokes == 0; /* a moving wall has knocked it in from the tee */
        card->outcome = GOLF_HOLED;
        card->finished++;
    } else if (*strokes + 1 >= stroke_limit(&hole)) {
        *strokes = stroke_limit(&hole) + 1;
        card->outcome = GOLF_PICKED_UP;
        card->finished++;
    } else {
        ++*strokes;
        card->outcome = pocket == CAROM_NO_ID ? GOLF_LOST : pocket == CAROM_OFF_TABLE ? GOLF_OUT : GOLF_IN_WATER;
    }
}

bool round_is_over(const golf_round *card, const carom_world *world)
{
    return card->finished > 0 && card->finished >= count_holes(world);
}

bool strokes_are_used_up(const golf_round *card, const carom_world *world)
{
    golf_hole hole;
    return find_open_hole(card, world, &hole) && card->strokes[card->hole] >= stroke_limit(&hole);
}

int total_strokes(const golf_round *card)
{
    int total = 0;
    for (int i = 0; i < MOST_HOLES; i++) {
        total += card->strokes[i];
    }
    return total;
}

int strokes_over_par(const golf_round *card, const carom_world *world)
{
    int over = 0;
    golf_hole hole;
    for (int i = 0; i < card->finished && find_hole(world, i, &hole); i++) {
        over += card->strokes[i] - hole.par;
    }
    return over;
}
