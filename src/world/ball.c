/* Adding, reading and removing balls. */
#include "world/ball.h"

#include "detect/nearby.h"
#include "detect/predict.h"
#include "handover/restate.h"
#include "handover/support.h"
#include "impact/impact.h"
#include "parts/hold.h"
#include "report/sensor.h"
#include "report/touches.h"
#include "state/check.h"
#include "state/storage.h"
#include "world/room.h"

carom_ball_def carom_ball_defaults(void)
{
    return (carom_ball_def){.radius = 1,
                            .mass = 1,
                            .inertia = 0.4,
                            .restitution = CAROM_INHERIT,
                            .friction = CAROM_INHERIT,
                            .rolling_resistance = CAROM_INHERIT,
                            .layers = 1,
                            .collides_with = CAROM_ALL_LAYERS,
                            .orientation = NO_TURN};
}

carom_status crm_check_ball_count(const carom_world *world, size_t extra)
{
    if (extra > CAROM_MAX_BALLS - world->census.balls) {
        return crm_fail(CAROM_LIMIT, "count: %zu more balls would pass the limit of %d", extra, CAROM_MAX_BALLS);
    }
    return CAROM_OK;
}

bool crm_need_arrays_for(carom_world *world, const carom_ball_def *def, uint32_t fields)
{
    bool labelled = (fields & (CAROM_BALL_NAME | CAROM_BALL_COLOR | CAROM_BALL_USER_DATA)) != 0 &&
                    (def->name != NULL || def->color != 0 || def->user_data != 0);
    bool rolls = ((fields & CAROM_BALL_SPIN) != 0 && (def->spin.x != 0 || def->spin.y != 0)) ||
                 ((fields & CAROM_BALL_ORIENTATION) != 0 && !is_no_turn(def->orientation));
    return (!labelled || crm_need_labels(world)) && (!rolls || crm_need_courses(world));
}

uint32_t crm_append_ball(carom_world *world, const carom_ball_def *def)
{
    uint32_t slot = world->census.slots++;
    double now = world->clock.now;
    world->ids[slot] = world->census.next_id++;
    world->balls[slot] = (ball){.position = def->position,
                                .velocity = crm_limit_speed(world, def->velocity),
                                .time = now,
                                .radius = def->radius,
                                .mass = def->mass,
                                .flags = def->puck ? BALL_PUCK : 0};
    world->details[slot] = (ball_details){.spin = def->spin.z,
                                          .angle_offset = def->angle - def->spin.z * now,
                                          .inertia = def->inertia,
                                          .material = {def->restitution, def->friction, def->rolling_resistance},
                                          .layering = {def->layers, def->collides_with}};
    if (world->labels != NULL) {
        world->labels[slot] = (ball_label){NULL, def->user_data, def->color};
    }
    if (world->courses != NULL) {
        world->courses[slot] = (ball_course){NO_SEGMENT, tumble_to_store(world, (vec2){def->spin.x, def->spin.y}),
                                             crm_unit_quat(def->orientation)};
    }
    if (world->supports != NULL) {
        world->supports[slot] = (ball_support){0};
    }
    crm_count_ball(world, slot, 1);
    renew_segment(world, slot);
    return slot;
}

void crm_announce_balls(carom_world *world, uint32_t first)
{
    for (uint32_t slot = first; slot < world->census.slots; slot++) {
        crm_index_ball(world, slot);
    }
    crm_need_grid(world); /* without it all is still found, only slowly */
    for (uint32_t slot = first; slot < world->census.slots; slot++) {
        if (!ball_is_removed(&world->balls[slot])) {
            crm_sense_ball(world, slot);
            crm_predict(world, slot);
        }
    }
}

/* The caller's defs. */
typedef struct def_list {
    const carom_ball_def *items;
    size_t count;
    bool numbered; /* messages name the index */
} def_list;

static carom_status blame(def_list defs, size_t index, carom_status status)
{
    bool is_about_one = status != CAROM_OK && status != CAROM_NO_MEMORY;
    return defs.numbered && is_about_one ? crm_fail(status, "balls[%zu].%s", index, carom_error_message()) : status;
}

