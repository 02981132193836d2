/* Changing balls. */
#include "handover/budget.h"
#include "impact/impact.h"
#include "parts/hold.h"
#include "report/sensor.h"
#include "report/touches.h"
#include "world/room.h"

#include <inttypes.h>

enum {
    LABEL_FIELDS =
        CAROM_BALL_ANGLE | CAROM_BALL_ORIENTATION | CAROM_BALL_COLOR | CAROM_BALL_USER_DATA | CAROM_BALL_NAME,
    PLACE_FIELDS =
        CAROM_BALL_POSITION | CAROM_BALL_RADIUS | CAROM_BALL_LAYERS | CAROM_BALL_COLLIDES_WITH | CAROM_BALL_HEIGHT,
};

static disc changed_disc(const carom_world *world, uint32_t slot, const carom_ball_def *def, uint32_t fields)
{
    disc shape = disc_of(world, slot);
    TAKE_IF(CAROM_BALL_POSITION, shape.position, wrap_position(world, def->position));
    TAKE_IF(CAROM_BALL_RADIUS, shape.radius, def->radius);
    TAKE_IF(CAROM_BALL_LAYERS, shape.layers, def->layers);
    TAKE_IF(CAROM_BALL_COLLIDES_WITH, shape.collides_with, def->collides_with);
    shape.level =
        level_of_center(world, shape.radius, (fields & CAROM_BALL_HEIGHT) != 0 ? def->height : ball_height(world, slot),
                        shape.level == 0);
    return shape;
}

static void store_label(carom_world *world, uint32_t slot, const carom_ball_def *def, uint32_t fields)
{
    TAKE_IF(CAROM_BALL_ANGLE, world->details[slot].angle_offset,
            def->angle - world->details[slot].spin * world->clock.now + crm_angle_lost(world, slot));
    if (world->courses != NULL) {
        TAKE_IF(CAROM_BALL_ORIENTATION, world->courses[slot].orientation,
                crm_chain_turns(def->orientation, reverse_turn(crm_turn_since_event(world, slot))));
    }
    if (world->labels != NULL) {
        TAKE_IF(CAROM_BALL_COLOR, world->labels[slot].color, def->color);
        TAKE_IF(CAROM_BALL_USER_DATA, world->labels[slot].user_data, def->user_data);
    }
}

/* `place` is NULL if the ball keeps its place and size. */
static void store_motion(carom_world *world, uint32_t slot, const carom_ball_def *def, uint32_t fields,
                         const placement *place)
{
    ball *subject = &world->balls[slot];
    ball_details *details = &world->details[slot];
    crm_let_go(world, slot);
    crm_disturb(world, slot);
    bring_up_to_date(world, subject);
    bool takes_off = (fields & CAROM_BALL_VERTICAL_SPEED) != 0 && def->vertical_speed != 0;
    if (ball_is_supported(subject) && (takes_off || (place != NULL && !place->in_pile))) {
        crm_release_ball(world, slot);
    }
    crm_count_ball(world, slot, -1);
    if (place != NULL) {
        crm_note_placing(world, slot, place->displaced);
        crm_unindex_ball(world, slot);
        crm_store_place(world, subject, place->shape.position);
        subject->radius = place->shape.radius;
        details->layering = (layering){place->shape.layers, place->shape.collides_with};
    }
    TAKE_IF(CAROM_BALL_VELOCITY, subject->velocity, crm_limit_speed(world, def->velocity));
    TAKE_IF(CAROM_BALL_MASS, subject->mass, def->mass);
    TAKE_IF(CAROM_BALL_INERTIA, details->inertia, def->inertia);
    TAKE_IF(CAROM_BALL_RESTITUTION, details->material.restitution, def->restitution);
    TAKE_IF(CAROM_BALL_FRICTION, details->material.friction, def->friction);
    TAKE_IF(CAROM_BALL_ROLLING_RESISTANCE, details->material.rolling_resistance, def->rolling_resistance);
    if ((fields & CAROM_BALL_SPIN) != 0) {
        set_spin(world, slot, def->spin.z);
    }
    if (world->courses != NULL) {
        TAKE_IF(CAROM_BALL_SPIN, world->courses[slot].tumble, tumble_to_store(world, (vec2){def->spin.x, def->spin.y}));
        TAKE_IF(CAROM_BALL_HEIGHT, world->courses[slot].height, def->height + 0.0);
        TAKE_IF(CAROM_BALL_VERTICAL_SPEED, world->courses[slot].vertical_speed, def->vertical_speed + 0.0);
        world->courses[slot].is_in_space |= world->has_levels && place != NULL && world->courses[slot].height != 0;
    }
    TAKE_IF(CAROM_BALL_PUCK, subject->flags, (uint8_t)((subject->flags & ~BALL_PUCK) | (def->puck ? BALL_PUCK : 0)));
    if (world->traits != NULL) {
        crm_store_traits(world, slot, def, fields);
    }
    crm_count_ball(world, slot, 1);
    renew_segment(world, slot);
    if (place == NULL && (fields & GROWTH_FIELDS) != 0) {
        crm_unindex_ball(world, slot);
    }
    if (place != NULL || (fields & GROWTH_FIELDS) != 0) {
        crm_index_ball(world, slot);
    }
    if (ball_is_supported(subject)) {
        ball_support *support = &world->supports[slot];
        crm_support_ball(world, slot);
        support->planned_end = place != NULL ? subject->position : support->planned_end;
        if ((fields & CAROM_BALL_VELOCITY) != 0) {
            support->surplus = support->gain = (vec2){0, 0};
            support->stalled = false;
        }
    }
}

