/* Which balls touch which pieces of sensors. */
#include "state/storage.h"

bool crm_senses_any(const carom_world *world, uint32_t slot, uint32_t first_piece, uint32_t count)
{
    const set_node *found = crm_set_seek(&world->sensings.by_ball, (set_key){slot, first_piece});
    return found != NULL && found->key.major == slot && found->key.minor - first_piece < count;
}

wall *crm_next_zone_of(const carom_world *world, uint32_t slot, const wall *last)
{
    for (set_key key = {slot, last != NULL ? last->first_piece + 1 : 0};; key.minor++) {
        const set_node *found = crm_set_seek(&world->sensings.by_ball, key);
        if (found == NULL || found->key.major != slot) {
            return NULL;
        }
        key = found->key;
        if (wall_of(world, (uint32_t)key.minor)->def.zone != NULL) {
            return wall_of(world, (uint32_t)key.minor);
        }
    }
}

bool crm_reserve_sensings(carom_world *world, size_t extra)
{
    return crm_set_reserve(&world->heap, &world->sensings.by_ball, world->sensings.by_ball.count + extra) &&
           crm_set_reserve(&world->heap, &world->sensings.by_piece, world->sensings.by_ball.count + extra);
}

void crm_add_sensing(carom_world *world, sensing pair)
{
    crm_set_insert(&world->sensings.by_ball, (set_key){pair.slot, pair.piece}, NULL);
    crm_set_insert(&world->sensings.by_piece, (set_key){pair.piece, pair.slot}, NULL);
}

void crm_remove_sensing(carom_world *world, sensing pair)
{
    crm_set_remove(&world->sensings.by_ball, (set_key){pair.slot, pair.piece});
    crm_set_remove(&world->sensings.by_piece, (set_key){pair.piece, pair.slot});
}
