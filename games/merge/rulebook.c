#include "games/merge/rulebook.h"

#include "games/base/beat.h"
#include "games/merge/moves.h"

#define PLACES_TRIED 23
#define DROP_PERIOD (30 * MERGE_BEAT) /* milliseconds */
#define TOUCHING 1.01                 /* radii within which a ball that has landed is taken to touch another */

double choose_drop(const merge_tally *tally, const carom_world *world)
{
    rect jar = tally->jar.area;
    double reach = TOUCHING * rank_radius(&tally->jar, tally->held);
    double best = 0;
    double least_cost = INFINITY;
    for (int i = 0; i < PLACES_TRIED; i++) {
        double x = jar.min.x + width_of(jar) * (i + 0.5) / PLACES_TRIED;
        point landed = landing_place(tally, world, x);
        carom_ball_def met;
        bool merges = carom_get_ball(world, carom_ball_at(world, landed.x, landed.y, reach), &met) == CAROM_OK &&
                      rank_of_ball(&met) == tally->held;
        double cost = landed.y - (merges ? height_of(jar) : 0);
        if (cost < least_cost) {
            least_cost = cost;
            best = x;
        }
    }
    return best;
}

static double play_alone(void *player, const game_editor *editor)
{
    (void)player;
    const merge_tally *tally = editor->tally;
    double now = carom_time(editor->world);
    if (!tally->jar.is_complete || merge_is_over(tally, now)) {
        return INFINITY;
    }
    merge_pairs(editor);
    if (is_on_beat(now, DROP_PERIOD)) {
        drop_ball(editor, choose_drop(tally, editor->world));
    }
    return next_beat(now, MERGE_BEAT);
}

const rulebook MERGE_RULEBOOK = {
    .name = "merge",
    .family = FAMILY_MERGE,
    .tally_size = sizeof(merge_tally),
    .stop_events = CAROM_EVENT_TOUCH,
    .start = merge_start,
    .on_event = merge_event,
    .on_action = merge_action,
    .play_alone = play_alone,
    .tally_fields = MERGE_TALLY_FIELDS,
    .is_sound = merge_tally_is_sound,
};
