#include "viewer/pinball/scenery.h"

#include "draw/marks.h"
#include "draw/parts.h"
#include "draw/tethers.h"
#include "draw/walls.h"
#include "draw/zones.h"
#include "viewer/pinball/art.h"
#include "viewer/pinball/inserts.h"
#include "viewer/pinball/plastic.h"

#define CABINET_WIDTH 0.9 /* in ball radii, like the next */
#define SHADOW ((point){0.22, -0.34})
#define SHAKE 12 /* times its true size that a nudge is shown, since that is under a millimetre */
#define FLASH_SECONDS 0.4
#define COLOR_CABINET 0xff1a1430U
#define COLOR_SHADOW 0x70000000U

typedef enum layer {
    LAYER_FLUSH, /* sunk in the playfield */
    LAYER_SHADOWS,
    LAYER_PLASTICS,
    LAYER_RAIL_EDGES, /* of all before any is filled, so that they join without a seam */
    LAYER_RAILS,
    LAYER_PARTS,
    LAYER_OVERHEAD,
} layer;

rect cabinet_of(const pinball_layout *table)
{
    return padded(table->area, CABINET_WIDTH * table->ball.radius);
}

static camera shifted(camera view, point step, double amount)
{
    view.center = along(view.center, step, -amount);
    return view;
}

static camera shaken_view(const game_view *shown)
{
    point offset = {0, 0};
    carom_get_cabinet_offset(shown->world, &offset);
    return shifted(shown->view, offset, SHAKE);
}

static layer layer_of(const carom_wall_def *wall)
{
    switch (wall->part) {
    case CAROM_PART_NONE:
        return wall->sensor || wall->pocket ? LAYER_FLUSH : is_plastic(wall) ? LAYER_PLASTICS : LAYER_RAILS;
    case CAROM_PART_ROLLOVER:
    case CAROM_PART_KICKER:
    case CAROM_PART_DRAIN:
        return LAYER_FLUSH;
    case CAROM_PART_GATE:
    case CAROM_PART_SPINNER:
        return LAYER_OVERHEAD;
    default:
        return LAYER_PARTS;
    }
}

static void draw_rail(draw_list *list, const camera *view, const carom_wall_def *wall, double light)
{
    if (wall->sensor || wall->pocket || wall->kick > 0 || wall->one_way) {
        draw_wall(list, view, wall, light);
    } else if (wall->shape == CAROM_WALL_CIRCLE && !wall->color) {
        point center = wall->center;
        carom_pose_points(wall, &center, 1);
        draw_post(list, to_screen(view, center), (wall->radius + wall->thickness / 2) * view->scale);
    } else {
        double width = fmax(wall->thickness * view->scale, 2);
        color paint = wall->color ? wall->color : COLOR_STEEL;
        fill_wall(list, view, wall, -0.16 * width, mixed(paint, COLOR_WHITE, 0.4));
    }
}

/* The plastics flash twice at good news. */
static double flasher_light(const pinball_tally *tally, double time)
{
    double age = (time - tally->latest.time) / FLASH_SECONDS;
    bool is_good = tally->latest.kind >= NEWS_SKILL_SHOT && tally->latest.kind <= NEWS_JACKPOT;
    return is_good && age < 2 ? 1 - fmod(age, 1) : 0;
}

static void draw_layer(draw_list *list, const camera *view, const game_view *shown, layer wanted)
{
    const sample *now = &shown->artist->now;
    double radius = ((const pinball_tally *)shown->tally)->table.ball.radius;
    camera cast = shifted(*view, SHADOW, radius);
    for (size_t i = 0; i < now->walls.count; i++) {
        carom_wall_def wall;
        carom_wall_id id = now->walls.items[i];
        if (carom_get_wall(shown->world, id, &wall) != CAROM_OK) {
            continue;
        }
        layer own = layer_of(&wall);
        if (wanted == LAYER_SHADOWS && own != LAYER_FLUSH && own != LAYER_OVERHEAD && wall.collides_with != 0) {
            fill_wall(list, &cast, &wall, 0.08 * radius * view->scale, COLOR_SHADOW);
        }
        if (wanted == LAYER_RAIL_EDGES && own == LAYER_RAILS) {
            fill_wall(list, view, &wall, 0.3, mixed(wall.color ? wall.color : COLOR_STEEL, COLOR_BLACK, 0.45));
        }
        if (own != wanted) {
            continue;
        }
        double light = wall_light(&shown->artist->lights, id, now->settings.time);
        if (wall.part != CAROM_PART_NONE) {
            draw_part(list, view, shown->world, id, &wall, light);
        } else if (own == LAYER_PLASTICS) {
            draw_plastic(list, view, &wall, radius, flasher_light(shown->tally, now->settings.time));
        } else {
            draw_rail(list, view, &wall, light);
        }
        draw_workings(list, view, &wall, now->settings.time);
    }
}

