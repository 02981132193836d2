#include "scene/table/unit.h"

#include "scene/common/nearest.h"
#include "scene/json/angle.h"

#include <string.h>

enum {
    LONGEST_UNIT = 48
};

/* Each list ends with a row that has no spellings. */
typedef struct known_unit {
    const char *spellings; /* in lower case, with a space before and after each */
    unit size;
} known_unit;

static const known_unit lengths[] = {
    {" m metre meter ", {"m", 0, 1, 1, false}},
    {" km kilometre kilometer ", {"km", 3, 1, 1, false}},
    {" dm ", {"dm", -1, 1, 1, false}},
    {" cm centimetre centimeter ", {"cm", -2, 1, 1, false}},
    {" mm millimetre millimeter ", {"mm", -3, 1, 1, false}},
    {" um \u00b5m \u03bcm micron ", {"um", -6, 1, 1, false}},
    {" nm ", {"nm", -9, 1, 1, false}},
    {" in inch inches \" ", {"in", 0, 10000, 254, false}},
    {" ft foot feet ", {"ft", 0, 10000, 3048, false}},
    {" yd yard ", {"yd", 0, 10000, 9144, false}},
    {" mi mile ", {"mi", 0, 1000, 1609344, false}},
    {" px pixel ", {"px", 0, 1, 1, true}},
    {0},
};

static const known_unit masses[] = {
    {" kg kilogram ", {"kg", 0, 1, 1, false}},
    {" g gram ", {"g", -3, 1, 1, false}},
    {" mg ", {"mg", -6, 1, 1, false}},
    {" oz ounce ", {"oz", 0, 16, 0.45359237, false}},
    {" lb pound ", {"lb", 0, 1, 0.45359237, false}},
    {0},
};

/* "grad" is left out: it is a degree in German, and nine tenths of one in English. */
static const known_unit angles[] = {
    {" rad radian ", {"rad", 0, 1, 1, false}},
    {" mrad ", {"mrad", -3, 1, 1, false}},
    {" deg degree \u00b0 \u00ba ", {"deg", 0, 180, HALF_TURN, false}},
    {" rev revolution turn ", {"rev", 0, 1, 2 * HALF_TURN, false}},
    {0},
};

static const known_unit times[] = {
    {" s sec second ", {"s", 0, 1, 1, false}},
    {" ms ", {"ms", -3, 1, 1, false}},
    {" min minute ", {"min", 0, 1, 60, false}},
    {" h hr hour ", {"h", 0, 1, 3600, false}},
    {0},
};

static const known_unit ratios[] = {{" 1 ", {"1", 0, 1, 1, false}}, {" % percent ", {"%", -2, 1, 1, false}}, {0}};
static const known_unit no_units[] = {{0}};
static const known_unit radii[] = {{" r radii radius 1 ", {"R", 0, 1, 1, false}}, {0}};

static const struct {
    const known_unit *units;
    bool is_rate; /* it is one of `units` over one of `times` */
    const char *description;
} quantities[] = {
    [QUANTITY_LENGTH] = {lengths, false, "a unit of length, such as m, cm, mm, in, ft or px"},
    [QUANTITY_SPEED] = {lengths, true, "a unit of speed, such as m/s, cm/s, km/h, mph or px/s"},
    [QUANTITY_MASS] = {masses, false, "a unit of mass, such as kg, g, oz or lb"},
    [QUANTITY_ANGLE] = {angles, false, "a unit of angle, such as deg, rad or mrad"},
    [QUANTITY_SPIN] = {angles, true, "a unit of spin, such as rad/s, deg/s, rev/s or rpm"},
    [QUANTITY_RATIO] = {ratios, false, "% or no unit"},
    [QUANTITY_UNCONVERTED] = {no_units, false, "plain numbers in the scene's units"},
    [QUANTITY_TIP_OFFSET] = {radii, false, "radii of the ball (R) as its unit"},
};

static bool is_spelling(const char *spellings, const char *text, size_t length)
{
    for (const char *at = spellings + 1; *at; at += strcspn(at, " ") + 1) {
        if (strcspn(at, " ") == length && memcmp(at, text, length) == 0) {
            return true;
        }
    }
    return false;
}

