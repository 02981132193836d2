/* The geometry of walls: cutting one into pieces, and the nearest point of a piece. */
#include "body/wall.h"

#include "base/tuning.h"
#include "math/trig.h"

static nearest nearest_on_point(vec2 target, vec2 point, vec2 fallback)
{
    vec2 offset = vec2_sub(target, point);
    double distance = vec2_length(offset);
    if (distance == 0) {
        return (nearest){.normal = fallback};
    }
    double inverse = 1 / distance;
    return (nearest){.normal = vec2_scale(offset, inverse), .distance = distance, .curvature = -inverse};
}

static nearest nearest_on_segment(const wall_piece *piece, vec2 point)
{
    vec2 offset = vec2_sub(point, piece->from);
    double along = vec2_dot(offset, piece->along);
    double across = vec2_cross(piece->along, offset);
    vec2 left = vec2_perp(piece->along);
    nearest found = {.normal = across >= 0 ? vec2_negate(left) : left, .distance = fabs(across)};
    if (along < 0 || along > piece->length) {
        found = nearest_on_point(along < 0 ? piece->from : piece->to, point, found.normal);
        found.at_end = true;
    }
    found.on_left = across >= 0;
    return found;
}

bool crm_arc_spans(const wall_piece *piece, vec2 direction)
{
    if (piece->shape == PIECE_RING) {
        return true;
    }
    vec2 first = vec2_sub(piece->from, piece->center);
    vec2 last = vec2_sub(piece->to, piece->center);
    bool past_first = vec2_cross(first, direction) >= 0;
    bool before_last = vec2_cross(direction, last) >= 0;
    if (piece->reflex) {
        return past_first || before_last;
    }
    return past_first && before_last && (vec2_dot(first, last) < 0 || vec2_dot(first, direction) >= 0);
}

static nearest nearest_on_arc(const wall_piece *piece, vec2 point)
{
    nearest found = nearest_on_point(piece->center, point, (vec2){0, 1});
    bool inside = found.distance <= piece->radius;
    if (crm_arc_spans(piece, vec2_negate(found.normal))) {
        found.distance = fabs(found.distance - piece->radius);
        found.normal = inside ? vec2_negate(found.normal) : found.normal;
        found.curvature = inside ? -found.curvature : found.curvature;
    } else {
        nearest first = nearest_on_point(piece->from, point, found.normal);
        nearest last = nearest_on_point(piece->to, point, found.normal);
        found = first.distance <= last.distance ? first : last;
        found.at_end = true;
    }
    found.on_left = inside;
    return found;
}

nearest crm_nearest_on_piece(const wall_piece *piece, vec2 point)
{
    nearest found;
    switch (piece->shape) {
    case PIECE_SIDE:
        return (nearest){.normal = vec2_negate(vec2_perp(piece->along)),
                         .distance = vec2_cross(piece->along, vec2_sub(point, piece->from)),
                         .on_left = true};
    case PIECE_STRAIGHT:
        found = nearest_on_segment(piece, point);
        break;
    case PIECE_DISC:
        found = nearest_on_point(piece->center, point, (vec2){0, -1});
        found.on_left = true;
        break;
    default:
        found = nearest_on_arc(piece, point);
        break;
    }
    found.distance -= piece->padding;
    return found;
}

path crm_path_on_wall(const wall *owner, path motion, double time, vec2 *turn)
{
    double elapsed = time - owner->time;
    motion.position = vec2_add_scaled(motion.position, owner->def.velocity, -elapsed);
    motion.velocity = vec2_sub(motion.velocity, owner->def.velocity);
    if (owner->accelerates) {
        motion = path_relative(motion, path_after((path){.acceleration = owner->acceleration}, elapsed));
    }
    *turn = (vec2){1, 0};
    if (!owner->turns) {
        return motion;
    }
    double spin = owner->def.spin;
    vec2 arm = vec2_sub(motion.position, owner->hub);
    vec2 velocity = vec2_add_scaled(motion.velocity, vec2_perp(arm), -spin);
    vec2 with_coriolis = vec2_add_scaled(motion.acceleration, vec2_perp(velocity), -2 * spin);
    *turn = crm_direction(spin * elapsed);
    return (path){vec2_add(owner->hub, vec2_unrotate(arm, *turn)), vec2_unrotate(velocity, *turn),
                  vec2_unrotate(vec2_add_scaled(with_coriolis, arm, spin * spin), *turn)};
}

nearest crm_nearest_on_wall(const wall *owner, const wall_piece *piece, vec2 point, double time)
{
    if (!wall_travels(owner)) {
        return crm_nearest_on_piece(piece, point);
    }
    vec2 turn;
    nearest found =
        crm_nearest_on_piece(piece, crm_path_on_wall(owner, (path){.position = point}, time, &turn).position);
    found.normal = vec2_rotate(found.normal, turn);
    return found;
}

