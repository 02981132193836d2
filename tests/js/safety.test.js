import assert from "node:assert/strict";
import { test } from "node:test";
import { CaromError, World } from "carom";
import { failure, GAS, TWO_BALLS } from "./support.js";

test("a wrong argument is named, and changes nothing", async () => {
  const world = await World.fromScene(TWO_BALLS);
  const before = world.snapshot();
  const mistakes = [
    [() => world.addBall({ radius: -1.5e-7 }), "radius must be positive, not -1.5e-07"],
    [() => world.addBalls([{ position: [50, 0] }, { mass: NaN }]), /^balls\[1\]\.mass /],
    [() => world.addBall({ radius: "2" }), 'ball.radius must be a number, not "2"'],
    [() => world.addBall({ raduis: 2 }), /^ball has the unknown key "raduis"; there are .*radius/],
    [() => world.addBall({ position: { x: 1 } }), /^ball.position must be a list of 2 numbers or \{x, y\}/],
    [() => world.addBall({ position: { x: 1, y: "2" } }), 'ball.position.y must be a number, not "2"'],
    [() => world.addBall({ spin: { x: 1, y: 2 } }), "ball.spin.z must be a number, not undefined"],
    [() => world.spawn({ count: 1, radius: { x: 1, y: 2 } }), /^options.radius must be a list of 2 numbers, not/],
    [() => world.addBall({ name: "a\0b" }), /^ball.name must be text/],
    [() => world.addBall({ color: "red" }), /^ball.color must be "#rrggbb"/],
    [() => world.addBall({ color: -1 }), /^ball.color must be .*0xRRGGBB/],
    [() => world.addBall({ color: 0.5 }), /^ball.color must be .*0xRRGGBB/],
    [() => world.schedule({ type: "add_ball", time: 1, ball: { userData: {} } }), /^ball.userData .* scheduled action/],
    [() => world.addBall({ userData: -1n }), /^ball.userData must be from 0/],
    [() => world.addBall(null), "ball must be an object, not null"],
    [() => world.addWall({ shape: "toString" }), /^wall.shape must be one of "segment"/],
    [() => world.addWall({ shape: "chain", points: [[0, 9], [1]] }), /^wall.points\[1\] must be a list of 2/],
    [
      () =>
        world.addWall({
          points: [
            [0, 9],
            [1, 9],
          ],
        }),
      'wall.shape is missing; with points it must be "chain"',
    ],
    [() => world.addWall({ center: [9, 9], radius: 1 }), /^wall.shape is missing; .* must be "circle" or "ring"$/],
    [() => world.addWall({ form: [0, 9], to: [1, 9] }), /^wall has the unknown key "form"/],
    [() => world.addWall({ shape: "circle", center: [9, 9], radius: 1, part: "bumper" }), /use addPart\(\)/],
    [() => world.addPart({ type: "bumper", centre: [9, 9] }), /^part has the unknown key "centre"/],
    [() => world.addBall({ restitution: -1 }), "ball.restitution must be zero or more, not -1"],
    [() => world.setBall(0, { state: "asleep" }), "ball.state cannot be changed once a ball is added"],
    [() => world.setSettings({ time: 5 }), /^settings.time cannot be set/],
    [() => world.setSettings({ bounds: "open", boundsMax: [9, 9] }), /^settings.boundsMax does not apply/],
    [() => world.spawn({ radius: 2 }), "options.count is missing"],
    [() => world.spawn({ count: 1, like: { radius: 2 } }), /^options.like.radius is not shared/],
    [() => world.strike(0, { speed: 1 }), "strike.aim is missing"],
    [() => world.playShots([{ aim: 1 }]), "strikes[0].speed is missing"],
    [() => world.playShots([], { count: 1 }), /^options has the unknown key "count"/],
    [() => world.queryBalls({ min: [-9, -9] }), "region.max is missing"],
    [() => world.apply({ type: "set_wall", target: 0, wall: { thickness: 2 } }), "wall.from is missing"],
    [() => world.spawn({ count: 2 ** 32 + 1 }), /^options.count must be a whole number/],
    [() => world.getBall(0.5), "ball must be an id, not 0.5"],
    [() => world.removeBall(null), "ball must be an id, not null"],
    [() => world.advanceTo(), "time must be a number, not undefined"],
    [() => world.advanceTo(-1), /time/],
    [() => world.advanceUntil(1, { events: ["bounce"] }), /^stop.events\[0\] must be one of "ball"/],
    [() => world.readBalls("position"), /must be one of "ids", "positions"/],
    [() => world.apply({ type: "remove_ball" }), "action.target must be an id, not undefined"],
    [() => world.apply({ type: "nudge", nudge: [1, 0], target: 0 }), /^action has the unknown key "target"/],
    [() => world.schedule({ type: "clear_tilt" }), "action.time must be a number, not undefined"],
    [() => world.restore("text"), /^a snapshot must be a Uint8Array/],
  ];
  for (const [call, message] of mistakes) {
    assert.throws(call, failure("invalid", message));
  }
  assert.throws(() => world.getBall("cue"), failure("not_found", 'no ball is named "cue"'));
  assert.throws(() => world.restore(before.subarray(0, -1)), failure("bad_data", /snapshot/));
  assert.throws(() => world.spawn({ count: 9, regionMin: [20, 0], regionMax: [23, 3] }), failure("no_room", /fit/));
  assert.deepEqual(world.snapshot(), before);
});

