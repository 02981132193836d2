/* The true paths that a strike would give the cue ball and the first ball that it meets. */
#ifndef CAROM_VIEWER_CUE_PREVIEW_H
#define CAROM_VIEWER_CUE_PREVIEW_H

#include "draw/painter.h"
#include "games/golf/course.h"

#define MOST_PREVIEW_POINTS 1400

typedef struct ball_path {
    carom_path_point points[MOST_PREVIEW_POINTS];
    size_t count;
    double radius;
    bool is_cut; /* the ball is still moving where the path ends */
} ball_path;

typedef struct preview {
    ball_path cue, object;
    carom_ball_id object_ball; /* CAROM_NO_ID if the cue ball meets none */
    color object_paint;
    bool is_whole; /* the cue ball's path has no limit on its hits */
} preview;

/* The cue ball's path ends after `most_hits`, unless that is 0, and each after `seconds`. Both are empty if the strike
 * would fail. */
void preview_strike(preview *shown, const carom_world *world, carom_ball_id cue, const carom_strike *strike,
                    size_t most_hits, double seconds);

/* Ends the ball's path where it first comes down outside the hole's fence, as if it left the table there. */
void end_at_fence(preview *shown, const carom_world *world, const golf_hole *hole);

static inline bool leaves_table(const ball_path *path)
{
    return path->count > 0 && path->points[path->count - 1].event == CAROM_EVENT_OFF_TABLE;
}

/* `ink` is for the cue ball's path, and `cue_pot` for a pocket that takes it. */
void draw_preview(draw_list *list, const camera *view, const preview *shown, color ink, color cue_pot);

#endif
