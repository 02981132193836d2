// Runs one scene in box2d3-wasm.
import { readFileSync } from "node:fs";
import loadBox2D from "box2d3-wasm";
import { run, STEPS_PER_SECOND } from "./runner.js";

const b2 = await loadBox2D();

function circle(x, y, radius) {
  const shape = new b2.b2Circle();
  shape.center.Set(x, y);
  shape.radius = radius;
  return shape;
}

function addWalls(world, shapeDef, { width, height, walls }) {
  const ground = b2.b2CreateBody(world, b2.b2DefaultBodyDef());
  const half = 2;
  const slabs = [
    [-half, height / 2, half, height / 2 + half],
    [width + half, height / 2, half, height / 2 + half],
    [width / 2, -half, width / 2 + half, half],
    [width / 2, height + half, width / 2 + half, half],
  ];
  for (const [x, y, halfWidth, halfHeight] of slabs) {
    const slab = b2.b2MakeOffsetBox(halfWidth, halfHeight, new b2.b2Vec2(x, y), b2.b2MakeRot(0));
    b2.b2CreatePolygonShape(ground, shapeDef, slab);
  }
  for (const [fromX, fromY, toX, toY, radius] of walls) {
    if (radius > 0) {
      b2.b2CreateCircleShape(ground, shapeDef, circle(fromX, fromY, radius));
    } else {
      const segment = new b2.b2Segment();
      segment.point1.Set(fromX, fromY);
      segment.point2.Set(toX, toY);
      b2.b2CreateSegmentShape(ground, shapeDef, segment);
    }
  }
}

function createWorld(scene) {
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(0, scene.gravity);
  if (scene.restitution === 1) {
    settings.restitutionThreshold = 0;
  }
  const world = b2.b2CreateWorld(settings);
  const shapeDef = b2.b2DefaultShapeDef();
  shapeDef.material.friction = scene.friction;
  shapeDef.material.restitution = scene.restitution;
  addWalls(world, shapeDef, scene);
  const bodyDef = b2.b2DefaultBodyDef();
  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  const bodies = scene.balls.map(([x, y, vx, vy, radius, mass]) => {
    bodyDef.position.Set(x, y);
    bodyDef.linearVelocity.Set(vx, vy);
    shapeDef.density = mass / (Math.PI * radius ** 2);
    const body = b2.b2CreateBody(world, bodyDef);
    b2.b2CreateCircleShape(body, shapeDef, circle(0, 0, radius));
    return body;
  });
  return { world, bodies };
}

function stateOf(body) {
  const position = b2.b2Body_GetPosition(body);
  const velocity = b2.b2Body_GetLinearVelocity(body);
  const state = [position.x, position.y, velocity.x, velocity.y];
  position.delete();
  velocity.delete();
  return state;
}

const version = JSON.parse(readFileSync(new URL("package.json", import.meta.url))).dependencies["box2d3-wasm"];

await run((scene) => {
  const { world, bodies } = createWorld(scene);
  return {
    step: () => b2.b2World_Step(world, 1 / STEPS_PER_SECOND, 4),
    balls: () => bodies.map(stateOf),
    report: () => ({ version, asleep: bodies.length - b2.b2World_GetAwakeBodyCount(world) }),
  };
});
