/* Referees for two players at 8-ball, 9-ball, snooker and three-cushion: the library carom-match, above the core.
 * docs/matches.md has the rules.
 *
 * Every struct here is plain data with no pointers, so assignment copies it. A call that fails changes none of them.
 * Players are 0 and 1. A ball is known by its index, which it keeps when it is off the table:
 *
 *   pool           0 is the cue ball, and the others have their numbers
 *   snooker        0 is the cue ball, 1 to 15 are the reds, and 16 to 21 yellow, green, brown, blue, pink and black
 *   three-cushion  0 is the white, which the breaker plays; 1 is the yellow, which the other plays; 2 is the red */
#ifndef CAROM_MATCH_H
#define CAROM_MATCH_H

#include <carom/action.h>
#include <carom/shots.h>

CAROM_BEGIN_DECLS

#define CAROM_MATCH_BALLS 22   /* in the game with the most */
#define CAROM_MATCH_POCKETS 6  /* numbered anticlockwise from the origin */
#define CAROM_MATCH_EDITS 44   /* that carom_match_edits() may give */
#define CAROM_REASON_BYTES 320 /* of a verdict's reason */
#define CAROM_NONE (-1)        /* for a ball, a pocket or a player */

/* Bit i stands for the ball with index i. */
typedef uint32_t carom_ball_set;

/* ---- The state of a match ---- */

typedef struct carom_match_def {
    carom_game game;           /* default CAROM_GAME_EIGHT_BALL */
    carom_table_preset preset; /* CAROM_TABLE_CUSTOM (default): the game's own, which for pool is the 9 ft table */
    uint64_t seed;             /* draws the racks, and the lot for a respotted black */
    int32_t breaker;           /* default 0 */
    int32_t target;            /* the points that win at three-cushion; default 15 */
    bool called_shots;         /* default true. If false, 8-ball needs no calls, and any pocket will do */
} carom_match_def;

typedef enum carom_match_phase {
    CAROM_PHASE_SHOOT,  /* `player` is to play a stroke, or may first take one of `choices` */
    CAROM_PHASE_CHOOSE, /* `player` must take one of `choices` */
    CAROM_PHASE_OVER,
} carom_match_phase;

/* Where the cue ball may be placed. A ball in hand always lies at some legal place until the player moves it. */
typedef enum carom_hand {
    CAROM_HAND_NONE,
    CAROM_HAND_ANYWHERE,
    CAROM_HAND_BEHIND_HEAD_STRING,
    CAROM_HAND_IN_D,
} carom_hand;

/* Each is one bit, so that they combine into masks. */
typedef enum carom_choice {
    CAROM_CHOICE_NONE = 0,
    CAROM_CHOICE_PLAY = 1 << 0,         /* take the table as it lies */
    CAROM_CHOICE_PASS_BACK = 1 << 1,    /* make the opponent play from there */
    CAROM_CHOICE_BALL_IN_HAND = 1 << 2, /* behind the head string, after a foul break at 8-ball */
    CAROM_CHOICE_BREAK = 1 << 3,        /* rack again, and break */
    CAROM_CHOICE_PASS_BREAK = 1 << 4,   /* rack again, and make the opponent break */
    CAROM_CHOICE_REPLACE = 1 << 5,      /* after a miss: put the balls back, and make the opponent play again */
    CAROM_CHOICE_SPOT = 1 << 6,         /* three-cushion: part the touching balls. 8-ball: spot the ball that is nearest
                                           to the head string, when all that are on lie behind it */
    CAROM_CHOICE_CONCEDE = 1 << 7,
} carom_choice;

typedef enum carom_group {
    CAROM_GROUP_OPEN,
    CAROM_GROUP_SOLIDS,
    CAROM_GROUP_STRIPES,
} carom_group;

/* One rack, frame or game. Read any field. To set up a position, write them and then call carom_check_match(). */
typedef struct carom_match {
    carom_match_def def; /* with the preset filled in */
    carom_match_phase phase;
    int32_t player;   /* who is to shoot or choose */
    int32_t winner;   /* CAROM_NONE until it is over, and after a draw */
    uint32_t choices; /* the carom_choice bits that `player` may take now */
    carom_hand hand;
    carom_ball_set on_table;
    carom_vec2 positions[CAROM_MATCH_BALLS];

    bool is_break;       /* the next stroke is played from the opening position */
    bool may_push_out;   /* 9-ball */
    bool colour_is_on;   /* snooker: the player has just potted a red */
    bool free_ball;      /* snooker: the player may nominate one */
    bool is_last_inning; /* three-cushion: the breaker is out, and the other may still draw level */
    carom_group groups[2];
    int32_t scores[2];            /* snooker and three-cushion */
    int32_t fouls[2];             /* in a row: any at 9-ball, and at snooker misses with a full ball in view */
    int32_t run;                  /* points in this visit, or at pool balls */
    int32_t shots, visits, racks; /* begun so far, by both players */

    /* What CAROM_CHOICE_REPLACE goes back to. */
    carom_vec2 missed_positions[CAROM_MATCH_BALLS];
    carom_ball_set missed_on_table;
    carom_hand missed_hand;
    bool missed_colour_was_on, missed_free_ball;
} carom_match;

