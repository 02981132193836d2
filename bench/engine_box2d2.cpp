#include "runner.h"

#include <box2d/box2d.h>

#include <cstdio>
#include <vector>

namespace
{

b2World *world;
std::vector<b2Body *> bodies;

b2Vec2 vector_of(double x, double y)
{
    return {float(x), float(y)};
}

void attach(const bench_scene &scene, b2Body *body, const b2Shape &shape, double density)
{
    b2FixtureDef fixture;
    fixture.shape = &shape;
    fixture.density = float(density);
    fixture.friction = float(scene.friction);
    fixture.restitution = float(scene.restitution);
    if (scene.restitution == 1) {
        fixture.restitutionThreshold = 0;
    }
    body->CreateFixture(&fixture);
}

void add_walls(const bench_scene &scene)
{
    b2BodyDef still;
    b2Body *ground = world->CreateBody(&still);
    for (int side = 0; side < 4; side++) {
        bench_slab slab = box_side(&scene, side);
        b2PolygonShape shape; // its skin counts towards its size
        shape.SetAsBox(float(slab.half_width) - b2_polygonRadius, float(slab.half_height) - b2_polygonRadius,
                       vector_of(slab.x, slab.y), 0);
        attach(scene, ground, shape, 0);
    }
    for (size_t i = 0; i < scene.wall_count; i++) {
        const bench_wall &wall = scene.walls[i];
        if (wall.radius > 0) {
            b2CircleShape peg;
            peg.m_p = vector_of(wall.from_x, wall.from_y);
            peg.m_radius = float(wall.radius);
            attach(scene, ground, peg, 0);
        } else {
            b2EdgeShape edge;
            edge.SetTwoSided(vector_of(wall.from_x, wall.from_y), vector_of(wall.to_x, wall.to_y));
            attach(scene, ground, edge, 0);
        }
    }
}

} // namespace

void engine_create(const bench_scene *scene)
{
    world = new b2World(vector_of(0, scene->gravity));
    world->SetContinuousPhysics(false);
    add_walls(*scene);
    for (size_t i = 0; i < scene->ball_count; i++) {
        const bench_ball &ball = scene->balls[i];
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.position = vector_of(ball.x, ball.y);
        def.linearVelocity = vector_of(ball.vx, ball.vy);
        bodies.push_back(world->CreateBody(&def));
        b2CircleShape circle;
        circle.m_radius = float(ball.radius);
        attach(*scene, bodies.back(), circle, ball.mass / (b2_pi * ball.radius * ball.radius));
    }
}

void engine_step(long /*step*/)
{
    world->Step(1.0F / float(STEPS_PER_SECOND), 8, 3);
}

void engine_read(size_t index, bench_ball *ball)
{
    b2Vec2 position = bodies[index]->GetPosition();
    b2Vec2 velocity = bodies[index]->GetLinearVelocity();
    *ball = {position.x, position.y, velocity.x, velocity.y, 0, 0};
}

void engine_report()
{
    size_t asleep = 0;
    for (const b2Body *body : bodies) {
        asleep += body->IsAwake() ? 0U : 1U;
    }
    std::printf("\"version\": \"%s\", \"asleep\": %zu, ", BOX2D_RELEASE, asleep);
}
