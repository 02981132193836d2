/* Watching a shot, for those who have looked up the balls' ids already. */
#ifndef CAROM_GAMES_MATCH_WATCH_H
#define CAROM_GAMES_MATCH_WATCH_H

#include <carom/match.h>

#define WATCHED_EVENTS (CAROM_EVENTS_IMPACTS | CAROM_EVENT_POCKET | CAROM_EVENT_LAND | CAROM_EVENT_OFF_TABLE)
#define LONGEST_SHOT 600.0 /* seconds */

/* Tells a watch that has just begun where a ball lies. */
void crm_watch_from(carom_watch *watch, int ball, carom_vec2 place);

/* Runs the world until its balls are at rest, shows the watch all events, and ends it. */
carom_status crm_watch_to_rest(carom_watch *watch, carom_world *world);

#endif
