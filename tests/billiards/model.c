#include "model.h"

static const carom_vec3 UP = {0, 0, 1};

static carom_vec3 lifted(carom_vec2 a)
{
    return (carom_vec3){a.x, a.y, 0};
}

static carom_vec3 add3(carom_vec3 a, carom_vec3 b, double factor)
{
    return (carom_vec3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static carom_vec3 times3(carom_vec3 a, double factor)
{
    return add3((carom_vec3){0}, a, factor);
}

static double dot3(carom_vec3 a, carom_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double norm3(carom_vec3 a)
{
    return sqrt(dot3(a, a));
}

static carom_vec3 unit3(carom_vec3 a)
{
    return times3(a, norm3(a) > 0 ? 1 / norm3(a) : 0);
}

static carom_vec3 cross3(carom_vec3 a, carom_vec3 b)
{
    return (carom_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* An impulse at the point of the surface that lies towards `side`. The slate takes its vertical part. */
static void hit(carom_ball_def *ball, carom_vec3 side, carom_vec3 impulse)
{
    ball->velocity = along(ball->velocity, xy(impulse.x, impulse.y), 1 / ball->mass);
    ball->spin = add3(ball->spin, cross3(side, impulse), 1 / (ball->inertia * ball->mass * ball->radius));
}

/* The velocity of that point, along the surface. */
static carom_vec3 slip(const carom_ball_def *ball, carom_vec3 side)
{
    carom_vec3 velocity = add3(lifted(ball->velocity), cross3(ball->spin, side), ball->radius);
    return add3(velocity, side, -dot3(velocity, side));
}

carom_ball_def model_strike(const carom_table_def *table, carom_ball_def ball, carom_strike cue)
{
    double a = -cue.side;
    double b = cue.top;
    carom_vec3 direction = add3(lifted(polar(cos(cue.elevation), cue.aim)), UP, -sin(cue.elevation));
    carom_vec3 left = lifted(left_of(polar(1, cue.aim)));
    double end_mass = table->cue_end_mass > 0 ? table->cue_end_mass : ball.mass / 30;
    double w = (1 + table->tip_restitution) * cue.speed / (1 + ball.mass / table->cue_mass + 2.5 * (a * a + b * b));
    double squirt = atan(2.5 * a * sqrt(1 - a * a) / (1 + ball.mass / end_mass + 2.5 * (1 - a * a)));
    ball.spin = times3(add3(times3(left, b), cross3(direction, left), -a), 2.5 * w / ball.radius);
    ball.velocity = polar(w * cos(cue.elevation), cue.aim - squirt);
    return ball;
}

static void slow_spin(const carom_table_def *table, carom_ball_def *ball, double duration)
{
    ball->spin.z = copysign(fmax(fabs(ball->spin.z) - table->spin_decay * duration, 0), ball->spin.z);
}

/* Moves a ball whose velocity changes evenly from `before`. */
static void travel(carom_ball_def *ball, carom_vec2 before, double duration)
{
    ball->position = along(ball->position, along(before, ball->velocity, 1), duration / 2);
}

static void brake(carom_ball_def *ball, double change)
{
    double speed = norm(ball->velocity);
    ball->velocity = times(ball->velocity, speed > change ? 1 - change / speed : 0);
    *ball = with_roll(*ball, !ball->puck);
}

/* By how many eighths the rolling friction has risen. At the edge of a step it is the lower. */
static double eighths_at(const carom_table_def *table, double speed)
{
    return fmin(fmax(ceil(8 * table->roll_friction_rise * speed - 0.5 - 1e-9), 0), 8);
}

static double rolling_deceleration(const carom_table_def *table, double speed)
{
    return table->roll_friction * table->gravity * (1 + eighths_at(table, speed) / 8);
}

carom_ball_def model_glide(const carom_table_def *table, carom_ball_def ball, double duration)
{
    slow_spin(table, &ball, duration);
    double sliding = table->slide_friction * table->gravity;
    carom_vec2 before = ball.velocity;
    if (!ball.puck) {
        carom_vec3 rub = slip(&ball, times3(UP, -1));
        double time = fmin(duration, norm3(rub) / ((1 + 1 / ball.inertia) * sliding));
        hit(&ball, times3(UP, -1), times3(unit3(rub), -ball.mass * sliding * time));
        travel(&ball, before, time);
        duration -= time;
        before = ball.velocity;
    }
    while (duration > 0 && !ball.puck && eighths_at(table, norm(before)) > 0) {
        double slowing = rolling_deceleration(table, norm(before));
        double edge = (eighths_at(table, norm(before)) - 0.5) / (8 * table->roll_friction_rise);
        double time = fmin(duration, (norm(before) - edge) / slowing);
        brake(&ball, slowing * time);
        travel(&ball, before, time);
        duration -= time;
        before = ball.velocity;
    }
    if (duration > 0) {
        double slowing = ball.puck ? sliding : table->roll_friction * table->gravity;
        brake(&ball, slowing * duration);
        travel(&ball, before, fmin(duration, norm(before) / slowing));
    }
    return ball;
}

carom_ball_def model_step(const carom_table_def *table, carom_ball_def ball, carom_vec2 slope, double step)
{
    carom_vec2 before = ball.velocity;
    double most = table->slide_friction * table->gravity * step;
    slow_spin(table, &ball, step);
    ball.velocity = along(ball.velocity, slope, step);
    if (ball.puck) {
        brake(&ball, most);
    } else {
        carom_vec3 rub = slip(&ball, times3(UP, -1));
        double to_grip = norm3(rub) / (1 + 1 / ball.inertia);
        hit(&ball, times3(UP, -1), times3(unit3(rub), -ball.mass * fmin(to_grip, most)));
        if (to_grip <= most) {
            brake(&ball, rolling_deceleration(table, norm(ball.velocity)) * step);
        }
    }
    travel(&ball, before, step);
    return ball;
}

void model_collide(const carom_table_def *table, carom_ball_def *first, carom_ball_def *second)
{
    carom_vec3 normal = unit3(lifted(minus(second->position, first->position)));
    double reduced_mass = first->mass * second->mass / (first->mass + second->mass);
    double closing = dot3(lifted(minus(first->velocity, second->velocity)), normal);
    carom_vec3 rub = add3(slip(first, normal), slip(second, times3(normal, -1)), -1);
    rub.z = first->puck || second->puck ? 0 : rub.z;
    const double *curve = table->ball_friction;
    double friction = curve[0] + curve[1] * exp(-curve[2] * norm3(rub));
    double pushing = (1 + table->ball_restitution) * reduced_mass * closing;
    double to_grip = norm3(rub) / ((1 + 1 / first->inertia) / first->mass + (1 + 1 / second->inertia) / second->mass);
    carom_vec3 impulse = add3(times3(normal, -pushing), unit3(rub), -fmin(friction * pushing, to_grip));
    hit(first, normal, impulse);
    hit(second, times3(normal, -1), times3(impulse, -1));
}

/* One step of the nose's normal impulse, per unit of mass. */
static carom_ball_def mathavan_step(const carom_table_def *table, carom_ball_def ball, carom_vec3 nose, double step)
{
    carom_vec3 at_nose = add3(times3(nose, -1), unit3(slip(&ball, nose)), -table->cushion_friction);
    carom_vec3 at_cloth = times3(unit3(slip(&ball, times3(UP, -1))), -table->slide_friction * fmax(-at_nose.z, 0));
    hit(&ball, nose, times3(at_nose, step * ball.mass));
    hit(&ball, times3(UP, -1), times3(at_cloth, step * ball.mass));
    return ball;
}

static double cushion_restitution(const carom_table_def *table, double approach)
{
    return table->cushion_restitution / (1 + table->cushion_restitution_falloff * approach);
}

static carom_ball_def mathavan(const carom_table_def *table, carom_ball_def ball, carom_vec2 normal, carom_vec3 nose,
                               int steps)
{
    double step = dot(ball.velocity, normal) / steps;
    double restitution = cushion_restitution(table, dot(ball.velocity, normal));
    double work = 0;
    for (double share = 1; share == 1;) {
        double approach = dot(ball.velocity, normal);
        double next = dot(mathavan_step(table, ball, nose, step).velocity, normal);
        share = next > 0 ? 1 : approach / (approach - next);
        ball = mathavan_step(table, ball, nose, share * step);
        work += share * step * (approach + dot(ball.velocity, normal)) / 2;
    }
    for (work *= restitution * restitution; work > 0;) {
        carom_ball_def next = mathavan_step(table, ball, nose, step);
        double done = -step * dot(along(ball.velocity, next.velocity, 1), normal) / 2;
        ball = done < work ? next : mathavan_step(table, ball, nose, step * work / done);
        work -= done;
    }
    return ball;
}

carom_ball_def model_bounce(const carom_table_def *table, carom_ball_def ball, carom_vec2 normal, int steps)
{
    double sine = ball.puck ? 0 : table->cushion_height / ball.radius - 1;
    double cosine = sqrt(1 - sine * sine);
    carom_vec3 nose = add3(lifted(times(normal, cosine)), UP, sine);
    if (table->cushion_model == CAROM_CUSHION_MATHAVAN && !ball.puck) {
        return mathavan(table, ball, normal, nose, steps);
    }
    carom_vec3 rub = slip(&ball, nose);
    double approach = dot(ball.velocity, normal);
    double pushing = (1 + cushion_restitution(table, approach)) * ball.mass * approach * cosine;
    double rubbing = fmin(table->cushion_friction * pushing, ball.mass * norm3(rub) / (1 + 1 / ball.inertia));
    hit(&ball, nose, add3(times3(nose, -pushing), unit3(rub), -rubbing));
    return ball;
}

enum {
    MOST_PLAYED = 8
};

typedef struct contact {
    double gap;
    size_t ball, other; /* the same for a cushion */
    carom_vec2 normal;
} contact;

/* Moves copies of the balls on, and finds the narrowest gap between them then. */
static contact narrowest(const carom_table_def *table, const carom_ball_def *balls, size_t count, carom_vec2 corner,
                         double duration, carom_ball_def *moved)
{
    contact found = {.gap = INFINITY};
    for (size_t i = 0; i < count; i++) {
        moved[i] = model_glide(table, balls[i], duration);
        carom_vec2 place = moved[i].position;
        const contact sides[] = {{place.x, i, i, {-1, 0}},
                                 {place.y, i, i, {0, -1}},
                                 {corner.x - place.x, i, i, {1, 0}},
                                 {corner.y - place.y, i, i, {0, 1}}};
        for (size_t k = 0; k < LENGTH(sides) + i; k++) {
            contact next =
                k < i ? (contact){norm(minus(place, moved[k].position)) - moved[k].radius, i, k, {0, 0}} : sides[k - i];
            next.gap -= moved[i].radius;
            found = next.gap < found.gap ? next : found;
        }
    }
    return found;
}

bool model_play(const carom_table_def *table, carom_ball_def *balls, size_t count, carom_vec2 corner, int steps)
{
    carom_ball_def moved[MOST_PLAYED];
    assert_true(count <= MOST_PLAYED);
    for (double early = 0, late = 0;;) {
        contact found = narrowest(table, balls, count, corner, late, moved);
        double fastest = 0;
        for (size_t i = 0; i < count; i++) {
            fastest = fmax(fastest, norm(moved[i].velocity) + norm3(slip(&moved[i], times3(UP, -1))));
        }
        if (found.gap >= 0 || late == 0) {
            if (fastest == 0) {
                memcpy(balls, moved, count * sizeof *balls);
                return true;
            }
            early = late;
            late += fmax(found.gap / (2 * fastest), 1e-4); /* no gap can close sooner */
            continue;
        }
        if (late < 0.01) {
            return false;
        }
        for (int i = 0; i < 60; i++) {
            double middle = (early + late) / 2;
            *(narrowest(table, balls, count, corner, middle, moved).gap < 0 ? &late : &early) = middle;
        }
        found = narrowest(table, balls, count, corner, late, moved);
        memcpy(balls, moved, count * sizeof *balls);
        if (found.ball == found.other) {
            balls[found.ball] = model_bounce(table, balls[found.ball], found.normal, steps);
        } else {
            model_collide(table, &balls[found.ball], &balls[found.other]);
        }
        late = 0;
    }
}

double motion_error(carom_ball_def a, carom_ball_def b)
{
    double error = norm(minus(a.velocity, b.velocity));
    double spin_error = a.radius * norm3(add3(a.spin, b.spin, -1));
    return error > spin_error || isnan(error) ? error : spin_error;
}
