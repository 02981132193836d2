#include "viewer/setup.h"

const thing_actions THING_ACTIONS[THING_KINDS] = {
    [THING_BALL] = {CAROM_ACTION_ADD_BALL, CAROM_ACTION_SET_BALL, CAROM_ACTION_REMOVE_BALL},
    [THING_WALL] = {CAROM_ACTION_ADD_WALL, CAROM_ACTION_SET_WALL, CAROM_ACTION_REMOVE_WALL},
    [THING_TETHER] = {CAROM_ACTION_ADD_TETHER, CAROM_ACTION_SET_TETHER, CAROM_ACTION_REMOVE_TETHER},
};

thing target_of(const edit *change)
{
    carom_action_type type = change->action.type;
    thing target = {change->action.id, THING_BALL};
    for (thing_kind kind = 0; kind < THING_KINDS; kind++) {
        thing_actions own = THING_ACTIONS[kind];
        target.kind = type == own.add || type == own.set || type == own.remove ? kind : target.kind;
    }
    return target;
}

bool read_thing(const carom_world *world, thing which, edit *values)
{
    *values = edit_of(THING_ACTIONS[which.kind].set, which.id);
    return which.id != CAROM_NO_ID &&
           (which.kind == THING_BALL   ? carom_get_ball(world, which.id, &values->ball)
            : which.kind == THING_WALL ? carom_get_wall(world, which.id, &values->wall)
                                       : carom_get_tether(world, which.id, &values->tether)) == CAROM_OK;
}

static bool is_same_thing(thing first, thing second)
{
    return first.id == second.id && first.kind == second.kind;
}

static bool adds(const edit *change)
{
    return change->action.type == THING_ACTIONS[target_of(change).kind].add;
}

/* True for an edit that adds or changes a tether of this ball. Both kinds of edit say which its balls are. */
static bool is_tied_to(const edit *change, thing ball)
{
    return target_of(change).kind == THING_TETHER && ball.kind == THING_BALL &&
           (change->tether.ball == ball.id || change->tether.other == ball.id);
}

/* Drops the edits of a thing that is taken away, and of its tethers. Returns whether one of them had added it. */
static bool drop_edits_of(edit_list *setup, thing gone)
{
    bool was_added = false;
    size_t kept = 0;
    for (size_t i = 0; i < setup->count; i++) {
        if (is_same_thing(target_of(&setup->items[i]), gone)) {
            was_added |= adds(&setup->items[i]);
        } else if (!is_tied_to(&setup->items[i], gone)) {
            setup->items[kept++] = setup->items[i];
        }
    }
    setup->count = kept;
    return was_added;
}

bool list_setup(const timeline *line, edit_list edits, edit_list *setup)
{
    for (size_t i = 0; !line->referee.rules && i < edits.count; i++) {
        const edit *change = &edits.items[i];
        carom_action_type type = change->action.type;
        bool is_fling = type == CAROM_ACTION_SET_BALL && !timeline_starts_at(line, change->action.time);
        bool removes = type == THING_ACTIONS[target_of(change).kind].remove;
        if (!is_fling && !(removes && drop_edits_of(setup, target_of(change))) && !APPEND(*setup, *change)) {
            return false;
        }
    }
    return true;
}

/* A thing that is added never gets a higher id than it had, so no new id is taken for an old one that is yet to come.
 */
void build_setup(timeline *line, edit_list *setup, thing *followed)
{
    for (size_t i = 0; i < setup->count; i++) {
        thing before = target_of(&setup->items[i]);
        int64_t id = CAROM_NO_ID;
        timeline_edit(line, setup->items[i], &id);
        for (size_t k = i + 1; adds(&setup->items[i]) && k < setup->count; k++) {
            edit *later = &setup->items[k];
            later->action.id = is_same_thing(target_of(later), before) ? id : later->action.id;
            if (is_tied_to(later, before)) {
                *(later->tether.ball == before.id ? &later->tether.ball : &later->tether.other) = id;
            }
        }
        followed->id = adds(&setup->items[i]) && is_same_thing(*followed, before) ? id : followed->id;
    }
}
