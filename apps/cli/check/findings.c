#include "cli/check/findings.h"

#include "cli/figures.h"
#include "cli/report.h"
#include "draw/text.h"
#include "games/pinball/things.h"

#include <jansson.h>

#define JSON_DIGITS 10

static const char *const FAULT_NAMES[] = {"stuck", "circling", "lost"};
static const char *const FEED_NAMES[] = {"cradle", "run", "plunger"};

static const pinball_tally *tally_of(const findings *found)
{
    return found->run->show.tally;
}

/* "ramp", "floor", "sensor", "wall" or the type of a part. */
static const char *type_of(const findings *found, carom_wall_id id)
{
    carom_wall_def wall;
    if (carom_get_wall(found->run->show.world, id, &wall) != CAROM_OK) {
        return "wall";
    }
    return wall.part != CAROM_PART_NONE    ? carom_part_type_name(wall.part)
           : wall.ramp                     ? "ramp"
           : wall.zone && wall.zone->floor ? "floor"
           : wall.sensor                   ? "sensor"
                                           : "wall";
}

/* Its name, or else its type and id, which is written into `spare`. */
static const char *name_of(const findings *found, carom_wall_id id, phrase *spare)
{
    carom_wall_def wall;
    *spare = phrase_of("%s %lld", type_of(found, id), (long long)id);
    return carom_get_wall(found->run->show.world, id, &wall) == CAROM_OK && wall.name ? wall.name : spare->text;
}

static const char *level_name(const findings *found, const fault *place, phrase *spare)
{
    return place->level != CAROM_NO_ID                          ? name_of(found, place->level, spare)
           : place->height < tally_of(found)->table.ball.radius ? "playfield"
                                                                : "above the playfield";
}

static const char *goal_name(const findings *found, goal target, phrase *spare)
{
    return target.shot >= 0 ? describe_thing(tally_of(found), target.shot).name : name_of(found, target.wall, spare);
}

static const char *goal_type(const findings *found, goal target)
{
    return target.shot >= 0 ? "shot" : type_of(found, target.wall);
}

/* True for what play should reach: a ramp, a sensor, or a part that a ball sets off. */
static bool is_counted(const findings *found, carom_wall_id id)
{
    carom_wall_def wall;
    return carom_get_wall(found->run->show.world, id, &wall) == CAROM_OK && wall.part != CAROM_PART_MAGNET &&
           wall.part != CAROM_PART_DIVERTER && (wall.part != CAROM_PART_NONE || wall.ramp || wall.sensor);
}

static bool is_feature(carom_thing thing)
{
    return thing.kind == CAROM_THING_SHOT || thing.kind == CAROM_THING_MODE || thing.kind == CAROM_THING_AWARD;
}

static double played_time(const findings *found)
{
    return carom_time(found->run->show.world) - found->run->start;
}

/* Prints the next of a list of names with counts, which starts with a heading and wraps. `column` starts as 0. */
static void print_item(int *column, const char *heading, const char *name, const char *count)
{
    const int indent = 13;
    const int width = 100;
    int length = snprintf(NULL, 0, "%s %s", name, count);
    if (*column == 0) {
        *column = printf("  %-*s", indent - 2, heading);
    } else if (*column + length + 2 > width) {
        *column = printf(",\n%*s", indent, "") - 2;
    } else {
        *column += printf(", ");
    }
    print_text(stdout, name);
    printf("%s%s", *count ? " " : "", count);
    *column += length;
}

static void print_uses(const findings *found, const char *heading, bool were_used)
{
    int column = 0;
    for (carom_wall_id id = 0; (size_t)id < found->run->uses.count; id++) {
        uint64_t uses = found->run->uses.items[id];
        phrase spare;
        if (is_counted(found, id) && (uses > 0) == were_used) {
            print_item(&column, heading, name_of(found, id, &spare), were_used ? grouped(uses).text : "");
        }
    }
    fputs(column > 0 ? "\n" : "", stdout);
}

static void print_play(const findings *found)
{
    const soak *run = found->run;
    print_text(stdout, found->title);
    printf(": %s s of play in %s%s\n", grouped((uint64_t)played_time(found)).text, time_span(found->cpu_seconds).text,
           found->interrupted ? " (interrupted)" : "");
    printf("  games      %s", grouped(run->games).text);
    if (run->games > 0) {
        printf(", of %.0f s and %s points on average; the best %s", run->game_seconds / (double)run->games,
               grouped((uint64_t)(run->scores / (double)run->games)).text, grouped(run->best_score).text);
    }
    printf("\n  balls      %s drained; at most %.1f s at rest, and %.1f s away from the flippers\n",
           grouped(run->drained).text, run->longest_rest, run->longest_absence);
    int column = 0;
    for (int i = 0; i < thing_count(tally_of(found)); i++) {
        carom_thing thing = describe_thing(tally_of(found), i);
        if (is_feature(thing)) {
            print_item(&column, "rules", thing.name, grouped(thing.count).text);
        }
    }
    fputs(column > 0 ? "\n" : "", stdout);
    print_uses(found, "parts", true);
    print_uses(found, "never hit", false);
}

