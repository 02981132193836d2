/* The game of pinball in carom run: its machine, the games that it finishes, and its part of the summary. */
#ifndef CAROM_CLI_RUN_GAME_H
#define CAROM_CLI_RUN_GAME_H

#include "cli/run_request.h"

#include <carom/machine.h>

typedef struct run_game {
    carom_machine *machine; /* NULL: the scene is no game of pinball */
    bool repeats;           /* each game is followed by another */
    bool is_counted;        /* the game that is over is among the finished ones */
    uint64_t wanted;        /* finished games that end the run; 0: any number */
    uint64_t games, scores, best;
    double total; /* of the scores of the finished games, one for each player */
} run_game;

/* Prints the error and returns false on failure. The caller destroys the machine. */
bool begin_run_game(run_game *game, const run_request *request, carom_world *world, const carom_scene_info *info);

/* Call it after each advance. It counts a game that has ended. */
void follow_run_game(run_game *game);

/* Call it before each advance. It starts the next game if that is due. */
carom_status resume_run_game(run_game *game);

bool has_played_enough(const run_game *game);

void warn_about_game(const run_game *game, const char *source);

/* The member "pinball" with a comma before it, or some lines of text; nothing if there is no game. */
void print_game_json(FILE *stream, const run_game *game);
void print_game_text(FILE *stream, const run_game *game);

/* For --print-rules. Returns the exit status. */
int print_rules(const carom_world *world, const carom_scene_info *info);

#endif
