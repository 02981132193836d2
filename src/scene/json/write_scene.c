/* A world as a scene, one ball, wall, zone, tether or action a line. */
#include "scene/common/info.h"
#include "scene/json/billiards.h"
#include "scene/json/echo.h"
#include "scene/json/pinball.h"
#include "scene/json/ramps.h"
#include "scene/json/saved_state.h"
#include "scene/json/saver.h"
#include "scene/json/tethers.h"
#include "scene/json/write_wall.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Ends the line, so that the next key of the top level starts a new one. */
static writer *next_line(writer *out)
{
    crs_put(out, ",\n  ");
    out->needs_comma = false;
    return out;
}

static void begin_item(scene_saver *work, const char *key)
{
    if (work->listed++ == 0) {
        crs_put_key(next_line(work->out), key);
    }
    crs_put(work->out, work->listed == 1 ? "[\n    " : ",\n    ");
}

static void end_list(scene_saver *work)
{
    crs_put(work->out, work->listed > 0 ? "\n  ]" : "");
    work->listed = 0;
}

static void write_info(writer *out, const carom_scene_info *info)
{
    if (info->title) {
        crs_put_text_member(next_line(out), "title", info->title);
    }
    if (info->description) {
        crs_put_text_member(next_line(out), "description", info->description);
    }
    if (info->game) {
        crs_put_text_member(next_line(out), "game", info->game);
    }
    if (info->has_view) {
        crs_put_key(next_line(out), "view");
        crs_begin_object(out);
        crs_put_vector_member(out, "min", info->view_min);
        crs_put_vector_member(out, "max", info->view_max);
        crs_end_object(out);
    }
    if (info->duration > 0) {
        crs_put_number_member(next_line(out), "duration", info->duration);
    }
}

static void write_settings(writer *out, const carom_world_def *settings)
{
    const carom_world_def defaults = carom_world_defaults();
    crs_put_number_member(next_line(out), "time", settings->time);
    if (settings->bounds != CAROM_BOUNDS_OPEN) {
        crs_put_key(next_line(out), "bounds");
        crs_begin_object(out);
        crs_write_properties(out, (property_rules){crs_bounds_properties, ALL_FIELDS, BOUNDS_CORNER_FIELD}, settings,
                             &defaults);
        crs_put(out, settings->bounds == CAROM_BOUNDS_PERIODIC ? ", \"periodic\": true" : "");
        crs_end_object(out);
    }
    crs_put_vector_member(next_line(out), "gravity", settings->gravity);
    if (settings->drag > 0) {
        crs_put_number_member(next_line(out), "drag", settings->drag);
    }
    if (settings->air_drag > 0) {
        crs_put_number_member(next_line(out), "air_drag", settings->air_drag);
    }
    if (settings->tick > 0) {
        crs_put_number_member(next_line(out), "tick", settings->tick);
    }
    if (settings->speed_limit > 0) {
        crs_put_number_member(next_line(out), "speed_limit", settings->speed_limit);
    }
    if (settings->thermostat_temperature > 0) {
        crs_put_key(next_line(out), "thermostat");
        crs_begin_object(out);
        crs_put_number_member(out, "temperature", settings->thermostat_temperature);
        if (settings->thermostat_interval > 0) {
            crs_put_number_member(out, "interval", settings->thermostat_interval);
        }
        crs_end_object(out);
    }
    if (settings->on_overlap == CAROM_OVERLAP_ERROR) {
        crs_put_text_member(next_line(out), "on_overlap", "error");
    }
}

