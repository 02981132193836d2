#include "viewer/files/document.h"

#include "draw/text.h"
#include "games/base/failure.h"
#include "viewer/files/json_archive.h"
#include "viewer/files/viewer_key.h"
#include "viewer/record.h"
#include "viewer/replay.h"

#include <glib.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void source_free(scene_source *source)
{
    g_free(source->text);
    json_decref(source->record);
    *source = (scene_source){0};
}

void document_free(document *loaded)
{
    carom_destroy_world(loaded->world);
    carom_destroy_scene_info(loaded->info);
    source_free(&loaded->source);
    g_free(loaded->title);
    *loaded = (document){0};
}

static phrase hash_text(const carom_world *world)
{
    return phrase_of("%016" PRIx64, carom_hash(world));
}

/* Puts the scene of a text in the place of the document's, which stays if this fails. */
static bool take_text(document *loaded, const char *text, const char *label)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    if (carom_parse_scene(text, strlen(text), label, NULL, &world, &info) != CAROM_OK) {
        return false;
    }
    carom_destroy_world(loaded->world);
    carom_destroy_scene_info(loaded->info);
    g_free(loaded->source.text);
    loaded->world = world;
    loaded->info = info;
    loaded->source.text = g_strdup(text);
    return true;
}

/* `held` is the value of the key "viewer", or NULL. */
static void take_held(document *loaded, const json_t *held, const char *label)
{
    const char *kind = json_string_value(json_object_get(held, "kind"));
    const char *scene = json_string_value(json_object_get(held, "scene"));
    json_t *record = json_object_get(held, "record");
    if (!held || g_strcmp0(json_string_value(json_object_get(held, "hash")), hash_text(loaded->world).text) != 0) {
        return;
    }
    bool is_replay = g_strcmp0(kind, "replay") == 0;
    if ((!is_replay && g_strcmp0(kind, "moment") != 0) || (scene && !take_text(loaded, scene, label))) {
        loaded->is_unreadable = true;
    } else if (json_is_object(record)) {
        loaded->source.record = json_incref(record);
        loaded->source.is_replay = is_replay;
    }
}

/* NULL for all but a plain file that may be a scene. The loader deals with the rest, and says what is wrong. */
static char *read_plain_file(const char *path, size_t *size)
{
    struct stat file;
    char *bytes = NULL;
    bool is_plain = stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size <= CAROM_MAX_SCENE_BYTES;
    return is_plain && g_file_get_contents(path, &bytes, size, NULL) ? bytes : NULL;
}

bool load_builtin_document(const char *name, document *loaded)
{
    *loaded = (document){0};
    return take_text(loaded, carom_builtin_scene_text(name), name);
}

bool load_document(const char *path, const char *encoding, document *loaded)
{
    struct stat file;
    if ((stat(path, &file) != 0 || S_ISDIR(file.st_mode)) && carom_builtin_scene_text(path)) {
        return load_builtin_document(path, loaded);
    }
    *loaded = (document){0};
    carom_load_def def = carom_load_defaults();
    def.encoding = encoding;
    size_t size = 0;
    char *bytes = read_plain_file(path, &size);
    carom_status status = bytes ? carom_parse_scene(bytes, size, path, &def, &loaded->world, &loaded->info)
                                : carom_load_scene(path, &def, &loaded->world, &loaded->info);
    if (status == CAROM_OK && bytes && g_utf8_validate(bytes, (gssize)size, NULL)) {
        json_t *held = cut_viewer_key(bytes);
        loaded->title = g_strdup(loaded->info->title);
        loaded->source.text =
            g_strdup(bytes + (g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0));
        take_held(loaded, held, path);
        json_decref(held);
    }
    g_free(bytes);
    return status == CAROM_OK;
}

bool pass_through_text(document *loaded)
{
    char *text = NULL;
    bool has_text = loaded->source.text || (carom_format_scene(loaded->world, loaded->info, &text, NULL) == CAROM_OK &&
                                            take_text(loaded, text, "the recording"));
    carom_free_text(text);
    return has_text;
}

