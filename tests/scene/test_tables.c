/* Ball tables as people save them. */
#include "fixture.h"

#include <string.h>

typedef struct loaded {
    carom_status status;
    carom_world *world;
    carom_scene_info *info;
} loaded;

static loaded with_table(const char *scene, const char *table)
{
    loaded result;
    write_file("table.csv", table, strlen(table));
    result.status = try_scene(scene, "table.csv", &result.world, &result.info);
    return result;
}

static void release(const loaded *result)
{
    carom_destroy_world(result->world);
    carom_destroy_scene_info(result->info);
}

TEST(every_dialect_gives_the_same_ball)
{
    static const char *const tables[] = {
        "x,y,vx,vy,radius,mass\n2.5,1250,-1.125,0,0.5,2\n",
        "\xef\xbb\xbfX;Y;VX;VY;Radius;MASS\r\n2,5;1250;-1,125;0;0,5;2\r\n;;;;;\r\n",
        "Start \"positions\", v2\n\nmass\tradius\t x\t y\t vx\t vy\n2\t0.5\t2.5\t1250\t-1.125\t0",
        "x,y,vx,radius,mass,\r\r   \r2.5, 1250 ,\u22121.125,5e-1,2.0,\r",
        "sep=|\nx|y|vx|r|m\n2,5|1.250|-1,125|0,5|2\n",
        "\"x\",\"y\",\"vx\",\"radius\",\"mass\"\n\"2.5\",\"1,250\",\"-1.125\",\"0.5\",\"2\"\n",
        "x,y,vx,radius,mass\n\"2,5\",1250,\"-1,125\",\"0,5\",2\n",
        "x (mm);y [mm];v_x (mm/s);Radius / mm;mass_kg\n2,5;1\u00a0250;-1,125;0,5;2\n",
        "x in m,\"y\n(m)\",Velocity X,diameter,mass in kg\n2.5,1250,-1.125,1,2\n",
        "Position,,Velocity,,\nx,y,vx,radius,mass\n[m],[m],[m/s],[m],[kg]\n2.5,1250,-1.125,0.5,2\n",
        "x,y,vx,radius,mass\n-,-,-,-,kg\n2.5,1250,-1.125,0.5,2\n",
        "# x,y,vx,radius,mass\n# the first ball, alone\n2.5,1250,-1.125,0.5,2\n",
        "```csv\n,time,id,x,y,vx,radius,mass\n0,0,0,2.5,1250,-1.125,0.5,2\n```\n",
    };
    for (size_t i = 0; i < LENGTH(tables); i++) {
        loaded result = with_table("{}", tables[i]);
        check_ok(result.status, tables[i]);
        assert_int_equal(carom_ball_count(result.world), 1);
        carom_ball_def ball = ball_of(result.world, 0);
        assert_vector(ball.position, 2.5, 1250);
        assert_vector(ball.velocity, -1.125, 0);
        assert_exactly(ball.radius, 0.5);
        assert_exactly(ball.mass, 2);
        assert_int_equal(result.info->warning_count, 0);
        release(&result);
    }
}

TEST(rows_come_after_the_balls_and_before_the_spawned)
{
    loaded result =
        with_table("{'bounds': {'min': [0, 0], 'max': [20, 20]}, 'spawn': [{'count': 9, 'mass': 3}],"
                   "'balls': [{'position': [2, 2], 'radius': 1}], 'actions': [{'time': 1, 'remove': 'b, \\'c\\''}]}",
                   "colour,name,x,y,spin,friction\nred,\"b, \"\"c\"\"\",10,10,2,0.5\n,,15,15,0,\n");
    assert_ok(result.status);
    carom_ball_def ball = ball_of(result.world, 1);
    assert_true(ball.color == 0xffff0000 && ball.spin.z == 2 && ball.friction == 0.5 && ball.radius == 1);
    assert_exactly(ball_of(result.world, 2).friction, CAROM_INHERIT);
    assert_exactly(ball_of(result.world, 3).mass, 3);
    assert_exactly(carom_max_overlap(result.world), 0);
    release(&result);
}