/* A table takes the place of the world's restitution and friction. */
static void write_surface(const scene_saver *work, carom_world_def settings)
{
    const carom_world_def defaults = carom_world_defaults();
    writer *out = work->out;
    carom_table_def table;
    carom_playfield_def playfield;
    property_rules material = {crs_material_properties, ALL_FIELDS, MATERIAL_VALUE_FIELD};
    if (carom_get_table(work->world, &table) == CAROM_OK) {
        crs_put_key(next_line(out), "table");
        crs_write_table(out, &table, work->rail_count > 0);
        settings.restitution = defaults.restitution;
        settings.friction = defaults.friction;
        material.required = 0;
    } else if (carom_get_playfield(work->world, &playfield) == CAROM_OK) {
        crs_put_key(next_line(out), "playfield");
        crs_write_playfield(out, &playfield);
    }
    if (crs_has_properties_to_write(material, &settings, &defaults)) {
        crs_put_key(next_line(out), "material");
        crs_write_object(out, material, &settings, &defaults);
    }
}

static carom_part_type part_at(const scene_saver *work, size_t index)
{
    carom_wall_def wall;
    return carom_get_wall(work->world, work->walls.ids[index], &wall) == CAROM_OK ? wall.part : CAROM_PART_NONE;
}

static bool is_ramp_at(const scene_saver *work, size_t index)
{
    carom_wall_def wall;
    return carom_get_wall(work->world, work->walls.ids[index], &wall) == CAROM_OK && wall.ramp;
}

static carom_status write_walls(scene_saver *work, const char *key, size_t first, size_t end)
{
    for (size_t i = first; i < end && work->out->status == CAROM_OK; i++) {
        carom_wall_def wall;
        carom_part_def part;
        CHECK(carom_get_wall(work->world, work->walls.ids[i], &wall));
        begin_item(work, key);
        if (wall.zone) {
            crs_write_zone(work->out, &work->names, &wall, i < work->first_zone ? ZONE_AMONG_WALLS : ZONE_IN_OWN_LIST);
        } else if (wall.ramp) {
            carom_ramp_def ramp;
            CHECK(carom_get_ramp(work->world, work->walls.ids[i], &ramp));
            crs_write_ramp(work->out, &ramp, strcmp(key, "ramps") != 0);
        } else if (wall.part == CAROM_PART_NONE) {
            crs_write_wall(work->out, &wall, !work->keeps_pose[i]);
        } else {
            CHECK(carom_get_part(work->world, work->walls.ids[i], &part));
            crs_write_part(work->out, &part, strcmp(key, "flippers") != 0);
        }
    }
    end_list(work);
    return CAROM_OK;
}

/* The order of ids is kept, so a part, a ramp or a zone that comes too early is listed among the walls. */
static carom_status write_walls_and_parts(scene_saver *work)
{
    const size_t end = work->first_zone - work->rail_count;
    size_t first_ramp = end;
    while (first_ramp > 0 && is_ramp_at(work, first_ramp - 1)) {
        first_ramp--;
    }
    size_t first_flipper = first_ramp;
    while (first_flipper > 0 && part_at(work, first_flipper - 1) != CAROM_PART_NONE) {
        first_flipper--;
    }
    size_t first_part = first_flipper;
    while (first_part < first_ramp && part_at(work, first_part) == CAROM_PART_FLIPPER) {
        first_part++;
    }
    CHECK(write_walls(work, "walls", 0, first_flipper));
    CHECK(write_walls(work, "flippers", first_flipper, first_part));
    CHECK(write_walls(work, "parts", first_part, first_ramp));
    CHECK(write_walls(work, "ramps", first_ramp, end));
    CHECK(write_walls(work, "zones", work->first_zone, work->first_attractor));
    return write_walls(work, "attractors", work->first_attractor, work->walls.count);
}

static const char *name_of_ball(const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball;
    return id != CAROM_NO_ID && carom_get_ball(world, id, &ball) == CAROM_OK ? ball.name : NULL;
}

static carom_status write_tethers(scene_saver *work)
{
    for (size_t i = 0; i < work->tethers.count && work->out->status == CAROM_OK; i++) {
        carom_tether_def tether;
        CHECK(carom_get_tether(work->world, work->tethers.ids[i], &tether));
        begin_item(work, "tethers");
        crs_write_tether(work->out, &tether, name_of_ball(work->world, tether.ball),
                         name_of_ball(work->world, tether.other), &work->balls);
    }
    end_list(work);
    return CAROM_OK;
}

