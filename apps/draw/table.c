#include "draw/table.h"

#include "draw/cushions.h"
#include "draw/marks.h"
#include "draw/walls.h"
#include "games/base/wall_shape.h"

#define COLOR_POOL_CLOTH 0xff0c7a69U
#define COLOR_SNOOKER_CLOTH 0xff1a7a34U
#define COLOR_CAROM_CLOTH 0xff1a5fa6U
#define COLOR_PLAIN_CLOTH 0xff2f8a3cU
#define COLOR_BOARD 0xffdcb67aU /* on which pucks slide */
#define COLOR_WOOD 0xff5f321bU
#define COLOR_PALE_WOOD 0xffa8703fU
#define COLOR_PEARL 0xfff2e9d2U
#define COLOR_STEEL 0xffaab2bcU
#define COLOR_BRASS 0xffc9a24eU
#define COLOR_HOLE 0xff060607U
#define COLOR_CHALK 0x59ffffffU

#define GRAIN_LINES 9
#define BLACK_SPOT (324.0 / 3569) /* from the top of a snooker table */

static color cloth_color(const table_plan *plan, const sample *now)
{
    switch (plan->preset) {
    case CAROM_TABLE_CUSTOM:
        return now->has_pucks ? COLOR_BOARD : COLOR_PLAIN_CLOTH;
    case CAROM_TABLE_SNOOKER:
        return COLOR_SNOOKER_CLOTH;
    case CAROM_TABLE_THREE_CUSHION:
        return COLOR_CAROM_CLOTH;
    default:
        return COLOR_POOL_CLOTH;
    }
}

/* From 0 to 1, with no pattern to the eye. */
static double scatter(int index)
{
    return fmod(0.7548776662 * index * index + 0.31 * index, 1);
}

static void draw_grain(draw_list *list, rect frame, double rail)
{
    for (int line = 0; line < GRAIN_LINES; line++) {
        point corners[4];
        corners_of(padded(frame, -rail * (0.16 + 0.78 * (line + scatter(line)) / GRAIN_LINES)), corners);
        for (int side = 0; side < 4; side++) {
            int seed = 12 * line + 3 * side;
            point ends[] = {between(corners[side], corners[(side + 1) % 4], 0.05 + 0.3 * scatter(seed)),
                            between(corners[side], corners[(side + 1) % 4], 0.95 - 0.3 * scatter(seed + 1))};
            point middle = between(ends[0], ends[1], 0.25 + 0.5 * scatter(seed + 2));
            color paint = line % 3 == 1 ? faded(COLOR_PALE_WOOD, 0.3) : faded(COLOR_BLACK, 0.24);
            for (int end = 0; end < 2; end++) {
                draw_streak(list, (point[]){middle, ends[end]}, 2, rail * (0.025 + 0.04 * scatter(seed + 5)),
                            (taper){{1, 0.3}, {1, 0}}, paint);
            }
        }
    }
}

static void draw_frame(draw_list *list, rect frame, rect bed)
{
    double rail = bed.min.x - frame.min.x;
    double corner = 0.9 * rail;
    draw_box(list, frame, corner, mixed(COLOR_WOOD, COLOR_BLACK, 0.55));
    draw_box(list, padded(frame, -0.04 * rail), 0.96 * corner, mixed(COLOR_WOOD, COLOR_BLACK, 0.2));
    draw_box(list, padded(frame, -0.1 * rail), 0.9 * corner, mixed(COLOR_WOOD, COLOR_PALE_WOOD, 0.45));
    draw_box(list, padded(frame, -0.16 * rail), 0.84 * corner, COLOR_WOOD);
    draw_grain(list, frame, rail);
    draw_box(list, padded(bed, 0.06 * rail), 0.06 * rail, mixed(COLOR_WOOD, COLOR_BLACK, 0.55));
}

static void draw_diamond(draw_list *list, point center, point outwards, double size)
{
    point corners[] = {along(center, outwards, size), along(center, across(outwards), 0.62 * size),
                       along(center, outwards, -size), along(center, across(outwards), -0.62 * size)};
    draw_polygon(list, corners, 4, COLOR_PEARL);
}

