/* A match and its moves as bytes: a mark, the format, the fields in order with the low byte first, and a checksum.
 * One walk over the fields serves both writing and reading. */
#include "games/match/refusal.h"
#include "games/match/table.h"

#include <string.h>

#define MARK 0x484d5243U /* "CRMH" */
#define FORMAT 1
#define CHECKSUM_BYTES 4
#define MOST_MOVES 1000000

typedef struct stream {
    const uint8_t *in; /* NULL while writing */
    uint8_t *out;      /* NULL while reading or measuring */
    size_t at, size;
} stream;

/* Writes the value and returns it, or returns what is read in its place: 0 past the end. */
static uint64_t pass_bytes(stream *bytes, uint64_t value, int count)
{
    uint64_t read = 0;
    for (int i = 0; i < count; i++, bytes->at++) {
        if (bytes->out) {
            bytes->out[bytes->at] = (uint8_t)(value >> 8 * i);
        } else if (bytes->in && bytes->at < bytes->size) {
            read |= (uint64_t)bytes->in[bytes->at] << 8 * i;
        }
    }
    return bytes->in ? read : value;
}

#define PASS(bytes, field, type, count) ((field) = (type)pass_bytes(bytes, (uint64_t)(field), count))

static void pass_double(stream *bytes, double *value)
{
    uint64_t bits = 0;
    memcpy(&bits, value, sizeof bits);
    bits = pass_bytes(bytes, bits, sizeof bits);
    memcpy(value, &bits, sizeof bits);
}

static void pass_balls(stream *bytes, carom_ball_set *set, point *positions)
{
    PASS(bytes, *set, carom_ball_set, 4);
    FOR_EACH_BALL (ball, *set & (only(CAROM_MATCH_BALLS) - 1)) {
        pass_double(bytes, &positions[ball].x);
        pass_double(bytes, &positions[ball].y);
    }
}

static void pass_match(stream *bytes, carom_match *match)
{
    PASS(bytes, match->def.game, carom_game, 1);
    PASS(bytes, match->def.preset, carom_table_preset, 1);
    PASS(bytes, match->def.seed, uint64_t, 8);
    PASS(bytes, match->phase, carom_match_phase, 1);
    PASS(bytes, match->choices, uint32_t, 4);
    PASS(bytes, match->hand, carom_hand, 1);
    PASS(bytes, match->groups[0], carom_group, 1);
    PASS(bytes, match->groups[1], carom_group, 1);
    int32_t *const numbers[] = {&match->def.breaker, &match->def.target, &match->player,   &match->winner,
                                &match->scores[0],   &match->scores[1],  &match->fouls[0], &match->fouls[1],
                                &match->run,         &match->shots,      &match->visits,   &match->racks};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        PASS(bytes, *numbers[i], int32_t, 4);
    }
    bool *const flags[] = {&match->def.called_shots, &match->is_break,  &match->may_push_out,
                           &match->colour_is_on,     &match->free_ball, &match->is_last_inning};
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        PASS(bytes, *flags[i], bool, 1);
    }
    pass_balls(bytes, &match->on_table, match->positions);
    if (match->choices & CAROM_CHOICE_REPLACE) {
        pass_balls(bytes, &match->missed_on_table, match->missed_positions);
        PASS(bytes, match->missed_hand, carom_hand, 1);
        PASS(bytes, match->missed_colour_was_on, bool, 1);
        PASS(bytes, match->missed_free_ball, bool, 1);
    }
}

static void pass_move(stream *bytes, carom_move *move)
{
    PASS(bytes, move->choice, carom_choice, 2);
    if (move->choice != CAROM_CHOICE_NONE) {
        return;
    }
    PASS(bytes, move->places, bool, 1);
    if (move->places) {
        pass_double(bytes, &move->place.x);
        pass_double(bytes, &move->place.y);
    }
    PASS(bytes, move->call.ball, int32_t, 4);
    PASS(bytes, move->call.pocket, int32_t, 4);
    PASS(bytes, move->call.push_out, bool, 1);
    pass_double(bytes, &move->strike.speed);
    pass_double(bytes, &move->strike.aim);
    pass_double(bytes, &move->strike.elevation);
    pass_double(bytes, &move->strike.side);
    pass_double(bytes, &move->strike.top);
}

