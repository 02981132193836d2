#include "viewer/cue/markings.h"

#include "draw/marks.h"
#include "draw/text.h"
#include "games/cue/placing.h"

#define COLOR_BOARD_LINE 0xb32b1a10U
#define COLOR_BOARD_RED 0xc0b3261eU

/* Sizes of the print on a flag, in points. */
#define SMALLEST_NUMBER 8
#define LARGEST_NUMBER 20

void draw_carrom_lines(draw_list *list, const camera *view, rect board)
{
    point middle = to_screen(view, middle_of(board));
    double side = fmin(width_of(board), height_of(board)) * view->scale;
    double half_band = 0.0215 * side;
    double thin = fmax(0.002 * side, 1);
    draw_ring(list, middle, 0.115 * side, 2 * thin, COLOR_BOARD_LINE);
    draw_ring(list, middle, 0.125 * side, thin, COLOR_BOARD_RED);
    draw_disc(list, middle, half_band, COLOR_BOARD_RED);
    for (int quarter = 0; quarter < 4; quarter++) {
        point outwards = heading(quarter * HALF_TURN / 2);
        point base = along(middle, outwards, (0.5 - BASELINE_INSET) * side);
        point ends[2];
        for (int end = 0; end < 2; end++) {
            ends[end] = along(base, across(outwards), (end ? 1 : -1) * (0.5 - BASELINE_START) * side);
            draw_disc(list, ends[end], 0.75 * half_band, COLOR_BOARD_RED);
            draw_ring(list, ends[end], half_band, thin, COLOR_BOARD_LINE);
        }
        for (int edge = -1; edge <= 1; edge += 2) {
            draw_segment(list, along(ends[0], outwards, edge * half_band), along(ends[1], outwards, edge * half_band),
                         edge > 0 ? 2.5 * thin : thin, COLOR_BOARD_LINE);
        }
        double angle = (quarter + 0.5) * HALF_TURN / 2;
        draw_arrow(list, along(middle, heading(angle), 0.24 * side), along(middle, heading(angle), 0.58 * side), thin,
                   COLOR_BOARD_LINE);
        draw_arc(list, along(middle, heading(angle), 0.28 * side), 0.04 * side, angle + 0.7, FULL_TURN - 1.4, thin,
                 COLOR_BOARD_LINE);
    }
}

/* `label` may be empty. */
static void draw_flag(draw_list *list, const camera *view, carom_wall_def cup, const char *label)
{
    carom_pose_points(&cup, &cup.center, 1);
    point foot = to_screen(view, cup.center);
    double size = cup.radius * view->scale;
    point top = along(foot, (point){0.5, -4}, size);
    draw_ring(list, foot, size, 0.12 * size, faded(COLOR_WHITE, 0.85));
    draw_segment(list, foot, along(foot, (point){3, 1.6}, size), 0.14 * size, faded(COLOR_BLACK, 0.2));
    draw_polygon(list, (point[]){top, along(top, (point){2, 0.9}, size), along(top, (point){-0.17, 1.4}, size)}, 3,
                 0xffe8402fU);
    draw_segment(list, foot, top, 0.14 * size, COLOR_WHITE);
    font face = {fmin(round(0.75 * size), LARGEST_NUMBER), true};
    if (label[0] && face.size >= SMALLEST_NUMBER) {
        draw_text(list, along(top, (point){0.6, 0.75}, size), ANCHOR_MIDDLE, face, COLOR_WHITE, label);
    }
}

void draw_flags(draw_list *list, const game_view *shown)
{
    const sample *now = &shown->artist->now;
    carom_wall_def cup;
    golf_hole hole;
    int holes = 0;
    for (; find_hole(shown->world, holes, &hole); holes++) {
        if (carom_get_wall(shown->world, hole.cup, &cup) == CAROM_OK && cup.shape == CAROM_WALL_CIRCLE) {
            draw_flag(list, &shown->view, cup, phrase_of("%d", holes + 1).text);
        }
    }
    for (size_t i = 0; holes == 0 && i < now->walls.count; i++) {
        if (carom_get_wall(shown->world, now->walls.items[i], &cup) == CAROM_OK && cup.pocket &&
            cup.shape == CAROM_WALL_CIRCLE) {
            draw_flag(list, &shown->view, cup, "");
        }
    }
}
