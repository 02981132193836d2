#include "scene/json/saved_state.h"

#include <carom/carom.h>

#include <math.h>

enum {
    MOST_NEIGHBOURS = 64
};

/* Less than this share of a radius is a touch. */
static const double ROUNDING = 1e-11;

static bool meets(const carom_ball_def *ball, uint32_t layers, uint32_t collides_with)
{
    return (ball->layers & collides_with) != 0 && (layers & ball->collides_with) != 0;
}

/* The ball is neither under the wall nor on top of it. */
static bool is_beside(const carom_ball_def *ball, const carom_wall_def *wall)
{
    double rise = ball->height - wall->elevation;
    return rise > -ball->radius && rise < (wall->height > 0 ? wall->height / 2 : ball->radius);
}

static bool overlaps_bounds(const carom_world_def *settings, carom_vec2 center, double reach)
{
    const carom_vec2 min = settings->bounds_min;
    const carom_vec2 max = settings->bounds_max;
    return settings->bounds == CAROM_BOUNDS_BOX && (center.x - min.x < reach || center.y - min.y < reach ||
                                                    max.x - center.x < reach || max.y - center.y < reach);
}

static bool overlaps_ball(const carom_world *world, const carom_region *disc, carom_ball_id id,
                          const carom_ball_def *ball)
{
    carom_ball_id found[MOST_NEIGHBOURS];
    size_t count = 0;
    carom_query_balls(world, disc, found, MOST_NEIGHBOURS, &count);
    for (size_t i = 0; i < count && i < MOST_NEIGHBOURS; i++) {
        carom_ball_def other;
        if (found[i] != id && carom_get_ball(world, found[i], &other) == CAROM_OK &&
            meets(ball, other.layers, other.collides_with) && fabs(other.height - ball->height) < ball->radius) {
            return true;
        }
    }
    return false;
}

static bool overlaps_wall(const carom_world *world, const carom_region *disc, const carom_ball_def *ball)
{
    carom_wall_id found[MOST_NEIGHBOURS];
    size_t count = 0;
    /* The point query is the cheaper, and nearly always settles it. */
    if (carom_wall_at(world, ball->position.x, ball->position.y, disc->radius) != CAROM_NO_ID) {
        carom_query_walls(world, disc, found, MOST_NEIGHBOURS, &count);
    }
    for (size_t i = 0; i < count && i < MOST_NEIGHBOURS; i++) {
        carom_wall_def wall;
        if (carom_get_wall(world, found[i], &wall) == CAROM_OK && !wall.sensor && !wall.pocket && !wall.zone &&
            !wall.ramp && meets(ball, wall.layers, wall.collides_with) && is_beside(ball, &wall)) {
            return true;
        }
    }
    return false;
}

carom_ball_state crs_saved_state(const carom_world *world, const carom_world_def *settings, carom_ball_id id,
                                 const carom_ball_def *ball)
{
    if (ball->state != CAROM_BALL_FREE) {
        return ball->state;
    }
    const carom_region disc = carom_circle_region(ball->position, ball->radius * (1 - ROUNDING));
    bool overlaps = overlaps_bounds(settings, ball->position, disc.radius) || overlaps_ball(world, &disc, id, ball) ||
                    overlaps_wall(world, &disc, ball);
    return overlaps ? CAROM_BALL_SUPPORTED : CAROM_BALL_FREE;
}
