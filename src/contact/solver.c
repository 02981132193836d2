/* Sorting links into groups and colours, and following the walls, which is scalar work. */
#include "contact/solver.h"

#include "flight/thresholds.h"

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
    wall_lane (*lane_of)(tick_space *, const contact_link *);
    const uint32_t *links; /* of one body */
    size_t count;
    double time, duration;
} wall_step;

/* The touch that hides another, or that one itself. */
static size_t find_hider(const wall_step *step, size_t which, double radius)
{
    const wall_touch *touches = step->space->touches.items;
    for (size_t i = 0; i < step->count; i++) {
        if (i != which && touch_blocks(step->space->world, &touches[i]) &&
            crm_touch_is_hidden(step->space->world, &touches[which], &touches[i], radius, step->time)) {
            return i;
        }
    }
    return which;
}

static void follow_wall(const wall_step *step, size_t which)
{
    tick_space *space = step->space;
    const carom_world *world = space->world;
    contact_link *joint = &space->links.items[step->links[which]];
    wall_link *extra = &space->wall_links.items[joint->wall];
    const wall_touch *touch = &space->touches.items[which];
    const wall *owner = wall_of(world, touch->piece);
    wall_lane lane = step->lane_of(space, joint);
    double radius = world->balls[space->bodies.items[joint->a].slot].radius;
    double gap = touch->at.distance - radius;
    double to_world = space->unit * world->tick_rate;
    vec2 normal = touch->at.normal;
    vec2 surface = {0, 0};
    if (wall_moves(owner)) {
        surface = crm_wall_velocity_at(owner, vec2_add_scaled(touch->center, normal, touch->at.distance), step->time);
    }
    float4 own = space->velocities.items[joint->a];
    vec2 velocity = vec2_sub((vec2){own[0] * to_world, own[1] * to_world}, surface);
    double approach = vec2_dot(velocity, normal);
    double sliding =
        vec2_cross(normal, vec2_add(velocity, owner->turns ? (vec2){0, 0} : vec2_sub(surface, owner->def.velocity)));
    space->velocities.items[space->bodies.count + joint->wall] =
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
    bool blocks = touch_blocks(world, touch);
    /* Only the speed that the ball came with counts: what its neighbours add, the wall must bear. */
    double own_approach = vec2_dot(vec2_sub(space->bodies.items[joint->a].velocity, surface), normal);
    /* Nor is it a hit that a hollow wall has curved into the straight path of the last tick. */
    double swerve = extra->event_speed > 0 ? greater(touch->at.curvature, 0) * sliding * sliding * tick_of(world) : 0;
    if (hider == which && blocks && lesser(approach, own_approach) > extra->event_speed + (gap < 0 ? swerve : 0) &&
        gap < 2 * approach * step->duration && *lane.impulses[0] == 0) {
        joint->left_out = true;
    }
    if (hider != which || !blocks || joint->left_out) {
        wall_lane heir = step->lane_of(space, &space->links.items[step->links[hider]]);
        hand_over(&lane, hider != which && !space->links.items[step->links[hider]].left_out ? &heir : NULL);
        *lane.gap = OUT_OF_REACH * joint->reach;
    }
    if (!blocks) {
        joint->gap = joint->start_gap = joint->reach;
    }
}

void crm_follow_walls(tick_space *space, int step, int substeps,
                      wall_lane (*lane_of)(tick_space *, const contact_link *))
{
    const carom_world *world = space->world;
    double duration = tick_of(world) / substeps;
    wall_step now = {space, lane_of, NULL, 0, world->clock.now + step * duration, duration};
    for (size_t first = 0; first < space->group_walls.count; first += now.count) {
        now.links = space->group_walls.items + first;
        uint32_t index = space->links.items[now.links[0]].a;
        float4 travel = space->travels.items[index];
        for (now.count = 0; first + now.count < space->group_walls.count; now.count++) {
            const contact_link *joint = &space->links.items[now.links[now.count]];
            if (joint->a != index) {
                break;
            }
            vec2 center =
                vec2_add_scaled(space->wall_links.items[joint->wall].center, (vec2){travel[0], travel[1]}, space->unit);
            space->touches.items[now.count] = touch_piece_at(world, joint->partner & ~PARTNER_WALL, center, now.time);
        }
        for (size_t i = 0; i < now.count; i++) {
            follow_wall(&now, i);
        }
    }
}

