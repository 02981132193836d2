// Casts, contacts, being grounded and stopping a ball.
import assert from "node:assert/strict";
import { test } from "node:test";
import { BOUNDS, World } from "carom";
import { assertNear, failure } from "./support.js";

async function yard() {
  const world = await World.fromScene({
    bounds: { min: [0, 0], max: [20, 20] },
    gravity: [0, -10],
    balls: [
      { name: "hero", position: [5, 1], radius: 1, mass: 3 },
      { name: "rock", position: [15, 1], radius: 1 },
    ],
    walls: [{ type: "segment", from: [10, 0], to: [10, 5], sensor: true }],
  });
  world.advanceTo(1);
  return world;
}

test("a cast goes to an end or along a direction", async () => {
  const world = await yard();
  const hit = world.cast({ from: [5, 1], to: [21, 1], radius: 1 });
  assert.deepEqual([hit.ball, hit.wall, hit.distance, hit.fraction], [1, null, 8, 0.5]);
  assertNear([...hit.point, ...hit.normal, ...hit.center], [14, 1, -1, 0, 13, 1]);
  assert.deepEqual(world.cast({ from: [5, 1], direction: [3, 0], maxDistance: 16, radius: 1 }), hit);
  assert.equal(world.cast({ from: [5, 1], to: [13, 1] }), null);
  const sight = { from: [1, 1], direction: [1, 0] };
  assert.equal(world.cast(sight).ball, 0);
  assert.equal(world.cast({ ...sight, ignore: "hero", sensors: true }).wall, 0);
  assert.equal(world.cast({ ...sight, collidesWith: ~1 }).wall, BOUNDS.right);

  for (const way of [{}, { to: [1, 1], direction: [1, 0] }, { to: [1, 1], maxDistance: 1 }]) {
    assert.throws(() => world.cast({ from: [0, 0], ...way }), failure("invalid", /either to/));
  }
  assert.throws(() => world.cast({ to: [1, 1] }), failure("invalid", /options.from/));
  assert.throws(() => world.cast({ from: [0, 0], to: [NaN, 1] }), failure("invalid", /options.to/));
  assert.throws(() => world.cast({ ...sight, end: [1, 1] }), failure("invalid", /unknown key "end"; there are to/));
  assert.throws(() => world.cast({ ...sight, radius: -1 }), failure("invalid", /radius/));
  assert.throws(() => world.cast({ ...sight, ignore: "nobody" }), failure("not_found", /nobody/));
});

test("in a large world a cast goes down each lane to the ball or the peg that ends it", async () => {
  const world = await World.create({ bounds: "periodic", boundsMax: [400, 600] });
  const lanes = Array.from({ length: 150 }, (_, lane) => [50 + 2 * lane, 4 * lane + 2]);
  for (const [x, y] of lanes) {
    world.addBall({ position: [x, y], radius: 0.5 });
    world.addWall({ shape: "circle", center: [x, y + 2], radius: 0.5 });
  }
  world.advanceTo(1);
  lanes.forEach(([x, y], lane) => {
    const [ball, peg] = [y, y + 2].map((height) => world.cast({ from: [390, height], direction: [1, 0] }));
    assert.deepEqual([ball.ball, peg.wall], [lane, lane]);
    assertNear([ball.distance, peg.distance], [x + 9.5, x + 9.5]);
  });
});

test("a ball is held by the floor until it jumps", async () => {
  const world = await yard();
  const [contact, ...others] = world.getContacts("hero");
  assert.deepEqual([contact.other, contact.wall, contact.normalForce, others], [null, BOUNDS.bottom, 30, []]);
  assertNear([...contact.point, ...contact.normal, ...contact.force], [5, 0, 0, -1, 0, 30]);
  assert.equal(world.isGrounded("hero"), true);
  assert.equal(world.isGrounded("hero", { up: [1, 0] }), false);
  assert.equal(world.isGrounded("hero", { up: [1, 0], maxSlope: Math.PI / 2 }), true);
  world.setBall("hero", { velocity: [0, 5], spin: [1, 2, 3] });
  assert.equal(world.isGrounded("hero"), false);
  world.advanceTo(1.2);
  assert.deepEqual(world.getContacts("hero"), []);
  world.stopBall("hero");
  assertNear([...world.getBall("hero").velocity, ...world.getBall("hero").spin], [0, 0, 0, 0, 0], 0);
});

test("a ball may have any number of contacts", async () => {
  const world = await World.create();
  const hub = world.addBall({ radius: 9 });
  const rim = Array.from({ length: 20 }, (_, index) => (index * Math.PI) / 10);
  const ids = world.addBalls(rim.map((angle) => ({ position: [10 * Math.cos(angle), 10 * Math.sin(angle)] })));
  assert.deepEqual(
    world.getContacts(hub).map(({ other }) => other),
    ids,
  );
});
