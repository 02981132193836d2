// Vectors, colours and user data, as games write them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { colorNumber, World } from "carom";
import { failure } from "./support.js";

/** As Pixi's points are: x and y are getters, and it refers to much else. */
class Point {
  #place;
  owner = { point: this, promise: Promise.resolve() };

  constructor(...place) {
    this.#place = place;
  }

  get x() {
    return this.#place[0];
  }

  get y() {
    return this.#place[1];
  }
}

const SPELLINGS = [(x, y) => [x, y], (x, y) => ({ x, y }), (x, y) => ({ x, y, z: 9 }), (x, y) => new Point(x, y)];

function assertAllEqual([first, ...others]) {
  others.forEach((other) => assert.deepEqual(other, first));
}

async function playWith(vector) {
  const world = await World.create({ boundsMin: vector(-20, -10), boundsMax: vector(20, 10), gravity: vector(1, -2) });
  const ball = world.addBall({ position: vector(1, 2), velocity: vector(3, 4) });
  const wall = world.addWall({ shape: "chain", points: [vector(-9, -5), vector(0, -7)], pivot: vector(-1, -6) });
  world.addPart({ type: "bumper", center: vector(9, 8) });
  world.spawn({ count: 3, regionMin: vector(10, -9), regionMax: vector(19, 0) });
  world.setPosition(ball, vector(2, 1));
  world.setVelocity(ball, vector(-1, 5));
  world.applyImpulse(ball, vector(2, -3));
  world.setGravity(vector(0, -3));
  world.steerWall(wall, vector(0.1, 0.2));
  world.schedule({ type: "set_gravity", time: 1, gravity: vector(2, -1) });
  const answers = [
    world.ballAt(vector(2, 1)),
    world.queryBalls({ center: vector(2, 1), radius: 1 }),
    world.queryWalls({ min: vector(-9, -9), max: vector(0, 0) }),
    world.posePoints(wall, [vector(1, 2)]),
    (await world.toScene({ view: { min: vector(0, 1), max: vector(2, 3) } })).view,
  ];
  world.advanceTo(2);
  return [answers, world.snapshot()];
}

test("calls take a vector however it is written", async () => {
  const results = await Promise.all(SPELLINGS.map(playWith));
  assert.deepEqual(results[0][0], [0, [0], [0], [[1, 2]], { min: [0, 1], max: [2, 3] }]);
  assertAllEqual(results);
});

test("a scene that is an object takes such vectors and colours, and its text does not", async () => {
  const sceneWith = (vector, color) => ({
    gravity: vector(0, -1),
    balls: [{ position: vector(1, 2), radius: 1, color, spin: { x: 0, y: 0, z: 3 } }],
    walls: [{ type: "chain", points: [vector(-9, -5), vector(0, -7)] }],
  });
  const worlds = await Promise.all(SPELLINGS.map((vector) => World.fromScene(sceneWith(vector, 0x0000ff))));
  assertAllEqual(worlds.map((world) => world.snapshot()));
  const { position, color, spin } = worlds[3].getBall(0);
  assert.deepEqual([position, color, spin], [[1, 2], "#0000ff", [0, 0, 3]]);
  await assert.rejects(World.fromScene('{"gravity": {"x": 0, "y": 1}}'), failure("bad_data", /gravity must be two/));
  await assert.rejects(World.fromScene({ balls: [{ x: 1, y: 2, radius: 1 }] }), failure("bad_data", /"x"/));
});

test("a vector that is returned is a plain list, whose items are also x and y", async () => {
  const world = await World.fromScene({ view: { min: [1, 2], max: [3, 4] }, bounds: { min: [0, 0], max: [9, 9] } });
  const orientation = { x: 0, y: 1, z: 0, w: 0 };
  const id = world.addBall({ position: [4, 5], velocity: [1, 0], spin: { x: 1, y: 2, z: 3 }, orientation });
  const { position, spin, ...ball } = world.getBall(id);
  assert.deepEqual([position, position.x, position.y, spin.z, ball.orientation], [[4, 5], 4, 5, 3, [0, 0, 1, 0]]);
  assert.deepEqual([JSON.stringify(position), Object.keys(position)], ["[4,5]", ["0", "1"]]);
  position.x += 2;
  position[1] = 3;
  assert.deepEqual([position, position.y], [[6, 3], 3]);
  world.setPosition(id, position);
  assert.equal(world.predict({ ball: id, duration: 3, maxHits: 1 }).points[1].position.x, 8);
  world.advanceTo(3);
  const [{ point, normal }] = world.takeEvents();
  assert.deepEqual([point.x, point.y, normal.x, world.clone().info.view.max.y], [9, 3, 1, 4]);
});

