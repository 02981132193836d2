#include "viewer/catalog.h"

#include "viewer/cue/game.h"
#include "viewer/hockey/game.h"
#include "viewer/merge/game.h"
#include "viewer/pinball/game.h"

const game *game_for(const rulebook *rules)
{
    static const game *const GAMES[] = {
        [FAMILY_CUE] = &CUE_GAME,
        [FAMILY_PINBALL] = &PINBALL_GAME,
        [FAMILY_HOCKEY] = &HOCKEY_GAME,
        [FAMILY_MERGE] = &MERGE_GAME,
    };
    return rules ? GAMES[rules->family] : NULL;
}
