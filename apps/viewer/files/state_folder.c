#include "viewer/files/state_folder.h"

#include "common/output_file.h"

#include <carom/carom.h>

#include <glib.h>
#include <jansson.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BEST_SCORES "best.json"        /* an object, with a number for each title */
#define HIGH_SCORES "high-scores.json" /* the same with a list of numbers */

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
static json_t *read_scores(const char *name)
{
    char *path = state_path(name);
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
    json_t *scores = read_scores(BEST_SCORES);
    char *key = g_utf8_make_valid(title, -1);
    const json_t *found = json_object_get(scores, key);
    double best = json_is_number(found) ? json_number_value(found) : NAN;
    g_free(key);
    json_decref(scores);
    return best;
}

/* Takes over the value. */
static bool write_entry(const char *name, const char *title, json_t *value)
{
    json_t *scores = read_scores(name);
    char *key = g_utf8_make_valid(title, -1);
    char *folder = make_state_folder();
    char *path = state_path(name);
    output_file file = {0};
    json_object_set_new(scores, key, value);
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

bool write_best_score(const char *title, double best)
{
    return write_entry(BEST_SCORES, title, json_real(best));
}

void read_high_scores(const char *title, double *list, size_t count)
{
    json_t *scores = read_scores(HIGH_SCORES);
    char *key = g_utf8_make_valid(title, -1);
    for (size_t i = 0; i < count; i++) {
        list[i] = json_number_value(json_array_get(json_object_get(scores, key), i));
    }
    g_free(key);
    json_decref(scores);
}

bool write_high_scores(const char *title, const double *list, size_t count)
{
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(items, json_real(list[i]));
    }
    return write_entry(HIGH_SCORES, title, items);
}
