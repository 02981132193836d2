#include "games/match/table.h"

#define HAND_GRID 24 /* places each way that are tried for a ball in hand; more than the other balls can cover */

int crm_ball_in_the_way(const carom_match *match, carom_ball_set others, point place, double gap)
{
    double reach = 2 * layout_of(match).ball_radius + gap;
    FOR_EACH_BALL (ball, others & match->on_table) {
        if (distance(place, match->positions[ball]) < reach) {
            return ball;
        }
    }
    return CAROM_NONE;
}

carom_ball_set crm_balls_touching(const carom_match *match, int ball)
{
    point place = match->positions[ball];
    return crm_balls_on_the_way(match, ~only(ball), place, place, 2 * layout_of(match).ball_radius + TOUCHING_GAP);
}

carom_ball_set crm_balls_on_the_way(const carom_match *match, carom_ball_set others, point from, point to, double reach)
{
    carom_ball_set found = 0;
    FOR_EACH_BALL (ball, others & match->on_table) {
        found |= distance_to_segment(match->positions[ball], from, to) < reach ? only(ball) : 0;
    }
    return found;
}

carom_ball_set crm_balls_hiding(const carom_match *match, carom_ball_set others, point from, int ball)
{
    double reach = 2 * layout_of(match).ball_radius;
    point line = towards(from, match->positions[ball]);
    double sine = within(reach / fmax(length_of(line), reach), 0, 1);
    double cosine = sqrt(1 - sine * sine);
    carom_ball_set hiding = 0;
    for (int side = -1; side <= 1; side++) {
        point end = side == 0 ? along(from, line, 1 - sine)
                              : along(along(from, line, cosine * cosine), across(line), side * sine * cosine);
        hiding |= crm_balls_on_the_way(match, others & ~only(ball), from, end, reach - TOUCHING_GAP);
    }
    return hiding;
}

const char *crm_fault_of_place(const carom_match *match, point place)
{
    carom_table_layout layout = layout_of(match);
    if (match->hand == CAROM_HAND_NONE) {
        return "the cue ball is not in hand";
    }
    if (!contains(padded((rect){{0, 0}, layout.play_area}, -layout.ball_radius), place)) {
        return "the cue ball must lie between the cushions";
    }
    if (match->hand == CAROM_HAND_BEHIND_HEAD_STRING && place.y >= layout.head_string) {
        return "the cue ball must lie behind the head string";
    }
    point middle = {layout.play_area.x / 2, layout.head_string};
    if (match->hand == CAROM_HAND_IN_D && (place.y > middle.y || distance(place, middle) > layout.d_radius)) {
        return "the cue ball must lie in the D";
    }
    if (crm_ball_in_the_way(match, ~only(CUE_BALL), place, 0) != CAROM_NONE) {
        return "the cue ball must not lie on another ball";
    }
    return NULL;
}

void crm_give_ball_in_hand(carom_match *match, carom_hand hand)
{
    match->hand = hand;
    if (has(match->on_table, CUE_BALL) && !crm_fault_of_place(match, match->positions[CUE_BALL])) {
        return;
    }
    carom_table_layout layout = layout_of(match);
    double half_width = hand == CAROM_HAND_IN_D ? layout.d_radius : layout.play_area.x / 2;
    double depth = hand == CAROM_HAND_IN_D ? layout.d_radius : layout.head_string;
    point usual = {layout.play_area.x / 2, layout.head_string - layout.ball_radius};
    double nearest = INFINITY;
    for (int row = 0; row < HAND_GRID && nearest > 0; row++) {
        for (int column = -HAND_GRID; column <= HAND_GRID; column++) {
            point place = {usual.x + half_width * column / HAND_GRID, usual.y - depth * row / HAND_GRID};
            if (distance(place, usual) < nearest && !crm_fault_of_place(match, place) &&
                crm_ball_in_the_way(match, ~only(CUE_BALL), place, SPOTTING_GAP) == CAROM_NONE) {
                nearest = distance(place, usual);
                match->positions[CUE_BALL] = place;
            }
        }
    }
    match->on_table |= only(CUE_BALL);
}

/* The first free place from `spot`, up the table if `way` is 1 and down if it is -1. It may be past a cushion. */
static point free_place_from(const carom_match *match, point spot, double way, double gap)
{
    double diameter = 2 * layout_of(match).ball_radius;
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        FOR_EACH_BALL (other, match->on_table) {
            point centre = match->positions[other];
            double reach = diameter + (other == CUE_BALL ? SPOTTING_GAP : gap);
            double squared = reach * reach - (centre.x - spot.x) * (centre.x - spot.x);
            double clear = centre.y + way * sqrt(fmax(squared, 0));
            if (distance(centre, spot) < reach && way * clear > way * spot.y) {
                spot.y = clear;
                has_moved = true;
            }
        }
    }
    return spot;
}

void crm_spot_ball(carom_match *match, int ball, point spot, double gap)
{
    carom_table_layout layout = layout_of(match);
    match->on_table &= ~only(ball);
    point place = free_place_from(match, spot, 1, gap);
    match->positions[ball] =
        place.y <= layout.play_area.y - layout.ball_radius ? place : free_place_from(match, spot, -1, gap);
    match->on_table |= only(ball);
}

point crm_pocket_mouth(const carom_table_layout *layout, int pocket)
{
    static const point SHARES[CAROM_MATCH_POCKETS] = {{0, 0}, {1, 0}, {1, 0.5}, {1, 1}, {0, 1}, {0, 0.5}};
    point share = SHARES[pocket];
    point corner = {share.x * layout->play_area.x, share.y * layout->play_area.y};
    /* A ball that runs along either cushion of a corner passes through this point. */
    return share.y == 0.5 ? corner : along(corner, (point){1 - 2 * share.x, 1 - 2 * share.y}, layout->ball_radius);
}

carom_vec2 carom_pocket_position(const carom_match *match, int32_t pocket)
{
    if (!match || !carom_pocket_name(pocket)) {
        return (point){0, 0};
    }
    carom_table_layout layout = layout_of(match);
    return crm_pocket_mouth(&layout, pocket);
}

const char *carom_pocket_name(int32_t pocket)
{
    static const char *const NAMES[CAROM_MATCH_POCKETS] = {"bottom left pocket", "bottom right pocket",
                                                           "right side pocket",  "top right pocket",
                                                           "top left pocket",    "left side pocket"};
    return pocket >= 0 && pocket < CAROM_MATCH_POCKETS ? NAMES[pocket] : NULL;
}
