#include "random_shot.h"

typedef struct maker {
    uint64_t seed;
    random_shot shot;
    carom_table_layout layout;
} maker;

const char *shot_kind_name(shot_kind kind)
{
    static const char *const NAMES[] = {"break", "open", "frozen", "line", "unequal", "golf", "slope"};
    return NAMES[kind];
}

static bool chance(maker *make, double share)
{
    return draw(&make->seed, 0, 1) < share;
}

static carom_vec2 any_direction(maker *make)
{
    return polar(1, draw(&make->seed, -PI, PI));
}

static carom_vec2 anywhere(maker *make)
{
    double x = draw(&make->seed, 0, make->shot.area.x);
    return xy(x, draw(&make->seed, 0, make->shot.area.y));
}

static carom_ball_def new_ball(maker *make)
{
    carom_ball_def ball = ball_of(make->layout.ball_radius, make->layout.ball_mass, anywhere(make), xy(0, 0));
    if (make->shot.kind == SHOT_UNEQUAL) {
        ball.radius *= draw_scale(&make->seed, 0.5, 2);
        ball.mass *= draw_scale(&make->seed, 0.2, 5);
        ball.puck = chance(make, 0.3);
        ball.inertia = ball.puck ? 0.5 : chance(make, 0.2) ? 2.0 / 3 : 0.4;
    }
    return ball;
}

/* The world refuses a ball that overlaps anything. */
static bool try_ball(maker *make, carom_ball_def ball)
{
    carom_vec2 place = ball.position;
    return place.x > 0 && place.y > 0 && place.x < make->shot.area.x && place.y < make->shot.area.y &&
           carom_add_ball(make->shot.world, &ball, NULL) == CAROM_OK;
}

static carom_ball_def any_ball(maker *make)
{
    return get_ball(make->shot.world, (carom_ball_id)pick(&make->seed, carom_ball_count(make->shot.world)));
}

static void scatter(maker *make, size_t count, double frozen_share)
{
    while (carom_ball_count(make->shot.world) < count) {
        carom_ball_def ball = new_ball(make);
        bool is_frozen = chance(make, frozen_share);
        if (is_frozen && carom_ball_count(make->shot.world) > 0 && chance(make, 0.7)) {
            carom_ball_def other = any_ball(make);
            double angle = chance(make, 0.6) ? 30 * DEGREE * (double)pick(&make->seed, 12) : draw(&make->seed, -PI, PI);
            ball.position = along(other.position, polar(1, angle), ball.radius + other.radius);
        } else if (is_frozen && chance(make, 0.5)) {
            ball.position.x = chance(make, 0.5) ? ball.radius : make->shot.area.x - ball.radius;
        } else if (is_frozen) {
            ball.position.y = chance(make, 0.5) ? ball.radius : make->shot.area.y - ball.radius;
        }
        try_ball(make, ball);
    }
}

/* At a ball, full or cut; along an axis; or anywhere. */
static void take_aim(maker *make)
{
    carom_ball_def cue_ball = get_ball(make->shot.world, 0);
    carom_ball_def target = any_ball(make);
    double missed_by = chance(make, 0.4) ? 0 : draw(&make->seed, 0, 2 * target.radius);
    carom_vec2 miss = times(any_direction(make), missed_by);
    make->shot.strike.aim = chance(make, 0.1)   ? PI / 2 * (double)pick(&make->seed, 4)
                            : chance(make, 0.1) ? draw(&make->seed, -PI, PI)
                                                : bearing(minus(along(target.position, miss, 1), cue_ball.position));
}

static void set_up_break(maker *make, carom_table_preset preset)
{
    carom_game game = preset == CAROM_TABLE_SNOOKER         ? CAROM_GAME_SNOOKER
                      : preset == CAROM_TABLE_THREE_CUSHION ? CAROM_GAME_THREE_CUSHION
                                                            : (carom_game)pick(&make->seed, 2);
    double gap = chance(make, 0.4) ? 0 : draw_scale(&make->seed, 1e-10, 0.1);
    uint64_t seed = make->seed;
    add_rack(make->shot.world, chance(make, 0.1) ? (carom_game)pick(&make->seed, 4) : game, seed, gap);
    take_aim(make);
    if (chance(make, 0.3)) {
        make->shot.strike.aim = PI / 2;
    }
}

static void set_up_line(maker *make)
{
    double radius = make->layout.ball_radius;
    size_t count = 2 + pick(&make->seed, 6);
    carom_ball_def ball = new_ball(make);
    ball.position.x = chance(make, 0.3) ? radius : draw(&make->seed, 0.15, make->shot.area.x - 0.15);
    ball.position.y = make->shot.area.y - radius - (ball.position.x > radius && chance(make, 0.6) ? 0 : 0.2);
    double gap = chance(make, 0.7) ? 0 : draw_scale(&make->seed, 1e-12, 1e-2);
    double run_up = chance(make, 0.3) ? 0 : draw_scale(&make->seed, 1e-4, 0.15);
    ball.position.y -= run_up + (double)(count - 1) * (2 * radius + gap);
    for (size_t i = 0; i < count; i++) {
        assert_true(try_ball(make, ball));
        ball.position.y += 2 * radius + gap + (i == 0 ? run_up : 0);
    }
    make->shot.strike.aim = PI / 2;
    make->shot.strike.side *= chance(make, 0.3);
}

