#include "viewer/files/best_score.h"

#include "viewer/files/state_folder.h"
#include "viewer/messages.h"

#include <stdio.h>
#include <string.h>

#define ERROR_SECONDS 8.0

void fetch_best_score(best_score *best, viewer *view)
{
    snprintf(best->title, sizeof best->title, "%s", view->label.title);
    view->best = best->given = best->stored = read_best_score(best->title);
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
}
