/* Random ramps, floors and raised walls, with balls thrown among them: none enters anything or gains energy, and copies
 * go on alike. Every third scene has round numbers. */
#include "rig.h"

enum {
    MOST_TRACED = 400
};

static double pick(uint64_t *seed, bool is_round, double low, double high)
{
    double value = draw(seed, low, high);
    return is_round ? round(value / BALL_RADIUS) * BALL_RADIUS : value;
}

static carom_vec2 pick_place(uint64_t *seed, bool is_round)
{
    double x = pick(seed, is_round, 0.04, 0.36);
    return xy(x, pick(seed, is_round, 0.04, 0.36));
}

/* Returns a ball to throw in at its start. */
static carom_ball_def add_random_ramp(carom_world *world, uint64_t *seed, bool is_round)
{
    carom_vec3 points[5];
    carom_vec2 start = pick_place(seed, is_round);
    carom_vec2 place = start;
    double first = is_round ? floor(draw(seed, 0, 4)) * PI / 2 : draw(seed, -PI, PI);
    double heading = first;
    double height = draw(seed, 0, 1) < 0.6 ? 0 : pick(seed, is_round, 0, 0.08);
    for (size_t i = 0; i < LENGTH(points); i++) {
        points[i] = (carom_vec3){place.x, place.y, height};
        place = along(place, polar(1, heading), pick(seed, is_round, 0.08, 0.14));
        heading += is_round ? floor(draw(seed, -1, 2)) * PI / 2 : draw(seed, -1.5, 1.5);
        height = fmax(height + pick(seed, is_round, -0.015, 0.035), 0);
    }
    carom_ramp_def def = carom_ramp_defaults();
    def.points = points;
    def.point_count = (size_t)draw(seed, 2, 6);
    def.width = is_round ? BALL_RADIUS * floor(draw(seed, 2, 4)) : draw(seed, 0.03, 0.05);
    def.bend = draw(seed, 0, 1) < 0.5 ? 0 : 1;
    def.wire_spacing = draw(seed, 0, 1) < 0.4 ? 0.0205 : 0;
    def.covered = draw(seed, 0, 1) < 0.3;
    def.wall_height = def.covered || draw(seed, 0, 1) < 0.7 ? CAROM_INHERIT : pick(seed, is_round, 0, 0.03);
    assert_ok(carom_add_ramp(world, &def, NULL));
    carom_ball_def ball = pinball(start, polar(draw(seed, 0, 3), first));
    ball.height = points[0].z + (points[0].z > 0 ? 0.002 : 0);
    return ball;
}

static void add_random_floor(carom_world *world, uint64_t *seed, bool is_round)
{
    carom_vec2 corner = pick_place(seed, is_round);
    carom_vec2 corners[4];
    carom_wall_def shapes[] = {
        rectangle(corners, corner, along(corner, xy(1, 1), 10 * BALL_RADIUS)),
        round_wall(CAROM_WALL_CIRCLE, along(corner, xy(1, 1), 4 * BALL_RADIUS), pick(seed, is_round, 0.008, 0.03))};
    double elevation = pick(seed, is_round, 0.01, 0.06);
    for (size_t i = 0; i < LENGTH(shapes); i++) {
        carom_zone zone = carom_zone_defaults();
        zone.floor = i == 0;
        zone.hole = i == 1;
        shapes[i].elevation = elevation;
        add_zone(world, shapes[i], zone);
    }
    carom_wall_def guide = segment(corner.x, corner.y + 0.02, corner.x + 0.08, corner.y);
    guide.elevation = elevation;
    add_wall(world, guide);
}