typedef struct remark {
    const char *table, *message;
} remark;

TEST(doubts_get_a_warning)
{
    static const remark cases[] = {
        {"x,y,raduis\n1,2,3\n", "table.csv: ignoring the unknown column \"raduis\" (did you mean \"radius\"?)"},
        {"x,y,mass\n1,2,\n", "table.csv: line 2: mass is empty, and is taken as 1"},
        {"x;y\n1.250;2\n", "the point in \"1.250\" is taken to mark decimals"},
        {"x,y\n", "has no balls"},
        {"name,x,y\nb\xe9ta,1,2\n", "Windows-1252"},
        {"x,y\n0,0\n\n1,0\n", "line 2 of table.csv, line 4 of table.csv"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        loaded result = with_table("{}", cases[i].table);
        check_ok(result.status, cases[i].table);
        assert_int_equal(result.info->warning_count, 1);
        assert_mentions(result.info->warnings[0], cases[i].message);
        release(&result);
    }
}

TEST(mistakes_name_their_line_and_cause)
{
    static const remark cases[] = {
        {"", "is empty"},
        {"1,2\n3,4\n", "has no header"},
        {"Title\nx,vx,vy\n1,2,3\n", "line 2: the column names must include y"},
        {"x,y,X\n", "line 1: the columns \"x\" and \"X\" give the same thing"},
        {"x,y,diameter,radius\n", "\"diameter\" and \"radius\""},
        {"x (m),y (m),radius (mm)\n1,2,3\n", "line 1: x is measured in m but radius in mm"},
        {"x,y,vx\ncm,cm,m/s\n1,2,3\n", "line 2: x is measured in cm but vx in m"},
        {"x,y\r\n\r\n1,2\r\nNaN,4\r\n", "line 4: x must be a number, not \"NaN\""},
        {"x,y\nn/a,n/a\n", "line 2: x must be a number"},
        {"x,y\n#DIV/0!,1\n", "line 2: x must be a number"},
        {"x,y\n1,1e999\n", "line 2: y must be at most 1e30"},
        {"x,y\n1\n", "line 2: y is empty"},
        {"x,y\n1,5,2,5\n", "line 2 has 4 cells, but the header on line 1 names 2; with decimal commas"},
        {"x\ty\n1,250\t2\n", "line 2: in \"1,250\" the comma may mark decimals or thousands"},
        {"x;y\n1,5;2.5\n7;1.250\n", "line 3: in \"1.250\" the point may mark"},
        {"name,x,y\n\"a\nb\",1,2\n\"c,5,6\nd,7,8\n", "line 4: a quote is never closed"},
        {"name,x,y\n\"a\" b,1,2\n", "line 2: a quote is out of place"},
        {"name,x,y\na,1,2\nTotal,1,2\n", "line 3 looks like a row of totals"},
        {"x,y,radius\n1,2,1\n\n9,9,-1\n", "table.csv: line 4: radius must be"},
        {"x,y,friction\n1,2,-1\n", "line 2: friction must be zero or more"},
        {"x,y,color\n1,2,plaid\n", "line 2: color must be a colour"},
        {"PK\x03\x04", "save a table as CSV"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        loaded result = with_table("{'balls': [{'position': [-9, -9], 'radius': 1}]}", cases[i].table);
        assert_int_equal(result.status, CAROM_BAD_DATA);
        assert_memory_equal(carom_error_message(), "table.csv: ", strlen("table.csv: "));
        assert_mentions(carom_error_message(), cases[i].message);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_same_ball),
        cmocka_unit_test(rows_come_after_the_balls_and_before_the_spawned),
        cmocka_unit_test(doubts_get_a_warning),
        cmocka_unit_test(mistakes_name_their_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
