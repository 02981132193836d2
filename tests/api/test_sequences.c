/* Random sequences of calls. Whatever they do, a refusal changes nothing, the state stays sound, and a snapshot goes on
 * as the world does. $CAROM_SEQUENCES sets how many to run. */
#include "fixture.h"

static const double SIDE = 24;

static bool chance(uint64_t *seed, double probability)
{
    return draw(seed, 0, 1) < probability;
}

static carom_vec2 draw_point(uint64_t *seed, double low, double high)
{
    double x = draw(seed, low, high);
    return (carom_vec2){x, draw(seed, low, high)};
}

static carom_ball_def draw_ball(uint64_t *seed)
{
    carom_ball_def def = carom_ball_defaults();
    def.position = draw_point(seed, 0, SIDE);
    def.velocity = draw_point(seed, -20, 20);
    def.radius = draw(seed, 0.2, 2);
    def.mass = draw(seed, 0.2, 10);
    def.layers = chance(seed, 0.1) ? 2 : 1;
    def.collides_with = chance(seed, 0.1) ? 1 : CAROM_ALL_LAYERS;
    def.name = chance(seed, 0.2) ? "it" : NULL;
    return def;
}

static carom_wall_def draw_wall(uint64_t *seed, carom_vec2 points[3])
{
    carom_wall_def def = carom_wall_defaults();
    for (int i = 0; i < 3; i++) {
        points[i] = draw_point(seed, 0, SIDE);
    }
    def.shape = (carom_wall_shape)(int)draw(seed, 0, CAROM_WALL_RING + 1);
    def.from = def.center = points[0];
    def.to = points[1];
    def.points = points;
    def.point_count = 3;
    def.radius = draw(seed, 0.3, 4);
    def.to_angle = draw(seed, 0.5, 6);
    def.thickness = chance(seed, 0.3) ? 0.5 : 0;
    def.sensor = chance(seed, 0.15);
    def.one_way = chance(seed, 0.15);
    def.spin = chance(seed, 0.2) ? draw(seed, -2, 2) : 0;
    def.velocity = chance(seed, 0.2) ? draw_point(seed, -3, 3) : def.velocity;
    def.name = chance(seed, 0.2) ? "it" : NULL;
    return def;
}

static carom_status change_something(carom_world *world, uint64_t seed, bool elastic)
{
    carom_vec2 points[3];
    carom_ball_def ball = draw_ball(&seed);
    carom_wall_def wall = draw_wall(&seed, points);
    carom_action action = carom_action_defaults();
    action.type =
        (carom_action_type)(int)draw(&seed, 0, elastic ? CAROM_ACTION_SET_GRAVITY : CAROM_ACTION_SET_GRAVITY + 1);
    bool on_wall = action.type >= CAROM_ACTION_ADD_WALL;
    action.id = (int64_t)draw(&seed, 0, (double)(on_wall ? carom_next_wall_id(world) : carom_next_ball_id(world)));
    action.fields = (uint32_t)draw(&seed, 0, 2.0 * (on_wall ? CAROM_WALL_NAME : CAROM_BALL_NAME));
    action.ball = &ball;
    action.wall = &wall;
    action.gravity = draw_point(&seed, -20, 20);
    action.time = carom_time(world) + draw(&seed, 0, 0.5);
    return chance(&seed, 0.2) ? carom_schedule(world, &action) : carom_apply_action(world, &action, NULL);
}

static void advance_past_failed_actions(carom_world *world, double time)
{
    carom_status status = CAROM_ACTION_FAILED;
    while (status == CAROM_ACTION_FAILED) {
        status = carom_advance_to(world, time);
    }
    assert_ok(status);
}

static bool is_sound(const carom_world *world, carom_bounds bounds)
{
    for (carom_ball_id id = 0; id < carom_next_ball_id(world); id++) {
        carom_ball_def ball;
        if (carom_get_ball(world, id, &ball) == CAROM_OK) {
            double reach = fmax(fabs(ball.position.x - SIDE / 2), fabs(ball.position.y - SIDE / 2));
            if (!isfinite(ball.position.x + ball.position.y + ball.velocity.x + ball.velocity.y + ball.spin.z) ||
                (bounds != CAROM_BOUNDS_OPEN && reach > SIDE / 2)) {
                return false;
            }
        }
    }
    return true;
}

/* Returns what went wrong, or NULL. */
static const char *take_turn(carom_world *world, carom_bounds bounds, uint64_t *seed, bool elastic)
{
    saved_world before = save(world);
    carom_world *copy = NULL;
    assert_ok(carom_create_world_from_snapshot(before.bytes, before.size, NULL, &copy));
    uint64_t choice = (uint64_t)draw(seed, 0, 0x1p52);
    carom_status status = change_something(world, choice, elastic);
    bool unchanged = is_still(world, before);
    bool agreed = change_something(copy, choice, elastic) == status;

    double now = carom_time(world);
    double duration = chance(seed, 0.3) ? 0 : draw(seed, 0, 0.3);
    advance_past_failed_actions(world, now + duration);
    advance_past_failed_actions(copy, now + duration / 3);
    advance_past_failed_actions(copy, now + duration);
    agreed = agreed && carom_hash(world) == carom_hash(copy);
    carom_destroy_world(copy);
    if (status != CAROM_OK && !unchanged) {
        return "a refusal changed the world";
    }
    return !is_sound(world, bounds) ? "a ball is lost" : !agreed ? "the snapshot went another way" : NULL;
}

static void run_sequences(bool elastic)
{
    const char *wanted = getenv("CAROM_SEQUENCES");
    int faults = 0;
    for (uint64_t sequence = 0; sequence < (wanted != NULL ? strtoull(wanted, NULL, 10) : CASES(10, 5)); sequence++) {
        uint64_t seed = sequence;
        carom_world_def def = box_def(SIDE);
        def.restitution = elastic ? 1 : 0.4;
        def.friction = elastic ? 0 : 0.3;
        def.gravity.y = elastic ? 0 : -20;
        def.on_overlap = sequence % 5 == 4 ? CAROM_OVERLAP_ERROR : CAROM_OVERLAP_SEPARATE;
        carom_world *world = create(def);
        spawn_gas(world, 40, sequence);
        def.bounds = (carom_bounds)(sequence % 4 == 3 ? CAROM_BOUNDS_BOX : sequence % 4);
        assert_ok(carom_set_world(world, &def));
        const char *fault = NULL;
        for (int turn = 0; turn < 60 && fault == NULL; turn++) {
            fault = take_turn(world, def.bounds, &seed, elastic);
            if (fault != NULL) {
                print_error("sequence %d, turn %d: %s\n", (int)sequence, turn, fault);
                faults++;
            }
        }
        carom_destroy_world(world);
    }
    assert_int_equal(faults, 0);
}

TEST(in_a_gas)
{
    run_sequences(true);
}

TEST(in_a_pile)
{
    run_sequences(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_gas),
        cmocka_unit_test(in_a_pile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
