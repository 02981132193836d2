/* The aim that sends a ball along a route, found by trying: so it allows for squirt, swerve, throw and the cushions,
 * whatever the table's figures are. */
#ifndef CAROM_GAMES_PLAYER_AIMING_H
#define CAROM_GAMES_PLAYER_AIMING_H

#include "games/player/practice.h"
#include "games/player/routes.h"

/* Sets the aim and the elevation of a move that has its place, speed and tip. `cheat` is where in the pocket the ball
 * is to go, from -1 at one edge to 1 at the other. False if no aim was found. */
bool crm_aim_along(practice *table, const route *way, double cheat, carom_move *move);

#endif
