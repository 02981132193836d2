/* The least elevation at which a cue fits. The cue is a cone whose axis goes through the point that the tip touches.
 * Raising it turns it about the ball's centre, so each obstacle blocks one range of elevations. */
#include "billiards/billiards.h"
#include "detect/images.h"
#include "world/cast_shapes.h"

/* In radii of the ball. Beside a pool ball: 1.47 m long, with a radius of 6.5 mm at the tip and 15 mm at the butt. */
#define CUE_LENGTH 51.4
#define TIP_RADIUS 0.2275
#define BUTT_RADIUS 0.525
#define TAPER ((BUTT_RADIUS - TIP_RADIUS) / CUE_LENGTH)

/* In radii: a rail's top over its nose, 4 mm on a pool table. */
#define RAIL_OVER_NOSE 0.14

/* Lines along the cue's underside, 20 degrees apart round it, by their offset across it in its own radii. A wall is
 * judged where each of them crosses it, which misses at most 1.5% of that radius. */
static const double UNDERSIDE[] = {-0.985, -0.866, -0.643, -0.342, 0, 0.342, 0.643, 0.866, 0.985};

typedef struct cue_pose {
    const carom_world *world;
    uint32_t slot;
    double radius, level; /* of the struck ball, and the height of its centre */
    vec2 center, back;    /* the second is unit, towards the butt */
    double side, top;     /* of the axis from the centre: along vec2_perp(back), and up */
    double tip, butt;     /* from the centre, along the axis */
} cue_pose;

typedef struct elevations {
    double low, high;
} elevations;

static double thickness_at(const cue_pose *cue, double along)
{
    return TIP_RADIUS * cue->radius + TAPER * (along - cue->tip);
}

static double arcsine(double sine)
{
    sine = clamp(sine, -1, 1);
    return crm_angle_of((vec2){sqrt(1 - sine * sine), sine});
}

/* Those at which the cue would cut a sphere, which is `offset` from the ball in the plane, with its centre at `level`.
 */
static elevations blocked_by(const cue_pose *cue, vec2 offset, double level, double radius)
{
    vec2 upright = {vec2_dot(offset, cue->back), level - cue->level};
    double distance = vec2_length(upright);
    double across = vec2_cross(cue->back, offset) - cue->side;
    double reach = radius + thickness_at(cue, distance);
    if (fabs(across) >= reach || distance - radius > cue->butt || distance == 0) {
        return (elevations){0, 0};
    }
    double half_width = sqrt(reach * reach - across * across);
    double bearing = crm_angle_of(upright);
    return (elevations){bearing - arcsine((half_width + cue->top) / distance),
                        bearing + arcsine((half_width - cue->top) / distance)};
}

/* The far rim of a pocket, where the rail goes on behind it. */
static double distance_to_rim(cast_line line, const wall_piece *hole)
{
    vec2 place = vec2_unrotate(vec2_sub(hole->center, line.from), line.direction);
    double squared = hole->padding * hole->padding - place.y * place.y;
    return squared > 0 ? place.x + sqrt(squared) : INFINITY;
}

