/* Adding and removing balls. */
#include "impact/impact.h"
#include "parts/hold.h"
#include "report/sensor.h"
#include "report/touches.h"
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
                            .orientation = NO_TURN,
                            .drag = CAROM_INHERIT,
                            .air_drag = CAROM_INHERIT,
                            .gravity_scale = 1};
}

carom_status crm_check_ball_count(const carom_world *world, size_t extra)
{
    if (extra > CAROM_MAX_BALLS - world->census.balls) {
        return crm_fail(CAROM_LIMIT, "count: %zu more balls would pass the limit of %d", extra, CAROM_MAX_BALLS);
    }
    return CAROM_OK;
}

carom_status crm_check_may_fly(const carom_world *world, const carom_ball_def *def, uint32_t fields)
{
    const char *name = (fields & CAROM_BALL_HEIGHT) != 0 && def->height != 0                   ? "height"
                       : (fields & CAROM_BALL_VERTICAL_SPEED) != 0 && def->vertical_speed != 0 ? "vertical_speed"
                                                                                               : NULL;
    return name == NULL || world->motion.air.jumps ? CAROM_OK
           : has_playfield(world)
               ? crm_check_levels_fit(world, name)
               : crm_fail(CAROM_INVALID,
                          "%s must be 0: a ball leaves the plane only on a playfield, or a table with jumps", name);
}

bool crm_need_arrays_for(carom_world *world, const carom_ball_def *def, uint32_t fields)
{
    bool labelled = (fields & (CAROM_BALL_NAME | CAROM_BALL_COLOR | CAROM_BALL_USER_DATA)) != 0 &&
                    (def->name != NULL || def->color != 0 || def->user_data != 0);
    bool tumbles = ((fields & CAROM_BALL_SPIN) != 0 && (def->spin.x != 0 || def->spin.y != 0)) ||
                   ((fields & CAROM_BALL_ORIENTATION) != 0 && !is_no_turn(def->orientation));
    uint32_t traits = (def->density > 0 ? CAROM_BALL_DENSITY : 0) | (def->max_radius > 0 ? CAROM_BALL_MAX_RADIUS : 0) |
                      (def->restitution_combine != CAROM_COMBINE_DEFAULT ? CAROM_BALL_RESTITUTION_COMBINE : 0) |
                      (def->friction_combine != CAROM_COMBINE_DEFAULT ? CAROM_BALL_FRICTION_COMBINE : 0);
    return (!labelled || crm_need_labels(world)) && (!tumbles || crm_need_courses(world)) &&
           ((fields & traits) == 0 || crm_need_traits(world)) &&
           (!crm_ball_needs_forces(def, fields) || crm_reserve_forces(world)) &&
           (!ball_needs_levels(world, def, fields) || (crm_need_rides(world) && crm_need_grid(world)));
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
        world->courses[slot] = (ball_course){NO_SEGMENT,
                                             tumble_to_store(world, (vec2){def->spin.x, def->spin.y}),
                                             crm_unit_quat(def->orientation),
                                             def->height + 0.0,
                                             def->vertical_speed + 0.0,
                                             0,
                                             world->has_levels && def->height != 0};
    }
    if (world->supports != NULL) {
        world->supports[slot] = (ball_support){0};
    }
    if (is_measuring(world)) {
        world->journeys[slot] = (ball_journey){0};
    }
    if (world->traits != NULL) {
        world->traits[slot] = (ball_traits)PLAIN_TRAITS;
        crm_store_traits(world, slot, def, ALL_BALL_FIELDS);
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
    for (uint32_t slot = first - 1; next_live_ball(world, &slot);) {
        crm_sense_ball(world, slot);
        crm_predict(world, slot);
    }
}

/* The caller's defs. */
typedef struct def_list {
    const carom_ball_def *items;
    size_t count;
    bool numbered; /* messages name the index */
} def_list;

