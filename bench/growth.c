/* bench-growth CASE SIZE: times one kind of work at one size. Without arguments it lists the cases. Prints JSON. */
#include "frame_loop.h"
#include "usage.h"

#include <carom/scene.h>

#include <math.h>

enum {
    EDITS = 50000,
    SPACING = 4, /* of a lattice of walls, and of the balls on average */
    PILE_ROWS = 4
};

static const double PI = 3.14159265358979323846;

typedef struct subject {
    carom_world *world;
    size_t size;
    char *text;
    size_t length;
} subject;

static double side_of(const subject *test)
{
    return SPACING * ceil(sqrt((double)test->size));
}

static carom_vec2 lattice_point(const subject *test, size_t index)
{
    size_t columns = (size_t)(side_of(test) / SPACING);
    size_t row = index / columns;
    return (carom_vec2){SPACING * (0.5 + (double)(index % columns)), SPACING * (0.5 + (double)row)};
}

/* Spreads indexes evenly over [0, 1), in no order. */
static double scramble(size_t index)
{
    return fmod((double)index * 0.6180339887498949, 1);
}

static void make_square(subject *test, carom_bounds bounds, double side)
{
    carom_world_def def = carom_world_defaults();
    def.bounds = bounds;
    def.bounds_max = (carom_vec2){side, side};
    require(carom_create_world(&def, &test->world));
}

static void make_box(subject *test)
{
    make_square(test, CAROM_BOUNDS_BOX, side_of(test));
}

static void spawn(subject *test)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = test->size;
    def.radius = (carom_range){0.5, 1};
    def.speed.high = 10;
    require(carom_spawn(test->world, &def, NULL));
}

static void add_named_balls(subject *test)
{
    for (size_t i = 0; i < test->size; i++) {
        char name[32];
        snprintf(name, sizeof name, "ball %zu", i);
        carom_ball_def def = carom_ball_defaults();
        def.position = lattice_point(test, i);
        def.velocity = (carom_vec2){10 * scramble(i) - 5, 10 * scramble(3 * i) - 5};
        def.name = name;
        require(carom_add_ball(test->world, &def, NULL));
    }
}

static void add_paddles(subject *test, double spin)
{
    for (size_t i = 0; i < test->size; i++) {
        carom_wall_def def = carom_wall_defaults();
        def.from = lattice_point(test, i);
        def.to = (carom_vec2){def.from.x + 0.5, def.from.y + 0.5};
        def.spin = spin * (1 + scramble(i));
        require(carom_add_wall(test->world, &def, NULL));
    }
}

static void add_walls(subject *test)
{
    add_paddles(test, 0);
}

static void add_turning_walls(subject *test)
{
    add_paddles(test, 1);
}

static void add_spinners(subject *test)
{
    for (size_t i = 0; i < test->size; i++) {
        carom_part_def def = carom_part_defaults(CAROM_PART_SPINNER);
        def.from = lattice_point(test, i);
        def.to = (carom_vec2){def.from.x + 1, def.from.y};
        require(carom_add_part(test->world, &def, NULL));
    }
}

static void add_discs(subject *test, bool are_pockets)
{
    for (size_t i = 0; i < test->size; i++) {
        carom_wall_def def = carom_wall_defaults();
        def.shape = CAROM_WALL_CIRCLE;
        def.center = lattice_point(test, i);
        def.radius = 1.5;
        def.sensor = !are_pockets;
        def.pocket = are_pockets;
        require(carom_add_wall(test->world, &def, NULL));
    }
}

static void add_sensors(subject *test)
{
    add_discs(test, false);
}

static void add_pockets(subject *test)
{
    add_discs(test, true);
}

/* Each wall crosses the whole box at 45 degrees, with room for a ball or two between it and the next. */
static void make_diagonal_lanes(subject *test)
{
    double side = 0.5 * SPACING * (double)test->size;
    make_square(test, CAROM_BOUNDS_BOX, side);
    for (size_t i = 0; i < test->size; i++) {
        double sum = SPACING * (0.5 + (double)i); /* of x and y, along the wall */
        carom_wall_def def = carom_wall_defaults();
        def.from = (carom_vec2){fmax(sum - side, 0), fmin(sum, side)};
        def.to = (carom_vec2){def.from.y, def.from.x};
        require(carom_add_wall(test->world, &def, NULL));
    }
}

static void spawn_sized(subject *test, size_t count, double radius)
{
    carom_spawn_def def = carom_spawn_defaults();
    def.count = count;
    def.radius = (carom_range){radius, radius};
    def.mass = (carom_range){radius * radius, radius * radius};
    def.speed.high = 10;
    require(carom_spawn(test->world, &def, NULL));
}

static void spawn_small(subject *test)
{
    spawn_sized(test, test->size, 0.5);
}

