/* The cast's centre is followed to each line and circle that bounds the piece, grown by the cast's radius. It is a hit
 * if the cast touches the piece itself there. */
#include "world/cast_shapes.h"

#include "base/tuning.h"
#include "detect/features.h"

static const cast_meeting NO_MEETING = {.distance = INFINITY};

/* Where the line crosses a feature from its clear side. It must go in by more than `slack`, or it only grazes. But
 * a cast that `may_be_sunk` in a hollow face, and never gets clear, meets it where it starts to sink again. */
static cast_meeting cross_feature(cast_line line, const feature *edge, double slack, bool may_be_sunk)
{
    vec2 offset = vec2_sub(line.from, edge->point);
    if (edge->kind == FACE) {
        double gap = vec2_dot(offset, edge->direction) - edge->radius;
        double approach = -vec2_dot(line.direction, edge->direction);
        return gap > slack && approach > 0 ? (cast_meeting){gap / approach, edge->direction, line.radius} : NO_MEETING;
    }
    double gap = edge->side * (vec2_length(offset) - edge->radius);
    double to_middle = -vec2_dot(offset, line.direction); /* of the chord */
    double across = vec2_cross(line.direction, offset);
    double depth = edge->radius - fabs(across);
    bool is_ahead =
        edge->side > 0 ? gap > slack && to_middle > 0 : gap > slack || to_middle > -PARALLEL_ANGLE * edge->radius;
    if (!is_ahead || (depth <= slack && !may_be_sunk)) {
        return NO_MEETING;
    }
    vec2 place = {-edge->side * sqrt(greater(depth, 0) * (edge->radius + fabs(across))), across};
    return (cast_meeting){greater(to_middle + place.x, 0),
                          vec2_scale(vec2_rotate(place, line.direction), edge->side / vec2_length(place)),
                          line.radius + lesser(depth, 0)};
}

cast_meeting crm_cast_at_piece(cast_line line, const wall *owner, const wall_piece *piece)
{
    bool is_one_way = owner->def.one_way && piece->role == ROLE_SOLID;
    double slack = TOUCH_GAP * line.radius + CAST_ROUNDING * (vec2_taxicab(line.from) + owner->extent);
    nearest start = crm_nearest_on_piece(piece, line.from);
    /* On the very line of a wall, or at the centre of a disc, no way leads further in. */
    bool has_side = piece->shape == PIECE_SIDE || start.distance + piece->padding > slack;
    if (start.distance <= line.radius + slack && has_side && (start.on_left || !is_one_way) &&
        vec2_dot(line.direction, start.normal) > PARALLEL_ANGLE) {
        return (cast_meeting){0, vec2_negate(start.normal), start.distance};
    }
    cast_meeting first = NO_MEETING;
    feature features[MOST_FEATURES];
    size_t count = list_features(owner, piece, line.radius, line.radius, features);
    for (const feature *edge = features; edge < features + count; edge++) {
        bool may_be_sunk = edge->side < 0 && edge->radius < piece->radius - slack;
        cast_meeting next = cross_feature(line, edge, slack, may_be_sunk);
        if (next.distance < lesser(first.distance, FARTHEST_VALUE)) {
            nearest at = crm_nearest_on_piece(piece, vec2_add_scaled(line.from, line.direction, next.distance));
            double gap = at.distance - line.radius;
            double rounding = slack + CAST_ROUNDING * next.distance;
            bool touches = gap <= rounding && (gap >= -rounding || (may_be_sunk && !at.at_end));
            bool needs_left = may_be_sunk || (is_one_way && edge->kind == END);
            first = touches && (at.on_left || !needs_left) ? next : first;
        }
    }
    return first;
}
