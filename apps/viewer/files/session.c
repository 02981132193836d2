#include "viewer/files/session.h"

#include "games/base/failure.h"

#include <stdlib.h>
#include <string.h>

#define CHECK_INTERVAL 0.25 /* real seconds */
#define ERROR_SECONDS 8.0
#define GREETING_SECONDS 5.0

static const char *base_name(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool has_deeds(const timeline *line)
{
    for (size_t i = 0; i < line->edits.count; i++) {
        if (line->edits.items[i].begins_deed) {
            return true;
        }
    }
    return false;
}

static bool is_unsaved(const session *play)
{
    const viewer *view = &play->view;
    return view->changes != play->saved_changes && view->replay.purpose == REPLAY_NONE && has_deeds(&view->line);
}

/* Frees the sources before this index, which stay in the list so that the later ones keep their numbers. */
static void drop_sources(scene_slot *slot, size_t end)
{
    for (size_t i = 0; i < end; i++) {
        source_free(&slot->sources.items[i]);
    }
}

static void tell_of_loading(session *play, const document *loaded, bool has_record_failed, bool reloaded)
{
    viewer *view = &play->view;
    if (has_record_failed || loaded->is_unreadable) {
        viewer_say(view, "Only the scene could be opened: %s",
                   has_record_failed ? carom_error_message()
                                     : "the rest is damaged, or was saved by a later release of carom");
        view->message_seconds = ERROR_SECONDS;
    } else if (loaded->info->warning_count > 0) {
        viewer_say(view, "%s", loaded->info->warnings[0]);
        view->message_seconds = ERROR_SECONDS;
    } else if (reloaded) {
        viewer_say(view, "Reloaded %s", base_name(play->source));
    }
}

/* Takes the document's world and source. */
static bool show(session *play, scene_slot *slot, document *loaded, bool reloaded)
{
    viewer *view = &play->view;
    /* A recording is a scene, which cannot hold all that a snapshot does, so a game that is recorded must start from
     * what a scene does hold. */
    if (play->record_path && !pass_through_text(loaded)) {
        return false;
    }
    if (!MAKE_ROOM(slot->sources, 1)) {
        return out_of_memory() == CAROM_OK;
    }
    carom_scene_info titled = *loaded->info;
    if (!titled.title || !*titled.title) {
        titled.title = loaded->title && *loaded->title ? loaded->title : base_name(slot->name);
    }
    carom_world *world = loaded->world;
    loaded->world = NULL;
    if (viewer_show(view, world, &titled, reloaded) != CAROM_OK) {
        return false;
    }
    if (!reloaded) {
        viewer_forget(view);
    }
    /* Undo can bring back no source that is older than that of its oldest moment. */
    drop_sources(slot, view->undoable.count > 0 ? (size_t)view->undoable.items[0].label.source : slot->sources.count);
    view->label.source = (int64_t)slot->sources.count;
    slot->sources.items[slot->sources.count++] = loaded->source;
    loaded->source = (scene_source){0};
    play->showing = slot;
    fetch_best_score(&play->best, view);
    tell_of_loading(play, loaded, !open_source_record(view, &LAST(slot->sources)), reloaded);
    play->saved_changes = view->changes;
    return true;
}

static bool list_scenes(session *play)
{
    bool has_room = APPEND(play->slots, (scene_slot){.name = play->source});
    for (size_t i = 0; has_room && carom_builtin_scene_name(i); i++) {
        has_room = APPEND(play->slots, (scene_slot){.name = carom_builtin_scene_name(i)});
    }
    return has_room || out_of_memory() == CAROM_OK;
}

static scene_slot *first_slot(session *play)
{
    for (size_t i = 1; !play->is_file && i < play->slots.count; i++) {
        if (strcmp(play->slots.items[i].name, play->source) == 0) {
            return &play->slots.items[i];
        }
    }
    return play->slots.items;
}

bool session_begin(session *play, document *first)
{
    play->is_file = stat(play->source, &play->stamp) == 0 && S_ISREG(play->stamp.st_mode);
    bool is_shown = list_scenes(play) && show(play, first_slot(play), first, false);
    document_free(first);
    if (is_shown && play->view.message_seconds == 0 && !play->view.played &&
        play->view.replay.purpose != REPLAY_WATCHING) {
        viewer_say(&play->view, "Click to add a ball, and drag to fling one. Press ? for the keys.");
        play->view.message_seconds = GREETING_SECONDS;
    }
    return is_shown;
}

void session_free(session *play)
{
    viewer_free(&play->view);
    for (size_t i = 0; i < play->slots.count; i++) {
        scene_slot *slot = &play->slots.items[i];
        drop_sources(slot, slot->sources.count);
        free(slot->sources.items);
        parked_free(&slot->parked);
    }
    free(play->slots.items);
    play->slots.items = play->showing = NULL;
    play->slots.count = play->slots.room = 0;
}

static bool load(session *play, const scene_slot *slot, document *loaded)
{
    if (slot != play->slots.items) {
        return load_builtin_document(slot->name, loaded);
    }
    stat(play->source, &play->stamp);
    return load_document(play->source, play->encoding, loaded);
}

static bool record_game_so_far(session *play)
{
    return play->view.line.edits.count == 0 || viewer_is_opening(&play->view) || session_record(play);
}

/* A scene that the player has not touched starts afresh the next time, if it can be read again. */
static bool park(session *play)
{
    viewer *view = &play->view;
    scene_slot *slot = play->showing;
    bool is_touched = has_deeds(&view->line) || view->undoable.count > 0 || view->redoable.count > 0;
    bool is_from_pipe = slot == play->slots.items && !play->is_file;
    slot->is_unsaved = is_unsaved(play);
    return (!is_touched && !is_from_pipe) || park_scene(view, &slot->parked) == CAROM_OK;
}

static bool unpark(session *play, scene_slot *slot)
{
    if (unpark_scene(&play->view, &slot->parked) != CAROM_OK) {
        return false;
    }
    play->showing = slot;
    play->saved_changes = play->view.changes;
    play->view.changes += slot->is_unsaved;
    fetch_best_score(&play->best, &play->view);
    return true;
}

static bool go_to(session *play, scene_slot *slot)
{
    document loaded = {0};
    bool has_left = (is_parked(&slot->parked) || load(play, slot, &loaded)) && record_game_so_far(play) && park(play);
    bool has_come = has_left && (loaded.world ? show(play, slot, &loaded, false) : unpark(play, slot));
    if (has_left && !has_come && is_parked(&play->showing->parked)) {
        unpark(play, play->showing);
    }
    document_free(&loaded);
    return has_come;
}

/* A scene that fails to load is passed over, so that it does not block the way to those beyond it. */
static void switch_scene(session *play, bool forwards)
{
    size_t count = play->slots.count;
    size_t index = (size_t)(play->showing - play->slots.items);
    char problem[MESSAGE_BYTES] = "";
    for (size_t tries = 1; tries < count; tries++) {
        index = (index + (forwards ? 1 : count - 1)) % count;
        scene_slot *slot = &play->slots.items[index];
        if (index == 0 && !play->is_file && !is_parked(&slot->parked)) {
            continue;
        }
        if (go_to(play, slot)) {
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
static bool file_has_changed(const session *play)
{
    struct stat stamp;
    return play->is_file && play->showing == play->slots.items && stat(play->source, &stamp) == 0 &&
           (stamp.st_ino != play->stamp.st_ino || stamp.st_size != play->stamp.st_size ||
            stamp.st_mtim.tv_sec != play->stamp.st_mtim.tv_sec || stamp.st_mtim.tv_nsec != play->stamp.st_mtim.tv_nsec);
}

static void reload(session *play)
{
    document loaded = {0};
    if (!load(play, play->showing, &loaded) || !record_game_so_far(play) || !show(play, play->showing, &loaded, true)) {
        viewer_complain(&play->view, INFINITY);
    }
    document_free(&loaded);
}

bool session_serve(session *play)
{
    viewer *view = &play->view;
    double now = view->clock();
    bool looks = now >= play->next_check;
    const unsigned switching = REQUEST_NEXT_SCENE | REQUEST_PREVIOUS_SCENE;
    const unsigned saving = REQUEST_SAVE | REQUEST_SEND; /* the window sends a turn as a file */
    unsigned requests = view->requests & (switching | saving);
    if ((view->line.seeker || viewer_is_opening(view)) && (requests & saving)) {
        return false; /* until the viewer has arrived at what is to be saved */
    }
    view->requests &= ~requests;
    play->next_check = looks ? now + CHECK_INTERVAL : play->next_check;
    follow_best_score(&play->best, view, looks);
    if ((requests & saving) && !session_save(play)) {
        viewer_complain(view, ERROR_SECONDS);
    }
    if (requests & switching) {
        switch_scene(play, requests & REQUEST_NEXT_SCENE);
    }
    bool changed = looks && file_has_changed(play);
    if (changed) {
        reload(play);
    }
    return changed || requests;
}

bool session_end(session *play)
{
    char problem[MESSAGE_BYTES] = "";
    follow_best_score(&play->best, &play->view, false);
    if (!session_record(play)) {
        snprintf(problem, sizeof problem, "%s", carom_error_message());
        play->recorded = play->recorded == play->showing ? NULL : play->recorded;
    }
    if (is_unsaved(play) && play->showing != play->recorded && !session_keep(play)) {
        snprintf(problem, sizeof problem, "%s", carom_error_message());
    }
    for (size_t i = 0; i < play->slots.count; i++) {
        scene_slot *slot = &play->slots.items[i];
        if (is_parked(&slot->parked) && slot->is_unsaved && slot != play->recorded &&
            !(unpark(play, slot) && session_keep(play))) {
            snprintf(problem, sizeof problem, "%s", carom_error_message());
        }
    }
    if (*problem) {
        carom_set_error_message(problem);
    }
    return !*problem;
}
