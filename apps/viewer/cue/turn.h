/* The player's turn at the table, and the strike that is being prepared in it. */
#ifndef CAROM_VIEWER_CUE_TURN_H
#define CAROM_VIEWER_CUE_TURN_H

#include "games/cue/hint.h"
#include "games/cue/stroke.h"
#include "viewer/cue/panel_layout.h"
#include "viewer/cue/preview.h"
#include "viewer/state.h"

#define LEAST_POWER 0.02
#define SINKING_SECONDS 0.45 /* that a ball is shown falling into its pocket */

/* Real seconds for which the big button does nothing once it has become Shoot or Again, so that a press that was meant
 * for what it was before does no harm. */
#define BUTTON_WAIT 0.8

/* What the big button does. */
typedef enum button_role {
    ROLE_HURRY,
    ROLE_PLACE,
    ROLE_SHOOT,
    ROLE_AGAIN,
    ROLE_SEND,
} button_role;

/* What the pointer holds. */
typedef enum grip {
    GRIP_NONE,
    GRIP_AIM,
    GRIP_STICK, /* until its first move shows whether it is to pull or to aim */
    GRIP_PULL,
    GRIP_BALL,
    GRIP_TIP,
    GRIP_ELEVATION,
    GRIP_FINE_AIM,
    GRIP_POWER,
    GRIP_SHOOT,
    GRIP_OFFER,
} grip;

/* Why the player may not shoot in a match, though all is at rest. The last four are the stages of the computer's turn.
 */
typedef enum turn_wait {
    WAIT_NONE,
    WAIT_CHOICE,
    WAIT_SENDING, /* the turn is that of a friend elsewhere */
    WAIT_RIVAL,
    WAIT_THINKING,
    WAIT_READING,
    WAIT_AIMING,
} turn_wait;

/* The parts of a call that have been set. Those that are CAROM_NONE follow the aim line. */
typedef struct own_call {
    carom_call call;
    bool is_safety;
} own_call;

typedef struct cue_turn {
    bool is_ready; /* all is at rest, and the cue ball waits */
    bool is_over;  /* all is at rest, and there is nothing to play */
    rect play;     /* where balls may be placed */
    double top_speed, tip_limit;
    carom_ball_def cue;  /* the cue ball, as it was when the turn began */
    carom_strike strike; /* as the player has set it. See played_strike() */
    cue_room room;       /* for that strike, when the preview was last made */
    bool may_chip;       /* a golf ball lies where the cue may be raised */
    bool has_shot;       /* in this visit: a score that was only opened or watched is nobody's best */
    bool is_hurried;
    double since_shot; /* real seconds */
    double still_time; /* on the world's clock: when the balls were last seen still */

    bool is_placing; /* the cue ball is in the hand, over `place` */
    point place;

    grip held;
    carom_strike gripped; /* the strike when the pointer went down */
    point pressed;
    button_role pressed_role; /* of the big button, when the pointer went down */
    bool acts_on_release;     /* that press is to do something when it ends */
    double button_wait;       /* what is left of BUTTON_WAIT */
    double pull;              /* of the stick, in points */
    uint32_t keys_seen;       /* a bit for each held key that has taken its first step */
    double key_seconds;       /* for which keys that adjust have been held */

    bool preview_is_stale;
    preview paths;
    hint search;
    carom_strike hinted; /* the hint is about this strike at this time, and lasts only as long as they do */
    double hint_time;

    turn_wait waits_for;
    double waited;   /* real seconds, in the computer's turn or in its aiming */
    carom_plan plan; /* the computer's, for its own move or for a hint */
    own_call said, hinted_call;
    bool takes_hinted_call;
    bool has_moved[2]; /* which player made the last move, if that was in this visit to the page */
    bool shows_menu;
    carom_match_def wanted; /* the menu's settings */
    size_t pressed_offer;
} cue_turn;

static inline cue_turn *turn_of(const viewer *self)
{
    return self->game_state;
}

static inline const contest *contest_of(const viewer *self)
{
    return &((const cue_tally *)self->line.tally)->contest;
}

static inline bool rival_is_at_table(const cue_turn *turn)
{
    return turn->waits_for >= WAIT_RIVAL;
}

/* True from the start of a turn, whoever's it is, until a move has been made. */
static inline bool has_begun(const cue_turn *turn)
{
    return turn->is_ready || turn->is_over || turn->waits_for != WAIT_NONE;
}

void end_turn(cue_turn *turn);

/* The player's own call, which takes over from a hint's. */
own_call *call_to_change(cue_turn *turn);

panel_layout lay_out_for(const viewer *self);

/* From 0 to 1. The speed goes as its square, so that soft shots, which need more care, get more of the range. */
double power_of(const cue_turn *turn);
double played_power(const cue_turn *turn);
void set_power(cue_turn *turn, double power);

/* From 0 to 360. */
static inline double aim_in_degrees(const cue_turn *turn)
{
    return fmod(turn->strike.aim / DEGREE + 360, 360);
}

/* These keep the strike within what can be played: no miscue can be chosen. */
void set_aim(cue_turn *turn, double angle);
void set_tip(cue_turn *turn, point offset);
void set_elevation(cue_turn *turn, double angle);

/* Takes a whole strike, from a saved game or an earlier shot, unless it is one that the player could not have set. */
void restore_strike(cue_turn *turn, carom_strike strike);

/* True while the strike is the one that the hint is about. */
bool follows_hint(const cue_turn *turn);

bool tip_is_at_limit(const cue_turn *turn);

/* The strike with the cue raised as far as it must be to clear the rails and the balls. */
static inline carom_strike played_strike(const cue_turn *turn)
{
    return fitted_strike(turn->strike, turn->room);
}

/* False for a puck or a golf ball, which are struck in the centre. */
static inline bool allows_spin(const cue_turn *turn)
{
    return turn->tip_limit > 0;
}

static inline bool allows_raising(const cue_turn *turn)
{
    return allows_spin(turn) || turn->may_chip;
}

#endif
