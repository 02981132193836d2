#include "draw/parts.h"

#include "draw/marks.h"
#include "draw/walls.h"

#include <carom/carom.h>

#define COLOR_FLIPPER_RUBBER 0xffff3b5cU
#define COLOR_TARGET 0xffffd23fU
#define COLOR_FLASH 0xfffff2c4U
#define COLOR_STANDING_TARGET 0xff4fe0a0U
#define COLOR_MAGNET 0xff7fd4ffU
#define MAGNET_RINGS 3
#define SPRING_TURNS 7
#define CAP_RAYS 8

/* A part on the screen. Straight ones run from `from` to `to`, and face along the unit step `facing`. */
typedef struct figure {
    const camera *view;
    const carom_part_def *part;
    const carom_wall_def *outline;
    point center, from, to, facing;
    double radius, thickness, light, time;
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

/* Polished steel mirrors the dark playfield in its middle, and the lamps at its rim. */
void draw_steel(draw_list *list, point center, double radius, color tint)
{
    draw_disc(list, center, radius, mixed(0xfff4f8ff, tint, tint ? 0.5 : 0));
    draw_glow(list, along(center, (point){0.14, 0.18}, radius), 0.8 * radius, 0xe0282050);
    draw_ball(list, center, radius, (drawn_ball){.paint = GLAZE});
    draw_arc(list, center, 0.86 * radius, 0.1, 1.5, 0.14 * radius, 0xc0ffe0f8);
    draw_disc(list, along(center, (point){-0.36, -0.42}, radius), 0.2 * radius, COLOR_WHITE);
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

static void draw_diverter(draw_list *list, const figure *shape)
{
    color paint = own_color(shape, COLOR_WARM);
    fill_wall(list, shape->view, shape->outline, 0.7, mixed(paint, COLOR_BLACK, 0.55));
    fill_wall(list, shape->view, shape->outline, -0.2, mixed(paint, COLOR_WHITE, 0.1 + 0.4 * shape->part->travel));
    draw_disc(list, shape->center, 1.25 * shape->radius, COLOR_DARK_STEEL);
    draw_disc(list, shape->center, 0.7 * shape->radius, COLOR_STEEL);
}

/* A trough with a cup for each seat. The cup that takes the next ball is lit. */
static void draw_lock(draw_list *list, const figure *shape)
{
    const carom_part_def *part = shape->part;
    double radius = shape->radius;
    point step = times(heading(angle_to_screen(shape->view, part->direction)), 2 * radius);
    point last = along(shape->center, step, part->capacity - 1);
    color paint = own_color(shape, COLOR_SENSOR);
    if (shape->light > 0) {
        draw_glow(list, along(shape->center, step, part->count), 4 * radius, faded(COLOR_FLASH, shape->light));
    }
    draw_segment(list, shape->center, last, 2.4 * radius, mixed(paint, COLOR_DARK_STEEL, 0.45));
    draw_segment(list, shape->center, last, 2.15 * radius, mixed(COLOR_DARK_STEEL, COLOR_HOLE, 0.6));
    for (uint32_t seat = 0; seat < part->capacity; seat++) {
        point cup = along(shape->center, step, seat);
        draw_disc(list, cup, 0.75 * radius, COLOR_HOLE);
        draw_ring(list, cup, 0.75 * radius, 0.12 * radius, faded(paint, seat == part->count ? 1 : 0.3));
    }
}

/* A ball in a slot, at whose far end is the switch that it closes. */
static void draw_captive(draw_list *list, const figure *shape)
{
    double radius = shape->radius;
    color paint = own_color(shape, COLOR_WARM);
    point end = along(shape->to, direction_of(towards(shape->from, shape->to)), 1.15 * radius);
    double nearness = within(5 * shape->part->travel - 4, 0, 1);
    draw_segment(list, shape->from, shape->to, 1.1 * radius, faded(paint, 0.5));
    draw_segment(list, shape->from, shape->to, 0.85 * radius, COLOR_HOLE);
    if (nearness > 0) {
        draw_glow(list, end, 3 * radius, faded(paint, nearness));
    }
    draw_segment(list, along(end, shape->facing, -0.6 * radius), along(end, shape->facing, 0.6 * radius), 0.3 * radius,
                 mixed(paint, COLOR_WHITE, nearness));
    draw_steel(list, between(shape->from, shape->to, shape->part->travel), radius, paint);
}

static void draw_target(draw_list *list, const figure *shape)
{
    double width = fmax(shape->thickness, 3);
    color paint = own_color(shape, COLOR_STANDING_TARGET);
    point middle = between(shape->from, shape->to, 0.5);
    draw_glow(list, middle, (0.9 + 1.1 * shape->light) * distance(shape->from, shape->to),
              faded(paint, 0.3 + 0.7 * shape->light));
    draw_segment(list, shape->from, shape->to, width + 2, COLOR_DARK_STEEL);
    draw_segment(list, shape->from, shape->to, width, mixed(paint, COLOR_WHITE, 0.8 * shape->light));
    draw_segment(list, between(shape->from, shape->to, 0.4), between(shape->from, shape->to, 0.6), 0.55 * width,
                 COLOR_WHITE);
}

/* A rod in a slot, under an arrow that is lit while it is armed. */
static void draw_kickback(draw_list *list, const figure *shape)
{
    double size = fmax(shape->radius, 3);
    point out = times(heading(angle_to_screen(shape->view, shape->part->direction)), size);
    color paint = own_color(shape, COLOR_ALARM);
    double power = fmax(shape->part->pressed ? 0.6 : 0, shape->light);
    if (power > 0) {
        draw_glow(list, shape->center, (4 + 3 * shape->light) * size, faded(paint, power));
    }
    point base = along(shape->center, out, -2.4);
    point head = along(shape->center, out, 1.5 * shape->light - 0.9);
    draw_segment(list, base, shape->center, 1.5 * size, COLOR_HOLE);
    draw_segment(list, base, head, 0.6 * size, COLOR_STEEL);
    draw_segment(list, along(head, across(out), -0.8), along(head, across(out), 0.8), 0.5 * size, COLOR_STEEL);
    point arrow[] = {along(shape->center, across(out), 1.2), along(shape->center, out, 1.9),
                     along(shape->center, across(out), -1.2)};
    draw_polygon(list, arrow, COUNT_OF(arrow),
                 power > 0 ? mixed(paint, COLOR_WHITE, 0.4) : mixed(paint, COLOR_HOLE, 0.6));
}

/* Its core is sunk in the playfield. Rings close in on it from the edge of its reach while it pulls. */
static void draw_magnet(draw_list *list, const figure *shape)
{
    color paint = own_color(shape, COLOR_MAGNET);
    double core = MAGNET_CORE * shape->radius;
    bool pulls = shape->part->pressed;
    draw_dashed_ring(list, shape->center, shape->radius, 1, faded(paint, pulls ? 0.6 : 0.22));
    if (pulls) {
        draw_glow(list, shape->center, 1.3 * shape->radius, faded(paint, 0.6));
    }
    for (int ring = 0; ring < MAGNET_RINGS && pulls; ring++) {
        double phase = (double)ring / MAGNET_RINGS - shape->time;
        double out = phase - floor(phase);
        draw_ring(list, shape->center, core + out * (shape->radius - core), 1.5, faded(paint, 0.8 * (1 - out)));
    }
    draw_disc(list, shape->center, core, mixed(paint, COLOR_DARK_STEEL, pulls ? 0 : 0.6));
    draw_disc(list, shape->center, 0.85 * core, COLOR_HOLE);
    draw_disc(list, shape->center, 0.68 * core, 0xffb8734aU); /* the copper of its coil */
    draw_disc(list, shape->center, 0.42 * core, pulls ? COLOR_WHITE : COLOR_STEEL);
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
        [CAROM_PART_DIVERTER] = draw_diverter, [CAROM_PART_LOCK] = draw_lock,
        [CAROM_PART_CAPTIVE] = draw_captive,   [CAROM_PART_TARGET] = draw_target,
        [CAROM_PART_KICKBACK] = draw_kickback, [CAROM_PART_MAGNET] = draw_magnet,
    };
    carom_part_def part;
    if (carom_get_part(world, id, &part) != CAROM_OK || part.type >= COUNT_OF(DRAW) || !DRAW[part.type]) {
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
                    light,
                    carom_time(world)};
    DRAW[part.type](list, &shape);
}