/* Words may be plural, but "ms" is not several metres. */
static const unit *find_unit(const known_unit *units, const char *text, size_t length)
{
    bool is_plural = length > 2 && text[length - 1] == 's';
    for (; units->spellings; units++) {
        if (is_spelling(units->spellings, text, length) ||
            (is_plural && is_spelling(units->spellings, text, length - 1))) {
            return &units->size;
        }
    }
    return NULL;
}

/* Reads "km/h", "m per s", "m s-1", and what is left of them in a name, as in "speed_kmh". */
static bool parse_rate(const char *text, const known_unit *units, unit *result)
{
    static const char *const abbreviations[][2] = {{"mph", "mi h"},    {"kph", "km h"},  {"kmph", "km h"},
                                                   {"mps", "m s"},     {"fps", "ft s"},  {"ips", "in s"},
                                                   {"rpm", "rev min"}, {"rps", "rev s"}, {"1 s", "rad s"}};
    for (size_t i = 0; i < sizeof abbreviations / sizeof *abbreviations; i++) {
        text = strcmp(text, abbreviations[i][0]) == 0 ? abbreviations[i][1] : text;
    }
    size_t end = strcspn(text, "^-\xe2");
    if (text[end] && !is_spelling(" -1 ^-1 \u22121 \u207b\u00b9 ", text + end, strlen(text + end))) {
        return false;
    }
    end -= end > 0 && text[end - 1] == ' ';
    /* With no gap, as in "kmh", the time is the last letter. */
    size_t gap = strcspn(text, " ");
    size_t length = gap < end ? gap : end - (end > 0);
    size_t time = gap < end ? gap + 1 : length;
    time += time + 4 <= end && strncmp(text + time, "per ", 4) == 0 ? 4 : 0;
    const unit *above = find_unit(units, text, length);
    const unit *below = find_unit(times, text + time, end - time);
    if (!above || !below) {
        return false;
    }
    *result = *above;
    result->power -= below->power;
    result->divisor *= below->factor;
    return true;
}

/* Writes the words of the text in lower case, with one space between them. False if they do not fit. */
static bool take_words(const char *text, size_t length, char words[LONGEST_UNIT])
{
    size_t used = 0;
    bool after_gap = false;
    for (size_t i = 0; i < length && used + 2 < LONGEST_UNIT; i++) {
        /* The middle dot and the no-break space have two bytes. */
        bool is_wide_gap = text[i] == '\xc2' && i + 1 < length && (text[i + 1] == '\xb7' || text[i + 1] == '\xa0');
        if (is_wide_gap || strchr(" \t\r\n()[]{}/_.,:*", text[i])) {
            after_gap = used > 0;
            i += is_wide_gap;
            continue;
        }
        if (after_gap) {
            words[used++] = ' ';
        }
        words[used++] = crs_lower(text[i]);
        after_gap = false;
    }
    words[used] = '\0';
    return used + 2 < LONGEST_UNIT;
}

bool crs_parse_unit(const char *text, size_t length, quantity measured, unit *result)
{
    char words[LONGEST_UNIT];
    *result = NO_UNIT;
    if (!take_words(text, length, words)) {
        return false;
    }
    if (!*words || is_spelling(" - \u2013 \u2014 ", words, strlen(words))) {
        return true;
    }
    const known_unit *units = quantities[measured].units;
    if (quantities[measured].is_rate) {
        /* "in m/s" is metres a second, and "in/s" is inches. */
        return parse_rate(words, units, result) ||
               (strncmp(words, "in ", 3) == 0 && parse_rate(words + 3, units, result));
    }
    const char *name = strncmp(words, "in ", 3) == 0 ? words + 3 : words;
    const unit *found = units ? find_unit(units, name, strlen(name)) : NULL;
    *result = found ? *found : NO_UNIT;
    return found != NULL;
}

const char *crs_describe_units(quantity measured)
{
    return quantities[measured].description;
}
