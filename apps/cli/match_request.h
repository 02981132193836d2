/* What `carom match` was asked to do. */
#ifndef CAROM_CLI_MATCH_REQUEST_H
#define CAROM_CLI_MATCH_REQUEST_H

#include <carom/player.h>

typedef struct match_request {
    const char *game_name;
    carom_match_def match; /* with the seed of the whole run */
    carom_player_def player;
    const char *level;
    const char *record; /* a folder, or NULL */
    int games;
    bool json, verbose;
} match_request;

/* False if the command is not to run; all is then printed, and `status` is the exit status. */
bool parse_match_request(int count, char **arguments, match_request *request, int *status);

#endif
