/* Records come from strangers, and may hold any value. */
#include "shelf.h"

#include "viewer/layout.h"

#include <string.h>

#define SANDBOX \
    "{'bounds': {'min': [0, 0], 'max': [10, 6]}, 'balls': [{'position': [5, 3], 'radius': 1, 'velocity': [2, 1]}]}"
#define PINBALL                                                                                         \
    "{'game': 'pinball', 'bounds': {'min': [-0.2, 0], 'max': [0.2, 0.4]}, 'playfield': {}, 'balls': [{" \
    "'position': [0, 0.3], 'radius': 0.0135}], 'flippers': [{'name': 'left', 'pivot': [-0.15, 0.1], "   \
    "'rest_deg': -31, 'up_deg': 20}]}"

/* Of a list in a tally only the first item is tried, to save time. */
static bool is_tried(const entry *value)
{
    const char *tally = strstr(value->path, "/tally/");
    return value->kind == ENTRY_NUMBER && !(tally && strpbrk(tally, "123456789"));
}

/* Opens the record with each of its numbers changed in turn, and plays on. Returns how many were refused. */
static size_t try_every_damage(const char *scene, shelf *store, replay_purpose purpose)
{
    const double values[] = {-1, 7, 1e300, NAN};
    size_t refused = 0;
    for (size_t i = 0; i < store->entries.count * LENGTH(values); i++) {
        entry *value = &store->entries.items[i / LENGTH(values)];
        double sound = value->number;
        if (!is_tried(value)) {
            continue;
        }
        value->number = values[i % LENGTH(values)];
        viewer *self = open_viewer(scene);
        refused += viewer_open_record(self, &store->calls, purpose) != CAROM_OK;
        const char *const keys[] = {"k", "z", "o", "r"};
        for (size_t key = 0; key < LENGTH(keys); key++) {
            run_frames(self, 4);
            viewer_key_down(self, keys[key], false);
            viewer_key_up(self, keys[key]);
        }
        assert_true(isfinite(viewer_camera(self).scale) && self->rate > 0);
        assert_false(screen_says(self, "-nan"));
        close_viewer(self);
        value->number = sound;
    }
    return refused;
}

static void assert_outlasts_damage(const char *scene, viewer *self)
{
    for (int is_foreign = 0; is_foreign < 2; is_foreign++) {
        shelf store = save_game(self, is_foreign);
        assert_true(try_every_damage(scene, &store, is_foreign ? REPLAY_OPENING : REPLAY_WATCHING) > 0);
        free_shelf(&store);
    }
    close_viewer(self);
}

TEST(a_sandbox_outlasts_any_number_in_its_record)
{
    viewer *self = open_viewer(SANDBOX);
    drag(self, PRESS_TOOL, (point){1, 1}, (point){2, 2});
    drag(self, PRESS_WALL, (point){8, 1}, (point){9, 2});
    run_frames(self, 3);
    tap(self, "g");
    click_at(self, PRESS_ERASE, 5, 3);
    run_frames(self, 3);
    assert_int_equal(self->line.edits.count, 4);
    assert_outlasts_damage(SANDBOX, self);
}

TEST(zones_and_ropes_come_back_from_a_record_and_outlast_any_number_in_it)
{
    viewer *self = open_viewer(SANDBOX);
    tap(self, "1");
    drag(self, PRESS_TOOL, (point){4, 2}, (point){8, 5});
    tap(self, "2");
    drag(self, PRESS_TOOL, (point){5, 3}, (point){3, 3});
    tap(self, "3");
    click_at(self, PRESS_TOOL, 1, 1);
    run_frames(self, 3);
    assert_int_equal(self->line.edits.count, 3);
    shelf store = save_game(self, false);
    viewer *opened = open_viewer(SANDBOX);
    assert_int_equal(viewer_open_record(opened, &store.calls, REPLAY_OPENING), CAROM_OK);
    run_frames(opened, 4);
    assert_int_equal(carom_hash(opened->line.world), carom_hash(self->line.world));
    assert_true(try_every_damage(SANDBOX, &store, REPLAY_WATCHING) > 0);
    free_shelf(&store);
    close_viewer(opened);
    close_viewer(self);
}

TEST(pinball_outlasts_any_number_in_its_record)
{
    viewer *self = open_viewer(PINBALL);
    for (int i = 0; i < 2; i++) {
        tap(self, "ShiftLeft");
        run_frames(self, 3);
    }
    assert_true(self->line.edits.count > 0);
    assert_outlasts_damage(PINBALL, self);
}

TEST(the_arcade_games_outlast_any_number_in_their_records)
{
    viewer *self = open_viewer("air-hockey");
    click_at(self, PRESS_TOOL, 20, -140);
    run_frames(self, 3);
    point_at(self, 0, -130);
    run_frames(self, 3);
    assert_int_equal(self->line.edits.count, 2);
    assert_outlasts_damage("air-hockey", self);

    self = open_viewer("merge");
    tap(self, " ");
    run_frames(self, 3);
    assert_int_equal(self->line.edits.count, 1);
    assert_outlasts_damage("merge", self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sandbox_outlasts_any_number_in_its_record),
        cmocka_unit_test(zones_and_ropes_come_back_from_a_record_and_outlast_any_number_in_it),
        cmocka_unit_test(pinball_outlasts_any_number_in_its_record),
        cmocka_unit_test(the_arcade_games_outlast_any_number_in_their_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
