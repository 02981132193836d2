/* The way through the Lighthouse's rules, as docs/lighthouse.md tells it, by closing its switches. */
#include "games/demo.h"
#include "games/pinball/rulebook.h"
#include "games/pinball/rules.h"
#include "games/pinball/things.h"
#include "support/testing.h"

#include <carom/scene.h>

static demo show;

static int begin(void **state)
{
    (void)state;
    carom_world *world = NULL;
    carom_scene_info *info = NULL;
    assert_int_equal(carom_load_scene("lighthouse", NULL, &world, &info), CAROM_OK);
    assert_int_equal(demo_begin(&show, &PINBALL_RULEBOOK, info->rules, world), CAROM_OK);
    carom_destroy_scene_info(info);
    return 0;
}

static int end(void **state)
{
    (void)state;
    carom_destroy_world(show.world);
    demo_free(&show);
    return 0;
}

static carom_thing thing(const char *name)
{
    int index = thing_named(show.tally, name);
    assert_int_not_equal(index, NO_THING);
    return describe_thing(show.tally, index);
}

static void send(carom_event_type type, const char *part)
{
    carom_event event = {type, .wall = carom_find_wall(show.world, part), .normal = {0, 1}};
    assert_int_not_equal(event.wall, CAROM_NO_ID);
    pinball_event(show.tally, show.world, &event);
}

static void pass(const char *first, const char *second, int times)
{
    for (int i = 0; i < times; i++) {
        send(CAROM_EVENT_ENTER, first);
        send(CAROM_EVENT_ENTER, second);
    }
}

static void shoot_blowhole(void)
{
    send(CAROM_EVENT_CATCH, "blowhole");
    send(CAROM_EVENT_KICK, "blowhole");
}

static void drop_nets(void)
{
    send(CAROM_EVENT_DROP, "net 1");
    send(CAROM_EVENT_DROP, "net 2");
    send(CAROM_EVENT_DROP, "net 3");
}

TEST(three_watches_lead_to_the_beacon)
{
    const pinball_tally *tally = show.tally;
    assert_true(thing("blowhole").lit && !thing("pier").lit);
    shoot_blowhole();
    assert_true(thing("wreck").value == 45 && thing("pier").lit && !thing("blowhole").lit);
    pass("pier foot", "pier top", 2);
    assert_int_equal(thing("rescue").count, 0);
    pass("stairs foot", "stairs top", 1);
    assert_true(thing("rescue").count == 1 && thing("wreck").value == 0);
    assert_int_equal(tally->game.score, 1500 + 2 * 4000 + 2500 + 3 * 20000 + 50000);

    shoot_blowhole();
    assert_true(thing("fog").value == 45 && thing("bell").lit);
    send(CAROM_EVENT_STOP, "bell");
    pass("well mouth", "cave floor", 2);
    assert_int_equal(thing("rescue").count, 2);
    pass("well mouth", "cave floor", 1);
    assert_int_equal(tally->game.extra_balls, 1);

    shoot_blowhole();
    assert_true(thing("storm").value == 45 && thing("nets").lit);
    drop_nets();
    send(CAROM_EVENT_DROP, "net 1");
    assert_int_equal(thing("rescue").count, 3);

    shoot_blowhole();
    assert_true(thing("beacon").value == 1 && tally->in_play + tally->owed == 4);
    assert_int_equal(thing("pier").worth, 4000 + 50000 + 3 * 25000);
}

TEST(three_ships_make_the_fleet)
{
    const pinball_tally *tally = show.tally;
    assert_false(thing("harbour").lit);
    drop_nets();
    for (int ship = 1; ship <= 2; ship++) {
        assert_true(thing("harbour").lit);
        send(CAROM_EVENT_CATCH, "harbour");
        assert_int_equal(locked_balls(tally), ship);
    }
    send(CAROM_EVENT_CATCH, "harbour");
    assert_true(thing("fleet").value == 1 && !thing("well").lit);
    pass("pier foot", "pier top", 3);
    assert_true(thing("jackpot").count == 3 && thing("well").lit);
    assert_int_equal(thing("well").worth, 5000 + 100000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(three_watches_lead_to_the_beacon, begin, end),
        cmocka_unit_test_setup_teardown(three_ships_make_the_fleet, begin, end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
