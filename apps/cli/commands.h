/* The commands, which main.c lists. Each gets the arguments from its own name on, and returns the exit status. */
#ifndef CAROM_CLI_COMMANDS_H
#define CAROM_CLI_COMMANDS_H

int check_command(int count, char **arguments);
int match_command(int count, char **arguments);
int play_command(int count, char **arguments);
int render_command(int count, char **arguments);
int run_command(int count, char **arguments);
int scenes_command(int count, char **arguments);
int shots_command(int count, char **arguments);

#endif
