// Forces, zones, attractors, tethers and walls that move by themselves, against closed forms, scenes and native code.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { World } from "carom";
import { assertNear, ROOT, runNatively } from "./support.js";

const SAMPLE = join(ROOT, "tests/release/samples/forces-1.json");
const sample = () => JSON.parse(readFileSync(SAMPLE, "utf8"));
const xy = (x, y) => ({ x, y });
const SQUARE = [xy(0, -5), xy(10, -5), xy(10, 5), xy(0, 5)];

/** In radii, for a path that is no parabola. */
const PATH_ERROR = 1e-3;

test("a scene with every force gives the bits that the command gives", async () => {
  const world = await World.fromScene(sample());
  for (const duration of [0.25, 3, 11]) {
    world.advanceTo(sample().time + duration);
    assert.equal(world.hash, runNatively(SAMPLE, "--time", duration).hash, `after ${duration}`);
  }
});

test("drag slows a ball, and a ball may have its own", async () => {
  const world = await World.create({ drag: 0.5 });
  world.addBalls([{ velocity: [8, 0] }, { position: [0, 5], velocity: [8, 0], drag: 0, airDrag: 0.1 }]);
  world.advanceTo(2);
  assertNear(world.readBalls("positions").positions, [16 * (1 - Math.exp(-1)), 0, 10 * Math.log(2.6), 5], PATH_ERROR);
  assert.deepEqual([world.getSettings().drag, world.getBall(0).drag, world.getBall(1).drag], [0.5, null, 0]);
});

test("a force and scaled gravity act on the mass that density gives", async () => {
  const world = await World.create({ gravity: [0, -10] });
  world.addBall({ radius: 2, density: 1 / Math.PI, force: xy(8, 0), gravityScale: 0.5 });
  world.advanceTo(2);
  assertNear(world.getBall(0).position, [4, -10]);
});

test("spawned balls grow to their limit", async () => {
  const world = await World.create({ boundsMax: [100, 100] });
  world.spawn({ count: 2, like: { growth: 0.5, maxRadius: 2, density: 3 } });
  world.advanceTo(1);
  assertNear(world.readBalls("radii").radii, [1.5, 1.5]);
  world.advanceTo(5);
  assertNear(world.readBalls("masses").masses, [12 * Math.PI, 12 * Math.PI]);
});

test("restitutions combine by their rule", async () => {
  for (const [rule, expected] of [
    [null, 0.2],
    ["average", 0.5],
    ["multiply", 0.16],
    ["max", 0.8],
  ]) {
    const world = await World.create();
    world.addWall({ from: [2, -5], to: [2, 5], restitution: 0.8, restitutionCombine: rule });
    world.addBall({ velocity: [1, 0], restitution: 0.2 });
    world.advanceTo(2);
    assertNear(world.getBall(0).velocity, [-expected, 0]);
    assert.equal(world.getWall(0).restitutionCombine, rule);
  }
});

test("a zone acts inside its edge, and keeps what a change leaves out", async () => {
  const world = await World.create();
  const zone = world.addZone({ name: "boost", points: [...SQUARE, SQUARE[0]], acceleration: xy(1, 0), sensor: true });
  world.setZone("boost", { airDrag: 0 });
  world.addBall({ position: [-4, 0], velocity: [4, 0] });
  world.advanceTo(4);
  assertNear(world.getBall(0).velocity, [6, 0]);
  const events = world.takeEvents().map(({ type, time }) => `${type} ${time.toFixed(6)}`);
  assert.deepEqual(events, ["enter 1.000000", "exit 3.000000"]);
  assert.deepEqual([world.getZone(zone).points.length, world.getWall(zone).isZone], [4, true]);
  world.removeZone(zone);
  assert.deepEqual(world.zoneIds(), []);
});

