#include "games/cue/rulebooks.h"

#include "games/cue/saved_tally.h"
#include "games/cue/tally.h"

/* The world stops wherever a ball is taken away, so that the tally can still read the ball. */
#define CUE_RULEBOOK(kind, game_name)                                    \
    [kind] = {.name = (game_name),                                       \
              .family = FAMILY_CUE,                                      \
              .variant = &CUE_VARIANTS[kind],                            \
              .tally_size = sizeof(cue_tally),                           \
              .stop_events = CAROM_EVENT_POCKET | CAROM_EVENT_OFF_TABLE, \
              .start = cue_start,                                        \
              .on_event = cue_event,                                     \
              .on_action = cue_action,                                   \
              .tally_fields = CUE_TALLY_FIELDS,                          \
              .is_sound = cue_tally_is_sound}

const rulebook CUE_RULEBOOKS[CUE_KIND_COUNT] = {
    CUE_RULEBOOK(CUE_POOL, "pool"),         CUE_RULEBOOK(CUE_NINE_BALL, "nine-ball"),
    CUE_RULEBOOK(CUE_SNOOKER, "snooker"),   CUE_RULEBOOK(CUE_THREE_CUSHION, "three-cushion"),
    CUE_RULEBOOK(CUE_MINIGOLF, "minigolf"), CUE_RULEBOOK(CUE_CARROM, "carrom"),
};
