#include "runner.h"

#include <chipmunk/chipmunk.h>

#include <stdio.h>

static cpSpace *space;
static cpBody **bodies;
static size_t body_count;

/* Chipmunk multiplies the values of the two shapes in a contact. */
static void add_shape(const bench_scene *scene, cpShape *shape)
{
    cpShapeSetElasticity(shape, sqrt(scene->restitution));
    cpShapeSetFriction(shape, sqrt(scene->friction));
    cpSpaceAddShape(space, shape);
}

static void add_walls(const bench_scene *scene)
{
    cpBody *ground = cpSpaceGetStaticBody(space);
    for (int side = 0; side < 4; side++) {
        bench_slab slab = box_side(scene, side);
        add_shape(scene,
                  cpBoxShapeNew2(ground, cpBBNewForExtents(cpv(slab.x, slab.y), slab.half_width, slab.half_height), 0));
    }
    for (size_t i = 0; i < scene->wall_count; i++) {
        const bench_wall *wall = &scene->walls[i];
        cpVect from = cpv(wall->from_x, wall->from_y);
        add_shape(scene, wall->radius > 0 ? cpCircleShapeNew(ground, wall->radius, from)
                                          : cpSegmentShapeNew(ground, from, cpv(wall->to_x, wall->to_y), 0));
    }
}

void engine_create(const bench_scene *scene)
{
    space = cpSpaceNew();
    cpSpaceSetGravity(space, cpv(0, scene->gravity));
    cpSpaceSetIterations(space, 10);
    cpSpaceSetCollisionSlop(space, 0.005);
    cpSpaceSetSleepTimeThreshold(space, 0.5);                     /* Box2D's default; Chipmunk's is never */
    cpSpaceUseSpatialHash(space, 2, 10 * (int)scene->ball_count); /* cells of two diameters */
    add_walls(scene);
    body_count = scene->ball_count;
    bodies = calloc(scene->ball_count + 1, sizeof(cpBody *));
    for (size_t i = 0; i < scene->ball_count && bodies != NULL; i++) {
        const bench_ball *ball = &scene->balls[i];
        bodies[i] =
            cpSpaceAddBody(space, cpBodyNew(ball->mass, cpMomentForCircle(ball->mass, 0, ball->radius, cpvzero)));
        cpBodySetPosition(bodies[i], cpv(ball->x, ball->y));
        cpBodySetVelocity(bodies[i], cpv(ball->vx, ball->vy));
        add_shape(scene, cpCircleShapeNew(bodies[i], ball->radius, cpvzero));
    }
}

void engine_step(long step)
{
    (void)step;
    cpSpaceStep(space, 1.0 / STEPS_PER_SECOND);
}

void engine_read(size_t index, bench_ball *ball)
{
    cpVect position = cpBodyGetPosition(bodies[index]);
    cpVect velocity = cpBodyGetVelocity(bodies[index]);
    *ball = (bench_ball){.x = position.x, .y = position.y, .vx = velocity.x, .vy = velocity.y};
}

void engine_report(void)
{
    size_t asleep = 0;
    for (size_t i = 0; i < body_count; i++) {
        asleep += cpBodyIsSleeping(bodies[i]);
    }
    printf("\"version\": \"%s\", \"asleep\": %zu, ", cpVersionString, asleep);
}
