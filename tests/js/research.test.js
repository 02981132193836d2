// Temperatures, the thermostat, unwrapped positions, stress, pairs and packing.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { World } from "carom";
import { assertNear, failure, runNatively, scratchFolder } from "./support.js";

const BOX = { bounds: "periodic", boundsMin: [0, 0], boundsMax: [20, 20] };
const SCENE = {
  bounds: { min: [0, 0], max: [20, 20], periodic: true },
  material: { restitution: 0.9 },
  thermostat: { temperature: 2 },
  spawn: [{ count: 100, radius: [0.4, 0.6], temperature: 1, seed: 5 }],
};
const PATH = join(scratchFolder, "gas.json");
writeFileSync(PATH, JSON.stringify(SCENE));

// This comes first, while the scene library is yet to load.
test("pairs are those of the moment of the call, across the edges", async () => {
  const world = await World.create(BOX);
  world.addBalls([{ position: [1, 5], velocity: [0, 30] }, { position: [10, 10] }, { position: [18.5, 5] }]);
  const asked = world.pairs(1);
  world.startMeasuring();
  world.advanceTo(1);
  const { ids, offsets, gaps } = await asked;
  assert.deepEqual([...ids, ...offsets, ...gaps], [0, 2, -2.5, 0, 0.5]);
  assert.equal((await world.pairs(1)).gaps.length, 0);
  assertNear(world.readBalls("unwrappedPositions").unwrappedPositions, [1, 35, 10, 10, 18.5, 5]);
  await assert.rejects(world.pairs(-1), failure("invalid", /max_gap/));
});

test("a gas under a thermostat has the hash and the stress of the command", async () => {
  const world = await World.create({ ...BOX, restitution: 0.9, thermostatTemperature: 2 });
  world.spawn(SCENE.spawn[0]);
  assertNear([world.measure().kineticEnergy, ...world.measure().momentum], [100, 0, 0]);
  assert.throws(() => world.stress(), failure("invalid", /start measuring/));
  world.startMeasuring();
  world.advanceTo(10);
  const { duration, kinetic, contact } = world.stress();
  const native = runNatively(PATH, "--time", 10, "--stress");
  assert.deepEqual(
    [duration, world.hash, kinetic.map((part, index) => part + contact[index])],
    [10, native.hash, native.stress.flat()],
  );
  assert.equal((await world.pairs(100)).gaps.length, (100 * 99) / 2);
});

test("a packing is that of the command", async () => {
  const world = await World.fromScene(SCENE);
  const { areaFraction, contacts } = await world.pack();
  const { hash, packing } = runNatively(PATH, "--pack");
  assert.deepEqual([world.hash, areaFraction, contacts], [hash, packing.area_fraction, packing.contacts]);
});
