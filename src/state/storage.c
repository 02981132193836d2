#include "state/storage.h"

carom_world *crm_new_world(const carom_world_def *settings)
{
    memory heap = {settings->allocator, settings->allocator_context, 0};
    carom_world *world = crm_allocate_zeroed(&heap, 1, sizeof *world);
    if (world == NULL) {
        return NULL;
    }
    world->heap = heap;
    world->settings = *settings;
    world->clock.epoch = world->clock.time = settings->time;
    world->next_leg_end = world->touches.next_review = INFINITY;
    if (!crm_reserve_balls(world, 1) || !ARRAY_RESERVE(&world->heap, world->walls, 1) ||
        !ARRAY_RESERVE(&world->heap, world->pieces, SIDE_COUNT)) {
        crm_free_storage(world);
        crm_free(&heap, world);
        return NULL;
    }
    /* Slot 0 fills spare vector lanes, where every comparison with it must fail. */
    world->balls[0] = (ball){.position = {NAN, NAN}};
    world->details[0] = (ball_details){0};
    world->ids[0] = CAROM_NO_ID;
    world->slot_count = 1;
    world->walls.items[BOUNDS_WALL] =
        (wall){.id = CAROM_NO_ID, .time = -CAROM_MAX_MAGNITUDE, .leg_end = INFINITY, .piece_count = SIDE_COUNT};
    world->walls.count = 1;
    world->pieces.count = SIDE_COUNT;
    crm_derive_settings(world);
    return world;
}

void crm_forget_actions(carom_world *world)
{
    for (size_t i = 0; i < world->actions.nodes.count; i++) {
        if (world->actions.nodes.items[i].item != NULL) {
            crm_free_action(&world->heap, world->actions.nodes.items[i].item);
        }
    }
    crm_set_clear(&world->actions);
}

void crm_forget_pocketed(carom_world *world)
{
    for (size_t i = 0; i < world->pocketed.nodes.count; i++) {
        crm_free(&world->heap, world->pocketed.nodes.items[i].item);
    }
    crm_set_clear(&world->pocketed);
}

void crm_drop_labels(carom_world *world)
{
    memory *heap = &world->heap;
    for (uint32_t slot = 1; world->labels != NULL && slot < world->slot_count; slot++) {
        crm_free(heap, world->labels[slot].name);
    }
    crm_free(heap, world->labels);
    world->labels = NULL;
    for (size_t i = 0; i < world->walls.count; i++) {
        crm_free(heap, (void *)world->walls.items[i].def.name);
        world->walls.items[i].def.name = NULL;
    }
    crm_names_free(heap, &world->names);
}

void crm_free_storage(carom_world *world)
{
    memory *heap = &world->heap;
    crm_forget_pocketed(world);
    crm_drop_labels(world);
    for (size_t i = 0; i < world->walls.count; i++) {
        crm_free_wall_def(heap, &world->walls.items[i].def);
        crm_free(heap, world->walls.items[i].mechanism);
    }
    crm_forget_actions(world);
    void *blocks[] = {world->balls,
                      world->details,
                      world->ids,
                      world->supports,
                      world->rolls,
                      world->pocketed.nodes.items,
                      world->nearby,
                      world->scratch_of,
                      world->walls.items,
                      world->pieces.items,
                      world->listed.items,
                      world->awake_records.items,
                      world->resting_records.items,
                      world->sensings.nodes.items,
                      world->sensings_by_piece.nodes.items,
                      world->actions.nodes.items,
                      world->moving_walls.nodes.items,
                      world->piece_cache.items,
                      world->nearby_pieces.items,
                      world->events.items,
                      world->edits.events.items,
                      world->edits.placed.items,
                      world->touches.pairs.nodes.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(heap, blocks[i]);
    }
    crm_tree_free(heap, &world->still_pieces);
    crm_tree_free(heap, &world->travelling_pieces);
    crm_calendar_free(&world->calendar, heap);
    crm_grid_free(&world->grid, heap);
}

/* `array` is the address of a pointer. */
static bool resize(memory *heap, void *array, size_t capacity, size_t element_size)
{
    size_t none = 0;
    return crm_grow(heap, array, &none, capacity, element_size);
}

bool crm_reserve_balls(carom_world *world, size_t extra)
{
    size_t old = world->slot_capacity;
    if (world->slot_count + extra <= old) {
        return true;
    }
    size_t capacity = old + old / 2 + 24;
    capacity = capacity > world->slot_count + extra ? capacity : world->slot_count + extra;
    memory *heap = &world->heap;
    if (!resize(heap, &world->balls, capacity, sizeof *world->balls) ||
        !resize(heap, &world->details, capacity, sizeof *world->details) ||
        !resize(heap, &world->ids, capacity, sizeof *world->ids) ||
        !resize(heap, &world->nearby, capacity + GRID_PADDING, sizeof *world->nearby) ||
        !resize(heap, &world->scratch_of, capacity, sizeof *world->scratch_of) ||
        (world->labels != NULL && !resize(heap, &world->labels, capacity, sizeof *world->labels)) ||
        (world->rolls != NULL && !resize(heap, &world->rolls, capacity, sizeof *world->rolls)) ||
        (world->supports != NULL && (!resize(heap, &world->supports, capacity, sizeof *world->supports) ||
                                     !ARRAY_RESERVE(heap, world->listed, capacity)))) {
        return false;
    }
    memset(world->scratch_of + old, 0, (capacity - old) * sizeof *world->scratch_of);
    world->slot_capacity = (uint32_t)capacity;
    return true;
}