static void color_links(tick_space *space, uint32_t index, solver_group *group, uint32_t *pair_colors)
{
    body *bodies = space->bodies.items;
    uint32_t wall_color = 0;
    for (uint32_t i = bodies[index].first_link; i < bodies[index].end_link; i++) {
        contact_link *joint = &space->links.items[i];
        group->rolls |= joint->rolling_resistance > 0;
        group->has_deep_link |= joint->gap < -0.25F * joint->smaller;
        if (joint->b == 0) {
            uint32_t color = wall_color < LAST_COLOR ? wall_color++ : LAST_COLOR;
            joint->place = group->wall_colors[color]++ * COLOR_COUNT + color;
            space->group_walls.items[space->group_walls.count++] = i;
            continue;
        }
        uint32_t color = (uint32_t)__builtin_ctz(~(bodies[index].colors | bodies[joint->b].colors) | 1U << LAST_COLOR);
        bodies[index].colors |= 1U << color;
        bodies[joint->b].colors |= 1U << color;
        joint->place = pair_colors[color]++ * COLOR_COUNT + color;
        space->group_links.items[space->group_links.count++] = i;
    }
}

static void solve_group(tick_space *space, int number)
{
    solver_group group;
    memset(&group, 0, offsetof(solver_group, marks) + sizeof *group.marks);
    group.substeps = substeps_of_group(number);
    space->group_bodies.count = space->group_links.count = space->group_walls.count = 0;
    for (int i = 0; i < space->share_count; i++) {
        group_mark *mark = &group.marks[i + 1];
        *mark = mark[-1];
        for (uint32_t index = space->shares[i].first_body; index < space->shares[i].end_body; index++) {
            if (island_of(space, index)->group == number) {
                space->group_bodies.items[space->group_bodies.count++] = index;
                color_links(space, index, &group, mark->pair_colors);
            }
        }
        mark->bodies = (uint32_t)space->group_bodies.count;
        mark->links = (uint32_t)space->group_links.count;
    }
    space->world->work += (space->group_links.count + 4 * space->group_walls.count) * (size_t)group.substeps / 16;
#ifdef CAROM_HAVE_AVX2
    if (space->world->settings.simd && processor_has_avx2()) {
        crm_solve_group_avx2(space, &group);
        return;
    }
#endif
    crm_solve_group_portable(space, &group);
}

static void start_rows(void *context, int number)
{
    tick_space *space = context;
    const carom_world *world = space->world;
    for (uint32_t index = space->shares[number].first_body; index < space->shares[number].end_body; index++) {
        const body *self = &space->bodies.items[index];
        const ball_details *details = &world->details[self->slot];
        vec2 velocity = vec2_sub(self->velocity, island_of(space, index)->drift);
        double rim_speed = details->spin * world->balls[self->slot].radius;
        space->velocities.items[index] = (float4){solver_speed(space, velocity.x), solver_speed(space, velocity.y),
                                                  solver_speed(space, rim_speed), (float)(1 / details->inertia)};
        space->travels.items[index] = (float4){0};
    }
}

void crm_solve_links(tick_space *space)
{
    carom_world *world = space->world;
    memory *heap = &world->heap;
    size_t count = space->bodies.count;
    if (!ARRAY_RESERVE(heap, space->velocities, count + space->wall_links.count) ||
        !ARRAY_RESERVE(heap, space->travels, count) || !ARRAY_RESERVE(heap, space->group_bodies, count) ||
        !ARRAY_RESERVE(heap, space->footings, world->surface.present ? count : 0) ||
        !ARRAY_RESERVE(heap, space->group_links, space->links.count + 1) ||
        !ARRAY_RESERVE(heap, space->group_walls, space->wall_links.count + 1)) {
        space->failed = true;
        return;
    }
    space->velocities.items[0] = (float4){0};
    space->travels.items[0] = (float4){0};
    crm_share_job(space->crew, start_rows, space);
    if (world->surface.present) {
        crm_lay_on_surface(space);
    }
    unsigned used = 0;
    for (size_t i = 0; i < space->islands.count; i++) {
        used |= 1U << space->islands.items[i].group;
    }
    for (int number = 0; number < GROUP_COUNT && !space->failed; number++) {
        if ((used >> number & 1) != 0) {
            solve_group(space, number);
        }
    }
}