static void set_up_course(maker *make)
{
    carom_world *world = make->shot.world;
    carom_vec2 area = make->shot.area;
    if (chance(make, 0.5)) { /* a round end, which the sides meet at a tangent */
        carom_wall_def end = round_wall(CAROM_WALL_ARC, xy(area.x / 2, area.y - area.x / 2), area.x / 2);
        end.to_angle = PI;
        add_wall(world, end);
    }
    for (size_t left = 1 + pick(&make->seed, 8); left > 0; left--) {
        carom_vec2 center = anywhere(make);
        carom_wall_def wall = round_wall((carom_wall_shape)pick(&make->seed, CAROM_WALL_CAPSULE), center, 0);
        wall.radius = draw_scale(&make->seed, 0.01, wall.shape == CAROM_WALL_CIRCLE ? 0.15 : 0.7);
        wall.from_angle = draw(&make->seed, -PI, PI);
        wall.to_angle = wall.from_angle + draw(&make->seed, 0.3, 5.5);
        wall.thickness = chance(make, 0.3) ? 0.01 : 0;
        wall.from = wall.center;
        wall.to = along(wall.from, any_direction(make), 0.4);
        carom_vec2 points[] = {wall.from, wall.to, along(wall.to, any_direction(make), 0.4)};
        wall.points = points;
        wall.point_count = LENGTH(points);
        add_wall(world, wall);
    }
    carom_wall_def hole = round_wall(CAROM_WALL_CIRCLE, anywhere(make), 0.054);
    hole.pocket = true;
    add_wall(world, hole);
    scatter(make, 1 + pick(&make->seed, 4), 0.3);
    take_aim(make);
}

static carom_strike any_strike(maker *make, double most_offset)
{
    double offset = chance(make, 0.2) ? 0 : chance(make, 0.3) ? most_offset : draw(&make->seed, 0, most_offset);
    carom_vec2 tip = times(chance(make, 0.3) ? xy(0, chance(make, 0.7) ? 1 : -1) : any_direction(make), offset);
    double speed = chance(make, 0.7) ? draw(&make->seed, 0.3, 10) : draw_scale(&make->seed, 0.003, 30);
    carom_strike cue = stroke(speed, 0, tip.x, tip.y);
    cue.elevation = chance(make, 0.5) ? 0 : chance(make, 0.1) ? PI / 2 : draw(&make->seed, 0, PI / 2);
    return cue;
}

/* Half the time the usual value, and else one of the ends of a range or a value between them. */
static void vary(maker *make, double *value, double low, double high)
{
    size_t way = pick(&make->seed, 6);
    *value = way == 0 ? low : way == 1 ? high : way == 2 ? draw(&make->seed, low, high) : *value;
}

static void vary_materials(maker *make, carom_table_def *table)
{
    vary(make, &table->slide_friction, 0.05, 1);
    vary(make, &table->roll_friction, 0.01, 0.2);
    vary(make, &table->ball_restitution, 0, 1);
    vary(make, &table->ball_friction[0], 0, 1);
    vary(make, &table->cushion_restitution, 0, 1);
    vary(make, &table->cushion_friction, 0, 2);
    vary(make, &table->cushion_height, 0.02, 0.06);
}

static random_shot make_shot(uint64_t seed, bool jumps)
{
    maker make = {.seed = stirred(seed), .shot.kind = (shot_kind)(seed % SHOT_KINDS)};
    shot_kind kind = make.shot.kind;
    carom_table_def table = carom_table_defaults((carom_table_preset)(CAROM_TABLE_POOL_7FT + pick(&make.seed, 4)));
    table.jumps = jumps;
    table.cushion_model = chance(&make, 0.35) ? CAROM_CUSHION_HAN : CAROM_CUSHION_MATHAVAN;
    table.max_tip_offset = chance(&make, 0.2) ? 0.9 : 0.5;
    table.cushion_height = kind == SHOT_UNEQUAL && chance(&make, 0.5) ? 0 : table.cushion_height;
    table.roll_friction = kind >= SHOT_GOLF && chance(&make, 0.5) ? 0.06 : table.roll_friction;
    make.shot.is_unusual = seed % 5 == 4;
    if (make.shot.is_unusual) {
        vary_materials(&make, &table);
    }
    make.layout = layout_of(table.preset);
    make.shot.area = make.layout.play_area;
    make.shot.strike = any_strike(&make, table.max_tip_offset);

    carom_world_def def = carom_world_defaults();
    def.on_overlap = CAROM_OVERLAP_ERROR;
    def.bounds = kind >= SHOT_UNEQUAL || (kind != SHOT_BREAK && chance(&make, 0.2)) ? CAROM_BOUNDS_BOX : def.bounds;
    def.bounds_max = make.shot.area;
    double slope = kind == SHOT_SLOPE ? draw_scale(&make.seed, 0.02, 2) : 0;
    def.gravity = times(any_direction(&make), slope);
    make.shot.world = with_table(def, table);
    if (def.bounds != CAROM_BOUNDS_BOX) {
        assert_ok(carom_add_rails(make.shot.world, NULL));
    }
    if (kind == SHOT_BREAK) {
        set_up_break(&make, table.preset);
    } else if (kind == SHOT_LINE) {
        set_up_line(&make);
    } else if (kind >= SHOT_GOLF) {
        set_up_course(&make);
    } else {
        scatter(&make, 2 + pick(&make.seed, 15), kind == SHOT_OPEN ? 0 : kind == SHOT_FROZEN ? 0.95 : 0.5);
        take_aim(&make);
    }
    return make.shot;
}

random_shot make_random_shot(uint64_t seed)
{
    return make_shot(seed, true);
}

random_shot make_flat_shot(uint64_t seed)
{
    return make_shot(seed, false);
}
