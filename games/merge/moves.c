#include "games/merge/moves.h"

#include "games/base/beat.h"
#include "games/base/grain.h"

#define GRAINS_IN_A_JAR 400 /* across it, at least */
#define GROWING_SECONDS 0.2
#define SEED_SHARE 0.9 /* of the radius of the ball whose place a new one takes, which leaves room for the grain */
#define MOST_CONTACTS 32

static double grain_of(const merge_jar *jar)
{
    return grain_within(width_of(jar->area) / GRAINS_IN_A_JAR);
}

point drop_place(const merge_tally *tally, double x)
{
    const merge_jar *jar = &tally->jar;
    rect room = padded(jar->area, -rank_radius(jar, tally->held));
    return kept_in(room, (point){to_grain(x, grain_of(jar)), (jar->line_height + jar->area.max.y) / 2});
}

point landing_place(const merge_tally *tally, const carom_world *world, double x)
{
    carom_cast_def cast = carom_cast_defaults();
    carom_cast_hit hit;
    cast.from = drop_place(tally, x);
    cast.direction = (point){0, -1};
    cast.radius = rank_radius(&tally->jar, tally->held);
    return carom_cast(world, &cast, &hit) == CAROM_OK && hit.found ? hit.center : cast.from;
}

bool can_drop(const merge_tally *tally, const carom_world *world, double x)
{
    double now = carom_time(world);
    point place = drop_place(tally, x);
    return tally->jar.is_complete && !merge_is_over(tally, now) && now >= tally->dropped + RELOAD_SECONDS &&
           carom_ball_at(world, place.x, place.y, rank_radius(&tally->jar, tally->held)) == CAROM_NO_ID;
}

static edit new_ball(const merge_jar *jar, int rank, point place)
{
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball.position = place;
    change.ball.radius = rank_radius(jar, rank);
    change.ball.density = 1;
    change.ball.color = rank_color(rank);
    change.ball.user_data = (uint64_t)rank;
    return change;
}

bool drop_ball(const game_editor *editor, double x)
{
    const merge_tally *tally = editor->tally;
    return is_on_beat(carom_time(editor->world), MERGE_BEAT) && can_drop(tally, editor->world, x) &&
           apply_edit(editor, new_ball(&tally->jar, tally->held, drop_place(tally, x)));
}

/* The new ball starts inside the place of the lower of the two, where it overlaps nothing, and grows from there. */
static bool merge_pair(const game_editor *editor, ball_pair pair)
{
    const merge_jar *jar = &((const merge_tally *)editor->tally)->jar;
    carom_ball_def first, second;
    if (carom_get_ball(editor->world, pair.first, &first) != CAROM_OK ||
        carom_get_ball(editor->world, pair.second, &second) != CAROM_OK) {
        return false;
    }
    const carom_ball_def *lower = first.position.y <= second.position.y ? &first : &second;
    double grain = grain_of(jar);
    edit change = new_ball(jar, rank_of_ball(lower) + 1, point_to_grain(lower->position, grain));
    carom_ball_def *grown = &change.ball;
    grown->velocity = point_to_grain(lower->velocity, grain);
    grown->max_radius = grown->radius;
    grown->radius = fmax(to_grain(SEED_SHARE * fmin(lower->radius, grown->max_radius), grain), grain);
    grown->growth = to_grain((grown->max_radius - grown->radius) / GROWING_SECONDS, grain);
    return apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, pair.first)) &&
           apply_edit(editor, edit_of(CAROM_ACTION_REMOVE_BALL, pair.second)) && apply_edit(editor, change);
}

/* For a scene that starts with a pile, whose touches were too many for the tally. */
static void merge_by_contacts(const game_editor *editor)
{
    for (carom_ball_id id = 0; id < carom_next_ball_id(editor->world); id++) {
        carom_contact contacts[MOST_CONTACTS];
        size_t count = 0;
        if (carom_query_contacts(editor->world, id, contacts, MOST_CONTACTS, &count) != CAROM_OK) {
            continue;
        }
        for (size_t i = 0; i < count && i < MOST_CONTACTS; i++) {
            ball_pair pair = {id, contacts[i].other};
            if (can_merge(editor->world, pair)) {
                merge_pair(editor, pair);
            }
        }
    }
}

void merge_pairs(const game_editor *editor)
{
    const merge_tally *tally = editor->tally;
    while (tally->pair_count > 0 && !merge_is_over(tally, carom_time(editor->world)) &&
           merge_pair(editor, tally->pairs[0])) {
    }
    double now = carom_time(editor->world);
    if (tally->has_lost_pairs && !merge_is_over(tally, now) && is_on_beat(now, MERGE_BEAT)) {
        merge_by_contacts(editor);
    }
}
