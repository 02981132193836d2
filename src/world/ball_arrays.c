/* Reading and writing balls in bulk. */
#include "handover/support.h"
#include "state/check.h"
#include "world/ball.h"

#include <inttypes.h>

carom_ball_arrays carom_ball_arrays_defaults(void)
{
    return (carom_ball_arrays){0};
}

#define GIVE(array, value)                 \
    do {                                   \
        if (arrays->array != NULL) {       \
            arrays->array[next] = (value); \
        }                                  \
    } while (0)

carom_status carom_read_balls(const carom_world *world, const carom_ball_arrays *arrays, size_t *count)
{
    REQUIRE(world);
    REQUIRE_AS(arrays, "the carom_ball_arrays");
    if (arrays->capacity < world->census.balls) {
        return crm_fail(CAROM_INVALID, "capacity is %zu, but there are %zu balls", arrays->capacity,
                        world->census.balls);
    }
    size_t next = 0;
    for (uint32_t slot = 1; slot < world->census.slots; slot++) {
        const ball *subject = &world->balls[slot];
        if (ball_is_removed(subject)) {
            continue;
        }
        GIVE(ids, world->ids[slot]);
        GIVE(positions, ball_place(world, slot));
        GIVE(velocities, ball_velocity(world, slot));
        GIVE(spins, ball_spin(world, slot));
        GIVE(angles, ball_angle(world, slot));
        GIVE(radii, subject->radius);
        GIVE(masses, subject->mass);
        GIVE(colors, label_of(world, slot).color);
        GIVE(states, subject->flags & BALL_STATE);
        GIVE(user_data, label_of(world, slot).user_data);
        GIVE(orientations, ball_orientation(world, slot));
        next++;
    }
    if (count != NULL) {
        *count = next;
    }
    return CAROM_OK;
}

#define TAKE(array, member, field)         \
    do {                                   \
        if (in->array != NULL) {           \
            def.member = in->array[index]; \
            *fields |= (field);            \
        }                                  \
    } while (0)

static carom_ball_def read_row(const carom_ball_arrays *in, size_t index, uint32_t *fields)
{
    carom_ball_def def = {0};
    TAKE(positions, position, CAROM_BALL_POSITION);
    TAKE(velocities, velocity, CAROM_BALL_VELOCITY);
    TAKE(spins, spin, CAROM_BALL_SPIN);
    TAKE(angles, angle, CAROM_BALL_ANGLE);
    TAKE(radii, radius, CAROM_BALL_RADIUS);
    TAKE(masses, mass, CAROM_BALL_MASS);
    TAKE(colors, color, CAROM_BALL_COLOR);
    TAKE(user_data, user_data, CAROM_BALL_USER_DATA);
    TAKE(orientations, orientation, CAROM_BALL_ORIENTATION);
    return def;
}

static carom_ball_def row_of(const void *context, size_t index)
{
    uint32_t fields = 0;
    return read_row(context, index, &fields);
}

/* Leaves each slot that it finds marked in `scratch_of`. */
static carom_status check_row(carom_world *world, const carom_ball_arrays *in, size_t index, uint32_t *slots,
                              uint32_t *fields)
{
    if (in->ids != NULL) {
        TRY(crm_find_slot(world, in->ids[index], &slots[index]));
    } else {
        for (slots[index] = index > 0 ? slots[index - 1] + 1 : 1; ball_is_removed(&world->balls[slots[index]]);) {
            slots[index]++;
        }
    }
    if (world->scratch.marks[slots[index]]++ != 0) {
        return crm_fail(CAROM_INVALID, "ids lists ball %" PRId64 " twice", world->ids[slots[index]]);
    }
    carom_ball_def def = read_row(in, index, fields);
    carom_status status = crm_check_ball_def(&def, *fields);
    return status == CAROM_OK ? status : crm_fail(status, "balls[%zu].%s", index, carom_error_message());
}

carom_status carom_write_balls(carom_world *world, const carom_ball_arrays *arrays, size_t count)
{
    REQUIRE(world);
    REQUIRE_AS(arrays, "the carom_ball_arrays");
    if (count > arrays->capacity || count > world->census.balls) {
        return crm_fail(CAROM_INVALID, "count is %zu, but the capacity is %zu and there are %zu balls", count,
                        arrays->capacity, world->census.balls);
    }
    uint32_t *slots = crm_allocate_zeroed(&world->heap, count, sizeof *slots);
    if (slots == NULL) {
        return crm_out_of_memory();
    }
    carom_status status = CAROM_OK;
    uint32_t fields = 0;
    for (size_t i = 0; i < count && status == CAROM_OK; i++) {
        status = check_row(world, arrays, i, slots, &fields);
    }
    for (size_t i = 0; i < count; i++) {
        world->scratch.marks[slots[i]] = 0;
    }
    if (status == CAROM_OK && count > 0) {
        status = crm_change_balls(world, slots, count, fields, row_of, arrays);
    }
    crm_free(&world->heap, slots);
    return status;
}
