// Runs one scene in the npm package, as ../engine_carom.c does natively.
import { engineVersion, World } from "carom";
import { run, STEPS_PER_SECOND } from "./runner.js";

const { version } = await engineVersion();

function readBalls(world) {
  const { ids, positions, velocities } = world.readBalls("ids", "positions", "velocities");
  return Array.from(ids, (_, i) => [positions[2 * i], positions[2 * i + 1], velocities[2 * i], velocities[2 * i + 1]]);
}

function report(world) {
  const { ballHits, wallHits, stalls, asleep } = world.stats();
  return { version, hits: ballHits + wallHits, stalls, asleep, hash: world.hash };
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
    balls: () => readBalls(world),
    report: () => report(world),
  };
});
