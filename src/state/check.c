/* Checks on what callers pass in. */
#include "state/check.h"

#include "state/storage.h"

#include <inttypes.h>

/* Documented limits. */
#define MOST_FRICTION 1e6
#define STRONGEST_NUDGE 4

carom_status crm_check_number(const char *name, double value)
{
    if (!isfinite(value)) {
        return crm_fail(CAROM_INVALID, "%s must be a finite number", name);
    }
    if (fabs(value) > CAROM_MAX_MAGNITUDE) {
        return crm_fail(CAROM_INVALID, "%s must be within the limit of %g, not %g", name, CAROM_MAX_MAGNITUDE, value);
    }
    return CAROM_OK;
}

carom_status crm_check_vector(const char *name, vec2 value)
{
    TRY(crm_check_number(name, value.x));
    return crm_check_number(name, value.y);
}

carom_status crm_check_positive(const char *name, double value)
{
    TRY(crm_check_number(name, value));
    if (value <= 0) {
        return crm_fail(CAROM_INVALID, "%s must be positive, not %g", name, value);
    }
    if (value < CAROM_MIN_MAGNITUDE) {
        return crm_fail(CAROM_INVALID, "%s must be at least the limit of %g, not %g", name, CAROM_MIN_MAGNITUDE, value);
    }
    return CAROM_OK;
}

carom_status crm_check_not_negative(const char *name, double value)
{
    TRY(crm_check_number(name, value));
    return value >= 0 ? CAROM_OK : crm_fail(CAROM_INVALID, "%s must not be negative, but is %g", name, value);
}

carom_status crm_check_range(const char *name, double value, double least, double most)
{
    return value >= least && value <= most
               ? CAROM_OK
               : crm_fail(CAROM_INVALID, "%s must be from %g to %g, not %g", name, least, most, value);
}

carom_status crm_check_friction(const char *name, double value)
{
    return crm_check_range(name, value, 0, MOST_FRICTION);
}

static carom_status check_orientation(carom_quat turn)
{
    TRY(crm_check_vector("orientation", (vec2){turn.w, turn.x}));
    TRY(crm_check_vector("orientation", (vec2){turn.y, turn.z}));
    if (fabs(turn.w) + fabs(turn.x) + fabs(turn.y) + fabs(turn.z) < CAROM_MIN_MAGNITUDE) {
        return crm_fail(CAROM_INVALID, "orientation must not be zero: (1, 0, 0, 0) is no turn");
    }
    return CAROM_OK;
}

static carom_status check_coefficient(const char *prefix, const char *name, double value, double most, bool may_inherit)
{
    if ((value >= 0 && value <= most) || (may_inherit && value == CAROM_INHERIT)) {
        return CAROM_OK;
    }
    return crm_fail(CAROM_INVALID, "%s%s must be from 0 to %g, not %g", prefix, name, most, value);
}

carom_status crm_check_material(const char *prefix, material_values material, bool may_inherit)
{
    TRY(check_coefficient(prefix, "restitution", material.restitution, 1, may_inherit));
    TRY(check_coefficient(prefix, "friction", material.friction, MOST_FRICTION, may_inherit));
    return check_coefficient(prefix, "rolling_resistance", material.rolling_resistance, MOST_FRICTION, may_inherit);
}

carom_status crm_check_world_def(const carom_world_def *def)
{
    TRY(crm_check_number("time", def->time));
    if ((unsigned)def->bounds > CAROM_BOUNDS_PERIODIC) {
        return crm_fail(CAROM_INVALID, "bounds must be a carom_bounds, not %d", (int)def->bounds);
    }
    if ((unsigned)def->on_overlap > CAROM_OVERLAP_ERROR) {
        return crm_fail(CAROM_INVALID, "on_overlap must be a carom_overlap_policy, not %d", (int)def->on_overlap);
    }
    TRY(crm_check_vector("bounds_min", def->bounds_min));
    TRY(crm_check_vector("bounds_max", def->bounds_max));
    vec2 size = vec2_sub(def->bounds_max, def->bounds_min);
    if (def->bounds != CAROM_BOUNDS_OPEN && lesser(size.x, size.y) < CAROM_MIN_MAGNITUDE) {
        return crm_fail(CAROM_INVALID, "bounds_max must be above and to the right of the bounds' min");
    }
    TRY(crm_check_vector("gravity", def->gravity));
    TRY(crm_check_material("", (material_values){def->restitution, def->friction, def->rolling_resistance}, false));
    material_values bounds = {def->bounds_restitution, def->bounds_friction, def->bounds_rolling_resistance};
    TRY(crm_check_material("bounds_", bounds, true));
    TRY(crm_check_combine("restitution_combine", def->restitution_combine));
    TRY(crm_check_combine("friction_combine", def->friction_combine));
    TRY(def->drag == 0 ? CAROM_OK : crm_check_positive("drag", def->drag));
    TRY(def->air_drag == 0 ? CAROM_OK : crm_check_positive("air_drag", def->air_drag));
    TRY(def->tick == 0 ? CAROM_OK : crm_check_positive("tick", def->tick));
    TRY(def->speed_limit == 0 ? CAROM_OK : crm_check_positive("speed_limit", def->speed_limit));
    TRY(crm_check_not_negative("thermostat_temperature", def->thermostat_temperature));
    TRY(crm_check_not_negative("thermostat_interval", def->thermostat_interval));
    if (def->threads < 1 || def->threads > 1024) {
        return crm_fail(CAROM_INVALID, "threads must be from 1 to 1024, not %d", (int)def->threads);
    }
    return CAROM_OK;
}

