#include "flight/fly_template.h"

const flight crm_flight_avx2 = {fly, predict, begin_prediction};
