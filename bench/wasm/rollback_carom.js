// Rolls back in the npm package.
import { engineVersion } from "carom";
import { createWorld, readBalls } from "./carom_world.js";
import { runRollbacks } from "./rollback_runner.js";
import { STEPS_PER_SECOND } from "./runner.js";

const { version } = await engineVersion();

await runRollbacks(async (scene, { x, y, halfLength, radius, spin }) => {
  const world = await createWorld(scene);
  world.addWall({ shape: "capsule", from: [x - halfLength, y], to: [x + halfLength, y], radius, spin });
  return {
    save: () => world.snapshot(),
    restore: (saved) => world.restore(saved),
    step: () => world.advanceBy(1 / STEPS_PER_SECOND),
    balls: () => readBalls(world),
    report: () => ({ version, asleep: world.stats().asleep, hash: world.hash }),
  };
});
