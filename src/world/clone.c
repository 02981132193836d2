/* A clone copies the stored parts of a world, and builds its own indexes. */
#include "detect/nearby.h"
#include "motion/planner.h"
#include "state/check.h"
#include "state/storage.h"

static bool copy_contacts(memory *heap, contact_store *copy, const contact_store *contacts)
{
    copy->dead = contacts->dead;
    return ARRAY_COPY(heap, copy->listed, contacts->listed) && ARRAY_COPY(heap, copy->awake, contacts->awake) &&
           ARRAY_COPY(heap, copy->resting, contacts->resting);
}

/* What has been reported, and what is yet to be. */
static bool copy_reports(memory *heap, carom_world *copy, const carom_world *world)
{
    copy->edits.first_added = world->edits.first_added;
    copy->touches.next_review = world->touches.next_review;
    copy->touches.last_stir = world->touches.last_stir;
    return crm_set_copy(heap, &world->sensings.by_ball, &copy->sensings.by_ball) &&
           crm_set_copy(heap, &world->sensings.by_piece, &copy->sensings.by_piece) &&
           ARRAY_COPY(heap, copy->edits.events, world->edits.events) &&
           ARRAY_COPY(heap, copy->edits.placed, world->edits.placed) &&
           crm_set_copy(heap, &world->touches.pairs, &copy->touches.pairs);
}

carom_status carom_clone_world(const carom_world *world, carom_world **clone)
{
    REQUIRE(clone);
    *clone = NULL;
    REQUIRE(world);
    carom_world *copy = crm_new_world(&world->settings);
    if (copy == NULL || (world->names.count > 0 && !crm_names_reserve(&copy->heap, &copy->names, world->names.count)) ||
        !crm_copy_balls(copy, world) || !crm_copy_walls(copy, world) || !crm_copy_tethers(copy, world) ||
        !crm_copy_actions(copy, world) || !copy_contacts(&copy->heap, &copy->contacts, &world->contacts) ||
        !copy_reports(&copy->heap, copy, world)) {
        carom_destroy_world(copy);
        return crm_out_of_memory();
    }
    copy->clock = world->clock;
    copy->has_forces = world->has_forces;
    copy->has_levels = world->has_levels;
    copy->has_growth = world->has_growth;
    copy->jams = world->jams;
    copy->totals = world->totals;
    copy->plane = world->plane;
    crm_derive_settings(copy);
    copy->index.load.cell_width = world->index.load.cell_width;
    index_for_queries(copy);
    *clone = copy;
    return CAROM_OK;
}
