/* Hinged walls in lasting contact. The solver takes each as one more body, which only turns. */
#include "detect/wall_legs.h"
#include "math/trig.h"
#include "resting/solver.h"

static uint32_t hinge_of(tick_space *space, wall *subject, uint32_t index)
{
    carom_world *world = space->world;
    uint32_t number = (uint32_t)space->hinges.count;
    while (number > 0 && space->hinges.items[number - 1].subject != subject) {
        number--;
    }
    if (number > 0) {
        return number - 1;
    }
    carom_wall_def def = crm_wall_now(world, subject);
    solver_hinge fresh = {subject,
                          index,
                          space->unit * space->unit / def.hinge->inertia,
                          (def.spin + subject->spin_surplus) * tick_of(world),
                          0,
                          -room_to_turn(&def, -1),
                          room_to_turn(&def, 1)};
    space->failed |= !ARRAY_PUSH(&world->heap, space->hinges, fresh);
    return (uint32_t)space->hinges.count - 1;
}

typedef struct sleeper_search {
    carom_world *world;
    uint32_t piece;
} sleeper_search;

static void wake_if_on_piece(void *context, uint32_t slot)
{
    const sleeper_search *search = context;
    carom_world *world = search->world;
    if (state_of(world, slot) == CAROM_BALL_ASLEEP && !ball_is_free(&world->balls[slot]) &&
        crm_gap_to_piece(world, search->piece, world->balls[slot].position).at.distance <
            world->balls[slot].radius * (1 + SLEEPER_GAP)) {
        crm_wake_around(world, slot, SIZE_MAX);
    }
}

bool crm_find_hinges(tick_space *space)
{
    carom_world *world = space->world;
    for (uint32_t i = 0; i < space->wall_contacts.count && !space->failed; i++) {
        const solver_contact *draft = &space->wall_contacts.items[i].draft;
        wall *subject = wall_of(world, draft->partner & ~PARTNER_WALL);
        if (UNLIKELY(subject->def.hinge != NULL)) {
            hinge_contact fresh = {.wall_contact = i, .hinge = hinge_of(space, subject, draft->ends.a)};
            space->failed |= !ARRAY_PUSH(&world->heap, space->hinge_contacts, fresh);
        }
    }

    /* All that lies on a wall must be awake while anything else does. */
    size_t resting = world->census.asleep + world->census.pinned;
    for (size_t i = 0; i < space->hinges.count && resting > 0; i++) {
        const wall *subject = space->hinges.items[i].subject;
        for (uint32_t piece = subject->first_piece; piece < subject->first_piece + subject->piece_count; piece++) {
            crm_visit_balls(world, crm_piece_sweep(subject, &world->pieces.items[piece]), wake_if_on_piece,
                            &(sleeper_search){world, piece});
        }
    }
    return !space->failed && resting == world->census.asleep + world->census.pinned;
}

static solver_contact *contact_of(const tick_space *space, const hinge_contact *at_hinge)
{
    return &space->contacts.items[space->wall_contacts.items[at_hinge->wall_contact].index];
}

static bool is_in_group(const tick_space *space, const solver_group *group, const solver_hinge *hinge)
{
    return island_of(space, hinge->body)->group == group->number;
}

/* The spin that its stops allow in the next substep. */
static double stopped_spin(const solver_hinge *hinge, double spin, double substeps)
{
    return clamp(spin, (hinge->least_turn - hinge->turn) * substeps, (hinge->most_turn - hinge->turn) * substeps);
}

static void measure_contact(const tick_space *space, hinge_contact *at_hinge, double time)
{
    const carom_world *world = space->world;
    const wall_contact *at_wall = &space->wall_contacts.items[at_hinge->wall_contact];
    const solver_hinge *hinge = &space->hinges.items[at_hinge->hinge];
    const solver_contact *contact = contact_of(space, at_hinge);
    float4 travel = space->travels.items[contact->ends.a];
    vec2 arm =
        vec2_add_scaled(vec2_sub(at_wall->center, hinge->subject->hub), (vec2){travel[0], travel[1]}, space->unit);
    vec2 turn = crm_direction(hinge->turn);
    wall_gap near = crm_gap_to_part(world, contact->partner & ~PARTNER_WALL, at_wall->part,
                                    vec2_add(hinge->subject->hub, vec2_unrotate(arm, turn)), world->clock.now);
    at_hinge->normal = vec2_rotate(near.at.normal, turn);
    at_hinge->lever = vec2_scale(vec2_perp(vec2_add_scaled(arm, at_hinge->normal, near.at.distance)), 1 / space->unit);
    at_hinge->belt = vec2_scale(vec2_rotate(crm_belt_velocity(world, &near, world->clock.now), turn), space->to_speed);
    at_hinge->gap = (near.at.distance - radius_at(world, space->slots.items[contact->ends.a], time)) / space->unit;
    at_hinge->gap = piece_blocks(world, &near) ? at_hinge->gap : OUT_OF_REACH;
}

