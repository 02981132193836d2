#include "draw/rolling_ball.h"

#include "draw/camera.h"
#include "draw/marks.h"
#include "games/cue/ranks.h"

#define COLOR_IVORY 0xfffbf7eaU
#define COLOR_INK 0xff14141aU
#define COLOR_CUE_BALL_SPOT 0xffd5322cU
#define FIRST_STRIPE 9
#define SMALLEST_PATTERNED 3.0 /* radii, in points */
#define SMALLEST_NUMBERED 4.5
#define PATTERN_INSET 0.3 /* points, so that no white shows past the shade at the edge */
#define MOST_CAP_STEPS 32
#define LONGEST_STROKE 24

#define EDGE_ON 0.25        /* the height towards the eye, in radii, below which a digit is too foreshortened to draw */
#define THINNEST_PATCH 1e-3 /* radii by which one must rise over the ball's edge */

/* The radii of round patches, as shares of the ball's. */
#define POLE_SIZE 0.79
#define NUMBER_PATCH_SIZE 0.55
#define SPOT_SIZE 0.17

/* Each digit is one line through points of a grid that is 7 wide and 10 high, given as their x and y. */
static const char *const DIGITS[10] = {
    "39 18 06 03 11 30 51 63 66 58 39",    "17 49 40",    "07 18 39 58 67 55 00 60",
    "08 29 49 58 56 35 54 63 51 40 20 01", "50 59 03 63", "59 19 05 36 55 63 51 30 20 01",
    "49 28 05 03 11 30 51 63 55 36 15 03", "09 69 20",    "35 16 18 39 58 56 35 14 02 11 30 51 62 54 35",
    "20 41 64 66 58 39 18 06 14 33 54 66",
};

/* A direction from the ball's centre, as it is seen. */
typedef struct spoke {
    point flat;
    double height; /* towards the eye */
} spoke;

/* A ball that is being drawn, on the screen. */
typedef struct globe {
    draw_list *list;
    point center;
    double radius;
    spoke right, up, front; /* of its pattern */
} globe;

ball_face face_of(const carom_ball_def *ball, carom_ball_id id)
{
    color paint = ball->color ? ball->color : distinct_color((uint64_t)id);
    return (ball_face){paint, ball_number(ball->name), ball->puck, ball->orientation};
}

static carom_vec3 cross(carom_vec3 first, carom_vec3 second)
{
    return (carom_vec3){first.y * second.z - first.z * second.y, first.z * second.x - first.x * second.z,
                        first.x * second.y - first.y * second.x};
}

/* Where one of the ball's own axes points now. */
static spoke seen(const camera *view, carom_quat turn, point flat, double height)
{
    carom_vec3 axis = {turn.x, turn.y, turn.z};
    carom_vec3 once = cross(axis, (carom_vec3){flat.x, flat.y, height});
    carom_vec3 twice = cross(axis, once);
    point moved = {flat.x + 2 * (turn.w * once.x + twice.x), flat.y + 2 * (turn.w * once.y + twice.y)};
    return (spoke){step_to_screen(view, moved), height + 2 * (turn.w * once.z + twice.z)};
}

static spoke opposite(spoke axis)
{
    return (spoke){times(axis.flat, -1), -axis.height};
}

/* What is in sight of the round patch about `axis`: an ellipse, or a part of one that the ball's edge closes. */
static void draw_patch(const globe *ball, spoke axis, double size, color paint)
{
    double depth = sqrt(1 - size * size);
    double lean = length_of(axis.flat);
    if (depth * axis.height + size * lean <= THINNEST_PATCH) {
        return;
    }
    bool is_whole = depth * axis.height >= size * lean;
    point outwards = direction_of(axis.flat);
    double rim_reach = is_whole ? HALF_TURN : acos(-depth * axis.height / (size * lean));
    int steps = (int)within(6 * sqrt(size * ball->radius), 8, MOST_CAP_STEPS);
    point outline[2 * MOST_CAP_STEPS];
    size_t count = 0;
    for (int step = 0; step < steps; step++) {
        point turn = heading(rim_reach * (2.0 * step / steps - 1));
        point place =
            along(times(outwards, depth * lean - size * axis.height * turn.x), across(outwards), size * turn.y);
        outline[count++] = along(ball->center, place, ball->radius);
    }
    for (int step = 0; step < steps && !is_whole; step++) {
        point turn = heading(acos(fmin(depth / lean, 1)) * (1 - 2.0 * step / steps));
        outline[count++] = along(ball->center, along(times(outwards, turn.x), across(outwards), turn.y), ball->radius);
    }
    draw_polygon(ball->list, outline, count, paint);
}

