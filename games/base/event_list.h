/* Events that were taken from a world, in time order. */
#ifndef CAROM_GAMES_BASE_EVENT_LIST_H
#define CAROM_GAMES_BASE_EVENT_LIST_H

#include "games/base/vector.h"

#include <carom/event.h>

typedef VECTOR(carom_event) event_list;

/* Moves the world's unread events to the end of the list. False if memory ran out. */
bool take_events_into(event_list *events, carom_world *world);

#endif
