#include "parts/rail_layout.h"

#include "math/trig.h"

#include <string.h>

/* Anticlockwise from the origin. */
static const struct pocket_place {
    const char *name;
    vec2 share; /* of the play area */
    vec2 out;
} POCKETS[POCKET_COUNT] = {
    {"bottom left pocket", {0, 0}, {-1, -1}}, {"bottom right pocket", {1, 0}, {1, -1}},
    {"right side pocket", {1, 0.5}, {1, 0}},  {"top right pocket", {1, 1}, {1, 1}},
    {"top left pocket", {0, 1}, {-1, 1}},     {"left side pocket", {0, 0.5}, {-1, 0}},
};

/* One end of a cushion. The rounding runs from `nose` to `face`, and the straight jaw from there to `back`. */
typedef struct jaw {
    vec2 nose, face, back;
    vec2 center;
    double radius;
} jaw;

static bool is_corner(int pocket)
{
    return POCKETS[pocket].out.y != 0;
}

static const pocket_cut *cut_of(const standard_table *table, int pocket)
{
    return is_corner(pocket) ? &table->corner : &table->side;
}

/* Where the lines of the noses meet a pocket's axis. */
static vec2 anchor_of(const standard_table *table, int pocket)
{
    return (vec2){POCKETS[pocket].share.x * table->layout.play_area.x,
                  POCKETS[pocket].share.y * table->layout.play_area.y};
}

/* `towards` runs along the nose to the pocket, and `out` into the rubber. */
static jaw shape_jaw(const standard_table *table, int pocket, vec2 towards, vec2 out)
{
    const pocket_cut *cut = cut_of(table, pocket);
    double depth = table->layout.cushion_width;
    vec2 knuckle =
        vec2_add_scaled(anchor_of(table, pocket), towards, -cut->mouth * (is_corner(pocket) ? sqrt(0.5) : 0.5));
    vec2 turn = crm_direction(cut->jaw_turn * (PI / 180));
    vec2 along = vec2_add_scaled(vec2_scale(towards, turn.x), out, turn.y);
    double tangent = cut->jaw_radius * turn.y / (1 + turn.x);
    jaw made = {.nose = vec2_add_scaled(knuckle, towards, -tangent),
                .face = vec2_add_scaled(knuckle, along, tangent),
                .back = vec2_add_scaled(knuckle, along, depth / turn.y),
                .radius = cut->jaw_radius};
    made.center = vec2_add_scaled(made.nose, out, made.radius);
    if (tangent * turn.y > depth) { /* the cushion ends within the rounding */
        double ahead = sqrt(depth * (2 * made.radius - depth));
        made.face = made.back = vec2_add_scaled(vec2_add_scaled(made.nose, towards, ahead), out, depth);
    }
    return made;
}

static carom_wall_def *new_wall(rails *made, carom_wall_shape shape)
{
    carom_wall_def *def = &made->walls[made->count++];
    *def = carom_wall_defaults();
    def->shape = shape;
    return def;
}

static void add_segment(rails *made, vec2 from, vec2 to)
{
    if (!vec2_equal(from, to)) {
        carom_wall_def *def = new_wall(made, CAROM_WALL_SEGMENT);
        def->from = from;
        def->to = to;
    }
}

static void add_rounding(rails *made, const jaw *end, vec2 from, vec2 to)
{
    carom_wall_def *def = new_wall(made, CAROM_WALL_ARC);
    def->center = end->center;
    def->radius = end->radius;
    def->from_angle = crm_angle_of(vec2_sub(from, end->center));
    def->to_angle = def->from_angle + crm_wrap_angle(crm_angle_of(vec2_sub(to, end->center)) - def->from_angle);
}

/* The cushion from a pocket to the next. */
static void add_cushion(rails *made, int pocket)
{
    int next = (pocket + 1) % POCKET_COUNT;
    vec2 span = vec2_sub(POCKETS[next].share, POCKETS[pocket].share);
    vec2 along = vec2_scale(span, 1 / vec2_taxicab(span));
    vec2 out = vec2_negate(vec2_perp(along));
    jaw first = shape_jaw(made->table, pocket, vec2_negate(along), out);
    jaw last = shape_jaw(made->table, next, along, out);
    memcpy(made->throats[next], (vec2[]){last.nose, last.face, last.back}, THROAT_HOLE * sizeof(vec2));
    memcpy(&made->throats[pocket][THROAT_HOLE + 1], (vec2[]){first.back, first.face, first.nose},
           THROAT_HOLE * sizeof(vec2));
    if (first.radius == 0) {
        carom_wall_def *def = new_wall(made, CAROM_WALL_CHAIN);
        vec2 points[] = {first.back, first.nose, last.nose, last.back};
        def->points = memcpy(made->points[pocket], points, sizeof points);
        def->point_count = 4;
        return;
    }
    add_segment(made, first.back, first.face);
    add_rounding(made, &first, first.nose, first.face);
    add_segment(made, first.nose, last.nose);
    add_rounding(made, &last, last.face, last.nose);
    add_segment(made, last.face, last.back);
}

