#include "impact/cluster.h"
