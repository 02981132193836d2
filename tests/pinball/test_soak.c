/* The soak of `carom check` on the built-in tables, under the inspector's eye.
 *
 * test_pinball_soak [SECONDS [SEED [SCENE]]] plays for that long, and prints what the inspector saw. */
#include "inspector.h"

#include "cli/check/soak.h"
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
    const char *scene; /* NULL: both tables */
} request = {200, 1, NULL};

typedef struct trial {
    soak run;
    inspector eye;
    carom_world *world;
} trial;

static trial *begin_trial(const char *scene, uint64_t seed)
{
    trial *self = calloc(1, sizeof *self);
    carom_scene_info *info = NULL;
    demo show;
    assert_non_null(self);
    if (carom_load_scene(scene, NULL, &self->world, &info) != CAROM_OK ||
        demo_begin(&show, &PINBALL_RULEBOOK, info->rules, self->world) != CAROM_OK) {
        fail_msg("%s", carom_error_message());
        abort();
    }
    carom_destroy_scene_info(info);
    assert_non_null(show.player);
    assert_int_equal(soak_begin(&self->run, show, seed), CAROM_OK);
    inspector_begin(&self->eye, self->world);
    return self;
}

static void end_trial(trial *self)
{
    soak_free(&self->run);
    inspector_free(&self->eye);
    carom_destroy_world(self->world);
    free(self);
}

/* False at the inspector's first fault. It stops at the soak's too. */
static bool play_inspected(trial *self, double seconds)
{
    double start = carom_time(self->world);
    bool is_sound = inspect(&self->eye, self->world);
    for (long step = 1; is_sound && (double)step * INSPECTION_STEP <= seconds; step++) {
        assert_int_equal(soak_until(&self->run, start + (double)step * INSPECTION_STEP), CAROM_OK);
        if (self->run.faults.count > 0) {
            break;
        }
        /* A new game clears the table of locked balls. */
        const pinball_tally *tally = self->run.show.tally;
        self->eye.count = tally->game.is_over ? 0 : self->eye.count;
        is_sound = tally->game.is_over || inspect(&self->eye, self->world);
    }
    return is_sound;
}

static void assert_sound(const char *scene)
{
    trial *self = begin_trial(scene, request.seed);
    const pinball_tally *tally = self->run.show.tally;
    bool is_sound = play_inspected(self, request.seconds);
    carom_stats stats;
    assert_int_equal(carom_get_stats(self->world, &stats), CAROM_OK);
    printf("%s, %.0f s: %" PRIu64 " games, %" PRIu64 " impacts, %" PRIu64 " stalls, %" PRIu64 " jams\n", scene,
           carom_time(self->world), self->run.games, stats.wall_hits + stats.ball_hits, stats.stalls, stats.jams);
    printf("deepest overlap %.4f radii (%s), longest step %.2f radii\n", self->eye.deepest, self->eye.deepest_with.text,
           self->eye.longest_step);
    if (!is_sound) {
        fail_msg("%s", self->eye.fault.text);
    }
    if (self->run.faults.count > 0) {
        fail_msg("a ball stuck or was lost at (%.4f, %.4f)", self->run.faults.items[0].place.x,
                 self->run.faults.items[0].place.y);
    }
    assert_int_equal(stats.jams + stats.events_dropped + stats.off_table + tally->overruns, 0);
    assert_int_equal(tally->in_play + locked_balls(tally), carom_ball_count(self->world));
    assert_int_equal(stats.pocketed, self->run.drained);
    end_trial(self);
}

TEST(no_ball_passes_through_anything_leaves_or_sticks)
{
    assert_sound(request.scene ? request.scene : "pinball");
    if (!request.scene) {
        assert_sound("lighthouse");
    }
}

static uint64_t hash_after_half_a_minute(uint64_t seed, int slices)
{
    trial *self = begin_trial("lighthouse", seed);
    for (int slice = 1; slice <= slices; slice++) {
        assert_int_equal(soak_until(&self->run, 30.0 * slice / slices), CAROM_OK);
    }
    uint64_t hash = carom_hash(self->world);
    end_trial(self);
    return hash;
}

TEST(the_seed_alone_decides_the_game)
{
    uint64_t hash = hash_after_half_a_minute(3, 1);
    assert_int_equal(hash_after_half_a_minute(3, 8641), hash);
    assert_int_not_equal(hash_after_half_a_minute(4, 1), hash);
}

/* Plays a table with a fault that the inspector is not told of, and expects it to be named. */
static void assert_noticed(const char *scene, const char *part, uint32_t fields, const carom_wall_def *change,
                           const char *words)
{
    trial *self = begin_trial(scene, 1);
    ((auto_player *)self->run.show.player)->never_aims = true;
    assert_int_equal(carom_set_wall(self->world, carom_find_wall(self->world, part), change, fields), CAROM_OK);
    assert_false(play_inspected(self, 600));
    if (!strstr(self->eye.fault.text, words)) {
        fail_msg("%s", self->eye.fault.text);
    }
    end_trial(self);
}

TEST(the_inspector_notices_a_leak_on_any_level_and_a_hole)
{
    carom_wall_def change = carom_wall_defaults();
    change.collides_with = 0;
    assert_noticed("pinball", "left island", CAROM_WALL_COLLIDES_WITH, &change, "deep in left island");
    assert_noticed("lighthouse", "gallery rail", CAROM_WALL_COLLIDES_WITH, &change, "deep in gallery rail");
    change.offset = (point){0, 0.03};
    assert_noticed("lighthouse", "stairs ramp", CAROM_WALL_OFFSET, &change, "deep in stairs ramp");
    change.pocket = true;
    change.from = (point){-0.2, 0.4};
    change.to = (point){0.2, 0.4};
    assert_noticed("pinball", "left corner", CAROM_WALL_POCKET | CAROM_WALL_SHAPE, &change, "vanished");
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
        cmocka_unit_test(the_seed_alone_decides_the_game),
        cmocka_unit_test(the_inspector_notices_a_leak_on_any_level_and_a_hole),
    };
    if (count > 1) {
        cmocka_set_test_filter(tests[0].name);
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