/* With the values that are not chosen left to inherit. */
static carom_status check_chosen_material(material_values material, bool restitution, bool friction,
                                          bool rolling_resistance)
{
    material_values chosen = {restitution ? material.restitution : CAROM_INHERIT,
                              friction ? material.friction : CAROM_INHERIT,
                              rolling_resistance ? material.rolling_resistance : CAROM_INHERIT};
    return crm_check_material("", chosen, true);
}

carom_status crm_check_fields(uint32_t fields, uint32_t known)
{
    return (fields & ~known) == 0 ? CAROM_OK
                                  : crm_fail(CAROM_INVALID, "fields has unknown bits: 0x%" PRIx32, fields & ~known);
}

carom_status crm_check_ball_def(const carom_ball_def *def, uint32_t fields)
{
    TRY(crm_check_fields(fields, ALL_BALL_FIELDS));
    CHECK_IF(CAROM_BALL_POSITION, crm_check_vector("position", def->position));
    CHECK_IF(CAROM_BALL_VELOCITY, crm_check_vector("velocity", def->velocity));
    CHECK_IF(CAROM_BALL_SPIN, crm_check_vector("spin", (vec2){def->spin.x, def->spin.y}));
    CHECK_IF(CAROM_BALL_SPIN, crm_check_number("spin", def->spin.z));
    CHECK_IF(CAROM_BALL_HEIGHT, crm_check_not_negative("height", def->height));
    CHECK_IF(CAROM_BALL_VERTICAL_SPEED, crm_check_number("vertical_speed", def->vertical_speed));
    CHECK_IF(CAROM_BALL_ANGLE, crm_check_number("angle", def->angle));
    CHECK_IF(CAROM_BALL_ORIENTATION, check_orientation(def->orientation));
    CHECK_IF(CAROM_BALL_RADIUS, crm_check_positive("radius", def->radius));
    CHECK_IF(CAROM_BALL_MASS, crm_check_positive("mass", def->mass));
    if ((fields & CAROM_BALL_INERTIA) != 0 && !(def->inertia >= 1e-6 && def->inertia <= 1e12)) {
        return crm_fail(CAROM_INVALID, "inertia must be from 1e-6 to 1e12 (a sphere's is 0.4), not %g", def->inertia);
    }
    TRY(check_chosen_material((material_values){def->restitution, def->friction, def->rolling_resistance},
                              fields & CAROM_BALL_RESTITUTION, fields & CAROM_BALL_FRICTION,
                              fields & CAROM_BALL_ROLLING_RESISTANCE));
    CHECK_IF(CAROM_BALL_NAME, def->name != NULL ? crm_check_name(def->name) : CAROM_OK);
    if (fields == ALL_BALL_FIELDS && (unsigned)def->state > CAROM_BALL_ASLEEP) {
        return crm_fail(CAROM_INVALID, "state must be a carom_ball_state, not %d", (int)def->state);
    }
    return crm_check_traits(def, fields);
}

carom_status crm_check_points(const vec2 *points, size_t count)
{
    if (count > CAROM_MAX_WALL_PIECES) {
        return crm_fail(CAROM_LIMIT, "points must number at most the limit of %d", CAROM_MAX_WALL_PIECES);
    }
    if (count < 2 || points == NULL) {
        return crm_fail(CAROM_INVALID, "points must be at least two");
    }
    for (size_t i = 0; i < count; i++) {
        if (crm_check_vector("", points[i]) != CAROM_OK) {
            return crm_fail(CAROM_INVALID, "points[%zu]%s", i, carom_error_message());
        }
    }
    return CAROM_OK;
}

static carom_status check_shape(const carom_wall_def *def)
{
    TRY(crm_check_not_negative("thickness", def->thickness));
    switch (def->shape) {
    case CAROM_WALL_SEGMENT:
        TRY(crm_check_vector("from", def->from));
        return crm_check_vector("to", def->to);
    case CAROM_WALL_CAPSULE:
        TRY(crm_check_vector("from", def->from));
        TRY(crm_check_vector("to", def->to));
        TRY(crm_check_positive("radius", def->radius));
        return crm_check_positive("tip_radius", def->tip_radius);
    case CAROM_WALL_CHAIN:
        return crm_check_points(def->points, def->point_count);
    case CAROM_WALL_ARC:
        TRY(crm_check_number("from_angle", def->from_angle));
        TRY(crm_check_number("to_angle", def->to_angle));
        break;
    case CAROM_WALL_CIRCLE:
    case CAROM_WALL_RING:
        break;
    default:
        return crm_fail(CAROM_INVALID, "shape must be a carom_wall_shape, not %d", (int)def->shape);
    }
    TRY(crm_check_vector("center", def->center));
    return crm_check_positive("radius", def->radius);
}