vec2 crm_wall_velocity_at(const wall *owner, vec2 point, double time)
{
    path hub = hub_motion(owner, time);
    return vec2_add_scaled(hub.velocity, vec2_perp(vec2_sub(point, vec2_add(owner->hub, hub.position))),
                           owner->def.spin);
}

double crm_belt_speed(const wall *owner, const wall_piece *piece, vec2 normal, vec2 point)
{
    const carom_wall_def *def = &owner->def;
    vec2 along = piece->along;
    if (def->shape == CAROM_WALL_CAPSULE) {
        along = vec2_rotate(vec2_sub(def->to, def->from), crm_direction(def->angle));
    } else if (piece->shape != PIECE_STRAIGHT) {
        along = vec2_perp(vec2_sub(point, piece->center));
    }
    return vec2_cross(normal, along) < 0 ? -def->surface_speed : def->surface_speed;
}

size_t crm_count_pieces(const carom_wall_def *def)
{
    if (crm_behaviour_of(def)->give_roles != NULL) {
        return crm_behaviour_of(def)->seats > 2 ? crm_behaviour_of(def)->seats : 2;
    }
    if (def->shape != CAROM_WALL_CHAIN) {
        return def->shape == CAROM_WALL_CAPSULE ? 4 : 1;
    }
    return def->closed && def->point_count > 2 ? def->point_count : def->point_count - 1;
}

vec2 crm_wall_pivot(const carom_wall_def *def)
{
    if (def->has_pivot) {
        return def->pivot;
    }
    if (def->shape == CAROM_WALL_SEGMENT || def->shape == CAROM_WALL_CAPSULE) {
        return vec2_scale(vec2_add(def->from, def->to), 0.5);
    }
    if (def->shape != CAROM_WALL_CHAIN) {
        return def->center;
    }
    vec2 sum = {0, 0};
    for (size_t i = 0; i < def->point_count; i++) {
        sum = vec2_add(sum, def->points[i]);
    }
    return (vec2){sum.x / (double)def->point_count, sum.y / (double)def->point_count};
}

vec2 crm_pose_point(const carom_wall_def *def, vec2 turn, vec2 point)
{
    if (def->angle != 0) {
        point = vec2_add(def->pivot, vec2_rotate(vec2_sub(point, def->pivot), turn));
    }
    return vec2_add(point, def->offset);
}

static void shape_segment(wall_piece *piece, vec2 from, vec2 to)
{
    vec2 span = vec2_sub(to, from);
    piece->length = vec2_length(span);
    piece->shape = piece->length > 0 ? PIECE_STRAIGHT : PIECE_DISC;
    piece->from = piece->center = from;
    piece->to = to;
    piece->along = piece->length > 0 ? (vec2){span.x / piece->length, span.y / piece->length} : (vec2){1, 0};
}

static void shape_round(wall_piece *piece, const carom_wall_def *def, vec2 turn)
{
    piece->center = piece->from = piece->to = crm_pose_point(def, turn, def->center);
    piece->radius = def->radius;
    double sweep = def->to_angle - def->from_angle;
    if (def->shape == CAROM_WALL_CIRCLE) {
        piece->shape = PIECE_DISC;
        piece->padding += def->radius;
        piece->radius = 0;
    } else if (def->shape == CAROM_WALL_RING || fabs(sweep) >= 2 * PI * (1 - ANGLE_ROUNDING)) {
        piece->shape = PIECE_RING;
    } else {
        piece->shape = PIECE_ARC;
        piece->reflex = (sweep < 0 ? sweep + 2 * PI : sweep) > PI;
        piece->from = vec2_add_scaled(piece->center, vec2_rotate(crm_direction(def->from_angle), turn), def->radius);
        piece->to = vec2_add_scaled(piece->center, vec2_rotate(crm_direction(def->to_angle), turn), def->radius);
    }
}

/* The two ends, and then the right and the left side. */
static void shape_capsule(wall_piece *piece, size_t index, const carom_wall_def *def, vec2 turn)
{
    vec2 from = crm_pose_point(def, turn, def->from);
    vec2 to = crm_pose_point(def, turn, def->to);
    double length = vec2_length(vec2_sub(to, from));
    double taper = def->radius - def->tip_radius;
    if (index < 2) {
        shape_segment(piece, index == 0 ? from : to, index == 0 ? from : to);
        piece->padding += index == 0 ? def->radius : def->tip_radius;
    } else if (length <= fabs(taper)) { /* one end holds the other */
        shape_segment(piece, from, from);
    } else {
        double sine = taper / length;
        vec2 lean = {sine, (index == 2 ? -1 : 1) * sqrt(1 - sine * sine)};
        vec2 out = vec2_rotate(vec2_scale(vec2_sub(to, from), 1 / length), lean);
        shape_segment(piece, vec2_add_scaled(from, out, def->radius), vec2_add_scaled(to, out, def->tip_radius));
    }
}

