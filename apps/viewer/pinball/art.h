/* The picture that is painted on the playfield, fitted to any table: a ringed planet among stars. */
#ifndef CAROM_VIEWER_PINBALL_ART_H
#define CAROM_VIEWER_PINBALL_ART_H

#include "draw/camera.h"
#include "draw/list.h"
#include "games/pinball/rules.h"

/* The list must be clipped to the playfield. */
void draw_art(draw_list *list, const camera *view, const pinball_tally *tally, double time);

#endif
