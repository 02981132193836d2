/* Sources, encodings, the host's settings and warnings. */
#include "fixture.h"

#include <string.h>

static carom_status try_bytes(const void *bytes, size_t size, const char *encoding, const char *title)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    carom_load_def def = carom_load_defaults();
    def.encoding = encoding;
    carom_status status = carom_parse_scene(bytes, size, NULL, &def, &world, &info);
    if (status == CAROM_OK) {
        assert_string_equal(info->title, title);
        assert_int_equal(info->warning_count, 0);
    }
    carom_destroy_scene_info(info);
    carom_destroy_world(world);
    return status;
}

static carom_status try_text(const char *text, const char *encoding, const char *title)
{
    return try_bytes(text, strlen(text), encoding, title);
}

TEST(text_is_utf8_or_in_the_encoding_that_is_named)
{
    static const char unicode[] = "\xef\xbb\xbf{\"title\":\r\n\"\u00e9\u20ac\"}";
    static const char legacy[] = "{\r\n\"title\":\r\n\"\xe9\x80\"}";
    assert_ok(try_text(unicode, NULL, "\u00e9\u20ac"));
    assert_ok(try_text(unicode + 3, "utf-16", "\u00e9\u20ac"));
    assert_ok(try_text(legacy, "windows-1252", "\u00e9\u20ac"));
    assert_ok(try_text(legacy, "CP1251", "\u0439\u0402"));
    assert_int_equal(try_text(legacy, NULL, ""), CAROM_BAD_DATA);
    assert_mentions(carom_error_message(),
                    "line 3 is not UTF-8 text. Save it as UTF-8, or name its encoding, as in --encoding");
    assert_int_equal(try_text(legacy, "ascii", ""), CAROM_BAD_DATA);
    assert_mentions(carom_error_message(), "line 3 is not ascii text");
    assert_int_equal(try_text(legacy, "klingon", ""), CAROM_INVALID);
    assert_mentions(carom_error_message(), "there is no encoding \"klingon\"");
    assert_int_equal(try_text(legacy, "", ""), CAROM_INVALID);

    static const uint16_t units[] = {0xfeff, '{', '"', 't', 'i', 't', 'l', 'e', '"', ':', '"', 0xe9, 0x20ac, '"', '}'};
    assert_ok(try_bytes(units, sizeof units, "utf-16", "\u00e9\u20ac"));
    assert_int_equal(try_bytes(units, sizeof units - 1, "utf-16", ""), CAROM_BAD_DATA);
    assert_int_equal(try_bytes(units, sizeof units, NULL, ""), CAROM_BAD_DATA);
    assert_mentions(carom_error_message(), "--encoding utf-16");
}

TEST(a_name_that_is_not_utf8_is_never_written_as_text)
{
    const char *names[] = {"\x80", "a\xc3", "\xc0\xaf", "\xe0\x80\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xff"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        carom_world *world = load("{}");
        carom_ball_def ball = carom_ball_defaults();
        ball.name = names[i];
        assert_ok(carom_add_ball(world, &ball, NULL));
        char *text = NULL;
        assert_int_equal(carom_format_scene(world, NULL, &text, NULL), CAROM_INVALID);
        assert_mentions(carom_error_message(), "it is not UTF-8");
        assert_int_equal(carom_write_trace_frame(world, CAROM_FORMAT_CSV, stdout), CAROM_INVALID);
        carom_destroy_world(world);
    }
}

TEST(balls_are_found_however_their_key_is_written)
{
    static const char *const scenes[] = {
        "{'title': '\\'balls\\': [1]', 'balls'\n:\t[ {'name': '],}', 'position': [1, 2], 'radius': 1} ] }",
        "{'b\\u0061lls': [{'name': '],}', 'position': [1, 2], 'radius': 1}], 'spawn': null}",
    };
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        carom_world *world = load(scenes[i]);
        assert_int_equal(carom_ball_count(world), 1);
        assert_string_equal(ball_of(world, 0).name, "],}");
        carom_destroy_world(world);
    }
}

