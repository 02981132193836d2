/* Making and freeing a world's storage. */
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
    world->clock.epoch = world->clock.time = world->clock.thermostat_due = settings->time;
    world->tile_history.resume_at = -INFINITY;
    world->walls.next_due = world->touches.next_review = world->jams.next_review = INFINITY;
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
    world->census.slots = 1;
    world->walls.items[BOUNDS_WALL] =
        (wall){.id = CAROM_NO_ID, .time = -CAROM_MAX_MAGNITUDE, .leg_end = INFINITY, .piece_count = SIDE_COUNT};
    world->walls.count = 1;
    world->pieces.count = SIDE_COUNT;
    return world;
}

void crm_forget_pocketed(carom_world *world)
{
    for (size_t i = 0; i < world->events.pocketed.nodes.count; i++) {
        crm_free(&world->heap, world->events.pocketed.nodes.items[i].item);
    }
    crm_set_clear(&world->events.pocketed);
}

static void drop_name(carom_world *world, const char *name)
{
    if (name != NULL) {
        crm_names_remove(&world->names, name);
        crm_free(&world->heap, (void *)name);
    }
}

void crm_drop_labels(carom_world *world)
{
    memory *heap = &world->heap;
    for (uint32_t slot = 1; world->labels != NULL && slot < world->census.slots; slot++) {
        drop_name(world, world->labels[slot].name);
    }
    crm_free(heap, world->labels);
    world->labels = NULL;
    for (size_t i = 0; i < world->walls.count; i++) {
        if (world->walls.items[i].def.zone == NULL) { /* a portal may lead to a zone by its name */
            drop_name(world, world->walls.items[i].def.name);
            world->walls.items[i].def.name = NULL;
        }
    }
}

void crm_free_storage(carom_world *world)
{
    memory *heap = &world->heap;
    crm_forget_pocketed(world);
    crm_names_free(heap, &world->names);
    crm_drop_labels(world);
    for (size_t i = 0; i < world->walls.count; i++) {
        crm_free_wall_def(heap, &world->walls.items[i].def);
        crm_free(heap, world->walls.items[i].mechanism);
        crm_free(heap, world->walls.items[i].ramp);
    }
    crm_forget_actions(world);
    crm_free_balls(world);
    crm_free_tethers(world);
    void *blocks[] = {
        world->walls.items,
        world->walls.moving.nodes.items,
        world->pieces.items,
        world->contacts.listed.items,
        world->contacts.awake.items,
        world->contacts.resting.items,
        world->sensings.by_ball.nodes.items,
        world->sensings.by_piece.nodes.items,
        world->actions.queue.nodes.items,
        world->edits.events.items,
        world->edits.placed.items,
        world->touches.pairs.nodes.items,
        world->index.piece_cache.items,
        world->index.bundles.items,
        world->index.level_searches.items,
        world->scratch.nearby,
        world->scratch.marks,
        world->scratch.pieces.items,
        world->events.items,
        world->events.pocketed.nodes.items,
    };
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) {
        crm_free(heap, blocks[i]);
    }
    crm_tree_free(heap, &world->index.still_pieces);
    crm_tree_free(heap, &world->index.travelling_pieces);
    crm_calendar_free(&world->index.calendar, heap);
    crm_grid_free(&world->index.grid, heap);
}
