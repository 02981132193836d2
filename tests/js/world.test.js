import assert from "node:assert/strict";
import { test } from "node:test";
import { BALL_STATES, BOUNDS, EVENT_TYPES, World } from "carom";
import { assertNear, failure, GAS, TWO_BALLS, watchWarnings } from "./support.js";

test("an impact has the time, the impulse and the speeds of the closed form", async () => {
  const world = await World.fromScene(TWO_BALLS);
  assert.equal(world.advanceUntil(10, { events: ["ball"], ball: "light" }), "event");
  assert.equal(world.time, 0.75);
  assert.deepEqual(world.takeEvents(), [
    {
      type: "ball",
      time: 0.75,
      ball: 0,
      other: 1,
      wall: null,
      point: [4, 0],
      normal: [1, 0],
      speed: 4,
      impulse: 6,
      frictionImpulse: 0,
    },
  ]);
  world.advanceBy(1);
  assert.deepEqual(world.readBalls("velocities").velocities, Float64Array.of(2, 0, 6, 0));
  assert.equal(world.measure().kineticEnergy, 24);
  assert.deepEqual(world.measure().momentum, [12, 0]);
  assert.equal(world.stats().ballHits, 1);
  assert.equal(world.maxOverlap(), 0);
  assert.equal(world.advanceUntil(2, {}), "time");
});

test("every field of a ball comes back as it was given, and a change touches no other", async () => {
  const world = await World.create();
  const ball = {
    position: [1, 2],
    velocity: [3, 4],
    spin: [5, 6, 7],
    angle: 0.5,
    radius: 8,
    mass: 9,
    inertia: 0.5,
    restitution: 0.25,
    friction: null,
    rollingResistance: 0.125,
    layers: 6,
    collidesWith: 0xfffffffe,
    color: "#10203040",
    state: "free",
    userData: 2n ** 64n - 1n,
    name: "π 🎱",
    orientation: [0, 1, 0, 0],
    puck: true,
    restitutionCombine: "max",
    frictionCombine: null,
    density: 0,
    drag: 0.75,
    airDrag: null,
    gravityScale: -2,
    force: [10, 11],
    growth: 0.0625,
    maxRadius: 12,
    height: 0,
    verticalSpeed: 0,
  };
  const id = world.addBall(ball);
  assert.deepEqual(world.getBall("π 🎱"), ball);
  world.setBall(id, { mass: 2, color: "#ff0000", restitution: null, name: null, radius: undefined });
  assert.deepEqual(world.getBall(id), { ...ball, mass: 2, color: "#ff0000", restitution: null, name: null });
  world.setPosition(id, [-1, -2]);
  world.setVelocity(id, [1, 1]);
  world.applyImpulse(id, [4, 0]);
  assert.deepEqual(
    [world.getBall(id).position, world.getBall(id).velocity],
    [
      [-1, -2],
      [3, 1],
    ],
  );
  world.removeBall(id);
  assert.deepEqual([world.ballCount, world.nextBallId, world.findBall("π 🎱")], [0, 1, null]);
  assert.throws(() => world.getBall(id), failure("not_found", /0/));
});

test("settings are changed one at a time, and the sides of the box have their names", async () => {
  const world = await World.create({ bounds: "box", boundsMax: [10, 10], eventMask: ["wall"] });
  const before = world.getSettings();
  world.setSettings({ restitution: 0.5 });
  assert.deepEqual(world.getSettings(), { ...before, restitution: 0.5 });
  assert.deepEqual(before.eventMask, ["wall"]);
  for (const [side, velocity] of Object.entries({ left: [-4, 0], right: [4, 0], bottom: [0, -4], top: [0, 4] })) {
    const id = world.addBall({ position: [5, 5], velocity });
    world.advanceBy(1.5);
    assert.deepEqual(
      world.takeEvents().map(({ wall }) => wall),
      [BOUNDS[side]],
    );
    world.removeBall(id);
  }
  world.setGravity([0, -10]);
  world.addBall({ position: [5, 5] });
  assert.equal(world.advanceUntil(100, { atRest: true }), "rest");
  assert.ok(world.atRest);
  assert.deepEqual([...world.readBalls("states").states], [BALL_STATES.asleep]);
});