static carom_status check_new_ball(const carom_world *world, const carom_ball_def *def)
{
    TRY(crm_check_ball_def(def, ALL_BALL_FIELDS));
    return crm_check_fit(&world->settings, def->position, def->radius);
}

typedef ARRAY(char *) name_list;

/* Enters copies of the new names in the table, so that two new balls cannot share one either. */
static carom_status claim_names(carom_world *world, def_list defs, name_list *names)
{
    for (size_t i = 0; i < defs.count; i++) {
        const char *name = defs.items[i].name;
        if (name == NULL) {
            continue;
        }
        TRY(blame(defs, i, crm_check_name_is_free(world, name, INT64_MIN)));
        bool has_room =
            crm_names_reserve(&world->heap, &world->names, 1) && ARRAY_RESERVE(&world->heap, *names, names->count + 1);
        char *copy = has_room ? crm_copy_text(&world->heap, name) : NULL;
        if (copy == NULL) {
            return crm_out_of_memory();
        }
        names->items[names->count++] = copy;
        crm_names_insert(&world->names, copy, world->census.next_id + (carom_ball_id)i);
    }
    return CAROM_OK;
}

static carom_status plan_new_balls(carom_world *world, def_list defs, room_plan *plan)
{
    if (!crm_need_grid(world) || !crm_could_hold_balls(world, defs.count) ||
        !ARRAY_RESERVE(&world->heap, plan->places, defs.count)) {
        return crm_out_of_memory();
    }
    for (size_t i = 0; i < defs.count; i++) {
        const carom_ball_def *def = &defs.items[i];
        bool from_pile = def->state != CAROM_BALL_FREE;
        disc shape = {wrap_position(world, def->position), def->radius, def->layers, def->collides_with};
        plan->places.items[plan->places.count++] = (placement){shape, 0, from_pile, from_pile, false};
        if (!crm_need_arrays_for(world, def, ALL_BALL_FIELDS)) {
            return crm_out_of_memory();
        }
    }
    carom_status status = crm_plan_room(world, plan);
    TRY(status == CAROM_OVERLAP ? blame(defs, plan->culprit, status) : status);
    return crm_reserve_balls(world, defs.count) ? CAROM_OK : crm_out_of_memory();
}

static void store_new_balls(carom_world *world, def_list defs, const room_plan *plan, const name_list *names)
{
    double rate = 0;
    for (size_t i = 0; i < defs.count; i++) {
        rate = greater(rate, vec2_taxicab(defs.items[i].velocity) / defs.items[i].radius);
    }
    commit_room_plan(world, plan);
    crm_rebase_for(world, rate);
    crm_carry_out_room(world, plan, plan->asked);
    uint32_t first = world->census.slots;
    for (size_t i = 0, named = 0; i < defs.count; i++) {
        carom_ball_def def = defs.items[i];
        def.position = plan->places.items[i].shape.position;
        uint32_t slot = crm_append_ball(world, &def);
        if (plan->places.items[i].displaced) {
            crm_note_placing(world, slot, true);
        }
        if (named < names->count && def.name != NULL) {
            world->labels[slot].name = names->items[named++];
        }
    }
    crm_announce_balls(world, first);
    for (uint32_t slot = first; slot < world->census.slots; slot++) {
        if (plan->places.items[slot - first].in_pile) {
            crm_join_pile(world, slot);
            restamp(world, &world->balls[slot]);
            crm_predict(world, slot);
        }
    }
}

