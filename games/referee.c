#include "games/referee.h"

#include "games/base/failure.h"

#include <stdlib.h>

/* `next_action` is where in the script the world was before these events. Adds their types to `types`. */
static carom_status take_events(game_referee *referee, void *tally, carom_world *world, size_t next_action,
                                uint32_t *types)
{
    const rulebook *rules = referee->rules;
    size_t first = referee->events.count;
    if (!take_events_into(&referee->events, world)) {
        return out_of_memory();
    }
    for (size_t i = first; i < referee->events.count; i++) {
        const carom_event *event = &referee->events.items[i];
        *types |= event->type;
        if (event->type != CAROM_EVENT_ACTION) {
            if (rules->on_event) {
                rules->on_event(tally, world, event);
            }
        } else if (rules->on_action && next_action < referee->script.count) {
            rules->on_action(tally, world, referee->script.items[next_action++],
                             event->ball != CAROM_NO_ID ? event->ball : event->wall, event->time);
        }
    }
    return CAROM_OK;
}

carom_status referee_begin(game_referee *referee, const rulebook *rules, carom_world *world, void **tally)
{
    *referee = (game_referee){.rules = rules};
    *tally = NULL;
    if (!rules) {
        return CAROM_OK;
    }
    *tally = calloc(1, rules->tally_size + 1);
    if (!*tally || !MAKE_ROOM(referee->script, carom_action_count(world))) {
        return out_of_memory();
    }
    for (size_t i = 0; i < carom_action_count(world); i++) {
        carom_action action;
        carom_get_action(world, i, &action);
        referee->script.items[referee->script.count++] = action.type;
    }
    if (rules->start) {
        rules->start(*tally, world, rules->variant);
    }
    carom_world_def settings;
    carom_get_world(world, &settings);
    settings.event_mask |= CAROM_EVENT_ACTION;
    return carom_set_world(world, &settings);
}

carom_status referee_advance(game_referee *referee, void *tally, carom_world *world, double time, carom_stop_def stop,
                             carom_stop_reason *reason)
{
    if (!referee->rules) {
        return carom_advance_until(world, time, &stop, reason);
    }
    uint32_t asked = stop.events;
    uint32_t seen = 0;
    size_t next_action = referee->script.count - carom_action_count(world);
    stop.events |= referee->rules->stop_events | CAROM_EVENT_ACTION;
    carom_status status = carom_advance_until(world, time, &stop, reason);
    carom_status taken = take_events(referee, tally, world, next_action, &seen);
    if (*reason == CAROM_STOPPED_AT_EVENT && !(seen & asked)) {
        *reason = CAROM_STOPPED_AT_MAX_WORK;
    }
    return status != CAROM_OK ? status : taken;
}

carom_status referee_apply(game_referee *referee, void *tally, carom_world *world, const carom_action *action,
                           int64_t *id)
{
    int64_t target = CAROM_NO_ID;
    carom_status status = carom_apply_action(world, action, &target);
    if (id) {
        *id = target;
    }
    if (status == CAROM_OK && referee->rules) {
        if (referee->rules->on_action) {
            referee->rules->on_action(tally, world, action->type, target, carom_time(world));
        }
        /* Events for which there is no room stay in the world, and are taken later. */
        uint32_t seen = 0;
        take_events(referee, tally, world, referee->script.count, &seen);
    }
    return status;
}

void referee_free(game_referee *referee)
{
    free(referee->script.items);
    free(referee->events.items);
    *referee = (game_referee){0};
}
