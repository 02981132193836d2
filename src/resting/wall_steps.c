/* Following the walls from one substep to the next, which is scalar work. One thread does it all: the lanes that it
 * writes are too close together to share. */
#include "handover/budget.h"
#include "resting/solver.h"

/* The gap of a wall link that is not to act, in radii. */
#define OUT_OF_REACH 1e12F

static void hand_over(const wall_lane *from, const wall_lane *to)
{
    for (int i = 0; i < 3; i++) {
        if (to != NULL) {
            *to->impulses[i] += *from->impulses[i];
        }
        *from->impulses[i] = 0;
    }
}

typedef struct wall_step {
    tick_space *space;
    lane_finder lane_of;
    const void *solving;
    const uint32_t *links; /* of one body, in `wall_links` */
    size_t count;
    double time, duration;
} wall_step;

/* The touch that hides another, or that one itself. */
static size_t find_hider(const wall_step *step, size_t which, double radius)
{
    const wall_gap *touches = step->space->touches.items;
    for (size_t i = 0; i < step->count; i++) {
        if (i != which && piece_blocks(step->space->world, &touches[i]) &&
            crm_piece_is_hidden(step->space->world, &touches[which], &touches[i], radius, step->time)) {
            return i;
        }
    }
    return which;
}

static void follow_wall(const wall_step *step, size_t which)
{
    tick_space *space = step->space;
    const carom_world *world = space->world;
    wall_link *extra = &space->wall_links.items[step->links[which]];
    contact_link *joint = &space->links.items[extra->link];
    const wall_gap *touch = &space->touches.items[which];
    const wall *owner = wall_of(world, touch->piece);
    wall_lane lane = step->lane_of(step->solving, extra);
    double radius = ball_of_body(space, joint->ends.a)->radius;
    double gap = touch->at.distance - radius;
    double to_world = space->unit * world->derived.tick_rate;
    vec2 normal = touch->at.normal;
    vec2 surface = {0, 0};
    if (wall_moves(owner)) {
        surface = crm_wall_velocity_at(owner, vec2_add_scaled(touch->center, normal, touch->at.distance), step->time);
    }
    float4 own = space->velocities.items[joint->ends.a];
    vec2 velocity = vec2_sub((vec2){own[0] * to_world, own[1] * to_world}, surface);
    double approach = vec2_dot(velocity, normal);
    double sliding =
        vec2_cross(normal, vec2_add(velocity, owner->turns ? (vec2){0, 0} : vec2_sub(surface, owner->def.velocity)));
    space->velocities.items[joint->ends.b] =
        (float4){solver_speed(space, surface.x), solver_speed(space, surface.y), 0, 0};
    extra->push = -vec2_dot(surface, normal);
    *lane.normal_x = (float)normal.x;
    *lane.normal_y = (float)normal.y;
    *lane.gap = joint->gap = (float)(gap / space->unit);
    /* Aiming along the chord of a curve, not its tangent, keeps the energy of a ball that slides round it. */
    *lane.bend = (float)(clamp(0.5 * touch->at.curvature * fabs(sliding) * step->duration, -0.25, 0.25) *
                         fabs(sliding) * space->to_speed);

    bool is_near = gap < CONTACT_MARGIN * radius + 2 * fabs(approach) * step->duration;
    size_t hider = is_near ? find_hider(step, which, radius) : which;
    bool blocks = piece_blocks(world, touch);
    extra->was_hidden |= hider != which;
    /* Only the speed that the ball came with counts: what its neighbours add, the wall must bear. */
    double own_approach = vec2_dot(vec2_sub(space->bodies.items[joint->ends.a].velocity, surface), normal);
    /* Nor is it a hit that a hollow wall has curved into the straight path of the last tick. */
    double swerve = extra->event_speed > 0 ? greater(touch->at.curvature, 0) * sliding * sliding * tick_of(world) : 0;
    if (hider == which && blocks && lesser(approach, own_approach) > extra->event_speed + (gap < 0 ? swerve : 0) &&
        gap < 2 * approach * step->duration && *lane.impulses[0] == 0) {
        joint->left_out = true;
    }
    if (hider != which || !blocks || joint->left_out) {
        const wall_link *hiding = &space->wall_links.items[step->links[hider]];
        wall_lane heir = step->lane_of(step->solving, hiding);
        hand_over(&lane, hider != which && !space->links.items[hiding->link].left_out ? &heir : NULL);
        *lane.gap = OUT_OF_REACH * joint->reach;
    }
    if (!blocks) {
        joint->gap = joint->start_gap = joint->reach;
    }
}

void crm_follow_walls(tick_space *space, int step, int substeps, lane_finder lane_of, const void *solving)
{
    const carom_world *world = space->world;
    double duration = tick_of(world) / substeps;
    wall_step now = {space, lane_of, solving, NULL, 0, world->clock.now + step * duration, duration};
    for (size_t first = 0; first < space->group_walls.count; first += now.count) {
        now.links = space->group_walls.items + first;
        uint32_t index = space->wall_links.items[now.links[0]].draft.ends.a;
        float4 travel = space->travels.items[index];
        for (now.count = 0; first + now.count < space->group_walls.count; now.count++) {
            const wall_link *extra = &space->wall_links.items[now.links[now.count]];
            if (extra->draft.ends.a != index) {
                break;
            }
            vec2 center = vec2_add_scaled(extra->center, (vec2){travel[0], travel[1]}, space->unit);
            space->touches.items[now.count] =
                gap_to_piece_at(world, extra->draft.partner & ~PARTNER_WALL, center, now.time);
        }
        for (size_t i = 0; i < now.count; i++) {
            follow_wall(&now, i);
        }
    }
}
