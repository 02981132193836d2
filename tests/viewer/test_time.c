#include "player.h"

#include <stdlib.h>

#define BOX "'bounds': {'min': [0, 0], 'max': [100, 80]}"

static double now(const viewer *self)
{
    return carom_time(self->line.world);
}

static void rewind_to(viewer *self, double time)
{
    viewer_rewind(self, time);
    while (self->line.seeker) {
        run_frames(self, 1);
    }
}

TEST(it_plays_pauses_steps_and_slows_down)
{
    viewer *self = open_viewer("stage");
    run_frames(self, 30);
    tap(self, " ");
    run_frames(self, 30);
    assert_within(now(self), 0.5, 1e-12);
    assert_false(viewer_is_lively(self));
    tap(self, "ArrowRight");
    assert_within(now(self), 0.5 + FRAME_SECONDS, 1e-12);
    tap(self, "ArrowLeft");
    assert_within(now(self), 0.5, 1e-12);
    tap(self, "ArrowDown");
    tap(self, "ArrowDown");
    tap(self, " ");
    run_frames(self, 60);
    assert_within(now(self), 0.75, 1e-12);

    viewer_key_down(self, "ArrowLeft", false);
    run_frames(self, 600);
    assert_exactly(now(self), 0);
    close_viewer(self);
}

TEST(stepping_by_collision_stops_at_the_hit_and_splits_the_velocities)
{
    viewer *self = open_viewer("{'balls': [{'position': [0, 0], 'velocity': [5, 0], 'radius': 2},"
                               "{'position': [14, 3], 'radius': 3, 'mass': 3}]}");
    tap(self, "n");
    assert_within(now(self), 2, 1e-14);
    const hit *shown = &self->shown_hit;
    assert_int_equal(shown->ball_count, 2);
    assert_within(distance(shown->normal, (point){0.8, 0.6}), 0, 1e-14);
    assert_within(distance(shown->sides[0].before, (point){5, 0}), 0, 1e-14);
    assert_within(length_of(shown->sides[1].before), 0, 1e-14);
    assert_true(screen_says(self, "4 → -2") && screen_says(self, "-3 → -3") && screen_says(self, "0 → 2"));

    tap(self, "n");
    assert_true(screen_says(self, "Nothing collides"));
    assert_within(now(self), 2, 1e-14);
    close_viewer(self);
}

TEST(a_rewind_gives_back_the_very_state_and_undoes_later_edits)
{
    viewer *self = open_viewer("spinner");
    enum {
        MARKS = 6
    };
    double times[MARKS];
    uint64_t hashes[MARKS];
    for (size_t i = 0; i < MARKS; i++) {
        run_frames(self, 37);
        times[i] = now(self);
        hashes[i] = carom_hash(self->line.world);
        drag(self, PRESS_TOOL, (point){0.1 * (double)i, 1.5}, (point){1, 0});
    }
    tap(self, " ");
    for (size_t i = MARKS; i-- > 0;) {
        if (i < MARKS / 2) {
            rewind_to(self, times[i]);
        } else {
            tap(self, "z");
        }
        assert_int_equal(carom_hash(self->line.world), hashes[i]);
        assert_int_equal(self->line.edits.count, i);
    }
    close_viewer(self);
}

TEST(the_past_takes_bounded_memory_and_can_still_be_reached)
{
    viewer *self = open_viewer("stage");
    carom_stats stats;
    run_frames(self, 100);
    assert_int_equal(carom_get_stats(self->line.world, &stats), CAROM_OK);
    self->line.past.budget = 12 * stats.memory;
    double time = now(self);
    uint64_t hash = carom_hash(self->line.world);
    run_frames(self, 6000);
    const keyframes *past = &self->line.past;
    assert_in_range(past->count, 5, 13);
    assert_between(carom_time(past->all[past->count - 1].world), now(self) - 0.25, now(self));
    tap(self, " ");
    rewind_to(self, time);
    assert_int_equal(carom_hash(self->line.world), hash);
    close_viewer(self);
}

