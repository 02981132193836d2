/* The names of balls and walls, which share one table. */
#include "world/world.h"

carom_status crm_copy_new_name(carom_world *world, const char *name, int64_t owner, char **copy)
{
    TRY(crm_check_name_is_free(world, name, owner));
    *copy = crm_names_reserve(&world->heap, &world->names, 1) ? crm_copy_text(&world->heap, name) : NULL;
    return *copy != NULL ? CAROM_OK : crm_out_of_memory();
}

void crm_rename(carom_world *world, const char *old, const char *name, int64_t owner)
{
    if (old != NULL) {
        crm_names_remove(&world->names, old);
    }
    if (name != NULL) {
        crm_names_insert(&world->names, name, owner);
    }
}

static int64_t owner_of(const carom_world *world, const char *name)
{
    int64_t owner = 0;
    return world != NULL && name != NULL && crm_names_find(&world->names, name, &owner) ? owner : NO_NAME_OWNER;
}

carom_ball_id carom_find_ball(const carom_world *world, const char *name)
{
    int64_t owner = owner_of(world, name);
    return owner >= 0 ? owner : CAROM_NO_ID;
}

carom_wall_id carom_find_wall(const carom_world *world, const char *name)
{
    int64_t owner = owner_of(world, name);
    return owner < 0 && owner != NO_NAME_OWNER ? -1 - owner : CAROM_NO_ID;
}
