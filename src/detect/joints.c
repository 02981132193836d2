#include "detect/joints.h"

/* Where a ball's centre is at an end of a face. */
typedef struct face_end {
    vec2 point;
    vec2 normal;  /* towards the wall */
    vec2 inwards; /* along the face */
} face_end;

bool crm_place_track(const wall *owner, const ride_track *track, vec2 point, double time, double radius,
                     track_line *line)
{
    if (!vec2_equal(hub_motion(owner, time).velocity, track->velocity) ||
        !vec2_equal(owner->acceleration, track->acceleration) || owner->turns != track->turns ||
        (owner->turns && owner->def.spin != track->spin)) {
        return false;
    }
    vec2 turn = {1, 0};
    vec2 seen = wall_travels(owner) ? crm_path_on_wall(owner, (path){.position = point}, time, &turn).position : point;
    double size = vec2_taxicab(seen) + (track->curvature != 0 ? 1 / fabs(track->curvature) : 0);
    *line = (track_line){seen, vec2_unrotate(track->normal, turn), track->curvature,
                         JOINT_STEP * radius + ROUNDINGS(16) * size};
    return !owner->turns ||
           vec2_taxicab(vec2_sub(vec2_unrotate(track->arm, turn), vec2_sub(seen, owner->hub))) < line->tolerance;
}

static vec2 center_of(const track_line *line)
{
    return vec2_add_scaled(line->point, line->normal, -1 / line->curvature);
}

/* How far a point is from the track on the wall's side, and the track's normal there. */
static double depth_of(const track_line *line, vec2 point, vec2 *normal)
{
    *normal = line->normal;
    if (line->curvature == 0) {
        return vec2_dot(vec2_sub(point, line->point), line->normal);
    }
    vec2 offset = vec2_sub(point, center_of(line));
    double distance = copysign(vec2_length(offset), line->curvature);
    *normal = distance != 0 ? vec2_scale(offset, 1 / distance) : *normal;
    return distance - 1 / line->curvature;
}

static int list_face_ends(const wall_piece *piece, const feature *edge, face_end ends[2])
{
    if (edge->kind == END || (piece->shape != PIECE_STRAIGHT && piece->shape != PIECE_ARC)) {
        return 0;
    }
    for (int i = 0; i < 2; i++) {
        vec2 tip = i == 0 ? piece->from : piece->to;
        double way = i == 0 ? 1 : -1;
        if (edge->kind == FACE) {
            ends[i] = (face_end){vec2_add_scaled(tip, edge->direction, edge->radius), vec2_negate(edge->direction),
                                 vec2_scale(piece->along, way)};
        } else {
            vec2 out = vec2_scale(vec2_sub(tip, piece->center), 1 / piece->radius);
            ends[i] = (face_end){vec2_add_scaled(piece->center, out, edge->radius), vec2_scale(out, -edge->side),
                                 vec2_scale(vec2_perp(out), way)};
        }
    }
    return 2;
}

/* Whether a face starts on the track and faces the same way. If so, `is_smooth` says whether it is tangent there. */
static bool starts_on_track(const track_line *line, const face_end *end, bool *is_smooth)
{
    vec2 normal;
    bool starts = fabs(depth_of(line, end->point, &normal)) <= line->tolerance && vec2_dot(normal, end->normal) > 0;
    *is_smooth = starts && fabs(vec2_cross(normal, end->normal)) <= JOINT_ANGLE;
    return starts;
}

/* The deepest that the track cuts into a feature's whole line or circle. */
static double deepest_cut(const track_line *line, const feature *edge)
{
    vec2 normal;
    if (edge->kind != FACE && edge->side > 0) {
        return edge->radius - fabs(depth_of(line, edge->point, &normal));
    }
    if (line->curvature == 0) {
        bool is_parallel = edge->kind == FACE && fabs(vec2_cross(line->normal, edge->direction)) <= DIRECTION_ROUNDING;
        return is_parallel ? edge->radius - vec2_dot(vec2_sub(line->point, edge->point), edge->direction) : INFINITY;
    }
    vec2 offset = vec2_sub(center_of(line), edge->point);
    return 1 / fabs(line->curvature) +
           (edge->kind == FACE ? edge->radius - vec2_dot(offset, edge->direction) : vec2_length(offset) - edge->radius);
}

bool crm_clears_feature(const track_line *line, const wall_piece *piece, const feature *edge)
{
    if (deepest_cut(line, edge) <= line->tolerance) {
        return true;
    }
    face_end ends[2];
    bool is_smooth = false;
    for (int i = list_face_ends(piece, edge, ends); i-- > 0 && !is_smooth;) {
        starts_on_track(line, &ends[i], &is_smooth);
    }
    return is_smooth;
}

/* The time at which a path passes an end of a face, heading onto it. */
static double time_to_face_end(const track_line *line, const face_end *end, path seen, double radius, bool is_stepped)
{
    bool is_smooth = false;
    if (!starts_on_track(line, end, &is_smooth)) {
        return INFINITY;
    }
    /* At a kink it stops just on the face, where the hit cannot be missed. */
    double distance = vec2_dot(vec2_sub(end->point, seen.position), end->inwards) + (is_smooth ? 0 : line->tolerance);
    double rate = -vec2_dot(seen.velocity, end->inwards);
    double acceleration = -vec2_dot(seen.acceleration, end->inwards);
    double passed = JOINT_PASSED * line->tolerance;
    if (distance <= passed && (rate <= 0 || rate * rate <= 2 * acceleration * (distance - 2 * passed))) {
        return INFINITY; /* it is there already, and will not go back and come again */
    }
    distance -= is_stepped && distance > 2 * JOINT_LEAD * radius ? JOINT_LEAD * radius : 0;
    double time = time_to_line(distance, rate, acceleration, 0);
    bool is_there = time < INFINITY && vec2_taxicab(vec2_sub(path_after(seen, time).position, end->point)) < radius;
    return is_there ? time : INFINITY;
}

double crm_time_to_joint(const track_line *line, bool is_stepped, wall_search *search)
{
    feature features[MOST_FEATURES];
    size_t count = list_features(search->owner, search->piece, search->reach, search->reach, features);
    vec2 turn;
    path seen = crm_path_on_wall(search->owner, search->motion, search->start, &turn);
    double first = INFINITY;
    for (size_t i = 0; i < count; i++) {
        search->cleared |= (unsigned)crm_clears_feature(line, search->piece, &features[i]) << i;
        face_end ends[2];
        for (int k = list_face_ends(search->piece, &features[i], ends); k-- > 0;) {
            first = lesser(first, time_to_face_end(line, &ends[k], seen, search->reach, is_stepped));
        }
    }
    return first;
}
