#include "games/pinball/lamps.h"

#include "games/base/wall_shape.h"
#include "games/pinball/formula.h"

/* In ball radii. */
#define OVER_A_LANE 3.3
#define BESIDE_A_PART 1.8
#define BEFORE_A_SHOT 2.85   /* where its lamps begin, on the way to the flippers */
#define BEFORE_AN_ORBIT 6.75 /* the same, clear of the lane's mouth */
#define LENS_PITCH 2.2
#define ROW_HEIGHT 10 /* of the round lamps over the flippers */
#define ROW_PITCH 2.7
#define ROW_DROOP 0.45
#define COLUMN_HEIGHT 4.6 /* of the lowest of the long ones there */

#define LAMPS_IN_A_ROW 5
#define LONG_LAMPS_UNDER_THE_ROWS 2
#define MOST_ROUND_LETTERS 2

carom_wall_id first_wall_of(const pinball_tally *tally, int index)
{
    const rule_thing *thing = &tally->rules.things[index];
    thing = thing->kind == CAROM_THING_SHOT ? &tally->rules.things[thing->shot.switches[0]] : thing;
    return thing->kind == CAROM_THING_SWITCH ? tally->rules.wires[thing->wiring.first_wire].wall : CAROM_NO_ID;
}

static const fixture *fixture_shown_by(const pinball_tally *tally, const rule_thing *lamp)
{
    int index =
        lamp->lamp.shows == NO_THING ? -1 : fixture_index(&tally->table, first_wall_of(tally, lamp->lamp.shows));
    return index < 0 ? NULL : &tally->table.fixtures[index];
}

role role_shown_by(const pinball_tally *tally, const rule_thing *lamp)
{
    const fixture *part = fixture_shown_by(tally, lamp);
    return part ? part->kind : ROLE_COUNT;
}

int lamp_letters(const pinball_tally *tally, const rule_thing *lamp)
{
    char text[CAROM_MAX_GAME_TEXT];
    int count = 0;
    spell_out(tally, lamp->text, text, sizeof text);
    for (const char *at = text; *at; at++) {
        count += (*at & 0xc0) != 0x80;
    }
    return count;
}

/* `taken` is how much room the earlier lamps of the same switch or shot have. */
static point place_by_part(const pinball_tally *tally, const rule_thing *lamp, double *taken)
{
    const rule_thing *shown = &tally->rules.things[lamp->lamp.shows];
    const fixture *part = fixture_shown_by(tally, lamp);
    role kind = role_shown_by(tally, lamp);
    point way = direction_of(towards(shown->place, tally->table.home));
    double room = lamp->lamp.is_arrows ? 3 * ARROW_PITCH : LENS_PITCH;
    double offset = (kind == ROLE_ORBIT ? BEFORE_AN_ORBIT : BEFORE_A_SHOT) + room / 2;
    bool is_lens_of_a_switch = !lamp->lamp.is_arrows && shown->kind == CAROM_THING_SWITCH;
    if (is_lens_of_a_switch && (kind == ROLE_LANE || kind == ROLE_INLANE || kind == ROLE_OUTLANE)) {
        way = (point){0, 1};
        offset = kind == ROLE_LANE ? OVER_A_LANE : BESIDE_A_PART;
    } else if (is_lens_of_a_switch && (kind == ROLE_TARGET || kind == ROLE_STANDING_TARGET)) {
        way = times(part->facing, dot(part->facing, way) > 0 ? 1 : -1);
        offset = BESIDE_A_PART;
    }
    offset += *taken;
    *taken += room;
    return along(shown->place, way, offset * tally->table.ball.radius);
}

static bool is_loose(const rule_thing *thing)
{
    return thing->kind == CAROM_THING_LAMP && !thing->lamp.has_place && thing->lamp.shows == NO_THING;
}

/* Round ones stand in bowed rows, and long ones in a column below and above those. */
static void place_over_flippers(pinball_tally *tally)
{
    rule_thing *things = tally->rules.things;
    int rounds = 0;
    for (rule_thing *lamp = things; lamp < things + tally->rules.thing_count; lamp++) {
        rounds += is_loose(lamp) && lamp_letters(tally, lamp) <= MOST_ROUND_LETTERS;
    }
    int rows = (rounds + LAMPS_IN_A_ROW - 1) / LAMPS_IN_A_ROW;
    int round_index = 0;
    int long_index = 0;
    for (rule_thing *lamp = things; lamp < things + tally->rules.thing_count; lamp++) {
        point offset = {0, COLUMN_HEIGHT + LENS_PITCH * long_index};
        if (!is_loose(lamp)) {
            continue;
        }
        if (lamp_letters(tally, lamp) <= MOST_ROUND_LETTERS) {
            int row = round_index / LAMPS_IN_A_ROW;
            double aside =
                round_index++ % LAMPS_IN_A_ROW - (fmin(rounds - row * LAMPS_IN_A_ROW, LAMPS_IN_A_ROW) - 1) / 2;
            offset = (point){ROW_PITCH * aside, ROW_HEIGHT + ROW_PITCH * row - ROW_DROOP * aside * aside};
        } else if (long_index++ >= LONG_LAMPS_UNDER_THE_ROWS && rows > 0) {
            offset.y += ROW_HEIGHT + ROW_PITCH * rows - COLUMN_HEIGHT - LENS_PITCH * LONG_LAMPS_UNDER_THE_ROWS;
        }
        lamp->place = along(tally->table.home, offset, tally->table.ball.radius);
    }
}

void place_things(pinball_tally *tally, const carom_world *world)
{
    rule_thing *things = tally->rules.things;
    double taken[MOST_THINGS] = {0};
    for (int i = 0; i < tally->rules.thing_count; i++) {
        carom_wall_id id = first_wall_of(tally, i);
        carom_wall_def wall;
        if (id != CAROM_NO_ID && carom_get_wall(world, id, &wall) == CAROM_OK) {
            int index = fixture_index(&tally->table, id);
            things[i].place = index < 0 ? wall_middle(&wall) : tally->table.fixtures[index].place;
        }
    }
    for (rule_thing *lamp = things; lamp < things + tally->rules.thing_count; lamp++) {
        if (lamp->kind == CAROM_THING_LAMP && !lamp->lamp.has_place && lamp->lamp.shows != NO_THING) {
            lamp->place = place_by_part(tally, lamp, &taken[lamp->lamp.shows]);
        }
    }
    place_over_flippers(tally);
}

bool lamp_is_on(const pinball_tally *tally, int index)
{
    return evaluate(tally, tally->rules.things[index].lamp.lit, tally->game.values[index]) != 0;
}

bool lamp_flashes(const pinball_tally *tally, int index)
{
    const lamp_spec *lamp = &tally->rules.things[index].lamp;
    return !tally->ball.tilted && !tally->game.is_over &&
           (lamp->flashes_when_lit ? lamp_is_on(tally, index) : evaluate(tally, lamp->flash, 0) != 0);
}