static carom_status write_lists(scene_saver *work, const carom_world_def *settings)
{
    writer *out = work->out;
    for (size_t i = 0; i < work->balls.count && out->status == CAROM_OK; i++) {
        carom_ball_def ball;
        CHECK(carom_get_ball(work->world, work->balls.ids[i], &ball));
        ball.state = work->may_overlap ? crs_saved_state(work->world, settings, work->balls.ids[i], &ball) : ball.state;
        begin_item(work, "balls");
        crs_write_ball(out, &ball);
    }
    end_list(work);
    /* Programs that read the state count on this key. */
    crs_put(out, work->balls.count == 0 ? ",\n  \"balls\": []" : "");
    CHECK(write_tethers(work));
    for (size_t i = 0; i < carom_action_count(work->world) && out->status == CAROM_OK; i++) {
        carom_action action;
        CHECK(carom_get_action(work->world, i, &action));
        if (!work->notes[i].is_skipped) {
            begin_item(work, "actions");
            crs_write_action(work, &action, &work->notes[i]);
        }
    }
    end_list(work);
    return CAROM_OK;
}

/* They are parsed first, so that no text of the caller's can break the file. */
static carom_status write_rules(writer *out, const char *text)
{
    json_document *document = NULL;
    CHECK(crs_label("rules", crs_json_parse(text, strlen(text), &document)));
    crs_put_key(next_line(out), "rules");
    crs_echo(out, crs_json_root(document));
    crs_json_free(document);
    return CAROM_OK;
}

static carom_status write_all(scene_saver *work, const carom_scene_info *given)
{
    carom_scene_info info = given ? *given : carom_scene_info_defaults();
    carom_world_def settings;
    if (info.has_view && !(info.view_max.x > info.view_min.x && info.view_max.y > info.view_min.y)) {
        return FAIL(CAROM_INVALID, "view_max must be above view_min in both x and y");
    }
    CHECK(carom_get_world(work->world, &settings));
    CHECK(crs_begin_saver(work));
    crs_put(work->out, "{\n  \"version\": ");
    crs_put_integer(work->out, CAROM_SCENE_VERSION);
    write_info(work->out, &info);
    write_settings(work->out, &settings);
    write_surface(work, settings);
    CHECK(write_walls_and_parts(work));
    CHECK(write_lists(work, &settings));
    CHECK(info.rules ? write_rules(work->out, info.rules) : CAROM_OK);
    crs_put(work->out, "\n}\n");
    return CAROM_OK;
}

static void write_world(writer *out, const carom_world *world, const carom_scene_info *info)
{
    scene_saver work = {.world = world, .out = out};
    crs_note(out, write_all(&work, info));
    crs_end_saver(&work);
}

carom_status carom_write_scene(const carom_world *world, const carom_scene_info *info, FILE *file)
{
    if (!file) {
        return FAIL(CAROM_INVALID, "file must not be NULL");
    }
    writer out = {.file = file};
    write_world(&out, world, info);
    CHECK(crs_finish_writing(&out));
    return fflush(file) == 0 ? CAROM_OK : FAIL(CAROM_IO_ERROR, "cannot write: %s", strerror(errno));
}

carom_status carom_format_scene(const carom_world *world, const carom_scene_info *info, char **text, size_t *length)
{
    if (!text) {
        return FAIL(CAROM_INVALID, "text must not be NULL");
    }
    writer out = {0};
    write_world(&out, world, info);
    if (out.status != CAROM_OK) {
        free(out.pending.bytes);
        out.pending = (buffer){0};
    }
    *text = out.pending.bytes;
    if (length) {
        *length = out.pending.length;
    }
    return out.status;
}

void carom_free_text(char *text)
{
    free(text);
}
