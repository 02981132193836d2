/* A command's options as a table, which gives both the parser and --help. */
#ifndef CAROM_CLI_OPTIONS_H
#define CAROM_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

/* Exactly one of the four pointers is set. An option that is not given leaves its variable alone. */
typedef struct option_row {
    const char *name;  /* "--time" */
    const char *value; /* "T", for the help; NULL for a flag */
    const char *help;  /* wrapped to fit */
    bool *flag;
    const char **text;
    double *number;
    int *integer;
    double low, high; /* the range of a number or an integer, ends included */
} option;

typedef struct usage {
    const char *command; /* "run" */
    const char *operand; /* "SCENE" or "SCENE SHOTS", or "[SCENE]" if it may be left out */
    const char *about;   /* paragraphs above the options, wrapped to fit */
    const option *options;
    size_t option_count;
    const char *examples; /* lines below the options */
} usage;

/* Reads "--name value", "--name=value" and the operands, in any order. `arguments` starts with the command's name,
 * and `operands` has a place for each operand. False if the
 * command is not to run, after --help or a wrong call; all is then printed, and `status` is the exit status. */
bool parse_options(const usage *rules, int count, char **arguments, const char **operands, int *status);

bool asks_for_help(const char *word);

/* Prints text from column `indent`, where the cursor is, in lines that fit a terminal. */
void print_wrapped(const char *text, int indent);

#endif
