#include "games/cue/contest.h"

#include <stdio.h>

/* From the lowest bits up, a declaration has its mark, its kind, and then what that kind needs. */
#define MARK 0x5caU

enum {
    MARK_BITS = 11,
    KIND_BITS = 3,
    OPPONENT_BITS = 2,
    LEVEL_BITS = 3,
    TARGET_BITS = 8,
    SEED_BITS = 24,
    BALL_BITS = 5,
    POCKET_BITS = 3,
    CHOICE_BITS = 16,
};

/* The same calls pack and unpack, so that the order is written once. */
typedef struct bit_stream {
    uint64_t bits;
    int used;
    bool reads;
} bit_stream;

static int32_t pass(bit_stream *stream, int width, uint64_t value)
{
    uint64_t mask = (UINT64_C(1) << width) - 1;
    stream->bits |= stream->reads ? 0 : (value & mask) << stream->used;
    stream->used += width;
    return (int32_t)(stream->bits >> (stream->used - width) & mask);
}

/* Returns whether the bits have the mark. */
static bool pass_declaration(bit_stream *stream, declaration *said)
{
    bool is_marked = pass(stream, MARK_BITS, MARK) == MARK;
    said->kind = (declaration_kind)pass(stream, KIND_BITS, said->kind);
    if (said->kind == DECLARE_MATCH) {
        contest_terms *terms = &said->terms;
        terms->opponent = (opponent_kind)pass(stream, OPPONENT_BITS, terms->opponent);
        terms->level = (carom_level)pass(stream, LEVEL_BITS, terms->level);
        terms->def.breaker = pass(stream, 1, (uint64_t)terms->def.breaker);
        terms->def.called_shots = pass(stream, 1, terms->def.called_shots);
        terms->def.target = pass(stream, TARGET_BITS, (uint64_t)terms->def.target);
        terms->def.seed = (uint64_t)pass(stream, SEED_BITS, terms->def.seed);
    } else if (said->kind == DECLARE_CALL) {
        said->call.ball = pass(stream, BALL_BITS, (uint64_t)said->call.ball + 1) - 1;
        said->call.pocket = pass(stream, POCKET_BITS, (uint64_t)said->call.pocket + 1) - 1;
        said->call.push_out = pass(stream, 1, said->call.push_out);
    } else if (said->kind == DECLARE_CHOICE) {
        said->choice = (carom_choice)pass(stream, CHOICE_BITS, said->choice);
    }
    return is_marked;
}

uint64_t packed_declaration(const declaration *said)
{
    bit_stream stream = {0};
    declaration copy = *said;
    pass_declaration(&stream, &copy);
    return stream.bits;
}

bool rack_for(cue_kind kind, carom_table_preset preset, carom_match_def def, carom_match *match)
{
    static const carom_game GAMES[] = {[CUE_POOL] = CAROM_GAME_EIGHT_BALL,
                                       [CUE_NINE_BALL] = CAROM_GAME_NINE_BALL,
                                       [CUE_SNOOKER] = CAROM_GAME_SNOOKER,
                                       [CUE_THREE_CUSHION] = CAROM_GAME_THREE_CUSHION};
    if (kind > CUE_THREE_CUSHION || preset == CAROM_TABLE_CUSTOM) {
        return false;
    }
    def.game = GAMES[kind];
    def.preset = preset;
    return carom_begin_match(&def, match) == CAROM_OK;
}

carom_ball_id id_of_ball(const carom_match *match, const carom_world *world, int ball)
{
    const char *name = carom_match_ball_name(match->def.game, ball);
    return name ? carom_find_ball(world, name) : CAROM_NO_ID;
}

int index_of_ball(const carom_match *match, const carom_world *world, carom_ball_id id)
{
    for (int ball = 0; id != CAROM_NO_ID && ball < CAROM_MATCH_BALLS; ball++) {
        if (id_of_ball(match, world, ball) == id) {
            return ball;
        }
    }
    return CAROM_NONE;
}

/* A stroke that cannot be judged leaves the match as it was, so that the balls go back. */
static void judge(contest *duel, const carom_world *world)
{
    carom_end_watch(&duel->watch, world);
    if (carom_judge_shot(&duel->match, &duel->call, &duel->watch.facts, &duel->stroke) != CAROM_OK) {
        duel->stroke = (carom_verdict){.player = duel->match.player};
        snprintf(duel->stroke.reason, sizeof duel->stroke.reason, "That stroke is played again: %s.",
                 carom_error_message());
    }
    duel->choice = (carom_verdict){0};
    duel->call = carom_move_defaults().call;
    duel->is_shooting = false;
}

static void hear(contest *duel, cue_kind kind, carom_table_preset preset, const carom_world *world,
                 const declaration *said)
{
    if (said->kind == DECLARE_MATCH) {
        contest made = {.opponent = said->terms.opponent, .level = said->terms.level};
        made.call = carom_move_defaults().call;
        if (carom_level_name(made.level) && rack_for(kind, preset, said->terms.def, &made.match)) {
            *duel = made;
        }
    } else if (duel->is_shooting && said->kind == DECLARE_REST) {
        judge(duel, world);
    } else if (is_match(duel) && !duel->is_shooting && said->kind == DECLARE_CALL) {
        duel->call = said->call;
    } else if (is_match(duel) && !duel->is_shooting && said->kind == DECLARE_CHOICE) {
        carom_choose(&duel->match, said->choice, &duel->choice);
    }
}

void contest_action(contest *duel, cue_kind kind, carom_table_preset preset, const carom_world *world,
                    carom_action_type type, int64_t target)
{
    carom_wall_def wall;
    carom_ball_def ball;
    declaration said = {0};
    if (type == CAROM_ACTION_SET_WALL && carom_get_wall(world, target, &wall) == CAROM_OK &&
        pass_declaration(&(bit_stream){.bits = wall.user_data, .reads = true}, &said)) {
        hear(duel, kind, preset, world, &said);
    } else if (!is_match(duel) || duel->is_shooting) {
        return;
    } else if (type == CAROM_ACTION_STRIKE) {
        duel->is_shooting = carom_begin_watch(&duel->watch, &duel->match, world) == CAROM_OK;
    } else if (type == CAROM_ACTION_SET_BALL && duel->match.hand != CAROM_HAND_NONE &&
               target == id_of_ball(&duel->match, world, 0) && carom_get_ball(world, target, &ball) == CAROM_OK) {
        carom_place_cue_ball(&duel->match, ball.position);
    }
}
