// Runs one scene in the npm package, as ../engine_carom.c does natively.
import { engineVersion } from "carom";
import { createWorld, readBalls } from "./carom_world.js";
import { run, STEPS_PER_SECOND } from "./runner.js";

const { version } = await engineVersion();

function report(world) {
  const { ballHits, wallHits, stalls, asleep } = world.stats();
  return { version, hits: ballHits + wallHits, stalls, asleep, hash: world.hash };
}

await run(async (scene) => {
  const world = await createWorld(scene);
  return {
    step(step) {
      world.advanceTo(step / STEPS_PER_SECOND);
      // As a game would, so that recording the events and handing them over are paid for.
      world.takeEventArrays("balls", "others", "impulses");
    },
    balls: () => readBalls(world),
    report: () => report(world),
  };
});
