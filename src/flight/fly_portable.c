#include "flight/fly_template.h"

const flight crm_flight_portable = {fly, predict, begin_prediction};
