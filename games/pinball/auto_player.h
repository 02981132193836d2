/* An automatic player. It sees where the balls are and how fast they go, and has only the cabinet's buttons. */
#ifndef CAROM_GAMES_PINBALL_AUTO_PLAYER_H
#define CAROM_GAMES_PINBALL_AUTO_PLAYER_H

#include "games/pinball/machine.h"

/* Its hand on one flipper button. */
typedef struct hand {
    bool is_down;
    double busy_until; /* holding the button, or letting the flipper fall */
    double aim;        /* it flips when a rolling ball is this far along the flipper */
    bool will_cradle;
} hand;

/* All zero is a player with the seed 0. The same seed plays the same game on every machine. */
typedef struct auto_player {
    uint64_t seed;
    bool is_awake;
    double next_look;
    hand hands[2]; /* left, right */
    bool is_pulling;
    double plunger_time, nudge_time; /* it does not work the plunger, or nudge, before these */
} auto_player;

/* Forgets what it was doing, as it must after a rewind. */
void reset_auto_player(auto_player *player);

/* Plays, and returns when it next looks at the table. */
double run_auto_player(auto_player *player, const game_editor *editor);

#endif
