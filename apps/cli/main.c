/* The carom command: picks a command by its first argument. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"

#include <carom/types.h>

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static const struct command {
    const char *name, *summary;
    int (*run)(int count, char **arguments);
} commands[] = {
    {"run", "simulate a scene, and save its state, its trace or its events", run_command},
    {"play", "watch a scene in a window, and play with it", play_command},
    {"render", "draw a scene as a picture (PNG, SVG) or an animation (GIF, MP4)", render_command},
    {"shots", "play a table of billiard shots from one position, on all cores", shots_command},
    {"match", "play the computer against itself at pool, snooker or three-cushion", match_command},
    {"check", "play a pinball table, and report its traps, its shots and where the ball goes", check_command},
    {"scenes", "list the built-in scenes, or print one to start from", scenes_command},
};

enum {
    COMMAND_COUNT = sizeof commands / sizeof *commands
};

static void print_overview(FILE *stream)
{
    fputs("Usage: carom COMMAND [SCENE] [options]\n\nExact ball physics.\n\nCommands:\n", stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-8s%s\n", commands[i].name, commands[i].summary);
    }
    fputs("\n'carom COMMAND --help' gives a command's options, and 'carom --version' the version.\n"
          "To begin, try 'carom run stage'.\n",
          stream);
}

static int run_named(const char *name, int count, char **arguments)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return commands[i].run(count, arguments);
        }
    }
    report_error("unknown command '%s'", name);
    print_overview(stderr);
    return STATUS_WRONG_CALL;
}

static int dispatch(int count, char **arguments)
{
    if (count == 0) {
        print_overview(stderr);
        return STATUS_WRONG_CALL;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("carom %s (physics revision %d)\n", carom_version(), carom_physics_revision());
        return STATUS_DONE;
    }
    if (!asks_for_help(arguments[0]) && strcmp(arguments[0], "help") != 0) {
        return run_named(arguments[0], count, arguments);
    }
    if (count == 1) {
        print_overview(stdout);
        return STATUS_DONE;
    }
    char flag[] = "--help";
    return run_named(arguments[1], 2, (char *[]){arguments[1], flag, NULL});
}

/* If a standard stream is closed, an output file would take its number and be sent our messages. */
static void occupy_standard_streams(void)
{
    int descriptor = STDIN_FILENO;
    do {
        descriptor = open("/dev/null", O_RDONLY);
    } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
    if (descriptor >= 0) {
        close(descriptor);
    }
}

int main(int count, char **arguments)
{
    occupy_standard_streams();
    /* A broken pipe or a file past its size limit is then a failed write, which is reported and cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(count > 0 ? count - 1 : 0, arguments + 1);
    return flush_stdout() ? status : STATUS_FAILED;
}
