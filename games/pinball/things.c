#include "games/pinball/things.h"

#include "games/pinball/formula.h"
#include "games/pinball/lamps.h"
#include "games/pinball/switches.h"

#include <stdlib.h>
#include <string.h>

int thing_count(const pinball_tally *tally)
{
    return tally->rules.thing_count;
}

bool is_lit_shot(const pinball_tally *tally, int index)
{
    for (int i = 0; i < tally->rules.thing_count; i++) {
        const rule_thing *thing = &tally->rules.things[i];
        if (thing->kind == CAROM_THING_LAMP && thing->lamp.shows == index && lamp_flashes(tally, i)) {
            return true;
        }
    }
    return false;
}

int switch_count(const pinball_tally *tally, int index)
{
    const rule_thing *thing = &tally->rules.things[index];
    return thing->kind == CAROM_THING_SHOT ? thing->shot.length : thing->kind == CAROM_THING_SWITCH;
}

static const switch_spec *wiring_at(const pinball_tally *tally, int index, int place)
{
    const rule_thing *thing = &tally->rules.things[index];
    return &(thing->kind == CAROM_THING_SHOT ? &tally->rules.things[thing->shot.switches[place]] : thing)->wiring;
}

bool is_closed_by(const pinball_tally *tally, int index, int place, carom_wall_id wall)
{
    const switch_spec *wiring =
        place >= 0 && place < switch_count(tally, index) ? wiring_at(tally, index, place) : NULL;
    for (int wire = 0; wiring && wire < wiring->wire_count; wire++) {
        if (tally->rules.wires[wiring->first_wire + wire].wall == wall) {
            return true;
        }
    }
    return false;
}

/* As a ball would close it: by its first part that is not a target which is down. */
static void try_switch(pinball_tally *trial, const switch_spec *wiring)
{
    const switch_wire *first = &trial->rules.wires[wiring->first_wire];
    for (const switch_wire *wire = first; wire < first + wiring->wire_count; wire++) {
        int index = fixture_index(&trial->table, wire->wall);
        if (index < 0 || trial->table.fixtures[index].kind != ROLE_TARGET || !trial->parts[index].is_on) {
            point heading = {wiring->heading_x, wiring->heading_y};
            carom_event event = {.type = (carom_event_type)wire->event,
                                 .time = trial->time,
                                 .wall = wire->wall,
                                 .normal = times(heading, wire->event == CAROM_EVENT_EXIT ? -1 : 1)};
            note_part_event(trial, &event);
            close_switches(trial, &event);
            return;
        }
    }
}

/* 0 if there is no memory to try it in. */
static uint64_t worth_of(const pinball_tally *tally, int index)
{
    pinball_tally *trial = switch_count(tally, index) > 0 ? malloc(sizeof *trial) : NULL;
    if (!trial) {
        return 0;
    }
    *trial = *tally;
    memset(trial->ball.attempts, 0, sizeof trial->ball.attempts);
    for (int place = 0; place < switch_count(tally, index); place++) {
        try_switch(trial, wiring_at(tally, index, place));
    }
    uint64_t worth = trial->game.score - tally->game.score;
    free(trial);
    return worth;
}

carom_thing describe_thing(const pinball_tally *tally, int index)
{
    const rule_thing *thing = &tally->rules.things[index];
    bool is_lamp = thing->kind == CAROM_THING_LAMP;
    return (carom_thing){
        .name = tally->rules.texts + thing->name,
        .kind = thing->kind,
        .value = is_lamp ? lamp_is_on(tally, index) : value_of(tally, index),
        .count = tally->thing_counts[index],
        .lit = is_lamp ? lamp_is_on(tally, index) || lamp_flashes(tally, index) : is_lit_shot(tally, index),
        .worth = worth_of(tally, index),
        .wall = first_wall_of(tally, index),
        .position = thing->place,
    };
}