/* The diamonds divide the length in eight and the width in four. Those that would be at a pocket are left out. */
static void draw_diamonds(draw_list *list, const camera *view, const table_plan *plan)
{
    point corners[4];
    corners_of(plan->play, corners);
    double offset = plan->layout.cushion_width + 0.46 * (plan->bed.min.x - plan->frame.min.x);
    int first = plan->preset == CAROM_TABLE_THREE_CUSHION ? 0 : 1;
    for (int side = 0; side < 4; side++) {
        point to = corners[(side + 1) % 4];
        point outwards = across(direction_of(towards(to, corners[side])));
        int parts = side % 2 ? 8 : 4;
        for (int i = first; i <= parts - first; i++) {
            point place = along(between(corners[side], to, (double)i / parts), outwards, offset);
            if (first == 0 || i != 4) {
                draw_diamond(list, to_screen(view, place), direction_of(step_to_screen(view, outwards)),
                             0.4 * plan->layout.ball_radius * view->scale);
            }
        }
    }
}

/* The cloth under a lamp: brighter, but as strong in colour. */
static color lit(color cloth)
{
    color bright = COLOR_BLACK;
    for (channel which = BLUE; which <= RED; which += GREEN) {
        bright |= (color)fmin(1.17 * channel_of(cloth, which) + 4, 255) << which;
    }
    return bright;
}

static void draw_cloth(draw_list *list, rect bed, color cloth)
{
    rect clip = list->clip;
    double shorter = fmin(width_of(bed), height_of(bed));
    point spread = {(width_of(bed) - shorter) / 2, (height_of(bed) - shorter) / 2};
    draw_box(list, bed, 0, mixed(cloth, COLOR_BLACK, 0.16));
    draw_clip(list, common_part(clip, bed));
    for (int lamp = -1; lamp <= 1; lamp++) {
        draw_glow(list, along(middle_of(bed), spread, 0.85 * lamp), 1.15 * shorter,
                  faded(lit(cloth), lamp ? 0.6 : 0.4));
    }
    draw_clip(list, clip);
}

static void draw_chalk(draw_list *list, const camera *view, const table_plan *plan)
{
    const carom_table_layout *layout = &plan->layout;
    point size = layout->play_area;
    point head = {size.x / 2, layout->head_string};
    double width = fmax(0.09 * layout->ball_radius * view->scale, 1);
    bool is_snooker = layout->d_radius > 0;
    if (plan->preset != CAROM_TABLE_THREE_CUSHION) {
        draw_segment(list, to_screen(view, (point){0, head.y}), to_screen(view, (point){size.x, head.y}), width,
                     faded(COLOR_CHALK, is_snooker ? 1 : 0.4));
    }
    if (is_snooker) {
        draw_arc(list, to_screen(view, head), layout->d_radius * view->scale, angle_to_screen(view, FULL_TURN),
                 HALF_TURN, width, COLOR_CHALK);
    }
    point spots[] = {head, layout->foot_spot, middle_of(plan->play), {head.x, size.y * (1 - BLACK_SPOT)}};
    for (int i = 0; i < (is_snooker ? 4 : plan->preset == CAROM_TABLE_THREE_CUSHION ? 3 : 2); i++) {
        draw_disc(list, to_screen(view, spots[i]), 1.8 * width, COLOR_CHALK);
    }
}

/* What a table draws for each of its walls, in turn. */
typedef enum layer {
    LAYER_PLATES,
    LAYER_HOLES,
    LAYER_SHADOWS,
    LAYER_EDGES, /* of all bars, before their tops, so that bars which meet are one piece */
    LAYER_BARS,
} layer;

static void draw_plate(draw_list *list, const camera *view, const table_plan *plan, const carom_wall_def *pocket)
{
    double plate = POCKET_PLATE * plan->layout.ball_radius * view->scale;
    color metal = plan->preset == CAROM_TABLE_SNOOKER ? COLOR_BRASS : COLOR_STEEL;
    fill_wall(list, view, pocket, plate + 1, mixed(COLOR_WOOD, COLOR_BLACK, 0.6));
    fill_wall(list, view, pocket, plate, mixed(metal, COLOR_BLACK, 0.25));
    fill_wall(list, view, pocket, 0.8 * plate, metal);
    fill_wall(list, view, pocket, 0.35 * plate, 0xff1b1715U);
}

