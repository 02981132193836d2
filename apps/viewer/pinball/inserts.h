/* The lamps that are set into the playfield. Each is placed by the part that it tells of. */
#ifndef CAROM_VIEWER_PINBALL_INSERTS_H
#define CAROM_VIEWER_PINBALL_INSERTS_H

#include "draw/camera.h"
#include "draw/list.h"
#include "games/pinball/rules.h"

/* Those of one level. A lamp is at the elevation of the part that it is for. */
void draw_inserts(draw_list *list, const camera *view, const pinball_tally *tally, const carom_world *world,
                  double elevation);

#endif
