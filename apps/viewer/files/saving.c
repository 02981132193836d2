#include "viewer/files/saving.h"

#include "common/world_file.h"
#include "viewer/files/state_folder.h"

#include <glib.h>

#include <inttypes.h>
#include <string.h>

#define LONGEST_STEM 80

static bool write_file(session *play, const char *path, bool is_replay)
{
    viewer *view = &play->view;
    const scene_source *source = &play->showing->sources.items[view->label.source];
    output_file file = {0};
    bool written = output_open(&file, path) &&
                   (has_extension(path, ".carom") ? write_world(&file, view->line.world, NULL)
                                                  : write_document(&file, view, source, is_replay)) &&
                   output_commit(&file, 1);
    output_discard(&file, 1);
    /* Saving over the scene is no reason to start it again. */
    if (written && play->is_file && output_same_file(path, play->source)) {
        stat(play->source, &play->stamp);
    }
    return written;
}

static void announce(const session *play, const char *deed, const char *path)
{
    const carom_world *world = play->view.line.world;
    char *news =
        g_strdup_printf("%s %s: time %.17g, hash %016" PRIx64, deed, path, carom_time(world), carom_hash(world));
    play->tell(news);
    g_free(news);
}

/* For g_free(). A folder of "" is the present one. */
static char *unused_path(const session *play, const char *folder)
{
    const char *slash = strrchr(play->showing->name, '/');
    const char *name = slash ? slash + 1 : play->showing->name;
    size_t length = strcspn(name, ".");
    if (length == 0 || length > LONGEST_STEM || name[0] == '-') {
        name = "scene";
        length = strlen(name);
    }
    struct stat existing;
    for (unsigned number = 1;; number++) {
        char *path = g_strdup_printf("%s%s%.*s-%u.json", folder, *folder ? "/" : "", (int)length, name, number);
        if (lstat(path, &existing) != 0) {
            return path;
        }
        g_free(path);
    }
}

bool session_save(session *play)
{
    char *path = play->save_path ? g_strdup(play->save_path) : unused_path(play, "");
    bool written = write_file(play, path, false);
    if (written) {
        play->saved_changes = play->view.changes;
        viewer_say(&play->view, "Saved %s", path);
        announce(play, "Saved", path);
    }
    g_free(path);
    return written;
}

bool session_record(session *play)
{
    if (!play->record_path || (play->recorded && play->view.line.edits.count == 0)) {
        return true;
    }
    bool written = write_file(play, play->record_path, true);
    if (written) {
        play->recorded = play->showing;
        announce(play, "Recorded", play->record_path);
    }
    return written;
}

/* For g_free(). Work that was opened from the folder goes back into its own file. */
static char *keeping_path(const session *play, const char *folder)
{
    char *name = g_path_get_basename(play->source);
    char *path = g_build_filename(folder, name, NULL);
    g_free(name);
    if (play->showing == play->slots.items && play->is_file && has_extension(path, ".json") &&
        output_same_file(path, play->source)) {
        return path;
    }
    g_free(path);
    return unused_path(play, folder);
}

bool session_keep(session *play)
{
    char *folder = make_state_folder();
    char *path = folder ? keeping_path(play, folder) : NULL;
    bool written = path && write_file(play, path, false);
    if (written) {
        char *quoted = g_shell_quote(path);
        char *news = g_strdup_printf("Kept %s as you left it. To go on: carom play %s", play->view.label.title, quoted);
        play->tell(news);
        g_free(news);
        g_free(quoted);
    }
    g_free(path);
    g_free(folder);
    return written;
}