/* A fast approach with no load is a hit, and is left to an event. */
static void start_contact(const tick_space *space, hinge_contact *at_hinge, int substeps)
{
    const wall_contact *at_wall = &space->wall_contacts.items[at_hinge->wall_contact];
    solver_contact *contact = contact_of(space, at_hinge);
    float4 own = space->velocities.items[contact->ends.a];
    vec2 velocity =
        vec2_add_scaled((vec2){own[0], own[1]}, at_hinge->lever, -space->hinges.items[at_hinge->hinge].spin);
    contact->left_out =
        contact->normal_impulse == 0 && vec2_dot(velocity, at_hinge->normal) > at_wall->event_speed * space->to_speed;
    at_hinge->impulses[0] = (double)contact->normal_impulse / substeps;
    at_hinge->impulses[1] = (double)contact->tangent_impulse / substeps;
    at_hinge->impulses[2] = (double)contact->rolling_impulse / substeps;
}

void crm_follow_hinges(tick_space *space, const solver_group *group, int step)
{
    for (size_t place = 0; step > 0 && place < space->hinges.count; place++) {
        solver_hinge *hinge = &space->hinges.items[place];
        if (is_in_group(space, group, hinge)) {
            hinge->turn += stopped_spin(hinge, hinge->spin, group->substeps) / group->substeps;
        }
    }
    double time = space->world->clock.now + tick_of(space->world) * step / group->substeps;
    for (size_t i = 0; i < space->hinge_contacts.count; i++) {
        hinge_contact *at_hinge = &space->hinge_contacts.items[i];
        if (is_in_group(space, group, &space->hinges.items[at_hinge->hinge])) {
            measure_contact(space, at_hinge, time);
            if (step == 0) {
                start_contact(space, at_hinge, group->substeps);
            }
        }
    }
}

/* One contact as it is solved. Impulses are over the ball's mass. */
typedef struct leaning {
    hinge_contact *at_hinge;
    solver_hinge *hinge;
    float4 *row;
    double mass, substeps;
} leaning;

/* The ball's velocity past the wall, along a direction. */
static double speed_along(const leaning *on, vec2 direction)
{
    vec2 surface = vec2_add_scaled(on->at_hinge->belt, on->at_hinge->lever,
                                   stopped_spin(on->hinge, on->hinge->spin, on->substeps));
    return vec2_dot(vec2_sub((vec2){(*on->row)[0], (*on->row)[1]}, surface), direction);
}

/* The wall's inverse mass along a direction, in the ball's. It has none if it stays at a stop under about this impulse.
 */
static double give_along(const leaning *on, vec2 direction, double impulse)
{
    double arm = vec2_dot(on->at_hinge->lever, direction);
    double jolt = on->mass * arm * on->hinge->inverse_inertia;
    bool stays = stopped_spin(on->hinge, on->hinge->spin + impulse * jolt, on->substeps) ==
                 stopped_spin(on->hinge, on->hinge->spin, on->substeps);
    return stays && impulse != 0 ? 0 : jolt * arm;
}

static void push_along(const leaning *on, vec2 direction, double impulse)
{
    *on->row -= (float4){(float)(direction.x * impulse), (float)(direction.y * impulse), 0, 0};
    on->hinge->spin += impulse * on->mass * vec2_dot(on->at_hinge->lever, direction) * on->hinge->inverse_inertia;
}

/* Changes an impulse within its bounds, and returns the change. A warm start gives all of it again. */
static double adjust(double *impulse, double change, double least, double most, pass stage)
{
    double before = stage == WARM ? 0 : *impulse;
    *impulse = stage == WARM ? *impulse : clamp(*impulse + change, least, most);
    return *impulse - before;
}

