#include "resting/contacts_template.h"
#include "resting/solver_template.h"
#include "resting/wide.h"

const wide_stages crm_wide_stages_portable = {link_share, solve_group};
