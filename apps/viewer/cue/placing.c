#include "viewer/cue/placing.h"

#include <string.h>

#define CLEARANCE 1.01 /* radii */
#define SEARCH_STEP 0.1
#define SEARCH_RINGS 120

static bool is_free(const viewer *self, carom_ball_id ball, double radius, point place)
{
    const carom_world *world = self->line.world;
    carom_region room = carom_circle_region(place, CLEARANCE * radius);
    carom_ball_id first = CAROM_NO_ID;
    size_t balls = 0;
    return carom_query_balls(world, &room, &first, 1, &balls) == CAROM_OK &&
           (balls == 0 || (balls == 1 && first == ball)) &&
           carom_wall_at(world, place.x, place.y, room.radius) == CAROM_NO_ID;
}

/* Where the ball's centre may be. */
static rect allowed_area(const viewer *self, carom_ball_id ball, double radius)
{
    const cue_tally *tally = self->line.tally;
    const table_plan *table = &self->artist.table;
    rect play = table->is_framed ? table->play : self->subject;
    if (tally->kind == CUE_CARROM && ball == tally->cue) {
        double y = play.min.y + BASELINE_INSET * height_of(play);
        double margin = BASELINE_START * width_of(play);
        return (rect){{play.min.x + margin, y}, {play.max.x - margin, y}};
    }
    return padded(play, -CLEARANCE * CLEARANCE * radius);
}

bool find_place(const viewer *self, carom_ball_id ball, double radius, point wanted, point *place)
{
    rect area = allowed_area(self, ball, radius);
    wanted = kept_in(area, wanted);
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        int turns = ring == 0 ? 1 : 24;
        for (int turn = 0; turn < turns; turn++) {
            point tried = kept_in(
                area, along(wanted, heading(FULL_TURN * (0.25 + (double)turn / turns)), ring * SEARCH_STEP * radius));
            if (is_free(self, ball, radius, tried)) {
                *place = tried;
                return true;
            }
        }
    }
    return false;
}

bool move_cue_ball(viewer *self, point place)
{
    const cue_tally *tally = self->line.tally;
    edit change = edit_of(CAROM_ACTION_SET_BALL, tally->cue);
    change.action.fields = CAROM_BALL_POSITION;
    change.ball.position = place;
    return viewer_edit(self, change);
}

/* The starting world outlasts the edit, and so may lend it the name. */
static bool return_ball(viewer *self, const char *name)
{
    const carom_world *start = starting_world(&self->line);
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    carom_ball_id id = carom_find_ball(start, name);
    if (id == CAROM_NO_ID || carom_get_ball(start, id, &change.ball) != CAROM_OK) {
        return false;
    }
    change.ball.velocity = (point){0, 0};
    change.ball.spin = (carom_vec3){0, 0, 0};
    change.ball.state = CAROM_BALL_FREE;
    return find_place(self, CAROM_NO_ID, change.ball.radius, change.ball.position, &change.ball.position) &&
           viewer_edit(self, change);
}

/* For a game that was saved while its cue ball was off the table. */
static void make_cue_ball(viewer *self)
{
    const table_plan *table = &self->artist.table;
    edit change = edit_of(CAROM_ACTION_ADD_BALL, CAROM_NO_ID);
    change.ball.name = CUE_BALL_NAME;
    change.ball.color = COLOR_WHITE;
    change.ball.radius = table->layout.ball_radius;
    change.ball.mass = table->layout.ball_mass;
    point spot = {middle_of(table->play).x, table->layout.head_string};
    if (find_place(self, CAROM_NO_ID, change.ball.radius, spot, &change.ball.position)) {
        viewer_edit(self, change);
    }
}

void return_balls(viewer *self)
{
    const cue_tally *tally = self->line.tally;
    if (is_cleared(tally, self->line.world)) {
        return;
    }
    /* A ball that returns leaves the list. */
    for (size_t i = tally->potted_count; i-- > 0;) {
        if (i < tally->potted_count && tally->potted[i].returns) {
            return_ball(self, tally->potted[i].name);
        }
    }
    if (tally->cue == CAROM_NO_ID && self->artist.table.preset != CAROM_TABLE_CUSTOM) {
        make_cue_ball(self);
    }
    carom_ball_def striker;
    point place;
    if (tally->kind == CUE_CARROM && tally->cue != CAROM_NO_ID &&
        carom_get_ball(self->line.world, tally->cue, &striker) == CAROM_OK &&
        !contains(padded(allowed_area(self, tally->cue, striker.radius), striker.radius / 100), striker.position) &&
        find_place(self, tally->cue, striker.radius, striker.position, &place)) {
        move_cue_ball(self, place);
    }
}