static double elevation_over_piece(const cue_pose *cue, const wall *owner, const wall_piece *piece)
{
    vec2 turn;
    vec2 center = crm_path_on_wall(owner, (path){.position = cue->center}, cue->world->clock.now, &turn).position;
    vec2 back = vec2_unrotate(cue->back, turn);
    if (piece->shape != PIECE_SIDE) {
        box extent = crm_piece_box(piece);
        vec2 middle = vec2_unrotate(vec2_sub(vec2_midpoint(extent.min, extent.max), center), back);
        double reach = 0.5 * vec2_length(box_size(extent)) + BUTT_RADIUS * cue->radius;
        if (fabs(middle.y - cue->side) > reach || middle.x < -reach || middle.x > cue->butt + reach) {
            return 0;
        }
    }
    double top = top_of_walls(cue->world, cue->slot) + RAIL_OVER_NOSE * cue->radius;
    double least = 0;
    for (size_t i = 0; i < sizeof UNDERSIDE / sizeof *UNDERSIDE; i++) {
        vec2 start = {0, cue->side + UNDERSIDE[i] * thickness_at(cue, 0)};
        vec2 heading = {1, UNDERSIDE[i] * TAPER};
        heading = vec2_scale(heading, 1 / vec2_length(heading));
        cast_line line = {vec2_add(center, vec2_rotate(start, back)), vec2_rotate(heading, back), 0};
        double distance =
            piece->role == ROLE_POCKET ? distance_to_rim(line, piece) : crm_cast_at_piece(line, owner, piece).distance;
        if (distance > 0 && distance < cue->butt) {
            vec2 offset = vec2_rotate(vec2_add_scaled(start, heading, distance), cue->back);
            least = greater(least, blocked_by(cue, offset, top, 0).high);
        }
    }
    return least;
}

static double elevation_over_table(const cue_pose *cue)
{
    const carom_world *world = cue->world;
    /* The rim of the butt must be off the cloth. */
    double drop = BUTT_RADIUS * cue->radius - cue->top;
    double least =
        greater(0, crm_angle_of((vec2){cue->butt, drop}) - arcsine(cue->level / vec2_length((vec2){cue->butt, drop})));
    for (size_t i = world->derived.boxed ? 0 : SIDE_COUNT; i < world->pieces.count; i++) {
        const wall_piece *piece = &world->pieces.items[i];
        const wall *owner = &world->walls.items[piece->wall];
        bool has_rim = piece->role == ROLE_POCKET && piece->shape == PIECE_DISC && crm_preset_of(world) != NULL;
        bool is_met = i < SIDE_COUNT || layers_meet(world->details[cue->slot].layering, wall_layering(owner));
        if (!owner->removed && is_met && (piece->role == ROLE_SOLID || has_rim)) {
            least = greater(least, elevation_over_piece(cue, owner, piece));
        }
    }
    return least;
}

/* Lifting the cue over one ball may put it into another, under whose side it had passed. */
static double elevation_over_balls(const cue_pose *cue, double least)
{
    const carom_world *world = cue->world;
    for (double before = -1; least > before;) {
        before = least;
        for (uint32_t slot = 0; next_live_ball(world, &slot);) {
            if (slot != cue->slot && layers_meet(world->details[cue->slot].layering, world->details[slot].layering)) {
                double radius = ball_radius(world, slot);
                vec2 offset = shortest_offset(world, cue->center, ball_place(world, slot));
                elevations blocked = blocked_by(cue, offset, radius + ball_height(world, slot), radius);
                least = blocked.low < least ? greater(least, blocked.high) : least;
            }
        }
    }
    return least;
}

carom_status carom_least_elevation(const carom_world *world, carom_ball_id id, const carom_strike *strike,
                                   double *elevation)
{
    cue_pose cue = {.world = world};
    TRY(carom_check_strike(world, strike));
    TRY(crm_find_slot(world, id, &cue.slot));
    REQUIRE(elevation);
    cue.radius = ball_radius(world, cue.slot);
    cue.level = cue.radius + ball_height(world, cue.slot);
    cue.center = ball_place(world, cue.slot);
    cue.back = vec2_negate(crm_direction(strike->aim));
    cue.side = strike->side * cue.radius;
    cue.top = strike->top * cue.radius;
    cue.tip = cue.radius * sqrt(1 - strike->side * strike->side - strike->top * strike->top);
    cue.butt = cue.tip + CUE_LENGTH * cue.radius;
    double least = elevation_over_balls(&cue, elevation_over_table(&cue));
    if (least > PI / 2) {
        return crm_fail(CAROM_NO_ROOM, "the cue does not fit at any elevation with this aim, side and top");
    }
    *elevation = least;
    return CAROM_OK;
}
