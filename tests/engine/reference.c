#include "reference.h"

static carom_vec2 position_after(const scene_state *now, const carom_ball_def *ball, double delay)
{
    return along(along(ball->position, ball->velocity, delay), now->world.gravity, delay * delay / 2);
}

static void try_pair(const scene_state *now, size_t a, size_t b, carom_vec2 shift, carom_event *first)
{
    carom_vec2 offset = minus(along(now->balls[b].position, shift, 1), now->balls[a].position);
    carom_vec2 velocity = minus(now->balls[b].velocity, now->balls[a].velocity);
    double reach = now->balls[a].radius + now->balls[b].radius;
    double nearest_time = -dot(offset, velocity) / dot(velocity, velocity);
    carom_vec2 miss = along(offset, velocity, nearest_time);
    if (nearest_time > 0 && dot(miss, miss) < reach * reach) {
        double time = nearest_time - sqrt((reach * reach - dot(miss, miss)) / dot(velocity, velocity));
        if (time < first->time) {
            *first = (carom_event){.type = CAROM_EVENT_BALL,
                                   .time = time,
                                   .ball = (carom_ball_id)a,
                                   .other = (carom_ball_id)b,
                                   .wall = CAROM_NO_ID,
                                   .normal = times(along(offset, velocity, time), 1 / reach)};
        }
    }
}

/* The sides of a box are walls like any other here. */
static carom_wall_def wall_by_id(const scene_state *now, carom_wall_id id)
{
    carom_vec2 min = now->world.bounds_min;
    carom_vec2 max = now->world.bounds_max;
    switch (id) {
    case CAROM_BOUNDS_LEFT:
        return segment(min.x, min.y, min.x, max.y);
    case CAROM_BOUNDS_RIGHT:
        return segment(max.x, min.y, max.x, max.y);
    case CAROM_BOUNDS_BOTTOM:
        return segment(min.x, min.y, max.x, min.y);
    case CAROM_BOUNDS_TOP:
        return segment(min.x, max.y, max.x, max.y);
    default:
        return now->walls[id];
    }
}

static carom_vec2 wall_velocity_at(const carom_wall_def *wall, carom_vec2 point, double delay)
{
    carom_vec2 hub = along(along(wall->pivot, wall->offset, 1), wall->velocity, delay);
    return along(wall->velocity, left_of(minus(point, hub)), wall->spin);
}

static double gap_after(const scene_state *now, const carom_ball_def *ball, const carom_wall_def *wall, double delay)
{
    return distance_to_wall(wall, seen_by_wall(wall, position_after(now, ball, delay), delay)) - ball->radius;
}

/* A step is as long as the gap allows, and at least 1e-4 radii, in which a graze would be about 1e-9 deep. */
static double time_to_wall(const scene_state *now, const carom_ball_def *ball, const carom_wall_def *wall, double limit)
{
    double speed = norm(ball->velocity) + norm(now->world.gravity) * limit + norm(wall->velocity);
    speed += fabs(wall->spin) * speed * limit + norm(wall_velocity_at(wall, ball->position, 0));
    double clear = 0;
    double sunk = 0;
    for (double gap = fmax(0, gap_after(now, ball, wall, 0)); gap >= 0;) {
        clear = sunk;
        if (clear >= limit) {
            return INFINITY;
        }
        sunk = fmin(clear + fmax(gap, 1e-4 * ball->radius) / speed, limit + 1e-6);
        gap = gap_after(now, ball, wall, sunk);
    }
    for (int i = 0; i < 50; i++) {
        double time = (clear + sunk) / 2;
        *(gap_after(now, ball, wall, time) < 0 ? &sunk : &clear) = time;
    }
    return clear;
}

static void try_wall(const scene_state *now, size_t a, carom_wall_id id, carom_event *first)
{
    carom_wall_def wall = wall_by_id(now, id);
    double time = time_to_wall(now, &now->balls[a], &wall, first->time);
    if (time < first->time) {
        carom_vec2 way = way_to_wall(&wall, seen_by_wall(&wall, position_after(now, &now->balls[a], time), time));
        *first = (carom_event){.type = CAROM_EVENT_WALL,
                               .time = time,
                               .ball = (carom_ball_id)a,
                               .other = CAROM_NO_ID,
                               .wall = id,
                               .normal = turned(times(way, 1 / norm(way)), wall.angle + wall.spin * time)};
    }
}

static carom_event first_impact(const scene_state *now, double horizon)
{
    carom_event first = {.time = horizon};
    int images = now->world.bounds == CAROM_BOUNDS_PERIODIC;
    carom_vec2 period = minus(now->world.bounds_max, now->world.bounds_min);
    for (size_t a = 0; a < now->ball_count; a++) {
        for (size_t b = a + 1; b < now->ball_count; b++) {
            for (int row = -images; row <= images; row++) {
                for (int column = -images; column <= images; column++) {
                    try_pair(now, a, b, xy(column * period.x, row * period.y), &first);
                }
            }
        }
        carom_wall_id lowest = now->world.bounds == CAROM_BOUNDS_BOX ? CAROM_BOUNDS_TOP : 0;
        for (carom_wall_id id = lowest; id < (carom_wall_id)now->wall_count; id++) {
            if (id != CAROM_NO_ID) {
                try_wall(now, a, id, &first);
            }
        }
    }
    return first;
}

static void push(carom_ball_def *ball, carom_vec2 normal, const carom_event *hit)
{
    carom_vec2 impulse = along(times(normal, hit->impulse), left_of(normal), hit->friction_impulse);
    ball->velocity = along(ball->velocity, impulse, -1 / ball->mass);
    ball->spin.z -= hit->friction_impulse / (ball->inertia * ball->mass * ball->radius);
}

/* A wall takes part as a ball of infinite mass and no spin. */
static void collide(scene_state *now, carom_event *hit)
{
    carom_ball_def *a = &now->balls[hit->ball];
    carom_ball_def solid = ball_of(1, INFINITY, xy(0, 0), xy(0, 0));
    carom_ball_def *b = hit->type == CAROM_EVENT_BALL ? &now->balls[hit->other] : &solid;
    double kick = 0;
    hit->point = along(a->position, hit->normal, a->radius);
    if (hit->type == CAROM_EVENT_WALL) {
        carom_wall_def wall = wall_by_id(now, hit->wall);
        solid.velocity = wall_velocity_at(&wall, hit->point, hit->time);
        kick = wall.kick;
    }
    carom_vec2 velocity = minus(a->velocity, b->velocity);
    hit->speed = dot(velocity, hit->normal);
    hit->impulse = ((1 + now->world.restitution) * hit->speed + kick) / (1 / a->mass + 1 / b->mass);
    double slip = dot(velocity, left_of(hit->normal)) + a->spin.z * a->radius + b->spin.z * b->radius;
    double grip = slip / ((1 + 1 / a->inertia) / a->mass + (1 + 1 / b->inertia) / b->mass);
    hit->friction_impulse = copysign(fmin(fabs(grip), now->world.friction * hit->impulse), slip);
    push(a, hit->normal, hit);
    push(b, times(hit->normal, -1), hit);
}

carom_event reference_step(scene_state *now, double horizon)
{
    carom_event hit = first_impact(now, horizon);
    for (size_t i = 0; i < now->ball_count; i++) {
        carom_ball_def *ball = &now->balls[i];
        ball->position = position_after(now, ball, hit.time);
        ball->velocity = along(ball->velocity, now->world.gravity, hit.time);
    }
    if (hit.type != 0) {
        collide(now, &hit);
    }
    return hit;
}
