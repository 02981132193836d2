// The same words give the same world in a scene and in calls, or an error.
import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "carom";
import { failure, TWO_BALLS, watchWarnings } from "./support.js";

const PRESETS = ["pool-7ft", "pool-9ft", "snooker", "three-cushion"];

function inAScene(fields, renamed = {}) {
  const names = { shape: "type", ...renamed };
  const snakeCase = (key) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [names[key] ?? snakeCase(key), value]));
}

async function assertSame(called, scene, duration = 1) {
  const loaded = await World.fromScene(scene);
  assert.deepEqual(await called.toScene(), await loaded.toScene());
  called.advanceBy(duration);
  loaded.advanceBy(duration);
  assert.equal(called.hash, loaded.hash);
}

/** The scene that a world saves after a change, or null if either is refused. */
async function outcome(scene, change = () => {}) {
  let world;
  try {
    world = await World.fromScene(scene);
    change(world);
    return await world.toSceneText();
  } catch (error) {
    assert.match(error.code, /^(invalid|bad_data)$/);
    return null;
  } finally {
    world?.dispose();
  }
}

async function table(preset) {
  const world = await World.create();
  world.setTable({ preset });
  world.addRails();
  return world;
}

test("a shape takes and refuses every choice of keys as a scene does", async () => {
  const points = [
    [0, 0],
    [5, 0],
    [5, 5],
  ];
  const straight = { from: [-3, 1], to: [4, 2], points, closed: true };
  const values = Object.entries({ ...straight, center: [1, 1], radius: 3, tipRadius: 1, fromAngle: 1, toAngle: 4 });
  let accepted = 0;
  for (const shape of [undefined, "segment", "chain", "circle", "arc", "capsule"]) {
    for (let chosen = 0; chosen < 2 ** values.length - 1; chosen++) {
      const wall = { shape, ...Object.fromEntries(values.filter((_, bit) => (chosen >> bit) & 1)) };
      const expected = await outcome({ walls: [inAScene({ ...wall, shape: shape ?? "segment" })] });
      assert.equal(await outcome({}, (world) => world.addWall(wall)), expected, JSON.stringify(wall));
      assert.equal(await outcome({}, (world) => world.apply({ type: "add_wall", wall })), expected);
      accepted += expected !== null;
    }
  }
  assert.equal(accepted, 9);
});

test("a part takes and refuses each key as a scene does", async () => {
  const model = await World.create();
  const usual = Object.entries(model.getPart(model.addPart({ type: "bumper", center: [0, 0] })));
  const special = { name: "it", color: "#ff0000", userData: 7, center: [2, 2], from: [0, 1], to: [1, 0], held: 0 };
  Object.assign(special, { capacity: 2, count: 2 });
  const values = usual
    .filter(([key]) => !["type", "layers", "collidesWith"].includes(key)) // a scene lists layers; a call gives bits
    .map(([key, value]) => ({ [key]: special[key] ?? (typeof value === "boolean" ? true : 0.015) }));
  const round = ["flipper", "bumper", "rollover", "kicker", "diverter", "lock", "kickback", "magnet"];
  for (const type of [
    ...round,
    "plunger",
    "slingshot",
    "gate",
    "spinner",
    "drop_target",
    "drain",
    "captive",
    "target",
  ]) {
    const place = round.includes(type) ? { center: [1, 1] } : { from: [0, 0], to: [0.05, 0] };
    const swings = type === "flipper" || type === "diverter";
    const stops = swings ? { restAngle: -0.5, upAngle: 0.5 } : {};
    let accepted = 0;
    for (const change of [...values, ...Object.keys(place).map((key) => ({ [key]: undefined }))]) {
      const part = { type, ...place, ...stops, ...change };
      const surface = type === "magnet" ? { playfield: {} } : {};
      const expected = await outcome({ ...surface, parts: [inAScene(part, swings ? { center: "pivot" } : {})] });
      assert.equal(await outcome(surface, (world) => world.addPart(part)), expected, JSON.stringify(part));
      accepted += expected !== null;
    }
    assert.ok(accepted >= 4 && accepted < values.length);
  }
});

test("a box of walls, balls and actions", async () => {
  const walls = [
    { shape: "capsule", from: [-9, 9], to: [-3, 12], radius: 1, spin: 1 },
    { shape: "segment", from: [5, 5], to: [12, 5], thickness: 1, oneWay: true, name: "shelf" },
  ];
  const ball = { position: [0, 0], radius: 2, velocity: [9, 3], spin: 4, name: "big" };
  const gas = { count: 30, radius: [0.5, 1], speed: [5, 20], seed: 2 };
  const reshaped = { shape: "segment", from: [6, 5], to: [11, 5] };
  const world = await World.create({ boundsMin: [-20, -20], boundsMax: [20, 20], gravity: [0, -9], friction: 0.1 });
  walls.forEach((wall) => world.addWall(wall));
  world.addBall(ball);
  world.spawn({ ...gas, like: { restitution: 0.9 } });
  world.schedule({ time: 0.4, type: "set_ball", target: "big", ball: { mass: 5 } });
  world.schedule({ time: 0.6, type: "set_wall", target: "shelf", wall: reshaped });
  const atOnce = world.clone();
  atOnce.setWall("shelf", reshaped);
  const scene = {
    bounds: { min: [-20, -20], max: [20, 20] },
    gravity: [0, -9],
    material: { friction: 0.1 },
    walls: walls.map((wall) => inAScene(wall)),
    balls: [ball],
    spawn: [{ ...gas, restitution: 0.9 }],
    actions: [
      { time: 0.4, set: "big", mass: 5 },
      { time: 0.6, set: "shelf", ...inAScene(reshaped) },
    ],
  };
  await assertSame(world, scene, 3);
  assert.deepEqual(atOnce.getWall("shelf"), world.getWall("shelf"));
  assert.ok(world.stats().wallHits > 10);
});

