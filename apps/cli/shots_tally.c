#include "cli/shots_tally.h"

#include "cli/figures.h"
#include "cli/report.h"
#include "games/cue/verdict.h"

#include <inttypes.h>

void tally_shots(shots_tally *tally, const carom_shots_def *played, size_t ball_count, size_t struck)
{
    /* The command knows no game, so any ball is on. */
    const balls_on any = {.kind = CUE_POOL, .lowest_rank = FIRST_RANK};
    const batch_balls balls = {.count = ball_count, .struck = struck};
    for (size_t i = 0; i < played->count; i++) {
        verdict ruling = judge_batch_shot(&any, &balls, played, i);
        tally->pots += ruling.pots > 0 && !ruling.scratched;
        tally->scratches += ruling.scratched;
        tally->off_table += played->results[i].off_table > 0;
        tally->misses += !ruling.hit_a_ball;
        tally->cut_off += !played->results[i].at_rest;
    }
    for (size_t i = 0; i < played->count * ball_count; i++) {
        tally->hash = stirred(stirred(tally->hash, played->positions[i].x), played->positions[i].y);
    }
    tally->shots += played->count;
}

void print_tally_json(FILE *stream, const shots_tally *tally)
{
    fprintf(stream, "{\"shots\": %" PRIu64 ", \"pots\": %" PRIu64, tally->shots, tally->pots);
    fprintf(stream, ", \"scratches\": %" PRIu64 ", \"misses\": %" PRIu64, tally->scratches, tally->misses);
    fprintf(stream, ", \"off_table\": %" PRIu64, tally->off_table);
    fprintf(stream, ", \"cut_off\": %" PRIu64 ", \"hash\": \"%016" PRIx64 "\"", tally->cut_off, tally->hash);
    fprintf(stream, ", \"interrupted\": %s", tally->interrupted ? "true" : "false");
    fprintf(stream, ", \"cpu_seconds\": %.9f, \"wall_seconds\": %.9f}\n", tally->cpu_seconds, tally->wall_seconds);
}

static void print_share(FILE *stream, const char *name, uint64_t count, uint64_t shots, const char *meaning)
{
    fprintf(stream, "  %-11s%s (%.3g%%): %s\n", name, grouped(count).text, 100 * (double)count / (double)shots,
            meaning);
}

void print_tally_text(FILE *stream, const shots_tally *tally, const char *title)
{
    print_text(stream, title);
    fprintf(stream, ": %s shot%s%s\n", grouped(tally->shots).text, tally->shots == 1 ? "" : "s",
            tally->interrupted ? " (interrupted)" : "");
    if (tally->shots == 0) {
        return;
    }
    print_share(stream, "pots", tally->pots, tally->shots, "a ball is pocketed, and the struck one is not");
    print_share(stream, "scratches", tally->scratches, tally->shots,
                "the struck ball is pocketed, or leaves the table");
    print_share(stream, "misses", tally->misses, tally->shots, "it hits no ball");
    if (tally->off_table > 0) {
        print_share(stream, "off table", tally->off_table, tally->shots, "a ball leaves the table");
    }
    fprintf(stream, "  hash       %016" PRIx64 "\n", tally->hash);
    fprintf(stream, "  cpu        %s (%s a shot), %s by the clock\n", time_span(tally->cpu_seconds).text,
            time_span(tally->cpu_seconds / (double)tally->shots).text, time_span(tally->wall_seconds).text);
}
