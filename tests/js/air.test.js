// Balls off the cloth.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { OFF_TABLE, World } from "carom";
import { assertNear, runNatively } from "./support.js";

const SAMPLE = fileURLToPath(new URL("../release/samples/jumps-1.json", import.meta.url));
const JUMP = { speed: 9, aim: 0, elevation: 0.6 };

async function pool() {
  const world = await World.create();
  world.setTable({ preset: "pool-9ft", slateRestitution: 0.5 });
  world.addRails();
  world.addBall({ name: "cue", position: [0.6, 0.5] });
  return world;
}

test("a scene with jumps has the hash that the command gives", async () => {
  const world = await World.fromScene(readFileSync(SAMPLE, "utf8"));
  world.advanceTo(3);
  const native = runNatively(SAMPLE, "--time", 3);
  assert.equal(world.hash, native.hash);
  assert.equal(world.stats().offTable, native.off_table);
});

test("a dropped ball lands as predicted", async () => {
  const world = await pool();
  world.writeBalls({ heights: Float64Array.of(0.1) });
  const { points, end } = world.predict({ ball: "cue", duration: 0.2 });
  assert.deepEqual([end, points[0].height, points[1].event], ["duration", 0.1, "land"]);
  assertNear(points[1].verticalSpeed, Math.sqrt(2 * 9.81 * 0.1) / 2);
  world.advanceTo(0.1);
  assertNear(world.getBall("cue").height, 0.1 - (9.81 * 0.01) / 2);
  assertNear(world.readBalls("verticalSpeeds").verticalSpeeds[0], -0.981);
});

test("only a ball in the air may be over a rail", async () => {
  const world = await pool();
  const positions = Float64Array.of(-0.05, 0.9);
  assert.throws(() => world.writeBalls({ positions, heights: Float64Array.of(0) }), /off the table/);
  world.writeBalls({ positions, heights: Float64Array.of(0.2) });
  world.addBall({ position: [-0.05, 0.5], height: 0.1 });
  assert.deepEqual([...world.readBalls("heights").heights], [0.2, 0.1]);
});

test("a ball that leaves the table shows in paths, shots and events", async () => {
  const world = await pool();
  const { results, pockets } = world.playShots([JUMP]);
  assert.deepEqual([results[0].offTable, pockets[0]], [1, OFF_TABLE]);
  world.strike("cue", JUMP);
  assert.equal(world.predict({ ball: "cue", duration: 5 }).end, "off_table");
  world.advanceTo(5);
  assert.equal(world.takeEvents().at(-1).type, "off_table");
});

test("the cue is raised over a ball behind, or does not fit", async () => {
  const world = await pool();
  const aim = -Math.PI / 2;
  assert.equal(world.leastElevation("cue", { aim }), 0);
  world.addBall({ position: [0.6, 0.8] });
  assertNear(world.leastElevation("cue", { aim }), Math.asin((0.028575 + 0.0081) / 0.3), 0.001);
  world.addBall({ position: [0.6, 0.55], height: 0.03 });
  world.addBall({ position: [0.6, 0.5], height: 0.1 });
  assert.equal(world.leastElevation("cue", { aim, top: -0.4 }), null);
  assert.throws(() => world.leastElevation("cue", { aim, top: 0.9 }), /miscue/);
});
