/* The short form in which a record holds moves of walls, of which a paddle that follows a pointer makes thousands. */
#ifndef CAROM_VIEWER_MOVE_RUNS_H
#define CAROM_VIEWER_MOVE_RUNS_H

#include "games/base/geometry.h"
#include "games/edit.h"
#include "viewer/archive.h"

#define MOVES_KEY "moves"

/* An earlier move again, to another place. All are whole numbers. */
typedef struct short_move {
    double back;         /* how many edits before this one it is */
    double milliseconds; /* since the last edit */
    point shift;         /* of its offset */
} short_move;

/* Writes the edits after the one with this index, for as long as they have a short form. Returns their number. */
size_t write_moves_after(archive *store, edit_list edits, size_t index);

/* The next of the list that is open; false at its end. */
bool read_move(archive *store, short_move *move);

/* The edit that follows `earlier`; false if `move` points to no move among those. */
bool expand_move(edit_list earlier, short_move move, edit *change);

#endif