typedef struct departure {
    vec2 velocity;
    double least_speed, radius;
    bool is_clear;
} departure;

static void check_departure(void *context, obstacle found, uint32_t slot)
{
    departure *leaving = context;
    leaving->is_clear &= slot == 0 && found.gap > -LEANING_OVERLAP * leaving->radius &&
                         vec2_dot(leaving->velocity, found.away) > leaving->least_speed;
}

/* A supported ball that is thrown clear of its walls flies exactly from now on, not from the next tick. */
static void release_if_thrown(carom_world *world, uint32_t slot)
{
    disc shape = disc_of(world, slot);
    departure leaving = {world->balls[slot].velocity, rest_speed(world, shape.radius), shape.radius, true};
    world->scratch.marks[slot] = 1;
    crm_visit_obstacles(&(surroundings){.world = world}, &shape, TOUCH_GAP * shape.radius, check_departure, &leaving);
    world->scratch.marks[slot] = 0;
    for (uint32_t side = 0; world->derived.boxed && side < SIDE_COUNT; side++) {
        nearest found = crm_nearest_on_piece(&world->pieces.items[side], shape.position);
        if (found.distance < shape.radius * (1 + TOUCH_GAP)) {
            check_departure(&leaving, (obstacle){vec2_negate(found.normal), found.distance - shape.radius}, 0);
        }
    }
    if (leaving.is_clear) {
        crm_release_ball(world, slot);
    }
}

/* A change to the chosen fields of several balls, which is made to all or to none. */
typedef struct change {
    uint32_t *slots;
    size_t count;
    uint32_t fields;
    const carom_ball_def *def;       /* the new values for one ball, */
    const carom_ball_arrays *arrays; /* or for each of many */
} change;

#define WRITABLE_ARRAYS(X)                                        \
    X(positions, position, CAROM_BALL_POSITION)                   \
    X(velocities, velocity, CAROM_BALL_VELOCITY)                  \
    X(spins, spin, CAROM_BALL_SPIN)                               \
    X(angles, angle, CAROM_BALL_ANGLE)                            \
    X(radii, radius, CAROM_BALL_RADIUS)                           \
    X(masses, mass, CAROM_BALL_MASS)                              \
    X(colors, color, CAROM_BALL_COLOR)                            \
    X(user_data, user_data, CAROM_BALL_USER_DATA)                 \
    X(heights, height, CAROM_BALL_HEIGHT)                         \
    X(vertical_speeds, vertical_speed, CAROM_BALL_VERTICAL_SPEED) \
    X(orientations, orientation, CAROM_BALL_ORIENTATION)

