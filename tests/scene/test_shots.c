/* Shot tables as people save them. */
#include "fixture.h"

#include <stdlib.h>
#include <string.h>

static carom_status try_shots(const char *text, size_t length, carom_shot_table **table)
{
    carom_world *world = load("{'table': {'preset': 'pool-9ft'}}");
    write_file("shots.csv", text, length);
    carom_status status = carom_open_shot_table("shots.csv", world, table);
    carom_destroy_world(world);
    return status;
}

TEST(every_dialect_gives_the_same_shot)
{
    static const char *const tables[] = {
        "speed,aim_deg,elevation_deg,side,top\n2.5,90,4.5,-0.25,0.125\n",
        "\xef\xbb\xbfSPEED;AIM_DEG;Elevation_Deg;Side;Top\r\n2,5;90;4,5;-0,25;0,125\r\n;;;;\r\n",
        "My shots\n\ntop\tside\t Aim (degrees)\tElevation [deg]\tCue speed (m/s)\n0.125\t-0.25\t90\t4.5\t2.5",
        "shot;speed;aim (\u00b0);elevation (\u00b0);side;top\r\n1;2,5;90;4,5;-0,25;0,125\r\n",
        "speed,aim,elevation,side,top\nm/s,deg,\xc2\xb0,R,R\n# a comment\n2.5,90,4.5,-0.25,0.125\n",
        "Speed (KM/H),aim (mrad),elevation (turns),side,top\n9,1570.7963267948966,0.0125,-0.25,0.125\n",
        "speed_cm_s,AimDeg,elevation_deg (\u00b0),side (R),top [radii]\n250,90,4.5,-0.25,0.125\n",
        "speed,aim_rad,elevation (radians),side,top\n2.5,1.5707963267948966,0.07853981633974483,-0.25,0.125\n",
    };
    for (size_t i = 0; i < LENGTH(tables); i++) {
        carom_shot_table *table = NULL;
        carom_strike strikes[2];
        size_t count = 0;
        check_ok(try_shots(tables[i], strlen(tables[i]), &table), tables[i]);
        assert_ok(carom_read_shots(table, strikes, LENGTH(strikes), &count));
        assert_true(count == 1 && carom_shot_table_count(table) == 1 && !carom_shot_table_warning(table, 0));
        assert_true(strikes[0].speed == 2.5 && strikes[0].side == -0.25 && strikes[0].top == 0.125);
        assert_degrees(strikes[0].aim, 90);
        assert_degrees(strikes[0].elevation, 4.5);
        assert_ok(carom_read_shots(table, strikes, LENGTH(strikes), &count));
        assert_int_equal(count, 0);
        carom_close_shot_table(table);
    }
}

