#include "games/referee.h"

#include "games/base/failure.h"

#include <stdlib.h>
#include <string.h>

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

carom_status referee_read_script(game_referee *referee, const carom_world *world)
{
    referee->script.count = 0;
    if (!MAKE_ROOM(referee->script, carom_action_count(world))) {
        return out_of_memory();
    }
    for (size_t i = 0; i < carom_action_count(world); i++) {
        carom_action action;
        carom_get_action(world, i, &action);
        referee->script.items[referee->script.count++] = action.type;
    }
    return CAROM_OK;
}

/* All but the start of the tally. */
static carom_status prepare(game_referee *referee, const rulebook *rules, const char *scene_rules, carom_world *world,
                            void **tally)
{
    *referee = (game_referee){.rules = rules};
    *tally = NULL;
    if (scene_rules) {
        size_t size = strlen(scene_rules) + 1;
        referee->scene_rules = malloc(size);
        if (!referee->scene_rules) {
            return out_of_memory();
        }
        memcpy(referee->scene_rules, scene_rules, size);
    }
    if (!rules) {
        return CAROM_OK;
    }
    *tally = calloc(1, rules->tally_size + 1);
    if (!*tally || referee_read_script(referee, world) != CAROM_OK) {
        return out_of_memory();
    }
    carom_world_def settings;
    carom_get_world(world, &settings);
    settings.event_mask |= CAROM_EVENT_ACTION;
    return carom_set_world(world, &settings);
}

carom_status referee_begin(game_referee *referee, const rulebook *rules, const char *scene_rules, carom_world *world,
                           void **tally)
{
    carom_status status = prepare(referee, rules, scene_rules, world, tally);
    if (status == CAROM_OK && rules && rules->take_rules) {
        status = rules->take_rules(*tally, world, scene_rules);
    }
    if (status == CAROM_OK && rules && rules->start) {
        rules->start(*tally, world, rules->variant);
    }
    return status;
}

carom_status referee_take_over(game_referee *referee, const game_referee *other, const void *other_tally,
                               carom_world *world, void **tally)
{
    carom_status status = prepare(referee, other->rules, other->scene_rules, world, tally);
    if (status == CAROM_OK && other->rules) {
        memcpy(*tally, other_tally, other->rules->tally_size);
    }
    return status;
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
    stop.events |= referee->rules->more_stop_events ? referee->rules->more_stop_events(tally) : 0;
    carom_status status = carom_advance_until(world, time, &stop, reason);
    carom_status taken = take_events(referee, tally, world, next_action, &seen);
    if (taken == CAROM_OK && referee->rules->on_time) {
        referee->rules->on_time(tally, carom_time(world));
    }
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
    free(referee->scene_rules);
    free(referee->script.items);
    free(referee->events.items);
    *referee = (game_referee){0};
}
