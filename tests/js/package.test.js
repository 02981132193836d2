import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { engineVersion, init, World } from "carom";
import { failure, ROOT, TWO_BALLS } from "./support.js";

const PACKAGE = join(ROOT, "bindings/js");
const built = (name) => readFileSync(join(PACKAGE, "dist", name));

test("a module that cannot be loaded is named, and may then be given in another way", async () => {
  await assert.rejects(init({ engine: join(PACKAGE, "missing.wasm") }), failure("io_error", /missing\.wasm.*init\(\)/));
  await init({ engine: built("carom.wasm"), scenes: new WebAssembly.Module(built("carom-scene.wasm")) });
  assert.equal((await World.fromScene(TWO_BALLS)).ballCount, 2);
  assert.equal((await engineVersion()).version, JSON.parse(readFileSync(join(PACKAGE, "package.json"))).version);
});

test("the engine is at most 190 KB gzipped", () => {
  const size = gzipSync(built("carom.wasm"), { level: 9 }).length;
  assert.ok(size <= 190_000, `it has ${size} bytes`);
});

test("the package uses every function of the C API", () => {
  // Names come from the generated enums, and the next three are for a library above the core. A machine
  // goes by frames here, and so never stops early.
  const needless =
    /^carom_(.*_(type|kind)_name|game_name|table_preset_name|is_snapshot|circle_region|set_error_message|advance_machine_until)$/;
  const modules = ["carom.wasm", "carom-scene.wasm", "carom-match.wasm", "carom-pinball.wasm"].map(
    (name) => new WebAssembly.Module(built(name)),
  );
  const names = modules.flatMap(WebAssembly.Module.exports).map(({ name }) => name);
  const script = String(built("index.js"));
  const unused = names.filter(
    (name) => /^carom_/.test(name) && !needless.test(name) && !new RegExp(`\\.${name}\\b`).test(script),
  );
  assert.deepEqual(unused, []);
  assert.ok(names.length > 80);
});

test("the samples of the guide and the README print what their comments say", () => {
  const text = ["docs/web.md", "docs/y-down.md", "docs/matches.md", "docs/pinball-rules.md", "bindings/js/README.md"]
    .map((path) => readFileSync(join(ROOT, path), "utf8"))
    .join("");
  const samples = Array.from(text.matchAll(/```js\n(import \{[^}]*(?:World|Referee).*?)```/gs), ([, sample]) => sample);
  assert.ok(samples.length >= 9);
  for (const input of samples) {
    const promised = Array.from(input.matchAll(/console\.log\(.*\); \/\/ (.*\n)/g), ([, line]) => line).join("");
    assert.equal(
      execFileSync(process.execPath, ["--input-type=module"], { input, cwd: ROOT, encoding: "utf8" }),
      promised,
    );
  }
});
