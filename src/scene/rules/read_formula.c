#include "scene/rules/read_formula.h"

#include <string.h>

#define LONGEST_WORDING 100 /* bytes */
#define SPACES " \t\r\n"

/* How tightly the signs bind. */
enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_COMPARISON,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_OPERAND,
};

/* A sign comes before any that it starts with. */
static const struct sign {
    const char *text;
    int level;
    term_kind term;
} SIGNS[] = {
    {"or", LEVEL_OR, TERM_OR},
    {"and", LEVEL_AND, TERM_AND},
    {"==", LEVEL_COMPARISON, TERM_EQUAL},
    {"!=", LEVEL_COMPARISON, TERM_UNEQUAL},
    {"<=", LEVEL_COMPARISON, TERM_AT_MOST},
    {">=", LEVEL_COMPARISON, TERM_AT_LEAST},
    {"<", LEVEL_COMPARISON, TERM_BELOW},
    {">", LEVEL_COMPARISON, TERM_ABOVE},
    {"+", LEVEL_SUM, TERM_PLUS},
    {"-", LEVEL_SUM, TERM_MINUS},
    {"*", LEVEL_PRODUCT, TERM_TIMES},
    {"/", LEVEL_PRODUCT, TERM_DIVIDE},
    {"%", LEVEL_PRODUCT, TERM_REMAINDER},
};

typedef struct parser {
    rules_reading *work;
    const value *at;
    const char *next;
    int depth, height; /* of the brackets and signs that are open; of the values that are waiting for a sign */
} parser;

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    for (char letter = *text; is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
                              (letter >= 'A' && letter <= 'Z') || (letter & 0x80);
         letter = text[length]) {
        length++;
    }
    return length;
}

static bool starts_with(const char *text, const char *sign)
{
    size_t length = strlen(sign);
    return strncmp(text, sign, length) == 0 && (word_length(sign) == 0 || word_length(text) == length);
}

/* Of the words at the start of a text, up to the first that is a sign. */
static size_t name_length(const char *text)
{
    size_t length = 0;
    for (const char *word = text; !is_digit(*text) && word_length(word) > 0 && !starts_with(word, "and") &&
                                  !starts_with(word, "or") && !starts_with(word, "not");
         word = text + length + (text[length] == ' ')) {
        length = (size_t)(word - text) + word_length(word);
    }
    return length;
}

bool crs_is_plain_name(const char *text)
{
    return *text && name_length(text) == strlen(text);
}

static bool take(parser *reader, const char *sign)
{
    reader->next += strspn(reader->next, SPACES);
    bool is_there = starts_with(reader->next, sign);
    reader->next += is_there ? strlen(sign) : 0;
    return is_there;
}

static carom_status refuse_here(const parser *reader, const char *wanted)
{
    static const char *const HINTS[][2] = {{"=", "=="}, {"&", "and"}, {"|", "or"}, {"!", "not"}};
    const char *rest = reader->next + strspn(reader->next, SPACES);
    char hint[MESSAGE_CAPACITY] = "";
    for (size_t i = 0; i < sizeof HINTS / sizeof *HINTS; i++) {
        if (*rest == *HINTS[i][0]) {
            crs_append(hint, "; did you mean \"%s\"?", HINTS[i][1]);
        }
    }
    return *rest ? REFUSE(reader->at, "needs %s before \"%s\"%s", wanted, crs_excerpt(rest).text, hint)
                 : REFUSE(reader->at, "needs %s at its end", wanted);
}

static carom_status refuse_depth(const parser *reader)
{
    return PAST_LIMIT(reader->at, DEEPEST_FORMULA, "brackets and signs inside one another");
}

static carom_status emit(parser *reader, term_kind term, double operand)
{
    rules_reading *work = reader->work;
    if (work->term_count == MOST_TERMS) {
        return PAST_LIMIT(reader->at, MOST_TERMS, "numbers, names and signs in formulas");
    }
    reader->height += (term == TERM_NUMBER || term == TERM_VALUE) - (term >= TERM_TIMES);
    work->rules->terms[work->term_count] = (uint8_t)term;
    work->rules->operands[work->term_count++] = operand;
    return reader->height <= DEEPEST_FORMULA ? CAROM_OK : refuse_depth(reader);
}

static carom_status parse_number(parser *reader)
{
    double digits = 0;
    double scale = 1;
    for (; is_digit(*reader->next); reader->next++) {
        digits = 10 * digits + (*reader->next - '0');
    }
    if (*reader->next == '.' && is_digit(reader->next[1])) {
        for (reader->next++; is_digit(*reader->next); reader->next++) {
            digits = 10 * digits + (*reader->next - '0');
            scale *= 10;
        }
    }
    return digits <= CAROM_MAX_MAGNITUDE ? emit(reader, TERM_NUMBER, digits / scale)
                                         : REFUSE(reader->at, "has a number of too many digits");
}