carom_status crm_check_wall_def(const carom_wall_def *def, uint32_t fields)
{
    TRY(crm_check_fields(fields, ALL_WALL_FIELDS));
    CHECK_IF(CAROM_WALL_SHAPE, check_shape(def));
    CHECK_IF(CAROM_WALL_PIVOT, def->has_pivot ? crm_check_vector("pivot", def->pivot) : CAROM_OK);
    CHECK_IF(CAROM_WALL_OFFSET, crm_check_vector("offset", def->offset));
    CHECK_IF(CAROM_WALL_ANGLE, crm_check_number("angle", def->angle));
    CHECK_IF(CAROM_WALL_VELOCITY, crm_check_vector("velocity", def->velocity));
    CHECK_IF(CAROM_WALL_SPIN, crm_check_number("spin", def->spin));
    TRY(crm_check_attachments(def, fields));
    CHECK_IF(CAROM_WALL_KICK, crm_check_not_negative("kick", def->kick));
    CHECK_IF(CAROM_WALL_NAME, def->name != NULL ? crm_check_name(def->name) : CAROM_OK);
    return check_chosen_material((material_values){def->restitution, def->friction, def->rolling_resistance},
                                 fields & CAROM_WALL_RESTITUTION, fields & CAROM_WALL_FRICTION,
                                 fields & CAROM_WALL_ROLLING_RESISTANCE);
}

carom_status crm_check_fit(const carom_world_def *settings, vec2 position, double radius)
{
    box bounds = {settings->bounds_min, settings->bounds_max};
    double side = lesser(box_size(bounds).x, box_size(bounds).y);
    if (settings->bounds == CAROM_BOUNDS_BOX && !box_holds(bounds, position)) {
        return crm_fail(CAROM_INVALID, "position (%g, %g) is outside the bounds, which run from (%g, %g) to (%g, %g)",
                        position.x, position.y, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
    }
    if (settings->bounds == CAROM_BOUNDS_BOX && 2 * radius > side * (1 + FIT_ROUNDING)) {
        return crm_fail(CAROM_NO_ROOM, "radius %g is too large for the bounds, which are %g across", radius, side);
    }
    if (settings->bounds == CAROM_BOUNDS_PERIODIC && 4 * radius >= side) {
        return crm_fail(
            CAROM_NO_ROOM,
            "radius %g is too large: periodic bounds must be more than two diameters across, and these are %g", radius,
            side);
    }
    return CAROM_OK;
}

carom_status crm_check_name_is_free(const carom_world *world, const char *name, int64_t owner)
{
    int64_t holder = 0;
    if (name != NULL && crm_names_find(&world->names, name, &holder) && holder != owner) {
        return crm_fail(CAROM_INVALID, "name \"%s\" is taken by another %s", name, holder >= 0 ? "ball" : "wall");
    }
    return CAROM_OK;
}

carom_status crm_find_slot(const carom_world *world, carom_ball_id id, uint32_t *slot)
{
    REQUIRE(world);
    *slot = crm_slot_of(world, id);
    if (*slot == 0) {
        bool was_one = id >= 0 && id < world->census.next_id;
        return crm_fail(CAROM_NOT_FOUND, was_one ? "ball %" PRId64 " has been removed" : "there is no ball %" PRId64,
                        id);
    }
    return CAROM_OK;
}

carom_status crm_check_strike_values(const carom_strike *strike)
{
    REQUIRE_AS(strike, "the carom_strike");
    TRY(crm_check_not_negative("speed", strike->speed));
    TRY(crm_check_number("aim", strike->aim));
    if (!(strike->elevation >= 0 && strike->elevation <= PI / 2 * (1 + ANGLE_ROUNDING))) {
        return crm_fail(CAROM_INVALID, "elevation must be from 0 to 90 degrees, not %g",
                        strike->elevation * (180 / PI));
    }
    TRY(crm_check_number("side", strike->side));
    return crm_check_number("top", strike->top);
}

carom_status crm_check_nudge(vec2 nudge)
{
    TRY(crm_check_vector("nudge", nudge));
    if (vec2_length(nudge) > STRONGEST_NUDGE) {
        return crm_fail(CAROM_INVALID, "nudge must have a length of at most %d, not %g", STRONGEST_NUDGE,
                        vec2_length(nudge));
    }
    return CAROM_OK;
}
