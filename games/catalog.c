#include "games/catalog.h"

#include "games/cue/rulebooks.h"
#include "games/hockey/rulebook.h"
#include "games/merge/rulebook.h"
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
    static const rulebook *const OTHERS[] = {&PINBALL_RULEBOOK, &HOCKEY_RULEBOOK, &MERGE_RULEBOOK, NULL};
    for (size_t i = 0; OTHERS[i] != NULL; i++) {
        if (strcmp(OTHERS[i]->name, name) == 0) {
            return OTHERS[i];
        }
    }
    return NULL;
}
