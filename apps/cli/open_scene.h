/* The SCENE operand of a command. */
#ifndef CAROM_CLI_OPEN_SCENE_H
#define CAROM_CLI_OPEN_SCENE_H

#include <carom/scene.h>

/* The sentence for a command's help. */
#define SCENE_HELP "SCENE is a scene file (.json), a snapshot (.carom) or a name from 'carom scenes'."

/* A row for a table of options. */
#define ENCODING_OPTION(place)                                                                              \
    {                                                                                                       \
        "--encoding", "NAME", "of input that is not UTF-8, such as windows-1252 or utf-16", .text = (place) \
    }

/* The path to read for an operand, which is "-" for standard input. NULL gives NULL. */
const char *input_path(const char *operand);

/* Refuses a call that would read both the scene and a table from standard input. Returns the exit status so far. */
int check_inputs(const char *command, const char *scene, const char *table);

/* As carom_load_scene(), but it prints the warnings, or prints the error and returns false. `info` must be given. */
bool open_scene(const char *source, const carom_load_def *def, carom_world **world, carom_scene_info **info);

/* How long to run when the user does not say: the scene's `duration`, or else ten seconds. */
double default_duration(const carom_scene_info *info);

#endif
