/* The automatic player on the built-in table, under the inspector's eye.
 *
 * test_pinball_soak [SECONDS [SEED [SCENE]]] plays for that long, and prints what happened. */
#include "inspector.h"

#include "games/demo.h"
#include "games/pinball/auto_player.h"
#include "games/pinball/rulebook.h"
#include "support/testing.h"

#include <carom/scene.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct request {
    double seconds;
    uint64_t seed;
    const char *scene;
} request = {600, 1, "pinball"};

typedef struct soak {
    demo show;
    inspector eye;
    uint64_t uses[MOST_FIXTURES];
    uint64_t scores; /* of the games that ended */
    double play_seconds;
} soak;

static soak *begin_soak(const char *scene, uint64_t seed)
{
    soak *run = calloc(1, sizeof *run);
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_non_null(run);
    if (carom_load_scene(scene, NULL, &world, &info) != CAROM_OK ||
        demo_begin(&run->show, &PINBALL_RULEBOOK, info->rules, world) != CAROM_OK) {
        fail_msg("%s", carom_error_message());
    }
    carom_destroy_scene_info(info);
    assert_non_null(run->show.player);
    ((auto_player *)run->show.player)->seed = seed;
    inspector_begin(&run->eye, world);
    return run;
}

static void end_soak(soak *run)
{
    carom_destroy_world(run->show.world);
    demo_free(&run->show);
    inspector_free(&run->eye);
    free(run);
}

static void play_until(soak *run, double time)
{
    const pinball_tally *tally = run->show.tally;
    event_list *events = &run->show.referee.events;
    while (carom_time(run->show.world) < time) {
        bool was_over = tally->game.is_over;
        assert_int_equal(demo_step(&run->show, time, 0), CAROM_OK);
        run->scores += tally->game.is_over && !was_over ? tally->game.score : 0;
        for (size_t i = 0; i < events->count; i++) {
            const carom_event *event = &events->items[i];
            int index = fixture_index(&tally->table, event->wall);
            if (index >= 0 && (event->type & (CAROM_EVENT_KICK | CAROM_EVENT_DROP | CAROM_EVENT_ENTER |
                                              CAROM_EVENT_TURN | CAROM_EVENT_STOP))) {
                run->uses[index]++;
            }
        }
        events->count = 0;
    }
}

/* False at the first fault. */
static bool play_inspected(soak *run, double seconds)
{
    double start = carom_time(run->show.world);
    bool is_sound = inspect(&run->eye, run->show.world);
    for (long step = 1; is_sound && (double)step * INSPECTION_STEP <= seconds; step++) {
        play_until(run, start + (double)step * INSPECTION_STEP);
        run->play_seconds += carom_ball_count(run->show.world) > 0 ? INSPECTION_STEP : 0;
        is_sound = inspect(&run->eye, run->show.world);
    }
    return is_sound;
}

static void print_figures(const soak *run, const carom_stats *stats)
{
    const pinball_tally *tally = run->show.tally;
    const uint64_t *counts = tally->news_counts;
    uint64_t games = counts[NEWS_GAME_OVER];
    uint64_t balls =
        games * (uint64_t)tally->rules.balls + (uint64_t)(tally->game.is_over ? 0 : tally->game.ball_number - 1);
    printf("%.0f s: %" PRIu64 " games, mean score %.0f, mean ball time %.1f s\n", carom_time(run->show.world), games,
           (double)run->scores / fmax((double)games, 1), run->play_seconds / fmax((double)balls, 1));
    printf("%" PRIu64 " multiballs, %" PRIu64 " saves, %" PRIu64 " tilts", counts[NEWS_MULTIBALL],
           counts[NEWS_BALL_SAVED], counts[NEWS_TILT]);
    for (int i = 0; i < tally->rules.thing_count; i++) {
        if (tally->rules.things[i].kind == CAROM_THING_AWARD) {
            printf(", %s %" PRIu64, tally->rules.texts + tally->rules.things[i].name, tally->thing_counts[i]);
        }
    }
    putchar('\n');
    printf("%" PRIu64 " impacts, %" PRIu64 " drained, %" PRIu64 " stalls, %" PRIu64 " jams\n",
           stats->wall_hits + stats->ball_hits, stats->pocketed, stats->stalls, stats->jams);
    printf("deepest overlap %.4f radii (%s), longest step %.2f radii\n", run->eye.deepest, run->eye.deepest_with.text,
           run->eye.longest_step);
    printf("longest rest %.2f s, longest away from the flippers %.2f s\n", run->eye.longest_rest,
           run->eye.longest_absence);
    for (int i = 0; i < tally->table.count; i++) {
        carom_wall_def wall;
        carom_get_wall(run->show.world, tally->table.fixtures[i].id, &wall);
        printf("%s %" PRIu64 "%s", wall.name ? wall.name : "?", run->uses[i], i + 1 < tally->table.count ? ", " : "\n");
    }
}

