#include "viewer/files/best_score.h"

#include "viewer/files/state_folder.h"
#include "viewer/high_scores.h"
#include "viewer/messages.h"

#include <stdio.h>
#include <string.h>

#define ERROR_SECONDS 8.0

static void fetch_high_scores(best_score *best, viewer *view)
{
    double stored[MOST_HIGH_SCORES];
    read_high_scores(best->title, stored, MOST_HIGH_SCORES);
    memset(view->high_scores, 0, sizeof view->high_scores);
    for (int i = 0; i < MOST_HIGH_SCORES; i++) {
        enter_high_score(view, stored[i], 0);
    }
    memcpy(best->listed, view->high_scores, sizeof best->listed);
}

static void follow_high_scores(best_score *best, viewer *view, bool looks)
{
    bool has_changed = false;
    for (int i = 0; i < MOST_HIGH_SCORES; i++) {
        has_changed |= best->listed[i] != view->high_scores[i];
        best->listed[i] = view->high_scores[i];
    }
    if (has_changed) {
        best->is_unstored = !write_high_scores(best->title, best->listed, (size_t)high_score_count(view));
        if (best->is_unstored) {
            viewer_complain(view, ERROR_SECONDS);
        }
    } else if (looks && view->played && !best->is_unstored) {
        fetch_high_scores(best, view);
    }
}

void fetch_best_score(best_score *best, viewer *view)
{
    snprintf(best->title, sizeof best->title, "%s", view->label.title);
    view->best = best->given = best->stored = read_best_score(best->title);
    best->is_unstored = false;
    fetch_high_scores(best, view);
}

void follow_best_score(best_score *best, viewer *view, bool looks)
{
    if (strcmp(best->title, view->label.title) != 0) { /* Undo has brought another scene back */
        fetch_best_score(best, view);
    } else if (isfinite(view->best) && view->best != best->given) {
        best->given = view->best;
        if (write_best_score(best->title, view->best)) {
            best->stored = view->best;
        } else {
            viewer_complain(view, ERROR_SECONDS);
        }
    } else if (looks && view->played) {
        double stored = read_best_score(best->title);
        if (!isnan(stored) && stored != best->stored) {
            view->best = best->given = best->stored = stored;
        }
    }
    follow_high_scores(best, view, looks);
}