CAROM_API carom_match_def carom_match_defaults(void);

/* Racks the balls. `def` may be NULL for the defaults. */
CAROM_API carom_status carom_begin_match(const carom_match_def *def, carom_match *match);

/* Fails with CAROM_INVALID, and names the field, if a match that was written by hand makes no sense. */
CAROM_API carom_status carom_check_match(const carom_match *match);

/* The index of the ball that `player` strikes. */
CAROM_API int32_t carom_match_cue_ball(const carom_match *match);

/* The balls that `player` may hit first, leaving aside a free ball or a push-out. */
CAROM_API carom_ball_set carom_balls_on(const carom_match *match);

/* The name that the ball has in a world, as carom_rack() gives it; NULL past the game's last ball. */
CAROM_API const char *carom_match_ball_name(carom_game game, int32_t ball);

/* Such as "top left pocket"; NULL for no pocket. */
CAROM_API const char *carom_pocket_name(int32_t pocket);

/* The middle of a pocket's mouth. */
CAROM_API carom_vec2 carom_pocket_position(const carom_match *match, int32_t pocket);

/* Words for a button, such as "Play from here"; NULL for no choice. */
CAROM_API const char *carom_choice_label(carom_choice choice);

/* ---- Moves and verdicts ---- */

/* What the player says before a stroke. */
typedef struct carom_call {
    int32_t ball;   /* 8-ball: the ball to pot. Snooker: the colour after a red, or the free ball; with CAROM_NONE it is
                       the first that is hit */
    int32_t pocket; /* 8-ball. A stroke with no call is a safety: the turn passes whatever drops */
    bool push_out;  /* 9-ball */
} carom_call;

/* A choice, or else a stroke. */
typedef struct carom_move {
    carom_choice choice;
    bool places; /* the ball in hand goes to `place` first */
    carom_vec2 place;
    carom_call call;
    carom_strike strike;
} carom_move;

/* A stroke with no call, whose speed and aim are yet to be given. */
CAROM_API carom_move carom_move_defaults(void);

typedef enum carom_foul {
    CAROM_FOUL_NONE,
    CAROM_FOUL_SCRATCH, /* the cue ball was pocketed */
    CAROM_FOUL_OFF_TABLE,
    CAROM_FOUL_NO_HIT,
    CAROM_FOUL_WRONG_BALL_FIRST,
    CAROM_FOUL_NO_RAIL,
    CAROM_FOUL_WEAK_BREAK,         /* 9-ball: nothing dropped, and fewer than four balls reached a rail */
    CAROM_FOUL_BEHIND_HEAD_STRING, /* from hand there, the cue ball hit a ball there without first leaving */
    CAROM_FOUL_WRONG_BALL_POTTED,  /* snooker */
    CAROM_FOUL_PUSH, /* the cue ball was played into a ball, or at three-cushion a cushion, that it touched */
    CAROM_FOUL_JUMP, /* snooker */
    CAROM_FOUL_SNOOKER_BY_FREE_BALL,
    CAROM_FOUL_CUSHION_FIRST, /* three-cushion: the break must go straight to the red */
} carom_foul;

typedef enum carom_ruling {
    CAROM_RULING_SCORED,   /* the player goes on */
    CAROM_RULING_NO_SCORE, /* a fair stroke, and the turn passes */
    CAROM_RULING_FOUL,
    CAROM_RULING_ILLEGAL_BREAK, /* no foul, but the opponent has a choice */
    CAROM_RULING_EIGHT_ON_BREAK,
    CAROM_RULING_PUSH_OUT,
    CAROM_RULING_EIGHT_EARLY,
    CAROM_RULING_EIGHT_UNCALLED, /* or in another pocket than the one called */
    CAROM_RULING_THIRD_FOUL,     /* or at snooker the third miss */
    CAROM_RULING_CHOICE,
} carom_ruling;

typedef struct carom_verdict {
    int32_t player; /* who moved */
    carom_ruling ruling;
    carom_foul foul;
    int32_t ball;            /* that the foul concerns, or CAROM_NONE */
    int32_t points, penalty; /* for the player, and for the opponent. At pool the points are the balls that count */
    bool miss;               /* snooker: a foul and a miss */
    bool warning;            /* one more such foul loses */
    carom_ball_set pocketed, spotted;
    char reason[CAROM_REASON_BYTES]; /* what happened and what follows, in sentences that name no player */
} carom_verdict;

