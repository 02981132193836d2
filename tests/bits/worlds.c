#include "bits/worlds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void must(carom_status status)
{
    if (status != CAROM_OK) {
        fprintf(stderr, "%s\n", carom_error_message());
        exit(1);
    }
}

static carom_world *create(const carom_world_def *def)
{
    carom_world *world = NULL;
    must(carom_create_world(def, &world));
    return world;
}

static void spawn(carom_world *world, size_t count, carom_range radius, carom_range speed)
{
    carom_spawn_def crowd = carom_spawn_defaults();
    crowd.count = count;
    crowd.radius = radius;
    crowd.mass = (carom_range){1, 4};
    crowd.speed = speed;
    must(carom_spawn(world, &crowd, NULL));
}

/* Rough balls of mixed size in a periodic box. */
static carom_world *make_gas(carom_world_def def)
{
    def.bounds = CAROM_BOUNDS_PERIODIC;
    def.bounds_max = (carom_vec2){80, 80};
    def.friction = 0.01;
    carom_world *world = create(&def);
    spawn(world, 2, (carom_range){5, 8}, (carom_range){0, 0});
    spawn(world, 600, (carom_range){0.6, 1.2}, (carom_range){1, 9});
    return world;
}

/* Balls fall onto an arc and a turning paddle. */
static carom_world *make_pile(carom_world_def def)
{
    def.bounds = CAROM_BOUNDS_BOX;
    def.bounds_max = (carom_vec2){40, 60};
    def.gravity.y = -40;
    def.restitution = 0.4;
    def.friction = 0.3;
    def.rolling_resistance = 0.01;
    carom_world *world = create(&def);

    carom_wall_def paddle = carom_wall_defaults();
    paddle.from = (carom_vec2){6, 14};
    paddle.to = (carom_vec2){16, 14};
    paddle.thickness = 1;
    paddle.spin = 1;
    must(carom_add_wall(world, &paddle, NULL));
    carom_wall_def bowl = carom_wall_defaults();
    bowl.shape = CAROM_WALL_ARC;
    bowl.center = (carom_vec2){29, 30};
    bowl.radius = 7;
    bowl.from_angle = 3.3;
    bowl.to_angle = 6;
    must(carom_add_wall(world, &bowl, NULL));
    spawn(world, 250, (carom_range){0.7, 1.1}, (carom_range){0, 5});
    return world;
}

/* A pile that is large enough for the solver to share among threads. It is stacked, since settling would take long. */
static carom_world *make_stack(carom_world_def def)
{
    enum {
        COLUMNS = 400,
        COUNT = 8 * COLUMNS,
    };
    static carom_ball_def balls[COUNT];
    def.bounds = CAROM_BOUNDS_BOX;
    def.bounds_max = (carom_vec2){2 * COLUMNS + 1, 40};
    def.gravity = (carom_vec2){3, -10};
    def.restitution = 0.2;
    def.friction = 0.3;
    carom_world *world = create(&def);
    for (int i = 0; i < COUNT; i++) {
        int row = i / COLUMNS;
        balls[i] = carom_ball_defaults();
        balls[i].position = (carom_vec2){2 * (i % COLUMNS) + 1 + row % 2, (100 + 173 * row) / 100.0};
        balls[i].mass = 1 + i % 7;
        balls[i].spin.z = i % 5 - 2;
        balls[i].state = CAROM_BALL_SUPPORTED;
    }
    must(carom_add_balls(world, balls, COUNT, NULL));
    return world;
}

static carom_world *make_break(carom_world_def def)
{
    carom_world *world = create(&def);
    carom_table_def table = carom_table_defaults(CAROM_TABLE_POOL_9FT);
    carom_rack_def rack = carom_rack_defaults();
    carom_ball_id cue_ball = CAROM_NO_ID;
    must(carom_set_table(world, &table));
    must(carom_add_rails(world, NULL));
    must(carom_rack(world, &rack, &cue_ball));

    carom_strike strike = carom_strike_defaults();
    strike.speed = 8;
    strike.aim = 1.575;
    strike.elevation = 0.1;
    strike.side = 0.1;
    strike.top = -0.2;
    must(carom_strike_ball(world, cue_ball, &strike));
    return world;
}

