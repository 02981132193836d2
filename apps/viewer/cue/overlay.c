#include "viewer/cue/overlay.h"

#include "draw/height.h"
#include "draw/marks.h"
#include "draw/world_layers.h"
#include "viewer/cue/grounds.h"
#include "viewer/cue/markings.h"
#include "viewer/cue/match_marks.h"
#include "viewer/cue/potted_face.h"
#include "viewer/cue/stick.h"

#define FADING_SECONDS 0.4 /* of the stick, after a shot */
#define BACKSWING_SECONDS 0.8
#define COLOR_BOARD_AIM 0xff10408aU /* white would be lost on the wood */

static void draw_sinking(draw_list *list, const game_view *shown)
{
    const cue_tally *tally = shown->tally;
    for (const potted_ball *potted = tally->potted; potted < tally->potted + tally->potted_count; potted++) {
        double share = (carom_time(shown->world) - potted->time) / SINKING_SECONDS;
        if (share >= 0 && share < 1 && !potted->left_table) {
            point place = to_screen(&shown->view, between(potted->place, potted->rest, 1 - pow(1 - share, 3)));
            double radius = potted->ball.radius * shown->view.scale * (1 - 0.35 * share);
            ball_face face = potted_face(potted);
            draw_rolling_ball(list, place, radius, &face, shown->view.turned);
            draw_disc(list, place, radius + 0.5, faded(0xff060607U, share * (2 - share)));
        }
    }
}

/* For the pocket at which the cue ball's path ends, if it does. */
static color pot_color(const game_view *shown, const ball_path *path)
{
    const cue_tally *tally = shown->tally;
    golf_hole hole;
    bool is_water = find_hole_in_play(tally, shown->world, &hole) && path->count > 0 &&
                    path->points[path->count - 1].wall != hole.cup;
    return tally->kind == CUE_MINIGOLF && !is_water ? COLOR_SENSOR : COLOR_ALARM;
}

void draw_under_balls(draw_list *list, const game_view *shown)
{
    const cue_tally *tally = shown->tally;
    const cue_turn *turn = shown->player ? turn_of(shown->player) : NULL;
    draw_ground(list, &shown->view, shown->artist, shown->world);
    if (tally->kind == CUE_CARROM && shown->artist->table.is_framed) {
        draw_carrom_lines(list, &shown->view, shown->artist->table.play);
    }
    if (is_on_course(tally, shown->world)) {
        draw_rough(list, &shown->view, shown->world);
    }
    draw_sinking(list, shown);
    if (turn && turn->is_ready && !turn->is_placing) {
        draw_preview(list, &shown->view, &turn->paths, shown->artist->now.has_pucks ? COLOR_BOARD_AIM : COLOR_WHITE,
                     pot_color(shown, &turn->paths.cue));
    }
}

/* For a strike that the scene itself is about to make. */
static void draw_coming_strike(draw_list *list, const game_view *shown)
{
    carom_action next;
    carom_ball_def ball;
    if (carom_action_count(shown->world) == 0 || carom_get_action(shown->world, 0, &next) != CAROM_OK ||
        next.type != CAROM_ACTION_STRIKE) {
        return;
    }
    double wait = (next.time - carom_time(shown->world)) / BACKSWING_SECONDS;
    carom_ball_id id = next.name ? carom_find_ball(shown->world, next.name) : next.id;
    if (wait < 1 && carom_get_ball(shown->world, id, &ball) == CAROM_OK && length_of(ball.velocity) == 0) {
        double pull = 5 * ball.radius * shown->view.scale * sin(HALF_TURN * sqrt(wait));
        draw_stick(list, stick_for(&shown->view, &ball, next.strike, pull), next.strike->elevation, 1);
    }
}

/* Four arrowheads round a ball say that it can be dragged. */
static void draw_handles(draw_list *list, point center, double radius, bool only_sideways)
{
    for (int quarter = 0; quarter < 4; quarter += 1 + only_sideways) {
        point outwards = heading(only_sideways ? quarter * HALF_TURN / 2 : (quarter + 0.5) * HALF_TURN / 2);
        point base = along(center, outwards, radius + 4);
        draw_polygon(
            list,
            (point[]){along(base, across(outwards), 4), along(base, outwards, 5), along(base, across(outwards), -4)}, 3,
            faded(COLOR_WHITE, 0.85));
    }
}

void draw_over_balls(draw_list *list, const game_view *shown)
{
    const cue_tally *tally = shown->tally;
    const camera *view = &shown->view;
    if (tally->kind == CUE_MINIGOLF) {
        draw_flags(list, shown);
    }
    draw_coming_strike(list, shown);
    if (!shown->player) {
        return;
    }
    const cue_turn *turn = turn_of(shown->player);
    carom_strike strike = played_strike(turn);
    double radius = turn->cue.radius * view->scale;
    if (is_match(&tally->contest)) {
        draw_match_marks(list, shown);
    }
    if (turn->is_placing) {
        ball_face face = face_of(&turn->cue, tally->cue);
        draw_disc(list, to_screen(view, turn->cue.position), radius + 0.5, faded(COLOR_BACKGROUND, 0.6));
        draw_ball_shadow(list, to_screen(view, turn->place), 1.3 * radius, 0);
        draw_rolling_ball(list, to_screen(view, turn->place), radius, &face, view->turned);
    } else if (turn->is_ready || (rival_is_at_table(turn) && tally->contest.match.phase == CAROM_PHASE_SHOOT)) {
        draw_stick(list, stick_for(view, &turn->cue, &strike, pull_of(turn)), strike.elevation, 1);
    } else if (turn->since_shot < FADING_SECONDS) {
        double share = turn->since_shot / FADING_SECONDS;
        double follow = -2 * radius * fmin(1, 5 * share) * power_of(turn);
        draw_stick(list, stick_for(view, &turn->cue, &strike, follow), strike.elevation, 1 - share * share);
    }
    if (turn->is_placing || (turn->is_ready && tally->in_hand)) {
        draw_handles(list, to_screen(view, turn->is_placing ? turn->place : turn->cue.position), radius,
                     tally->kind == CUE_CARROM);
    }
}
