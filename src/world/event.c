/* Reading events: those in the buffer, and then those of the edits since the world last advanced. */
#include "report/events.h"
#include "state/check.h"

static bool is_for_reading(const carom_world *world, const carom_event *event)
{
    return (world->settings.event_mask & (uint32_t)event->type) != 0;
}

size_t carom_event_count(const carom_world *world)
{
    if (world == NULL) {
        return 0;
    }
    size_t count = world->events.count - world->events.next;
    for (size_t i = world->edits.next_event; i < world->edits.events.count; i++) {
        count += is_for_reading(world, &world->edits.events.items[i]);
    }
    return count;
}

size_t carom_take_events(carom_world *world, carom_event *events, size_t capacity)
{
    if (world == NULL || events == NULL) {
        return 0;
    }
    size_t count = world->events.count - world->events.next;
    count = count < capacity ? count : capacity;
    if (count > 0) {
        memcpy(events, world->events.items + world->events.next, count * sizeof *events);
    }
    world->events.next += count;
    if (world->events.next == world->events.count) {
        world->events.next = world->events.count = 0;
    }
    for (edit_log *log = &world->edits; count < capacity && log->next_event < log->events.count; log->next_event++) {
        carom_event *event = &log->events.items[log->next_event];
        if (is_for_reading(world, event)) {
            events[count++] = *event;
            event->type = 0;
        }
    }
    return count;
}

bool carom_next_event(carom_world *world, carom_event *event)
{
    return carom_take_events(world, event, 1) == 1;
}

const char *carom_event_type_name(carom_event_type type)
{
    static const char *const names[] = {"ball",        "wall",  "enter",  "exit",      "jam",   "contact_begin",
                                        "contact_end", "stall", "action", "pocket",    "kick",  "catch",
                                        "drop",        "swing", "turn",   "stop",      "tilt",  "touch",
                                        "portal",      "taut",  "land",   "off_table", "strike"};
    for (unsigned bit = 0; bit < sizeof names / sizeof *names; bit++) {
        if ((unsigned)type == 1U << bit) {
            return names[bit];
        }
    }
    return NULL;
}
