// Runs one scene in one engine. It reads and prints what ../runner.c does.
import { openSync, writeFileSync } from "node:fs";
import process from "node:process";
import { text } from "node:stream/consumers";

export const STEPS_PER_SECOND = 60;

export async function readScene() {
  const numbers = (await text(process.stdin)).trim().split(/\s+/).map(Number);
  let next = 0;
  const take = (count) => numbers.slice(next, (next += count));
  const [steps, width, height, gravity, restitution, friction, , ballCount, wallCount] = take(9);
  const balls = Array.from({ length: ballCount }, () => take(6));
  const walls = Array.from({ length: wallCount }, () => take(5));
  return { steps, width, height, gravity, restitution, friction, balls, walls };
}

function frameOf(scene, states) {
  const frame = new Float64Array(3 * states.length);
  states.forEach(([x, y], index) => frame.set([x, y, scene.balls[index][4]], 3 * index));
  return frame;
}

/**
 * `create(scene)` gives `step(number)`, which is timed, `balls()`, which gives [x, y, vx, vy] for each, and `report()`,
 * which gives the engine's own members of the result.
 */
export async function run(create) {
  const frames = process.argv.length > 2 ? openSync(process.argv[2], "w") : null;
  const scene = await readScene();
  const resident = process.memoryUsage.rss();
  const engine = await create(scene);

  const start = process.cpuUsage();
  for (let step = 1; step <= scene.steps; step++) {
    engine.step(step);
    if (frames !== null) {
      writeFileSync(frames, frameOf(scene, engine.balls()));
    }
  }
  const { user, system } = process.cpuUsage(start);
  const memory = process.memoryUsage.rss() - resident;

  const answer = JSON.stringify({
    cpu_seconds: (user + system) / 1e6,
    memory,
    balls: engine.balls(),
    ...engine.report(),
  });
  // Box2D's worker threads would keep the process alive.
  process.stdout.write(`${answer}\n`, () => process.exit());
}