/* One ball in a thousand is a hundred times as wide as the rest. Together they cover 0.30 of the box. */
static void make_gas_with_giants(subject *test)
{
    size_t giants = test->size / 1000;
    make_square(test, CAROM_BOUNDS_BOX,
                sqrt(PI * (50 * 50 * (double)giants + 0.5 * 0.5 * (double)(test->size - giants)) / 0.30));
    spawn_sized(test, giants, 50);
    spawn_sized(test, test->size - giants, 0.5);
}

/* The ring keeps its size, so its segments get shorter. */
static void make_ring(subject *test)
{
    carom_vec2 *points = malloc(test->size * sizeof *points);
    for (size_t i = 0; i < test->size; i++) {
        double angle = 2 * PI * (double)i / (double)test->size;
        points[i] = (carom_vec2){50 * cos(angle), 50 * sin(angle)};
    }
    carom_wall_def ring = carom_wall_defaults();
    ring.shape = CAROM_WALL_CHAIN;
    ring.points = points;
    ring.point_count = test->size;
    ring.closed = true;
    carom_world_def def = carom_world_defaults();
    require(carom_create_world(&def, &test->world));
    require(carom_add_wall(test->world, &ring, NULL));
    free(points);

    carom_spawn_def balls = carom_spawn_defaults();
    balls.count = 200;
    balls.speed = (carom_range){5, 25};
    balls.region_min = (carom_vec2){-35, -35};
    balls.region_max = (carom_vec2){35, 35};
    require(carom_spawn(test->world, &balls, NULL));
}

/* Mixed sizes, since equal ones would be put on a lattice. */
static void spawn_densely(subject *test)
{
    double mean_area = PI * (0.4 * 0.4 + 0.4 * 0.6 + 0.6 * 0.6) / 3;
    make_square(test, CAROM_BOUNDS_PERIODIC, sqrt((double)test->size * mean_area / 0.83));
    carom_spawn_def def = carom_spawn_defaults();
    def.count = test->size;
    def.radius = (carom_range){0.4, 0.6};
    require(carom_spawn(test->world, &def, NULL));
}

static void lay_cloth(subject *test)
{
    carom_table_def def = carom_table_defaults(CAROM_TABLE_CUSTOM);
    require(carom_set_table(test->world, &def));
}

static void run(subject *test)
{
    for (long step = 1; step <= STEPS_PER_SECOND; step++) {
        run_frame(test->world, step);
    }
}

static void run_ten_seconds(subject *test)
{
    for (long step = 1; step <= 10L * STEPS_PER_SECOND; step++) {
        run_frame(test->world, step);
    }
}

static void run_and_read_pocketed(subject *test)
{
    require(carom_advance_to(test->world, 1));
    for (carom_event event; carom_next_event(test->world, &event);) {
        carom_ball_def def;
        require(event.type == CAROM_EVENT_POCKET ? carom_get_pocketed_ball(test->world, event.ball, &def) : CAROM_OK);
    }
}

static void remove_walls(subject *test)
{
    for (size_t i = 0; i < test->size; i++) {
        require(carom_remove_wall(test->world, (carom_wall_id)i));
    }
}

static void schedule(subject *test)
{
    for (size_t i = 0; i < test->size; i++) {
        carom_ball_def def = carom_ball_defaults();
        carom_action action = carom_action_defaults();
        action.type = CAROM_ACTION_SET_BALL;
        action.time = scramble(i);
        action.id = (carom_ball_id)i;
        action.fields = CAROM_BALL_VELOCITY;
        action.ball = &def;
        require(carom_schedule(test->world, &action));
    }
}

static void save_scene(subject *test)
{
    require(carom_format_scene(test->world, NULL, &test->text, &test->length));
}

static void save_snapshot(subject *test)
{
    test->length = carom_snapshot_size(test->world);
    test->text = malloc(test->length);
    require(carom_write_snapshot(test->world, test->text, test->length, NULL));
}

static void load(subject *test)
{
    carom_destroy_world(test->world);
    require(carom_parse_scene(test->text, test->length, NULL, NULL, &test->world, NULL));
}

static void trace(subject *test)
{
    FILE *file = fopen("/dev/null", "w");
    for (long step = 1; step <= 10; step++) {
        run_frame(test->world, step);
        require(carom_write_trace_frame(test->world, CAROM_FORMAT_CSV, file));
    }
    fclose(file);
}

static void make_sleeping_pile(subject *test)
{
    size_t columns = test->size / PILE_ROWS;
    carom_world_def def = carom_world_defaults();
    def.bounds = CAROM_BOUNDS_BOX;
    def.bounds_max = (carom_vec2){2 * (double)columns, 40};
    def.gravity.y = -10;
    def.restitution = 0;
    require(carom_create_world(&def, &test->world));
    for (size_t row = 0; row < PILE_ROWS; row++) {
        for (size_t column = 0; column + row % 2 < columns; column++) {
            carom_ball_def ball = carom_ball_defaults();
            ball.position = (carom_vec2){(double)(1 + 2 * column + row % 2), 1 + sqrt(3) * (double)row};
            require(carom_add_ball(test->world, &ball, NULL));
        }
    }
    carom_stop_def stop = carom_stop_defaults();
    stop.at_rest = true;
    require(carom_advance_until(test->world, 60, &stop, NULL));
}

