// A scene of the benchmark as a world of the npm package.
import { World } from "carom";

export async function createWorld({ width, height, gravity, restitution, friction, balls, walls }) {
  const boundsMax = [width, height];
  const world = await World.create({ bounds: "box", boundsMax, gravity: [0, gravity], restitution, friction });
  for (const [x, y, toX, toY, radius] of walls) {
    world.addWall(radius > 0 ? { shape: "circle", center: [x, y], radius } : { from: [x, y], to: [toX, toY] });
  }
  for (const [x, y, vx, vy, radius, mass] of balls) {
    world.addBall({ position: [x, y], velocity: [vx, vy], radius, mass });
  }
  return world;
}

/** [x, y, vx, vy] for each. */
export function readBalls(world) {
  const { ids, positions, velocities } = world.readBalls("ids", "positions", "velocities");
  return Array.from(ids, (_, i) => [positions[2 * i], positions[2 * i + 1], velocities[2 * i], velocities[2 * i + 1]]);
}