/* FNV-1a. */
static uint32_t checksum(const uint8_t *bytes, size_t size)
{
    uint32_t sum = 0x811c9dc5U;
    for (size_t i = 0; i < size; i++) {
        sum = (sum ^ bytes[i]) * 0x01000193U;
    }
    return sum;
}

static void write_all(stream *bytes, carom_match match, const carom_move *moves, size_t move_count)
{
    pass_bytes(bytes, MARK, 4);
    pass_bytes(bytes, FORMAT, 1);
    pass_match(bytes, &match);
    pass_bytes(bytes, move_count, 4);
    for (size_t i = 0; i < move_count; i++) {
        carom_move move = moves[i];
        pass_move(bytes, &move);
    }
    pass_bytes(bytes, bytes->out ? checksum(bytes->out, bytes->at) : 0, CHECKSUM_BYTES);
}

carom_status carom_save_match(const carom_match *match, const carom_move *moves, size_t move_count, void *bytes,
                              size_t capacity, size_t *size)
{
    TRY(carom_check_match(match));
    if (move_count > 0) {
        REQUIRE(moves);
    }
    if (move_count > MOST_MOVES) {
        return REFUSE(CAROM_LIMIT, "move_count must be at most %d", MOST_MOVES);
    }
    stream measured = {0};
    write_all(&measured, *match, moves, move_count);
    if (size) {
        *size = measured.at;
    }
    if (bytes && capacity < measured.at) {
        return REFUSE(CAROM_LIMIT, "capacity must be at least %zu bytes", measured.at);
    }
    write_all(&(stream){.out = bytes}, *match, moves, move_count);
    return CAROM_OK;
}

static carom_status read_start(stream *bytes, carom_match *match)
{
    if (pass_bytes(bytes, 0, 4) != MARK) {
        return REFUSE(CAROM_BAD_DATA, "this is not a saved match");
    }
    if (pass_bytes(bytes, 0, 1) > FORMAT) {
        return REFUSE(CAROM_BAD_DATA, "the saved match is from a later release");
    }
    stream end = {.in = bytes->in, .at = bytes->size - CHECKSUM_BYTES, .size = bytes->size};
    if (pass_bytes(&end, 0, CHECKSUM_BYTES) != checksum(bytes->in, bytes->size - CHECKSUM_BYTES)) {
        return REFUSE(CAROM_BAD_DATA, "the saved match is damaged or cut short");
    }
    pass_match(bytes, match);
    if (carom_check_match(match) != CAROM_OK) {
        return REFUSE(CAROM_BAD_DATA, "the saved match makes no sense: %s", carom_error_message());
    }
    return CAROM_OK;
}

/* `moves` may be NULL. True if they end just where the checksum begins. */
static bool read_moves(stream bytes, carom_move *moves, size_t count)
{
    for (size_t i = 0; i < count && bytes.at < bytes.size; i++) {
        carom_move move = carom_move_defaults();
        pass_move(&bytes, &move);
        if (moves) {
            moves[i] = move;
        }
    }
    return bytes.at + CHECKSUM_BYTES == bytes.size;
}

carom_status carom_load_match(const void *bytes, size_t size, carom_match *match, carom_move *moves,
                              size_t move_capacity, size_t *move_count)
{
    REQUIRE(bytes);
    REQUIRE(match);
    stream source = {.in = bytes, .size = size};
    carom_match read = {0};
    TRY(read_start(&source, &read));
    size_t count = (size_t)pass_bytes(&source, 0, 4);
    if (!read_moves(source, NULL, count)) {
        return REFUSE(CAROM_BAD_DATA, "the saved match has not the %zu moves that it says", count);
    }
    if (move_count) {
        *move_count = count;
    }
    if (moves && move_capacity < count) {
        return REFUSE(CAROM_LIMIT, "move_capacity must be at least %zu", count);
    }
    read_moves(source, moves, count);
    *match = read;
    return CAROM_OK;
}
