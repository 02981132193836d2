#include "scene/json/write_wall.h"

#include "scene/json/angle.h"
#include "scene/json/property.h"
#include "scene/json/wall_motion.h"
#include "scene/json/wall_shape.h"

/* Where the offset and the angle of the wall `pose` put the point; with NULL, the point as it is. */
static carom_vec2 placed(writer *out, const carom_wall_def *pose, carom_vec2 point)
{
    if (pose && out->status == CAROM_OK) {
        crs_note(out, carom_pose_points(pose, &point, 1));
    }
    return point;
}

static void write_arc_ends(writer *out, const carom_wall_def *wall, const carom_wall_def *pose)
{
    double turn = pose ? pose->angle : 0;
    double from = 0;
    double to = 0;
    bool exact = crs_find_degrees(wall->from_angle + turn, &from);
    exact = crs_find_degrees(wall->to_angle + turn, &to) && exact;
    /* Turning has rounded the angles anyway. */
    bool in_degrees = exact || turn != 0;
    crs_put_number_member(out, in_degrees ? "from_deg" : "from_angle", in_degrees ? from : wall->from_angle);
    crs_put_number_member(out, in_degrees ? "to_deg" : "to_angle", in_degrees ? to : wall->to_angle);
}

static void write_chain(writer *out, const carom_wall_def *wall, const carom_wall_def *pose)
{
    crs_put_key(out, "points");
    for (size_t i = 0; i < wall->point_count; i++) {
        crs_put(out, i == 0 ? "[" : i % 8 == 0 ? ",\n      " : ", ");
        crs_put_json_vector(out, placed(out, pose, wall->points[i]));
    }
    crs_put(out, "]");
    if (wall->closed) {
        crs_put_key(out, "closed");
        crs_put(out, "true");
    }
}

static void write_shape(writer *out, const carom_wall_def *wall, const carom_wall_def *pose)
{
    crs_put_text_member(out, "type", crs_wall_type(wall->shape));
    if (wall->shape == CAROM_WALL_SEGMENT || wall->shape == CAROM_WALL_CAPSULE) {
        crs_put_vector_member(out, "from", placed(out, pose, wall->from));
        crs_put_vector_member(out, "to", placed(out, pose, wall->to));
    } else if (wall->shape == CAROM_WALL_CHAIN) {
        write_chain(out, wall, pose);
    } else {
        crs_put_vector_member(out, "center", placed(out, pose, wall->center));
        crs_put_number_member(out, "radius", wall->radius);
    }
    if (wall->shape == CAROM_WALL_ARC) {
        write_arc_ends(out, wall, pose);
    }
    if (wall->shape == CAROM_WALL_CAPSULE) {
        crs_put_number_member(out, "radius", wall->radius);
        crs_put_number_member(out, "tip_radius", wall->tip_radius);
    }
    if (wall->thickness != 0) {
        crs_put_number_member(out, "thickness", wall->thickness);
    }
}

void crs_write_wall(writer *out, const carom_wall_def *wall, bool apply_pose)
{
    const carom_wall_def defaults = carom_wall_defaults();
    bool has_moved = wall->offset.x != 0 || wall->offset.y != 0 || wall->angle != 0;
    const carom_wall_def *pose = apply_pose && has_moved && !wall->route && !wall->hinge ? wall : NULL;
    uint32_t left_out = CAROM_WALL_NAME | crs_fields_of_route(wall) | (pose ? CAROM_WALL_OFFSET | CAROM_WALL_ANGLE : 0);
    crs_begin_object(out);
    crs_put_text_member(out, "name", wall->name);
    write_shape(out, wall, pose);
    if (wall->has_pivot) {
        crs_put_vector_member(out, "pivot", placed(out, pose, wall->pivot));
    }
    crs_write_properties(out, (property_rules){crs_wall_properties, ~left_out, 0}, wall, &defaults);
    if (wall->route) {
        crs_write_route(out, wall->route);
    }
    if (wall->hinge) {
        crs_write_hinge(out, wall->hinge);
    }
    crs_end_object(out);
}

void crs_write_wall_changes(writer *out, const carom_wall_def *wall, uint32_t fields)
{
    if (fields & CAROM_WALL_SHAPE) {
        write_shape(out, wall, NULL);
    }
    if (fields & CAROM_WALL_PIVOT && wall->has_pivot) {
        crs_put_vector_member(out, "pivot", wall->pivot);
    } else if (fields & CAROM_WALL_PIVOT) {
        crs_put_null_member(out, "pivot");
    }
    fields &= fields & CAROM_WALL_ROUTE ? ~crs_fields_of_route(wall) : ALL_FIELDS;
    crs_write_properties(out, (property_rules){crs_wall_properties, fields, fields}, wall, wall);
    if (fields & CAROM_WALL_ROUTE) {
        crs_write_route(out, wall->route);
    }
    if (fields & CAROM_WALL_HINGE) {
        crs_write_hinge(out, wall->hinge);
    }
}
