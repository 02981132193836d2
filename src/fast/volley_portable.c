#include "fast/volley_finish.h"

const volley_kernels crm_volleys_portable = {fire_volley, predict_by_volleys};
