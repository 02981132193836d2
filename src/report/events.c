#include "report/events.h"

#include "state/storage.h"

static bool make_room(carom_world *world)
{
    size_t unread = world->events.count - world->events.next;
    if (world->events.next > unread) {
        memmove(world->events.items, world->events.items + world->events.next, unread * sizeof *world->events.items);
        world->events.count = unread;
        world->events.next = 0;
    }
    return ARRAY_RESERVE(&world->heap, world->events, world->events.count + 1);
}

/* The log of edits keeps this many events, or as many as the buffer does if that is more. */
enum {
    EDIT_EVENTS_KEPT = 65536
};

static size_t most_edit_events(const carom_world *world)
{
    return world->settings.event_capacity > EDIT_EVENTS_KEPT ? world->settings.event_capacity : EDIT_EVENTS_KEPT;
}

void crm_tidy_edit_events(carom_world *world)
{
    edit_log *log = &world->edits;
    size_t kept = 0;
    for (size_t i = 0; i < log->events.count; i++) {
        log->events.items[kept] = log->events.items[i];
        kept += log->events.items[i].type != 0;
    }
    log->events.count = kept;
    log->next_event = 0;
}

bool crm_reserve_edit(carom_world *world, size_t entries)
{
    /* Any sensing may end, and a part or a nudge has one event of its own. */
    size_t wanted = world->edits.events.count + entries + world->sensings.by_ball.count + 1;
    wanted = wanted < most_edit_events(world) ? wanted : most_edit_events(world);
    return crm_reserve_sensings(world, entries) &&
           (world->call.advancing || ARRAY_RESERVE(&world->heap, world->edits.events, wanted));
}

static void log_edit_event(carom_world *world, const carom_event *event)
{
    edit_log *log = &world->edits;
    if (log->events.count >= most_edit_events(world) && log->next_event > 0) {
        crm_tidy_edit_events(world);
    }
    if (log->events.count >= most_edit_events(world) || !ARRAY_PUSH(&world->heap, log->events, *event)) {
        world->events.dropped += (world->settings.event_mask & (uint32_t)event->type) != 0;
    }
}

void crm_flush_edit_events(carom_world *world)
{
    edit_log *log = &world->edits;
    for (size_t i = 0; i < log->events.count; i++) {
        crm_record_event(world, &log->events.items[i]);
    }
    log->events.count = log->next_event = 0;
}

void crm_record_event(carom_world *world, carom_event *event)
{
    event->time = event_time(world);
    if (!world->call.advancing) {
        log_edit_event(world, event);
        return;
    }
    carom_ball_id watched = world->call.stop_ball;
    bool stops = (world->call.stop_events & (uint32_t)event->type) != 0 &&
                 (watched == CAROM_NO_ID || watched == event->ball || watched == event->other);
    if (stops) {
        world->call.stopped = world->call.halt = true;
    } else if ((world->settings.event_mask & (uint32_t)event->type) == 0) {
        return;
    }
    bool fits = stops || world->events.count - world->events.next < world->settings.event_capacity;
    if (!fits || !make_room(world)) {
        world->events.dropped++;
        return;
    }
    world->events.items[world->events.count++] = *event;
}

void crm_record_meeting(carom_world *world, carom_event event, uint32_t slot, uint32_t partner)
{
    if (world->call.advancing && !event_is_wanted(world, event.type)) {
        return;
    }
    if (world->call.advancing && world->call.stop_events == 0 &&
        world->events.count - world->events.next >= world->settings.event_capacity) {
        world->events.dropped++;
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
        wrap_position(world, vec2_add_scaled(ball_position(world, slot), event.normal, ball_radius(world, slot)));
    crm_record_event(world, &event);
}
