#include "rig.h"

carom_world *bare_world(void)
{
    carom_world_def def = carom_world_defaults();
    def.event_mask = CAROM_EVENTS_ALL;
    return create(def);
}

carom_world *playfield_world(const carom_world_def *host)
{
    carom_world_def def = host != NULL ? *host : carom_world_defaults();
    def.event_mask = CAROM_EVENTS_ALL;
    def.restitution = 0.3;
    def.friction = 0.1;
    carom_world *world = create(def);
    carom_playfield_def field = carom_playfield_defaults();
    assert_ok(carom_set_playfield(world, &field));
    return world;
}

carom_ball_def pinball(carom_vec2 position, carom_vec2 velocity)
{
    carom_ball_def def = ball_of(BALL_RADIUS, BALL_MASS, position, velocity);
    def.spin = (carom_vec3){-velocity.y / BALL_RADIUS, velocity.x / BALL_RADIUS, 0};
    return def;
}

carom_part_def round_part(carom_part_type type, carom_vec2 center)
{
    carom_part_def def = carom_part_defaults(type);
    def.center = center;
    return def;
}

carom_part_def line_part(carom_part_type type, carom_vec2 from, carom_vec2 to)
{
    carom_part_def def = carom_part_defaults(type);
    def.from = from;
    def.to = to;
    return def;
}

carom_wall_id add_part(carom_world *world, carom_part_def def)
{
    carom_wall_id id = CAROM_NO_ID;
    assert_ok(carom_add_part(world, &def, &id));
    return id;
}

carom_part_def get_part(const carom_world *world, carom_wall_id id)
{
    carom_part_def def;
    assert_ok(carom_get_part(world, id, &def));
    return def;
}

void button(carom_world *world, carom_wall_id id, bool pressed, double time)
{
    carom_action action = carom_action_defaults();
    action.type = pressed ? CAROM_ACTION_PRESS : CAROM_ACTION_RELEASE;
    action.id = id;
    action.time = time;
    assert_ok(carom_schedule(world, &action));
}

/* `side` is -1 on the left. The guide is in line with the top of the idle flipper. */
static void add_inlane(carom_world *world, double side)
{
    double face = 31 * DEGREES + asin((0.0116 - 0.007) / 0.07);
    carom_vec2 foot = xy(side * (HALF_SPAN - 0.0116 * sin(face)), 0.0116 * cos(face));
    carom_vec2 knee = along(foot, xy(side * cos(face), sin(face)), 0.13);
    carom_vec2 guide[] = {foot, knee, xy(knee.x, 0.25)};
    add_wall(world, chain(guide, LENGTH(guide)));

    carom_vec2 post = xy(side * 0.102, 0.068);
    carom_vec2 top = xy(side * 0.15, 0.17);
    carom_wall_def rubber = round_wall(CAROM_WALL_CIRCLE, post, 0.009);
    rubber.restitution = 0.75;
    rubber.friction = 0.3;
    add_wall(world, rubber);
    carom_part_def sling = line_part(CAROM_PART_SLINGSHOT, side < 0 ? top : post, side < 0 ? post : top);
    sling.thickness = 0.01;
    sling.restitution = 0.6;
    add_part(world, sling);
}

carom_world *flipper_rig(const carom_world_def *host)
{
    carom_world *world = playfield_world(host);
    add_part(world, round_part(CAROM_PART_FLIPPER, xy(-HALF_SPAN, 0)));
    carom_part_def right = round_part(CAROM_PART_FLIPPER, xy(HALF_SPAN, 0));
    right.rest_angle = PI - right.rest_angle;
    right.up_angle = PI - right.up_angle;
    add_part(world, right);
    add_inlane(world, -1);
    add_inlane(world, 1);
    return world;
}

carom_world *whole_table(const carom_world_def *host)
{
    carom_world *world = flipper_rig(host);
    carom_vec2 sides[] = {{-0.25, 0.5},  {-0.25, -0.08}, {-0.015, -0.16}, {-0.015, -0.3},
                          {0.015, -0.3}, {0.015, -0.16}, {0.25, -0.08},   {0.25, 0.5}};
    add_wall(world, chain(sides, LENGTH(sides)));
    carom_wall_def dome = round_wall(CAROM_WALL_ARC, xy(0, 0.5), 0.25);
    dome.to_angle = PI;
    add_wall(world, dome);
    carom_part_def parts[] = {line_part(CAROM_PART_PLUNGER, xy(-0.014, -0.22), xy(0.014, -0.22)),
                              round_part(CAROM_PART_BUMPER, xy(-0.05, 0.5)),
                              round_part(CAROM_PART_BUMPER, xy(0.06, 0.52)),
                              line_part(CAROM_PART_GATE, xy(-0.25, 0.45), xy(-0.16, 0.42)),
                              line_part(CAROM_PART_SPINNER, xy(0.13, 0.4), xy(0.25, 0.4)),
                              round_part(CAROM_PART_ROLLOVER, xy(0, 0.2)),
                              line_part(CAROM_PART_DROP_TARGET, xy(-0.04, 0.33), xy(0.03, 0.35)),
                              round_part(CAROM_PART_KICKER, xy(-0.1, 0.3))};
    for (size_t i = 0; i < LENGTH(parts); i++) {
        parts[i].name = i == 2 ? NULL : carom_part_type_name(parts[i].type);
        add_part(world, parts[i]);
    }
    add_ball(world, pinball(xy(0, -0.2), xy(0, 0)));
    add_ball(world, pinball(xy(-0.1, 0.36), xy(0, -0.2)));
    add_ball(world, pinball(xy(0.2, 0.3), xy(0, 2)));
    return world;
}

void check_copies(carom_world *whole, uint64_t seed, double until)
{
    carom_world *world = NULL;
    assert_ok(carom_clone_world(whole, &world));
    carom_stop_def stop = carom_stop_defaults();
    while (carom_time(world) < until) {
        stop.events = draw(&seed, 0, 1) < 0.5 ? CAROM_EVENTS_ALL : 0;
        stop.max_work = (uint64_t)draw(&seed, 1, 2000);
        assert_ok(carom_advance_until(world, fmin(carom_time(world) + draw(&seed, 0, 0.1), until), &stop, NULL));
        carom_world *copy = NULL;
        if (draw(&seed, 0, 1) < 0.5) {
            assert_ok(carom_clone_world(world, &copy));
        } else {
            saved_world saved = save(world);
            carom_world_def host;
            assert_ok(carom_get_world(world, &host));
            assert_ok(carom_create_world_from_snapshot(saved.bytes, saved.size, &host, &copy));
            free(saved.bytes);
        }
        carom_destroy_world(world);
        world = copy;
    }
    advance(whole, until);
    assert_int_equal(carom_hash(world), carom_hash(whole));
    assert_true(is_still(world, save(whole)));
    carom_destroy_world(world);
}
