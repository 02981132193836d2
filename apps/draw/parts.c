#include "draw/parts.h"

#include "draw/marks.h"
#include "draw/walls.h"

#define COLOR_FLIPPER_RUBBER 0xffff3b5cU
#define COLOR_TARGET 0xffffd23fU
#define COLOR_FLASH 0xfffff2c4U
#define SPRING_TURNS 7
#define CAP_RAYS 8

/* A part on the screen. Straight ones run from `from` to `to`, and face along the unit step `facing`. */
typedef struct figure {
    const camera *view;
    const carom_part_def *part;
    const carom_wall_def *outline;
    point center, from, to, facing;
    double radius, thickness, light;
} figure;

static color own_color(const figure *shape, color usual)
{
    return shape->part->color ? shape->part->color : usual;
}

void draw_post(draw_list *list, point center, double radius)
{
    draw_disc(list, center, radius, COLOR_RUBBER);
    draw_disc(list, center, 0.62 * radius, COLOR_DARK_STEEL);
    draw_disc(list, center, 0.36 * radius, COLOR_STEEL);
}

static void draw_flipper(draw_list *list, const figure *shape)
{
    double rubber = 0.42 * fmin(shape->radius, shape->part->tip_radius * shape->view->scale);
    color paint = own_color(shape, COLOR_FLIPPER_RUBBER);
    fill_wall(list, shape->view, shape->outline, 0, paint);
    fill_wall(list, shape->view, shape->outline, -rubber, 0xffc9ccdc);
    fill_wall(list, shape->view, shape->outline, -1.5 * rubber, 0xfffbfbff);
    draw_disc(list, shape->center, 0.3 * shape->radius, COLOR_DARK_STEEL);
    draw_disc(list, shape->center, 0.18 * shape->radius, COLOR_STEEL);
}

/* The spring lies between the tip and a collar, which stays where it is. */
static void draw_plunger(draw_list *list, const figure *shape)
{
    double stroke = shape->part->stroke * shape->view->scale;
    double width = distance(shape->from, shape->to);
    point side = times(across(shape->facing), width / 2);
    point rest = along(between(shape->from, shape->to, 0.5), shape->facing, shape->thickness / 2);
    point face = along(rest, shape->facing, -stroke * shape->part->travel);
    point neck = along(face, shape->facing, -0.2 * stroke);
    point collar = along(rest, shape->facing, -1.7 * stroke);
    point coils[2 * SPRING_TURNS + 1];
    for (size_t i = 0; i < COUNT_OF(coils); i++) {
        coils[i] = along(between(neck, collar, (double)i / (2 * SPRING_TURNS)), side, i % 2 ? 0.62 : -0.62);
    }
    draw_segment(list, neck, collar, 0.24 * width, COLOR_DARK_STEEL);
    draw_line(list, coils, COUNT_OF(coils), 0.075 * width, COLOR_STEEL);
    draw_segment(list, along(collar, side, -0.8), along(collar, side, 0.8), 0.2 * width, COLOR_STEEL);
    point tip[] = {along(face, side, -0.85), along(face, side, 0.85), along(neck, side, 0.7), along(neck, side, -0.7)};
    draw_polygon(list, tip, COUNT_OF(tip), own_color(shape, COLOR_FLIPPER_RUBBER));
}

static void draw_bumper(draw_list *list, const figure *shape)
{
    color paint = own_color(shape, COLOR_BUMPER);
    color lit = mixed(paint, COLOR_FLASH, shape->light);
    double radius = shape->radius;
    draw_glow(list, shape->center, (2.2 + 1.4 * shape->light) * radius,
              faded(mixed(paint, COLOR_FLASH, 0.4 * shape->light), 0.5 + 0.5 * shape->light));
    draw_disc(list, shape->center, radius, COLOR_STEEL);
    draw_disc(list, shape->center, 0.92 * radius, mixed(lit, COLOR_BLACK, 0.5));
    radius *= 0.82 - 0.07 * shape->light;
    draw_disc(list, shape->center, radius, lit);
    for (int ray = 0; ray < CAP_RAYS; ray++) {
        point out = times(heading(ray * FULL_TURN / CAP_RAYS), radius);
        point base = along(shape->center, out, 0.4);
        point corners[] = {along(base, across(out), 0.16), along(shape->center, out, 0.93),
                           along(base, across(out), -0.16)};
        draw_polygon(list, corners, COUNT_OF(corners), faded(COLOR_WHITE, 0.8));
    }
    draw_disc(list, shape->center, 0.45 * radius, mixed(COLOR_RUBBER, COLOR_WHITE, shape->light));
    draw_disc(list, shape->center, 0.22 * radius, lit);
    draw_ball(list, shape->center, radius, (drawn_ball){.paint = GLAZE});
}

/* Its rubber bulges as it kicks. */
static void draw_slingshot(draw_list *list, const figure *shape)
{
    double length = distance(shape->from, shape->to);
    double post = fmax(shape->thickness / 2, 1.5);
    point middle = between(shape->from, shape->to, 0.5);
    point band[] = {along(shape->from, shape->facing, 0.65 * post),
                    along(middle, shape->facing, 0.65 * post + 0.07 * length * shape->light * shape->light),
                    along(shape->to, shape->facing, 0.65 * post)};
    if (shape->light > 0) {
        draw_glow(list, middle, 0.75 * length, faded(COLOR_FLASH, 0.7 * shape->light));
    }
    draw_segment(list, middle, band[1], post, COLOR_STEEL);
    draw_line(list, band, COUNT_OF(band), 0.7 * post, own_color(shape, COLOR_RUBBER));
    draw_post(list, shape->from, post);
    draw_post(list, shape->to, post);
}

