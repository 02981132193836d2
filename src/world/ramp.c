/* Adding and reading ramps. */
#include "body/ramp.h"
#include "world/world.h"

#include <inttypes.h>

/* The most by which a traced line turns from one point to the next. */
#define TRACE_TURN (5 * PI / 180)

carom_ramp_def carom_ramp_defaults(void)
{
    return (carom_ramp_def){.width = 0.04,
                            .wall_height = CAROM_INHERIT,
                            .wire_diameter = 0.0043,
                            .restitution = CAROM_INHERIT,
                            .friction = CAROM_INHERIT,
                            .layers = 1,
                            .collides_with = CAROM_ALL_LAYERS};
}

carom_status crm_check_ramp_def(const carom_ramp_def *def)
{
    if (def->points == NULL || def->point_count < 2 || def->point_count > CAROM_MAX_RAMP_POINTS) {
        return crm_fail(CAROM_INVALID, "points: a ramp needs from 2 to %d", CAROM_MAX_RAMP_POINTS);
    }
    for (size_t i = 0; i < def->point_count; i++) {
        if (crm_check_vector("x and y", vec3_plan(def->points[i])) != CAROM_OK ||
            crm_check_not_negative("z", def->points[i].z) != CAROM_OK) {
            return crm_fail(CAROM_INVALID, "points[%zu]: %s", i, carom_error_message());
        }
    }
    TRY(crm_check_positive("width", def->width));
    TRY(crm_check_not_negative("bend", def->bend));
    TRY(def->wall_height == CAROM_INHERIT ? CAROM_OK : crm_check_not_negative("wall_height", def->wall_height));
    TRY(crm_check_range("wire_spacing", def->wire_spacing, 0, def->width));
    TRY(crm_check_not_negative("wire_diameter", def->wire_diameter));
    return def->covered && def->wall_height == 0 ? crm_fail(CAROM_INVALID, "covered: a lid needs a wall_height above 0")
                                                 : CAROM_OK;
}

static carom_status add_outline(carom_world *world, const carom_ramp_def *def, vec2 *points, wall **fresh)
{
    carom_wall_def outline = carom_wall_defaults();
    for (size_t i = 0; i < def->point_count; i++) {
        points[i] = vec3_plan(def->points[i]);
    }
    outline.shape = CAROM_WALL_CHAIN;
    outline.points = points;
    outline.point_count = def->point_count;
    outline.restitution = def->restitution;
    outline.friction = def->friction;
    outline.layers = def->layers;
    outline.collides_with = def->collides_with;
    outline.color = def->color;
    outline.user_data = def->user_data;
    outline.name = def->name;
    outline.ramp = true;
    TRY(crm_check_wall_def(&outline, ALL_WALL_FIELDS));
    return crm_add_walls(world, &outline, 1, NULL, fresh);
}

carom_status carom_add_ramp(carom_world *world, const carom_ramp_def *def, carom_wall_id *id)
{
    REQUIRE(world);
    REQUIRE_AS(def, "the carom_ramp_def");
    TRY(crm_check_ramp_def(def));
    ramp *shape = NULL;
    TRY(crm_build_ramp(&world->heap, def, &shape));
    vec2 *points = crm_allocate(&world->heap, def->point_count, sizeof *points);
    wall *fresh = NULL;
    carom_status status = points != NULL ? add_outline(world, def, points, &fresh) : crm_out_of_memory();
    crm_free(&world->heap, points);
    if (status != CAROM_OK || fresh == NULL) {
        crm_free(&world->heap, shape);
        return status;
    }
    fresh->ramp = shape;
    crm_review_levels(world);
    SET_OUTPUT(id, fresh->id);
    return CAROM_OK;
}

static carom_status find_ramp(const carom_world *world, carom_wall_id id, wall **found)
{
    TRY(crm_find_wall(world, id, found));
    if ((*found)->ramp == NULL) {
        crm_fail(CAROM_NOT_FOUND, "wall %" PRId64 " is no ramp", id);
        return CAROM_NOT_FOUND;
    }
    return CAROM_OK;
}

carom_status carom_get_ramp(const carom_world *world, carom_wall_id id, carom_ramp_def *def)
{
    wall *subject = NULL;
    REQUIRE(def);
    TRY(find_ramp(world, id, &subject));
    *def = subject->ramp->def;
    def->points = points_of_ramp(subject->ramp);
    def->restitution = subject->def.restitution;
    def->friction = subject->def.friction;
    def->layers = subject->def.layers;
    def->collides_with = subject->def.collides_with;
    def->color = subject->def.color;
    def->user_data = subject->def.user_data;
    def->name = subject->def.name;
    return CAROM_OK;
}

carom_status carom_trace_ramp(const carom_world *world, carom_wall_id id, carom_vec3 *points, size_t capacity,
                              size_t *count)
{
    wall *subject = NULL;
    TRY(find_ramp(world, id, &subject));
    if (capacity > 0) {
        REQUIRE(points);
    }
    size_t made = 0;
    for (size_t i = 0; i < subject->ramp->stretch_count; i++) {
        const ramp_stretch *stretch = &subject->ramp->stretches[i];
        double bow = greater(fabs(2 * stretch->heights[2]),
                             fabs(2 * stretch->heights[2] + 6 * stretch->heights[3] * stretch->length));
        int parts = 1 + (int)(lesser(greater(fabs(stretch->curvature), bow) * stretch->length, 2 * PI) / TRACE_TURN);
        for (int k = i == 0 ? 0 : 1; k <= parts; k++, made++) {
            if (made < capacity) {
                points[made] = crm_point_on_stretch(stretch, stretch->length * k / parts);
            }
        }
    }
    SET_OUTPUT(count, made);
    return CAROM_OK;
}