test("a path goes through a portal", async () => {
  const world = await World.create();
  const entrance = world.addZone({ center: [5, 0], radius: 1, portal: "out" });
  world.addZone({ name: "out", center: [20, 20], radius: 1, angle: Math.PI / 2 });
  world.addBall({ velocity: [2, 0], radius: 0.1 });
  const { points } = world.predict({ ball: 0, duration: 5 });
  assert.deepEqual(
    points.map(({ event }) => event),
    [null, "portal", null, null],
  );
  assertNear(
    points.flatMap(({ position }) => position),
    [0, 0, 4, 0, 20, 19, 20, 25],
    1e-6,
  );
  assert.equal(world.advanceUntil(5, { events: ["portal"] }), "event");
  assert.equal(world.takeEvents()[0].wall, entrance);
});

test("an orbit closes, and an attractor can be changed", async () => {
  const world = await World.create();
  const sun = world.addAttractor({ name: "sun", center: xy(0, 0), strength: 1000 });
  world.addBall({ position: [10, 0], velocity: [0, 10] });
  world.advanceTo(2 * Math.PI);
  assertNear(world.getBall(0).position, [10, 0], PATH_ERROR);
  world.setAttractor("sun", { center: [1, 0] });
  assert.deepEqual([world.getAttractor(sun).range, world.attractorIds(), world.zoneIds()], [null, [sun], []]);
  world.setAttractor("sun", { range: 2 });
  world.advanceBy(1);
  assertNear(world.getBall(0).velocity, [0, 10], PATH_ERROR);
  const { center, strength, range } = world.getAttractor(sun);
  assert.deepEqual([center, strength, range], [[1, 0], 1000, 2]);
  world.removeAttractor(sun);
  assert.equal(world.wallCount, 0);
});

test("a rope snaps taut, and can be cut", async () => {
  const world = await World.create();
  world.addBall({ name: "bob", velocity: [2, 0] });
  const rope = world.addTether({ name: "rope", ball: "bob", anchor: xy(0, 0), length: 6 });
  world.setTether("rope", { ...world.getTether(rope), length: 4, restitution: 0.5 });
  world.advanceTo(3);
  assert.deepEqual(
    world.takeEvents().map(({ type, time }) => `${type} ${time.toFixed(6)}`),
    ["taut 2.000000"],
  );
  assert.deepEqual([world.tetherIds(), world.nextTetherId], [[rope], 1]);
  world.removeTether(rope);
  world.advanceTo(20);
  assertNear(world.getBall("bob").position, [-14, 0], 1e-6);
});

test("walls follow their routes", async () => {
  const world = await World.create();
  const peg = { shape: "circle", center: [0, 0], radius: 1 };
  const shaker = world.addWall({ ...peg, offset: xy(5, 0), oscillate: { amplitude: xy(0, 2), frequency: 0.25 } });
  const lift = world.addWall({ ...peg, path: { points: [xy(0, 0), xy(4, 0)], speed: 6 } });
  const paddle = world.addWall(peg);
  const offsets = (...walls) => walls.flatMap((wall) => world.getWall(wall).offset);
  world.moveWall(paddle, xy(30, 40), { duration: 0.1, maxSpeed: 5 });
  world.advanceTo(1);
  assertNear(offsets(shaker), [5, 2], PATH_ERROR);
  assertNear(offsets(lift, paddle), [2, 0, 3, 4]);
  world.setWall(lift, { path: null });
  world.advanceTo(20);
  assertNear(offsets(lift, paddle), [2, 0, 30, 40]);
});

test("a ball turns a hinged wall as far as its stop", async () => {
  const world = await World.create();
  const door = world.addWall({ from: [-3, 0], to: [3, 0], inertia: 4, damping: 1 });
  world.setWall(door, { damping: 0, minAngle: -0.5, maxAngle: 0.5 });
  world.addBall({ position: [2, -1.5], velocity: [0, 1], radius: 0.5 });
  world.advanceTo(1.1);
  assertNear(world.getWall(door).spin, 0.5); // the wall's mass at the hit, 4 / 2², is the ball's
  world.advanceTo(5);
  assertNear(world.getWall(door).angle, 0.5);
});