static void add_live_parts(carom_world *world, uint64_t *seed)
{
    static const carom_part_type TYPES[] = {CAROM_PART_FLIPPER, CAROM_PART_MAGNET, CAROM_PART_KICKER, CAROM_PART_BUMPER,
                                            CAROM_PART_ROLLOVER};
    for (size_t i = 0; i < LENGTH(TYPES); i++) {
        carom_part_def part = round_part(TYPES[i], xy(0.05 + 0.075 * (double)i, draw(seed, 0.02, 0.2)));
        part.lift = draw(seed, 0, 1.5);
        part.direction = PI / 2;
        carom_wall_id id = add_part(world, part);
        for (int turn = 0; i < 2 && turn < 12; turn++) {
            button(world, id, turn % 2 == 0, 0.3 * turn + draw(seed, 0, 0.3));
        }
    }
    carom_action nudge = carom_action_defaults();
    nudge.type = CAROM_ACTION_NUDGE;
    nudge.nudge = xy(1, 1);
    nudge.time = draw(seed, 0, 3);
    assert_ok(carom_schedule(world, &nudge));
}

static carom_world *random_levels(uint64_t seed)
{
    bool is_round = seed % 3 == 0;
    bool is_live = seed % 2 == 0;
    carom_world_def def = box_def(0.4);
    def.restitution = floor(draw(&seed, 0, 4)) * 0.3;
    def.friction = floor(draw(&seed, 0, 4)) * 0.15;
    def.event_mask = CAROM_EVENTS_ALL;
    carom_world *world = create(def);
    carom_playfield_def field = carom_playfield_defaults();
    field.slope = draw(&seed, 0, 1) < 0.15 ? 0 : field.slope;
    field.roll_friction = draw(&seed, 0, 1) < 0.3 ? 0.005 : 0;
    assert_ok(carom_set_playfield(world, &field));
    add_random_floor(world, &seed, is_round);
    for (int i = 0; i < 3; i++) {
        carom_wall_def post = round_wall(CAROM_WALL_CIRCLE, pick_place(&seed, is_round), 0.006);
        post.height = i == 0 ? pick(&seed, is_round, 0.005, 0.08) : 0;
        add_wall(world, post);
    }
    if (is_live) {
        add_live_parts(world, &seed);
    }
    carom_ball_def thrown[2];
    for (int i = 0; i < 2; i++) {
        thrown[i] = add_random_ramp(world, &seed, is_round);
    }
    for (int i = 0; i < 2; i++) {
        if (carom_add_ball(world, &thrown[i], NULL) == CAROM_NO_ROOM) {
            thrown[i].height = 0.4 + 0.03 * i;
            add_ball(world, thrown[i]);
        }
        carom_vec2 place = pick_place(&seed, is_round);
        carom_ball_def dropped = pinball(place, polar(draw(&seed, 0, 1), is_round ? 0 : draw(&seed, -PI, PI)));
        dropped.height = 0.3 + 0.03 * i;
        add_ball(world, dropped);
    }
    return world;
}

/* From a point to the floor or the wires of a ramp, by sections of its traced line. It is never too little by more than
 * the line is off a bend. */
static double distance_to_ramp(const carom_world *world, carom_wall_id id, carom_vec2 place, double height)
{
    carom_vec3 line[MOST_TRACED];
    carom_ramp_def def;
    size_t count = 0;
    assert_ok(carom_trace_ramp(world, id, line, MOST_TRACED, &count));
    assert_ok(carom_get_ramp(world, id, &def));
    double least = INFINITY;
    for (size_t i = 1; i < count; i++) {
        carom_vec2 span = xy(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y);
        carom_vec2 offset = minus(place, xy(line[i - 1].x, line[i - 1].y));
        double rise = line[i].z - line[i - 1].z;
        double above = height - line[i - 1].z;
        double share = fmin(fmax((dot(offset, span) + above * rise) / (dot(span, span) + rise * rise), 0), 1);
        double aside = fabs(dot(offset, left_of(span))) / norm(span);
        aside = def.wire_spacing > 0 ? aside - def.wire_spacing / 2 : fmax(aside - def.width / 2, 0);
        double ahead = dot(along(offset, span, -share), span) / norm(span);
        least = fmin(least, hypot(hypot(ahead, aside), above - share * rise));
    }
    return least - (def.wire_spacing > 0 ? def.wire_diameter / 2 : 0);
}

