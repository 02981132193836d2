/* The rules of a table that gives none, written out from its parts as a builder would write them. */
#include "scene/common/failure.h"
#include "scene/common/writer.h"

#include <carom/carom.h>
#include <carom/scene.h>

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define MOST_SCORED 128 /* parts */
#define MOST_SHOWN 8    /* orbit switches that make orbits, and kickers that have lamps */

#define AMBER "#ffc933"
#define GREEN "#4dff9a"
#define BLUE "#3dd6ff"
#define RED "#ff4d5e"

typedef enum family {
    SLINGSHOTS,
    SPINNERS,
    BUMPERS,
    ORBIT_SWITCHES,
    INLANES,
    TOP_LANES,
    OUTLANES,
    DROP_TARGETS,
    KICKERS,
    STANDING_TARGETS,
    FAMILY_COUNT,
} family;

static const struct family_worth {
    const char *all, *one; /* the names of the switch of them all, and of each one's own */
    const char *settings;
} WORTH[FAMILY_COUNT] = {
    [SLINGSHOTS] = {"slingshots", NULL, "'points': 10"},
    [SPINNERS] = {"spinners", NULL, "'points': 50"},
    [BUMPERS] = {"bumpers", NULL, "'points': 100"},
    [ORBIT_SWITCHES] = {"orbit switches", "orbit switch", "'points': 100, 'bonus': 100"},
    [INLANES] = {"inlanes", "inlane", "'points': 200, 'bonus': 100"},
    [TOP_LANES] = {"top lanes", "top lane", "'points': 300, 'bonus': 100"},
    [OUTLANES] = {"outlanes", "outlane", "'points': 1000, 'bonus': 100"},
    [DROP_TARGETS] = {"targets", "target", "'points': 500, 'bonus': 200, 'reset': 1"},
    [KICKERS] = {"kickers", "kicker", "'points': 1500, 'bonus': 500"},
    [STANDING_TARGETS] = {"standing targets", NULL, "'points': 500, 'bonus': 100"},
};

typedef struct author {
    writer out;
    const carom_world *world;
    carom_wall_id parts[FAMILY_COUNT][MOST_SCORED];
    int counts[FAMILY_COUNT];
    int orbits; /* the switches that make them */
    bool has_items;
} author;

static family family_of(const carom_part_def *part)
{
    const char *name = part->name ? part->name : "";
    switch (part->type) {
    case CAROM_PART_SLINGSHOT:
        return SLINGSHOTS;
    case CAROM_PART_SPINNER:
        return SPINNERS;
    case CAROM_PART_BUMPER:
        return BUMPERS;
    case CAROM_PART_DROP_TARGET:
        return DROP_TARGETS;
    case CAROM_PART_KICKER:
    case CAROM_PART_LOCK:
        return KICKERS;
    case CAROM_PART_TARGET:
    case CAROM_PART_CAPTIVE:
        return STANDING_TARGETS;
    case CAROM_PART_ROLLOVER:
        return strstr(name, "outlane")  ? OUTLANES
               : strstr(name, "inlane") ? INLANES
               : strstr(name, "orbit")  ? ORBIT_SWITCHES
                                        : TOP_LANES;
    default:
        return FAMILY_COUNT;
    }
}

static void find_parts(author *work)
{
    int found = 0;
    for (carom_wall_id id = 0; id < carom_next_wall_id(work->world) && found < MOST_SCORED; id++) {
        carom_part_def part;
        family kind = carom_get_part(work->world, id, &part) == CAROM_OK ? family_of(&part) : FAMILY_COUNT;
        if (kind != FAMILY_COUNT) {
            work->parts[kind][work->counts[kind]++] = id;
            found++;
        }
    }
    int switches = work->counts[ORBIT_SWITCHES];
    work->orbits = switches < 2 ? 0 : switches < MOST_SHOWN ? switches : MOST_SHOWN;
}