test("every use of a world after dispose() is a clear error", async () => {
  const world = await World.fromScene(TWO_BALLS);
  const copy = world.clone();
  world[Symbol.dispose]();
  world.dispose();
  assert.ok(world.disposed);
  const given = {
    restore: [copy.snapshot()],
    advanceBy: [1],
    schedule: [{ type: "clear_tilt", time: 1 }],
    addPart: [{ type: "bumper" }],
    addRamp: [{ points: [] }],
    traceRamp: [0],
    findBall: ["a"],
    findWall: ["a"],
    findTether: ["a"],
    moveWall: [0, [0, 0], {}],
    addAttractor: [{ center: [0, 0], strength: 1 }],
    setAttractor: [0, {}],
    advanceUntil: [1, {}],
    addBalls: [[]],
    posePoints: [0, []],
    setWall: [0, {}],
    playShots: [[]],
    leastElevation: [0, { aim: 0 }],
  };
  const harmless = ["constructor", "dispose", "disposed"];
  const takesId =
    /^(remove|get|set|steer)(Pocketed)?(Ball|Wall|Part|Ramp|Zone|Attractor|Tether)$|^(setPosition|setVelocity|applyImpulse|strike|press|release)$/;
  const names = Object.getOwnPropertyNames(World.prototype).filter((name) => !harmless.includes(name));
  assert.ok(names.length > 60);
  for (const name of names) {
    const use = async () => world[name](...(given[name] ?? (takesId.test(name) ? [0] : [{}])));
    await assert.rejects(use, (error) => error instanceof CaromError && error.code === "disposed", name);
  }
  copy.advanceTo(1);
  assert.equal(copy.stats().ballHits, 1);
});

test("what was returned outlives the growth of the memory, and its world", async () => {
  const world = await World.fromScene(GAS);
  const kept = [world.readBalls("positions").positions, world.snapshot()];
  const copies = kept.map((array) => array.slice());
  const large = await World.create({ bounds: "box", boundsMax: [2000, 2000] });
  large.spawn({ count: 100_000 });
  assert.ok(large.stats().memory > 10e6);
  assert.deepEqual(world.readBalls("positions").positions, copies[0]);
  world.dispose();
  large.dispose();
  assert.deepEqual(kept, copies);
});

test("running out of memory is an error after which the world goes on", async () => {
  const world = await World.fromScene(GAS);
  const strikes = new Array(2e8);
  assert.throws(() => world.playShots(strikes), failure("no_memory", "out of memory"));
  world.advanceTo(1);
  assert.ok(world.stats().ballHits > 0);
});
