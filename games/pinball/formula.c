#include "games/pinball/formula.h"

#include <string.h>

static double switch_value(const pinball_tally *tally, const rule_thing *thing)
{
    int sum = 0;
    for (int wire = 0; wire < thing->wiring.wire_count; wire++) {
        int index = wired_fixture(tally, thing, wire);
        if (index >= 0) {
            const part_tally *part = &tally->parts[index];
            bool is_about_to_change = tally->table.fixtures[index].kind == ROLE_COIL && part->wish != WISH_NOTHING;
            sum += part->held + (is_about_to_change ? part->wish == WISH_PRESS : part->is_on);
        }
    }
    return sum;
}

static double lamps_lit_in(const pinball_tally *tally, int group)
{
    double sum = 0;
    for (int i = 0; i < tally->rules.thing_count; i++) {
        const rule_thing *thing = &tally->rules.things[i];
        sum += thing->kind == CAROM_THING_LAMP && thing->lamp.group == group ? tally->game.values[i] : 0;
    }
    return sum;
}

static double own_value_of(const pinball_tally *tally, own_value which)
{
    const game_tally *play = &tally->game;
    switch (which) {
    case OWN_BONUS:
        return (double)tally->ball.bonus;
    case OWN_MULTIPLIER:
        return (double)tally->ball.multiplier;
    case OWN_EXTRA_BALLS:
        return (double)play->extra_balls;
    case OWN_SCORE:
        return (double)play->score;
    case OWN_BALL:
        return play->ball_number;
    case OWN_PLAYER:
        return play->player + 1;
    case OWN_PLAYERS:
        return play->players;
    case OWN_IN_PLAY:
        return tally->in_play + tally->owed;
    case OWN_LOCKED:
        return locked_balls(tally);
    case OWN_MULTIBALL:
        return play->in_multiball;
    case OWN_SAVER:
        return saver_time_left(tally);
    default:
        return awaits_launch(tally);
    }
}

double value_of(const pinball_tally *tally, int index)
{
    if (index >= OWN_BONUS) {
        return own_value_of(tally, (own_value)index);
    }
    const rule_thing *thing = &tally->rules.things[index];
    double stored = tally->game.values[index];
    switch (thing->kind) {
    case CAROM_THING_SWITCH:
        return switch_value(tally, thing);
    case CAROM_THING_GROUP:
        return lamps_lit_in(tally, index);
    case CAROM_THING_TIMER:
    case CAROM_THING_MODE:
        /* Rounding may put the end a hair more than `seconds` after the start. */
        return stored != 0 && thing->seconds > 0
                   ? fmax(1, ceil(fmin(tally->game.clock_ends[thing->slot] - tally->time, thing->seconds)))
                   : stored;
    default:
        return stored;
    }
}

static double combine(term_kind term, double left, double right)
{
    switch (term) {
    case TERM_TIMES:
        return left * right;
    case TERM_DIVIDE:
        return right != 0 ? left / right : 0;
    case TERM_REMAINDER:
        return right != 0 ? left - right * floor(left / right) : 0;
    case TERM_PLUS:
        return left + right;
    case TERM_MINUS:
        return left - right;
    case TERM_EQUAL:
        return left == right;
    case TERM_UNEQUAL:
        return left != right;
    case TERM_AT_MOST:
        return left <= right;
    case TERM_AT_LEAST:
        return left >= right;
    case TERM_BELOW:
        return left < right;
    case TERM_ABOVE:
        return left > right;
    case TERM_AND:
        return left != 0 && right != 0;
    default:
        return left != 0 || right != 0;
    }
}

double evaluate(const pinball_tally *tally, formula_id formula, double otherwise)
{
    const carom_rules *rules = &tally->rules;
    double stack[DEEPEST_FORMULA + 1] = {otherwise};
    int top = 0;
    for (int at = formula; rules->terms[at] != TERM_END; at++) {
        term_kind term = rules->terms[at];
        if (term == TERM_NUMBER || term == TERM_VALUE) {
            stack[++top] = term == TERM_NUMBER ? rules->operands[at] : value_of(tally, (int)rules->operands[at]);
        } else if (term < TERM_TIMES) {
            stack[top] = term == TERM_NOT ? stack[top] == 0 : -stack[top];
        } else if (top > 0) {
            top--;
            stack[top] = within(combine(term, stack[top], stack[top + 1]), -CAROM_MAX_MAGNITUDE, CAROM_MAX_MAGNITUDE);
        }
    }
    return stack[top];
}

void spell_number(double number, char result[GROUPED_BYTES])
{
    char digits[GROUPED_BYTES] = "";
    char *first = digits + GROUPED_BYTES - 1;
    uint64_t rest = (uint64_t)as_count(fabs(floor(number)));
    for (int count = 0; count == 0 || rest > 0; count++, rest /= 10) {
        if (count > 0 && count % 3 == 0) {
            *--first = ',';
        }
        *--first = (char)('0' + rest % 10);
    }
    if (number < 0) {
        *--first = '-';
    }
    memcpy(result, first, strlen(first) + 1);
}

void spell_out(const pinball_tally *tally, text_id text, char *result, size_t size)
{
    size_t length = 0;
    for (const char *at = tally->rules.texts + text; *at;) {
        char number[GROUPED_BYTES];
        const char *piece = at;
        size_t bytes = 1;
        if (*at == FORMULA_MARK) {
            spell_number(evaluate(tally, (formula_id)((at[1] & 0x7f) | (at[2] & 0x7f) << 7), 0), number);
            piece = number;
            bytes = strlen(number);
            at += 3;
        } else {
            for (at++; (*at & 0xc0) == 0x80; at++) { /* the rest of one character */
                bytes++;
            }
        }
        if (length + bytes >= size) {
            break;
        }
        memcpy(result + length, piece, bytes);
        length += bytes;
    }
    result[length] = 0;
}
