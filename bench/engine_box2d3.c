/* For Box2D 3.1 and later. */
#include "runner.h"

#include <box2d/box2d.h>

#include <stdio.h>
#include <stdlib.h>

static b2WorldId world;
static b2BodyId *bodies;
static size_t body_count;

static b2Vec2 vector_of(double x, double y)
{
    return (b2Vec2){(float)x, (float)y};
}

static void add_walls(const bench_scene *scene, b2BodyId ground, const b2ShapeDef *material)
{
    for (int side = 0; side < 4; side++) {
        bench_slab slab = box_side(scene, side);
        b2Polygon shape =
            b2MakeOffsetBox((float)slab.half_width, (float)slab.half_height, vector_of(slab.x, slab.y), b2Rot_identity);
        b2CreatePolygonShape(ground, material, &shape);
    }
    for (size_t i = 0; i < scene->wall_count; i++) {
        const bench_wall *wall = &scene->walls[i];
        b2Vec2 from = vector_of(wall->from_x, wall->from_y);
        if (wall->radius > 0) {
            b2CreateCircleShape(ground, material, &(b2Circle){from, (float)wall->radius});
        } else {
            b2CreateSegmentShape(ground, material, &(b2Segment){from, vector_of(wall->to_x, wall->to_y)});
        }
    }
}

void engine_create(const bench_scene *scene)
{
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = vector_of(0, scene->gravity);
    if (scene->restitution == 1) {
        settings.restitutionThreshold = 0;
    }
    world = b2CreateWorld(&settings);
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.material.friction = (float)scene->friction;
    shape.material.restitution = (float)scene->restitution;
    b2BodyDef still = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &still);
    add_walls(scene, ground, &shape);
    body_count = scene->ball_count;
    bodies = calloc(scene->ball_count + 1, sizeof *bodies);
    for (size_t i = 0; i < scene->ball_count && bodies != NULL; i++) {
        const bench_ball *ball = &scene->balls[i];
        b2BodyDef def = b2DefaultBodyDef();
        def.type = b2_dynamicBody;
        def.position = vector_of(ball->x, ball->y);
        def.linearVelocity = vector_of(ball->vx, ball->vy);
        def.linearDamping = (float)scene->drag;
        bodies[i] = b2CreateBody(world, &def);
        shape.density = (float)(ball->mass / (B2_PI * ball->radius * ball->radius));
        b2CreateCircleShape(bodies[i], &shape, &(b2Circle){{0, 0}, (float)ball->radius});
    }
    for (size_t i = 0; i < scene->rod_count && bodies != NULL; i++) {
        const bench_rod *rod = &scene->rods[i];
        b2DistanceJointDef def = b2DefaultDistanceJointDef();

#ifdef BOX2D_3_1
        def.bodyIdA = ground;
        def.bodyIdB = bodies[rod->ball];
        def.localAnchorA = vector_of(rod->x, rod->y);
#else
        def.base.bodyIdA = ground;
        def.base.bodyIdB = bodies[rod->ball];
        def.base.localFrameA.p = vector_of(rod->x, rod->y);
#endif
        def.length = b2Distance(vector_of(rod->x, rod->y), b2Body_GetPosition(bodies[rod->ball]));
        b2CreateDistanceJoint(world, &def);
    }
}

void engine_step(long step)
{
    (void)step;
    b2World_Step(world, 1.0F / STEPS_PER_SECOND, 4);
}

void engine_read(size_t index, bench_ball *ball)
{
    b2Vec2 position = b2Body_GetPosition(bodies[index]);
    b2Vec2 velocity = b2Body_GetLinearVelocity(bodies[index]);
    *ball = (bench_ball){.x = position.x, .y = position.y, .vx = velocity.x, .vy = velocity.y};
}

void engine_report(void)
{
    b2Version version = b2GetVersion();
    printf("\"version\": \"%d.%d.%d\", ", version.major, version.minor, version.revision);
    printf("\"asleep\": %zu, ", body_count - (size_t)b2World_GetAwakeBodyCount(world));
}
