/* What the viewer remembers of a pinball player. The score is in the tally: games/pinball/tally.h. */
#ifndef CAROM_VIEWER_PINBALL_STATE_H
#define CAROM_VIEWER_PINBALL_STATE_H

#include "games/pinball/auto_player.h"
#include "viewer/state.h"

#define MOST_FINGERS 5

/* Rows of the table of controls. A row holds at most two keys, so each of the cabinet's buttons has two rows. */
enum {
    ROWS_OF_A_BUTTON = 2,
    ROW_LEFT = ROWS_OF_A_BUTTON * ROLE_LEFT_FLIPPER,
    ROW_RIGHT = ROWS_OF_A_BUTTON * ROLE_RIGHT_FLIPPER,
    ROW_PLUNGER = ROWS_OF_A_BUTTON * ROLE_PLUNGER,
    ROW_NEW_GAME = ROW_PLUNGER + ROWS_OF_A_BUTTON,
};

/* Or a button of the mouse. */
typedef struct finger {
    bool is_down, has_nudged;
    int64_t number;
    role button;
    point pressed; /* on the screen */
} finger;

typedef struct pinball_state {
    auto_player player;
    bool is_human;                     /* or else the automatic player has the buttons */
    bool is_unranked;                  /* someone else scored a part of this game, so it sets no best score */
    int more_players;                  /* than one, in the next game */
    double entered[CAROM_MAX_PLAYERS]; /* this game's scores as they went into the high scores, or 0 */
    uint64_t own_score;                /* all the scores together, when the player last had the buttons */
    finger fingers[MOST_FINGERS];
    double hold_left;   /* real seconds for which the button New game must yet be held; 0 if it is not */
    double heard_until; /* the time of the last news that had its jingle */
} pinball_state;

#endif
