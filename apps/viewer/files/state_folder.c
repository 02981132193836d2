#include "viewer/files/state_folder.h"

#include "common/output_file.h"

#include <carom/carom.h>

#include <glib.h>
#include <jansson.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BEST_SCORES "best.json" /* an object, with a number for each title */

/* With a name of NULL, the folder itself. The XDG specification says to ignore a setting that is a relative path. */
static char *state_path(const char *name)
{
    const char *home = getenv("XDG_STATE_HOME");
    return home && g_path_is_absolute(home) ? g_build_filename(home, "carom", name, NULL)
                                            : g_build_filename(g_get_home_dir(), ".local/state/carom", name, NULL);
}

char *make_state_folder(void)
{
    char *folder = state_path(NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0) {
        return folder;
    }
    char *message = g_strdup_printf("%s: cannot make the folder: %s", folder, strerror(errno));
    carom_set_error_message(message);
    g_free(message);
    g_free(folder);
    return NULL;
}

/* A file that is missing or damaged counts as empty. */
static json_t *read_scores(void)
{
    char *path = state_path(BEST_SCORES);
    json_t *scores = json_load_file(path, JSON_DECODE_INT_AS_REAL, NULL);
    g_free(path);
    if (!json_is_object(scores)) {
        json_decref(scores);
        return json_object();
    }
    return scores;
}

double read_best_score(const char *title)
{
    json_t *scores = read_scores();
    char *key = g_utf8_make_valid(title, -1);
    const json_t *found = json_object_get(scores, key);
    double best = json_is_number(found) ? json_number_value(found) : NAN;
    g_free(key);
    json_decref(scores);
    return best;
}

bool write_best_score(const char *title, double best)
{
    json_t *scores = read_scores();
    char *key = g_utf8_make_valid(title, -1);
    char *folder = make_state_folder();
    char *path = state_path(BEST_SCORES);
    output_file file = {0};
    json_object_set_new(scores, key, json_real(best));
    bool is_written = folder && output_open(&file, path);
    if (is_written) {
        json_dumpf(scores, file.stream, JSON_INDENT(2) | JSON_SORT_KEYS); /* the commit reports a failed write */
        fputc('\n', file.stream);
        is_written = output_commit(&file, 1);
    }
    output_discard(&file, 1);
    g_free(path);
    g_free(folder);
    g_free(key);
    json_decref(scores);
    return is_written;
}
