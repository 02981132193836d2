// Plays a scene as a network game does when every input comes 8 frames late: in each frame it goes back, and plays
// those frames again. A paddle stirs the balls all the while, so that they stay awake. It reads and prints
// what runner.js does, with the bytes of a snapshot for the memory.
import process from "node:process";
import { readScene } from "./runner.js";

const FRAMES_LATE = 8;
/** In these the balls land, and the host compiles the engine. */
const UNTIMED_FRAMES = 180;

/** A capsule that turns about its middle, and passes well clear of the floor. */
function paddleFor({ width }) {
  return { x: width / 2, y: 5, halfLength: 3, radius: 0.3, spin: 0.5 };
}

/**
 * With --save-all every frame is saved, and otherwise only the one whose inputs are now known.
 * `create(scene, paddle)` gives `save()`, `restore(saved)`, `step()`, `balls()`, which gives [x, y, vx, vy] for each,
 * and `report()`, which gives the engine's own members of the result.
 */
export async function runRollbacks(create) {
  const scene = await readScene();
  const paddle = paddleFor(scene);
  // The balls start above the paddle.
  const lift = paddle.y + paddle.radius;
  const balls = scene.balls.map(([x, y, ...rest]) => [x, y + lift, ...rest]);
  const engine = await create({ ...scene, height: scene.height + lift, balls }, paddle);
  const savesAll = process.argv.includes("--save-all");

  let confirmed = engine.save();
  let start;
  for (let frame = -UNTIMED_FRAMES; frame < scene.steps; frame++) {
    start = frame === 0 ? process.cpuUsage() : start;
    engine.restore(confirmed);
    engine.step();
    confirmed = engine.save();
    for (let guessed = 1; guessed < FRAMES_LATE; guessed++) {
      engine.step();
      if (savesAll) {
        engine.save();
      }
    }
  }
  const { user, system } = process.cpuUsage(start);
  const costs = { cpu_seconds: (user + system) / 1e6, memory: confirmed.length };
  console.log(JSON.stringify({ ...costs, balls: engine.balls(), ...engine.report() }));
}
