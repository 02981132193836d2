#include "cli/open_scene.h"

#include "cli/report.h"

#include <string.h>

const char *input_path(const char *operand)
{
    return operand && strcmp(operand, "-") == 0 ? "/dev/stdin" : operand;
}

static bool is_stdin(const char *operand)
{
    return operand && strcmp(input_path(operand), "/dev/stdin") == 0;
}

int check_inputs(const char *command, const char *scene, const char *table)
{
    bool clashes = is_stdin(scene) && is_stdin(table);
    return clashes ? report_wrong_call(command, "the scene and the table cannot both be standard input") : STATUS_DONE;
}

bool open_scene(const char *source, const carom_load_def *def, carom_world **world, carom_scene_info **info)
{
    if (carom_load_scene(input_path(source), def, world, info) != CAROM_OK) {
        report_last_error();
        return false;
    }
    for (size_t i = 0; i < (*info)->warning_count; i++) {
        report_warning("%s", (*info)->warnings[i]);
    }
    return true;
}

double default_duration(const carom_scene_info *info)
{
    return info->duration > 0 ? info->duration : 10;
}
