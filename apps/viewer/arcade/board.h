/* The scoreboard and the banners of air hockey and the merge game. */
#ifndef CAROM_VIEWER_ARCADE_BOARD_H
#define CAROM_VIEWER_ARCADE_BOARD_H

#include "draw/text.h"
#include "viewer/game.h"

#define BOARD_CARDS 3

typedef struct board_card {
    const char *label;
    phrase value;
    color paint;
} board_card;

/* For a game's `panel_size`. */
point board_size(const void *tally, point room, bool is_picture);

/* Draws the cards beside or under `subject`, which is in the world, and gives the middle of the place of each value.
 * A card with no label is left out. */
void draw_board(draw_list *list, const game_view *shown, rect subject, const board_card cards[BOARD_CARDS],
                point places[BOARD_CARDS]);

/* A heading and a line of advice on a card, whose middle is at `place` on the screen. Either may be empty. */
void draw_banner(draw_list *list, point place, color edge, const char *heading, const char *advice);

/* Whether the viewer shows the game to someone who can play it now. */
bool takes_advice(const game_view *shown);

#endif
