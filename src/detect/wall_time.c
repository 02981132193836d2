#include "detect/wall_time.h"
#include "math/simd.h"

/* Each feature of a piece is searched whole, and a meeting counts if it lies where the feature does bound the piece. */

/* Whether a point is on a face's own side of its piece. */
static bool is_before_face(const wall_piece *piece, const feature *edge, vec2 offset)
{
    return edge->kind == FACE
               ? vec2_dot(offset, edge->direction) >= 0
               : (vec2_dot(offset, offset) <= piece->radius * piece->radius) == (edge->radius < piece->radius);
}

static bool bounds_piece(const wall_search *search, const feature *edge, vec2 position)
{
    const wall_piece *piece = search->piece;
    vec2 offset = vec2_sub(position, edge->point);
    double rounding = END_OVERLAP * edge->radius + ROUNDINGS(4) * vec2_taxicab(position);
    switch (edge->kind) {
    case FACE: {
        double along = vec2_dot(offset, piece->along);
        return piece->shape == PIECE_SIDE ||
               (along >= 0 && along <= piece->length && is_before_face(piece, edge, offset));
    }
    case ROUND_FACE:
        return is_before_face(piece, edge, offset) && crm_arc_spans(piece, offset);
    case END:
        if (search->owner->def.one_way && piece->role == ROLE_SOLID && !crm_nearest_on_piece(piece, position).on_left) {
            return false;
        }
        return vec2_dot(offset, edge->direction) >= -rounding;
    default:
        return true;
    }
}

/* Where space wraps round, a ball leaves a long sensor only when it is clear of all its images. */
static bool held_by_other_image(const wall_search *search, double time)
{
    if (vec2_is_zero(search->period)) {
        return false;
    }
    const wall_piece *piece = search->piece;
    /* The ball may be twice its reach from this image, and within reach of the other. */
    double span =
        vec2_length(vec2_sub(piece->to, piece->from)) + 2 * (piece->radius + piece->padding + 2 * search->reach);
    int most = (int)lesser(span / lesser(search->period.x, search->period.y), MOST_IMAGES);
    for (int row = -most; row <= most; row++) {
        for (int column = -most; column <= most; column++) {
            vec2 turn;
            path shifted = path_after(search->motion, time);
            shifted.position = vec2_add(shifted.position, (vec2){column * search->period.x, row * search->period.y});
            path seen = crm_path_on_wall(search->owner, shifted, search->start + time, &turn);
            nearest found = crm_nearest_on_piece(search->piece, seen.position);
            bool is_entering = vec2_dot(seen.velocity, found.normal) > 0;
            if ((row != 0 || column != 0) &&
                found.distance < search->reach * (is_entering ? 1 + TOUCH_GAP : 1 - SENSOR_HYSTERESIS / 2)) {
                return true;
            }
        }
    }
    return false;
}

/* A ball that grazes onto a face exactly at its end may miss both by rounding: it meets the face's line or circle just
 * off the piece, and only brushes the end. A hollow face, or gravity, then takes it through. */
static bool grazes_onto_face(const wall_search *search, const feature *edge, path seen)
{
    const wall_piece *piece = search->piece;
    if (search->leaving || (edge->kind != FACE && edge->kind != ROUND_FACE)) {
        return false;
    }
    vec2 offset = vec2_sub(seen.position, edge->point);
    vec2 across = edge->kind == FACE ? edge->direction : vec2_scale(offset, 1 / edge->radius);
    if (!(fabs(vec2_dot(seen.velocity, across)) < GRAZING_ANGLE * vec2_taxicab(seen.velocity)) ||
        !is_before_face(piece, edge, offset)) {
        return false;
    }
    bool at_first = vec2_length(vec2_sub(seen.position, piece->from)) < vec2_length(vec2_sub(seen.position, piece->to));
    vec2 end = at_first ? piece->from : piece->to;
    vec2 along = edge->kind == FACE ? piece->along : vec2_perp(vec2_sub(end, piece->center));
    double reach = search->reach + piece->padding;
    double gap = vec2_length(vec2_sub(seen.position, end)) - reach;
    return (vec2_dot(seen.velocity, along) > 0) == at_first &&
           fabs(gap) <= 0.5 * TOUCH_GAP * reach + ROUNDINGS(64) * (vec2_taxicab(seen.position) + piece->radius);
}

