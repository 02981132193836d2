/* The top of a scene: its version, what it says about itself, and the world's settings. */
#include "scene/json/read.h"

#include "scene/json/billiards.h"
#include "scene/json/echo.h"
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
static value section(members *keys, const char *key)
{
    value member = crs_optional(keys, key);
    member.node = crs_given(&member) ? member.node : NULL;
    return member;
}

carom_status crs_split_scene(const value *root, scene_sections *sections)
{
    members keys;
    CHECK(crs_open_object(root, &keys));
    /* The version is checked first: if it is too new, that is the cause of any unknown key. */
    const value version = section(&keys, "version");
    CHECK(check_version(&version));
    sections->title = section(&keys, "title");
    sections->description = section(&keys, "description");
    sections->game = section(&keys, "game");
    sections->rules = section(&keys, "rules");
    sections->view = section(&keys, "view");
    sections->duration = section(&keys, "duration");
    sections->time = section(&keys, "time");
    sections->bounds = section(&keys, "bounds");
    sections->gravity = section(&keys, "gravity");
    sections->drag = section(&keys, "drag");
    sections->air_drag = section(&keys, "air_drag");
    sections->material = section(&keys, "material");
    sections->tick = section(&keys, "tick");
    sections->speed_limit = section(&keys, "speed_limit");
    sections->thermostat = section(&keys, "thermostat");
    sections->on_overlap = section(&keys, "on_overlap");
    sections->table = section(&keys, "table");
    sections->playfield = section(&keys, "playfield");
    sections->rack = section(&keys, "rack");
    sections->balls = section(&keys, "balls");
    sections->spawn = section(&keys, "spawn");
    sections->walls = section(&keys, "walls");
    sections->flippers = section(&keys, "flippers");
    sections->parts = section(&keys, "parts");
    sections->ramps = section(&keys, "ramps");
    sections->zones = section(&keys, "zones");
    sections->attractors = section(&keys, "attractors");
    sections->tethers = section(&keys, "tethers");
    sections->actions = section(&keys, "actions");
    section(&keys, "$schema"); /* for editors */
    section(&keys, "viewer");  /* what a viewer showed when it saved this */
    return crs_close_object(&keys);
}

carom_status crs_read_info(const scene_sections *sections, scene_info *info)
{
    const char *title = NULL;
    const char *description = NULL;
    const char *game = NULL;
    CHECK(crs_read_text(&sections->title, &title));
    CHECK(crs_read_text(&sections->description, &description));
    CHECK(crs_read_text(&sections->game, &game));
    CHECK(crs_set_info_text(info, title, description, game));
    if (sections->rules.node) {
        writer out = {0};
        crs_echo(&out, sections->rules.node);
        info->shown.rules = info->rules = out.pending.bytes;
        CHECK(out.status);
    }
    CHECK(crs_read_positive(&sections->duration, &info->shown.duration));
    info->shown.has_view = sections->view.node != NULL;
    return info->shown.has_view ? crs_read_box(&sections->view, &info->shown.view_min, &info->shown.view_max)
                                : CAROM_OK;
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

static carom_status read_thermostat(const value *at, carom_world_def *def)
{
    members keys;
    CHECK(crs_open_object(at, &keys));
    const value temperature = crs_required(&keys, "temperature");
    const value interval = crs_optional(&keys, "interval");
    CHECK(crs_close_object(&keys));
    CHECK(crs_read_positive(&temperature, &def->thermostat_temperature));
    return crs_read_positive(&interval, &def->thermostat_interval);
}

static carom_status read_settings(const scene_sections *sections, carom_world_def *def)
{
    static const char *const policies[] = {
        [CAROM_OVERLAP_SEPARATE] = "separate", [CAROM_OVERLAP_ERROR] = "error", NULL};
    size_t policy = CAROM_OVERLAP_SEPARATE;
    CHECK(crs_read_choice(&sections->on_overlap, policies, &policy));
    def->on_overlap = (carom_overlap_policy)policy;
    CHECK(crs_read_number(&sections->time, &def->time));
    CHECK(crs_read_vector(&sections->gravity, &def->gravity));
    CHECK(crs_read_number(&sections->drag, &def->drag));
    CHECK(crs_read_number(&sections->air_drag, &def->air_drag));
    CHECK(crs_read_positive(&sections->tick, &def->tick));
    CHECK(crs_read_positive(&sections->speed_limit, &def->speed_limit));
    CHECK(sections->thermostat.node ? read_thermostat(&sections->thermostat, def) : CAROM_OK);
    if (sections->bounds.node) {
        CHECK(read_bounds(&sections->bounds, def));
    }
    const property_rules material = {crs_material_properties, ALL_FIELDS, 0};
    return sections->material.node ? crs_read_object(&sections->material, material, def) : CAROM_OK;
}

carom_status crs_create_world(const scene_sections *sections, const carom_world_def *host, carom_world **world)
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
        {"thermostat_temperature", "thermostat.temperature"},
        {"thermostat_interval", "thermostat.interval"},
        {0},
    };
    carom_world_def wanted = host ? *host : carom_world_defaults();
    carom_world_def def = carom_world_defaults();
    def.event_capacity = wanted.event_capacity;
    def.event_mask = wanted.event_mask;
    def.threads = wanted.threads;
    def.allocator = wanted.allocator;
    def.allocator_context = wanted.allocator_context;
    def.simd = wanted.simd;
    CHECK(read_settings(sections, &def));
    return crs_explain_refusal(sections->bounds.parent, synonyms, carom_create_world(&def, world));
}

carom_status crs_read_surface(const scene_sections *sections, carom_world *world, const char *label, scene_info *info)
{
    if (sections->table.node && sections->playfield.node) {
        return REFUSE(sections->table.parent, "has both a table and a playfield; give one");
    }
    const value restitution = crs_member(&sections->material, "restitution");
    const value friction = crs_member(&sections->material, "friction");
    if (sections->table.node && (crs_given(&restitution) || crs_given(&friction))) {
        CHECK(crs_warn(info, label,
                       "the restitution and friction of \"material\" have no effect on a table; give it "
                       "ball_restitution, ball_friction, cushion_restitution or cushion_friction"));
    }
    CHECK(crs_read_table(&sections->table, world));
    return crs_read_playfield(&sections->playfield, world);
}