/* As printf(), with ' for ". */
__attribute__((format(printf, 2, 3))) static void put(author *work, const char *format, ...)
{
    char text[MESSAGE_CAPACITY] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    crs_put(&work->out, text);
}

/* Starts a line of the open list. */
static author *item(author *work)
{
    put(work, work->has_items ? ",\n    " : "\n    ");
    work->has_items = true;
    return work;
}

static void next_list(author *work, const char *key)
{
    put(work, "%s],\n  '%s': [", work->has_items ? "\n  " : "", key);
    work->has_items = false;
}

static const char *name_of(const author *work, family kind, int index)
{
    carom_part_def part;
    return carom_get_part(work->world, work->parts[kind][index], &part) == CAROM_OK ? part.name : NULL;
}

/* The key "parts", with those of a family from `first` up to `end`, but for `skipped`. */
static void put_parts(author *work, family kind, int first, int end, int skipped)
{
    const char *joint = "'parts': [";
    for (int i = first; i < end; i++) {
        if (i != skipped) {
            put(work, "%s", joint);
            joint = ", ";
            if (name_of(work, kind, i)) {
                crs_put_json_text(&work->out, name_of(work, kind, i));
            } else {
                crs_put_integer(&work->out, work->parts[kind][i]);
            }
        }
    }
    put(work, "]");
}

static void write_switches(author *work)
{
    for (family kind = 0; kind < FAMILY_COUNT; kind++) {
        if (work->counts[kind] > 0) {
            put(item(work), "{'name': '%s', ", WORTH[kind].all);
            put_parts(work, kind, 0, work->counts[kind], -1);
            put(work, ", %s}", WORTH[kind].settings);
        }
        for (int i = 0; WORTH[kind].one && i < work->counts[kind]; i++) {
            put(item(work), "{'name': '%s %d', ", WORTH[kind].one, i + 1);
            put_parts(work, kind, i, i + 1, -1);
            put(work, "}");
        }
    }
    for (int i = 0; i < work->orbits; i++) {
        put(item(work), "{'name': 'up orbit %d', 'heading': 'up', ", i + 1);
        put_parts(work, ORBIT_SWITCHES, i, i + 1, -1);
        put(work, "}");
        put(item(work), "{'name': 'out of orbit %d', 'heading': 'down', ", i + 1);
        put_parts(work, ORBIT_SWITCHES, 0, work->orbits, i);
        put(work, "}");
    }
    next_list(work, "shots");
    for (int n = 1; n <= work->orbits; n++) {
        put(item(work),
            "{'name': 'orbit %d', 'switches': ['up orbit %d', 'out of orbit %d'], 'unless': 'orbit switch %d'}", n, n,
            n, n);
    }
}

/* Starts a lamp, with the last word of its part's name if that is one letter or digit, as in "target C". */
static void begin_lamp(author *work, family kind, int index, const char *color)
{
    const char *name = name_of(work, kind, index);
    const char *word = !name ? "" : strrchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
    char sign = (char)(*word >= 'a' && *word <= 'z' ? *word - 'a' + 'A' : *word);
    put(item(work), "{'for': '%s %d', 'color': '%s'", WORTH[kind].one, index + 1, color);
    if ((kind == TOP_LANES || kind == DROP_TARGETS) && strlen(word) == 1 &&
        ((sign >= 'A' && sign <= 'Z') || (sign >= '0' && sign <= '9'))) {
        put(work, ", 'text': '%s'", (const char[]){sign, 0});
    }
}

