/* A record: all that a viewer shows but the scene itself. docs/viewer.md gives its format. */
#ifndef CAROM_VIEWER_RECORD_H
#define CAROM_VIEWER_RECORD_H

#include "viewer/archive.h"
#include "viewer/state.h"

#define RECORD_FORMAT 1

/* Writes the edits, the time, the view and the player's state. With `has_end` it adds the present world and score,
 * which spares running the edits again and outlasts a change of the physics. With `has_start` it needs no scene text.
 */
carom_status viewer_write_record(viewer *self, archive *store, bool has_start, bool has_end);

/* Writes the list "setup": the edits that Reset keeps. */
carom_status viewer_write_setup(const viewer *self, archive *store);

/* Call it right after viewer_show() of the record's scene. If it fails, that scene goes on from its start. */
carom_status viewer_open_record(viewer *self, archive *store, replay_purpose purpose);

#endif
