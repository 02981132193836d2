/* A clone copies the stored state, and builds its own indexes. */
#include "state/nearby.h"
#include "state/storage.h"
#include "world/check.h"

#define COPY_SLOTS(to, from, array) memcpy((to)->array, (from)->array, (from)->slot_count * sizeof *(from)->array)

#define COPY_ARRAY(to, from, array)                                                               \
    ((from)->array.count == 0 || (ARRAY_RESERVE(&(to)->heap, (to)->array, (from)->array.count) && \
                                  memcpy((to)->array.items, (from)->array.items,                  \
                                         ((to)->array.count = (from)->array.count) * sizeof *(to)->array.items)))

static bool copy_balls(carom_world *copy, const carom_world *world)
{
    if (!crm_reserve_balls(copy, world->slot_count - 1) || (world->labels != NULL && !crm_need_labels(copy)) ||
        (world->rolls != NULL && !crm_need_rolls(copy)) || (world->supports != NULL && !crm_need_supports(copy))) {
        return false;
    }
    COPY_SLOTS(copy, world, balls);
    COPY_SLOTS(copy, world, details);
    COPY_SLOTS(copy, world, ids);
    if (world->supports != NULL) {
        COPY_SLOTS(copy, world, supports);
    }
    if (world->rolls != NULL) {
        COPY_SLOTS(copy, world, rolls);
    }
    copy->slot_count = world->slot_count;
    for (uint32_t slot = 1; world->labels != NULL && slot < world->slot_count; slot++) {
        ball_label *label = &copy->labels[slot];
        *label = world->labels[slot];
        if (label->name != NULL) {
            label->name = crm_copy_text(&copy->heap, label->name);
            if (label->name == NULL) {
                return false;
            }
            crm_names_insert(&copy->names, label->name, copy->ids[slot]);
        }
    }
    return COPY_ARRAY(copy, world, listed) && COPY_ARRAY(copy, world, awake_records) &&
           COPY_ARRAY(copy, world, resting_records) && crm_set_copy(&copy->heap, &world->sensings, &copy->sensings) &&
           crm_set_copy(&copy->heap, &world->sensings_by_piece, &copy->sensings_by_piece);
}

static bool copy_walls(carom_world *copy, const carom_world *world)
{
    if (!ARRAY_RESERVE(&copy->heap, copy->walls, world->walls.count) || !COPY_ARRAY(copy, world, pieces) ||
        !crm_set_reserve(&copy->heap, &copy->moving_walls, world->wall_count) ||
        !crm_set_copy(&copy->heap, &world->moving_walls, &copy->moving_walls)) {
        return false;
    }
    for (copy->walls.count = 0; copy->walls.count < world->walls.count;) {
        const wall *original = &world->walls.items[copy->walls.count];
        wall *twin = &copy->walls.items[copy->walls.count];
        *twin = *original;
        if (!crm_copy_wall_def(&copy->heap, &original->def, &twin->def)) {
            return false;
        }
        copy->walls.count++;
        if (original->mechanism != NULL) {
            twin->mechanism = crm_allocate(&copy->heap, 1, sizeof *twin->mechanism);
            if (twin->mechanism == NULL) {
                return false;
            }
            *twin->mechanism = *original->mechanism;
        }
        if (twin->def.name != NULL) {
            crm_names_insert(&copy->names, twin->def.name, -1 - twin->id);
        }
    }
    return true;
}

static bool copy_actions(carom_world *copy, const carom_world *world)
{
    if (!crm_set_reserve(&copy->heap, &copy->actions, world->actions.count)) {
        return false;
    }
    for (size_t i = 0; i < world->actions.count; i++) {
        carom_action *action = crm_copy_action(&copy->heap, crm_set_at(&world->actions, i)->item);
        if (action == NULL) {
            return false;
        }
        crm_set_insert(&copy->actions, (set_key){action->time, copy->action_serial++}, action);
    }
    return true;
}

carom_status carom_clone_world(const carom_world *world, carom_world **clone)
{
    REQUIRE(clone);
    *clone = NULL;
    REQUIRE(world);
    carom_world *copy = crm_new_world(&world->settings);
    if (copy == NULL || (world->names.count > 0 && !crm_names_reserve(&copy->heap, &copy->names, world->names.count)) ||
        !copy_balls(copy, world) || !copy_walls(copy, world) || !copy_actions(copy, world) ||
        !COPY_ARRAY(copy, world, edits.events) || !COPY_ARRAY(copy, world, edits.placed) ||
        !crm_set_copy(&copy->heap, &world->touches.pairs, &copy->touches.pairs)) {
        carom_destroy_world(copy);
        return crm_out_of_memory();
    }
    copy->edits.first_added = world->edits.first_added;
    copy->touches.next_review = world->touches.next_review;
    copy->touches.last_stir = world->touches.last_stir;
    copy->has_table = world->has_table;
    copy->has_playfield = world->has_playfield;
    copy->table = world->table;
    copy->playfield = world->playfield;
    copy->cabinet = world->cabinet;
    crm_derive_settings(copy);
    copy->clock = world->clock;
    copy->totals = world->totals;
    copy->next_ball_id = world->next_ball_id;
    copy->next_wall_id = world->next_wall_id;
    copy->ball_count = world->ball_count;
    copy->supported_count = world->supported_count;
    copy->asleep_count = world->asleep_count;
    copy->layered_count = world->layered_count;
    copy->wall_count = world->wall_count;
    copy->piece_count = world->piece_count;
    copy->dead_records = world->dead_records;
    copy->next_leg_end = world->next_leg_end;
    copy->load.cell_width = world->load.cell_width;
    index_for_queries(copy);
    *clone = copy;
    return CAROM_OK;
}
