/* A world with its past: the player's edits, which can be replayed, and the means to go back to any earlier time.
 *
 * Every call does a small, bounded amount of simulation. A failure leaves its message for carom_error_message(). */
#ifndef CAROM_VIEWER_TIMELINE_H
#define CAROM_VIEWER_TIMELINE_H

#include "games/edit.h"
#include "games/referee.h"
#include "viewer/keyframes.h"

/* A scheduled action of the scene that could not be carried out, as when the player had removed its ball. */
typedef struct failed_action {
    size_t index; /* among those of the starting world */
    double time;
} failed_action;

typedef struct timeline {
    carom_world *world;
    bool mid_instant; /* the world may have stopped between two things that happen at the same time */
    game_referee referee;
    void *tally; /* the game's, or NULL */
    keyframes past;
    bool is_branch;      /* it starts from a world that is not its scene's */
    carom_world *origin; /* in a branch of a game, the world that a new game starts from; otherwise NULL */
    edit_list edits;
    VECTOR(failed_action) failures;

    /* During a rewind, `seeker` is a copy of a keyframe. It runs forward to the target, replaying the edits, and then
     * takes the world's place. Otherwise it is NULL. */
    carom_world *seeker;
    void *seeker_tally;
    size_t seeker_edits;
    double seek_target;
} timeline;

/* Takes over the world, also on failure. Call timeline_free() either way. `rules` and `scene_rules` may be NULL. */
carom_status timeline_begin(timeline *line, carom_world *world, const rulebook *rules, const char *scene_rules);

void timeline_free(timeline *line);

/* A copy that can go back to any time, though it keeps only the start and the present. Free it, also on failure. */
carom_status timeline_copy(const timeline *line, timeline *copy);

/* A timeline that starts from the present world and tally. On failure there is none to free. */
carom_status timeline_branch(const timeline *line, timeline *branch);

/* Copies a world and a tally in place of the present ones. */
carom_status timeline_jump(timeline *line, const carom_world *world, const void *tally);

/* The same for a timeline with no edits, which takes a copy of those that lead there. */
carom_status timeline_adopt(timeline *line, edit_list edits, const carom_world *world, const void *tally);

/* Goes back to the start at once, or to the `origin` if there is one, and drops every edit. */
carom_status timeline_restart(timeline *line);

double timeline_start(const timeline *line);

/* Whether a time is the start, but for the rounding error of settling. */
bool timeline_starts_at(const timeline *line, double time);

/* True until time has passed. */
bool timeline_is_at_start(const timeline *line);

/* How many edits were made at the start of a scene that is no game. A rewind leaves those. */
size_t timeline_setup_count(const timeline *line);

const carom_world *starting_world(const timeline *line);

/* Advances towards `time`, and stops at events of the given types. No rewind may be under way. */
carom_status timeline_advance(timeline *line, double time, uint32_t events, carom_stop_reason *reason);

/* Moves on by the least possible time, if need be, to an instant at which nothing has happened and no action of the
 * scene is due. A replay applies an edit before all else at its time, so only there does it do as the player did. */
void timeline_settle(timeline *line);

/* Settles, applies the edit and keeps it. No rewind may be under way. */
carom_status timeline_edit(timeline *line, edit change, int64_t *id);

/* Applies and keeps an edit of an earlier run, whose time has come. It is kept even if the world refuses it. */
carom_status timeline_repeat(timeline *line, const edit *change);

/* The present, or the time that a rewind is making for. */
double timeline_now(const timeline *line);

/* Starts to go back to `time`, or to the start, and undoes the edits from then on, but for the set-up. */
carom_status timeline_rewind(timeline *line, double time);

/* The same for a time since which there has been no edit; those made at that very time stay. */
carom_status timeline_return(timeline *line, double time);

/* Starts to go back to just before the edit with this index, which must exist. */
carom_status timeline_undo(timeline *line, size_t index);

/* Takes a rewind further. It has ended when `seeker` is NULL. */
carom_status timeline_seek(timeline *line);

/* The starting world with the edits scheduled. Running it for `duration` gives the present world, bit for bit; the
 * present may move on by a rounding error to make that so. The caller destroys `replay`. */
carom_status timeline_record(timeline *line, carom_world **replay, double *duration);

#endif
