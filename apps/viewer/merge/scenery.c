#include "viewer/merge/scenery.h"

#include "draw/marks.h"
#include "draw/walls.h"
#include "draw/world_layers.h"
#include "viewer/arcade/board.h"
#include "viewer/merge/wording.h"

/* In points. */
#define GLASS 5
#define SMALLEST_PRINT 8
#define PREVIEW_RADIUS 17 /* of the largest ball that is dropped */

/* Its number tells the sizes apart where colours do not. */
static void draw_ranked_ball(draw_list *list, point center, double radius, int rank)
{
    color paint = rank_color(rank);
    font face = {round(fmin(0.6 * radius + 4, 1.2 * radius)), true};
    draw_ball(list, center, radius, (drawn_ball){.paint = paint});
    if (face.size >= SMALLEST_PRINT) {
        draw_text(list, center, ANCHOR_MIDDLE, face, faded(COLOR_BACKGROUND, 0.7), phrase_of("%d", rank + 1).text);
    }
}

void draw_jar(draw_list *list, const game_view *shown)
{
    const merge_jar *jar = &((const merge_tally *)shown->tally)->jar;
    const sample *now = &shown->artist->now;
    if (!jar->is_complete) {
        draw_ground(list, &shown->view, shown->artist, shown->world);
        return;
    }
    rect inside = rect_to_screen(&shown->view, jar->area);
    rect glass = padded(inside, GLASS);
    glass.min.y = inside.min.y;
    draw_box(list, glass, GLASS, COLOR_RIM);
    draw_box(list, inside, 0, COLOR_FLOOR);
    for (size_t i = 0; i < now->walls.count; i++) {
        carom_wall_def wall;
        if (now->walls.items[i] != jar->line && carom_get_wall(shown->world, now->walls.items[i], &wall) == CAROM_OK) {
            draw_wall(list, &shown->view, &wall, 0);
        }
    }
}

void draw_ranked_balls(draw_list *list, const game_view *shown)
{
    const sample *now = &shown->artist->now;
    for (size_t i = 0; i < now->count; i++) {
        carom_ball_def ball;
        if (carom_get_ball(shown->world, now->balls.ids[i], &ball) != CAROM_OK) {
            continue;
        }
        point center = to_screen(&shown->view, ball.position);
        double radius = ball.radius * shown->view.scale;
        if (ball.growth > 0 && ball.radius < ball.max_radius) {
            draw_glow(list, center, 1.6 * ball.max_radius * shown->view.scale, rank_color(rank_of_ball(&ball)));
        }
        draw_ranked_ball(list, center, radius, rank_of_ball(&ball));
    }
}

/* While the pile is over it, it turns red from the middle outwards. */
static void draw_limit(draw_list *list, const game_view *shown)
{
    const merge_tally *tally = shown->tally;
    point left = to_screen(&shown->view, (point){tally->jar.area.min.x, tally->jar.line_height});
    point right = to_screen(&shown->view, (point){tally->jar.area.max.x, tally->jar.line_height});
    double danger = fmin(1 - (tally->end - carom_time(shown->world)) / WARNING_SECONDS, 1);
    draw_dashes(list, left, right, 1.5, danger > 0 ? COLOR_ALARM : COLOR_FAINT_TEXT);
    if (danger > 0) {
        draw_segment(list, between(left, right, (1 - danger) / 2), between(right, left, (1 - danger) / 2), 4,
                     COLOR_ALARM);
    }
}

/* The ball swells into the hand while it cannot yet be dropped. The guide shows where it will first touch. */
static void draw_held_ball(draw_list *list, const game_view *shown, double aim)
{
    const merge_tally *tally = shown->tally;
    const camera *view = &shown->view;
    double radius = rank_radius(&tally->jar, tally->held) * view->scale;
    double readiness = within(2 * (carom_time(shown->world) - tally->dropped) / RELOAD_SECONDS - 1, 0, 1);
    point from = to_screen(view, drop_place(tally, aim));
    point to = to_screen(view, landing_place(tally, shown->world, aim));
    color guide = faded(rank_color(tally->held), 0.6 * readiness);
    if (to.y - from.y > 2 * radius) {
        draw_dashes(list, (point){from.x, from.y + radius}, (point){to.x, to.y - radius}, 1.5, guide);
    }
    draw_ring(list, to, radius, 1.5, guide);
    draw_ranked_ball(list, from, readiness * radius, tally->held);
}

void draw_merge_overlay(draw_list *list, const game_view *shown)
{
    const merge_tally *tally = shown->tally;
    const char *news = merge_news(tally, carom_time(shown->world));
    if (tally->jar.is_complete) {
        draw_limit(list, shown);
    }
    if (!*news && takes_advice(shown)) {
        draw_held_ball(list, shown, ((const merge_state *)shown->player->game_state)->aim);
    }
    draw_banner(list, middle_of(shown->view.viewport), *news ? COLOR_ALARM : COLOR_ACCENT, news,
                takes_advice(shown) ? merge_advice(shown->player) : "");
}

void draw_merge_board(draw_list *list, const game_view *shown)
{
    const merge_tally *tally = shown->tally;
    const merge_jar *jar = &tally->jar;
    board_card cards[BOARD_CARDS] = {{"Next", {""}, 0}, {"Score", count_text(tally->score), COLOR_TEXT}};
    point places[BOARD_CARDS];
    if (shown->player) {
        cards[2] = (board_card){"Best", best_score_text(shown->player), COLOR_FAINT_TEXT};
    }
    if (jar->is_complete) {
        double share = rank_radius(jar, tally->next) / rank_radius(jar, DROPPED_RANKS - 1);
        draw_board(list, shown, jar->area, cards, places);
        draw_ranked_ball(list, places[0], PREVIEW_RADIUS * sqrt(share), tally->next);
    }
}
