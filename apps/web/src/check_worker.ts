// Loads each scene that it is sent with the npm package, and answers with its verdict.
import { World } from "carom";
import type { Verdict } from "./checker.js";
import { count, MOST_BALLS, NOT_DOWNLOADED } from "./limits.js";

const LABEL = "scene";

function unlabelled(message: string): string {
  return message.startsWith(`${LABEL}: `) ? message.slice(LABEL.length + 2) : message;
}

/** What a scene does at its start is a part of its set-up. */
function settle(world: World): void {
  const { time } = world;
  try {
    if (world.getActions()[0]?.time === time) {
      world.advanceTo(time + Math.max(Math.abs(time) * Number.EPSILON, Number.MIN_VALUE));
    }
  } catch {
    // The stage tells of an action that fails, and plays on.
  }
}

async function judge(scene: string | Uint8Array): Promise<Verdict> {
  try {
    await World.fromScene({}).then((empty) => empty.dispose());
  } catch {
    return { error: NOT_DOWNLOADED };
  }
  try {
    const world = await World.fromScene(scene, { label: LABEL });
    const { info, hash } = world;
    settle(world);
    const { ballCount, wallCount } = world;
    world.dispose();
    if (ballCount > MOST_BALLS) {
      return { error: `the scene has ${count(ballCount)} balls, and the page shows at most ${count(MOST_BALLS)}` };
    }
    return { ballCount, wallCount, hash, warnings: info.warnings.map(unlabelled) };
  } catch (error) {
    return { error: unlabelled((error as Error).message) };
  }
}

onmessage = async ({ data }: MessageEvent<string | Uint8Array>) => postMessage(await judge(data));