static double girth_of(const wall_piece *piece)
{
    if (piece->shape != PIECE_ARC) {
        return piece->radius + piece->padding;
    }
    double to_chord = vec2_length(vec2_sub(vec2_scale(vec2_add(piece->from, piece->to), 0.5), piece->center));
    return piece->radius + (piece->reflex ? to_chord : -to_chord) + piece->padding;
}

/* Along an axis the length of a segment does not blur its face, so a floor may be endless. */
static double extent_of(const wall *subject, const wall_piece *piece)
{
    bool is_exact = !subject->turns && (piece->along.x == 0 || piece->along.y == 0);
    double arm = subject->turns ? vec2_length(vec2_sub(piece->from, subject->hub)) : 0;
    return (is_exact ? 0 : piece->length) + piece->radius + piece->padding + arm;
}

bool crm_is_raised(const carom_wall_def *def)
{
    return def->ramp || def->elevation != 0 || def->height != 0 || crm_behaviour_of(def)->pull_at != NULL;
}

void crm_shape_wall(wall *subject, wall_piece *pieces)
{
    const carom_wall_def *def = &subject->def;
    vec2 turn = crm_direction(def->angle);
    piece_role role = def->zone != NULL ? (def->zone->endless ? ROLE_NONE : ROLE_EDGE)
                      : def->ramp       ? ROLE_NONE
                      : def->pocket     ? ROLE_POCKET
                      : def->sensor     ? ROLE_SENSOR
                                        : ROLE_SOLID;
    subject->hub = vec2_add(def->pivot, def->offset);
    for (size_t i = 0; i < subject->piece_count; i++) {
        pieces[i] =
            (wall_piece){.padding = def->thickness / 2, .wall = pieces[i].wall, .leaf = pieces[i].leaf, .role = role};
        if (def->shape == CAROM_WALL_CAPSULE) {
            shape_capsule(&pieces[i], i, def, turn);
        } else if (def->shape == CAROM_WALL_SEGMENT) {
            shape_segment(&pieces[i], crm_pose_point(def, turn, def->from), crm_pose_point(def, turn, def->to));
        } else if (def->shape == CAROM_WALL_CHAIN) {
            size_t next = i + 1 < def->point_count ? i + 1 : 0;
            shape_segment(&pieces[i], crm_pose_point(def, turn, def->points[i]),
                          crm_pose_point(def, turn, def->points[next]));
        } else {
            shape_round(&pieces[i], def, turn);
        }
    }
    if (crm_behaviour_of(def)->give_roles != NULL) {
        crm_behaviour_of(def)->give_roles(subject, pieces);
    }
    bool is_round = subject->piece_count == 1 && (pieces->shape == PIECE_DISC || pieces->shape == PIECE_RING);
    /* A negligible spin never shows, and its legs would be so long that the bounds of a search overflowed. */
    subject->turns = fabs(def->spin) > NEGLIGIBLE && !(is_round && vec2_equal(pieces->center, subject->hub));
    subject->extent = subject->span = 0;
    for (size_t i = 0; i < subject->piece_count; i++) {
        subject->extent = greater(subject->extent, extent_of(subject, &pieces[i]));
        pieces[i].girth = wall_travels(subject) ? INFINITY : girth_of(&pieces[i]);
        if (def->zone != NULL) {
            subject->span =
                greater(subject->span, vec2_length(vec2_sub(pieces[i].from, subject->hub)) + pieces[i].padding);
        }
    }
}

box crm_piece_box(const wall_piece *piece)
{
    box bounds = box_union(box_around(piece->from, 0), box_around(piece->to, 0));
    if (piece->shape == PIECE_ARC || piece->shape == PIECE_RING) {
        vec2 extreme = {piece->radius, 0};
        for (int quarter = 0; quarter < 4; quarter++, extreme = vec2_perp(extreme)) {
            if (crm_arc_spans(piece, extreme)) {
                bounds = box_union(bounds, box_around(vec2_add(piece->center, extreme), 0));
            }
        }
    }
    return box_grow(bounds, piece->padding);
}

box crm_piece_sweep(const wall *owner, const wall_piece *piece)
{
    box bounds = crm_piece_box(piece);
    if (!wall_travels(owner)) {
        return bounds;
    }
    double duration = owner->leg_end - owner->time;
    if (owner->turns) {
        double arm =
            greater(vec2_length(vec2_sub(piece->from, owner->hub)), vec2_length(vec2_sub(piece->to, owner->hub)));
        arm = piece->shape == PIECE_ARC ? vec2_length(vec2_sub(piece->center, owner->hub)) + piece->radius : arm;
        bounds = box_grow(bounds, arm * lesser(fabs(owner->def.spin) * duration, 2));
    }
    bounds = box_union(bounds, box_shift(bounds, vec2_scale(owner->def.velocity, duration)));
    return owner->accelerates ? box_grow(bounds, 0.5 * vec2_taxicab(owner->acceleration) * duration * duration)
                              : bounds;
}
