#define CAROM_FOR_AVX512

#include "fast/volley_finish.h"

const volley_kernels crm_volleys_avx512 = {fire_volley, predict_by_volleys};
