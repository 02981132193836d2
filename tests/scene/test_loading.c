/* Sources, encodings, the host's settings and warnings. */
#include "fixture.h"

#include <string.h>

static void assert_title(const void *bytes, size_t size, size_t warnings)
{
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_ok(carom_parse_scene(bytes, size, NULL, NULL, &world, &info));
    assert_string_equal(info->title, "\xc3\xa9\xe2\x82\xac");
    assert_int_equal(info->warning_count, warnings);
    carom_destroy_scene_info(info);
    carom_destroy_world(world);
}

TEST(any_usual_encoding_reads_the_same)
{
    static const char marked[] = "\xef\xbb\xbf{\"title\":\r\n\"\xc3\xa9\xe2\x82\xac\"}";
    static const char western[] = "{\"title\":\"\xe9\x80\"}";
    assert_title(marked, strlen(marked), 0);
    assert_title(western, strlen(western), 1);

    static const uint16_t units[] = {0xfeff, '{', '"', 't', 'i', 't', 'l', 'e', '"', ':', '"', 0xe9, 0x20ac, '"', '}'};
    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        unsigned char bytes[sizeof units];
        for (size_t i = 0; i < LENGTH(units); i++) {
            bytes[2 * i + big_endian] = (unsigned char)units[i];
            bytes[2 * i + 1 - big_endian] = (unsigned char)(units[i] >> 8);
        }
        assert_title(bytes, sizeof bytes, 0);
        assert_title(bytes + 2, sizeof bytes - 2, 0);
        carom_world *world = NULL;
        assert_int_equal(carom_parse_scene(bytes, sizeof bytes - 1, NULL, NULL, &world, NULL), CAROM_BAD_DATA);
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
        cmocka_unit_test(any_usual_encoding_reads_the_same),
        cmocka_unit_test(balls_are_found_however_their_key_is_written),
        cmocka_unit_test(the_warning_names_the_balls_that_were_moved),
        cmocka_unit_test(the_host_gives_only_its_own_settings),
        cmocka_unit_test(spawn_entries_differ_without_a_seed),
        cmocka_unit_test(a_name_may_pass_from_a_ball_to_a_wall),
        cmocka_unit_test(every_built_in_scene_loads_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