test("walls keep their shape through a change, turn, and bat a ball", async () => {
  const world = await World.create();
  const points = [
    [0, 0],
    [4, 0],
    [4, 4],
  ];
  const chain = world.addWall({ shape: "chain", points, name: "hook", pivot: [0, 0] });
  world.setWall("hook", { thickness: 0.5, angle: Math.PI / 2 });
  assert.deepEqual([world.getWall(chain).points, world.getWall(chain).thickness], [points, 0.5]);
  assertNear(world.posePoints(chain, points).flat(), [0, 0, 0, 4, -4, 4]);
  assert.equal(world.wallAt([0.1, 2]), chain);
  world.removeWall("hook");

  const bat = world.addWall({ from: [0, -5], to: [0, 5] });
  const ball = world.addBall({ position: [3, 0] });
  world.steerWall(bat, [2, 0]);
  world.advanceTo(2);
  assertNear(world.getBall(ball).velocity, [4, 0]);
  assert.deepEqual([world.wallIds(), world.wallCount, world.nextWallId, world.findWall("hook")], [[bat], 1, 2, null]);
  assert.deepEqual(world.queryWalls({ center: [4, 0], radius: 0.1 }), [bat]);
});

test("queries agree with a look at every ball", async () => {
  const world = await World.create({ bounds: "box", boundsMax: [100, 100] });
  const ids = world.spawn({ count: 600, radius: [0.5, 1], speed: 5, seed: 2n ** 60n, like: { color: "#00ff00" } });
  const { positions, radii, colors } = world.readBalls("positions", "radii", "colors");
  const place = (id) => [positions[2 * id], positions[2 * id + 1]];
  const inDisc = ids.filter((id) => Math.hypot(place(id)[0] - 40, place(id)[1] - 60) <= 30 + radii[id]);
  assert.ok(inDisc.length > 100);
  assert.deepEqual(world.queryBalls({ center: [40, 60], radius: 30 }), inDisc);
  assert.deepEqual(world.queryBalls({ min: [0, 0], max: [100, 100] }), ids);
  assert.deepEqual([world.ballAt(place(7)), world.ballAt([-50, -50], 1)], [7, null]);
  assert.deepEqual(new Set(colors), new Set([0xff00ff00]));
});

test("arrays are read into the caller's own, and written by id", async () => {
  const world = await World.create();
  assert.deepEqual(world.addBalls([0, 10, 20].map((x) => ({ position: [x, 1], userData: x }))), [0, 1, 2]);
  world.removeBall(0);
  world.writeBalls({ ids: Float64Array.of(2), velocities: Float64Array.of(5, 6) });
  const arrays = {
    ids: new Float64Array(3),
    velocities: new Float64Array(8).fill(9).subarray(2),
    userData: new BigUint64Array(2),
  };
  assert.equal(world.readBallsInto(arrays), 2);
  assert.deepEqual(
    Object.values(arrays).map((array) => [...array]),
    [
      [1, 2, 0],
      [0, 0, 5, 6, 9, 9],
      [10n, 20n],
    ],
  );
  assert.throws(() => world.readBallsInto({ positions: new Float64Array(3) }), failure("invalid", /2 balls need 4/));
  assert.throws(() => world.readBallsInto({ radii: new Float32Array(2) }), failure("invalid", /a Float64Array/));
  assert.throws(() => world.writeBalls({ positions: new Float64Array(3) }), failure("invalid", /has 3 elements/));
});

test("events as arrays are the events as objects", async () => {
  const [first, second] = [await World.fromScene(GAS), await World.fromScene(GAS)];
  first.advanceTo(2);
  second.advanceTo(2);
  const events = first.takeEvents();
  assert.ok(events.length > 1000 && events.length === second.eventCount);
  const column = (pick) => Float64Array.from(events.flatMap(pick));
  assert.deepEqual(second.takeEventArrays("types", "times", "others", "walls", "points"), {
    types: Uint32Array.from(events, ({ type }) => EVENT_TYPES[type]),
    times: column(({ time }) => time),
    others: column(({ other }) => other ?? -1),
    walls: column(({ wall }) => wall ?? -1),
    points: column(({ point }) => point),
  });
  assert.equal(second.eventCount, 0);
});