static void print_sweep(const findings *found, const sweep *shots)
{
    phrase spare;
    putchar('\n');
    print_text(stdout, name_of(found, shots->start.part, &spare));
    if (shots->start.kind == FEED_RUN) {
        printf(", on the run at %.2g m/s: ms from when the ball passes the pivot\n",
               length_of(shots->start.ball.velocity));
    } else {
        puts(shots->start.kind == FEED_CRADLE ? ", from a cradle: ms from the release to the flip"
                                              : ": ms for which it is drawn");
    }
    for (size_t i = 0; i < shots->windows.count; i++) {
        const shot_window *window = &shots->windows.items[i];
        printf("  %4d to %4d %5d wide  %-12s", window->first, window->last, width_of_window(shots, window),
               goal_type(found, window->target));
        print_text(stdout, goal_name(found, window->target, &spare));
        printf(window->total > width_of_window(shots, window) ? " (%d in all)\n" : "\n", window->total);
    }
    fputs(shots->windows.count == 0 ? "  no shot\n" : "", stdout);
}

static void print_fault(const findings *found, const fault *place)
{
    phrase spare;
    printf("  %-9s%s time%s at (%.4g, %.4g), height %.3g, level ", FAULT_NAMES[place->kind], grouped(place->count).text,
           place->count == 1 ? "" : "s", place->place.x, place->place.y, place->height);
    print_text(stdout, level_name(found, place, &spare));
    if (place->wall != CAROM_NO_ID) {
        fputs(", against ", stdout);
        print_text(stdout, name_of(found, place->wall, &spare));
    }
    printf("; first at %.1f s\n", place->first_time);
}

void print_findings_text(const findings *found)
{
    print_play(found);
    for (size_t i = 0; i < found->sweeps->count; i++) {
        print_sweep(found, &found->sweeps->items[i]);
    }
    uint64_t faults = fault_count(found->run);
    printf(faults == 0 ? "\nNo ball stuck or was lost.\n" : "\n%s fault%s:\n", grouped(faults).text,
           faults == 1 ? "" : "s");
    for (size_t i = 0; i < found->run->faults.count; i++) {
        print_fault(found, &found->run->faults.items[i]);
    }
}

/* Each of these gives NULL if memory runs out, which json_pack() passes on. */
static json_t *appended(json_t *list, json_t *item)
{
    if (json_array_append_new(list, item) != 0) {
        json_decref(list);
        return NULL;
    }
    return list;
}

static json_t *faults_as_json(const findings *found)
{
    json_t *list = json_array();
    for (size_t i = 0; i < found->run->faults.count; i++) {
        const fault *place = &found->run->faults.items[i];
        phrase spares[2];
        list = appended(list, json_pack("{ss s[ff] sf ss ss? sI sf}", "kind", FAULT_NAMES[place->kind], "position",
                                        place->place.x, place->place.y, "height", place->height, "level",
                                        level_name(found, place, &spares[0]), "against",
                                        place->wall != CAROM_NO_ID ? name_of(found, place->wall, &spares[1]) : NULL,
                                        "count", (json_int_t)place->count, "first_time", place->first_time));
    }
    return list;
}

static json_t *counts_as_json(const findings *found)
{
    json_t *list = json_array();
    for (carom_wall_id id = 0; (size_t)id < found->run->uses.count; id++) {
        phrase spare;
        if (is_counted(found, id)) {
            list = appended(list, json_pack("{ss ss sI}", "name", name_of(found, id, &spare), "type",
                                            type_of(found, id), "count", (json_int_t)found->run->uses.items[id]));
        }
    }
    for (int i = 0; i < thing_count(tally_of(found)); i++) {
        carom_thing thing = describe_thing(tally_of(found), i);
        if (is_feature(thing)) {
            list = appended(list, json_pack("{ss ss sI}", "name", thing.name, "type", carom_thing_kind_name(thing.kind),
                                            "count", (json_int_t)thing.count));
        }
    }
    return list;
}

static json_t *windows_as_json(const findings *found)
{
    json_t *list = json_array();
    for (const sweep *shots = found->sweeps->items; shots && shots < found->sweeps->items + found->sweeps->count;
         shots++) {
        for (size_t i = 0; i < shots->windows.count; i++) {
            const shot_window *window = &shots->windows.items[i];
            phrase spares[2];
            list = appended(
                list, json_pack("{ss ss sf ss ss si si si si}", "from", name_of(found, shots->start.part, &spares[0]),
                                "feed", FEED_NAMES[shots->start.kind], "speed", length_of(shots->start.ball.velocity),
                                "name", goal_name(found, window->target, &spares[1]), "type",
                                goal_type(found, window->target), "first_ms", window->first, "last_ms", window->last,
                                "width_ms", width_of_window(shots, window), "total_ms", window->total));
        }
    }
    return list;
}

static json_t *mean_as_json(double sum, uint64_t count)
{
    return count > 0 ? json_real(sum / (double)count) : json_null();
}

bool print_findings_json(const findings *found)
{
    const soak *run = found->run;
    json_t *report =
        json_pack("{sf sI so sI so sI sf sf so so so sb sf}", "time", played_time(found), "games",
                  (json_int_t)run->games, "mean_score", mean_as_json(run->scores, run->games), "best_score",
                  (json_int_t)run->best_score, "mean_game_time", mean_as_json(run->game_seconds, run->games), "drained",
                  (json_int_t)run->drained, "longest_rest", run->longest_rest, "longest_absence", run->longest_absence,
                  "faults", faults_as_json(found), "counts", counts_as_json(found), "windows", windows_as_json(found),
                  "interrupted", found->interrupted, "cpu_seconds", found->cpu_seconds);
    if (report) {
        json_dumpf(report, stdout, JSON_REAL_PRECISION(JSON_DIGITS));
        putchar('\n');
    }
    json_decref(report);
    return report != NULL;
}
