#include "viewer/referee.h"

#include <stdlib.h>

static carom_status out_of_memory(void)
{
    carom_set_error_message("out of memory");
    return CAROM_NO_MEMORY;
}

/* `next_action` is where in the script the world was before these events. Adds their types to `types`. */
static carom_status take_events(referee *judge, void *tally, carom_world *world, size_t next_action, uint32_t *types)
{
    const rulebook *rules = judge->rules;
    size_t first = judge->taken.count;
    if (!take_events_into(&judge->taken, world)) {
        return out_of_memory();
    }
    for (size_t i = first; i < judge->taken.count; i++) {
        const carom_event *event = &judge->taken.items[i];
        *types |= event->type;
        if (event->type != CAROM_EVENT_ACTION) {
            if (rules->on_event) {
                rules->on_event(tally, world, event);
            }
        } else if (rules->on_action && next_action < judge->script.count) {
            rules->on_action(tally, world, judge->script.items[next_action++],
                             event->ball != CAROM_NO_ID ? event->ball : event->wall, event->time);
        }
    }
    return CAROM_OK;
}

carom_status referee_begin(referee *judge, const rulebook *rules, carom_world *world, void **tally)
{
    *judge = (referee){.rules = rules};
    *tally = NULL;
    if (!rules) {
        return CAROM_OK;
    }
    *tally = calloc(1, rules->tally_size + 1);
    if (!*tally || !MAKE_ROOM(judge->script, carom_action_count(world))) {
        return out_of_memory();
    }
    for (size_t i = 0; i < carom_action_count(world); i++) {
        carom_action action;
        carom_get_action(world, i, &action);
        judge->script.items[judge->script.count++] = action.type;
    }
    if (rules->start) {
        rules->start(*tally, world, rules->variant);
    }
    carom_world_def settings;
    carom_get_world(world, &settings);
    settings.event_mask |= CAROM_EVENT_ACTION;
    return carom_set_world(world, &settings);
}

carom_status referee_advance(referee *judge, void *tally, carom_world *world, double time, carom_stop_def stop,
                             carom_stop_reason *reason)
{
    if (!judge->rules) {
        return carom_advance_until(world, time, &stop, reason);
    }
    uint32_t asked = stop.events;
    uint32_t seen = 0;
    size_t next_action = judge->script.count - carom_action_count(world);
    stop.events |= judge->rules->stop_events | CAROM_EVENT_ACTION;
    carom_status status = carom_advance_until(world, time, &stop, reason);
    carom_status taken = take_events(judge, tally, world, next_action, &seen);
    if (*reason == CAROM_STOPPED_AT_EVENT && !(seen & asked)) {
        *reason = CAROM_STOPPED_AT_MAX_WORK;
    }
    return status != CAROM_OK ? status : taken;
}

carom_status referee_apply(referee *judge, void *tally, carom_world *world, const carom_action *action, int64_t *id)
{
    int64_t target = CAROM_NO_ID;
    carom_status status = carom_apply_action(world, action, &target);
    if (id) {
        *id = target;
    }
    if (status == CAROM_OK && judge->rules) {
        if (judge->rules->on_action) {
            judge->rules->on_action(tally, world, action->type, target, carom_time(world));
        }
        /* Events for which there is no room stay in the world, and are taken later. */
        uint32_t seen = 0;
        take_events(judge, tally, world, judge->script.count, &seen);
    }
    return status;
}

void referee_free(referee *judge)
{
    free(judge->script.items);
    free(judge->taken.items);
    *judge = (referee){0};
}
