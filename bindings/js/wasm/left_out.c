/* The engine's module leaves these out, to be smaller, and the libraries above it call them. */
#include <carom/advance.h>
#include <carom/event.h>

bool carom_next_event(carom_world *world, carom_event *event)
{
    return carom_take_events(world, event, 1) == 1;
}

carom_status carom_advance_by(carom_world *world, double duration)
{
    return carom_advance_to(world, carom_time(world) + duration);
}
