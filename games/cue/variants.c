#include "games/cue/variants.h"

const cue_variant CUE_VARIANTS[CUE_KIND_COUNT] = {
    [CUE_POOL] = {CUE_POOL, "Pot them all, the 8 last.", true, 1.6, 0.95, 0.5},
    [CUE_NINE_BALL] = {CUE_NINE_BALL, "Hit the lowest ball first.", true, 1.45, 0.95, 0.5},
    [CUE_SNOOKER] = {CUE_SNOOKER, "Pot a red, then a colour.", true, 1.1, 0.65, 0.5},
    [CUE_THREE_CUSHION] = {CUE_THREE_CUSHION, "Hit three cushions before the second ball.", false, 0.9, 0.7, 0.7},
    [CUE_MINIGOLF] = {CUE_MINIGOLF, "Hole the ball in few shots.", false, 0.65, 0.6, 0.5},
    [CUE_CARROM] = {CUE_CARROM, "Pot all the men.", true, 1.1, 0.95, 0.65},
};
