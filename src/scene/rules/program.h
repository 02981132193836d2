/* Pinball rules once they are read: plain data with no pointers, in which every name has become an index. This folder
 * makes it, and games/pinball runs it. docs/pinball-rules.md is the language. */
#ifndef CAROM_SCENE_RULES_PROGRAM_H
#define CAROM_SCENE_RULES_PROGRAM_H

#include <carom/machine.h>

#define MOST_THINGS 400
#define MOST_LAMPS 160
#define MOST_SHOTS 32
#define MOST_CLOCKS 64 /* timers and modes */
#define MOST_RULES 400
#define MOST_STEPS 800
#define MOST_TERMS 3000
#define MOST_WIRES 512
#define MOST_ADVICE 64
#define MOST_TEXT_BYTES 12000
#define LONGEST_SHOT 8     /* switches */
#define DEEPEST_FORMULA 16 /* brackets and signs inside one another */
#define MOST_IN_MULTIBALL 8
#define HIGHEST_COUNT 1e12 /* of points, and of a counter */

#define NO_THING (-1)

typedef uint16_t formula_id; /* the index of its first term; 0: there is none */
typedef uint16_t text_id;    /* the offset of its first byte; 0: the empty text */

/* In a text this byte stands for a formula. Its id follows in two bytes, each with its top bit set, the low 7 first. */
#define FORMULA_MARK '\1'

/* The terms of a formula are in postfix order. */
typedef enum term_kind {
    TERM_END,
    TERM_NUMBER,
    TERM_VALUE, /* its operand is a thing, or an own_value */
    TERM_NEGATE,
    TERM_NOT,
    TERM_TIMES, /* this and the rest take two values */
    TERM_DIVIDE,
    TERM_REMAINDER,
    TERM_PLUS,
    TERM_MINUS,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_AT_MOST,
    TERM_AT_LEAST,
    TERM_BELOW,
    TERM_ABOVE,
    TERM_AND,
    TERM_OR,
} term_kind;

/* The machine's own values, numbered on from the things. The first three are counters. */
typedef enum own_value {
    OWN_BONUS = MOST_THINGS,
    OWN_MULTIPLIER,
    OWN_EXTRA_BALLS,
    OWN_SCORE,
    OWN_BALL,
    OWN_PLAYER,
    OWN_PLAYERS,
    OWN_IN_PLAY,
    OWN_LOCKED,
    OWN_MULTIBALL,
    OWN_SAVER,
    OWN_SKILL,
} own_value;

typedef enum happening_kind {
    THING_HAPPENS,
    THING_STARTS,
    THING_ENDS,
    THING_EXPIRES,
    THING_COMPLETE,
    GAME_STARTS, /* this and the rest are of no thing */
    BALL_STARTS,
    BALL_LAUNCHED,
    BALL_SAVED,
    BALL_ENDS,
    MULTIBALL_STARTS,
    MULTIBALL_ENDS,
    MACHINE_TILTS,
    LEFT_BUTTON,
    RIGHT_BUTTON,
} happening_kind;

typedef struct happening {
    int16_t thing;
    uint8_t kind;
} happening;

/* Saved games hold these numbers. */
typedef enum jingle {
    JINGLE_NONE,
    JINGLE_PING,
    JINGLE_CHIME,
    JINGLE_RISE,
    JINGLE_SWEEP,
    JINGLE_SPARKLE,
    JINGLE_READY,
    JINGLE_FANFARE,
    JINGLE_JACKPOT,
    JINGLE_WARNING,
    JINGLE_FALL,
    JINGLE_COUNT,
} jingle;

/* Joins a part or a wall to a switch. */
typedef struct switch_wire {
    int32_t wall;
    uint32_t event;
    int16_t thing;
} switch_wire;

typedef struct switch_spec {
    uint16_t first_wire, wire_count;
    int8_t heading_x, heading_y; /* both 0: any way */
} switch_spec;

typedef struct shot_spec {
    int16_t switches[LONGEST_SHOT], unless;
    uint8_t length;
} shot_spec;

typedef struct lamp_spec {
    formula_id lit, flash;
    int16_t shows, group; /* what it is for, and the group that it is in */
    uint32_t color;       /* 0: the usual */
    bool has_place, is_arrows, flashes_when_lit;
} lamp_spec;

typedef struct counter_spec {
    double start, max;
} counter_spec;

typedef struct rule_thing {
    carom_thing_kind kind;
    text_id name;
    text_id text;   /* of a lamp or an award; a mode's title */
    text_id advice; /* mode */
    formula_id points, bonus;
    uint8_t slot; /* of a shot among the shots, or of a timer or a mode among the clocks */
    uint8_t sound;
    bool lasts_a_ball;
    double seconds;   /* of a timer or a mode; a shot's `within`; a switch's `reset`. 0: none */
    carom_vec2 place; /* a lamp's `at`. The game works out the rest */
    union {
        switch_spec wiring;
        shot_spec shot;
        lamp_spec lamp;
        counter_spec counter;
    };
} rule_thing;

typedef enum step_verb {
    STEP_SCORE,
    STEP_BONUS,
    STEP_AWARD,
    STEP_SAY,
    STEP_LIGHT,
    STEP_UNLIGHT,
    STEP_ROTATE,
    STEP_ADD,
    STEP_SET,
    STEP_START,
    STEP_STOP,
    STEP_PRESS,
    STEP_RELEASE,
    STEP_LOCK,
    STEP_MULTIBALL,
    STEP_SAVE,
    STEP_VERB_COUNT,
} step_verb;

typedef struct rule_step {
    uint8_t verb, sound;
    int16_t target; /* a thing, or an own_value */
    formula_id condition, amount;
    text_id text;
} rule_step;

typedef struct table_rule {
    happening when;
    int16_t mode; /* that it belongs to, or NO_THING */
    formula_id condition;
    uint16_t first_step, step_count;
} table_rule;

typedef struct advice_line {
    formula_id condition;
    text_id text;
} advice_line;

typedef enum playfield_art {
    ART_SPACE,
    ART_SEA,
} playfield_art;

struct carom_rules {
    playfield_art art;
    int balls;
    double ball_save;
    uint32_t events; /* the types that close switches */
    bool works_parts;
    int thing_count, shot_count, clock_count, wire_count, rule_count, step_count, advice_count;
    rule_thing things[MOST_THINGS];
    int16_t shots[MOST_SHOTS], clocks[MOST_CLOCKS]; /* the things, by slot */
    switch_wire wires[MOST_WIRES];
    table_rule rules[MOST_RULES];
    rule_step steps[MOST_STEPS];
    advice_line advice[MOST_ADVICE];
    uint8_t terms[MOST_TERMS];
    double operands[MOST_TERMS];
    char texts[MOST_TEXT_BYTES];
};

#endif
