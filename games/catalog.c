#include "games/catalog.h"

#include "games/cue/rulebooks.h"
#include "games/pinball/rulebook.h"

#include <string.h>

const rulebook *rulebook_named(const char *name)
{
    if (!name) {
        return NULL;
    }
    for (const rulebook *rules = CUE_RULEBOOKS; rules < CUE_RULEBOOKS + CUE_KIND_COUNT; rules++) {
        if (strcmp(rules->name, name) == 0) {
            return rules;
        }
    }
    return strcmp(PINBALL_RULEBOOK.name, name) == 0 ? &PINBALL_RULEBOOK : NULL;
}
