/* carom scenes: the built-in scenes. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"

#include <carom/scene.h>

#include <string.h>

static int list_scenes(void)
{
    int width = 0;
    for (size_t i = 0; carom_builtin_scene_name(i); i++) {
        int length = (int)strlen(carom_builtin_scene_name(i));
        width = length > width ? length : width;
    }
    for (size_t i = 0; carom_builtin_scene_name(i); i++) {
        carom_scene_info *info = NULL;
        if (carom_builtin_scene_info(carom_builtin_scene_name(i), &info) != CAROM_OK) {
            return report_last_error();
        }
        printf("%-*s  ", width, carom_builtin_scene_name(i));
        print_wrapped(info->description ? info->description : "", width + 2);
        carom_destroy_scene_info(info);
    }
    return STATUS_DONE;
}

int scenes_command(int count, char **arguments)
{
    const usage rules = {
        .command = "scenes",
        .operand = "[NAME]",
        .about = "Lists the built-in scenes, which every command takes by name. With a NAME it prints that scene's "
                 "JSON, as a start for one of your own.",
        .examples = "carom scenes\n"
                    "carom scenes stage > mine.json",
    };
    const char *name = NULL;
    int status = STATUS_DONE;
    if (!parse_options(&rules, count, arguments, &name, &status)) {
        return status;
    }
    if (!name) {
        return list_scenes();
    }
    const char *text = carom_builtin_scene_text(name);
    if (!text) {
        return report_last_error();
    }
    fputs(text, stdout);
    return STATUS_DONE;
}
