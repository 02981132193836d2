/* A machine plays games of pinball on a world, by rules that are data: the library carom-pinball, which sits above the
 * core.
 *
 * docs/pinball-rules.md describes the rules, and carom_read_rules() in scene.h reads them. The same table, rules, seed
 * and calls give the same game on every machine. */
#ifndef CAROM_MACHINE_H
#define CAROM_MACHINE_H

#include <carom/advance.h>
#include <carom/event.h>

CAROM_BEGIN_DECLS

#define CAROM_MAX_PLAYERS 4
#define CAROM_MAX_GAME_TEXT 128 /* bytes of a headline or of advice, with the final 0 */

typedef struct carom_rules carom_rules;
typedef struct carom_machine carom_machine;

typedef enum carom_control {
    CAROM_CONTROL_MANUAL,    /* the caller, or the world's actions, work the buttons, and the machine does the rest */
    CAROM_CONTROL_AUTOMATIC, /* the automatic player has the buttons */
    CAROM_CONTROL_NONE,      /* the rules only keep the score, and never change the world: for a recording */
} carom_control;

typedef struct carom_machine_def {
    carom_control control; /* default CAROM_CONTROL_MANUAL */
    int players;           /* who take turns; default 1 */
    uint64_t seed;         /* of the automatic player; default 0 */
} carom_machine_def;

CAROM_API carom_machine_def carom_machine_defaults(void);

/* Clears the table and serves the first ball; with CAROM_CONTROL_NONE it takes the table as it is. The rules are
 * copied, and must have been read for this world or a clone of it. `def` may be NULL.
 *
 * The world stays the caller's and must outlast the machine. Read it freely, but advance and change it only through the
 * machine, which takes its events. Actions may still be scheduled. */
CAROM_API carom_status carom_create_machine(carom_world *world, const carom_rules *rules, const carom_machine_def *def,
                                            carom_machine **machine);

/* NULL is allowed. */
CAROM_API void carom_destroy_machine(carom_machine *machine);

/* Clears the table and starts another game. */
CAROM_API carom_status carom_new_game(carom_machine *machine);

/* Plays up to `time`, or to the instant at which the game ends if that is sooner. The game is the same however the
 * way is cut into calls. */
CAROM_API carom_status carom_advance_machine(carom_machine *machine, double time);

/* The same with the stops of carom_advance_until(). The end of the game is CAROM_STOPPED_AT_EVENT. With a `max_work` it
 * also returns whenever the machine or the player has something to do. */
CAROM_API carom_status carom_advance_machine_until(carom_machine *machine, double time, const carom_stop_def *stop,
                                                   carom_stop_reason *reason);

typedef enum carom_button {
    CAROM_BUTTON_LEFT, /* works the flippers that flip anticlockwise */
    CAROM_BUTTON_RIGHT,
    CAROM_BUTTON_PLUNGER,
} carom_button;

/* Holds a button down from now on, or lets it go. */
CAROM_API carom_status carom_hold_button(carom_machine *machine, carom_button button, bool held);

/* As carom_nudge(). */
CAROM_API carom_status carom_nudge_machine(carom_machine *machine, double x, double y);

/* As carom_take_events(), for the events of the last carom_advance_machine() and of the calls since. Of more
 * than the world's event_capacity the oldest may be lost. */
CAROM_API size_t carom_take_machine_events(carom_machine *machine, carom_event *events, size_t capacity);

typedef struct carom_game_state {
    int players, player; /* how many there are, and whose turn it is, from 1 */
    int balls, ball;     /* how many each has, and which this is, from 1 */
    uint64_t score;      /* of that player */
    uint64_t scores[CAROM_MAX_PLAYERS];
    uint64_t bonus, multiplier, extra_balls;
    int in_play, locked; /* balls */
    double saver;        /* the time for which a lost ball is yet served again */
    bool waiting;        /* a ball lies on the plunger, for the player to launch */
    bool multiball, tilted, over;
    uint64_t overruns; /* times that rules set each other off without end, and were cut short */
    char headline[CAROM_MAX_GAME_TEXT], advice[CAROM_MAX_GAME_TEXT];
} carom_game_state;

CAROM_API carom_status carom_get_game(const carom_machine *machine, carom_game_state *state);

typedef enum carom_thing_kind {
    CAROM_THING_SWITCH,
    CAROM_THING_SHOT,
    CAROM_THING_LAMP,
    CAROM_THING_GROUP,
    CAROM_THING_COUNTER,
    CAROM_THING_TIMER,
    CAROM_THING_MODE,
    CAROM_THING_AWARD,
} carom_thing_kind;

/* Something that the rules declare, or a part that they name, as it is now for the player whose turn it is. */
typedef struct carom_thing {
    const char *name; /* the machine owns it; "" for a lamp that has none */
    carom_thing_kind kind;
    double value;   /* as a formula reads it */
    uint64_t count; /* times, over all games and players, that it was closed, made, lit, completed, started or given */
    bool lit;       /* a lamp is on or flashes; a lamp that is `for` a switch or a shot flashes */
    uint64_t worth; /* what a switch or a shot would score now, with all that it leads to */
    carom_wall_id wall;  /* the first part of a switch, or of a shot's first switch; or CAROM_NO_ID */
    carom_vec2 position; /* of a lamp, or of that part */
} carom_thing;

CAROM_API size_t carom_thing_count(const carom_machine *machine);

CAROM_API carom_status carom_get_thing(const carom_machine *machine, size_t index, carom_thing *thing);

/* "switch", "shot", "lamp", "group", "counter", "timer", "mode" or "award"; NULL for any other value. */
CAROM_API const char *carom_thing_kind_name(carom_thing_kind kind);

CAROM_END_DECLS

#endif