static carom_wall_id add_part(carom_world *world, carom_part_type type, carom_vec2 place, carom_vec2 end)
{
    carom_part_def part = carom_part_defaults(type);
    carom_wall_id id = CAROM_NO_ID;
    part.center = part.from = place;
    part.to = end;
    if (type == CAROM_PART_FLIPPER && end.x < place.x) {
        part.rest_angle = 3.68;
        part.up_angle = 2.79;
    }
    must(carom_add_part(world, &part, &id));
    return id;
}

static void schedule(carom_world *world, double time, carom_action_type type, carom_wall_id part)
{
    carom_action action = carom_action_defaults();
    action.time = time;
    action.type = type;
    action.id = part;
    action.nudge = (carom_vec2){0.3, 0.2};
    must(carom_schedule(world, &action));
}

/* Three balls on a small table with no drain, and a recording of a player's buttons and nudges. */
static carom_world *make_pinball(carom_world_def def)
{
    def.restitution = 0.5;
    def.friction = 0.1;
    carom_world *world = create(&def);
    carom_playfield_def playfield = carom_playfield_defaults();
    must(carom_set_playfield(world, &playfield));

    const carom_vec2 outline[] = {{0, 0.6},  {0, 0.17},    {0.12, 0.11}, {0.12, 0},
                                  {0.28, 0}, {0.28, 0.11}, {0.4, 0.17},  {0.4, 0.6}};
    carom_wall_def wall = carom_wall_defaults();
    wall.shape = CAROM_WALL_CHAIN;
    wall.points = outline;
    wall.point_count = sizeof outline / sizeof *outline;
    must(carom_add_wall(world, &wall, NULL));
    wall.shape = CAROM_WALL_ARC;
    wall.center = (carom_vec2){0.2, 0.6};
    wall.radius = 0.2;
    wall.to_angle = 3.141592653589793;
    must(carom_add_wall(world, &wall, NULL));

    const carom_wall_id flippers[] = {
        add_part(world, CAROM_PART_FLIPPER, (carom_vec2){0.125, 0.097}, (carom_vec2){1, 0}),
        add_part(world, CAROM_PART_FLIPPER, (carom_vec2){0.275, 0.097}, (carom_vec2){0, 0})};
    add_part(world, CAROM_PART_BUMPER, (carom_vec2){0.15, 0.55}, (carom_vec2){0, 0});
    add_part(world, CAROM_PART_BUMPER, (carom_vec2){0.26, 0.52}, (carom_vec2){0, 0});
    add_part(world, CAROM_PART_SLINGSHOT, (carom_vec2){0.04, 0.3}, (carom_vec2){0.09, 0.2});
    add_part(world, CAROM_PART_SPINNER, (carom_vec2){0.3, 0.4}, (carom_vec2){0.4, 0.4});
    add_part(world, CAROM_PART_DROP_TARGET, (carom_vec2){0.18, 0.4}, (carom_vec2){0.22, 0.4});

    for (int i = 0; i < 3; i++) {
        carom_ball_def ball = carom_ball_defaults();
        ball.position = (carom_vec2){(8 + 13 * i) / 100.0, 0.68};
        ball.radius = 0.0135;
        ball.mass = 0.08;
        must(carom_add_ball(world, &ball, NULL));
    }
    for (int beat = 1; beat <= 60; beat++) {
        schedule(world, beat / 3.0, beat % 10 == 0 ? CAROM_ACTION_NUDGE : CAROM_ACTION_PRESS, flippers[beat % 2]);
        schedule(world, (beat + 0.4) / 3, CAROM_ACTION_RELEASE, flippers[beat % 2]);
    }
    return world;
}

carom_world *make_world(const char *name, const carom_world_def *host)
{
    static const struct {
        const char *name;
        carom_world *(*make)(carom_world_def def);
    } makers[] = {{"gas", make_gas},
                  {"pile", make_pile},
                  {"stack", make_stack},
                  {"break", make_break},
                  {"pinball", make_pinball}};
    for (size_t i = 0; i < sizeof makers / sizeof *makers; i++) {
        if (strcmp(name, makers[i].name) == 0) {
            return makers[i].make(*host);
        }
    }
    return NULL;
}