/* Puts which def is at fault before the message of a failure. */
static carom_status blame(def_list defs, size_t index, carom_status status)
{
    bool is_about_one = status != CAROM_OK && status != CAROM_NO_MEMORY;
    return defs.numbered && is_about_one ? crm_fail(status, "balls[%zu].%s", index, carom_error_message()) : status;
}

typedef ARRAY(char *) name_list;

/* Enters copies of the new names in the table, so that two new balls cannot share one either. */
static carom_status claim_names(carom_world *world, def_list defs, name_list *names)
{
    for (size_t i = 0; i < defs.count; i++) {
        if (defs.items[i].name != NULL) {
            TRY_MEMORY(ARRAY_RESERVE(&world->heap, *names, names->count + 1));
            TRY(blame(defs, i,
                      crm_copy_new_name(world, defs.items[i].name, NO_NAME_OWNER, &names->items[names->count])));
            crm_names_insert(&world->names, names->items[names->count++], world->census.next_id + (carom_ball_id)i);
        }
    }
    return CAROM_OK;
}

static carom_status plan_new_balls(carom_world *world, def_list defs, room_plan *plan)
{
    TRY_MEMORY(crm_need_grid(world) && crm_could_hold_balls(world, defs.count) &&
               ARRAY_RESERVE(&world->heap, plan->places, defs.count));
    for (size_t i = 0; i < defs.count; i++) {
        const carom_ball_def *def = &defs.items[i];
        bool from_pile = def->state != CAROM_BALL_FREE && def->height == 0 && def->vertical_speed == 0;
        disc shape = {wrap_position(world, def->position), def->radius, def->layers, def->collides_with,
                      level_of_center(world, def->radius, def->height, def->puck)};
        plan->places.items[plan->places.count++] = (placement){shape, 0, from_pile, from_pile, false};
        TRY(blame(defs, i, crm_check_headroom(world, &shape)));
        TRY_MEMORY(crm_need_arrays_for(world, def, ALL_BALL_FIELDS));
    }
    carom_status status = crm_plan_room(world, plan);
    TRY(status == CAROM_OVERLAP ? blame(defs, plan->culprit, status) : status);
    return crm_reserve_balls(world, defs.count) ? CAROM_OK : crm_out_of_memory();
}

static void store_new_balls(carom_world *world, def_list defs, const room_plan *plan, const name_list *names)
{
    double rate = 0; /* the greatest speed, in radii */
    for (size_t i = 0; i < defs.count; i++) {
        rate = greater(rate, vec2_taxicab(defs.items[i].velocity) / defs.items[i].radius);
        if (crm_ball_needs_forces(&defs.items[i], ALL_BALL_FIELDS)) {
            crm_start_forces(world);
        }
        if (ball_needs_levels(world, &defs.items[i], ALL_BALL_FIELDS)) {
            crm_start_levels(world);
        }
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
        const carom_ball_def *def = &defs.items[i];
        TRY(blame(defs, i, crm_check_ball_def(def, ALL_BALL_FIELDS)));
        TRY(blame(defs, i, crm_check_may_fly(world, def, ALL_BALL_FIELDS)));
        TRY(blame(defs, i, crm_check_fit(&world->settings, def->position, def->radius)));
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
    ARRAY_FREE(&world->heap, names);
    ARRAY_FREE(&world->heap, plan.places);
    TRY(status);
    SET_OUTPUT(first_id, id);
    return CAROM_OK;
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
    crm_cut_tethers(world, slot);
    stir(world);
    if (!ball_is_free(subject)) {
        crm_need_grid(world); /* without it the island is still found, only slowly */
        crm_rebase_for(world, 0);
        crm_disturb(world, slot);
    }
    if (is_measuring(world)) {
        crm_add_ball_flux(world, slot, world->totals.flux);
    }
    crm_unindex_ball(world, slot);
    crm_forget_sensed_ball(world, slot);
    crm_count_ball(world, slot, -1);
    subject->flags = BALL_REMOVED;
    restamp(world, subject);
    if (world->labels != NULL) {
        crm_rename(world, world->labels[slot].name, NULL, id);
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