/* `corner` and `cell` place the digit's grid on the ball's front, in radii. */
static void draw_digit(const globe *ball, int digit, point corner, point cell, double width)
{
    point line[LONGEST_STROKE];
    size_t count = 0;
    for (const char *next = DIGITS[digit];; next += 3) {
        point at = {corner.x + cell.x * (next[0] - '0'), corner.y + cell.y * (next[1] - '0')};
        double out = sqrt(1 - dot(at, at));
        bool shows = at.x * ball->right.height + at.y * ball->up.height + out * ball->front.height > EDGE_ON;
        if (shows) {
            point flat = along(along(times(ball->front.flat, out), ball->right.flat, at.x), ball->up.flat, at.y);
            line[count++] = along(ball->center, flat, ball->radius);
        }
        if (!shows || !next[2]) {
            draw_line(ball->list, line, count, width, COLOR_INK);
            count = 0;
        }
        if (!next[2]) {
            return;
        }
    }
}

static void draw_number(const globe *ball, int number)
{
    draw_patch(ball, ball->front, NUMBER_PATCH_SIZE, COLOR_IVORY);
    if (ball->radius < SMALLEST_NUMBERED) {
        return;
    }
    double width = ball->radius * (number < 10 ? 0.115 : 0.1) * (0.55 + 0.45 * fmax(ball->front.height, 0));
    if (number < 10) {
        draw_digit(ball, number, (point){-0.18, -0.29}, (point){0.06, 0.064}, width);
        return;
    }
    const point cell = {0.047, 0.056};
    draw_digit(ball, number / 10, (point){-0.37, -0.25}, cell, width);
    draw_digit(ball, number % 10, (point){number < 20 ? 0.01 : 0.08, -0.25}, cell, width);
}

static color spot_color(color paint)
{
    bool is_white = channel_of(paint, RED) > 200 && channel_of(paint, GREEN) > 200 && channel_of(paint, BLUE) > 180;
    return is_white ? COLOR_CUE_BALL_SPOT : mixed(paint, ink_on(paint), 0.24);
}

/* Half of the pattern. The other half is the same, on the far side. */
static void draw_half(const globe *ball, const ball_face *face)
{
    if (face->number > 0) {
        draw_number(ball, face->number);
        return;
    }
    color paint = spot_color(face->paint);
    draw_patch(ball, ball->front, SPOT_SIZE, paint);
    draw_patch(ball, ball->right, SPOT_SIZE, paint);
}

static void draw_puck(const globe *puck, color paint)
{
    draw_list *list = puck->list;
    double radius = puck->radius;
    color groove = mixed(paint, ink_on(paint), 0.3);
    draw_disc(list, puck->center, radius, mixed(paint, COLOR_BLACK, 0.4));
    draw_disc(list, puck->center, 0.92 * radius, paint);
    draw_ring(list, puck->center, 0.68 * radius, 0.07 * radius, groove);
    draw_disc(list, puck->center, 0.14 * radius, groove);
    for (int side = -1; side <= 1; side += 2) {
        draw_disc(list, along(puck->center, puck->right.flat, 0.42 * side * radius), 0.08 * radius, groove);
    }
    draw_arc(list, puck->center, 0.83 * radius, 3.2, 1.5, 0.1 * radius, faded(COLOR_WHITE, 0.4));
}

void draw_rolling_ball(draw_list *list, point center, double radius, const ball_face *face, bool turned)
{
    if (radius < SMALLEST_PATTERNED || !touches(list->clip, square_around(center, radius))) {
        draw_ball(list, center, radius, (drawn_ball){.paint = face->paint});
        return;
    }
    camera view = {.scale = 1, .turned = turned};
    point right = step_to_world(&view, (point){1, 0});
    globe ball = {list,
                  center,
                  radius,
                  seen(&view, face->orientation, right, 0),
                  seen(&view, face->orientation, across(right), 0),
                  seen(&view, face->orientation, (point){0, 0}, 1)};
    if (face->is_puck) {
        draw_puck(&ball, face->paint);
        return;
    }
    draw_disc(list, center, radius, face->paint);
    ball.radius -= PATTERN_INSET;
    for (int side = 0; side < 2; side++) {
        spoke pole = side ? opposite(ball.up) : ball.up;
        if (face->number >= FIRST_STRIPE) {
            draw_patch(&ball, pole, POLE_SIZE, COLOR_IVORY);
        } else if (face->number == 0) {
            draw_patch(&ball, pole, SPOT_SIZE, spot_color(face->paint));
        }
        draw_half(&ball, face);
        ball.front = opposite(ball.front);
        ball.right = opposite(ball.right);
    }
    draw_ball(list, center, radius, (drawn_ball){.paint = GLAZE});
}
