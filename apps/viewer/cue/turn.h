/* The player's turn at the table: the strike that is being prepared, and what happens between shots. */
#ifndef CAROM_VIEWER_CUE_TURN_H
#define CAROM_VIEWER_CUE_TURN_H

#include "viewer/cue/hint.h"
#include "viewer/cue/preview.h"
#include "viewer/game.h"

#define STEEPEST_CUE (80 * DEGREE)
#define LEAST_POWER 0.02
#define SINKING_SECONDS 0.45

/* What the pointer holds. */
typedef enum grip {
    GRIP_NONE,
    GRIP_AIM,
    GRIP_STICK,
    GRIP_BALL,
    GRIP_TIP,
    GRIP_ELEVATION,
    GRIP_FINE_AIM,
    GRIP_POWER,
    GRIP_SHOOT,
} grip;

typedef struct turn {
    bool is_ready; /* all is at rest, and the cue ball waits */
    bool is_over;  /* all is at rest, and there is nothing to play */
    double top_speed, tip_limit;
    carom_ball_def cue; /* when it last waited */
    carom_strike strike;
    carom_strike undone; /* to take up again when the rewind arrives; its speed is 0 if there is none */
    bool is_hurried;
    double since_shot; /* real seconds */

    bool is_placing; /* the cue ball is in the hand, over `place` */
    point place;

    grip held;
    carom_strike gripped; /* the strike when the pointer went down */
    point pressed;
    double pull;        /* of the stick, in points */
    uint32_t keys_seen; /* a bit for each held key that has taken its first step */
    double key_seconds; /* for which keys that adjust have been held */

    bool preview_is_stale;
    preview paths;
    hint search;
    char advice[256];
} turn;

static inline turn *turn_of(const viewer *self)
{
    return self->game_state;
}

/* From 0 to 1. It gives the soft shots, which need more care, more of its range. */
double power_of(const turn *now);
void set_power(turn *now, double power);

/* These keep the strike within what can be played: no miscue can be chosen. */
void set_aim(turn *now, double angle);
void set_tip(turn *now, point offset);
void set_elevation(turn *now, double angle);

/* False for a puck or a putter, which are struck level and in the centre. */
static inline bool allows_spin(const turn *now)
{
    return now->tip_limit > 0;
}

__attribute__((format(printf, 2, 3))) void advise(turn *now, const char *format, ...);

void turn_start(viewer *self);
void turn_rewound(viewer *self);
unsigned turn_update(viewer *self, double elapsed);

/* Each does nothing where it does not apply. */
void turn_shoot(viewer *self);
void turn_ask_hint(viewer *self);
void turn_undo(viewer *self);
void turn_lift_ball(viewer *self);
void turn_carry_ball(viewer *self, point wanted);
void turn_drop_ball(viewer *self);

#endif