TEST(the_warning_names_the_balls_that_were_moved)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_ok(try_scene("{'bounds': {'min': [0.1, 0.1], 'max': [20.3, 20.3], 'periodic': true}, 'balls': ["
                        "{'position': [-1000.7, 15], 'radius': 1}, {'position': [5, 5], 'radius': 1},"
                        "{'name': 'twin', 'position': [5.5, 5], 'radius': 1},"
                        "{'position': [10, 10], 'radius': 1}, {'position': [12, 10], 'radius': 1}]}",
                        NULL, &world, &info));
    assert_int_equal(info->warning_count, 1);
    assert_string_equal(info->warnings[0], "test.json: 2 balls were moved to end an overlap, with no speed added: "
                                           "balls[1], balls[2] (\"twin\")");
    carom_destroy_scene_info(info);
    carom_destroy_world(world);
}

TEST(the_host_gives_only_its_own_settings)
{
    carom_world_def host = carom_world_defaults();
    host.event_mask = CAROM_EVENT_JAM;
    host.threads = 2;
    host.gravity.y = -5;
    carom_load_def def = carom_load_defaults();
    def.host = &host;
    carom_world *world = NULL;
    assert_ok(carom_parse_scene("{}", 2, NULL, &def, &world, NULL));
    carom_world_def settings;
    assert_ok(carom_get_world(world, &settings));
    assert_true(settings.event_mask == CAROM_EVENT_JAM && settings.threads == 2 && settings.gravity.y == 0);
    carom_destroy_world(world);
}

TEST(spawn_entries_differ_without_a_seed)
{
    carom_world *world = load("{'bounds': {'min': [0, 0], 'max': [99, 99]},"
                              "'spawn': [{'count': 1, 'speed': [1, 2]}, {'count': 1, 'speed': [1, 2]}]}");
    assert_true(ball_of(world, 0).velocity.x != ball_of(world, 1).velocity.x);
    carom_destroy_world(world);
}

TEST(a_name_may_pass_from_a_ball_to_a_wall)
{
    carom_world *world =
        load("{'balls': [{'name': 'it', 'position': [0, 0], 'radius': 1}], 'actions': ["
             "{'time': 1, 'set': 'it', 'mass': 2, 'name': 'old'},"
             "{'time': 1, 'add_wall': {'name': 'it', 'type': 'circle', 'center': [9, 9], 'radius': 1}},"
             "{'time': 2, 'set': 'it', 'kick': 3}, {'time': 2, 'set': 'old', 'name': null}]}");
    assert_ok(carom_advance_to(world, 3));
    assert_exactly(ball_of(world, 0).mass, 2);
    assert_null(ball_of(world, 0).name);
    assert_exactly(wall_of(world, 0).kick, 3);
    carom_destroy_world(world);
}

TEST(every_built_in_scene_loads_by_name)
{
    size_t count = 0;
    for (const char *name = NULL; (name = carom_builtin_scene_name(count)) != NULL; count++) {
        carom_world *world = NULL;
        carom_scene_info *info = NULL;
        carom_scene_info *listed = NULL;
        assert_ok(carom_load_scene(name, NULL, &world, &info));
        assert_ok(carom_builtin_scene_info(name, &listed));
        assert_int_equal(info->warning_count, 0);
        assert_non_null(listed->description);
        assert_string_equal(listed->description, info->description);
        carom_destroy_scene_info(listed);
        carom_destroy_scene_info(info);
        carom_destroy_world(world);
    }
    assert_true(count >= 5);
    carom_world *world = NULL;
    assert_int_equal(carom_load_scene("stgae", NULL, &world, NULL), CAROM_NOT_FOUND);
    assert_mentions(carom_error_message(), "did you mean \"stage\"?");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_utf8_or_in_the_encoding_that_is_named),
        cmocka_unit_test(a_name_that_is_not_utf8_is_never_written_as_text),
        cmocka_unit_test(balls_are_found_however_their_key_is_written),
        cmocka_unit_test(the_warning_names_the_balls_that_were_moved),
        cmocka_unit_test(the_host_gives_only_its_own_settings),
        cmocka_unit_test(spawn_entries_differ_without_a_seed),
        cmocka_unit_test(a_name_may_pass_from_a_ball_to_a_wall),
        cmocka_unit_test(every_built_in_scene_loads_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
