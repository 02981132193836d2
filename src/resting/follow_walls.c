/* Measures the contacts with walls anew in each substep, since walls curve, end and move. One thread does it all: the
 * lanes that it writes are too close together for more. */
#include "resting/solver.h"

/* One body's contacts with walls, at one time. The space's `gaps` are in the same order. */
typedef struct body_walls {
    wall_contact *contacts;
    size_t count;
    double time, duration; /* of a substep */
} body_walls;

/* The contact whose piece hides that of another, or else that one itself. */
static size_t find_hider(const tick_space *space, const body_walls *walls, size_t which, double radius)
{
    const wall_gap *gaps = space->gaps.items;
    for (size_t i = 0; i < walls->count; i++) {
        if (i != which && piece_blocks(space->world, &gaps[i]) &&
            wall_of(space->world, gaps[i].piece)->def.hinge == NULL &&
            crm_piece_is_hidden(space->world, &gaps[which], &gaps[i], radius, walls->time)) {
            return i;
        }
    }
    return which;
}

static void follow_wall(tick_space *space, const body_walls *walls, size_t which)
{
    const carom_world *world = space->world;
    wall_contact *at_wall = &walls->contacts[which];
    const wall_lane *lane = &at_wall->lane;
    solver_contact *contact = &space->contacts.items[at_wall->index];
    const wall_gap *near = &space->gaps.items[which];
    const wall *owner = wall_of(world, near->piece);
    if (UNLIKELY(owner->def.hinge != NULL)) { /* hinges.c takes it */
        space->velocities.items[contact->ends.b] = (float4){0};
        *lane->impulses[0] = *lane->impulses[1] = *lane->impulses[2] = *lane->bend = 0;
        *lane->gap = OUT_OF_REACH * contact->reach;
        return;
    }
    double radius = radius_at(world, space->slots.items[contact->ends.a], walls->time);
    double gap = near->at.distance - radius;
    double to_world = space->unit * world->derived.tick_rate;
    vec2 normal = near->at.normal;
    vec2 wall_velocity = {0, 0};
    if (wall_moves(owner)) {
        wall_velocity =
            crm_wall_velocity_at(owner, vec2_add_scaled(near->center, normal, near->at.distance), walls->time);
    }
    float4 own = space->velocities.items[contact->ends.a];
    vec2 velocity = vec2_sub((vec2){own[0] * to_world, own[1] * to_world}, wall_velocity);
    double approach = vec2_dot(velocity, normal);
    double sliding =
        vec2_cross(normal, owner->turns || !wall_moves(owner)
                               ? velocity
                               : vec2_add(velocity, vec2_sub(wall_velocity, hub_motion(owner, walls->time).velocity)));
    vec2 surface = UNLIKELY(owner->def.surface_speed != 0)
                       ? vec2_add(wall_velocity, crm_belt_velocity(world, near, walls->time))
                       : wall_velocity;
    space->velocities.items[contact->ends.b] =
        (float4){solver_speed(space, surface.x), solver_speed(space, surface.y), 0, 0};
    at_wall->wall_speed = -vec2_dot(wall_velocity, normal);
    *lane->normal_x = (float)normal.x;
    *lane->normal_y = (float)normal.y;
    *lane->gap = contact->gap = (float)(gap / space->unit);
    /* The bend is the normal speed that aims a ball along the chord of a curve, not its tangent. That keeps its energy.
     */
    double chord_angle = 0.5 * near->at.curvature * fabs(sliding) * walls->duration;
    *lane->bend = (float)(clamp(chord_angle, -MOST_CHORD_ANGLE, MOST_CHORD_ANGLE) * fabs(sliding) * space->to_speed);

    bool is_near = gap < CONTACT_MARGIN * radius + WALL_LOOKAHEAD_SUBSTEPS * fabs(approach) * walls->duration;
    const wall_contact *hider = &walls->contacts[is_near ? find_hider(space, walls, which, radius) : which];
    bool is_hidden = hider != at_wall;
    bool blocks = piece_blocks(world, near);
    at_wall->was_hidden |= is_hidden;
    /* A fast approach with no load is a hit, and is left to an event. Speed that neighbours add in this tick does not
     * count, nor does the swerve of a hollow wall into the ball's last straight path. */
    double own_approach = vec2_dot(vec2_sub(space->bodies.items[contact->ends.a].velocity, wall_velocity), normal);
    double swerve = at_wall->event_speed > 0 ? greater(near->at.curvature, 0) * sliding * sliding * tick_of(world) : 0;
    if (!is_hidden && blocks && lesser(approach, own_approach) > at_wall->event_speed + (gap < 0 ? swerve : 0) &&
        gap < WALL_LOOKAHEAD_SUBSTEPS * approach * walls->duration && *lane->impulses[0] == 0) {
        contact->left_out = true;
    }
    if (is_hidden || !blocks || contact->left_out) { /* it must not act, and a piece that hides it takes its load */
        for (int i = 0; i < 3; i++) {
            if (is_hidden && !space->contacts.items[hider->index].left_out) {
                *hider->lane.impulses[i] += *lane->impulses[i];
            }
            *lane->impulses[i] = 0;
        }
        *lane->gap = OUT_OF_REACH * contact->reach;
    }
    if (!blocks) { /* a ball that is passing through a one-way wall does not overlap it */
        contact->gap = contact->start_gap = contact->reach;
    }
}

void crm_follow_walls(tick_space *space, int step, int substeps)
{
    const carom_world *world = space->world;
    double duration = tick_of(world) / substeps;
    body_walls walls = {.time = world->clock.now + step * duration, .duration = duration};
    for (size_t first = 0; first < space->group_walls.count; first += walls.count) {
        walls.contacts = &space->wall_contacts.items[space->group_walls.items[first]];
        uint32_t index = walls.contacts->draft.ends.a;
        walls.count = space->bodies.items[index].end_contact - walls.contacts->index; /* they are its last */
        vec2 travel = {space->travels.items[index][0], space->travels.items[index][1]};
        for (size_t i = 0; i < walls.count; i++) {
            vec2 center = vec2_add_scaled(walls.contacts[i].center, travel, space->unit);
            space->gaps.items[i] = crm_gap_to_part(world, walls.contacts[i].draft.partner & ~PARTNER_WALL,
                                                   walls.contacts[i].part, center, walls.time);
        }
        for (size_t i = 0; i < walls.count; i++) {
            follow_wall(space, &walls, i);
        }
    }
}