static void solve_contact(const tick_space *space, const leaning *on, softness soft, pass stage)
{
    const solver_contact *contact = contact_of(space, on->at_hinge);
    double *impulses = on->at_hinge->impulses;
    vec2 normal = on->at_hinge->normal;
    double approach = speed_along(on, normal) + swelling_at(space, contact);
    double most_parting =
        2 * MOST_PARTING_SPEED * contact->reach * tick_of(space->world) * space->world->derived.natural_rate;
    double change = normal_change(soft, stage, approach, on->at_hinge->gap, impulses[0], most_parting, 1);
    change = normal_change(soft, stage, approach, on->at_hinge->gap, impulses[0], most_parting,
                           1 + give_along(on, normal, change));
    push_along(on, normal, adjust(&impulses[0], change, 0, INFINITY, stage));

    double inverse_inertia = (*on->row)[3];
    double slip = speed_along(on, vec2_perp(normal)) + (*on->row)[2];
    double most = contact->friction * impulses[0];
    change = adjust(&impulses[1], slip / (1 + inverse_inertia + give_along(on, vec2_perp(normal), slip)), -most, most,
                    stage);
    push_along(on, vec2_perp(normal), change);
    (*on->row)[2] -= (float)(change * inverse_inertia);

    double roll = (*on->row)[2] - stopped_spin(on->hinge, on->hinge->spin, on->substeps) * contact->reach;
    most = contact->rolling_resistance * impulses[0];
    change = adjust(&impulses[2],
                    roll / (inverse_inertia + on->mass * contact->reach * contact->reach * on->hinge->inverse_inertia),
                    -most, most, stage);
    (*on->row)[2] -= (float)(change * inverse_inertia);
    on->hinge->spin += change * on->mass * contact->reach * on->hinge->inverse_inertia;
}

void crm_solve_hinges(tick_space *space, const solver_group *group, softness soft, pass stage)
{
    for (size_t place = 0; stage == WARM && place < space->hinges.count; place++) {
        solver_hinge *hinge = &space->hinges.items[place];
        hinge->spin =
            is_in_group(space, group, hinge) ? stopped_spin(hinge, hinge->spin, group->substeps) : hinge->spin;
    }
    for (size_t i = 0; i < space->hinge_contacts.count; i++) {
        hinge_contact *at_hinge = &space->hinge_contacts.items[i];
        const solver_contact *contact = contact_of(space, at_hinge);
        leaning on = {at_hinge, &space->hinges.items[at_hinge->hinge], &space->velocities.items[contact->ends.a],
                      space->bodies.items[contact->ends.a].mass, group->substeps};
        if (is_in_group(space, group, on.hinge) && !contact->left_out) {
            solve_contact(space, &on, soft, stage);
        }
    }
}

void crm_finish_hinges(tick_space *space, const solver_group *group)
{
    for (size_t i = 0; i < space->hinge_contacts.count; i++) {
        const hinge_contact *at_hinge = &space->hinge_contacts.items[i];
        solver_hinge *hinge = &space->hinges.items[at_hinge->hinge];
        solver_contact *contact = contact_of(space, at_hinge);
        if (is_in_group(space, group, hinge)) {
            hinge->spin = stopped_spin(hinge, hinge->spin, group->substeps);
            contact->gap = (float)lesser(at_hinge->gap, contact->reach);
            contact->start_gap = at_hinge->gap < OUT_OF_REACH ? contact->start_gap : contact->reach;
            contact->normal_impulse = (float)(at_hinge->impulses[0] * group->substeps);
            contact->tangent_impulse = (float)(at_hinge->impulses[1] * group->substeps);
            contact->rolling_impulse = (float)(at_hinge->impulses[2] * group->substeps);
        }
    }
}

void crm_weigh_hinges(const tick_space *space)
{
    double calm = CALM_SPEED * tick_of(space->world) * space->world->derived.natural_rate;
    for (size_t i = 0; i < space->hinge_contacts.count; i++) {
        const hinge_contact *at_hinge = &space->hinge_contacts.items[i];
        const solver_contact *contact = contact_of(space, at_hinge);
        double speed =
            fabs(space->hinges.items[at_hinge->hinge].spin) * (vec2_length(at_hinge->lever) + contact->reach);
        island_of(space, contact->ends.a)->driven = true;
        set_mark(space, contact->ends.a, speed > calm * contact->reach ? MARK_ON_MOVING_WALL : 0);
    }
}

void crm_store_hinges(const tick_space *space)
{
    carom_world *world = space->world;
    for (size_t place = 0; place < space->hinges.count; place++) {
        const solver_hinge *hinge = &space->hinges.items[place];
        wall *subject = hinge->subject;
        bool is_held = false;
        for (size_t i = 0; i < space->hinge_contacts.count; i++) {
            const hinge_contact *at_hinge = &space->hinge_contacts.items[i];
            is_held |= &space->hinges.items[at_hinge->hinge] == hinge &&
                       is_marked(space, contact_of(space, at_hinge)->ends.a, MARK_IN_CONTACT);
        }
        if (!is_held) { /* its balls fly from the tick's start, and so it goes on as it was */
            continue;
        }
        double rate = island_of(space, hinge->body)->restless ? world->derived.tick_rate : 0;
        if (wall_moves(subject) || subject->spin_surplus != 0 ||
            (rate != 0 && (hinge->turn != 0 || hinge->spin != 0))) {
            crm_begin_wall_change(world, subject);
            subject->def.spin = hinge->turn * rate;
            subject->spin_surplus = (hinge->spin - hinge->turn) * rate;
            crm_end_wall_change(world, subject);
        }
    }
}
