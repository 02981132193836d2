/* An automatic player. It sees where the balls are and how fast they go, and has only the cabinet's buttons. */
#ifndef CAROM_VIEWER_PINBALL_ROBOT_H
#define CAROM_VIEWER_PINBALL_ROBOT_H

#include "viewer/pinball/machine.h"

/* Its hand on one flipper button. */
typedef struct hand {
    bool is_down;
    double busy_until; /* holding the button, or letting the flipper fall */
    double aim;        /* it flips when a rolling ball is this far along the flipper */
    bool will_cradle;
} hand;

/* All zero is a player with the seed 0. The same seed plays the same game on every machine. */
typedef struct robot {
    uint64_t seed;
    bool is_awake;
    double next_look;
    hand hands[2]; /* left, right */
    bool is_pulling;
    double plunger_time, nudge_time; /* before which it leaves each alone */
} robot;

/* Forgets what it was doing, as it must after a rewind. */
void reset_robot(robot *player);

/* Plays, and returns when it next looks at the table. */
double run_robot(robot *player, const editor *desk);

#endif
