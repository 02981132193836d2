/* The walls: finding one, keeping the list of those that are due, and copying them. */
#include "body/ramp.h"
#include "state/storage.h"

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

void crm_retime_wall(carom_world *world, wall *subject)
{
    if (subject->is_listed) {
        crm_set_remove(&world->walls.moving, moving_wall_key(world, subject));
    }
    subject->is_listed = wall_is_busy(subject);
    subject->listed_due = wall_due(subject);
    if (subject->is_listed) {
        crm_set_insert(&world->walls.moving, moving_wall_key(world, subject), NULL);
    }
    const set_node *first = crm_set_at(&world->walls.moving, 0);
    world->walls.next_due = first != NULL ? first->key.major : INFINITY;
}

void crm_list_moving_walls(carom_world *world)
{
    crm_set_clear(&world->walls.moving);
    world->walls.next_due = INFINITY;
    for (uint32_t i = 1; i < world->walls.count; i++) {
        world->walls.items[i].is_listed = false;
        crm_retime_wall(world, &world->walls.items[i]);
    }
}

void crm_list_zone(carom_world *world, wall *latest)
{
    uint32_t index = (uint32_t)(latest - world->walls.items);
    if (latest->def.zone != NULL) {
        latest->next_zone = world->walls.first_zone;
        world->walls.first_zone = index;
    }
    if (!latest->removed && crm_is_raised(&latest->def)) {
        latest->next_raised = world->walls.first_raised;
        world->walls.first_raised = index;
        world->walls.highest =
            greater(world->walls.highest,
                    latest->ramp != NULL ? latest->ramp->high : latest->def.elevation + latest->def.height);
    }
    if (is_attractor(&latest->def)) {
        latest->next_attractor = world->walls.first_attractor;
        world->walls.first_attractor = index;
    }
}

void crm_list_zones(carom_world *world)
{
    world->walls.first_zone = world->walls.first_attractor = world->walls.first_raised = 0;
    world->walls.highest = 0;
    world->index.level_searches.count = 0;
    for (size_t i = 1; i < world->walls.count; i++) {
        crm_list_zone(world, &world->walls.items[i]);
    }
}

bool crm_copy_walls(carom_world *copy, const carom_world *world)
{
    if (!ARRAY_RESERVE(&copy->heap, copy->walls, world->walls.count) ||
        !ARRAY_COPY(&copy->heap, copy->pieces, world->pieces) ||
        !crm_set_reserve(&copy->heap, &copy->walls.moving, world->walls.live) ||
        !crm_set_copy(&copy->heap, &world->walls.moving, &copy->walls.moving)) {
        return false;
    }
    copy->pieces.live = world->pieces.live;
    copy->walls.live = world->walls.live;
    copy->walls.next_id = world->walls.next_id;
    copy->walls.next_due = world->walls.next_due;
    copy->walls.first_zone = world->walls.first_zone;
    copy->walls.first_raised = world->walls.first_raised;
    copy->walls.highest = world->walls.highest;
    copy->walls.first_attractor = world->walls.first_attractor;
    for (copy->walls.count = 0; copy->walls.count < world->walls.count;) {
        const wall *original = &world->walls.items[copy->walls.count];
        wall *twin = &copy->walls.items[copy->walls.count];
        *twin = *original;
        if (!crm_copy_wall_def(&copy->heap, &original->def, &twin->def)) {
            return false;
        }
        copy->walls.count++;
        if (original->ramp != NULL) {
            twin->ramp = crm_allocate(&copy->heap, 1, original->ramp->size);
            if (twin->ramp == NULL) {
                return false;
            }
            memcpy(twin->ramp, original->ramp, original->ramp->size);
        }
        if (original->mechanism != NULL) {
            twin->mechanism = crm_allocate(&copy->heap, 1, sizeof *twin->mechanism);
            if (twin->mechanism == NULL) {
                return false;
            }
            *twin->mechanism = *original->mechanism;
        }
        /* In a world that has forgotten its labels, a zone still has its name, which is not in the table. */
        if (twin->def.name != NULL && crm_names_find(&world->names, twin->def.name, NULL)) {
            crm_names_insert(&copy->names, twin->def.name, -1 - twin->id);
        }
    }
    return true;
}
