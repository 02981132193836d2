/* All the games, by name. */
#ifndef CAROM_GAMES_CATALOG_H
#define CAROM_GAMES_CATALOG_H

#include "games/rulebook.h"

/* NULL if there is no game of this name, or `name` is NULL. */
const rulebook *rulebook_named(const char *name);

#endif
