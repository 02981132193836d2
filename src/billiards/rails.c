/* The cushions, jaws and pockets of a standard table. */
#include "billiards/preset.h"
#include "math/trig.h"
#include "world/wall.h"

enum {
    POCKET_COUNT = 6,
    MOST_WALLS = 6 * POCKET_COUNT
};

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

typedef struct rails {
    const standard_table *table;
    carom_wall_def walls[MOST_WALLS];
    vec2 points[POCKET_COUNT][4];
    size_t count;
} rails;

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
}

static void lay_out(rails *made)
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

carom_status carom_add_rails(carom_world *world, carom_wall_id *first_id)
{
    rails made = {0};
    TRY(crm_find_preset(world, &made.table));
    lay_out(&made);
    wall *first = NULL;
    TRY(crm_add_walls(world, made.walls, made.count, NULL, &first));
    if (first_id != NULL) {
        *first_id = first->id;
    }
    return CAROM_OK;
}
