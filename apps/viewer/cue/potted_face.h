/* How a ball looks once it has left the world. */
#ifndef CAROM_VIEWER_CUE_POTTED_FACE_H
#define CAROM_VIEWER_CUE_POTTED_FACE_H

#include "draw/rolling_ball.h"
#include "games/cue/tally.h"

static inline ball_face potted_face(const potted_ball *potted)
{
    carom_ball_def ball = potted->ball;
    ball.name = potted->name;
    return face_of(&ball, potted->id);
}

#endif
