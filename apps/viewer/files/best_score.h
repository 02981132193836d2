/* Keeps a viewer's best score, and its high scores, in step with those in the state folder. */
#ifndef CAROM_VIEWER_FILES_BEST_SCORE_H
#define CAROM_VIEWER_FILES_BEST_SCORE_H

#include "viewer/state.h"

typedef struct best_score {
    char title[MESSAGE_BYTES];       /* of the scene that it belongs to */
    double given;                    /* the viewer's, when it was last looked at */
    double stored;                   /* the folder's, likewise */
    double listed[MOST_HIGH_SCORES]; /* the viewer's high scores, likewise */
    bool is_unstored;                /* those could not be written */
} best_score;

/* Gives the viewer the best score of the scene that it now shows. */
void fetch_best_score(best_score *best, viewer *view);

/* Stores a score that the game has set. With `looks`, it also takes one that another window has stored. */
void follow_best_score(best_score *best, viewer *view, bool looks);

#endif