test("a change of shape keeps only what the new shape has", async () => {
  const world = await World.create();
  const circle = { shape: "circle", center: [1, 1], radius: 2, thickness: 0.5 };
  const id = world.addWall(circle);
  assert.throws(() => world.setWall(id, { shape: "segment" }), failure("invalid", "wall.from is missing"));
  assert.throws(() => world.setWall(id, { to: [1, 1] }), failure("invalid", /^wall.to does not apply to .*"circle"/));
  world.setWall(id, { shape: "ring" });
  assert.deepEqual(world.getWall(id), world.getWall(world.addWall({ ...circle, shape: "ring" })));
});

test("a rack on a table that is changed step by step", async () => {
  for (const preset of PRESETS) {
    for (const rack of [{}, { game: "9-ball" }, { game: "snooker" }]) {
      const world = await table(preset);
      world.setTable({ rollFriction: 0.02 });
      world.setTable({ ballFriction: 0.06 });
      world.rack(rack);
      world.schedule({ time: 0, type: "strike", target: "cue", strike: { speed: 4, aim: 1.6 } });
      const actions = [{ time: 0, strike: "cue", speed: 4, aim: 1.6 }];
      await assertSame(world, { table: { preset, roll_friction: 0.02, ball_friction: 0.06 }, rack, actions });
      world.setTable({ preset });
      assert.deepEqual(world.getTable(), (await table(preset)).getTable());
    }
  }
});

test("every way to add a ball to a preset", async () => {
  for (const preset of PRESETS) {
    for (const size of [{}, { mass: 0.3 }, { radius: 0.02 }]) {
      const balls = [0.2, 0.3, 0.4, 0.5].map((x) => ({ position: [x, 0.3], velocity: [0, 1], ...size }));
      const world = await table(preset);
      world.addBall(balls[0]);
      world.addBalls([balls[1]]);
      world.apply({ type: "add_ball", ball: balls[2] });
      world.spawn({ count: 5, regionMin: [0.1, 1], regionMax: [0.8, 1.5], ...size });
      world.schedule({ time: 0.1, type: "add_ball", ball: balls[3] });
      const spawn = [{ count: 5, region: { min: [0.1, 1], max: [0.8, 1.5] }, ...size }];
      const actions = [{ time: 0.1, add: balls[3] }];
      await assertSame(world, { table: { preset }, balls: balls.slice(0, 3), spawn, actions });
    }
  }
});

test("a playfield that is changed step by step", async () => {
  const ball = { position: [0.05, 0.02], radius: 0.0135, mass: 0.08 };
  const world = await World.create();
  world.setPlayfield({ slope: 0.2 });
  world.setPlayfield({ friction: 0.1 });
  world.addPart({ type: "flipper", center: [0, 0], restAngle: -0.5, upAngle: 0.4 });
  world.addBall(ball);
  world.schedule({ time: 0.1, type: "press", target: 0 });
  await assertSame(world, {
    playfield: { slope: 0.2, friction: 0.1 },
    flippers: [{ pivot: [0, 0], rest_angle: -0.5, up_angle: 0.4 }],
    balls: [ball],
    actions: [{ time: 0.1, press: 0 }],
  });
});

const PLACINGS = [
  (world, position) => world.setPosition("cue", position),
  (world, position) => world.setBall("cue", { position }),
  (world, position) => world.writeBalls({ positions: Float64Array.from(position) }),
  (world, position) => world.addBall({ position }),
  (world, position) => world.addBalls([{ position }]),
  (world, position) => world.apply({ type: "set_ball", target: "cue", ball: { position } }),
  (world, position) => world.apply({ type: "add_ball", ball: { position } }),
];

test("a ball is not put off the table", async () => {
  const world = await World.fromScene({ table: { preset: "pool-9ft" }, rack: {} });
  const before = world.snapshot();
  const later = [
    (_, position) => world.schedule({ time: 1, type: "set_ball", target: "cue", ball: { position } }),
    (_, position) => world.predict({ action: { type: "add_ball", ball: { position } } }),
  ];
  for (const put of [...PLACINGS, ...later]) {
    assert.throws(() => put(world, [1.5, 0.5]), failure("invalid", /^position \(1.5, 0.5\) is off the table/));
  }
  assert.deepEqual(world.snapshot(), before);
});

test("a ball that is put on another gives a warning: each time on a table, and once elsewhere", async (context) => {
  const warnings = watchWarnings(context);
  const pool = await World.fromScene({ table: { preset: "pool-9ft" }, rack: {} });
  PLACINGS.forEach((put, index) => {
    put(pool, [0.1 + 0.1 * index, 0.2]);
    assert.equal(warnings.length, 0);
    const [x, y] = pool.getBall("1").position;
    put(pool, [x, y - 0.01]);
    assert.match(warnings.pop(), /moved to end an overlap/);
  });
  const pair = await World.fromScene(TWO_BALLS);
  pair.addBall({ position: [0.5, 0] });
  pair.addWall({ from: [5.5, -9], to: [5.5, 9] });
  assert.deepEqual([warnings.length, pair.stats().separations], [1, 2]);
});

test("a material that a table overrides gives a warning", async (context) => {
  const warnings = watchWarnings(context);
  (await World.create({ restitution: 0.5 })).setTable({});
  (await table("snooker")).setSettings({ friction: 0.5 });
  assert.deepEqual(
    warnings.map((warning) => /no effect on a table/.test(warning)),
    [true, true],
  );
});
