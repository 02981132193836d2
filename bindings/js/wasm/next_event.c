/* The engine's module leaves this out, to be smaller, and the referees call it. */
#include <carom/event.h>

bool carom_next_event(carom_world *world, carom_event *event)
{
    return carom_take_events(world, event, 1) == 1;
}
