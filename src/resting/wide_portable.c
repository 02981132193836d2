/* The two templates, compiled for any processor. */
#include "resting/ball_contacts_template.h"
#include "resting/substeps_template.h"

const wide_stages crm_wide_stages_portable = {find_ball_contacts, solve_group};
