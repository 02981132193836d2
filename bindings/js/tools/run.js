// A small `carom run` on the built package, to compare WebAssembly with the native command:
//   node bindings/js/tools/run.js SCENE [--time T] [--until-rest] [--out FILE.carom|FILE.json]
// SCENE is a scene file, a snapshot or a built-in name. It prints {"time": ..., "balls": ..., "hash": ...}.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { World } from "../dist/index.js";

const options = { time: { type: "string" }, "until-rest": { type: "boolean" }, out: { type: "string" } };

try {
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const [source] = positionals;
  if (positionals.length !== 1) {
    throw new Error("usage: run.js SCENE [--time T] [--until-rest] [--out FILE]");
  }
  const world = existsSync(source)
    ? await World.fromScene(readFileSync(source), { label: source, eventMask: [] })
    : await World.fromBuiltin(source, { eventMask: [] });
  const end = world.time + Number(values.time ?? world.info.duration);
  world.advanceUntil(end, { atRest: values["until-rest"] });
  if (values.out) {
    writeFileSync(values.out, values.out.endsWith(".carom") ? world.snapshot() : await world.toSceneText());
  }
  console.log(JSON.stringify({ time: world.time, balls: world.ballCount, hash: world.hash }));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
