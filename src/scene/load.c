/* Loading: tells a scene from a snapshot, and puts its sections into the world in order. */
#include "scene/common/ball_batch.h"
#include "scene/common/input.h"
#include "scene/json/billiards.h"
#include "scene/json/builtin.h"
#include "scene/json/pinball.h"
#include "scene/json/read.h"
#include "scene/json/tethers.h"
#include "scene/rules/read_rules.h"
#include "scene/table/ball_table.h"

#include <stdlib.h>
#include <string.h>

typedef struct loader {
    const char *label;
    carom_load_def options;
    source_text text;
    json_document *document;
    value root;
    scene_sections sections;
    ball_batch batch;
    carom_world *world;
    scene_info *info;
} loader;

static carom_status begin_loading(loader *work, const char *label, const carom_load_def *def)
{
    *work = (loader){.label = label, .options = def ? *def : carom_load_defaults(), .info = crs_create_info()};
    CHECK(work->info ? CAROM_OK : OUT_OF_MEMORY());
    work->batch = (ball_batch){.scene_label = label, .table_label = work->options.ball_table};
    return CAROM_OK;
}

/* Hands over what the caller wants if all went well, and frees the rest. */
static carom_status end_loading(loader *work, carom_status status, carom_world **world, carom_scene_info **info)
{
    carom_scene_info *shown = work->info ? &work->info->shown : NULL;
    if (status != CAROM_OK) {
        carom_destroy_world(work->world);
    } else if (world) {
        *world = work->world;
    }
    if (status == CAROM_OK && info) {
        *info = shown;
    } else {
        carom_destroy_scene_info(shown);
    }
    crs_free_batch(&work->batch);
    crs_json_free(work->document);
    free(work->text.storage.bytes);
    return status;
}

static carom_status open_document(loader *work, const void *data, size_t size)
{
    /* One encoding is named for the scene and its table. A scene that carom wrote is UTF-8, whatever the table is. */
    const char *encoding = work->options.encoding;
    CHECK(crs_decode_text(data, size, encoding && !crs_is_plain_text(data, size) ? encoding : NULL, &work->text));
    CHECK(crs_json_parse(work->text.bytes, work->text.length, &work->document));
    work->root = (value){.node = crs_json_root(work->document)};
    CHECK(crs_split_scene(&work->root, &work->sections));
    return crs_read_info(&work->sections, work->info);
}

static carom_status gather_ball(void *context, const json_node *node, size_t index)
{
    loader *work = context;
    const value at = {.node = node, .parent = &work->sections.balls, .index = index};
    carom_ball_def ball;
    CHECK(crs_read_ball(&at, work->world, &ball));
    return crs_gather_ball(&work->batch, &ball, 0);
}

/* The scene's own balls are only gathered here, to be added together with those of the table. */
static carom_status load_all_but_balls(loader *work, const void *data, size_t size)
{
    if (carom_is_snapshot(data, size)) {
        return carom_create_world_from_snapshot(data, size, work->options.host, &work->world);
    }
    size_t unused = 0;
    CHECK(open_document(work, data, size));
    CHECK(crs_create_world(&work->sections, work->options.host, &work->world));
    CHECK(crs_read_surface(&work->sections, work->world, work->label, work->info));
    CHECK(crs_add_walls(&work->sections, work->world));
    CHECK(crs_add_parts(&work->sections.flippers, CAROM_PART_FLIPPER, work->world));
    CHECK(crs_add_parts(&work->sections.parts, CAROM_PART_NONE, work->world));
    CHECK(crs_add_ramps(&work->sections, work->world));
    CHECK(crs_add_rails(&work->sections.table, work->world));
    CHECK(crs_add_zones(&work->sections, work->world));
    CHECK(crs_check_rules(&work->sections.rules, work->world));
    CHECK(crs_add_rack(&work->sections.rack, work->world));
    CHECK(crs_read_list(&work->sections.balls, &unused));
    return crs_json_visit_balls(work->document, gather_ball, work);
}

static carom_status load(loader *work, const void *data, size_t size)
{
    CHECK(crs_label(work->label, load_all_but_balls(work, data, size)));
    if (work->options.ball_table) {
        CHECK(crs_label(work->options.ball_table,
                        crs_read_ball_table(&work->batch, work->options.encoding, work->world, work->info)));
    }
    CHECK(crs_add_batch(&work->batch, work->world, work->info));
    crs_free_batch(&work->batch);
    CHECK(crs_label(work->label, crs_spawn_balls(&work->sections.spawn, work->world)));
    CHECK(crs_label(work->label, crs_add_tethers(&work->sections.tethers, work->world)));
    return crs_label(work->label, crs_schedule_actions(&work->sections, work->world));
}

static carom_status clear_results(carom_world **world, carom_scene_info **info)
{
    if (info) {
        *info = NULL;
    }
    if (world) {
        *world = NULL;
    }
    return world ? CAROM_OK : FAIL(CAROM_INVALID, "world must not be NULL");
}

carom_status carom_parse_scene(const void *data, size_t size, const char *label, const carom_load_def *def,
                               carom_world **world, carom_scene_info **info)
{
    CHECK(clear_results(world, info));
    if (!data && size > 0) {
        return FAIL(CAROM_INVALID, "data must not be NULL");
    }
    loader work;
    carom_status status = begin_loading(&work, label ? label : "scene", def);
    return end_loading(&work, status == CAROM_OK ? load(&work, data, size) : status, world, info);
}

static carom_status load_builtin(const char *name, const carom_load_def *def, carom_world **world,
                                 carom_scene_info **info)
{
    char message[MESSAGE_CAPACITY] = "";
    crs_append(message, "%s", carom_error_message());
    const char *text = carom_builtin_scene_text(name);
    if (text) {
        return carom_parse_scene(text, strlen(text), name, def, world, info);
    }
    if (!strpbrk(name, "./\\")) {
        crs_append(message, ", and no built-in scene has that name");
        crs_append_builtin_advice(message, name);
    }
    return FAIL(CAROM_NOT_FOUND, "%s", message);
}

carom_status carom_load_scene(const char *source, const carom_load_def *def, carom_world **world,
                              carom_scene_info **info)
{
    CHECK(clear_results(world, info));
    if (!source || !*source) {
        return FAIL(CAROM_INVALID, "the name of the scene is empty");
    }
    buffer content = {0};
    carom_status status = crs_label(source, crs_read_file(source, &content));
    if (status == CAROM_OK) {
        status = carom_parse_scene(content.bytes, content.length, source, def, world, info);
    } else if (status == CAROM_NOT_FOUND) {
        status = load_builtin(source, def, world, info);
    }
    free(content.bytes);
    return status;
}

carom_status carom_builtin_scene_info(const char *name, carom_scene_info **info)
{
    if (!info) {
        return FAIL(CAROM_INVALID, "info must not be NULL");
    }
    *info = NULL;
    const char *text = carom_builtin_scene_text(name);
    if (!text) {
        return CAROM_NOT_FOUND;
    }
    loader work;
    carom_status status = begin_loading(&work, name, NULL);
    if (status == CAROM_OK) {
        status = crs_label(name, open_document(&work, text, strlen(text)));
    }
    return end_loading(&work, status, NULL, info);
}