static void write_lamps(author *work)
{
    int lanes = work->counts[TOP_LANES];
    for (int i = 0; i < lanes; i++) {
        begin_lamp(work, TOP_LANES, i, GREEN);
        put(work, ", 'name': 'lane lamp %d', 'group': 'lanes', 'lasts': 'ball', 'flash': 'skill and ball %% %d == %d'}",
            i + 1, lanes, i);
    }
    for (int i = 0; i < work->counts[DROP_TARGETS]; i++) {
        begin_lamp(work, DROP_TARGETS, i, AMBER);
        put(work, ", 'lit': 'target %d'}", i + 1);
    }
    for (family kind = INLANES; kind <= OUTLANES; kind += OUTLANES - INLANES) {
        for (int i = 0; i < work->counts[kind]; i++) {
            begin_lamp(work, kind, i, kind == INLANES ? GREEN : RED);
            put(work, "}");
        }
    }
    for (int i = 0; i < work->orbits; i++) {
        put(item(work), "{'for': 'orbit %d', 'color': '" BLUE "', 'shape': 'arrows', 'flash': 'combo%s'}", i + 1,
            work->counts[KICKERS] > 0 ? " or multiball and not jackpot ready" : "");
    }
    for (int i = 0; i < work->counts[KICKERS] && i < MOST_SHOWN; i++) {
        begin_lamp(work, KICKERS, i, GREEN);
        put(work, ", 'shape': 'arrows', 'flash': 'multiball ready or jackpot ready'}");
        begin_lamp(work, KICKERS, i, GREEN);
        put(work, ", 'text': 'MULTIBALL', 'flash': 'multiball ready'}");
        if (i == 0) {
            begin_lamp(work, KICKERS, i, RED);
            put(work, ", 'text': 'JACKPOT', 'flash': 'jackpot ready'}");
        }
    }
    for (int factor = 2; lanes > 0 && factor <= 5; factor++) {
        put(item(work), "{'text': '%d×', 'color': '" BLUE "', 'lit': 'multiplier >= %d'}", factor, factor);
    }
    put(item(work), "{'text': 'BALL SAVE', 'color': '" RED "', 'lit': 'saver', 'flash': 'saver and saver <= 3'}");
}

static void write_lane_rules(author *work)
{
    int lanes = work->counts[TOP_LANES];
    for (int i = 0; i < lanes; i++) {
        put(item(work),
            "{'when': 'top lane %d', 'do': [{'award': 'skill shot', 'if': 'skill and ball %% %d == %d'}, "
            "{'light': 'lane lamp %d'}]}",
            i + 1, lanes, i, i + 1);
    }
    if (lanes > 0) {
        put(item(work), "{'when': 'left button', 'do': [{'rotate': 'lanes', 'by': -1}]}");
        put(item(work), "{'when': 'right button', 'do': [{'rotate': 'lanes'}]}");
        put(item(work), "{'when': 'lanes complete', 'do': [{'unlight': 'lanes'}, "
                        "{'add': 'multiplier', 'if': 'multiplier < 5'}, {'award': 'all lanes'}]}");
    }
}

static void write_orbit_rules(author *work)
{
    for (int i = 0; i < work->orbits; i++) {
        put(i == 0 ? item(work) : work, "%s'orbit %d'", i == 0 ? "{'when': [" : ", ", i + 1);
    }
    if (work->orbits > 0) {
        put(work, "], 'do': [{'set': 'orbits', 'if': 'not combo'}, {'add': 'orbits'}, {'award': 'orbit'}, "
                  "{'start': 'combo'}]}");
    }
}

