/* What a riding ball makes of the pieces along its track. Those that are flush with it, its own among them, are never
 * hit, and it passes onto a face that starts on it. */
#ifndef CAROM_DETECT_JOINTS_H
#define CAROM_DETECT_JOINTS_H

#include "body/ride.h"
#include "detect/wall_time.h"

/* A track as an endless line or a whole circle, in the coordinates of a wall's pieces. */
typedef struct track_line {
    vec2 point, normal;
    double curvature;
    double tolerance; /* a lower step is no step */
} track_line;

/* Places a track that went through `point` at `time`. False unless the wall moves as one with it. */
bool crm_place_track(const wall *owner, const ride_track *track, vec2 point, double time, double radius,
                     track_line *line);

/* Whether a ball on the track cannot hit a feature: it never cuts into it, or it runs smoothly onto it. */
bool crm_clears_feature(const track_line *line, const wall_piece *piece, const feature *edge);

/* Marks the features of a search that the track clears. Returns the time from the search's start at which the ball
 * comes to where a face starts on the track, or INFINITY. A stepped ride comes there in two goes, the first a little
 * short, since its parabola is not exact. */
double crm_time_to_joint(const track_line *line, bool is_stepped, wall_search *search);

#endif