static uint32_t fields_in(const carom_ball_arrays *arrays)
{
#define FIELD_IF_GIVEN(array, member, field) | (arrays->array != NULL ? (uint32_t)(field) : 0)
    return 0 WRITABLE_ARRAYS(FIELD_IF_GIVEN);
}

static carom_ball_def def_of(const change *asked, size_t row)
{
    if (asked->def != NULL) {
        return *asked->def;
    }
    carom_ball_def def = {0};
    uint32_t fields = asked->fields;
#define TAKE_ROW(array, member, field) TAKE_IF(field, def.member, asked->arrays->array[row]);
    WRITABLE_ARRAYS(TAKE_ROW)
    return def;
}

static carom_status plan_change(carom_world *world, const change *asked, room_plan *plan, double *rate)
{
    bool places = (asked->fields & PLACE_FIELDS) != 0;
    if (!crm_need_grid(world) || (places && !ARRAY_RESERVE(&world->heap, plan->places, asked->count))) {
        return crm_out_of_memory();
    }
    for (size_t i = 0; i < asked->count; i++) {
        uint32_t slot = asked->slots[i];
        carom_ball_def def = def_of(asked, i);
        disc shape = changed_disc(world, slot, &def, asked->fields);
        TRY(crm_check_may_fly(world, &def, asked->fields));
        TRY_MEMORY(crm_need_arrays_for(world, &def, asked->fields));
        *rate =
            greater(*rate, (asked->fields & CAROM_BALL_VELOCITY) != 0 ? vec2_taxicab(def.velocity) / shape.radius : 0);
        if (places) {
            TRY(crm_check_fit(&world->settings, shape.position, shape.radius));
            TRY(crm_check_headroom(world, &shape));
            bool stays = state_of(world, slot) != CAROM_BALL_FREE &&
                         vec2_equal(shape.position, ball_place(world, slot)) &&
                         shape.level <= (has_playfield(world) ? NEGLIGIBLE : shape.radius);
            bool excused = stays && shape.radius <= ball_radius(world, slot);
            bool in_pile = stays && !ball_is_free(&world->balls[slot]);
            plan->places.items[plan->places.count++] = (placement){shape, slot, in_pile, excused, false};
        }
    }
    return places ? crm_plan_room(world, plan) : CAROM_OK;
}

static void store_change(carom_world *world, const change *asked, const room_plan *plan)
{
    bool moves = (asked->fields & ~(uint32_t)LABEL_FIELDS) != 0;
    for (size_t i = 0; i < asked->count; i++) {
        carom_ball_def def = def_of(asked, i);
        if (moves) {
            store_motion(world, asked->slots[i], &def, asked->fields, plan->asked > 0 ? &plan->places.items[i] : NULL);
        }
        store_label(world, asked->slots[i], &def, asked->fields);
    }
    crm_carry_out_room(world, plan, plan->asked);
    for (size_t i = 0; moves && i < asked->count; i++) {
        uint32_t slot = asked->slots[i];
        if (plan->asked > 0 && plan->places.items[i].in_pile) {
            crm_join_pile(world, slot);
        } else if (ball_is_supported(&world->balls[slot]) && (asked->fields & CAROM_BALL_VELOCITY) != 0) {
            release_if_thrown(world, slot);
        }
        if (plan->asked > 0) {
            crm_sense_ball(world, slot);
        }
        restamp(world, &world->balls[slot]);
        crm_predict(world, slot);
    }
}

static carom_status change_balls(carom_world *world, const change *asked)
{
    room_plan plan = {0};
    double rate = 0;
    carom_status status = plan_change(world, asked, &plan, &rate);
    if (status == CAROM_OK) {
        if (asked->def != NULL && crm_ball_needs_forces(asked->def, asked->fields)) {
            crm_start_forces(world);
        }
        for (size_t i = 0; i < asked->count && has_playfield(world) && !world->has_levels; i++) {
            carom_ball_def def = def_of(asked, i);
            if (ball_needs_levels(world, &def, asked->fields)) {
                crm_start_levels(world);
            }
        }
        if ((asked->fields & ~(uint32_t)LABEL_FIELDS) != 0) {
            crm_rebase_for(world, rate);
            stir(world);
        }
        commit_room_plan(world, &plan);
        store_change(world, asked, &plan);
    }
    ARRAY_FREE(&world->heap, plan.places);
    return status;
}

