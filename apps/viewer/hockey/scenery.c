#include "viewer/hockey/scenery.h"

#include "draw/marks.h"
#include "draw/walls.h"
#include "draw/world_layers.h"
#include "games/hockey/mallet.h"
#include "viewer/arcade/board.h"
#include "viewer/hockey/wording.h"

#define COLOR_RINK 0xff16294aU
#define COLOR_FRAME 0xff2a3553U
#define SHADOW 0x55000000U

#define WARNING_SECONDS 3.0 /* the last of a possession, which a ring round the puck counts down */

static color side_color(const game_view *shown, hockey_side side)
{
    const hockey_tally *tally = shown->tally;
    carom_wall_def mallet;
    if (carom_get_wall(shown->world, tally->table.ends[side].mallet, &mallet) == CAROM_OK && mallet.color) {
        return mallet.color;
    }
    return side == SIDE_PLAYER ? COLOR_ACCENT : COLOR_ALARM;
}

/* The goal, which lights up when the puck has gone in, and the half circle before it. */
static void draw_end(draw_list *list, const game_view *shown, hockey_side side)
{
    const hockey_tally *tally = shown->tally;
    const camera *view = &shown->view;
    rect mouth = tally->table.ends[side].mouth;
    color paint = side_color(shown, side);
    point middle = kept_in(tally->table.area, middle_of(mouth));
    bool is_lit = tally->puck == CAROM_NO_ID && tally->call == CALL_GOAL && tally->holder == side;
    draw_box(list, rect_to_screen(view, joined(mouth, (rect){middle, middle})), 0,
             mixed(COLOR_BACKGROUND, paint, is_lit ? 0.9 : 0.22));
    draw_arc(list, to_screen(view, middle), width_of(mouth) / 2 * view->scale, side == SIDE_PLAYER ? HALF_TURN : 0,
             HALF_TURN, 2, faded(paint, 0.45));
}

static void draw_markings(draw_list *list, const game_view *shown)
{
    const hockey_table *table = &((const hockey_tally *)shown->tally)->table;
    rect rink = rect_to_screen(&shown->view, table->area);
    point middle = middle_of(rink);
    color paint = faded(COLOR_WALL, 0.3);
    draw_segment(list, (point){rink.min.x, middle.y}, (point){rink.max.x, middle.y}, 2, paint);
    draw_ring(list, middle, width_of(rink) / 6, 2, paint);
    for (hockey_side side = 0; side < SIDE_COUNT; side++) {
        draw_disc(list, to_screen(&shown->view, middle_of(table->ends[side].area)), 3, paint);
        draw_end(list, shown, side);
    }
}

void draw_rink(draw_list *list, const game_view *shown)
{
    const hockey_table *table = &((const hockey_tally *)shown->tally)->table;
    const camera *view = &shown->view;
    const painter *artist = shown->artist;
    if (!table->is_complete) {
        draw_ground(list, view, artist, shown->world);
        return;
    }
    double rim = 0.6 * table->ends[SIDE_PLAYER].radius;
    rect goals = joined(table->ends[SIDE_PLAYER].mouth, table->ends[SIDE_OPPONENT].mouth);
    draw_box(list, rect_to_screen(view, joined(padded(table->area, rim), padded(goals, rim / 3))),
             (table->corner_radius + rim) * view->scale, COLOR_FRAME);
    draw_box(list, rect_to_screen(view, table->area), table->corner_radius * view->scale, COLOR_RINK);
    draw_markings(list, shown);
    for (size_t i = 0; i < artist->paths.all.count; i++) {
        draw_trail(list, view, &artist->paths, &artist->now, i, faded(ball_color(artist, i), 0.5));
    }
    for (size_t i = 0; i < artist->now.walls.count; i++) {
        carom_wall_id id = artist->now.walls.items[i];
        carom_wall_def wall;
        if (id != table->ends[SIDE_PLAYER].mallet && id != table->ends[SIDE_OPPONENT].mallet &&
            carom_get_wall(shown->world, id, &wall) == CAROM_OK && !wall.zone) {
            fill_wall(list, view, &wall, 1, wall.color ? wall.color : COLOR_WALL);
        }
    }
}

static void draw_flat_disc(draw_list *list, point center, double radius, color paint)
{
    draw_disc(list, along(center, (point){0.08, 0.14}, radius), radius, SHADOW);
    draw_disc(list, center, radius, paint);
    draw_disc(list, center, 0.74 * radius, mixed(paint, COLOR_BLACK, 0.25));
}

void draw_puck_and_mallets(draw_list *list, const game_view *shown)
{
    const hockey_tally *tally = shown->tally;
    const camera *view = &shown->view;
    const sample *now = &shown->artist->now;
    double left = (tally->since + POSSESSION_SECONDS - now->settings.time) / WARNING_SECONDS;
    for (size_t i = 0; i < now->count; i++) {
        point center = to_screen(view, now->balls.positions[i]);
        double radius = now->balls.radii[i] * view->scale;
        draw_flat_disc(list, center, radius, ball_color(shown->artist, i));
        if (now->balls.ids[i] == tally->puck && left > 0 && left < 1) {
            draw_arc(list, center, radius + 5, -HALF_TURN / 2, left * FULL_TURN, 2.5, COLOR_TEXT);
        }
    }
    for (hockey_side side = 0; tally->table.is_complete && side < SIDE_COUNT; side++) {
        point center = to_screen(view, mallet_place(&tally->table, shown->world, side));
        double radius = tally->table.ends[side].radius * view->scale;
        draw_flat_disc(list, center, radius, side_color(shown, side));
        draw_ball(list, center, 0.48 * radius, (drawn_ball){.paint = side_color(shown, side)});
    }
}

void draw_hockey_banner(draw_list *list, const game_view *shown)
{
    const hockey_tally *tally = shown->tally;
    color edge = tally->puck == CAROM_NO_ID ? side_color(shown, other_side(tally->holder)) : COLOR_ACCENT;
    draw_banner(list, middle_of(shown->view.viewport), edge, hockey_news(tally),
                takes_advice(shown) ? hockey_advice(shown->player) : "");
}

void draw_hockey_board(draw_list *list, const game_view *shown)
{
    const hockey_tally *tally = shown->tally;
    board_card cards[BOARD_CARDS] = {
        {"Computer", phrase_of("%d", tally->goals[SIDE_OPPONENT]), side_color(shown, SIDE_OPPONENT)},
        {"You", phrase_of("%d", tally->goals[SIDE_PLAYER]), side_color(shown, SIDE_PLAYER)},
    };
    point places[BOARD_CARDS];
    if (shown->player) {
        cards[2] = (board_card){"Best win", best_win_text(shown->player), COLOR_FAINT_TEXT};
    }
    if (tally->table.is_complete) {
        draw_board(list, shown, padded(tally->table.area, tally->table.puck.radius), cards, places);
    }
}
