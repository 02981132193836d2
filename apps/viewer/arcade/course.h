/* What air hockey and the merge game share of a game's course: starting anew, the best score, and tunes. */
#ifndef CAROM_VIEWER_ARCADE_COURSE_H
#define CAROM_VIEWER_ARCADE_COURSE_H

#include "viewer/state.h"

#define LAST_LOOK 1.5 /* seconds after a game in which a tap does not start the next */

/* The first member of either game's state. */
typedef struct arcade_state {
    bool is_unranked;   /* someone else played a part of this game, so it sets no best score */
    double heard_until; /* the time of the last thing that had its tune */
} arcade_state;

extern const saved_field ARCADE_STATE_FIELDS[];

/* Starts a game on a fresh timeline. Undo brings back what was there. */
void start_arcade_game(viewer *self);

/* The same for the key or the button. While there is something to lose, the button must be pressed twice. */
void ask_for_arcade_game(viewer *self, bool is_under_way);

/* Ends a pause, as any move of the player's does. */
void play_on(viewer *self);

void offer_best_score(viewer *self, double score);

/* Plays a tune once, for something that happened at `time`. Notes are in semitones above 220 Hz, and a 0 ends them. */
void play_tune_for(viewer *self, double time, const char *notes, double beat);

/* Call these from the game's `start` and `rewound`, and from its `resumed`. */
void arcade_rewound(viewer *self);
void arcade_resumed(viewer *self, const void *saved);

#endif
