#include "contact/tick.h"

bool crm_tick(carom_world *world)
{
    (void)world;
    return false;
}

void crm_free_tick_space(carom_world *world)
{
    (void)world;
}
