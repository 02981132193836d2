/* A document is a scene's text and a record of what was done to it. Its file is a scene that any part of carom runs,
 * with the document under the key "viewer". The site reads and writes the same files. */
#ifndef CAROM_VIEWER_FILES_DOCUMENT_H
#define CAROM_VIEWER_FILES_DOCUMENT_H

#include "common/output_file.h"
#include "viewer/viewer.h"

/* What a timeline came from. All zero is none. */
typedef struct scene_source {
    char *text;            /* NULL if there is none in UTF-8, as for a snapshot */
    struct json_t *record; /* that came with it, or NULL */
    bool is_replay;        /* the record is one */
} scene_source;

/* A scene that is ready to be shown. */
typedef struct document {
    carom_world *world;
    carom_scene_info *info;
    scene_source source;
    char *title;        /* of the file; NULL: none */
    bool is_unreadable; /* the file holds a document that was passed over for that reason */
} document;

/* All that fail leave their message for carom_error_message(). */

/* `path` is as for carom_load_scene(). If the scene of a file has been edited since it was saved, its document no
 * longer belongs to it and is dropped. On failure there is nothing to free. */
bool load_document(const char *path, const char *encoding, document *loaded);

/* The same for a built-in scene, even if a file has its name. */
bool load_builtin_document(const char *name, document *loaded);

/* Gives a document that has no text one, and makes its world afresh from that. */
bool pass_through_text(document *loaded);

/* Opens the source's record, if it has one. Call it right after viewer_show(). */
bool open_source_record(viewer *self, const scene_source *source);

/* Writes the present moment, or all that led to it as a replay. */
bool write_document(const output_file *file, viewer *self, const scene_source *source, bool is_replay);

void source_free(scene_source *source);
void document_free(document *loaded);

#endif
