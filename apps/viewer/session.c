#include "viewer/session.h"

#include "common/world_file.h"
#include "draw/text.h"

#include <inttypes.h>
#include <string.h>

#define CHECK_INTERVAL 0.25 /* real seconds */
#define ERROR_SECONDS 8.0
#define LONGEST_STEM 80

#define GREETING_SECONDS 5.0

static const char *scene_name(const session *play, size_t index)
{
    return index == 0 ? play->source : carom_builtin_scene_name(index - 1);
}

static const char *base_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* Writes the world as a scene and reads it back. A recording is a scene, which cannot hold all that a snapshot does, so
 * a game that is recorded must start from what a scene does hold. */
static bool pass_through_scene(carom_world **world)
{
    char *text = NULL;
    size_t length = 0;
    carom_status status = carom_format_scene(*world, NULL, &text, &length);
    carom_destroy_world(*world);
    *world = NULL;
    if (status == CAROM_OK) {
        status = carom_parse_scene(text, length, "the recording", NULL, world, NULL);
    }
    carom_free_text(text);
    return status == CAROM_OK;
}

static bool show(session *play, size_t index, carom_world *world, carom_scene_info *info, bool reloaded)
{
    carom_scene_info titled = *info;
    titled.title = info->title && *info->title ? info->title : base_name(scene_name(play, index));
    if ((play->record_path && !pass_through_scene(&world)) ||
        viewer_show(&play->view, world, &titled, reloaded) != CAROM_OK) {
        carom_destroy_scene_info(info);
        return false;
    }
    carom_destroy_scene_info(play->info);
    play->info = info;
    play->showing = index;
    if (info->warning_count > 0) {
        viewer_say(&play->view, "%s", info->warnings[0]);
        play->view.message_seconds = ERROR_SECONDS;
    } else if (reloaded) {
        viewer_say(&play->view, "Reloaded %s", base_name(play->source));
    }
    return true;
}

bool session_begin(session *play, carom_world *world, carom_scene_info *info)
{
    play->is_file = stat(play->source, &play->stamp) == 0 && S_ISREG(play->stamp.st_mode);
    size_t index = 0;
    for (size_t i = 1; !play->is_file && scene_name(play, i); i++) {
        index = strcmp(scene_name(play, i), play->source) == 0 ? i : index;
    }
    if (!show(play, index, world, info, false)) {
        return false;
    }
    if (play->view.message_seconds == 0 && !play->view.played) {
        viewer_say(&play->view, "Click to add a ball, and drag to fling one. Press ? for the keys.");
        play->view.message_seconds = GREETING_SECONDS;
    }
    return true;
}

void session_free(session *play)
{
    viewer_free(&play->view);
    carom_destroy_scene_info(play->info);
    play->info = NULL;
}

static bool write_file(session *play, const char *path, const carom_world *world, const carom_scene_info *info)
{
    output_file file = {0};
    bool written = output_open(&file, path) && write_world(&file, world, info) && output_commit(&file, 1);
    output_discard(&file, 1);
    /* Saving over the scene is no reason to start it again. */
    if (written && play->is_file && output_same_file(path, play->source)) {
        stat(play->source, &play->stamp);
    }
    return written;
}

static void announce(const session *play, const char *deed, const char *path)
{
    char news[2 * MESSAGE_BYTES];
    const carom_world *world = play->view.line.world;
    snprintf(news, sizeof news, "%s %.1000s: time %.17g, hash %016" PRIx64, deed, path, carom_time(world),
             carom_hash(world));
    play->tell(news);
}

bool session_record(session *play)
{
    if (!play->record_path || (play->has_recorded && play->view.line.edits.count == 0)) {
        return true;
    }
    carom_world *replay = NULL;
    carom_scene_info info = *play->info;
    bool written = timeline_record(&play->view.line, &replay, &info.duration) == CAROM_OK &&
                   write_file(play, play->record_path, replay, &info);
    carom_destroy_world(replay);
    if (written) {
        play->has_recorded = true;
        announce(play, "Recorded", play->record_path);
    }
    return written;
}

