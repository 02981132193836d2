/* A bad scene gets a message with the file, the place and the cause. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

#define BOX "'bounds': {'min': [0, 0], 'max': [10, 10]}"
#define BALL "{'position': [1, 1], 'radius': 1}"
#define NAMED "'balls': [{'name': 'a', 'position': [1, 1], 'radius': 1}]"
#define SEGMENT "'type': 'segment', 'from': [0, 5], 'to': [1, 5]"

TEST(syntax)
{
    static const refusal cases[] = {
        {"", "is empty"},
        {" \r\n", "is empty"},
        {"{\n'version': 1\n  'balls': []}", "line 3, column 3: '}' expected near '\"balls\"'; is a comma"},
        {"{'time': 1,\r\n}", "line 2, column 1: string or '}' expected near '}'; JSON allows no comma"},
        {"// mine\n{}", "JSON has no comments"},
        {"```json\n{}\n```", "code fence"},
        {"{'time': NaN}", "column 10: invalid token near 'NaN'; numbers must be finite"},
        {"{'gravity': [0, 1e999]}", "line 1, column 17: the number 1e999 is too large"},
        {"{'time': 1, 'time': 2}", "column 13: duplicate key \"time\""},
        {"{'balls': [" BALL "], 'balls': [" BALL "]}", "duplicate key \"balls\""},
        {"{'balls': [{'radius': 1,\n'radius': 2}]}", "line 2, column 1: duplicate key \"radius\""},
        {"{'balls': [" BALL "\n" BALL "]}", "line 2, column 1: ',' or ']' expected"},
        {"{'balls': [" BALL ",\n]}", "line 2, column 1: a value is missing"},
        {"{'balls': [\n{'position': [1, 1], 'radius': 1,\n" BALL "],\n'time': 1}", "line 3, column 1: string or '}'"},
        {"{'balls': [\n" BALL ",\n" BALL "],\n'time' 1}", "line 4, column 8: ':' expected"},
        {"{'balls': [" BALL ", {'position': [1,", "the file ends too soon"},
        {"{'balls': [" BALL, "the file ends too soon"},
        {"{'title': 'a\\u0000'}", "cannot hold"},
        {"{} {}", "column 4: end of file expected"},
        {"PK\x03\x04", "zip archive"},
    };
    assert_refused(cases, LENGTH(cases));
}

TEST(keys_and_values)
{
    static const refusal cases[] = {
        {"[]", "the scene must be an object"},
        {"{'version': 2, 'wings': 1}", "version is 2, but this release reads scenes up to version 1"},
        {"{'version': 0.5}", "version must be 1, not 0.5"},
        {"{'Gravity': [0, 1]}", "unknown key \"Gravity\"; did you mean \"gravity\"?"},
        {"{'zebra': 1}", "unknown key \"zebra\"; the keys here are version, title"},
        {"{'balls': [" BALL ", {'pos': [1, 1], 'radius': 1}]}",
         "balls[1] has an unknown key \"pos\"; did you mean \"position\""},
        {"{'balls': [{'position': [1, 1], 'radius': 1, 'colour': 'red'}]}", "did you mean \"color\""},
        {"{'balls': [{'position': [1, 1]}]}", "balls[0].radius is missing"},
        {"{'balls': [{'position': [1], 'radius': 1}]}",
         "balls[0].position must be two numbers, [x, y], not a list of 1"},
        {"{'balls': [{'position': [1, '2'], 'radius': 1}]}", "position[1] must be a number, not the text \"2\""},
        {"{'balls': [{'position': [1, 1], 'radius': 1, 'mass': null}]}", "mass must be a number, not null"},
        {"{'balls': [" BALL ", {'position': [5, 5], 'radius': -1}]}", "balls[1].radius must be"},
        {"{'balls': [{'position': [1, 1], 'radius': 1, 'friction': -1}]}", "friction must be zero or more"},
        {"{'balls': [{'position': [1, 1], 'radius': 1, 'layers': [32]}]}",
         "layers[0] must be a whole number from 0 to 31"},
        {"{'balls': [{'position': [1, 1], 'radius': 1, 'color': '#12345'}]}", "color must be a colour"},
        {"{'balls': [{'position': [1, 1], 'radius': 1, 'user_data': '18446744073709551616'}]}", "user_data must be"},
        {"{'balls': " BALL "}", "balls must be a list"},
        {"{'balls': [7]}", "balls[0] must be an object"},
        {"{" BOX ", 'balls': [{'position': [50, 5], 'radius': 1}]}", "bounds"},
        {"{'on_overlap': 'error', 'balls': [" BALL ", " BALL "]}", "overlap"},
        {"{'on_overlap': 'ignore'}", "on_overlap must be \"separate\" or \"error\", not the text \"ignore\""},
        {"{'bounds': {'min': [0, 0]}}", "bounds.max is missing"},
        {"{'bounds': {'min': [0, 0], 'max': [0, 1]}}", "bounds.max"},
        {"{'material': {'restitution': 2}}", "material.restitution must be"},
        {"{'tick': 0}", "tick must be positive, not 0"},
        {"{'time': 1e31}", "time must be at most 1e30"},
        {"{'view': {'min': [0, 0], 'max': [1, 0]}}", "view.max must be above min"},
        {"{" BOX ", 'spawn': [{'count': 1e15}]}", "spawn[0].count must be a whole number from 0 to 50000000"},
        {"{" BOX ", 'spawn': [{'count': 4e7}, {'count': 4e7}]}", "spawn[1].count takes the scene past the limit"},
        {"{" BOX ", 'spawn': [{'count': 500}]}", "spawn[0]"},
        {"{" BOX ", 'spawn': [{'count': 1, 'radius': [2, 1]}]}", "spawn[0].radius must have its low end first"},
        {"{" BOX ", 'spawn': [{'count': 1, 'mass': 0}]}", "spawn[0].mass must be"},
        {"{" BOX ", 'spawn': [{'count': 1, 'restitution': 3}]}", "spawn[0].restitution must be"},
        {"{'spawn': [{'count': 1}]}", "region"},
        {"{'walls': [{'from': [0, 0], 'to': [1, 1]}]}", "walls[0].type is missing"},
        {"{'walls': [{'type': 'ring'}]}",
         "walls[0].type must be \"segment\", \"chain\", \"circle\", \"arc\" or \"capsule\""},
        {"{'walls': [{" SEGMENT ", 'radius': 1}]}", "walls[0] has an unknown key \"radius\""},
        {"{'walls': [{" SEGMENT ", 'thickness': -1}]}", "walls[0].thickness must"},
        {"{'walls': [{'type': 'chain', 'points': [[0, 0]]}]}", "walls[0].points must be a list of two or more"},
        {"{'walls': [{'type': 'arc', 'center': [0, 0], 'radius': 1, 'to_deg': 9}]}", "walls[0].from_deg is missing"},
        {"{'walls': [{'name': 'a', " SEGMENT "}], " NAMED "}", "balls[0].name"},
    };
    assert_refused(cases, LENGTH(cases));
}

TEST(actions)
{
    static const refusal cases[] = {
        {"{'actions': [{'gravity': [0, 0]}]}", "actions[0].time is missing"},
        {"{'time': 2, 'actions': [{'time': 1, 'gravity': [0, 0]}]}", "actions[0].time is 1, which is before"},
        {"{'actions': [{'time': 1}]}", "actions[0] does nothing"},
        {"{'actions': [{'time': 1, 'remov': 'a'}]}", "did you mean \"remove\""},
        {"{'actions': [{'time': 1, 'remove': 'a', 'gravity': [0, 0]}]}", "has both \"remove\" and \"gravity\""},
        {"{'actions': [{'time': 1, 'remove': 'a'}]}", "actions[0].remove is \"a\", but no ball or wall has that name"},
        {"{" NAMED ", 'actions': [{'time': 2, 'set': 'a', 'mass': 2}, {'time': 1, 'remove': 0}]}",
         "actions[0].set is \"a\""},
        {"{" NAMED ", 'actions': [{'time': 1, 'set': 0, 'name': 'b'}, {'time': 1, 'remove': 'a'}]}",
         "actions[1].remove"},
        {"{" NAMED ", 'actions': [{'time': 1, 'remove': 'a'}, {'time': 1, 'remove': 0}]}",
         "no ball has that id at time 1"},
        {"{" NAMED ", 'actions': [{'time': 1, 'remove_wall': 'a'}]}", "no wall has that name"},
        {"{" NAMED ", 'actions': [{'time': 1, 'add_wall': {'name': 'a', " SEGMENT "}}]}",
         "actions[0].add_wall.name is \"a\""},
        {"{" NAMED ", 'actions': [{'time': 1, 'set': 'a'}]}", "actions[0] sets nothing"},
        {"{" NAMED ", 'actions': [{'time': 1, 'set': 'a', 'kick': 1}]}", "unknown key \"kick\""},
        {"{" NAMED ", 'actions': [{'time': 1, 'set': 'a', 'radius': 0}]}", "actions[0].radius must be"},
        {"{'actions': [{'time': 1, 'add': {'position': [0, 0], 'radius': -1}}]}", "actions[0].add.radius must be"},
        {"{'walls': [{" SEGMENT "}], 'actions': [{'time': 1, 'set_wall': 0, 'to': [2, 2]}]}",
         "actions[0].to is part of a shape"},
    };
    assert_refused(cases, LENGTH(cases));
}

static void assert_past_limit(const char *start, char filler, size_t count, const char *message)
{
    char *text = malloc(count);
    assert_non_null(text);
    for (size_t i = 0; i < count; i++) {
        text[i] = (char)(i < strlen(start) ? start[i] : filler);
    }
    carom_world *world = NULL;
    assert_int_equal(carom_parse_scene(text, count, NULL, NULL, &world, NULL), CAROM_LIMIT);
    assert_mentions(carom_error_message(), message);
    free(text);
}

TEST(limits)
{
    assert_past_limit("", '[', 100000, "scene: line 1, column 33: more than the limit of 32 levels of nesting");
    assert_past_limit("{\"balls\": ", '[', 100000, "nesting");
    assert_past_limit("{\"walls\": [", ',', CAROM_MAX_SCENE_VALUES + 20, "more than the limit of 10000000 values");
}

TEST(wrong_calls)
{
    carom_world *world = NULL;
    assert_int_equal(carom_parse_scene("{}", 2, NULL, NULL, NULL, NULL), CAROM_INVALID);
    assert_int_equal(carom_parse_scene(NULL, 2, NULL, NULL, &world, NULL), CAROM_INVALID);
    assert_int_equal(carom_parse_scene(NULL, 0, NULL, NULL, &world, NULL), CAROM_BAD_DATA);
    assert_int_equal(carom_load_scene(NULL, NULL, &world, NULL), CAROM_INVALID);
    assert_int_equal(carom_load_scene("absent.json", NULL, &world, NULL), CAROM_NOT_FOUND);
    assert_int_equal(carom_write_scene(NULL, NULL, stdout), CAROM_INVALID);
    assert_int_equal(carom_write_trace_frame(NULL, CAROM_FORMAT_CSV, stdout), CAROM_INVALID);
    assert_int_equal(carom_write_trace_header(CAROM_FORMAT_JSONL, stdout), CAROM_INVALID);
    assert_int_equal(carom_write_events(NULL, CAROM_FORMAT_CSV, stdout), CAROM_INVALID);
    assert_int_equal(carom_write_events_header(CAROM_FORMAT_XYZ, stdout), CAROM_INVALID);
    assert_null(carom_builtin_scene_text(NULL));
}

TEST(any_damage_gets_an_answer)
{
    static const char whole[] = "{" BOX ", 'walls': [{" SEGMENT "}], 'balls': [{'name': 'a\\'', 'position': [3, 3], "
                                "'radius': 1}, " BALL "], 'actions': [{'time': 1, 'remove': 0}]}";
    static const char intruders[] = "{}[],:'\\ 0-e\xc3";
    size_t refused = 0;
    for (size_t at = 0; at < sizeof whole - 1; at++) {
        for (size_t k = 0; k < sizeof intruders; k++) {
            char text[sizeof whole];
            memcpy(text, whole, sizeof whole);
            text[at] = intruders[k];
            carom_world *world = NULL;
            carom_status status = try_scene(text, NULL, &world, NULL);
            assert_true((status == CAROM_OK) == (world != NULL));
            assert_true(status != CAROM_NO_MEMORY && (intruders[k] != '\0' || status == CAROM_BAD_DATA));
            refused += status != CAROM_OK;
            carom_destroy_world(world);
        }
    }
    assert_true(refused > 10 * sizeof whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(syntax), cmocka_unit_test(keys_and_values), cmocka_unit_test(actions),
        cmocka_unit_test(limits), cmocka_unit_test(wrong_calls),     cmocka_unit_test(any_damage_gets_an_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