bool crm_could_hold_balls(carom_world *world, size_t extra)
{
    enum {
        WORTH_ASKING = 100000,
        INDEX_BYTES = 48, /* the least that a ball takes in the grid and the calendar */
    };
    size_t spare = world->slot_capacity - world->slot_count;
    if (extra < spare + WORTH_ASKING) {
        return true;
    }
    size_t stored = sizeof *world->balls + sizeof *world->details + sizeof *world->ids + sizeof *world->nearby +
                    sizeof *world->scratch_of;
    void *trial = crm_allocate(&world->heap, extra - spare, stored + INDEX_BYTES);
    crm_free(&world->heap, trial);
    return trial != NULL;
}

bool crm_need_labels(carom_world *world)
{
    if (world->labels == NULL) {
        world->labels = crm_allocate_zeroed(&world->heap, world->slot_capacity, sizeof *world->labels);
    }
    return world->labels != NULL;
}

bool crm_need_rolls(carom_world *world)
{
    if (world->rolls == NULL) {
        world->rolls = crm_allocate(&world->heap, world->slot_capacity, sizeof *world->rolls);
        for (uint32_t slot = 0; world->rolls != NULL && slot < world->slot_count; slot++) {
            world->rolls[slot] = NO_ROLL;
        }
    }
    return world->rolls != NULL;
}

bool crm_need_supports(carom_world *world)
{
    if (world->supports == NULL && ARRAY_RESERVE(&world->heap, world->listed, world->slot_capacity)) {
        world->supports = crm_allocate_zeroed(&world->heap, world->slot_capacity, sizeof *world->supports);
    }
    return world->supports != NULL;
}

void crm_count_ball(carom_world *world, uint32_t slot, int sign)
{
    ball *subject = &world->balls[slot];
    const ball_details *details = &world->details[slot];
    bool layered = details->layering.layers != 1 || details->layering.collides_with != CAROM_ALL_LAYERS;
    subject->flags = (uint8_t)((subject->flags & (BALL_STATE | BALL_PUCK | BALL_HELD)) | (layered ? BALL_LAYERED : 0) |
                               (material_is_inherited(details->surface) ? 0 : BALL_OWN_MATERIAL));
    ball_extremes *most = &world->extremes;
    *most = (ball_extremes){greater(most->speed, vec2_taxicab(subject->velocity)),
                            greater(most->distance, vec2_taxicab(subject->position)),
                            lesser(most->radius, subject->radius)};
    size_t step = (size_t)sign;
    world->ball_count += step;
    world->layered_count += layered ? step : 0;
    world->supported_count += ball_is_supported(subject) ? step : 0;
    world->asleep_count += ball_is_asleep(subject) ? step : 0;
}

uint32_t crm_slot_of(const carom_world *world, carom_ball_id id)
{
    if (id < 0) {
        return 0;
    }
    /* Ids rise by at least one a slot, so until holes are closed up the first guess is right. */
    uint32_t high = id < world->slot_count - 1 ? (uint32_t)id + 1 : world->slot_count - 1;
    for (uint32_t low = world->ids[high] > id ? 0 : high; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (world->ids[middle] < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return world->ids[high] == id && !ball_is_removed(&world->balls[high]) ? high : 0;
}

wall *crm_wall_by_id(const carom_world *world, carom_wall_id id)
{
    size_t high = world->walls.count - 1;
    for (size_t low = 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (world->walls.items[middle].id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    wall *found = &world->walls.items[high];
    return id >= 0 && found->id == id && !found->removed ? found : NULL;
}

bool crm_reserve_sensings(carom_world *world, size_t extra)
{
    return crm_set_reserve(&world->heap, &world->sensings, world->sensings.count + extra) &&
           crm_set_reserve(&world->heap, &world->sensings_by_piece, world->sensings.count + extra);
}

void crm_add_sensing(carom_world *world, sensing touch)
{
    crm_set_insert(&world->sensings, (set_key){touch.slot, touch.piece}, NULL);
    crm_set_insert(&world->sensings_by_piece, (set_key){touch.piece, touch.slot}, NULL);
}

void crm_remove_sensing(carom_world *world, sensing touch)
{
    crm_set_remove(&world->sensings, (set_key){touch.slot, touch.piece});
    crm_set_remove(&world->sensings_by_piece, (set_key){touch.piece, touch.slot});
}

void crm_retime_wall(carom_world *world, wall *subject)
{
    if (subject->is_listed) {
        crm_set_remove(&world->moving_walls, moving_wall_key(world, subject));
    }
    subject->is_listed = wall_is_busy(subject);
    subject->listed_due = wall_due(subject);
    if (subject->is_listed) {
        crm_set_insert(&world->moving_walls, moving_wall_key(world, subject), NULL);
    }
    const set_node *first = crm_set_at(&world->moving_walls, 0);
    world->next_leg_end = first != NULL ? first->key.major : INFINITY;
}

void crm_list_moving_walls(carom_world *world)
{
    crm_set_clear(&world->moving_walls);
    world->next_leg_end = INFINITY;
    for (uint32_t i = 1; i < world->walls.count; i++) {
        world->walls.items[i].is_listed = false;
        crm_retime_wall(world, &world->walls.items[i]);
    }
}