static phrase unused_name(const session *play)
{
    const char *name = base_name(scene_name(play, play->showing));
    size_t length = strcspn(name, ".");
    if (length == 0 || length > LONGEST_STEM) {
        name = "scene";
        length = strlen(name);
    }
    struct stat existing;
    for (unsigned number = 1;; number++) {
        phrase path = phrase_of("%.*s-%u.json", (int)length, name, number);
        if (lstat(path.text, &existing) != 0) {
            return path;
        }
    }
}

static void save(session *play)
{
    phrase fresh = unused_name(play);
    const char *path = play->save_path ? play->save_path : fresh.text;
    if (write_file(play, path, play->view.line.world, play->info)) {
        viewer_say(&play->view, "Saved %s", path);
        announce(play, "Saved", path);
    } else {
        viewer_complain(&play->view, ERROR_SECONDS);
    }
}

static bool load(session *play, size_t index, bool reloaded)
{
    const char *name = scene_name(play, index);
    const char *text = index > 0 ? carom_builtin_scene_text(name) : NULL;
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    carom_load_def def = carom_load_defaults();
    def.encoding = play->encoding;
    if (index == 0) {
        stat(play->source, &play->stamp);
    }
    if ((text ? carom_parse_scene(text, strlen(text), name, NULL, &world, &info)
              : carom_load_scene(name, &def, &world, &info)) != CAROM_OK) {
        return false;
    }
    if (play->view.line.edits.count > 0 && !session_record(play)) {
        carom_destroy_world(world);
        carom_destroy_scene_info(info);
        return false;
    }
    return show(play, index, world, info, reloaded);
}

/* A scene that fails to load is passed over, so that it does not block the way to those beyond it. */
static void switch_scene(session *play, bool forwards)
{
    size_t count = 1;
    while (scene_name(play, count)) {
        count++;
    }
    size_t index = play->showing;
    char problem[MESSAGE_BYTES] = "";
    for (size_t tries = 0; tries < count; tries++) {
        index = (index + (forwards ? 1 : count - 1)) % count;
        if (index == 0 && !play->is_file) {
            continue;
        }
        if (load(play, index, false)) {
            break;
        }
        snprintf(problem, sizeof problem, "%s", carom_error_message());
    }
    if (*problem) {
        carom_set_error_message(problem);
        viewer_complain(&play->view, ERROR_SECONDS);
    }
}

/* A file that is missing is most likely being replaced, and is waited for. */
static bool file_has_changed(session *play)
{
    double now = play->view.clock();
    if (!play->is_file || play->showing != 0 || now < play->next_check) {
        return false;
    }
    play->next_check = now + CHECK_INTERVAL;
    struct stat stamp;
    return stat(play->source, &stamp) == 0 &&
           (stamp.st_ino != play->stamp.st_ino || stamp.st_size != play->stamp.st_size ||
            stamp.st_mtim.tv_sec != play->stamp.st_mtim.tv_sec || stamp.st_mtim.tv_nsec != play->stamp.st_mtim.tv_nsec);
}

bool session_serve(session *play)
{
    const unsigned switching = REQUEST_NEXT_SCENE | REQUEST_PREVIOUS_SCENE;
    unsigned requests = play->view.requests & (switching | REQUEST_SAVE);
    if (play->view.line.seeker && (requests & REQUEST_SAVE)) {
        return false; /* until the rewind has arrived at what is to be saved */
    }
    play->view.requests &= ~requests;
    if (requests & REQUEST_SAVE) {
        save(play);
    }
    if (requests & switching) {
        switch_scene(play, requests & REQUEST_NEXT_SCENE);
    }
    bool changed = file_has_changed(play);
    if (changed && !load(play, 0, true)) {
        viewer_complain(&play->view, INFINITY);
    }
    return changed || requests;
}