static double distance_in_space(const carom_world *world, carom_wall_id id, const carom_ball_def *ball)
{
    carom_wall_def wall = get_wall(world, id);
    double height = ball->height + BALL_RADIUS;
    if (wall.ramp) {
        return distance_to_ramp(world, id, ball->position, height);
    }
    if (wall.zone != NULL && wall.zone->floor) {
        carom_wall_def hole = get_wall(world, id + 1);
        carom_vec2 outside =
            xy(fmax(fmax(wall.points[0].x - ball->position.x, ball->position.x - wall.points[2].x), 0),
               fmax(fmax(wall.points[0].y - ball->position.y, ball->position.y - wall.points[2].y), 0));
        return hypot(fmax(norm(outside), -distance_to_wall(&hole, ball->position)), height - wall.elevation);
    }
    if (wall.zone != NULL || (wall.part != CAROM_PART_NONE && wall.part != CAROM_PART_BUMPER)) {
        return INFINITY;
    }
    double top = wall.elevation + (wall.height > 0 ? wall.height : 2 * BALL_RADIUS);
    return hypot(fmax(distance_to_wall(&wall, ball->position), 0),
                 fmax(fmax(wall.elevation - height, height - top), 0));
}

/* In radii. */
static double overlap_of(const carom_world *world, carom_ball_id id)
{
    carom_ball_def ball = get_ball(world, id);
    double least = fmin(fmin(ball.position.x, 0.4 - ball.position.x), fmin(ball.position.y, 0.4 - ball.position.y));
    for (carom_wall_id wall = 0; wall < carom_next_wall_id(world); wall++) {
        least = fmin(least, distance_in_space(world, wall, &ball));
    }
    return 1 - least / BALL_RADIUS;
}

static bool is_in_kicker(const carom_world *world, carom_ball_id ball)
{
    bool is_near = false;
    for (carom_wall_id id = 0; id < carom_next_wall_id(world); id++) {
        carom_wall_def wall = get_wall(world, id);
        is_near |= wall.part == CAROM_PART_KICKER && distance_to_wall(&wall, get_ball(world, ball).position) < 0;
    }
    return is_near;
}

/* A ball may start inside something that leaves it no way out, and a kicker may pull it there. It is judged once clear.
 */
static void throw_at_random(uint64_t seed)
{
    carom_world *world = random_levels(seed);
    bool is_clear[4] = {false};
    bool are_apart = false;
    double least_energy = INFINITY;
    for (int step = 1; step <= 400; step++) {
        advance(world, step * 0.01);
        bool all_clear = true;
        for (carom_ball_id id = 0; id < 4; id++) {
            double overlap = overlap_of(world, id);
            is_clear[id] = (is_clear[id] || overlap < 0.01) && !is_in_kicker(world, id);
            all_clear &= is_clear[id];
            if (is_clear[id] && !(overlap < 0.1)) {
                fail_msg("at %.17g ball %d is %g radii deep", carom_time(world), (int)id, overlap);
            }
        }
        double energy = measure(world).energy / (BALL_MASS * 9.81 * BALL_RADIUS); /* as a height, in radii */
        if (seed % 2 != 0 && energy > least_energy + 0.1) {
            fail_msg("at %.17g the energy has risen by %g radii", carom_time(world), energy - least_energy);
        }
        least_energy = all_clear ? fmin(least_energy, energy) : INFINITY;
        are_apart = all_clear && (are_apart || carom_max_overlap(world) < 0.01);
        assert_between(carom_max_overlap(world), 0, are_apart ? 0.1 : 2);
        count_events(world, CAROM_EVENTS_ALL);
    }
    carom_destroy_world(world);
}

TEST(no_ball_enters_anything_or_gains_energy)
{
    for_each_seed(CASES(60, 12), throw_at_random);
}

static void copy_at_random(uint64_t seed)
{
    carom_world *world = random_levels(seed);
    check_copies(world, seed, 3);
    carom_destroy_world(world);
}

TEST(slices_clones_and_snapshots_change_no_bit)
{
    for_each_seed(CASES(24, 6), copy_at_random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(no_ball_enters_anything_or_gains_energy, report_seed),
        cmocka_unit_test_teardown(slices_clones_and_snapshots_change_no_bit, report_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
