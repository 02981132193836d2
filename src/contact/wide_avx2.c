#include "contact/links_template.h"
#include "contact/solver_template.h"
#include "contact/wide.h"

const wide_stages crm_wide_stages_avx2 = {link_share, solve_group};