TEST(a_heavy_scene_slows_down_and_says_so)
{
    viewer *self = open_viewer("{" BOX ", 'spawn': [{'count': 300, 'radius': 1.5, 'speed': 1e7}]}");
    run_frames(self, 8);
    assert_between(now(self), 1e-9, 0.01);
    assert_true(screen_says(self, "slowed"));
    click_at(self, PRESS_ERASE, ball_of(self, 0).position.x, ball_of(self, 0).position.y);
    assert_int_equal(carom_ball_count(self->line.world), 299);
    assert_replays(self);
    close_viewer(self);
}

TEST(edits_replay_beside_the_scenes_own_actions)
{
    viewer *self =
        open_viewer("{" BOX ", 'time': 0.1, 'balls': [{'name': 'a', 'position': [20, 40], 'radius': 3}], 'actions': ["
                    "{'time': 0.1, 'add': {'position': [80, 40], 'velocity': [-90, 9], 'radius': 2}},"
                    "{'time': 0.5, 'set': 'a', 'velocity': [1, 1]},"
                    "{'time': 0.5, 'add': {'position': [80, 70], 'radius': 2}}]}");
    drag(self, PRESS_TOOL, (point){50, 20}, (point){60, 50});
    click_at(self, PRESS_ERASE, 20, 40);
    run_frames(self, 60);
    assert_true(self->message_is_error);
    assert_int_equal(carom_ball_count(self->line.world), 3);
    assert_replays(self);
    close_viewer(self);
}

static double random_share(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (double)(*seed >> 40) / (1 << 24);
}

static void do_something(viewer *self, uint64_t *seed)
{
    static const char *const keys[] = {"n", "n", " ", "ArrowRight", "ArrowLeft", "Backspace", "z", "g", "[", "]"};
    point places[2];
    for (size_t i = 0; i < 2; i++) {
        places[i].x = self->label.subject.min.x + random_share(seed) * width_of(self->label.subject);
        places[i].y = self->label.subject.min.y + random_share(seed) * height_of(self->label.subject);
    }
    double choice = random_share(seed);
    if (choice < 0.4) {
        drag(self, choice < 0.25 ? PRESS_TOOL : choice < 0.32 ? PRESS_WALL : PRESS_ERASE, places[0], places[1]);
    } else if (choice < 0.7) {
        tap(self, keys[(size_t)(random_share(seed) * 10)]);
    } else {
        self->moving = MOTION_PLAYING;
        run_frames(self, (int)(40 * random_share(seed)));
    }
}

TEST(any_game_replays_to_the_same_hash)
{
    const char *pile = "{" BOX ", 'gravity': [0, -80], 'material': {'restitution': 0.3, 'friction': 0.3}, 'spawn': "
                       "[{'count': 60, 'radius': [2, 4]}]}";
    const char *scenes[] = {"stage", "crowd", "cradle", "spinner", pile};
    for (uint64_t sitting = 0; sitting < 3 * LENGTH(scenes); sitting++) {
        viewer *self = open_viewer(scenes[sitting % LENGTH(scenes)]);
        uint64_t seed = sitting;
        for (int move = 0; move < 60; move++) {
            do_something(self, &seed);
        }
        assert_replays(self);
        close_viewer(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_plays_pauses_steps_and_slows_down),
        cmocka_unit_test(stepping_by_collision_stops_at_the_hit_and_splits_the_velocities),
        cmocka_unit_test(a_rewind_gives_back_the_very_state_and_undoes_later_edits),
        cmocka_unit_test(the_past_takes_bounded_memory_and_can_still_be_reached),
        cmocka_unit_test(a_heavy_scene_slows_down_and_says_so),
        cmocka_unit_test(edits_replay_beside_the_scenes_own_actions),
        cmocka_unit_test(any_game_replays_to_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
