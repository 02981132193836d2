/* Closing up the holes that removed balls and walls leave. */
#include "state/storage.h"

/* Renumbers the partners of one kind (PARTNER_WALL, or 0 for balls), and drops the contacts of those that map to
 * UINT32_MAX. */
static void renumber_contacts(carom_world *world, uint32_t kind, const uint32_t *new_index)
{
    for (uint32_t slot = 1; world->supports != NULL && slot < world->census.slots; slot++) {
        ball_support *support = &world->supports[slot];
        stored_contact *contacts = contacts_of(world, support);
        uint32_t kept = 0;
        for (uint32_t i = 0; i < support->contact_count; i++) {
            stored_contact contact = contacts[i];
            if ((contact.partner & PARTNER_WALL) == kind) {
                contact.partner = new_index[contact.partner & ~PARTNER_WALL] | kind;
            }
            contacts[kept] = contact;
            kept += contact.partner != UINT32_MAX;
        }
        world->contacts.dead += support->contacts_rest ? support->contact_count - kept : 0;
        support->contact_count = kept;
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

void crm_tidy_balls(carom_world *world)
{
    if (world->census.slots < 2 * world->census.balls + 16) {
        return;
    }
    uint32_t *new_slot = world->scratch.marks;
    uint32_t old_count = world->census.slots;
    world->census.slots = 1;
    for (uint32_t slot = 1; slot < old_count; slot++) {
        uint32_t moved = new_slot[slot] = ball_is_removed(&world->balls[slot]) ? UINT32_MAX : world->census.slots++;
        if (moved != UINT32_MAX) {
            crm_move_ball(world, slot, moved);
        }
    }
    renumber_contacts(world, 0, new_slot);
    for (size_t i = 1; i < world->tethers.count; i++) {
        uint32_t *ends = world->tethers.items[i].ends;
        ends[0] = new_slot[ends[0]];
        ends[1] = new_slot[ends[1]];
    }
    size_t listed = 0;
    for (size_t i = 0; i < world->contacts.listed.count; i++) {
        world->contacts.listed.items[listed] = new_slot[world->contacts.listed.items[i]];
        listed += world->contacts.listed.items[listed] != UINT32_MAX;
    }
    world->contacts.listed.count = listed;
    renumber_keys(&world->sensings.by_ball, true, new_slot);
    renumber_keys(&world->sensings.by_piece, false, new_slot);
    memset(new_slot, 0, old_count * sizeof *new_slot);
    drop_indexes(world);
}

bool crm_repack_walls(carom_world *world, wall *resized, size_t piece_count, void (*first)(carom_world *, const wall *))
{
    size_t capacity = SIDE_COUNT + world->pieces.live + piece_count;
    wall_piece *pieces = crm_allocate(&world->heap, capacity, sizeof *pieces);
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
            pieces[pieces_kept + k] = (wall_piece){0};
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
    renumber_contacts(world, PARTNER_WALL, new_index);
    for (size_t i = 0; i < world->sensings.by_ball.nodes.count; i++) {
        set_node node = world->sensings.by_ball.nodes.items[i];
        if (node.size > 0 && new_index[node.key.minor] == UINT32_MAX) {
            crm_remove_sensing(world, (sensing){(uint32_t)node.key.major, (uint32_t)node.key.minor});
        }
    }
    renumber_keys(&world->sensings.by_ball, false, new_index);
    renumber_keys(&world->sensings.by_piece, true, new_index);
    crm_free(&world->heap, new_index);
    crm_free(&world->heap, world->pieces.items);
    world->pieces.items = pieces;
    world->pieces.count = pieces_kept;
    world->pieces.capacity = capacity;
    world->pieces.live = pieces_kept - SIDE_COUNT;
    world->walls.count = walls_kept;
    crm_list_moving_walls(world);
    crm_list_zones(world);
    drop_indexes(world);
    return true;
}