static carom_status add_balls(carom_world *world, def_list defs, carom_ball_id *first_id)
{
    TRY(crm_check_ball_count(world, defs.count));
    for (size_t i = 0; i < defs.count; i++) {
        TRY(blame(defs, i, check_new_ball(world, &defs.items[i])));
    }
    name_list names = {0};
    room_plan plan = {0};
    carom_ball_id id = world->census.next_id;
    carom_status status = claim_names(world, defs, &names);
    if (status == CAROM_OK && defs.count > 0) {
        status = plan_new_balls(world, defs, &plan);
    }
    if (status == CAROM_OK && defs.count > 0) {
        store_new_balls(world, defs, &plan, &names);
    }
    for (size_t i = 0; status != CAROM_OK && i < names.count; i++) {
        crm_names_remove(&world->names, names.items[i]);
        crm_free(&world->heap, names.items[i]);
    }
    if (status == CAROM_OK && first_id != NULL) {
        *first_id = id;
    }
    ARRAY_FREE(&world->heap, names);
    ARRAY_FREE(&world->heap, plan.places);
    return status;
}

carom_status carom_add_ball(carom_world *world, const carom_ball_def *def, carom_ball_id *id)
{
    REQUIRE(world);
    REQUIRE(def);
    return add_balls(world, (def_list){def, 1, false}, id);
}

carom_status carom_add_balls(carom_world *world, const carom_ball_def *defs, size_t count, carom_ball_id *first_id)
{
    REQUIRE(world);
    if (count > 0) {
        REQUIRE(defs);
    }
    return add_balls(world, (def_list){defs, count, true}, first_id);
}

carom_status carom_remove_ball(carom_world *world, carom_ball_id id)
{
    uint32_t slot = 0;
    TRY(crm_find_slot(world, id, &slot));
    ball *subject = &world->balls[slot];
    crm_let_go(world, slot);
    if (ball_is_asleep(subject)) {
        crm_need_grid(world); /* without it the island is still found, only slowly */
        crm_rebase_for(world, 0);
        crm_disturb(world, slot);
    }
    crm_unindex_ball(world, slot);
    crm_forget_sensed_ball(world, slot);
    crm_count_ball(world, slot, -1);
    subject->flags = BALL_REMOVED;
    restamp(world, subject);
    if (world->labels != NULL && world->labels[slot].name != NULL) {
        crm_names_remove(&world->names, world->labels[slot].name);
        crm_free(&world->heap, world->labels[slot].name);
        world->labels[slot].name = NULL;
    }
    if (world->supports != NULL) {
        ball_support *support = &world->supports[slot];
        world->contacts.dead += support->contacts_rest ? support->contact_count : 0;
        support->contact_count = 0;
    }
    crm_tidy_balls(world);
    index_for_queries(world);
    return CAROM_OK;
}

size_t carom_ball_count(const carom_world *world)
{
    return world != NULL ? world->census.balls : 0;
}

carom_ball_id carom_next_ball_id(const carom_world *world)
{
    return world != NULL ? world->census.next_id : CAROM_NO_ID;
}

carom_ball_id carom_find_ball(const carom_world *world, const char *name)
{
    int64_t value = 0;
    return world != NULL && name != NULL && crm_names_find(&world->names, name, &value) && value >= 0 ? value
                                                                                                      : CAROM_NO_ID;
}

carom_status carom_get_ball(const carom_world *world, carom_ball_id id, carom_ball_def *def)
{
    uint32_t slot = 0;
    REQUIRE(def);
    TRY(crm_find_slot(world, id, &slot));
    const ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    ball_label label = label_of(world, slot);
    *def = (carom_ball_def){.position = ball_place(world, slot),
                            .velocity = ball_velocity(world, slot),
                            .spin = ball_spin(world, slot),
                            .angle = ball_angle(world, slot),
                            .radius = subject->radius,
                            .mass = subject->mass,
                            .inertia = details->inertia,
                            .restitution = details->material.restitution,
                            .friction = details->material.friction,
                            .rolling_resistance = details->material.rolling_resistance,
                            .layers = details->layering.layers,
                            .collides_with = details->layering.collides_with,
                            .color = label.color,
                            .state = (carom_ball_state)(subject->flags & BALL_STATE),
                            .user_data = label.user_data,
                            .name = label.name,
                            .orientation = ball_orientation(world, slot),
                            .puck = (subject->flags & BALL_PUCK) != 0};
    return CAROM_OK;
}
