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

#define POOL "{'table': {'preset': 'pool-9ft'}}"

TEST(stated_units_are_converted)
{
    static const struct {
        const char *scene, *table;
        double x, vx, radius, mass;
    } cases[] = {
        {POOL, "x (mm),y (mm),vx (cm/s),radius (mm),mass (g)\n635,635,110,28.575,170\n", 0.635, 1.1, 0.028575, 0.17},
        {POOL, "X [IN];Y [IN];VX [KM/H];Diameter [Inches];Mass [LB]\n25;25;9;2,25;1\n", 0.635, 2.5, 0.028575,
         0.45359237},
        {POOL, "x,y,vx_mph,radiusMm,mass_oz\n0.5,0.5,1,30,16\n", 0.5, 0.44704, 0.03, 0.45359237},
        {POOL, "x,y,vx,r,m\ncm,cm,m s-1,mm,grams\n50,50,2,30,170\n", 0.5, 2, 0.03, 0.17},
        {POOL, "x in cm,y / cm,vx_mm_per_s,r_ft,m_mg\n50,50,2,0.1,1\n", 0.5, 0.002, 0.03048, 1e-6},
        {POOL, "x,y,vx,radius,mass\n,,ms\u207b\u00b9,,g\n0.5,0.5,2,0.03,170\n", 0.5, 2, 0.03, 0.17},
        {"{'playfield': {}}", "x (cm),y (cm),vx (in/s),r (cm),m (g)\n50,50,100,1,80\n", 0.5, 2.54, 0.01, 0.08},
        /* A scene without units is in those of the positions. */
        {"{}", "X (M),Y (M),VX (MM/MS),Radius (MM),Mass (G)\n100,100,2,500,170\n", 100, 2, 0.5, 0.17},
        {"{}", "x (cm),y (m),vx (m/s),r (mm),m (g)\n100,1,2,5,170\n", 100, 200, 0.5, 170},
        {"{}", "x (in),y (in),vx (ft/s),r (in),m (oz)\n7,1,2,5,6\n", 7, 24, 5, 6},
        {"{}", "x (px),y (px),vx (px/s),r (pixels),m\n7,1,2,5,6\n", 7, 2, 5, 6},
        {"{'table': {'gravity': 981}}", "x (cm),y (cm),vx,r (mm),m (g)\n50,50,2,30,170\n", 50, 2, 3, 170},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        loaded result = with_table(cases[i].scene, cases[i].table);
        check_ok(result.status, cases[i].table);
        assert_int_equal(result.info->warning_count, 0);
        carom_ball_def ball = ball_of(result.world, 0);
        assert_exactly(ball.position.x, cases[i].x);
        assert_within(ball.velocity.x, cases[i].vx, 1e-14);
        assert_within(ball.radius, cases[i].radius, 1e-17);
        assert_exactly(ball.mass, cases[i].mass);
        release(&result);
    }
    assert_int_equal(with_table(POOL, "x (mm),y (mm),radius\n500,500,28\n").status, CAROM_BAD_DATA);
    assert_mentions(carom_error_message(), "the positions are in mm; state the unit of radius");
    assert_int_equal(with_table(POOL, "Position (m),,Weight (g)\nx,y,mass\n1,1,170\n").status, CAROM_BAD_DATA);
    assert_mentions(carom_error_message(),
                    "line 1: \"Weight (g)\" gives a unit above the header; state the unit of mass");
    assert_int_equal(with_table(POOL, "x (px),y (px)\n1,1\n").status, CAROM_BAD_DATA);
    assert_mentions(carom_error_message(), "x is measured in px");
}

TEST(spins_and_shares_are_converted)
{
    static const char *const tables[] = {
        "x,y,spin (deg/s),friction (%)\n0,0,90,25\n",
        "x,y,Spin [RPM],friction [-]\n0,0,15,0.25\n",
        "x,y,spin_rev_s,friction %\n0,0,0.25,25\n",
        "x,y,spin (\u00b0/s),friction\n0,0,90,0.25\n",
        "x,y,spin,friction\n-,-,1/s,1\n0,0,1.5707963267948966,0.25\n",
    };
    for (size_t i = 0; i < LENGTH(tables); i++) {
        loaded result = with_table("{}", tables[i]);
        check_ok(result.status, tables[i]);
        assert_degrees(ball_of(result.world, 0).spin.z, 90);
        assert_exactly(ball_of(result.world, 0).friction, 0.25);
        release(&result);
    }
}

typedef struct remark {
    const char *table, *message;
} remark;

TEST(doubts_get_a_warning)
{
    static const remark cases[] = {
        {"x,y,raduis\n1,2,3\n", "table.csv: ignoring the unknown column \"raduis\" (did you mean \"radius\"?)"},
        {"x,y,mass\n1,2,\n", "table.csv: line 2: mass is empty, and is taken as 1"},
        {"x;y\n1.250;2\n", "line 2: \"1.250\" is ambiguous: the point is taken to mark decimals"},
        {"x\ty\n1.250\t2\n9.000\t2\n", "line 2: \"1.250\" is ambiguous: the point is taken to mark decimals"},
        {"x;y\n1,250;2\n", "line 2: \"1,250\" is ambiguous: the comma is taken to mark decimals"},
        {"x,y,x_error\n1,2,3\n", "ignoring the unknown column \"x_error\""},
        {"x,y\n", "has no balls"},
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
        {"x (furlong),y\n1,2\n",
         "line 1: x needs a unit of length, such as m, cm, mm, in, ft or px, not \"(furlong)\""},
        {"x in ells,y\n1,2\n", "not \"in ells\""},
        {"x,y,vx (m/s^2)\n1,2,3\n", "line 1: vx needs a unit of speed"},
        {"x,y,vx [px/frame]\n1,2,3\n", "not \"[px/frame]\""},
        {"x,y,mass (N)\n1,2,3\n", "line 1: mass needs a unit of mass"},
        {"x,y,radius (kg)\n1,2,3\n", "line 1: radius needs a unit of length"},
        {"x,y,spin (deg)\n1,2,3\n", "line 1: spin needs a unit of spin"},
        {"x (m) *1000,y\n1,2\n", "line 1: x needs a unit of length"},
        {"x,y,mass\nm,m,stone\n1,2,3\n", "line 2: mass needs a unit of mass, such as kg, g, oz or lb, not \"stone\""},
        {"x (m),y\ncm,cm\n1,2\n", "line 2: the unit \"cm\" is not the one in the name of its column"},
        {"x (px),y (px),radius (mm)\n1,2,3\n", "radius is measured in mm, a unit that cannot be converted to px"},
        {"x,y,radius (mm)\n1,2,3\n", "radius is measured in mm, but nothing says which unit of length the scene is in"},
        {"time,id,x,y\n0,0,1,2\n0,1,5,2\n0.5,0,1,3\n", "line 4: time changes from 0 to 0.5, as in a trace"},
        {"Frame,x,y\n1,1,2\n2,1,3\n", "line 3: frame changes from 1 to 2"},
        {"name,x,y\nb\xe9ta,1,2\n", "line 2 is not UTF-8 text"},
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
        cmocka_unit_test(stated_units_are_converted),
        cmocka_unit_test(spins_and_shares_are_converted),
        cmocka_unit_test(doubts_get_a_warning),
        cmocka_unit_test(mistakes_name_their_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
