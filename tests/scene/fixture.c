#include "fixture.h"

#include <stdlib.h>
#include <string.h>

void check_ok(carom_status status, const char *call)
{
    if (status != CAROM_OK) {
        fail_msg("%s: %s", call, carom_error_message());
    }
}

void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("<%s> is not in <%s>", part, text);
    }
}

carom_status try_scene(const char *scene, const char *table, carom_world **world, carom_scene_info **info)
{
    /* With no terminator, so that the sanitizer sees any read past the end. */
    size_t length = strlen(scene);
    char *text = malloc(length + (length == 0));
    for (size_t i = 0; text && i < length; i++) {
        text[i] = (char)(scene[i] == '\'' ? '"' : scene[i]);
    }
    carom_load_def def = carom_load_defaults();
    def.ball_table = table;
    carom_status status = carom_parse_scene(text, length, "test.json", &def, world, info);
    free(text);
    return status;
}

carom_world *load(const char *scene)
{
    carom_world *world = NULL;
    assert_ok(try_scene(scene, NULL, &world, NULL));
    return world;
}

carom_world *reload(const carom_world *world)
{
    char *text = NULL;
    size_t length = 0;
    carom_world *copy = NULL;
    carom_scene_info *info = NULL;
    assert_ok(carom_format_scene(world, NULL, &text, &length));
    assert_ok(carom_parse_scene(text, length, NULL, NULL, &copy, &info));
    assert_int_equal(info->warning_count, 0);
    carom_destroy_scene_info(info);
    carom_free_text(text);
    return copy;
}

void assert_refused(const refusal *cases, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        carom_world *world = NULL;
        carom_scene_info *info = NULL;
        if (try_scene(cases[i].input, NULL, &world, &info) == CAROM_OK) {
            fail_msg("accepted %s", cases[i].input);
        }
        assert_true(!world && !info);
        assert_memory_equal(carom_error_message(), "test.json: ", strlen("test.json: "));
        assert_mentions(carom_error_message(), cases[i].message);
    }
}

bool saves_with(const carom_world *world, const char *part)
{
    char *text = NULL;
    assert_ok(carom_format_scene(world, NULL, &text, NULL));
    bool found = strstr(text, part) != NULL;
    carom_free_text(text);
    return found;
}

carom_action action_of(const carom_world *world, size_t index)
{
    carom_action action;
    assert_ok(carom_get_action(world, index, &action));
    return action;
}

carom_ball_def ball_of(const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball;
    assert_ok(carom_get_ball(world, id, &ball));
    return ball;
}

carom_wall_def wall_of(const carom_world *world, carom_wall_id id)
{
    carom_wall_def wall;
    assert_ok(carom_get_wall(world, id, &wall));
    return wall;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}