/* Builds the indexes, which is no part of an edit. */
static void start(subject *test)
{
    require(carom_advance_by(test->world, 1e-9));
}

/* The frames are so short that only the edits cost time, with whatever they leave for the next advance to do. */
static void edit(subject *test)
{
    carom_world_def settings;
    require(carom_get_world(test->world, &settings));
    for (size_t i = 0; i < EDITS; i++) {
        carom_ball_def def = carom_ball_defaults();
        def.position = (carom_vec2){1 + scramble(i) * (settings.bounds_max.x - 2), settings.bounds_max.y - 2};
        def.radius = 0.5;
        def.name = "visitor";
        carom_ball_id id = CAROM_NO_ID;
        require(carom_add_ball(test->world, &def, &id));
        start(test);
        require(carom_set_ball_velocity(test->world, carom_find_ball(test->world, def.name), 1, 0));
        start(test);
        require(carom_remove_ball(test->world, id));
        start(test);
    }
}

typedef void (*stage)(subject *test);

static const struct growth_case {
    const char *name;
    size_t usual_size;
    stage untimed[5], timed[4]; /* each list ends with NULL */
} CASES[] = {
    {"spawn balls", 10000, {make_box}, {spawn}},
    {"spawn balls at 0.83", 9500, {NULL}, {spawn_densely}},
    {"add named balls one by one", 10000, {make_box}, {add_named_balls}},
    {"run a gas", 10000, {make_box, spawn}, {run}},
    {"run balls on a cloth", 10000, {make_box, spawn, lay_cloth}, {run}},
    {"add and remove walls among balls", 10000, {make_box, spawn}, {add_walls, remove_walls}},
    {"run among walls", 10000, {make_box, add_walls, spawn}, {run}},
    {"spawn and run among long diagonal walls", 300, {make_diagonal_lanes}, {spawn_small, run_ten_seconds}},
    {"run a gas with sizes of 100:1", 10000, {make_gas_with_giants}, {run_ten_seconds}},
    {"load and run a ring of segments", 10000, {make_ring, save_scene}, {load, run_ten_seconds}},
    {"run among turning walls", 1000, {make_box, add_turning_walls, spawn}, {run}},
    {"run among spinners", 1000, {make_box, add_spinners, spawn}, {run}},
    {"add sensors, run, remove them", 10000, {make_box, spawn}, {add_sensors, run, remove_walls}},
    {"pocket balls and read them", 5000, {make_box, spawn, add_pockets}, {run_and_read_pocketed}},
    {"schedule actions in no order, run", 10000, {make_box, spawn}, {schedule, run}},
    {"save a scene", 10000, {make_box, add_walls, add_named_balls, schedule}, {save_scene}},
    {"load a scene", 10000, {make_box, add_walls, add_named_balls, save_scene}, {load}},
    {"save a snapshot", 10000, {make_box, add_walls, add_named_balls, schedule}, {save_snapshot}},
    {"load a snapshot", 10000, {make_box, add_walls, add_named_balls, save_snapshot}, {load}},
    {"trace ten frames", 10000, {make_box, spawn}, {trace}},
    {"edit one ball in a gas", 10000, {make_box, spawn, start}, {edit}},
    {"edit one ball among named ones", 10000, {make_box, add_named_balls, start}, {edit}},
    {"edit one ball over a sleeping pile", 2000, {make_sleeping_pile, start}, {edit}},
};

static void measure(const struct growth_case *chosen, size_t size)
{
    subject test = {.size = size};
    double idle_bytes = resident_bytes("VmRSS:");
    for (const stage *next = chosen->untimed; *next != NULL; next++) {
        (*next)(&test);
    }
    double began = cpu_seconds();
    for (const stage *next = chosen->timed; *next != NULL; next++) {
        (*next)(&test);
    }
    double seconds = cpu_seconds() - began;
    printf("{\"cpu_seconds\": %g, \"peak_bytes\": %g}\n", seconds, resident_bytes("VmHWM:") - idle_bytes);
}

int main(int count, char **arguments)
{
    const size_t case_count = sizeof CASES / sizeof *CASES;
    for (size_t i = 0; i < case_count; i++) {
        if (count == 1) {
            printf("%s\"%s\": %zu%s", i == 0 ? "{" : "", CASES[i].name, CASES[i].usual_size,
                   i + 1 < case_count ? ", " : "}\n");
        } else if (count == 3 && strcmp(arguments[1], CASES[i].name) == 0) {
            measure(&CASES[i], strtoul(arguments[2], NULL, 10));
            return 0;
        }
    }
    if (count != 1) {
        fputs("usage: bench-growth [CASE SIZE]\n", stderr);
    }
    return count == 1 ? 0 : 2;
}