TEST(doubts_get_one_warning)
{
    static const refusal cases[] = {
        {"speed,aim_deg,elevaton_deg\n1,2,3\n", "did you mean \"elevation_deg\"?"},
        {"speed,aim_deg,side\n1,2,\n1,2,\n", "shots.csv: line 2: side is empty, and is taken as 0"},
        {"speed,aim_deg\n", "has no shots"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_shot_table *table = NULL;
        carom_strike strikes[4];
        size_t count = 0;
        assert_ok(try_shots(cases[i].input, strlen(cases[i].input), &table));
        assert_ok(carom_read_shots(table, strikes, LENGTH(strikes), &count));
        assert_non_null(carom_shot_table_warning(table, 0));
        assert_mentions(carom_shot_table_warning(table, 0), cases[i].message);
        assert_null(carom_shot_table_warning(table, 1));
        carom_close_shot_table(table);
    }
}

TEST(mistakes_name_their_line_and_cause)
{
    static const refusal cases[] = {
        {"", "is empty: a table needs a row of column names such as speed,aim_deg"},
        {"speed,angle\n1,2\n", "line 1: the column names must include aim_deg"},
        {"speed,aim\n1,2\n", "line 1: the column aim may hold degrees or radians; name it aim_deg or aim_rad"},
        {"speed,aim_deg\nm/s,rad\n1,2\n", "line 2: the unit \"rad\" is not the one in the name of its column"},
        {"speed,aim_deg,aim_rad\n", "give the same thing"},
        {"speed,aim_deg,side (mm)\n1,2,3\n", "line 1: side needs radii of the ball (R) as its unit, not \"(mm)\""},
        {"speed (px/s),aim_deg\n1,2\n", "line 1: speed is measured in px"},
        {"speed,aim (grad)\n1,2\n", "line 1: aim_deg needs a unit of angle"},
        {"speed,aim_deg (rad)\n1,2\n", "line 1: the unit \"(rad)\" is not the one in the name of its column"},
        {"Title\n\nspeed,aim_deg\n1,2\n\nfast,2\n", "line 6: speed must be a number, not \"fast\""},
        {"speed,aim_deg\n1,\n", "line 2: aim_deg is empty"},
        {"speed,aim_deg\n1,2\n-1,2\n", "line 3: speed must"},
        {"speed,aim_deg,elevation_deg\n1,2,95\n", "line 2: elevation_deg must be from 0 to 90 degrees, not \"95\""},
        {"speed,aim_deg,side,top\n1,2,0.7,0.7\n", "miscue"},
        {"speed,aim_deg\n1,5,90\n", "with decimal commas"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        carom_shot_table *table = NULL;
        assert_int_equal(try_shots(cases[i].input, strlen(cases[i].input), &table), CAROM_BAD_DATA);
        assert_null(table);
        assert_memory_equal(carom_error_message(), "shots.csv: ", strlen("shots.csv: "));
        assert_mentions(carom_error_message(), cases[i].message);
    }
}

enum {
    MANY = 60000,
    ROW_CAPACITY = 128
};

/* Long enough to stay on the disk. Its rows vary in length, and have characters of two bytes and breaks in quotes. */
static char *large_table(size_t *length)
{
    char *text = malloc((size_t)MANY * ROW_CAPACITY);
    assert_non_null(text);
    *length = (size_t)sprintf(text, "\xef\xbb\xbfid;speed;aim_deg\r\n");
    for (int i = 0; i < MANY; i++) {
        *length += (size_t)sprintf(text + *length, "\"\xc3\xa9\n%*s\";%d,5;1.250\r\n", 60 + i % 7, "\xc3\xa9", i % 9);
    }
    assert_true(*length > 4 << 20);
    return text;
}

TEST(a_large_table_is_read_in_pieces)
{
    size_t length = 0;
    char *text = large_table(&length);
    carom_shot_table *table = NULL;
    assert_ok(try_shots(text, length, &table));
    assert_int_equal(carom_shot_table_count(table), MANY);
    carom_strike strikes[77];
    size_t done = 0;
    for (size_t count = 1; count > 0; done += count) {
        assert_ok(carom_read_shots(table, strikes, LENGTH(strikes), &count));
        for (size_t i = 0; i < count; i++) {
            assert_exactly(strikes[i].speed, (double)((done + i) % 9) + 0.5);
            assert_degrees(strikes[i].aim, 1250);
        }
    }
    assert_int_equal(done, MANY);
    carom_close_shot_table(table);

    assert_ok(try_shots(text, length, &table));
    write_file("shots.csv", text, 100);
    carom_status status = CAROM_OK;
    for (size_t count = 1; status == CAROM_OK && count > 0;) {
        status = carom_read_shots(table, strikes, LENGTH(strikes), &count);
    }
    assert_int_equal(status, CAROM_IO_ERROR);
    assert_mentions(carom_error_message(), "shots.csv: cannot read: the file has changed");
    carom_close_shot_table(table);

    text[length - 3] = 'x';
    assert_int_equal(try_shots(text, length, &table), CAROM_BAD_DATA);
    assert_mentions(carom_error_message(), "line 120000: aim_deg must be a number");
    text[length - 3] = '\0';
    assert_int_equal(try_shots(text, length, &table), CAROM_BAD_DATA);
    assert_mentions(carom_error_message(), "has a zero byte");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_shot),
        cmocka_unit_test(doubts_get_one_warning),
        cmocka_unit_test(mistakes_name_their_line_and_cause),
        cmocka_unit_test(a_large_table_is_read_in_pieces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