static void draw_hole(draw_list *list, const camera *view, const carom_wall_def *pocket)
{
    double depth = pocket->shape == CAROM_WALL_CIRCLE ? pocket->radius * view->scale : 0;
    fill_wall(list, view, pocket, 1.5, faded(COLOR_BLACK, 0.3));
    fill_wall(list, view, pocket, 0, 0xff17181bU);
    fill_wall(list, view, pocket, -0.1 * depth, 0xff0e0f11U);
    fill_wall(list, view, pocket, -0.22 * depth, COLOR_HOLE);
}

static void draw_bar(draw_list *list, const camera *view, const carom_wall_def *wall, layer which)
{
    color paint = wall->color ? wall->color : COLOR_PALE_WOOD;
    if (which == LAYER_EDGES) {
        fill_wall(list, view, wall, 0, mixed(paint, COLOR_BLACK, 0.45));
        return;
    }
    fill_wall(list, view, wall, -1.5, paint);
    if (wall->shape == CAROM_WALL_CIRCLE) {
        rect peg = rect_to_screen(view, wall_extent(wall));
        draw_ball(list, middle_of(peg), width_of(peg) / 2, (drawn_ball){.paint = GLAZE});
    }
}

static void draw_layer(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                       const sample *now, layer which)
{
    camera shadowed = *view;
    shadowed.center = to_world(view, along(middle_of(view->viewport), (point){2, 2.5}, -1));
    for (size_t i = 0; i < now->walls.count; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, now->walls.items[i], &wall) != CAROM_OK || !is_plain_wall(&wall) ||
            wall.pocket != (which <= LAYER_HOLES) || is_cushion(plan, &wall)) {
            continue;
        }
        if (which == LAYER_PLATES) {
            draw_plate(list, view, plan, &wall);
        } else if (which == LAYER_HOLES) {
            draw_hole(list, view, &wall);
        } else if (which == LAYER_SHADOWS) {
            fill_wall(list, &shadowed, &wall, 1, faded(COLOR_BLACK, 0.28));
        } else {
            draw_bar(list, view, &wall, which);
        }
    }
}

/* For a table with no preset, whose wooden frame is itself the cushion. */
static void draw_frame_shadow(draw_list *list, rect bed)
{
    for (int width = 2; width <= 8; width += 2) {
        draw_box(list, common_part(bed, rect_at(bed.min.x, bed.min.y, width_of(bed), width)), 0,
                 faded(COLOR_BLACK, 0.09));
        draw_box(list, common_part(bed, rect_at(bed.min.x, bed.min.y, width, height_of(bed))), 0,
                 faded(COLOR_BLACK, 0.07));
    }
}

void draw_table(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                const sample *now)
{
    bool has_preset = plan->preset != CAROM_TABLE_CUSTOM;
    rect bed = plan->is_framed ? rect_to_screen(view, plan->bed) : list->clip;
    color cloth = cloth_color(plan, now);
    if (plan->is_framed) {
        draw_frame(list, rect_to_screen(view, plan->frame), bed);
    }
    if (has_preset) {
        draw_layer(list, view, plan, world, now, LAYER_PLATES);
    }
    if (has_preset && plan->preset != CAROM_TABLE_SNOOKER) {
        draw_diamonds(list, view, plan);
    }
    draw_cloth(list, bed, cloth);
    if (has_preset) {
        draw_chalk(list, view, plan);
    } else if (plan->is_framed) {
        draw_frame_shadow(list, bed);
    }
}

void draw_table_walls(draw_list *list, const camera *view, const table_plan *plan, const carom_world *world,
                      const sample *now)
{
    rect bed = plan->is_framed ? rect_to_screen(view, plan->bed) : list->clip;
    draw_layer(list, view, plan, world, now, LAYER_HOLES);
    if (plan->preset != CAROM_TABLE_CUSTOM) {
        draw_cushions(list, view, plan, world, now, cloth_color(plan, now));
    }
    rect clip = list->clip;
    draw_clip(list, common_part(clip, bed));
    for (layer which = LAYER_SHADOWS; which <= LAYER_BARS; which++) {
        draw_layer(list, view, plan, world, now, which);
    }
    draw_clip(list, clip);
}