static void add_hole(rails *made, int pocket)
{
    const pocket_cut *cut = cut_of(made->table, pocket);
    double distance = cut->shelf + cut->hole_radius - (is_corner(pocket) ? cut->mouth / 2 : 0);
    carom_wall_def *def = new_wall(made, CAROM_WALL_CIRCLE);
    def->center = vec2_add_scaled(anchor_of(made->table, pocket), POCKETS[pocket].out,
                                  distance / vec2_length(POCKETS[pocket].out));
    def->radius = cut->hole_radius;
    def->pocket = true;
    def->name = POCKETS[pocket].name;
    made->throats[pocket][THROAT_HOLE] = def->center;
}

void crm_lay_out_rails(rails *made)
{
    if (made->table->corner.mouth == 0) {
        static const int CORNERS[] = {0, 1, 3, 4, 0};
        for (int i = 0; i < 4; i++) {
            add_segment(made, anchor_of(made->table, CORNERS[i]), anchor_of(made->table, CORNERS[i + 1]));
        }
        return;
    }
    for (int pocket = 0; pocket < POCKET_COUNT; pocket++) {
        add_cushion(made, pocket);
    }
    for (int pocket = 0; pocket < POCKET_COUNT; pocket++) {
        add_hole(made, pocket);
    }
}

static bool is_same_cushion(const carom_wall_def *rail, const carom_wall_def *other)
{
    bool is_posed = vec2_taxicab(other->offset) != 0 || other->angle != 0;
    bool moves = vec2_taxicab(other->velocity) != 0 || other->spin != 0;
    return !is_posed && !moves && rail->shape == other->shape && vec2_equal(rail->from, other->from) &&
           vec2_equal(rail->to, other->to) && vec2_equal(rail->center, other->center) &&
           rail->point_count == other->point_count &&
           (rail->point_count == 0 || vec2_equal(rail->points[0], other->points[0]));
}

static bool has_every_cushion(const carom_world *world, const rails *made)
{
    bool is_there = true;
    for (size_t rail = 0; is_there && rail < made->count && !made->walls[rail].pocket; rail++) {
        is_there = false;
        for (size_t i = 1; !is_there && i < world->walls.count; i++) {
            const wall *other = &world->walls.items[i];
            is_there = !other->removed && is_same_cushion(&made->walls[rail], &other->def);
        }
    }
    return is_there;
}

/* A ray from inside crosses the outline an odd number of times. */
static bool is_in_throat(const vec2 *outline, vec2 point)
{
    bool is_inside = false;
    for (int i = 0; i < THROAT_POINTS; i++) {
        vec2 from = outline[i];
        vec2 to = outline[(i + 1) % THROAT_POINTS];
        if ((from.y > point.y) != (to.y > point.y)) {
            is_inside ^= point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
        }
    }
    return is_inside;
}

static bool is_in_a_pocket(const rails *made, vec2 point)
{
    for (int pocket = 0; pocket < POCKET_COUNT && made->table->corner.mouth > 0; pocket++) {
        const vec2 *throat = made->throats[pocket];
        /* A pocketed ball is on the very rim, give or take rounding. */
        double reach = cut_of(made->table, pocket)->hole_radius * (1 + POCKET_RIM_ROUNDING);
        if (vec2_length(vec2_sub(point, throat[THROAT_HOLE])) <= reach || is_in_throat(throat, point)) {
            return true;
        }
    }
    return false;
}

bool crm_is_behind_rails(const carom_world *world, vec2 point)
{
    const standard_table *table = crm_preset_of(world);
    if (table == NULL ||
        (point.x > 0 && point.x < table->layout.play_area.x && point.y > 0 && point.y < table->layout.play_area.y)) {
        return false;
    }
    rails made = {.table = table};
    crm_lay_out_rails(&made);
    return !is_in_a_pocket(&made, point) && has_every_cushion(world, &made);
}
