#include "viewer/pinball/scenery.h"

#include "draw/levels.h"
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
    case CAROM_PART_LOCK:
    case CAROM_PART_KICKBACK:
    case CAROM_PART_MAGNET:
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
    bool is_good = tally->latest.kind == NEWS_MULTIBALL ||
                   (tally->latest.sound >= JINGLE_PING && tally->latest.sound <= JINGLE_JACKPOT);
    return is_good && age < 2 ? 1 - fmod(age, 1) : 0;
}

/* Of some walls, those that are `raised`, or else the others. */
static void draw_layer(draw_list *list, const camera *view, const game_view *shown, const carom_wall_id *ids,
                       size_t count, bool raised, layer wanted)
{
    const sample *now = &shown->artist->now;
    double radius = ((const pinball_tally *)shown->tally)->table.ball.radius;
    camera cast = shifted(*view, SHADOW, radius);
    for (size_t i = 0; i < count; i++) {
        carom_wall_def wall;
        carom_wall_id id = ids[i];
        if (carom_get_wall(shown->world, id, &wall) != CAROM_OK || wall.zone || wall.ramp ||
            is_raised(&wall) != raised) {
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
    draw_inserts(list, &view, tally, shown->world, 0);
    draw_zones(list, &view, shown->artist, shown->world);
    for (layer next = LAYER_FLUSH; next < LAYER_OVERHEAD; next++) {
        draw_layer(list, &view, shown, shown->artist->now.walls.items, shown->artist->now.walls.count, false, next);
    }
    draw_tethers(list, &view, &shown->artist->now, shown->world);
    draw_clip(list, view.viewport);
}

static void draw_level_walls(draw_list *list, const camera *view, const void *context, const carom_wall_id *ids,
                             size_t count, bool is_overhead)
{
    const game_view *shown = context;
    for (size_t i = 0; i < count && !is_overhead; i++) {
        carom_wall_def wall;
        if (carom_get_wall(shown->world, ids[i], &wall) == CAROM_OK && !wall.ramp) {
            draw_inserts(list, view, shown->tally, shown->world, wall.elevation);
            break;
        }
    }
    if (is_overhead) {
        draw_layer(list, view, context, ids, count, false, LAYER_OVERHEAD);
        draw_layer(list, view, context, ids, count, true, LAYER_OVERHEAD);
    }
    for (layer next = LAYER_FLUSH; next < LAYER_OVERHEAD && !is_overhead; next++) {
        draw_layer(list, view, context, ids, count, true, next);
    }
}

static void draw_level_ball(draw_list *list, const camera *view, const void *context, size_t index, double swell)
{
    const painter *artist = ((const game_view *)context)->artist;
    const carom_ball_arrays *balls = &artist->now.balls;
    double radius = balls->radii[index] * swell;
    if (index < artist->paths.all.count) {
        draw_trail(list, view, &artist->paths, &artist->now, index, 0x60c8e4ff);
    }
    draw_glow(list, to_screen(view, along(balls->positions[index], SHADOW, radius)), 1.9 * radius * view->scale,
              COLOR_BLACK);
    draw_steel(list, to_screen(view, balls->positions[index]), radius * view->scale, balls->colors[index]);
}

void draw_steel_balls(draw_list *list, const game_view *shown)
{
    camera view = shaken_view(shown);
    draw_clip(list, common_part(rect_to_screen(&view, cabinet_of(&((const pinball_tally *)shown->tally)->table)),
                                view.viewport));
    draw_levels(list, &view, shown->artist, shown->world, &(level_style){shown, draw_level_walls, draw_level_ball});
    draw_clip(list, view.viewport);
    draw_flashes(list, &view, &shown->artist->lights, shown->artist->now.settings.time);
}

void draw_overhead(draw_list *list, const game_view *shown)
{
    const pinball_tally *tally = shown->tally;
    camera view = shaken_view(shown);
    if (tally->ball.tilted && !tally->game.is_over) {
        draw_box(list, rect_to_screen(&view, tally->table.area), 0, faded(COLOR_BLACK, 0.4));
    }
}