TEST(no_ball_passes_through_anything_leaves_or_sticks)
{
    soak *run = begin_soak(request.scene, request.seed);
    const pinball_tally *tally = run->show.tally;
    bool is_sound = play_inspected(run, request.seconds);
    carom_stats stats;
    assert_int_equal(carom_get_stats(run->show.world, &stats), CAROM_OK);
    print_figures(run, &stats);
    if (!is_sound) {
        fail_msg("%s", run->eye.fault.text);
    }
    assert_int_equal(stats.jams + stats.events_dropped, 0);
    assert_int_equal(tally->in_play + locked_balls(tally), carom_ball_count(run->show.world));
    assert_int_equal(stats.pocketed + carom_ball_count(run->show.world), carom_next_ball_id(run->show.world));
    end_soak(run);
}

TEST(play_reaches_every_part_and_earns_a_multiball)
{
    soak *run = begin_soak("pinball", 2);
    const pinball_tally *tally = run->show.tally;
    play_until(run, 1500);
    for (int i = 0; i < tally->table.count; i++) {
        assert_true(run->uses[i] > 0);
    }
    assert_true(tally->news_counts[NEWS_GAME_OVER] > 1 && tally->news_counts[NEWS_MULTIBALL] > 0 &&
                tally->thing_counts[thing_named(tally, "orbit")] > 0);
    end_soak(run);
}

static uint64_t hash_after_a_minute(uint64_t seed, int slices)
{
    soak *run = begin_soak("pinball", seed);
    for (int slice = 1; slice <= slices; slice++) {
        play_until(run, 60.0 * slice / slices);
    }
    uint64_t hash = carom_hash(run->show.world);
    end_soak(run);
    return hash;
}

TEST(the_seed_alone_decides_the_game)
{
    assert_int_equal(hash_after_a_minute(3, 1), hash_after_a_minute(3, 8641));
    assert_int_not_equal(hash_after_a_minute(3, 1), hash_after_a_minute(4, 1));
}

/* Plays the table with a fault that the inspector is not told of, and expects it to be named. */
static void assert_noticed(const char *part, uint32_t fields, const carom_wall_def *change, const char *words)
{
    soak *run = begin_soak("pinball", 1);
    carom_wall_id id = carom_find_wall(run->show.world, part);
    assert_int_equal(carom_set_wall(run->show.world, id, change, fields), CAROM_OK);
    assert_false(play_inspected(run, 120));
    if (!strstr(run->eye.fault.text, words)) {
        fail_msg("%s", run->eye.fault.text);
    }
    end_soak(run);
}

TEST(the_inspector_notices_a_leak_a_hole_and_a_trap)
{
    carom_wall_def change = carom_wall_defaults();
    change.collides_with = 0;
    assert_noticed("left island", CAROM_WALL_COLLIDES_WITH, &change, "deep in left island");
    change.pocket = true;
    change.from = (point){-0.2, 0.4};
    change.to = (point){0.2, 0.4};
    assert_noticed("left corner", CAROM_WALL_POCKET | CAROM_WALL_SHAPE, &change, "vanished");
    assert_noticed("left corner", CAROM_WALL_SHAPE, &change, "stuck");
}

int main(int count, char **arguments)
{
    char *end = NULL;
    request.seconds = count > 1 ? strtod(arguments[1], &end) : request.seconds;
    if (count > 4 || (end && *end) || !(request.seconds > 0 && request.seconds < 1e9)) {
        fputs("usage: test_pinball_soak [SECONDS [SEED [SCENE]]]\n", stderr);
        return 2;
    }
    request.seed = count > 2 ? strtoull(arguments[2], NULL, 10) : request.seed;
    request.scene = count > 3 ? arguments[3] : request.scene;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ball_passes_through_anything_leaves_or_sticks),
        cmocka_unit_test(play_reaches_every_part_and_earns_a_multiball),
        cmocka_unit_test(the_seed_alone_decides_the_game),
        cmocka_unit_test(the_inspector_notices_a_leak_a_hole_and_a_trap),
    };
    if (count > 1) {
        cmocka_set_test_filter(tests[0].name);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
