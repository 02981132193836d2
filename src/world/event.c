/* Reading the event buffer. */
#include "world/check.h"

size_t carom_event_count(const carom_world *world)
{
    return world != NULL ? world->events.count - world->next_event : 0;
}

size_t carom_take_events_sized(carom_world *world, carom_event *events, size_t capacity, size_t size)
{
    size_t count = events != NULL && size >= sizeof size ? carom_event_count(world) : 0;
    count = count < capacity ? count : capacity;
    if (count == 0) {
        return 0;
    }
    const carom_event *unread = world->events.items + world->next_event;
    if (size == sizeof *events) {
        memcpy(events, unread, count * size);
    } else {
        for (size_t i = 0; i < count; i++) {
            crm_give_struct(&unread[i], sizeof *events, (char *)events + i * size, size);
        }
    }
    world->next_event += count;
    if (world->next_event == world->events.count) {
        world->next_event = world->events.count = 0;
    }
    return count;
}

const char *carom_event_type_name(carom_event_type type)
{
    static const char *const names[] = {"ball",        "wall",  "enter",  "exit",   "jam",  "contact_begin",
                                        "contact_end", "stall", "action", "pocket", "kick", "catch",
                                        "drop",        "swing", "turn",   "stop",   "tilt"};
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++) {
        if ((unsigned)type == 1U << bit) {
            return names[bit];
        }
    }
    return NULL;
}
