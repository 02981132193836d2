/* Checkpoints of carom run: one file from which a run that was killed goes on as if it had not been.
 *
 * It holds a record of the run and a snapshot, and is replaced in one step. The trace and the event log are written to
 * drafts, whose lengths the record has, so that whatever was added after it can be cut off. */
#ifndef CAROM_CLI_CHECKPOINT_H
#define CAROM_CLI_CHECKPOINT_H

#include "cli/run_request.h"
#include "cli/summary.h"

/* All of a run that is not in its world or its files. It has no pointers. */
typedef struct run_state {
    reading start;
    carom_packing packing;
    run_place place;
    history log;
} run_state;

typedef struct checkpoint {
    const run_request *request;
    carom_world *world;
    run_state *state;
    output_file *files;
    uint64_t identity; /* a hash of the scene and of the options that decide the results */
} checkpoint;

/* These print the error and return false on failure. */

/* Opens the trace and the event log. If there is a checkpoint, it puts those, the state and the world, which is that of
 * the scene until then, back to where they were. */
bool checkpoint_open(checkpoint *self, double duration);

/* For a simulation's `keep`. */
bool checkpoint_save(void *self);

/* Once nothing is left to go on from, removes the checkpoint and the drafts. */
void checkpoint_remove(const checkpoint *self);

#endif