test("a colour may be a number", async () => {
  const world = await World.create();
  const given = [0x000000, 0x12ab34, 0xffffff, 0x80102030, null];
  const ids = world.addBalls(given.map((color, index) => ({ position: [3 * index, 0], color })));
  const colors = ids.map((id) => world.getBall(id).color);
  assert.deepEqual(colors, ["#000000", "#12ab34", "#ffffff", "#10203080", null]);
  assert.deepEqual([...world.readBalls("colors").colors], [0xff000000, 0xff12ab34, 0xffffffff, 0x80102030, 0]);
  assert.deepEqual(
    colors.map((color) => colorNumber(color, 7)),
    [0, 0x12ab34, 0xffffff, 0x102030, 7],
  );
});

test("every call that takes user data takes an object, and gives back that very object", async () => {
  const world = await World.create({ boundsMax: [99, 99] });
  const userData = { sprite: Promise.resolve() };
  const [from, to] = [new Point(50, 1), new Point(60, 1)];
  const balls = [
    world.addBall({ position: [2, 2], userData }),
    ...world.addBalls([{ position: [6, 2], userData }]),
    world.apply({ type: "add_ball", ball: { position: [9, 2], userData } }),
    ...world.spawn({ count: 2, regionMin: [0, 50], regionMax: [99, 99], like: { userData } }),
  ];
  const walls = [
    world.addWall({ from, to, userData }),
    world.apply({ type: "add_wall", wall: { from, to, userData } }),
  ];
  const part = world.addPart({ type: "bumper", center: [70, 9], userData });
  world.setBall(0, world.getBall(0));
  world.setWall(0, { thickness: 1 });
  world.writeBalls(world.readBalls("ids", "userData"));
  world.posePoints(0, [from]);
  world.predict({ action: { type: "add_ball", ball: { position: [20, 2], userData } } });
  const records = [
    ...balls.map((id) => world.getBall(id)),
    ...walls.map((id) => world.getWall(id)),
    world.getPart(part),
  ];
  records.forEach((record) => assert.equal(record.userData, userData));

  const changed = ["text", 5, userData, 0, userData, null].map((value) => {
    world.setBall(0, { userData: value });
    return world.getBall(0).userData;
  });
  assert.deepEqual(changed, ["text", 5n, userData, 0n, userData, 0n]);
  world.apply({ type: "set_wall", target: 0, wall: { userData: "floor" } });
  assert.throws(() => world.setWall(0, { userData: "refused", kick: NaN }));
  assert.equal(world.getWall(0).userData, "floor");
});

test("objects follow clones and rollbacks, and change no byte", async () => {
  const [world, bare] = [await World.create(), await World.create()];
  const dataOf = (one) => Array.from(one.readBalls("ids").ids, (id) => one.getBall(id).userData);
  world.addBalls(["a", "b"].map((userData, index) => ({ position: [3 * index, 0], userData })));
  bare.addBalls([{}, { position: [3, 0] }]);
  const [saved, clone] = [world.snapshot(), world.clone()];
  assert.deepEqual(saved, bare.snapshot());

  for (let again = 0; again < 2; again++) {
    world.removeBall(0);
    world.setBall(1, { userData: "changed" });
    world.addBall({ position: [9, 0], userData: "guessed" });
    assert.deepEqual(dataOf(world), ["changed", "guessed"]);
    world.restore(saved);
    world.addBall({ position: [9, 0] }); // it has the id that the guessed one had
    assert.deepEqual(dataOf(world), ["a", "b", 0n]);
    world.restore(saved.buffer);
  }
  assertAllEqual([clone, await World.fromSnapshot(saved), await World.fromScene(saved), world].map(dataOf));

  world.setBall(1, { userData: "mine" });
  world.addBall({ position: [9, 0], userData: "guessed" });
  world.restore(saved.slice());
  world.addBall({ position: [9, 0] });
  assert.deepEqual(dataOf(world), ["a", "mine", 0n]);
  assert.deepEqual(dataOf(await World.fromSnapshot(saved.slice())), [0n, 0n]);
});

test("the object of a ball is let go however the ball goes", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const world = await World.create();
  world.addWall({ from: [5, -1], to: [5, 1], pocket: true });
  const watched = ["pocketed", "removed", "scheduled", "kept"].map((name, index) => {
    const userData = { name };
    world.addBall({ name, position: [0, 10 * index], velocity: [1, 0], userData });
    return new WeakRef(userData);
  });
  world.removeBall("removed");
  world.schedule({ type: "remove_ball", time: 1, target: "scheduled" });
  world.advanceTo(6);
  const [{ ball }] = world.takeEvents();
  assert.equal(world.getPocketedBall(ball).userData.name, "pocketed");
  world.advanceTo(7);

  await setImmediate(); // a weak reference holds until its job ends
  collect();
  assert.deepEqual(
    watched.map((reference) => reference.deref()?.name),
    [undefined, undefined, undefined, "kept"],
  );
  assert.equal(world.getBall("kept").userData.name, "kept");
});
