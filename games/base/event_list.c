#include "games/base/event_list.h"

bool take_events_into(event_list *events, carom_world *world)
{
    if (!MAKE_ROOM(*events, carom_event_count(world) + 1)) {
        return false;
    }
    events->count += carom_take_events(world, events->items + events->count, events->room - events->count);
    return true;
}
