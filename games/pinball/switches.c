#include "games/pinball/switches.h"

#include "games/pinball/cascade.h"

bool bank_is_down(const pinball_tally *tally, int index)
{
    const rule_thing *thing = &tally->rules.things[index];
    for (int wire = 0; wire < thing->wiring.wire_count; wire++) {
        int target = wired_fixture(tally, thing, wire);
        if (target < 0 || tally->table.fixtures[target].kind != ROLE_TARGET || !tally->parts[target].is_on) {
            return false;
        }
    }
    return true;
}

void note_part_event(pinball_tally *tally, const carom_event *event)
{
    const uint32_t noted = CAROM_EVENT_DROP | CAROM_EVENT_CATCH | CAROM_EVENT_KICK;
    int index = event->type & noted ? fixture_index(&tally->table, event->wall) : -1;
    if (index < 0) {
        return;
    }
    part_tally *part = &tally->parts[index];
    part->time = event->time;
    if (event->type == CAROM_EVENT_DROP) {
        part->is_on = true;
        tally->raise_time = INFINITY;
    } else if (event->type == CAROM_EVENT_CATCH) {
        part->held += part->held < tally->table.fixtures[index].capacity;
    } else if (part->held > 0 && part->kept == part->held--) {
        part->kept--;
        tally->in_play++;
    }
}

static bool closes(const carom_rules *rules, const switch_wire *wire, const carom_event *event)
{
    const switch_spec *wiring = &rules->things[wire->thing].wiring;
    point heading = {wiring->heading_x, wiring->heading_y};
    /* The normal points from the ball to the part, which a ball that leaves has behind it. */
    double along_heading = dot(event->normal, heading) * (event->type == CAROM_EVENT_EXIT ? -1 : 1);
    return wire->wall == event->wall && wire->event == event->type && (along_heading > 0 || dot(heading, heading) == 0);
}

/* This ball's attempt; or else a free one, or the oldest. */
static shot_attempt *attempt_for(pinball_tally *tally, const rule_thing *shot, carom_ball_id ball)
{
    shot_attempt *first = &tally->ball.attempts[(size_t)shot->slot * BALLS_ON_A_SHOT];
    shot_attempt *spare = first;
    for (shot_attempt *attempt = first; attempt < first + BALLS_ON_A_SHOT; attempt++) {
        if (attempt->closed > 0 && attempt->ball == ball) {
            return attempt;
        }
        spare = spare->closed > 0 && (attempt->closed == 0 || attempt->start < spare->start) ? attempt : spare;
    }
    return spare;
}

/* `closed` has a flag for each thing. Returns true if the shot is made. */
static bool follow_shot(pinball_tally *tally, const rule_thing *thing, const bool *closed, carom_ball_id ball)
{
    const shot_spec *shot = &thing->shot;
    shot_attempt *attempt = attempt_for(tally, thing, ball);
    bool is_under_way = attempt->closed > 0 && attempt->closed < shot->length && attempt->ball == ball &&
                        tally->time - attempt->start < thing->seconds;
    if (is_under_way && closed[shot->switches[attempt->closed]]) {
        attempt->closed++;
    } else if (closed[shot->switches[0]]) {
        *attempt = (shot_attempt){1, ball, tally->time};
    } else if (is_under_way && shot->unless != NO_THING && closed[shot->unless]) {
        attempt->closed = 0;
    }
    if (attempt->closed < shot->length) {
        return false;
    }
    *attempt = (shot_attempt){0};
    return true;
}

void close_switches(pinball_tally *tally, const carom_event *event)
{
    const carom_rules *rules = &tally->rules;
    if (!(event->type & rules->events) || tally->ball.tilted || tally->game.is_over) {
        return;
    }
    cascade chain = {.tally = tally};
    bool closed[MOST_THINGS] = {0};
    uint64_t before = tally->game.score;
    for (const switch_wire *wire = rules->wires; wire < rules->wires + rules->wire_count; wire++) {
        if (closes(rules, wire, event)) {
            closed[wire->thing] = true;
            credit(&chain, wire->thing);
            if (event->type == CAROM_EVENT_DROP && bank_is_down(tally, wire->thing)) {
                cause(&chain, wire->thing, THING_COMPLETE);
            }
        }
    }
    for (int slot = 0; slot < rules->shot_count && chain.count > 0; slot++) {
        if (follow_shot(tally, &rules->things[rules->shots[slot]], closed, event->ball)) {
            credit(&chain, rules->shots[slot]);
        }
    }
    run_cascade(&chain);
    tally->ball.is_fresh &= tally->game.score == before;
}
