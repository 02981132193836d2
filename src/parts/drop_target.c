/* Drop targets. One that is down collides with no layer. */
#include "detect/nearby.h"
#include "handover/handover.h"
#include "parts/kinds.h"

static const part_field FIELDS[] = {STRAIGHT_FIELDS,
                                    FIELD(thickness, NOT_NEGATIVE),
                                    FIELD(threshold, NOT_NEGATIVE),
                                    FIELD(down, ANY),
                                    FIELD(pressed, ANY),
                                    MATERIAL_FIELDS,
                                    {0}};

static void draw_outline(const carom_part_def *def, carom_wall_def *outline)
{
    outline->collides_with = def->down ? 0 : def->collides_with;
}

static void drop_if_struck(const cluster *group, const cluster_contact *contact, wall *subject)
{
    carom_part_def *def = &subject->mechanism->def;
    if (!def->down && contact->total.speed > def->threshold) {
        crm_report_part_hit(group, contact, CAROM_EVENT_DROP);
        def->down = true;
        crm_prompt_part(group->world, subject);
    }
}

typedef struct clearance {
    const carom_world *world;
    const wall *target;
    bool is_clear;
} clearance;

static void check_ball(void *context, uint32_t slot)
{
    clearance *room = context;
    const carom_world *world = room->world;
    const carom_part_def *def = &room->target->mechanism->def;
    double distance = crm_gap_to_piece(world, room->target->first_piece, ball_position(world, slot)).at.distance;
    room->is_clear &= distance >= world->balls[slot].radius || !is_at_height_of(world, slot, room->target) ||
                      !layers_meet(world->details[slot].layering, (layering){def->layers, def->collides_with});
}

static void rise_or_fall(carom_world *world, wall *subject)
{
    mechanism *part = subject->mechanism;
    carom_part_def *def = &part->def;
    if (def->down && def->pressed) {
        clearance room = {world, subject, true};
        crm_visit_balls(world, crm_piece_box(&world->pieces.items[subject->first_piece]), check_ball, &room);
        def->down = !room.is_clear;
    }
    def->pressed &= def->down;
    part->due = def->pressed ? time_after(world, TARGET_RETRY_TIME) : INFINITY;
    uint32_t collides_with = def->down ? 0 : def->collides_with;
    if (collides_with == subject->def.collides_with) {
        crm_retime_wall(world, subject);
        return;
    }
    crm_wake_along_wall(world, subject);
    crm_begin_wall_change(world, subject);
    subject->def.collides_with = collides_with;
    crm_end_wall_change(world, subject);
}

const wall_behaviour crm_drop_target = {
    .name = "drop_target",
    .fields = FIELDS,
    .defaults = {.thickness = 0.004, .threshold = 0.1},
    .outline = draw_outline,
    .after_impact = drop_if_struck,
    .when_due = rise_or_fall,
};