void draw_playfield(draw_list *list, const game_view *shown)
{
    const pinball_tally *tally = shown->tally;
    camera view = shaken_view(shown);
    rect field = rect_to_screen(&view, tally->table.area);
    /* It is narrower where the scene's view leaves little room round the playfield. */
    double spare = fmin(width_of(view.viewport) - width_of(field), height_of(view.viewport) - height_of(field)) / 2;
    double rim = fmin(CABINET_WIDTH * tally->table.ball.radius * view.scale, spare > 0 ? spare : INFINITY);
    draw_box(list, padded(field, rim), rim, COLOR_DARK_STEEL);
    draw_box(list, padded(field, 0.85 * rim), 0.85 * rim, COLOR_CABINET);
    draw_box(list, padded(field, 0.25 * rim), 0.25 * rim, COLOR_STEEL);
    draw_clip(list, common_part(field, view.viewport));
    draw_art(list, &view, tally, carom_time(shown->world));
    draw_inserts(list, &view, tally, shown->world);
    draw_zones(list, &view, shown->artist, shown->world);
    for (layer next = LAYER_FLUSH; next < LAYER_OVERHEAD; next++) {
        draw_layer(list, &view, shown, next);
    }
    draw_tethers(list, &view, &shown->artist->now, shown->world);
    draw_clip(list, view.viewport);
}

/* Polished steel mirrors the dark playfield in its middle, and the lamps at its rim. */
static void draw_steel(draw_list *list, point center, double radius, color tint)
{
    draw_disc(list, center, radius, mixed(0xfff4f8ff, tint, tint ? 0.5 : 0));
    draw_glow(list, along(center, (point){0.14, 0.18}, radius), 0.8 * radius, 0xe0282050);
    draw_ball(list, center, radius, (drawn_ball){.paint = GLAZE});
    draw_arc(list, center, 0.86 * radius, 0.1, 1.5, 0.14 * radius, 0xc0ffe0f8);
    draw_disc(list, along(center, (point){-0.36, -0.42}, radius), 0.2 * radius, COLOR_WHITE);
}

void draw_steel_balls(draw_list *list, const game_view *shown)
{
    const sample *now = &shown->artist->now;
    camera view = shaken_view(shown);
    for (size_t i = 0; i < shown->artist->paths.all.count; i++) {
        draw_trail(list, &view, &shown->artist->paths, now, i, 0x60c8e4ff);
    }
    for (size_t i = 0; i < now->count; i++) {
        double radius = now->balls.radii[i];
        point shadow = to_screen(&view, along(now->balls.positions[i], SHADOW, radius));
        draw_glow(list, shadow, 1.9 * radius * view.scale, COLOR_BLACK);
    }
    for (size_t i = 0; i < now->count; i++) {
        draw_steel(list, to_screen(&view, now->balls.positions[i]), now->balls.radii[i] * view.scale,
                   now->balls.colors[i]);
    }
    draw_flashes(list, &view, &shown->artist->lights, now->settings.time);
}

void draw_overhead(draw_list *list, const game_view *shown)
{
    const pinball_tally *tally = shown->tally;
    camera view = shaken_view(shown);
    draw_layer(list, &view, shown, LAYER_OVERHEAD);
    if (tally->ball.tilted && !tally->game.is_over) {
        draw_box(list, rect_to_screen(&view, tally->table.area), 0, faded(COLOR_BLACK, 0.4));
    }
}
