/* A match for two inside a cue game's tally, refereed by <carom/match.h>.
 *
 * A tally follows from a world's events and actions alone, and a match also needs what the players say. So each thing
 * that is said is an action too: a declaration, which sets the user data of a wall and moves nothing. Records,
 * recordings and links then hold a match as they hold any other game. */
#ifndef CAROM_GAMES_CUE_CONTEST_H
#define CAROM_GAMES_CUE_CONTEST_H

#include "games/cue/variants.h"

#include <carom/player.h>

#define COMPUTER_PLAYER 1

/* As a carom_ball_set. */
#define SOLID_BALLS 0x00feU
#define STRIPED_BALLS 0xfe00U

typedef enum opponent_kind {
    OPPONENT_NONE, /* practice */
    OPPONENT_COMPUTER,
    OPPONENT_FRIEND, /* at the same screen */
    OPPONENT_LINK,   /* a friend to whom each turn is sent */
} opponent_kind;

typedef struct contest_terms {
    opponent_kind opponent;
    carom_level level;
    carom_match_def def; /* but for its game and table. A declaration holds a target up to 255, and 24 bits of seed */
} contest_terms;

typedef struct contest {
    opponent_kind opponent;
    carom_level level;
    carom_match match;
    carom_call call;  /* for the next stroke, or the one under way */
    bool is_shooting; /* a stroke has been played, and not yet judged */
    carom_watch watch;
    carom_verdict stroke, choice; /* the last stroke, and a choice that was made since. Their reasons may be empty */
} contest;

/* Stored games hold these values. */
typedef enum declaration_kind {
    DECLARE_MATCH,
    DECLARE_CALL,
    DECLARE_CHOICE,
    DECLARE_REST, /* the stroke is over, and is to be judged */
} declaration_kind;

typedef struct declaration {
    declaration_kind kind;
    contest_terms terms;
    carom_call call;
    carom_choice choice;
} declaration;

/* As a wall's user data. It is below 2^53, so JSON holds it exactly. */
uint64_t packed_declaration(const declaration *said);

/* Racks a match of this kind of game. False if there is none, or none on this table. */
bool rack_for(cue_kind kind, carom_table_preset preset, carom_match_def def, carom_match *match);

/* Follows an action that the world has just carried out. */
void contest_action(contest *duel, cue_kind kind, carom_table_preset preset, const carom_world *world,
                    carom_action_type type, int64_t target);

static inline bool is_match(const contest *duel)
{
    return duel->opponent != OPPONENT_NONE;
}

static inline bool is_computer(const contest *duel, int player)
{
    return duel->opponent == OPPONENT_COMPUTER && player == COMPUTER_PLAYER;
}

/* The id of a match's ball, or CAROM_NO_ID if it is not on the table. */
carom_ball_id id_of_ball(const carom_match *match, const carom_world *world, int ball);

/* The other way: the index, or CAROM_NONE. */
int index_of_ball(const carom_match *match, const carom_world *world, carom_ball_id id);

#endif
