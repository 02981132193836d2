/* Wakes the balls that an edit or a part disturbs, and takes them off the paths that the solver planned. */
#include "base/tuning.h"
#include "detect/predict.h"
#include "detect/wall_gap.h"
#include "handover/handover.h"
#include "state/storage.h"

typedef struct piece_search {
    carom_world *world;
    uint32_t piece;
} piece_search;

void crm_disturb(carom_world *world, uint32_t slot)
{
    size_t first = world->contacts.listed.count;
    crm_wake_around(world, slot, WAKING_PATCH);
    crm_predict_listed(world, first);

    /* What else lies on a hinged wall may have been balanced by this ball. */
    for (uint32_t i = 0; ball_is_supported(&world->balls[slot]) && i < world->supports[slot].contact_count; i++) {
        uint32_t partner = contacts_of(world, &world->supports[slot])[i].partner;
        if (partner >= PARTNER_WALL && UNLIKELY(wall_of(world, partner - PARTNER_WALL)->def.hinge != NULL)) {
            crm_wake_along_wall(world, wall_of(world, partner - PARTNER_WALL));
        }
    }
}

void crm_disturb_island(carom_world *world, uint32_t slot)
{
    size_t first = world->contacts.listed.count;
    crm_wake_around(world, slot, SIZE_MAX);
    crm_predict_listed(world, first);
}

void crm_restart_ball(carom_world *world, uint32_t slot)
{
    crm_disturb(world, slot);
    bring_up_to_date(world, &world->balls[slot]);
    renew_segment(world, slot);
    crm_predict(world, slot);
}

void crm_review_levels(carom_world *world)
{
    crm_list_zones(world);
    for (uint32_t slot = 1; world->has_levels && slot < world->census.slots; slot++) {
        ball *subject = &world->balls[slot];
        if ((subject->flags & (BALL_HELD | BALL_REMOVED)) == 0) {
            crm_disturb(world, slot);
            bring_up_to_date(world, subject);
            world->courses[slot].is_in_space |= world->courses[slot].height != 0;
            crm_start_segment(world, slot);
            crm_predict(world, slot);
        }
    }
}

static void wake_if_touching(void *context, uint32_t slot)
{
    const piece_search *search = context;
    carom_world *world = search->world;
    ball *subject = &world->balls[slot];
    if ((state_of(world, slot) != CAROM_BALL_ASLEEP && !ball_rides(subject)) ||
        crm_gap_to_piece(world, search->piece, ball_position(world, slot)).at.distance >=
            subject->radius * (1 + SLEEPER_GAP)) {
        return;
    }
    crm_disturb_island(world, slot);
    if (ball_rides(subject)) {
        bring_up_to_date(world, subject);
        renew_segment(world, slot);
        crm_predict(world, slot);
    }
}

void crm_wake_along_wall(carom_world *world, const wall *subject)
{
    for (uint32_t i = subject->first_piece; i < subject->first_piece + subject->piece_count &&
                                            world->census.asleep + world->census.pinned + world->census.riding > 0;
         i++) {
        if (world->pieces.items[i].role != ROLE_SENSOR && subject->def.zone == NULL) {
            box region = crm_piece_sweep(subject, &world->pieces.items[i]);
            crm_visit_balls(world, region, wake_if_touching, &(piece_search){.world = world, .piece = i});
        }
    }
}

static void unsettle_if_near(void *context, uint32_t slot)
{
    const piece_search *search = context;
    carom_world *world = search->world;
    ball *subject = &world->balls[slot];
    if (ball_is_supported(subject) && world->supports[slot].on_plan &&
        crm_gap_to_piece(world, search->piece, ball_position(world, slot)).at.distance <
            UNSETTLING_DISTANCE * subject->radius) {
        bring_up_to_date(world, subject);
        crm_support_ball(world, slot);
        crm_predict(world, slot);
    }
}

void crm_unsettle_along_wall(carom_world *world, const wall *subject)
{
    crm_wake_along_wall(world, subject);
    for (uint32_t i = subject->first_piece;
         i < subject->first_piece + subject->piece_count && world->census.supported > 0; i++) {
        box region = box_grow(crm_piece_sweep(subject, &world->pieces.items[i]), world->index.grid.largest);
        crm_visit_balls(world, region, unsettle_if_near, &(piece_search){.world = world, .piece = i});
    }
}

void crm_limit_carried_speeds(carom_world *world)
{
    double limit = world->settings.speed_limit;
    for (size_t i = 0; limit > 0 && i < world->contacts.listed.count; i++) {
        uint32_t slot = world->contacts.listed.items[i];
        ball *subject = &world->balls[slot];
        if (ball_is_supported(subject) && vec2_length(subject->velocity) > limit) {
            bring_up_to_date(world, subject);
            subject->velocity = crm_limit_speed(world, subject->velocity);
            crm_support_ball(world, slot);
            crm_predict(world, slot);
        }
    }
}