/* A ball that leaves a hollow arc by its end is still curving into the arc's circle, but meets no more of the arc. */
static bool grazes_off_arc(const wall_search *search, const feature *edge, path seen)
{
    const wall_piece *piece = search->piece;
    if (search->leaving || piece->shape != PIECE_ARC || edge->kind != ROUND_FACE || edge->side > 0) {
        return false;
    }
    vec2 offset = vec2_sub(seen.position, edge->point);
    double turning = vec2_cross(offset, seen.velocity);
    vec2 end = vec2_sub(turning > 0 ? piece->to : piece->from, piece->center);
    double rounding = END_OVERLAP * search->reach + ROUNDINGS(16) * vec2_taxicab(seen.position);
    return fabs(vec2_dot(offset, seen.velocity)) < GRAZING_ANGLE * fabs(turning) && vec2_dot(offset, end) > 0 &&
           fabs(vec2_cross(offset, end)) < 0.5 * rounding * piece->radius;
}

/* Whether a meeting with a feature at this time is the one that is sought. */
static bool counts(const wall_search *search, const feature *edge, double time)
{
    vec2 turn;
    path seen = crm_path_on_wall(search->owner, path_after(search->motion, time), search->start + time, &turn);
    if (bounds_piece(search, edge, seen.position) ? grazes_off_arc(search, edge, seen)
                                                  : !grazes_onto_face(search, edge, seen)) {
        return false;
    }
    if ((search->least_speed == 0 && !search->leaving) || search->piece->role == ROLE_EDGE) {
        return true;
    }
    nearest found = crm_nearest_on_piece(search->piece, seen.position);
    if (search->leaving) {
        /* The region beyond the end of a long arc takes in its face too, which the ball may just be entering. */
        double reach = search->reach + search->growth * time;
        double rounding = BOUND_SLACK * search->reach + ROUNDINGS(64) * vec2_taxicab(seen.position);
        double to_end = vec2_length(vec2_sub(seen.position, edge->point)) - search->piece->padding;
        bool is_at_edge = found.distance >= reach - rounding &&
                          found.distance <= 2 * reach + rounding; /* and not far from another image */
        return is_at_edge && (edge->kind != END || to_end <= found.distance + rounding) &&
               !held_by_other_image(search, time);
    }
    return vec2_dot(found.normal, seen.velocity) + search->growth > search->least_speed;
}

/* For a feature that does not turn: the gap is a polynomial in time. */
static double reach_exactly(const wall_search *search, const feature *edge, double horizon, double slack)
{
    const wall *owner = search->owner;
    vec2 point = vec2_add_scaled(edge->point, owner->def.velocity, search->start - owner->time);
    path relative = path_relative(search->motion, (path){point, owner->def.velocity, {0, 0}});
    if (UNLIKELY(owner->accelerates)) {
        relative = path_relative(relative,
                                 path_after((path){.acceleration = owner->acceleration}, search->start - owner->time));
    }
    double times[MOST_CIRCLE_TIMES];
    int count = 1;
    if (edge->kind == FACE) {
        vec2 normal = vec2_scale(edge->direction, edge->side);
        double inwards = vec2_dot(relative.acceleration, normal);
        inwards = fabs(inwards) > DIRECTION_ROUNDING * vec2_taxicab(relative.acceleration) ? inwards : 0;
        times[0] = time_to_line(vec2_dot(relative.position, normal) - edge->side * edge->radius,
                                vec2_dot(relative.velocity, normal) - edge->side * edge->growth, inwards, slack);
    } else {
        count = crm_times_to_circle(relative, (circle){edge->radius, edge->side, edge->growth}, slack, horizon, times);
    }
    for (int i = 0; i < count; i++) {
        if (times[i] <= horizon && times[i] < INFINITY && counts(search, edge, times[i])) {
            return times[i];
        }
    }
    return INFINITY;
}

/* A gap and its derivatives, with a bound on the second that holds for `window`. */
typedef struct gap_sample {
    double gap, rate, acceleration, bound, window;
} gap_sample;

