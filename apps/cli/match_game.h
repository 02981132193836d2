/* One game of the computer against itself. It is played on one world, and all that is done to that world is also
 * scheduled on a copy of its start. So the copy, as a scene, replays the game bit for bit. */
#ifndef CAROM_CLI_MATCH_GAME_H
#define CAROM_CLI_MATCH_GAME_H

#include "cli/match_tally.h"

typedef struct match_game {
    const match_request *request;
    int number; /* from 1 */
    uint64_t seed;
    carom_match match;
    carom_world *world, *recording;
} match_game;

/* `game` has its request and its number. End it whether or not this fails. */
carom_status begin_game(match_game *game);
void end_game(match_game *game);

/* Returns with the game not over if Ctrl-C is pressed, or if it has gone on for too long. */
carom_status play_game(match_game *game, match_tally *tally);

#endif