/* A new world with the match's table and balls, which the caller destroys. */
CAROM_API carom_status carom_create_match_world(const carom_match *match, carom_world **world);

/* Fails with CAROM_INVALID, and says why, if the rules do not allow the move now. The strike is not looked at. */
CAROM_API carom_status carom_check_move(const carom_match *match, const carom_move *move);

/* Makes a whole move: plays a stroke to rest on `world`, takes its events, judges it, and puts the world's balls where
 * the match then has them. With a NULL world it makes one for this move alone, so that the result follows from the
 * match and the move, bit for bit. `verdict` may be NULL. */
CAROM_API carom_status carom_play_move(carom_match *match, carom_world *world, const carom_move *move,
                                       carom_verdict *verdict);

/* ---- A move in steps, for a program that shows the shot as it runs ----
 *
 * Place or choose, and apply carom_match_edits(). Then begin a watch, strike the cue ball, and pass the watch each
 * event. Once all is at rest, end the watch, judge its facts, and apply carom_match_edits() again. */

/* Moves the ball in hand. Fails with CAROM_INVALID, and says why, for a place that is not allowed. */
CAROM_API carom_status carom_place_cue_ball(carom_match *match, carom_vec2 place);

/* `verdict` may be NULL. */
CAROM_API carom_status carom_choose(carom_match *match, carom_choice choice, carom_verdict *verdict);

/* All that the rules ask about a shot. */
typedef struct carom_shot_facts {
    carom_vec2 positions[CAROM_MATCH_BALLS]; /* at rest */
    int32_t pockets[CAROM_MATCH_BALLS];      /* of the balls in `pocketed` */
    carom_ball_set pocketed, off_table;
    carom_ball_set first_hit; /* by the cue ball: more than one if it met them at the same instant */
    carom_ball_set hit;       /* by the cue ball, at any time */
    carom_ball_set pushed;    /* touched the cue ball, which was played into them */
    carom_ball_set railed;    /* driven to a rail, from the first hit on */
    carom_ball_set crossed;   /* object balls that came behind the head string */
    int32_t cushions_before_first, cushions_before_second; /* of the cue ball. A run of tiny hops counts once */
    bool pushed_cushion;                                   /* the cue ball was played into one that it touched */
    bool left_head_area; /* the cue ball reached the head string before its first hit */
    bool jumped;         /* the cue ball passed over a ball before its first hit */
} carom_shot_facts;

/* Gathers the facts from a shot's events. The other fields are its own. */
typedef struct carom_watch {
    carom_shot_facts facts;
    carom_shot_result tally;
    carom_table_layout layout;
    carom_ball_id ids[CAROM_MATCH_BALLS];
    double event_times[CAROM_MATCH_BALLS]; /* of each ball's last */
    uint8_t rails[CAROM_MATCH_BALLS];      /* a bit for each that the ball touched then */
    double strike_time, first_hit_time;
    int32_t cue;
} carom_watch;

/* Call it at the time of the strike. Fails with CAROM_NOT_FOUND if the world lacks one of the match's balls. */
CAROM_API carom_status carom_begin_watch(carom_watch *watch, const carom_match *match, const carom_world *world);
CAROM_API void carom_watch_event(carom_watch *watch, const carom_event *event);

/* Reads where the balls lie. */
CAROM_API void carom_end_watch(carom_watch *watch, const carom_world *world);

/* Judges a stroke, and moves the match on. `call` may be NULL for none, and so may `verdict`. */
CAROM_API carom_status carom_judge_shot(carom_match *match, const carom_call *call, const carom_shot_facts *facts,
                                        carom_verdict *verdict);

/* Fills `actions` with those that put the world's balls where the match has them, to be applied in order. They point
 * into `balls`. Both arrays have CAROM_MATCH_EDITS elements. */
CAROM_API carom_status carom_match_edits(const carom_match *match, const carom_world *world, carom_action *actions,
                                         carom_ball_def *balls, size_t *count);

/* Applies those actions. */
CAROM_API carom_status carom_arrange_balls(const carom_match *match, carom_world *world);

/* ---- Saving ---- */

/* Writes a match, and any moves that are to follow it, as bytes that every machine reads alike. `size` gets how many
 * that takes. Fails with CAROM_LIMIT if `capacity` is less, unless `bytes` is NULL. */
CAROM_API carom_status carom_save_match(const carom_match *match, const carom_move *moves, size_t move_count,
                                        void *bytes, size_t capacity, size_t *size);

/* Reads them back, or fails with CAROM_BAD_DATA. `move_count` gets the number of moves. Fails with CAROM_LIMIT if
 * `move_capacity` is less, unless `moves` is NULL. */
CAROM_API carom_status carom_load_match(const void *bytes, size_t size, carom_match *match, carom_move *moves,
                                        size_t move_capacity, size_t *move_count);

CAROM_END_DECLS

#endif