static carom_status parse_name(parser *reader)
{
    char name[CAROM_MAX_NAME + 1] = "";
    size_t length = name_length(reader->next);
    int16_t index = NO_THING;
    if (length == 0 || length > CAROM_MAX_NAME) {
        return refuse_here(reader, length == 0 ? "a number or a name" : "a shorter name");
    }
    memcpy(name, reader->next, length);
    reader->next += length;
    CHECK(crs_resolve(reader->work, reader->at, name, ANY_VALUE, &index));
    return emit(reader, TERM_VALUE, index);
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST_FORMULA */
static carom_status parse_level(parser *reader, int level);

static carom_status parse_inner(parser *reader, int level)
{
    CHECK(++reader->depth <= DEEPEST_FORMULA ? parse_level(reader, level) : refuse_depth(reader));
    reader->depth--;
    return CAROM_OK;
}

static carom_status parse_operand(parser *reader)
{
    if (take(reader, "-")) {
        CHECK(parse_inner(reader, LEVEL_OPERAND));
        return emit(reader, TERM_NEGATE, 0);
    }
    if (take(reader, "(")) {
        CHECK(parse_inner(reader, LEVEL_OR));
        return take(reader, ")") ? CAROM_OK : refuse_here(reader, "a closing bracket");
    }
    return is_digit(*reader->next) ? parse_number(reader) : parse_name(reader);
}

static const struct sign *take_sign(parser *reader, int level)
{
    for (const struct sign *sign = SIGNS; sign < SIGNS + sizeof SIGNS / sizeof *SIGNS; sign++) {
        if (sign->level == level && take(reader, sign->text)) {
            return sign;
        }
    }
    return NULL;
}

static carom_status parse_level(parser *reader, int level)
{
    if (level == LEVEL_OPERAND) {
        return parse_operand(reader);
    }
    if (level == LEVEL_NOT && take(reader, "not")) {
        CHECK(parse_inner(reader, LEVEL_NOT));
        return emit(reader, TERM_NOT, 0);
    }
    CHECK(parse_level(reader, level + 1));
    int count = 0;
    for (const struct sign *sign = take_sign(reader, level); sign; sign = take_sign(reader, level)) {
        if (level == LEVEL_COMPARISON && count++ > 0) {
            return REFUSE(reader->at, "has two comparisons in a row; join them with \"and\"");
        }
        CHECK(parse_level(reader, level + 1));
        CHECK(emit(reader, sign->term, 0));
    }
    return CAROM_OK;
}
/* NOLINTEND(misc-no-recursion) */

carom_status crs_read_formula(rules_reading *work, const value *at, formula_id *result)
{
    parser reader = {work, at, "", 0, 0};
    double number = crs_is(at, NODE_FLAG) && crs_json_flag(at->node);
    if (!at->node) {
        return CAROM_OK;
    }
    *result = (formula_id)work->term_count;
    if (crs_is(at, NODE_TEXT)) {
        reader.next = crs_json_text(at->node);
        CHECK(parse_level(&reader, LEVEL_OR));
    } else if (crs_is(at, NODE_NUMBER) || crs_is(at, NODE_FLAG)) {
        CHECK(crs_is(at, NODE_FLAG) ? CAROM_OK : crs_read_number(at, &number));
        CHECK(emit(&reader, TERM_NUMBER, number));
    } else {
        return MISMATCH(at, "a number, or a formula in quotes");
    }
    return *reader.next ? refuse_here(&reader, "a sign such as + or \"and\"") : emit(&reader, TERM_END, 0);
}

carom_status crs_read_wording(rules_reading *work, const value *at, text_id *result)
{
    parser reader = {work, at, NULL, 0, 0};
    CHECK(crs_read_text(at, &reader.next));
    if (!reader.next) {
        return CAROM_OK;
    }
    if (strlen(reader.next) > LONGEST_WORDING) {
        return PAST_LIMIT(at, LONGEST_WORDING, "bytes");
    }
    /* It is gathered here first, since its formulas may add names to the texts. A mark is no longer than "{x}". */
    char bytes[LONGEST_WORDING + sizeof "{x}"] = "";
    size_t length = 0;
    while (*reader.next) {
        char letter = *reader.next++;
        if ((unsigned char)letter < ' ') {
            return REFUSE(at, "must be one line of plain text");
        }
        bytes[length++] = (char)(letter == '{' ? FORMULA_MARK : letter);
        if (letter == '{') {
            bytes[length++] = (char)(0x80 | (work->term_count & 0x7f));
            bytes[length++] = (char)(0x80 | work->term_count >> 7);
            reader.height = 0;
            CHECK(parse_level(&reader, LEVEL_OR));
            CHECK(take(&reader, "}") ? emit(&reader, TERM_END, 0) : refuse_here(&reader, "a closing brace"));
        }
    }
    *result = length > 0 ? (text_id)work->text_length : 0;
    return length > 0 ? crs_keep_bytes(work, at, bytes, length + 1) : CAROM_OK;
}