bool open_source_record(viewer *self, const scene_source *source)
{
    if (!source->record) {
        return true;
    }
    archive *store = open_json_archive(source->record, true);
    carom_status status = viewer_open_record(self, store, source->is_replay ? REPLAY_WATCHING : REPLAY_OPENING);
    close_json_archive(store);
    return status == CAROM_OK;
}

/* NULL on failure. A title may be a file's name, or have been cut short, so it need not be UTF-8. */
static char *format_world(const carom_world *world, carom_scene_info info)
{
    char *text = NULL;
    char *title = info.title ? g_utf8_make_valid(info.title, -1) : NULL;
    char *description = info.description ? g_utf8_make_valid(info.description, -1) : NULL;
    info.title = title;
    info.description = description;
    carom_status status = carom_format_scene(world, &info, &text, NULL);
    g_free(title);
    g_free(description);
    return status == CAROM_OK ? text : NULL;
}

/* The part of a file that all of carom reads. NULL on failure. */
static char *format_scene_part(viewer *self, bool is_replay)
{
    viewer_finish_seeking(self);
    timeline_settle(&self->line); /* as writing the record would, so that both parts stand for one instant */
    carom_scene_info info = viewer_scene_info(self);
    if (!is_replay) {
        return format_world(self->line.world, info);
    }
    carom_world *recording = NULL;
    char *text = viewer_record(self, &recording, &info.duration) == CAROM_OK ? format_world(recording, info) : NULL;
    carom_destroy_world(recording);
    return text;
}

static bool set_member(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0 || out_of_memory() == CAROM_OK;
}

static bool add_source_text(json_t *held, const viewer *self, const scene_source *source)
{
    if (source->text) {
        return set_member(held, "scene", json_string(source->text));
    }
    char *text = format_world(starting_world(&self->line), viewer_scene_info(self));
    bool is_added = text && set_member(held, "scene", json_string(text));
    carom_free_text(text);
    return is_added;
}

/* A replay that is being watched is passed on whole, as it came. With no record, its scene is a recording. */
static bool add_record(json_t *held, viewer *self, const scene_source *source, bool is_replay)
{
    if (is_replay && self->replay.purpose == REPLAY_WATCHING) {
        return !source->record || set_member(held, "record", json_incref(source->record));
    }
    json_t *record = json_object();
    archive *store = open_json_archive(record, false);
    carom_status status = viewer_write_record(self, store, !source->text, true);
    if (!close_json_archive(store)) {
        status = out_of_memory();
    }
    return set_member(held, "record", record) && status == CAROM_OK;
}

/* The hash shows whoever opens the file that its two parts still belong together. */
static bool add_hash(json_t *held, const char *scene)
{
    carom_world *world = NULL;
    /* A scene that does not load is still worth saving, as it can be mended by hand. */
    bool is_added = carom_parse_scene(scene, strlen(scene), NULL, NULL, &world, NULL) != CAROM_OK ||
                    set_member(held, "hash", json_string(hash_text(world).text));
    carom_destroy_world(world);
    return is_added;
}

bool write_document(const output_file *file, viewer *self, const scene_source *source, bool is_replay)
{
    char *scene = format_scene_part(self, is_replay);
    json_t *held = json_object();
    bool is_made = scene && set_member(held, "kind", json_string(is_replay ? "replay" : "moment")) &&
                   add_source_text(held, self, source) && add_record(held, self, source, is_replay) &&
                   add_hash(held, scene);
    bool is_written = is_made && write_with_viewer_key(file->stream, scene, held);
    if (!is_written) {
        char *message = is_made ? g_strdup_printf("%s: cannot write: %s", file->path, strerror(errno))
                                : g_strdup_printf("%s: %s", file->path, carom_error_message());
        carom_set_error_message(message);
        g_free(message);
    }
    json_decref(held);
    carom_free_text(scene);
    return is_written;
}
