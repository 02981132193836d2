import assert from "node:assert/strict";
import { test } from "node:test";
import { tableLayout, World } from "carom";
import { assertNear, failure } from "./support.js";

async function rackedTable(game) {
  const world = await World.create();
  world.setTable({ preset: "pool-9ft" });
  world.addRails();
  world.rack({ game, seed: 4 });
  return world;
}

test("a ball that is struck in the centre rolls on at five sevenths of its speed", async () => {
  const world = await World.create();
  assert.equal(world.getTable(), null);
  world.setTable({ slideFriction: 0.25, rollFriction: 0 });
  const { ballRadius: radius, ballMass: mass } = await tableLayout("pool-9ft");
  const ball = world.addBall({ radius, mass });
  world.strike(ball, { speed: 1, aim: 0 });
  const [speed] = world.getBall(ball).velocity;
  world.advanceTo(2);
  assertNear(world.getBall(ball).velocity, [(5 / 7) * speed, 0]);
  assert.throws(() => world.checkStrike({ speed: 1, aim: 0, side: 0.95 }), failure("invalid", /miscue/));
  assert.equal(world.getTable().slideFriction, 0.25);
  world.setTable(null);
  assert.equal(world.getTable(), null);
});

test("a rack has its named balls, and a pocket tells which it took", async () => {
  const world = await rackedTable("9-ball");
  assert.deepEqual([world.ballCount, world.getBall(0).name, world.getTable().preset], [10, "cue", "pool-9ft"]);
  assertNear(world.getBall("1").position, (await tableLayout("pool-9ft")).footSpot, 1e-3);
  world.setPosition("cue", [0.2, 0.2]);
  world.apply({ type: "strike", target: "cue", strike: { speed: 1, aim: 1.25 * Math.PI } });
  assert.equal(world.advanceUntil(10, { events: ["pocket"] }), "event");
  const { ball, wall } = world.takeEvents().at(-1);
  assert.deepEqual([world.getPocketedBall(ball).name, world.getWall(wall).name], ["cue", "bottom left pocket"]);
});

test("a batch of shots gives what playing each one gives", async () => {
  const world = await rackedTable("8-ball");
  const strikes = [1.55, 1.57, 4].map((aim) => ({ speed: 6, aim, top: -0.2 }));
  const { results, positions, pockets } = world.playShots(strikes, { ball: "cue" });
  assert.ok(results[0].ballHits > 10);
  strikes.forEach((strike, shot) => {
    const copy = world.clone();
    copy.strike("cue", strike);
    copy.advanceUntil(600, { atRest: true });
    const { ballHits, pocketed } = copy.stats();
    assert.deepEqual(
      [results[shot].ballHits, results[shot].pocketed, results[shot].duration],
      [ballHits, pocketed, copy.time],
    );
    const left = [...copy.readBalls("ids").ids];
    const ids = Array.from({ length: 16 }, (_, id) => id);
    assert.deepEqual(
      ids.filter((id) => pockets[16 * shot + id] === -1),
      left,
    );
    const placeOf = (id) => [...positions.subarray(32 * shot + 2 * id).subarray(0, 2)];
    assert.deepEqual(
      left.map(placeOf),
      left.map((id) => copy.getBall(id).position),
    );
  });
  assert.throws(() => world.playShots([strikes[0], { speed: -1, aim: 0 }]), failure("invalid", /^strikes\[1\]\.speed/));
});

test("a ball rolls down a playfield at five sevenths of the slope's pull", async () => {
  const world = await World.create();
  assert.equal(world.getPlayfield(), null);
  world.setPlayfield({ slope: 0.1, gravity: 10 });
  const ball = world.addBall({ radius: 0.0135, mass: 0.08 });
  world.advanceTo(1);
  assertNear(world.getBall(ball).velocity, [0, (-5 / 7) * 10 * Math.sin(0.1)], 1e-9);
});

test("a flipper bats a ball up the table, and is dead after a tilt", async () => {
  const world = await World.create();
  world.setPlayfield();
  const flipper = world.addPart({ type: "flipper", name: "left", center: [0, 0] });
  const ball = world.addBall({ position: [0.06, 0.01], radius: 0.0135, mass: 0.08 });
  world.press("left");
  world.advanceTo(0.2);
  assert.ok(world.getBall(ball).velocity[1] > 0.5);
  assert.deepEqual([world.getPart(flipper).pressed, world.getWall(flipper).part], [true, "flipper"]);
  assertNear(world.getPart(flipper).travel, 1, 0.01);
  world.release(flipper);
  world.nudge([3, 0]);
  world.advanceBy(0.02);
  assert.ok(world.getPlayfield().tilted && world.takeEvents().some(({ type }) => type === "tilt"));
  assert.ok(world.cabinetOffset()[0] > 0);
  world.press(flipper);
  world.advanceBy(1);
  assertNear(world.getPart(flipper).travel, 0, 0.01);
  world.clearTilt();
  assert.equal(world.getPlayfield().tilted, false);
});

test("a lock counts its balls, and a target reports a strike", async () => {
  const world = await World.create();
  const lock = world.addPart({ type: "lock", center: [0, 0], capacity: 2 });
  const target = world.addPart({ type: "target", from: [-0.1, -0.5], to: [0.1, -0.5] });
  [-0.1, -0.2].forEach((y) => world.addBall({ position: [0, y], velocity: [0, 1], radius: 0.0135 }));
  world.advanceTo(1);
  assert.deepEqual([world.getPart(lock).count, world.getPart(lock).held], [2, 1]);
  world.press(lock);
  world.advanceTo(1.5);
  assert.equal(world.getPart(lock).count, 1);
  assert.equal(world.takeEvents().find(({ type }) => type === "strike").wall, target);
});

test("a ramp comes back, and carries a ball up", async () => {
  const world = await World.create();
  world.setPlayfield();
  const points = [[0, 0, 0], { x: 0, y: 0.3, z: 0.05 }, [0.2, 0.5, 0.05]];
  const id = world.addRamp({ name: "up", points, width: 0.05, restitution: 0 });
  const ramp = world.getRamp("up");
  assert.deepEqual([ramp.width, ramp.wallHeight, ramp.points[1].z, world.getWall(id).ramp], [0.05, null, 0.05, true]);
  assertNear(world.traceRamp(id).at(-1), points[2], 1e-12);
  world.removeWall(id);
  assert.deepEqual(world.getRamp(world.addRamp(ramp)), ramp);
  const deck = world.getZone(world.addZone({ center: [1, 1], radius: 0.2, elevation: 0.05, floor: true }));
  assert.deepEqual([deck.elevation, deck.floor, deck.hole], [0.05, true, false]);
  const ball = world.addBall({ position: [0, -0.05], velocity: [0, 2], radius: 0.0135, mass: 0.08 });
  world.advanceTo(0.15);
  const { position, height } = world.getBall(ball);
  assert.ok(position.y > 0.1);
  assertNear(height, position.y / 6 + 0.0135 * (Math.sqrt(37) / 6 - 1), 1e-7);
  assert.throws(() => world.addRamp({ points: [[0, 0], 1] }), /ramp.points\[0\] must be a list of 3 numbers/);
});
