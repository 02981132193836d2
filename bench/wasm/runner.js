// Runs one scene in one engine. It reads and prints what ../runner.c does.
import process from "node:process";
import { text } from "node:stream/consumers";

export const STEPS_PER_SECOND = 60;

async function readScene() {
  const numbers = (await text(process.stdin)).trim().split(/\s+/).map(Number);
  let next = 0;
  const take = (count) => numbers.slice(next, (next += count));
  const [steps, width, height, gravity, restitution, friction, sleep, , ballCount, wallCount] = take(10);
  const balls = Array.from({ length: ballCount }, () => take(6));
  const walls = Array.from({ length: wallCount }, () => take(5));
  return { steps, width, height, gravity, restitution, friction, sleep, balls, walls };
}

/** `create(scene)` gives `step(number)`, which is timed, and `report()`, which gives the version and the balls. */
export async function run(create) {
  const scene = await readScene();
  const resident = process.memoryUsage.rss();
  const engine = await create(scene);

  const start = process.cpuUsage();
  for (let step = 1; step <= scene.steps; step++) {
    engine.step(step);
  }
  const { user, system } = process.cpuUsage(start);
  const memory = process.memoryUsage.rss() - resident;

  const answer = JSON.stringify({ cpu_seconds: (user + system) / 1e6, memory, ...engine.report() });
  // Box2D's worker threads would keep the process alive.
  process.stdout.write(`${answer}\n`, () => process.exit());
}