test("a conveyor brings a ball to roll at 2/7 of its speed", async () => {
  const world = await World.create({ gravity: [0, -10], friction: 1 });
  world.addWall({ from: [-50, 0], to: [50, 0], surfaceSpeed: 7 });
  world.addBall({ position: [0, 1] });
  world.advanceTo(2);
  assertNear(world.getBall(0).velocity, [2, 0], 1e-6);
});

test("zones, attractors and tethers take numeric colours and any user data", async () => {
  const world = await World.create();
  world.addBall();
  const kinds = {
    Zone: { points: SQUARE },
    Attractor: { center: [9, 9], strength: 1 },
    Tether: { ball: 0, anchor: [0, 5] },
  };
  for (const [kind, options] of Object.entries(kinds)) {
    const [key, first, second] = [kind.toLowerCase(), { sprite: 1 }, { sprite: 2 }];
    const added = world[`add${kind}`]({ ...options, color: 0xff8800, userData: first });
    const applied = world.apply({ type: `add_${key}`, [key]: world[`get${kind}`](added) });
    world[`set${kind}`](added, { userData: second });
    const [changed, copy] = [added, applied].map((id) => world.clone()[`get${kind}`](id));
    assert.ok(changed.userData === second && copy.userData === first, kind);
    assert.equal(copy.color, "#ff8800");
    const late = { type: `set_${key}`, time: 1, target: added, [key]: { userData: first } };
    assert.throws(() => world.schedule(late), { message: new RegExp(`^${key}.userData must be a whole number`) });
  }
});

test("casts and ground take and give {x, y}", async () => {
  const world = await World.create({ gravity: [0, -10] });
  world.addWall({ from: [-5, 0], to: [5, 0] });
  world.addBall({ position: [0, 1] });
  world.advanceTo(1);
  assertNear(world.cast({ from: xy(3, 4), to: xy(3, -4) }).normal.y, 1);
  assertNear(world.cast({ from: xy(-4, 1), direction: xy(1, 0) }).point.x, -1);
  assertNear(world.getContacts(0)[0].force.y, 10, 1e-6);
  assert.deepEqual(
    [xy(0, 1), xy(1, 0)].map((up) => world.isGrounded(0, { up })),
    [true, false],
  );
});

test("all that a world returns can be given to another", async () => {
  const source = await World.fromScene(sample());
  const world = await World.create(source.getSettings());
  world.setPlayfield(source.getPlayfield());
  for (const id of source.wallIds()) {
    const kind = source.attractorIds().includes(id) ? "Attractor" : source.zoneIds().includes(id) ? "Zone" : "Wall";
    world[`add${kind}`](source[`get${kind}`](id));
  }
  source.readBalls("ids").ids.forEach((id) => world.addBall(source.getBall(id)));
  source.tetherIds().forEach((id) => world.addTether(source.getTether(id)));
  source.getActions().forEach((action) => world.schedule(action));
  assert.deepEqual([world.zoneIds().length, world.attractorIds().length], [8, 2]);
  assert.deepEqual(world.getActions(), source.getActions());
  [source, world].forEach((each) => each.advanceTo(4));
  assert.equal(world.hash, source.hash);
});

