#include "handover/handover.h"
