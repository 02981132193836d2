#include "loop/fly_template.h"

const kernels crm_kernels_portable = {fly, predict, begin_prediction, wide_sift_segments};
