#include "state/events.h"

static bool make_room(carom_world *world)
{
    size_t unread = world->events.count - world->next_event;
    if (world->next_event > unread) {
        memmove(world->events.items, world->events.items + world->next_event, unread * sizeof *world->events.items);
        world->events.count = unread;
        world->next_event = 0;
    }
    return ARRAY_RESERVE(&world->heap, world->events, world->events.count + 1);
}

void crm_record_event(carom_world *world, carom_event *event)
{
    carom_ball_id watched = world->stop_ball;
    bool stops = (world->stop_events & (uint32_t)event->type) != 0 &&
                 (watched == CAROM_NO_ID || watched == event->ball || watched == event->other);
    if (stops) {
        world->stopped = world->halt = true;
    } else if ((world->settings.event_mask & (uint32_t)event->type) == 0) {
        return;
    }
    bool fits = stops || world->events.count - world->next_event < world->settings.event_capacity;
    if (!fits || !make_room(world)) {
        world->events_dropped++;
        return;
    }
    event->size = sizeof *event;
    event->time = event_time(world);
    world->events.items[world->events.count++] = *event;
}

void crm_record_meeting(carom_world *world, carom_event event, uint32_t slot, uint32_t partner)
{
    if (!event_is_wanted(world, event.type)) {
        return;
    }
    if (world->stop_events == 0 && world->events.count - world->next_event >= world->settings.event_capacity) {
        world->events_dropped++;
        return;
    }
    bool is_wall = (partner & PARTNER_WALL) != 0;
    if (!is_wall && partner != 0 && partner < slot) {
        uint32_t lower = partner;
        partner = slot;
        slot = lower;
        event.normal = vec2_negate(event.normal);
    }
    event.ball = world->ids[slot];
    event.other = is_wall ? CAROM_NO_ID : world->ids[partner];
    event.wall = is_wall ? piece_wall_id(world, partner & ~PARTNER_WALL) : CAROM_NO_ID;
    event.point =
        wrap_position(world, vec2_add_scaled(ball_position(world, slot), event.normal, world->balls[slot].radius));
    crm_record_event(world, &event);
}
