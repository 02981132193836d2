/* The games that the viewer can show. */
#ifndef CAROM_VIEWER_CATALOG_H
#define CAROM_VIEWER_CATALOG_H

#include "games/rulebook.h"
#include "viewer/game.h"

/* NULL if `rules` is. */
const game *game_for(const rulebook *rules);

#endif
