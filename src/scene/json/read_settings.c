/* The top of a scene: its version, what it says about itself, and the world's settings. */
#include "scene/json/read.h"

#include "scene/json/billiards.h"
#include "scene/json/pinball.h"
#include "scene/json/property.h"

#include <math.h>

static carom_status check_version(const value *at)
{
    double version = CAROM_SCENE_VERSION;
    CHECK(crs_read_number(at, &version));
    if (version > CAROM_SCENE_VERSION && version == floor(version)) {
        return REFUSE(at, "is %.0f, but this release reads scenes up to version %d", version, CAROM_SCENE_VERSION);
    }
    return version == CAROM_SCENE_VERSION ? CAROM_OK : MISMATCH(at, "1");
}

/* At the top, null is as good as leaving a key out. */
static value part(members *keys, const char *key)
{
    value member = crs_optional(keys, key);
    member.node = crs_given(&member) ? member.node : NULL;
    return member;
}

carom_status crs_split_scene(const value *root, scene_parts *parts)
{
    members keys;
    CHECK(crs_open_object(root, &keys));
    /* First, since a later version explains any unknown keys. */
    const value version = part(&keys, "version");
    CHECK(check_version(&version));
    parts->title = part(&keys, "title");
    parts->description = part(&keys, "description");
    parts->game = part(&keys, "game");
    parts->view = part(&keys, "view");
    parts->duration = part(&keys, "duration");
    parts->time = part(&keys, "time");
    parts->bounds = part(&keys, "bounds");
    parts->gravity = part(&keys, "gravity");
    parts->material = part(&keys, "material");
    parts->tick = part(&keys, "tick");
    parts->speed_limit = part(&keys, "speed_limit");
    parts->on_overlap = part(&keys, "on_overlap");
    parts->table = part(&keys, "table");
    parts->playfield = part(&keys, "playfield");
    parts->rack = part(&keys, "rack");
    parts->balls = part(&keys, "balls");
    parts->spawn = part(&keys, "spawn");
    parts->walls = part(&keys, "walls");
    parts->flippers = part(&keys, "flippers");
    parts->parts = part(&keys, "parts");
    parts->actions = part(&keys, "actions");
    part(&keys, "$schema"); /* for editors */
    return crs_close_object(&keys);
}

carom_status crs_read_info(const scene_parts *parts, scene_info *info)
{
    const char *title = NULL;
    const char *description = NULL;
    const char *game = NULL;
    CHECK(crs_read_text(&parts->title, &title));
    CHECK(crs_read_text(&parts->description, &description));
    CHECK(crs_read_text(&parts->game, &game));
    CHECK(crs_set_info_text(info, title, description, game));
    CHECK(crs_read_positive(&parts->duration, &info->shown.duration));
    info->shown.has_view = parts->view.node != NULL;
    return info->shown.has_view ? crs_read_box(&parts->view, &info->shown.view_min, &info->shown.view_max) : CAROM_OK;
}

static carom_status read_bounds(const value *at, carom_world_def *def)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    CHECK(crs_read_properties(&keys, (property_rules){crs_bounds_properties, ALL_FIELDS, BOUNDS_CORNER_FIELD}, def,
                              NULL));
    const value periodic = crs_optional(&keys, "periodic");
    bool wraps = false;
    CHECK(crs_read_flag(&periodic, &wraps));
    def->bounds = wraps ? CAROM_BOUNDS_PERIODIC : CAROM_BOUNDS_BOX;
    return crs_close_object(&keys);
}

static carom_status read_settings(const scene_parts *parts, carom_world_def *def)
{
    static const char *const policies[] = {
        [CAROM_OVERLAP_SEPARATE] = "separate", [CAROM_OVERLAP_ERROR] = "error", NULL};
    size_t policy = CAROM_OVERLAP_SEPARATE;
    CHECK(crs_read_choice(&parts->on_overlap, policies, &policy));
    def->on_overlap = (carom_overlap_policy)policy;
    CHECK(crs_read_number(&parts->time, &def->time));
    CHECK(crs_read_vector(&parts->gravity, &def->gravity));
    CHECK(crs_read_positive(&parts->tick, &def->tick));
    CHECK(crs_read_positive(&parts->speed_limit, &def->speed_limit));
    if (parts->bounds.node) {
        CHECK(read_bounds(&parts->bounds, def));
    }
    const property_rules material = {crs_material_properties, ALL_FIELDS, 0};
    return parts->material.node ? crs_read_object(&parts->material, material, def) : CAROM_OK;
}

carom_status crs_create_world(const scene_parts *parts, const carom_world_def *host, carom_world **world)
{
    static const synonym synonyms[] = {
        {"bounds_min", "bounds.min"},
        {"bounds_max", "bounds.max"},
        {"bounds_restitution", "bounds.restitution"},
        {"bounds_friction", "bounds.friction"},
        {"bounds_rolling_resistance", "bounds.rolling_resistance"},
        {"restitution", "material.restitution"},
        {"friction", "material.friction"},
        {"rolling_resistance", "material.rolling_resistance"},
        {0},
    };
    carom_world_def wanted = carom_world_defaults();
    CHECK(crs_adopt_struct(&wanted, sizeof wanted, host, "host"));
    carom_world_def def = carom_world_defaults();
    def.event_capacity = wanted.event_capacity;
    def.event_mask = wanted.event_mask;
    def.threads = wanted.threads;
    def.allocator = wanted.allocator;
    def.allocator_context = wanted.allocator_context;
    def.simd = wanted.simd;
    CHECK(read_settings(parts, &def));
    return crs_blame(parts->bounds.parent, synonyms, carom_create_world(&def, world));
}

carom_status crs_lay_surface(const scene_parts *parts, carom_world *world, const char *label, scene_info *info)
{
    if (parts->table.node && parts->playfield.node) {
        return REFUSE(parts->table.parent, "has both a table and a playfield; give one");
    }
    const value restitution = crs_member(&parts->material, "restitution");
    const value friction = crs_member(&parts->material, "friction");
    if (parts->table.node && (crs_given(&restitution) || crs_given(&friction))) {
        CHECK(crs_warn(info, label,
                       "the restitution and friction of \"material\" have no effect on a table; give it "
                       "ball_restitution, ball_friction, cushion_restitution or cushion_friction"));
    }
    CHECK(crs_lay_table(&parts->table, world));
    return crs_lay_playfield(&parts->playfield, world);
}