test("actions do what those of a scene do", async () => {
  const scene = sample();
  scene.actions.push(
    { time: 3, set_zone: "water", drag: 0.1 },
    { time: 3, set_zone: "fan", center: [30, 16] },
    { time: 3, add_tether: { ball: "seed", other: "weight" } },
  );
  const [source, world] = [await World.fromScene(scene), await World.fromScene({ ...scene, actions: [] })];
  const ice = { name: "ice", points: [xy(22, 14), xy(26, 14), xy(24, 18)], slideFriction: 0 };
  for (const action of [
    { time: 1.5, type: "set_zone", target: "water", zone: { acceleration: [-0.5, 1] } },
    { time: 1.5, type: "set_ball", target: "seed", ball: { density: 4, force: [0, 0.125] } },
    { time: 2, type: "add_zone", zone: ice },
    { time: 2, type: "add_attractor", attractor: { center: [10, 18], strength: 2, range: 4 } },
    { time: 2, type: "add_tether", tether: { name: "leash", ball: "seed", anchor: [5, 13] } },
    { time: 2.25, type: "set_tether", target: "rope", tether: { length: 2.75 } },
    { time: 2.25, type: "set_attractor", target: "fan", attractor: { range: null } },
    { time: 2.5, type: "set_wall", target: "paddle", wall: { target: { offset: [0, 0], maxSpeed: 2 } } },
    { time: 2.5, type: "set_wall", target: "wheel", wall: { inertia: null } },
    { time: 2.75, type: "remove_tether", target: "leash" },
    { time: 2.75, type: "remove_zone", target: "ice" },
    { time: 3, type: "set_zone", target: "water", zone: { drag: 0.1 } },
    { time: 3, type: "set_attractor", target: "fan", attractor: { center: [30, 16] } },
    { time: 3, type: "add_tether", tether: { ball: "seed", other: "weight" } },
  ]) {
    world.schedule(action);
  }
  const { ball, other, anchor } = world.getActions().at(-1).tether;
  assert.deepEqual([ball, other, anchor], ["seed", "weight", null]);
  [source, world].forEach((each) => each.advanceTo(4));
  assert.equal(world.hash, source.hash);
  assert.deepEqual(await world.toScene(), await source.toScene());
});

test("a mistake is named, and changes nothing", async () => {
  const world = await World.create();
  world.addBall();
  world.addWall({ name: "peg", shape: "circle", center: [9, 9], radius: 1 });
  world.addZone({ name: "pond", points: SQUARE });
  const before = world.snapshot();
  for (const [call, message] of [
    [() => world.addBall({ mass: 2, density: 1 }), /mass cannot be given beside density/],
    [() => world.spawn({ count: 1, mass: 2, like: { density: 1 } }), /mass cannot be given beside/],
    [() => world.setBall(0, { frictionCombine: "most" }), /frictionCombine must be one of/],
    [() => world.addZone({ center: [0, 0] }), /needs points, or center and radius/],
    [() => world.addZone({ points: SQUARE, radius: 1 }), /not both/],
    [() => world.addZone({ points: 3 }), /zone.points must be a list/],
    [() => world.addZone({ points: SQUARE, kick: 1 }), /unknown key "kick"/],
    [() => world.addZone({ points: SQUARE, maxSpeed: 1 }), /needs pocket: true/],
    [() => world.addZone({ points: SQUARE, rollFriction: 1 }), /needs a table or a playfield/],
    [() => world.setZone("pond", { radius: 1 }), /needs points, or center and radius/],
    [() => world.removeZone("peg"), /no zone or attractor "peg"/],
    [() => world.getAttractor("pond"), /not an attractor/],
    [() => world.addAttractor({ center: [0, 0] }), /strength is missing/],
    [() => world.addWall(world.getWall("pond")), /use addZone/],
    [() => world.addTether({ ball: 0 }), /either an anchor or an other/],
    [() => world.setWall("peg", { damping: 1 }), /needs inertia/],
    [() => world.setWall("peg", { inertia: 1, minAngle: 0 }), /both minAngle and maxAngle/],
    [() => world.setWall("peg", { oscillate: { amplitude: [1, 0] } }), /oscillate.frequency is missing/],
    [() => world.setWall("peg", { velocity: [1, 0], target: { offset: [1, 0] } }), /both target and velocity/],
    [() => world.moveWall("peg", [1, 0], {}), /top speed/],
  ]) {
    assert.throws(call, { name: "CaromError", message });
  }
  assert.deepEqual(world.snapshot(), before);
});
