/* Kickers: holes that catch a ball, and shoot it out again. */
#include "handover/handover.h"
#include "parts/hold.h"
#include "parts/kinds.h"

static const part_field FIELDS[] = {ROUND_FIELDS,
                                    FIELD(speed, NOT_NEGATIVE),
                                    FIELD(lift, NOT_NEGATIVE),
                                    FIELD(direction, NUMBER),
                                    FIELD(delay, NOT_NEGATIVE),
                                    FIELD(down, ANY),
                                    FIELD(travel, ANY),
                                    FIELD(pressed, ANY),
                                    {0}};

static carom_status check(const carom_part_def *def)
{
    TRY(def->lift > 0 ? CAROM_OK : crm_check_positive("speed", def->speed));
    return def->down ? crm_check_range("travel", def->travel, 0, 1) : CAROM_OK;
}

/* It is a trap, or else a peg in place of the ball that it holds. */
static void give_roles(const wall *subject, wall_piece *pieces)
{
    const mechanism *part = subject->mechanism;
    pieces[0].role = ROLE_TRAP;
    pieces[1].role = ROLE_NONE;
    pieces[1].padding = 0;
    if (part != NULL && seats_in_use(part) > 0) {
        pieces[0].role = ROLE_NONE;
        crm_stand_in_for_ball(&pieces[1], part->seats);
    }
}

static double delay_of(const carom_world *world, const mechanism *part)
{
    return greater(part->def.delay, greater(SHORTEST_HOLD, shortest_wait(world)));
}

/* A kicker that is added with a ball down in it, as by a saved scene, finds that ball before any time has passed. */
static bool expects_ball(const carom_world *world, const mechanism *part)
{
    return part->def.down && seats_in_use(part) == 0 && part->time == world->clock.now;
}

static bool catch_ball(carom_world *world, uint32_t slot, uint32_t piece_index)
{
    wall *kicker = wall_of(world, piece_index);
    if (!crm_reserve_hold(world, slot, kicker, 0)) {
        return false;
    }
    mechanism *part = kicker->mechanism;
    double now = world->clock.now;
    bool was_caught = expects_ball(world, part);
    double passed = was_caught ? part->def.travel : 0;
    part->due = part->def.delay > 0 || passed == 1 ? now + (1 - passed) * delay_of(world, part) : INFINITY;
    part->def.down = false;
    part->def.travel = 0;
    crm_hold_ball(world, slot, kicker, 0, !was_caught);
    return true;
}

static void read_state(const carom_world *world, const mechanism *part, carom_part_def *def)
{
    if (!expects_ball(world, part)) {
        def->down = def->held != CAROM_NO_ID;
        def->travel = def->down ? clamp(1 - (part->due - world->clock.now) / delay_of(world, part), 0, 1) : 0;
    }
}

static void eject(carom_world *world, wall *kicker)
{
    mechanism *part = kicker->mechanism;
    if (part->def.pressed && expects_ball(world, part)) {
        part->def.travel = 1;
    }
    part->def.pressed = false;
    uint32_t slot = crm_slot_of(world, part->seats[0].ball);
    crm_wake_along_wall(world, kicker);
    if (slot != 0) {
        crm_let_go(world, slot);
        crm_center_ball(world, slot, kicker, 0);
        crm_eject_ball(world, slot, kicker);
    }
    part->due = INFINITY;
    crm_retime_wall(world, kicker);
}

const wall_behaviour crm_kicker = {
    .name = "kicker",
    .fields = FIELDS,
    .defaults = {.radius = 0.012, .speed = 1, .direction = -90 * DEGREES, .delay = 1},
    .check = check,
    .read = read_state,
    .give_roles = give_roles,
    .on_arrival = catch_ball,
    .when_due = eject,
    .seats = 1,
};
