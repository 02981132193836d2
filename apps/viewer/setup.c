#include "viewer/setup.h"

static thing target_of(const edit *change)
{
    carom_action_type type = change->action.type;
    return (thing){change->action.id,
                   type == CAROM_ACTION_ADD_WALL || type == CAROM_ACTION_REMOVE_WALL || type == CAROM_ACTION_SET_WALL};
}

static bool is_same_thing(thing first, thing second)
{
    return first.id == second.id && first.is_wall == second.is_wall;
}

static bool adds(const edit *change)
{
    return change->action.type == CAROM_ACTION_ADD_BALL || change->action.type == CAROM_ACTION_ADD_WALL;
}

/* Drops the edits of a thing that is taken away. Returns whether one of them had added it. */
static bool drop_edits_of(edit_list *setup, thing gone)
{
    bool was_added = false;
    size_t kept = 0;
    for (size_t i = 0; i < setup->count; i++) {
        if (is_same_thing(target_of(&setup->items[i]), gone)) {
            was_added |= adds(&setup->items[i]);
        } else {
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
        bool removes = type == CAROM_ACTION_REMOVE_BALL || type == CAROM_ACTION_REMOVE_WALL;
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
        }
        followed->id = adds(&setup->items[i]) && is_same_thing(*followed, before) ? id : followed->id;
    }
}
