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
