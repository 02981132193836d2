/* The two templates, compiled for AVX2. */
#include "resting/ball_contacts_template.h"
#include "resting/substeps_template.h"

const wide_stages crm_wide_stages_avx2 = {find_ball_contacts, solve_group};
