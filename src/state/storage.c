#include "state/storage.h"

#include "math/trig.h"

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
    world->next_leg_end = INFINITY;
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

static void derive_surface(carom_world *world)
{
    const carom_world_def *settings = &world->settings;
    world->steady_gravity = settings->gravity;
    world->surface = (surface_law){0};
    world->inherited = (material){settings->restitution, settings->friction, settings->rolling_resistance};
    world->inherited_at_walls = world->inherited;
    if (world->has_table) {
        const carom_table_def *table = &world->table;
        world->surface = (surface_law){true, table->slide_friction * table->gravity,
                                       table->roll_friction * table->gravity, table->spin_decay};
        world->inherited.restitution = table->ball_restitution;
        world->inherited.friction = table->ball_friction[0] + table->ball_friction[1]; /* where contact lasts */
        world->inherited_at_walls.restitution = table->cushion_restitution;
        world->inherited_at_walls.friction = table->cushion_friction;
    } else if (world->has_playfield) {
        const carom_playfield_def *field = &world->playfield;
        vec2 weight = vec2_scale(crm_direction(field->slope), field->gravity);
        world->surface =
            (surface_law){true, field->friction * weight.x, field->roll_friction * weight.x, field->spin_decay};
        world->steady_gravity.y -= weight.y;
    }
    world->gravity =
        world->cabinet.rings ? vec2_sub(world->steady_gravity, world->cabinet.acceleration) : world->steady_gravity;
}

void crm_derive_settings(carom_world *world)
{
    derive_surface(world);
    const carom_world_def *settings = &world->settings;
    world->periodic = settings->bounds == CAROM_BOUNDS_PERIODIC;
    world->boxed = settings->bounds == CAROM_BOUNDS_BOX;
    world->accelerations[CAROM_BALL_FREE] = world->gravity;
    world->falling = !vec2_is_zero(world->gravity);
    world->period = vec2_sub(settings->bounds_max, settings->bounds_min);
    world->inverse_period = world->periodic ? (vec2){1 / world->period.x, 1 / world->period.y} : (vec2){0, 0};
    world->tick_rate = 1 / tick_of(world);
    world->tick_fall = vec2_length(world->steady_gravity) * tick_of(world);

    carom_wall_def *bounds = &world->walls.items[BOUNDS_WALL].def;
    bounds->restitution = settings->bounds_restitution;
    bounds->friction = settings->bounds_friction;
    bounds->rolling_resistance = settings->bounds_rolling_resistance;
    static const vec2 directions[SIDE_COUNT] = {{0, -1}, {0, 1}, {1, 0}, {-1, 0}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        vec2 corner = side % 2 == 0 ? settings->bounds_min : settings->bounds_max;
        world->pieces.items[side] =
            (piece){.shape = PIECE_SIDE, .from = corner, .along = directions[side], .girth = INFINITY};
    }
}

void crm_free_wall_def(memory *heap, carom_wall_def *def)
{
    crm_free(heap, (void *)def->points);
    crm_free(heap, (void *)def->name);
    def->points = NULL;
    def->name = NULL;
}

static const void *copy_of(memory *heap, const void *original, size_t count, size_t size)
{
    void *copy = original != NULL ? crm_allocate(heap, count, size) : NULL;
    return copy != NULL ? memcpy(copy, original, count * size) : NULL;
}

static const char *copy_of_name(memory *heap, const char *name)
{
    return name != NULL ? crm_copy_text(heap, name) : NULL;
}

bool crm_copy_wall_def(memory *heap, const carom_wall_def *def, carom_wall_def *copy)
{
    const vec2 *points = def->shape == CAROM_WALL_CHAIN && def->point_count > 0 ? def->points : NULL;
    const char *name = def->name;
    *copy = *def;
    copy->points = copy_of(heap, points, copy->point_count, sizeof *points);
    copy->point_count = points != NULL ? copy->point_count : 0;
    copy->name = copy_of_name(heap, name);
    if ((copy->points == NULL) != (points == NULL) || (copy->name == NULL) != (name == NULL)) {
        crm_free_wall_def(heap, copy);
        return false;
    }
    return true;
}

void crm_free_action(memory *heap, carom_action *action)
{
    if (action->ball != NULL) {
        crm_free(heap, (void *)action->ball->name);
    }
    if (action->wall != NULL) {
        crm_free_wall_def(heap, (carom_wall_def *)action->wall);
    }
    crm_free(heap, (void *)action->ball);
    crm_free(heap, (void *)action->wall);
    crm_free(heap, (void *)action->strike);
    crm_free(heap, (void *)action->name);
    crm_free(heap, action);
}

carom_action *crm_copy_action(memory *heap, const carom_action *action)
{
    carom_action *copy = (carom_action *)copy_of(heap, action, 1, sizeof *action);
    if (copy == NULL) {
        return NULL;
    }
    carom_ball_def *ball_def = (carom_ball_def *)copy_of(heap, action->ball, 1, sizeof *ball_def);
    carom_wall_def *wall_def = action->wall != NULL ? crm_allocate(heap, 1, sizeof *wall_def) : NULL;
    copy->ball = ball_def;
    copy->wall = wall_def;
    copy->strike = copy_of(heap, action->strike, 1, sizeof *action->strike);
    copy->name = copy_of_name(heap, action->name);
    bool whole = (ball_def == NULL) == (action->ball == NULL) && (wall_def == NULL) == (action->wall == NULL) &&
                 (copy->strike == NULL) == (action->strike == NULL) && (copy->name == NULL) == (action->name == NULL);
    if (ball_def != NULL && ball_def->name != NULL) {
        ball_def->name = crm_copy_text(heap, ball_def->name);
        whole = whole && ball_def->name != NULL;
    }
    if (wall_def != NULL) {
        whole = crm_copy_wall_def(heap, action->wall, wall_def) && whole;
    }
    if (!whole) {
        crm_free_action(heap, copy);
    }
    return whole ? copy : NULL;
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
                      world->events.items};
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

