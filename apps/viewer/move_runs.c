#include "viewer/move_runs.h"

#define FURTHEST_BACK 256 /* edits that are searched for the last move of a wall */

static bool is_move(const edit *change)
{
    return change->action.type == CAROM_ACTION_SET_WALL && change->action.fields == CAROM_WALL_ROUTE &&
           change->move.max_speed > 0;
}

static double milliseconds_of(const edit *change)
{
    return round(1000 * change->action.time);
}

bool expand_move(edit_list earlier, short_move move, edit *change)
{
    if (!(move.back >= 1 && move.back <= (double)earlier.count)) {
        return false;
    }
    const edit *model = &earlier.items[earlier.count - (size_t)move.back];
    *change = edit_to_move(model->action.id, model->move, (milliseconds_of(&LAST(earlier)) + move.milliseconds) / 1000);
    change->move.offset = along(model->move.offset, move.shift, 1);
    return is_move(model);
}

/* False unless the short form gives the edit back exactly. */
static bool shorten(edit_list edits, size_t index, short_move *move)
{
    const edit *change = &edits.items[index];
    if (!is_move(change) || change->begins_deed) {
        return false;
    }
    for (size_t back = 1; back <= index && back <= FURTHEST_BACK; back++) {
        const edit *model = change - back;
        if (is_move(model) && model->action.id == change->action.id) {
            point shift = towards(model->move.offset, change->move.offset);
            point whole = {round(shift.x) + 0.0, round(shift.y) + 0.0}; /* the sums turn -0 into 0 */
            *move = (short_move){(double)back, milliseconds_of(change) - milliseconds_of(change - 1), whole};
            edit again;
            edits.count = index;
            return expand_move(edits, *move, &again) && again.action.time == change->action.time &&
                   again.move.offset.x == change->move.offset.x && again.move.offset.y == change->move.offset.y &&
                   again.move.duration == change->move.duration && again.move.max_speed == change->move.max_speed;
        }
    }
    return false;
}

static bool archive_move(archive *store, short_move *move)
{
    return store->number(store, NULL, &move->back) && store->number(store, NULL, &move->milliseconds) &&
           store->number(store, NULL, &move->shift.x) && store->number(store, NULL, &move->shift.y);
}

size_t write_moves_after(archive *store, edit_list edits, size_t index)
{
    size_t count = 0;
    for (short_move move; index + count + 1 < edits.count && shorten(edits, index + count + 1, &move); count++) {
        if (count == 0) {
            store->open(store, MOVES_KEY, true);
        }
        archive_move(store, &move);
    }
    if (count > 0) {
        store->close(store);
    }
    return count;
}

bool read_move(archive *store, short_move *move)
{
    return archive_move(store, move);
}
