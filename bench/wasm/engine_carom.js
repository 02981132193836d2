// Runs one scene in the npm package, as ../engine_carom.c does natively.
import { engineVersion, World } from "carom";
import { run, STEPS_PER_SECOND } from "./runner.js";

const { version } = await engineVersion();

function report(world) {
  const { ballHits, wallHits, stalls, asleep } = world.stats();
  const { ids, positions, velocities } = world.readBalls("ids", "positions", "velocities");
  const pairOf = (array, index) => array.subarray(2 * index, 2 * index + 2);
  const balls = Array.from(ids, (_, index) => [...pairOf(positions, index), ...pairOf(velocities, index)]);
  return { version, hits: ballHits + wallHits, stalls, asleep, hash: world.hash, balls };
}

await run(async ({ width, height, gravity, restitution, friction, balls, walls }) => {
  const boundsMax = [width, height];
  const world = await World.create({ bounds: "box", boundsMax, gravity: [0, gravity], restitution, friction });
  for (const [x, y, toX, toY, radius] of walls) {
    world.addWall(radius > 0 ? { shape: "circle", center: [x, y], radius } : { from: [x, y], to: [toX, toY] });
  }
  for (const [x, y, vx, vy, radius, mass] of balls) {
    world.addBall({ position: [x, y], velocity: [vx, vy], radius, mass });
  }
  return {
    step(step) {
      world.advanceTo(step / STEPS_PER_SECOND);
      // As a game would, so that recording the events and handing them over are paid for.
      world.takeEventArrays("balls", "others", "impulses");
    },
    report: () => report(world),
  };
});
