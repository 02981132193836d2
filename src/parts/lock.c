/* A lock: a row of seats that catch balls, from its centre outwards. A press sends the outermost ball off along the
 * row. The balls that it holds are in the way of others, so a ball bounces off one that is full. */
#include "handover/handover.h"
#include "parts/hold.h"
#include "parts/kinds.h"

static const part_field FIELDS[] = {ROUND_FIELDS,
                                    FIELD(speed, POSITIVE),
                                    FIELD(direction, NUMBER),
                                    FIELD(capacity, ANY),
                                    FIELD(count, ANY),
                                    FIELD(pressed, ANY),
                                    {0}};

static carom_status check(const carom_part_def *def)
{
    TRY(crm_check_range("capacity", def->capacity, 1, MOST_SEATS));
    return crm_check_range("count", def->count, 0, def->capacity);
}

/* Only the seat in front of the outermost ball is a trap. */
static void give_roles(const wall *subject, wall_piece *pieces)
{
    const mechanism *part = subject->mechanism;
    for (uint32_t seat = 0; seat < MOST_SEATS; seat++) {
        wall_piece *piece = &pieces[seat];
        piece->role = ROLE_NONE;
        if (part != NULL && part->seats[seat].ball != CAROM_NO_ID) {
            crm_stand_in_for_ball(piece, &part->seats[seat]);
        } else if (part != NULL && seat == seats_in_use(part) && seat < part->def.capacity) {
            piece->role = ROLE_TRAP;
            piece->center = piece->from = piece->to = crm_seat_center(&part->def, seat);
        }
    }
}

/* A lock that is added with a count, as by a saved scene, finds those balls before any time has passed. Its stored
 * count is of those that it has yet to find. */
static uint32_t balls_expected(const carom_world *world, const mechanism *part)
{
    return part->time == world->clock.now ? part->def.count : 0;
}

static bool catch_ball(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    wall *lock = wall_of(world, piece_index);
    uint32_t seat = piece_index - lock->first_piece;
    if (!crm_reserve_hold(world, slot, lock, seat)) {
        return false;
    }
    uint32_t expected = balls_expected(world, lock->mechanism);
    lock->mechanism->def.count = expected > 0 ? expected - 1 : 0;
    crm_hold_ball(world, slot, lock, seat, expected == 0);
    return true;
}

static void read_state(const carom_world *world, const mechanism *part, carom_part_def *def)
{
    def->count = balls_expected(world, part);
    for (uint32_t seat = 0; seat < MOST_SEATS; seat++) {
        def->count += part->seats[seat].ball != CAROM_NO_ID;
    }
}

static void release_one(carom_world *world, wall *lock)
{
    mechanism *part = lock->mechanism;
    bool must_wait = part->def.pressed && balls_expected(world, part) > 0;
    crm_wake_along_wall(world, lock);
    if (part->def.pressed && !must_wait && seats_in_use(part) > 0) {
        uint32_t slot = crm_slot_of(world, part->seats[seats_in_use(part) - 1].ball);
        crm_let_go(world, slot);
        crm_eject_ball(world, slot, lock);
    }
    part->def.pressed = must_wait;
    part->due = must_wait ? time_after(world, SHORTEST_HOLD) : INFINITY;
    crm_retime_wall(world, lock);
}

const wall_behaviour crm_lock = {
    .name = "lock",
    .fields = FIELDS,
    .defaults = {.radius = 0.014, .speed = 1, .direction = -90 * DEGREES, .capacity = 3},
    .check = check,
    .read = read_state,
    .give_roles = give_roles,
    .on_arrival = catch_ball,
    .when_due = release_one,
    .seats = MOST_SEATS,
};