carom_status carom_set_ball(carom_world *world, carom_ball_id id, const carom_ball_def *def, uint32_t fields)
{
    uint32_t slot = 0;
    TRY(crm_find_slot(world, id, &slot));
    REQUIRE_AS(def, "the carom_ball_def");
    TRY(crm_check_ball_def(def, fields));
    char *name = NULL;
    if ((fields & CAROM_BALL_NAME) != 0 && def->name != NULL) {
        TRY(crm_copy_new_name(world, def->name, id, &name));
    }
    carom_status status = change_balls(world, &(change){&slot, 1, fields, .def = def});
    if (status == CAROM_OK && (fields & CAROM_BALL_NAME) != 0 && world->labels != NULL) {
        char *old = world->labels[slot].name;
        crm_rename(world, old, name, id);
        world->labels[slot].name = name;
        name = old;
    }
    crm_free(&world->heap, name);
    return status;
}

carom_status carom_set_ball_position(carom_world *world, carom_ball_id id, double x, double y)
{
    carom_ball_def def = {.position = {x, y}};
    return carom_set_ball(world, id, &def, CAROM_BALL_POSITION);
}

carom_status carom_set_ball_velocity(carom_world *world, carom_ball_id id, double x, double y)
{
    carom_ball_def def = {.velocity = {x, y}};
    return carom_set_ball(world, id, &def, CAROM_BALL_VELOCITY);
}

carom_status carom_apply_impulse(carom_world *world, carom_ball_id id, double x, double y)
{
    uint32_t slot = 0;
    TRY(crm_find_slot(world, id, &slot));
    TRY(crm_check_vector("impulse", (vec2){x, y}));
    vec2 velocity = ball_velocity(world, slot);
    double mass = ball_mass(world, slot);
    return carom_set_ball_velocity(world, id, velocity.x + x / mass, velocity.y + y / mass);
}

/* Finds the slot of a row of the arrays, marks it, and checks the row. */
static carom_status check_row(carom_world *world, change *asked, size_t row)
{
    uint32_t *slot = &asked->slots[row];
    if (asked->arrays->ids != NULL) {
        TRY(crm_find_slot(world, asked->arrays->ids[row], slot));
    } else {
        *slot = row > 0 ? asked->slots[row - 1] : 0;
        next_live_ball(world, slot);
    }
    if (world->scratch.marks[*slot]++ != 0) {
        return crm_fail(CAROM_INVALID, "ids lists ball %" PRId64 " twice", world->ids[*slot]);
    }
    carom_ball_def def = def_of(asked, row);
    carom_status status = crm_check_ball_def(&def, asked->fields);
    return status == CAROM_OK ? status : crm_fail(status, "balls[%zu].%s", row, carom_error_message());
}

carom_status carom_write_balls(carom_world *world, const carom_ball_arrays *arrays, size_t count)
{
    REQUIRE(world);
    REQUIRE_AS(arrays, "the carom_ball_arrays");
    if (count > arrays->capacity || count > world->census.balls) {
        return crm_fail(CAROM_INVALID, "count is %zu, but the capacity is %zu and there are %zu balls", count,
                        arrays->capacity, world->census.balls);
    }
    change asked = {crm_allocate_zeroed(&world->heap, count, sizeof(uint32_t)), count, fields_in(arrays),
                    .arrays = arrays};
    TRY_MEMORY(asked.slots != NULL);
    carom_status status = CAROM_OK;
    for (size_t row = 0; row < count && status == CAROM_OK; row++) {
        status = check_row(world, &asked, row);
    }
    for (size_t row = 0; row < count; row++) {
        world->scratch.marks[asked.slots[row]] = 0;
    }
    if (status == CAROM_OK && count > 0) {
        status = change_balls(world, &asked);
    }
    crm_free(&world->heap, asked.slots);
    return status;
}
