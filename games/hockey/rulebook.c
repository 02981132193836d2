#include "games/hockey/rulebook.h"

#include "games/base/beat.h"
#include "games/hockey/opponent.h"

#define SERVE_SECONDS 1.2 /* after a call */

/* In the middle of the server's half, or to one side if the mallet is in the way. */
static point serving_spot(const hockey_tally *tally, const carom_world *world)
{
    const hockey_table *table = &tally->table;
    const table_end *end = &table->ends[tally->holder];
    point mallet = mallet_place(table, world, tally->holder);
    point spot = middle_of(end->area);
    if (distance(mallet, spot) < end->radius + 2 * table->puck.radius) {
        spot.x += (mallet.x > spot.x ? -1 : 1) * width_of(end->area) / 4;
    }
    return spot;
}

static void serve(const game_editor *editor)
{
    const hockey_tally *tally = editor->tally;
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball = tally->table.puck;
    change.ball.position = serving_spot(tally, editor->world);
    change.ball.velocity = (point){0, 0};
    apply_edit(editor, change);
}

double run_hockey(const game_editor *editor)
{
    const hockey_tally *tally = editor->tally;
    double now = carom_time(editor->world);
    if (!tally->table.is_complete || hockey_is_over(tally)) {
        return INFINITY;
    }
    if (is_on_beat(now, HOCKEY_BEAT)) {
        if (tally->puck == CAROM_NO_ID && now >= tally->since + SERVE_SECONDS) {
            serve(editor);
        } else if (tally->puck != CAROM_NO_ID && now >= tally->since + POSSESSION_SECONDS) {
            apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, tally->puck));
        }
        play_side(editor, SIDE_OPPONENT);
    }
    return next_beat(now, HOCKEY_BEAT);
}

static double play_alone(void *player, const game_editor *editor)
{
    (void)player;
    double alarm = run_hockey(editor);
    if (isfinite(alarm)) {
        play_side(editor, SIDE_PLAYER);
    }
    return alarm;
}

const rulebook HOCKEY_RULEBOOK = {
    .name = "air-hockey",
    .family = FAMILY_HOCKEY,
    .tally_size = sizeof(hockey_tally),
    .start = hockey_start,
    .on_event = hockey_event,
    .on_action = hockey_action,
    .play_alone = play_alone,
    .tally_fields = HOCKEY_TALLY_FIELDS,
    .is_sound = hockey_tally_is_sound,
};