static gap_sample sample_turning(const wall_search *search, const feature *edge, double time)
{
    const wall *owner = search->owner;
    double spin = owner->def.spin;
    double window = greater(owner->leg_end - search->start - time, 0) + TURN_PAST_LEG / fabs(spin);
    path motion = path_after(search->motion, time);
    vec2 turn;
    path seen = crm_path_on_wall(owner, motion, search->start + time, &turn);
    vec2 velocity = vec2_sub(motion.velocity, hub_motion(owner, search->start + time).velocity);
    vec2 offset = vec2_sub(seen.position, edge->point);
    double pull = vec2_length(vec2_sub(motion.acceleration, owner->acceleration));
    double radius = edge->radius + edge->growth * time;
    if (edge->kind == FACE) {
        vec2 normal = vec2_scale(edge->direction, edge->side);
        double speed = vec2_length(velocity) + pull * window;
        double arm = vec2_length(vec2_sub(seen.position, owner->hub)) + speed * window;
        return (gap_sample){
            vec2_dot(offset, normal) - edge->side * radius, vec2_dot(seen.velocity, normal) - edge->side * edge->growth,
            vec2_dot(seen.acceleration, normal), pull + fabs(spin) * (2 * speed + fabs(spin) * arm), window};
    }
    /* The distance to a circle's centre is bounded more tightly by the motions that the world sees. */
    vec2 arm = vec2_rotate(vec2_sub(edge->point, owner->hub), turn);
    double speed = vec2_length(vec2_add_scaled(velocity, vec2_perp(arm), -spin));
    double distance = vec2_length(offset);
    double scale = greater(distance, edge->radius);
    pull += spin * spin * vec2_length(arm);
    window = lesser(window, scale / (speed + sqrt(scale * pull)));
    speed += pull * window;
    double factor = edge->side / edge->radius;
    return (gap_sample){
        0.5 * factor * (vec2_dot(offset, offset) - radius * radius),
        factor * (vec2_dot(offset, seen.velocity) - radius * edge->growth),
        factor * (vec2_dot(seen.velocity, seen.velocity) + vec2_dot(offset, seen.acceleration) -
                  edge->growth * edge->growth),
        (speed * speed + edge->growth * edge->growth + (distance + speed * window) * pull) / edge->radius, window};
}

/* For a turning feature: steps that the bound shows to be safe, which converge on a crossing as Newton's do. */
static double reach_by_steps(const wall_search *search, const feature *edge, double horizon, double slack, bool *unsure)
{
    double tolerance =
        ROUNDINGS(16) * (vec2_taxicab(edge->point) + vec2_taxicab(search->motion.position) + edge->radius);
    double time = 0;
    for (int step = 0; step < MOST_TURNING_STEPS; step++) {
        gap_sample at = sample_turning(search, edge, time);
        double rounding = tolerance + CLOCK_ROUNDING * fabs(at.rate) * (fabs(search->start) + time);
        bool closing = at.rate < -slack || (at.rate <= slack && at.acceleration < -LEAST_PRESSING * at.bound);
        if (at.gap <= rounding && closing && counts(search, edge, time)) {
            return time;
        }
        double safe = fabs(at.gap) > rounding
                          ? time_to_line(fabs(at.gap), at.gap > 0 ? at.rate : -at.rate, -at.bound, 0)
                          : time_to_line(ROUNDINGS_TO_CLEAR * rounding, fabs(at.rate), -at.bound, 0);
        time += lesser(safe, at.window);
        if (time > horizon) {
            return INFINITY;
        }
    }
    *unsure = true;
    return time;
}

double crm_time_to_piece(const wall_search *search, bool *unsure)
{
    const wall *owner = search->owner;
    feature features[MOST_FEATURES];
    size_t count = list_features(owner, search->piece, search->reach, search->end_reach, features);
    double speeds = vec2_taxicab(search->motion.velocity);
    if (owner->turns) {
        speeds += vec2_taxicab(crm_wall_velocity_at(owner, search->motion.position, search->start));
    }
    double slack = SPEED_SLACK * (speeds + vec2_taxicab(owner->def.velocity));
    double first = INFINITY;
    *unsure = false;
    for (size_t i = 0; i < count; i++) {
        if ((search->cleared >> i & 1) != 0) {
            continue;
        }
        feature *edge = &features[i];
        edge->growth = edge->side * search->growth;
        edge->side = search->leaving ? -edge->side : edge->side;
        double horizon = lesser(search->horizon, first * (1 + TIE_SLACK));
        bool gave_up = false;
        bool keeps_bearing = !owner->turns || (edge->kind != FACE && vec2_equal(edge->point, owner->hub));
        double time = keeps_bearing ? reach_exactly(search, edge, horizon, slack)
                                    : reach_by_steps(search, edge, horizon, slack, &gave_up);
        if (time < first) {
            first = time;
            *unsure = gave_up;
        }
    }
    return first;
}