test("lost events are reported once, however the events are taken", async (context) => {
  const warnings = watchWarnings(context);
  const world = await World.fromScene(GAS, { eventCapacity: 10, eventMask: ["ball"] });
  const start = world.snapshot();
  for (const take of [() => world.takeEvents(), () => world.takeEventArrays("times").times]) {
    world.restore(start);
    world.advanceTo(1);
    assert.deepEqual([take().length, take().length], [10, 0]);
    assert.equal(warnings.length, 1);
    assert.match(warnings.pop(), new RegExp(`^carom: ${world.stats().ballHits - 10} events did not fit`));
  }
});

test("all that a world returned may be given back", async () => {
  const world = await World.fromBuiltin("pinball");
  const other = await World.create(world.getSettings());
  other.setSettings(world.getSettings());
  for (const id of world.wallIds()) {
    const wall = world.getWall(id);
    const copy = wall.ramp
      ? other.addRamp(world.getRamp(id))
      : wall.part === "none"
        ? other.addWall(wall)
        : other.addPart(world.getPart(id));
    if (wall.part === "none") {
      other.setWall(copy, wall);
    }
    assert.deepEqual(other.getWall(copy), wall);
  }
  const gas = await World.fromScene(GAS);
  const ball = gas.getBall(0);
  gas.advanceTo(1e-6);
  gas.setBall(0, ball);
  assert.deepEqual([gas.getBall(0), gas.spawn({ count: 1, like: ball })], [ball, [500]]);
});

test("a prediction is what then happens", async () => {
  const world = await World.fromScene(GAS);
  const action = { type: "set_ball", target: 5, ball: { velocity: [30, 10] } };
  const { points, end } = world.predict({ action, maxHits: 3, duration: 100 });
  assert.deepEqual([end, points.length, points[0].event, world.time], ["max_hits", 4, null, 0]);
  assert.equal(world.predict({ ball: 5, interval: 0.01, maxPoints: 7 }).end, "capacity");
  assert.equal(world.apply(action), 5);
  for (const { time, position, event } of points.slice(1)) {
    world.advanceUntil(100, { events: [event], ball: 5 });
    assert.deepEqual([world.time, world.getBall(5).position], [time, position]);
  }
});

test("scheduled actions read back as they were given, and do what applying them does", async () => {
  const actions = [
    { type: "set_ball", time: 0.25, target: "light", ball: { velocity: [0, 1], mass: 2 } },
    { type: "add_wall", time: 0.5, wall: { shape: "circle", center: [20, 0], radius: 2, name: "peg" } },
    { type: "set_wall", time: 1, target: "peg", wall: { velocity: [-3, 0] } },
    { type: "add_ball", time: 1.5, ball: { position: [0, 9] } },
    { type: "set_gravity", time: 2, gravity: [0, -1] },
    { type: "remove_ball", time: 2.5, target: 1 },
  ];
  const [scheduled, applied] = [await World.fromScene(TWO_BALLS), await World.fromScene(TWO_BALLS)];
  actions.forEach((action) => scheduled.schedule(action));
  const isChange = ({ type }) => !type.startsWith("add");
  assert.deepEqual(scheduled.getActions().filter(isChange), actions.filter(isChange));
  for (const action of scheduled.getActions()) {
    applied.advanceTo(action.time);
    applied.apply(action);
  }
  scheduled.advanceTo(5);
  applied.advanceTo(5);
  assert.deepEqual([scheduled.hash, scheduled.ballCount, scheduled.actionCount], [applied.hash, 2, 0]);

  scheduled.schedule({ type: "remove_ball", time: 6, target: "light" });
  assert.throws(() => scheduled.advanceTo(7), failure("action_failed", /light/));
  scheduled.schedule({ type: "remove_wall", time: 8, target: "peg" });
  scheduled.cancelActions();
  assert.deepEqual([scheduled.time, scheduled.getActions()], [6, []]);
});
