#include "player.h"

#include <stdlib.h>
#include <string.h>

double test_clock(void)
{
    static long readings;
    return 0.001 * (double)++readings;
}

viewer *open_viewer(const char *scene)
{
    char *json = strdup(scene[0] == '{' ? scene : carom_builtin_scene_text(scene));
    viewer *self = malloc(sizeof *self);
    assert_true(json && self);
    for (char *quote = json; scene[0] == '{' && (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_int_equal(carom_parse_scene(json, strlen(json), NULL, NULL, &world, &info), CAROM_OK);
    viewer_begin(self, test_clock, WINDOW_SIZE, NO_WISHES);
    assert_int_equal(viewer_show(self, world, info, false), CAROM_OK);
    carom_destroy_scene_info(info);
    free(json);
    return self;
}

void close_viewer(viewer *self)
{
    viewer_free(self);
    free(self);
}

void run_frames(viewer *self, int count)
{
    for (int frame = 0; frame < count; frame++) {
        viewer_update(self, 1.0 / 60);
    }
}

void tap(viewer *self, const char *key)
{
    viewer_key_down(self, key, false);
    viewer_key_up(self, key);
    while (self->line.seeker || self->moving == MOTION_STEPPING || self->moving == MOTION_TO_NEXT_HIT) {
        run_frames(self, 1);
    }
}

void point_at(viewer *self, double x, double y)
{
    camera view = viewer_camera(self);
    viewer_pointer_move(self, to_screen(&view, (point){x, y}));
}

void click_at(viewer *self, press kind, double x, double y)
{
    drag(self, kind, (point){x, y}, (point){x, y});
}

void drag(viewer *self, press kind, point from, point to)
{
    point_at(self, from.x, from.y);
    viewer_pointer_down(self, kind);
    point_at(self, to.x, to.y);
    viewer_pointer_up(self);
}

carom_ball_def ball_of(const viewer *self, carom_ball_id id)
{
    carom_ball_def ball;
    assert_int_equal(carom_get_ball(self->line.world, id, &ball), CAROM_OK);
    return ball;
}

bool screen_says(viewer *self, const char *words)
{
    draw_list list = {0};
    draw_screen(&list, self);
    bool found = false;
    for (size_t i = 0; i < list.items.count; i++) {
        const draw_item *item = &list.items.items[i];
        found |= item->kind == ITEM_TEXT && strstr(list.letters.items + item->first, words) != NULL;
    }
    list_free(&list);
    return found;
}

void assert_replays(viewer *self)
{
    carom_world *recording = NULL;
    carom_world *replay = NULL;
    double duration = 0;
    char *text = NULL;
    size_t length = 0;
    assert_int_equal(timeline_record(&self->line, &recording, &duration), CAROM_OK);
    assert_int_equal(carom_format_scene(recording, NULL, &text, &length), CAROM_OK);
    assert_int_equal(carom_parse_scene(text, length, NULL, NULL, &replay, NULL), CAROM_OK);
    assert_int_equal(carom_advance_by(replay, duration), CAROM_OK);
    assert_int_equal(carom_hash(replay), carom_hash(self->line.world));
    carom_free_text(text);
    carom_destroy_world(recording);
    carom_destroy_world(replay);
}
