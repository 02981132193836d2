/* An automatic player. It sees where the balls are and how fast they go, and has only the cabinet's buttons. It aims at
 * what is lit, by what it has learnt on copies of the table, and its timing is a little off. */
#ifndef CAROM_GAMES_PINBALL_AUTO_PLAYER_H
#define CAROM_GAMES_PINBALL_AUTO_PLAYER_H

#include "games/pinball/lessons.h"
#include "games/pinball/machine.h"

/* What it means to do with a ball that is on a flipper. */
typedef struct intent {
    bool is_set;
    int flipper; /* in the player's set */
    carom_ball_id ball;
    double aim;  /* it flips when the ball is this far along the flipper */
    double slip; /* and this many seconds late */
    bool will_cradle;
} intent;

/* Its hand on one flipper button. */
typedef struct hand {
    bool is_down;
    double busy_until; /* holding the button, or letting the flipper fall */
    double cradle_end; /* it holds a ball until then at the latest */
    intent plan;
} hand;

/* All zero is a player with the seed 0. The same seed plays the same game on every machine. */
typedef struct auto_player {
    uint64_t seed;
    bool never_aims; /* it takes every shot at random, and so learns nothing */
    bool is_awake, knows_table;
    double next_look;
    hand hands[2]; /* left, right */
    bool is_pulling;
    double plunger_time, nudge_time, practice_time; /* it does not do these things before then */
    flipper_set flippers;
    lesson_book lessons;
} auto_player;

/* Forgets what it was doing and has learnt, as it must after a rewind or on another table. */
void reset_auto_player(auto_player *player);

/* Forgets only what it was doing, for a new game on the same table. */
void calm_auto_player(auto_player *player);

/* Plays, and returns when it next looks at the table. */
double run_auto_player(auto_player *player, const game_editor *editor);

#endif
