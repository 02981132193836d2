#include "games/cue/placing.h"

#include "games/golf/caddie.h"

#include <string.h>

/* In radii. */
#define CLEARANCE 1.01          /* round the centre of a ball that is placed, in which there may be nothing else */
#define SEARCH_STEP 0.1         /* from one ring of places that are tried to the next */
#define BASELINE_TOLERANCE 0.01 /* within which a striker counts as on its baseline */

#define MOST_WALLS_NEAR 16
#define SEARCH_RINGS 120
#define PLACES_IN_A_RING 24
#define CUE_BALL_COLOR 0xffffffffU

/* A ball may stand in a zone, unless that would take it away. */
static bool meets_wall(const carom_world *world, const carom_region *room)
{
    carom_wall_id ids[MOST_WALLS_NEAR];
    size_t count = 0;
    bool meets = carom_query_walls(world, room, ids, MOST_WALLS_NEAR, &count) != CAROM_OK || count > MOST_WALLS_NEAR;
    for (size_t i = 0; i < count && !meets; i++) {
        carom_wall_def wall;
        meets = carom_get_wall(world, ids[i], &wall) != CAROM_OK || !wall.zone || wall.pocket || wall.zone->portal;
    }
    return meets;
}

static bool is_free(const carom_world *world, carom_ball_id ball, double radius, point place)
{
    carom_region room = carom_circle_region(place, CLEARANCE * radius);
    carom_ball_id first = CAROM_NO_ID;
    size_t balls = 0;
    return carom_query_balls(world, &room, &first, 1, &balls) == CAROM_OK &&
           (balls == 0 || (balls == 1 && first == ball)) && !meets_wall(world, &room);
}

/* Where the ball's centre may be. */
static rect allowed_area(const cue_tally *tally, rect play, carom_ball_id ball, double radius)
{
    if (tally->kind == CUE_CARROM && ball == tally->cue) {
        double y = play.min.y + BASELINE_INSET * height_of(play);
        double margin = BASELINE_START * width_of(play);
        return (rect){{play.min.x + margin, y}, {play.max.x - margin, y}};
    }
    return padded(play, -CLEARANCE * CLEARANCE * radius);
}

bool find_place(const game_editor *editor, rect play, carom_ball_id ball, double radius, point wanted, point *place)
{
    rect area = allowed_area(editor->tally, play, ball, radius);
    wanted = kept_in(area, wanted);
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        int turns = ring == 0 ? 1 : PLACES_IN_A_RING;
        for (int turn = 0; turn < turns; turn++) {
            point tried = kept_in(
                area, along(wanted, heading(FULL_TURN * (0.25 + (double)turn / turns)), ring * SEARCH_STEP * radius));
            if (is_free(editor->world, ball, radius, tried)) {
                *place = tried;
                return true;
            }
        }
    }
    return false;
}

edit cue_ball_move(const cue_tally *tally, point place)
{
    edit change = edit_of(CAROM_ACTION_SET_BALL, tally->cue);
    change.action.fields = CAROM_BALL_POSITION;
    change.ball.position = place;
    return change;
}

/* A ball that was not there at the start has the middle of the table. */
static point spot_of(const cue_tally *tally, rect play, const char *name)
{
    for (size_t i = 0; i < MOST_SPOTS; i++) {
        if (strcmp(tally->spots[i].name, name) == 0) {
            return tally->spots[i].place;
        }
    }
    return middle_of(play);
}

static bool return_ball(const game_editor *editor, rect play, const potted_ball *potted)
{
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball = potted->ball;
    change.ball.name = potted->name;
    keep_name(&change);
    change.ball.position = spot_of(editor->tally, play, potted->name);
    change.ball.velocity = (point){0, 0};
    change.ball.spin = (carom_vec3){0, 0, 0};
    change.ball.height = change.ball.vertical_speed = 0;
    change.ball.state = CAROM_BALL_FREE;
    return find_place(editor, play, CAROM_NO_ID, change.ball.radius, change.ball.position, &change.ball.position) &&
           apply_edit(editor, change);
}

/* For a game that was saved while its cue ball was off the table. */
static void make_cue_ball(const game_editor *editor, rect play, const table_plan *table)
{
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball.name = CUE_BALL_NAME;
    change.ball.color = CUE_BALL_COLOR;
    change.ball.radius = table->layout.ball_radius;
    change.ball.mass = table->layout.ball_mass;
    point spot = {middle_of(table->play).x, table->layout.head_string};
    if (find_place(editor, play, CAROM_NO_ID, change.ball.radius, spot, &change.ball.position)) {
        apply_edit(editor, change);
    }
}

void return_balls(const game_editor *editor, rect play)
{
    const cue_tally *tally = editor->tally;
    if (is_cleared(tally, editor->world)) {
        return;
    }
    if (tally->cue == CAROM_NO_ID && is_on_course(tally, editor->world)) {
        put_ball_down(editor, &tally->golf, CUE_BALL_NAME);
    }
    /* Backwards, since a ball that returns leaves the list. */
    for (size_t i = tally->potted_count; i-- > 0;) {
        if (i < tally->potted_count && tally->potted[i].returns) {
            return_ball(editor, play, &tally->potted[i]);
        }
    }
    if (tally->cue == CAROM_NO_ID && tally->table.preset != CAROM_TABLE_CUSTOM) {
        make_cue_ball(editor, play, &tally->table);
    }
    carom_ball_def striker;
    point place;
    if (tally->kind == CUE_CARROM && tally->cue != CAROM_NO_ID &&
        carom_get_ball(editor->world, tally->cue, &striker) == CAROM_OK &&
        !contains(padded(allowed_area(tally, play, tally->cue, striker.radius), BASELINE_TOLERANCE * striker.radius),
                  striker.position) &&
        find_place(editor, play, tally->cue, striker.radius, striker.position, &place)) {
        apply_edit(editor, cue_ball_move(tally, place));
    }
}