/* A plate on an axle, seen from above. A spinner's reaches out on both sides, and its faces differ. */
static void draw_vane(draw_list *list, const figure *shape)
{
    bool spins = shape->part->type == CAROM_PART_SPINNER;
    double size = shape->part->vane_length * shape->view->scale;
    double swing = sin(shape->part->travel);
    double reach = copysign(fmax(fabs(swing), 0.16), swing) * size * (spins ? 0.8 : 1);
    point first = between(shape->from, shape->to, 0.14);
    point last = between(shape->from, shape->to, 0.86);
    point middle = between(first, last, 0.5);
    point plate[] = {along(first, shape->facing, reach), along(last, shape->facing, reach),
                     along(last, shape->facing, spins ? -reach : 0), along(first, shape->facing, spins ? -reach : 0)};
    color paint = own_color(shape, !spins ? COLOR_STEEL : swing < 0 ? COLOR_ONE_WAY : COLOR_TARGET);
    if (shape->light > 0 && spins) {
        draw_glow(list, middle, 2.5 * size, faded(paint, 0.5 * shape->light));
    }
    draw_segment(list, shape->from, shape->to, fmax(0.1 * size, 1), COLOR_STEEL);
    draw_polygon(list, plate, COUNT_OF(plate), mixed(paint, COLOR_BLACK, 0.3 * (1 - fabs(swing))));
    if (spins) {
        point diamond[] = {between(first, last, 0.15), along(middle, shape->facing, 0.75 * reach),
                           between(first, last, 0.85), along(middle, shape->facing, -0.75 * reach)};
        draw_polygon(list, diamond, COUNT_OF(diamond), faded(COLOR_HOLE, 0.6));
    }
    draw_disc(list, shape->from, 0.19 * size, COLOR_STEEL);
    draw_disc(list, shape->to, 0.19 * size, COLOR_STEEL);
}

static void draw_rollover(draw_list *list, const figure *shape)
{
    color paint = own_color(shape, COLOR_SENSOR);
    if (shape->light > 0) {
        draw_glow(list, shape->center, 2 * shape->radius + 16, faded(paint, shape->light));
    }
    draw_disc(list, shape->center, shape->radius + 2, faded(COLOR_HOLE, 0.8));
    draw_ring(list, shape->center, shape->radius + 2, 1, faded(paint, 0.8));
    draw_disc(list, shape->center, 0.8 * shape->radius, mixed(COLOR_STEEL, COLOR_WHITE, shape->light));
}

/* One that was just hit is seen sinking into its slot. */
static void draw_drop_target(draw_list *list, const figure *shape)
{
    double width = fmax(shape->thickness, 3);
    double height = shape->part->down ? shape->light : 1;
    color paint = own_color(shape, COLOR_TARGET);
    draw_segment(list, shape->from, shape->to, width + 2, COLOR_HOLE);
    if (shape->part->down && height > 0) {
        draw_glow(list, between(shape->from, shape->to, 0.5), 2 * distance(shape->from, shape->to),
                  faded(paint, height));
    }
    draw_segment(list, shape->from, shape->to, width * (0.4 + 0.6 * height),
                 mixed(paint, COLOR_HOLE, 0.78 * (1 - height)));
    draw_segment(list, shape->from, shape->to, 0.3 * width, faded(COLOR_WHITE, 0.7 * height));
}

static void draw_kicker(draw_list *list, const figure *shape)
{
    double radius = 1.15 * shape->radius;
    point out = heading(angle_to_screen(shape->view, shape->part->direction));
    if (shape->light > 0) {
        draw_glow(list, shape->center, 4 * radius, faded(COLOR_FLASH, shape->light));
    }
    draw_disc(list, shape->center, 1.14 * radius, own_color(shape, COLOR_STEEL));
    draw_disc(list, shape->center, radius, COLOR_DARK_STEEL);
    draw_disc(list, shape->center, 0.8 * radius, COLOR_HOLE);
    draw_segment(list, along(shape->center, out, -0.6 * radius), shape->center, 0.2 * radius, COLOR_DARK_STEEL);
}

static void draw_drain(draw_list *list, const figure *shape)
{
    draw_segment(list, shape->from, shape->to, 9, faded(own_color(shape, COLOR_ALARM), 0.25 + 0.75 * shape->light));
    draw_segment(list, shape->from, shape->to, 6, COLOR_HOLE);
}

void draw_part(draw_list *list, const camera *view, const carom_world *world, carom_wall_id id,
               const carom_wall_def *outline, double light)
{
    static void (*const DRAW[])(draw_list *, const figure *) = {
        [CAROM_PART_FLIPPER] = draw_flipper,   [CAROM_PART_PLUNGER] = draw_plunger,
        [CAROM_PART_BUMPER] = draw_bumper,     [CAROM_PART_SLINGSHOT] = draw_slingshot,
        [CAROM_PART_GATE] = draw_vane,         [CAROM_PART_SPINNER] = draw_vane,
        [CAROM_PART_ROLLOVER] = draw_rollover, [CAROM_PART_DROP_TARGET] = draw_drop_target,
        [CAROM_PART_KICKER] = draw_kicker,     [CAROM_PART_DRAIN] = draw_drain,
    };
    carom_part_def part;
    if (carom_get_part(world, id, &part) != CAROM_OK || part.type >= COUNT_OF(DRAW)) {
        draw_wall(list, view, outline, light);
        return;
    }
    figure shape = {view,
                    &part,
                    outline,
                    to_screen(view, part.center),
                    to_screen(view, part.from),
                    to_screen(view, part.to),
                    direction_of(step_to_screen(view, across(towards(part.from, part.to)))),
                    part.radius * view->scale,
                    part.thickness * view->scale,
                    light};
    DRAW[part.type](list, &shape);
}