/* Renumbers the partners of one kind (PARTNER_WALL, or 0 for balls), and drops the records of those that map to
 * UINT32_MAX. */
static void renumber_records(carom_world *world, uint32_t kind, const uint32_t *new_index)
{
    for (uint32_t slot = 1; world->supports != NULL && slot < world->slot_count; slot++) {
        ball_support *support = &world->supports[slot];
        contact_record *records = records_of(world, support);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < support->record_count; i++) {
            contact_record record = records[i];
            if ((record.partner & PARTNER_WALL) == kind) {
                record.partner = new_index[record.partner & ~PARTNER_WALL] | kind;
            }
            records[kept] = record;
            kept += record.partner != UINT32_MAX;
        }
        world->dead_records += support->records_rest ? support->record_count - kept : 0;
        support->record_count = kept;
    }
}

/* The new numbers must keep the order. */
static void renumber_keys(ordered_set *set, bool is_major, const uint32_t *new_index)
{
    for (size_t i = 0; i < set->nodes.count; i++) {
        set_key *key = &set->nodes.items[i].key;
        if (set->nodes.items[i].size > 0 && is_major) {
            key->major = new_index[(uint32_t)key->major];
        } else if (set->nodes.items[i].size > 0) {
            key->minor = new_index[key->minor];
        }
    }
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

void crm_tidy_balls(carom_world *world)
{
    if (world->slot_count < 2 * world->ball_count + 16) {
        return;
    }
    uint32_t *new_slot = world->scratch_of;
    uint32_t old_count = world->slot_count;
    world->slot_count = 1;
    for (uint32_t slot = 1; slot < old_count; slot++) {
        uint32_t moved = new_slot[slot] = ball_is_removed(&world->balls[slot]) ? UINT32_MAX : world->slot_count++;
        if (moved == UINT32_MAX) {
            continue;
        }
        world->balls[moved] = world->balls[slot];
        world->details[moved] = world->details[slot];
        world->ids[moved] = world->ids[slot];
        if (world->labels != NULL) {
            world->labels[moved] = world->labels[slot];
        }
        if (world->supports != NULL) {
            world->supports[moved] = world->supports[slot];
        }
        if (world->rolls != NULL) {
            world->rolls[moved] = world->rolls[slot];
        }
    }
    renumber_records(world, 0, new_slot);
    size_t listed = 0;
    for (size_t i = 0; i < world->listed.count; i++) {
        world->listed.items[listed] = new_slot[world->listed.items[i]];
        listed += world->listed.items[listed] != UINT32_MAX;
    }
    world->listed.count = listed;
    renumber_keys(&world->sensings, true, new_slot);
    renumber_keys(&world->sensings_by_piece, false, new_slot);
    memset(new_slot, 0, old_count * sizeof *new_slot);
    drop_indexes(world);
}

bool crm_repack_walls(carom_world *world, wall *resized, size_t piece_count, void (*first)(carom_world *, const wall *))
{
    size_t capacity = SIDE_COUNT + world->piece_count + piece_count;
    piece *pieces = crm_allocate(&world->heap, capacity, sizeof *pieces);
    uint32_t *new_index = crm_allocate(&world->heap, world->pieces.count, sizeof *new_index);
    if (pieces == NULL || new_index == NULL) {
        crm_free(&world->heap, pieces);
        crm_free(&world->heap, new_index);
        return false;
    }
    if (first != NULL) {
        first(world, resized);
    }
    memset(new_index, 0xff, world->pieces.count * sizeof *new_index);
    uint32_t walls_kept = 0;
    uint32_t pieces_kept = 0;
    for (size_t i = 0; i < world->walls.count; i++) {
        wall moved = world->walls.items[i];
        if (moved.removed) {
            continue;
        }
        uint32_t count = &world->walls.items[i] == resized ? (uint32_t)piece_count : moved.piece_count;
        for (uint32_t k = 0; k < count; k++) {
            pieces[pieces_kept + k] = (piece){0};
            if (k < moved.piece_count) {
                pieces[pieces_kept + k] = world->pieces.items[moved.first_piece + k];
                new_index[moved.first_piece + k] = pieces_kept + k;
            }
            pieces[pieces_kept + k].wall = walls_kept;
        }
        moved.first_piece = pieces_kept;
        moved.piece_count = count;
        pieces_kept += count;
        world->walls.items[walls_kept++] = moved;
    }
    renumber_records(world, PARTNER_WALL, new_index);
    for (size_t i = 0; i < world->sensings.nodes.count; i++) {
        set_node node = world->sensings.nodes.items[i];
        if (node.size > 0 && new_index[node.key.minor] == UINT32_MAX) {
            crm_remove_sensing(world, (sensing){(uint32_t)node.key.major, (uint32_t)node.key.minor});
        }
    }
    renumber_keys(&world->sensings, false, new_index);
    renumber_keys(&world->sensings_by_piece, true, new_index);
    crm_free(&world->heap, new_index);
    crm_free(&world->heap, world->pieces.items);
    world->pieces.items = pieces;
    world->pieces.count = pieces_kept;
    world->pieces.capacity = capacity;
    world->piece_count = pieces_kept - SIDE_COUNT;
    world->walls.count = walls_kept;
    crm_list_moving_walls(world);
    drop_indexes(world);
    return true;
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
