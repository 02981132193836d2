#include "fast/volley_finish.h"

const volley_kernels crm_volleys_avx2 = {fire_volley, predict_by_volleys};
