#include "loop/fly_template.h"

const kernels crm_kernels_portable = {fly, predict, predict_all, begin_prediction, wide_sift_segments};
