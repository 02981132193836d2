#include "games/player/pockets.h"

#include "games/match/refusal.h"
#include "games/match/table.h"

#include <carom/advance.h>
#include <carom/world.h>

#define RUN_UP 0.5     /* metres */
#define ROLL_SPEED 1.8 /* m/s: a usual pot's */
#define ROLL_TIME 0.6  /* seconds: enough to rattle in, and too little to come back from another cushion */
#define SCAN_STEP 0.4  /* radii, from one line that is tried to the next */
#define SCAN_STEPS 5   /* to each side */
#define EDGE_HALVINGS 2
#define SIDE_POCKET 2
#define CORNER_POCKET 3

static const double WIDEST_SINES[2] = {0.92, 0.70710678};

static bool is_corner(int pocket)
{
    return pocket % 3 != SIDE_POCKET;
}

point crm_pocket_axis(int pocket)
{
    const double half = sqrt(0.5);
    const point axes[CAROM_MATCH_POCKETS] = {{-half, -half}, {half, -half}, {1, 0},
                                             {half, half},   {-half, half}, {-1, 0}};
    return axes[pocket];
}

typedef struct alley {
    carom_world *world; /* with one ball */
    carom_ball_id ball;
    double radius;
    point mouth, way;
    carom_status status;
} alley;

static bool drops(alley *lane, double offset)
{
    carom_ball_def ball = carom_ball_defaults();
    ball.position = along(lane->mouth, lane->way, -RUN_UP);
    ball.velocity = times(direction_of(along(lane->way, across(lane->way), offset / RUN_UP)), ROLL_SPEED);
    ball.spin = (carom_vec3){-ball.velocity.y / lane->radius, ball.velocity.x / lane->radius, 0};
    carom_world *world = NULL;
    carom_status status = carom_clone_world(lane->world, &world);
    if (status == CAROM_OK) {
        status = carom_set_ball(world, lane->ball, &ball, CAROM_BALL_POSITION | CAROM_BALL_VELOCITY | CAROM_BALL_SPIN);
    }
    bool has_dropped = status == CAROM_OK && carom_advance_by(world, ROLL_TIME) == CAROM_OK &&
                       carom_ball_count(world) < carom_ball_count(lane->world);
    lane->status = status == CAROM_NO_MEMORY ? status : lane->status;
    carom_destroy_world(world);
    return has_dropped;
}

/* From a line that drops, and the step to one that does not. */
static double edge_from(alley *lane, double offset, double step)
{
    for (int i = 0; i < EDGE_HALVINGS; i++) {
        step /= 2;
        offset += drops(lane, offset + step) ? step : 0;
    }
    return offset + step / 2;
}

/* The longest run of lines that drop. */
static opening opening_of(alley *lane)
{
    double step = SCAN_STEP * lane->radius;
    int run = 0;
    int longest = 0;
    int last = 0;
    for (int line = -SCAN_STEPS; line <= SCAN_STEPS; line++) {
        run = drops(lane, line * step) ? run + 1 : 0;
        last = run > longest ? line : last;
        longest = run > longest ? run : longest;
    }
    if (longest == 0) {
        return (opening){0, 0};
    }
    double left = edge_from(lane, last * step, step);
    double right = edge_from(lane, (last - longest + 1) * step, -step);
    return (opening){(left + right) / 2, (left - right) / 2};
}

carom_status crm_survey_pockets(pocket_survey *survey, const carom_match *match, const carom_world *world)
{
    carom_table_layout layout = layout_of(match);
    alley lane = {.radius = layout.ball_radius};
    TRY(carom_clone_world(world, &lane.world));
    FOR_EACH_BALL (ball, match->on_table & ~only(highest_of(match->on_table))) {
        carom_remove_ball(lane.world, carom_find_ball(world, carom_match_ball_name(match->def.game, ball)));
    }
    lane.ball = carom_find_ball(world, carom_match_ball_name(match->def.game, highest_of(match->on_table)));
    for (int pocket = SIDE_POCKET; pocket <= CORNER_POCKET; pocket++) {
        point axis = crm_pocket_axis(pocket);
        lane.mouth = crm_pocket_mouth(&layout, pocket);
        for (int i = 0; i < SURVEYED_ANGLES; i++) {
            double sine = WIDEST_SINES[is_corner(pocket)] * i / (SURVEYED_ANGLES - 1);
            lane.way = along(times(axis, sqrt(1 - sine * sine)), across(axis), sine);
            survey->openings[is_corner(pocket)][i] = opening_of(&lane);
        }
    }
    carom_destroy_world(lane.world);
    return lane.status;
}

opening crm_opening_at(const pocket_survey *survey, int pocket, double sine)
{
    const opening *known = survey->openings[is_corner(pocket)];
    double place = fabs(sine) / WIDEST_SINES[is_corner(pocket)] * (SURVEYED_ANGLES - 1);
    int below = (int)least(place, SURVEYED_ANGLES - 2);
    double share = place - below;
    double middle = known[below].middle + share * (known[below + 1].middle - known[below].middle);
    double half_width = known[below].half_width + share * (known[below + 1].half_width - known[below].half_width);
    return (opening){sine < 0 ? -middle : middle, fabs(sine) > WIDEST_SINES[0] ? 0 : half_width};
}