/* The bank lights multiball, or on a table with no drop targets the lanes do. */
static void write_multiball_rules(author *work)
{
    const char *goal = work->counts[DROP_TARGETS] > 0 ? "bank" : "all lanes";
    if (work->counts[DROP_TARGETS] > 0) {
        put(item(work), "{'when': 'targets complete', 'do': [{'award': 'bank'}]}");
    }
    put(item(work), "{'when': '%s', 'if': 'not multiball and not multiball ready', 'do': [{'add': 'banks'}, %s]}", goal,
        work->counts[KICKERS] > 0 ? "{'set': 'multiball ready', 'to': 'banks > multiballs'}"
                                  : "{'multiball': 3, 'if': 'banks > multiballs'}");
    put(item(work), "{'when': 'multiball starts', 'do': [{'add': 'multiballs'}, {'set': 'banks'}, "
                    "{'set': 'multiball ready'}, {'set': 'jackpot ready', 'to': 1}]}");
    put(item(work), "{'when': 'multiball ends', 'do': [{'set': 'jackpot ready'}]}");
    if (work->counts[KICKERS] > 0) {
        put(item(work), "{'when': 'multiball ready complete', 'do': [{'say': 'MULTIBALL LIT', 'sound': 'ready'}]}");
        put(item(work), "{'when': 'kickers', 'if': 'multiball ready', 'do': [{'multiball': 3}]}");
        put(item(work),
            "{'when': 'kickers', 'if': 'jackpot ready', 'do': [{'set': 'jackpot ready'}, {'award': 'jackpot'}]}");
        put(item(work),
            "{'when': ['%s', 'orbit'], 'if': 'multiball and not jackpot ready', "
            "'do': [{'set': 'jackpot ready', 'to': 1}, {'say': 'JACKPOT LIT', 'sound': 'ping'}]}",
            goal);
    }
}

static void write_advice(author *work)
{
    const int *counts = work->counts;
    if (counts[KICKERS] > 0) {
        put(item(work), "{'if': 'jackpot ready', 'text': 'Shoot the kicker for the jackpot'}");
        put(item(work), "{'if': 'multiball ready', 'text': 'Shoot the kicker for multiball'}");
    }
    put(item(work), "{'if': 'multiball', 'text': '%s'}",
        counts[KICKERS] == 0       ? "Keep them all in play"
        : work->orbits > 0         ? "Shoot the orbit to light the jackpot"
        : counts[DROP_TARGETS] > 0 ? "The targets light the jackpot"
                                   : "The lanes light the jackpot");
    if (counts[DROP_TARGETS] + counts[TOP_LANES] > 0) {
        const char *goal = counts[DROP_TARGETS] > 0 ? "Knock down all the targets" : "Light all the lanes";
        put(item(work), "{'if': 'multiballs > banks', 'text': '%s {multiballs + 1 - banks} times'}", goal);
        put(item(work), "{'text': '%s'}", goal);
    }
}

static void write_rules(author *work)
{
    put(work, "{\n  'switches': [");
    write_switches(work);
    next_list(work, "lamps");
    write_lamps(work);
    next_list(work, "counters");
    put(item(work), "{'name': 'banks'}, {'name': 'multiballs'}, {'name': 'orbits', 'max': 4}");
    put(item(work), "{'name': 'multiball ready', 'max': 1}, {'name': 'jackpot ready', 'max': 1}");
    next_list(work, "timers");
    put(item(work), "{'name': 'combo', 'seconds': 8}");
    next_list(work, "awards");
    put(item(work), "{'name': 'skill shot', 'text': 'SKILL SHOT', 'points': 10000, 'sound': 'sparkle'}");
    put(item(work), "{'name': 'all lanes', 'text': 'BONUS UP', 'points': 3000, 'sound': 'rise'}");
    put(item(work), "{'name': 'orbit', 'text': 'ORBIT', 'points': '2500 * orbits', 'sound': 'sweep'}");
    put(item(work), "{'name': 'bank', 'text': 'TARGETS', 'points': 5000}");
    put(item(work), "{'name': 'jackpot', 'text': 'JACKPOT', 'points': 25000, 'sound': 'jackpot'}");
    next_list(work, "on");
    write_lane_rules(work);
    write_orbit_rules(work);
    write_multiball_rules(work);
    next_list(work, "advice");
    write_advice(work);
    put(work, "\n  ]\n}");
}

carom_status carom_format_default_rules(const carom_world *world, char **text)
{
    if (!world || !text) {
        return FAIL(CAROM_INVALID, "%s must not be NULL", world ? "text" : "world");
    }
    author work = {.world = world};
    find_parts(&work);
    write_rules(&work);
    *text = work.out.status == CAROM_OK ? work.out.pending.bytes : NULL;
    if (!*text) {
        free(work.out.pending.bytes);
    }
    return work.out.status;
}
