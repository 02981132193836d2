#include "contact/solver_template.h"

void crm_solve_group_portable(tick_space *space, const solver_group *group)
{
    solve_group(space, group);
}
