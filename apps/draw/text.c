#include "draw/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LINE_BYTES 1024
#define LONGEST_CHARACTER 4 /* bytes */
#define ELLIPSIS "…"
#define REPLACEMENT "\xef\xbf\xbd"

phrase phrase_of(const char *format, ...)
{
    phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

phrase count_text(uint64_t count)
{
    if (count < 1000) {
        return phrase_of("%" PRIu64, count);
    }
    return phrase_of("%s,%03" PRIu64, count_text(count / 1000).text, count % 1000);
}

phrase number_text(double value)
{
    double size = fabs(value);
    if (size >= 999.5 && size < 999999.5) {
        return phrase_of("%s%s", value < 0 ? "-" : "", count_text((uint64_t)llround(size)).text);
    }
    phrase result = phrase_of("%.3g", size == 0 ? 0 : value);
    char *exponent = strchr(result.text, 'e');
    if (!exponent) {
        return result;
    }
    *exponent = '\0';
    return phrase_of("%se%ld", result.text, strtol(exponent + 1, NULL, 10));
}

double round_step(double least)
{
    double power = pow(10, floor(log10(least)));
    double digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* Characters that must not reach a back end: those that would break the line, and those that XML forbids. Each row is a
 * run of them in UTF-8: the bytes that they share, and the range of their last byte. */
static const struct unprintable {
    const char *lead;
    unsigned char first, last;
    const char *stand_in;
} UNPRINTABLE[] = {
    {"", '\t', '\r', " "},
    {"", 0x01, 0x1f, REPLACEMENT},         /* the other controls of ASCII */
    {"", 0x7f, 0x7f, REPLACEMENT},         /* delete */
    {"\xc2", 0x80, 0x9f, REPLACEMENT},     /* the controls of Latin-1 */
    {"\xe2\x80", 0xa8, 0xa9, " "},         /* the line and paragraph separators */
    {"\xef\xbf", 0xbe, 0xbf, REPLACEMENT}, /* U+FFFE and U+FFFF */
};

static const struct unprintable *unprintable_at(const char *text)
{
    for (const struct unprintable *row = UNPRINTABLE; row < UNPRINTABLE + COUNT_OF(UNPRINTABLE); row++) {
        size_t length = strlen(row->lead);
        if (strncmp(text, row->lead, length) == 0 && (unsigned char)text[length] >= row->first &&
            (unsigned char)text[length] <= row->last) {
            return row;
        }
    }
    return NULL;
}

static bool starts_character(char byte)
{
    return (byte & 0xc0) != 0x80;
}

size_t copy_printable(const draw_list *list, char *copy, size_t capacity, const char *text)
{
    size_t used = 0;
    /* A character is begun only where the longest, and the final zero, would fit. */
    while (*text && used + (starts_character(*text) ? LONGEST_CHARACTER : 1) < capacity) {
        const struct unprintable *found = unprintable_at(text);
        size_t copied = found ? strlen(found->stand_in) : 1;
        memcpy(copy + used, found ? found->stand_in : text, copied);
        used += copied;
        text += found ? strlen(found->lead) + 1 : 1;
    }
    copy[used] = '\0';
    if (list->repair) {
        list->repair(copy, capacity);
    }
    return strlen(copy);
}

double text_width(const draw_list *list, const char *text, font face)
{
    char line[LINE_BYTES];
    size_t length = copy_printable(list, line, sizeof line, text);
    if (list->measure) {
        return list->measure(list->measure_context, line, face);
    }
    double characters = 0;
    for (size_t i = 0; i < length; i++) {
        characters += starts_character(line[i]);
    }
    return characters * face.size * (face.bold ? 0.62 : 0.57);
}

void draw_text(draw_list *list, point place, text_anchor anchor, font face, color paint, const char *text)
{
    if (!*text || !contains(padded(list->clip, 1000), place)) {
        return;
    }
    if (!MAKE_ROOM(list->letters, LINE_BYTES)) {
        list->incomplete = true;
        return;
    }
    draw_item item = {.kind = ITEM_TEXT, .paint = paint, .first = list->letters.count};
    item.count = copy_printable(list, list->letters.items + item.first, LINE_BYTES, text);
    item.text.place = (point){place.x, place.y + 0.365 * face.size};
    item.text.face = face;
    item.text.anchor = anchor;
    list->letters.count += item.count + 1;
    list_add(list, item);
}

static bool prefix_fits(const draw_list *list, char *text, size_t length, font face, double width)
{
    char kept = text[length];
    text[length] = '\0';
    bool fits = text_width(list, text, face) <= width;
    text[length] = kept;
    return fits;
}

/* Writes where each letter ends, and returns how many there are. */
static size_t find_letter_ends(const draw_list *list, const char *text, size_t *ends)
{
    bool starts[LINE_BYTES] = {0};
    if (list->mark_letters) {
        list->mark_letters(text, starts);
    }
    size_t count = 0;
    for (size_t i = 1; text[i - 1]; i++) {
        if (!text[i] || (list->mark_letters ? starts[i] : starts_character(text[i]))) {
            ends[count++] = i;
        }
    }
    return count;
}

/* The bytes of the longest run of whole letters that fits, and at least one letter. */
static size_t fitting_length(const draw_list *list, char *text, font face, double width)
{
    size_t ends[LINE_BYTES] = {0};
    size_t count = find_letter_ends(list, text, ends);
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(prefix_fits(list, text, ends[middle], face, width) ? &low : &high) = middle;
    }
    return ends[low];
}

static size_t line_length(const draw_list *list, char *text, font face, double width)
{
    size_t length = fitting_length(list, text, face, width);
    size_t at_space = length;
    while (at_space > 0 && text[at_space] != ' ') {
        at_space--;
    }
    return at_space > 0 ? at_space : length;
}

int draw_paragraph(draw_list *list, point place, double width, int most_lines, font face, color paint, const char *text)
{
    char copy[LINE_BYTES - sizeof ELLIPSIS - 8];
    copy_printable(list, copy, sizeof copy, text);
    int lines = 0;
    for (char *rest = copy; *rest && lines < most_lines; lines++) {
        size_t length = strlen(rest);
        bool whole = text_width(list, rest, face) <= width;
        bool cut = !whole && lines + 1 == most_lines;
        if (!whole) {
            length = cut ? fitting_length(list, rest, face, width - face.size) : line_length(list, rest, face, width);
        }
        if (paint) {
            char line[LINE_BYTES];
            snprintf(line, sizeof line, "%.*s%s", (int)length, rest, cut ? ELLIPSIS : "");
            draw_text(list, (point){place.x, place.y + lines * line_height(face)}, ANCHOR_LEFT, face, paint, line);
        }
        rest += length + strspn(rest + length, " ");
    }
    return lines;
}
