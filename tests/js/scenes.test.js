import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { builtinScenes, builtinSceneText, World } from "carom";
import { failure, GAS, ROOT, runNatively, scratchFolder, TWO_BALLS } from "./support.js";

// First, while the scene library is not loaded yet.
test("a scene is of the moment at which it was asked for", async () => {
  const world = await World.create();
  world.addBall({ position: [0.1, -0], velocity: [1e-20 / 3, 1e20 / 3] });
  const [hash, promise] = [world.hash, world.toScene({ title: "Ünï", view: { min: [0, 0], max: [2, 1] } })];
  world.advanceTo(1);
  const loaded = await World.fromScene(await promise);
  assert.deepEqual([loaded.hash, loaded.info.title, loaded.info.view], [hash, "Ünï", { min: [0, 0], max: [2, 1] }]);
});

test("every built-in scene reaches the native command's hash, from text and from an object", async () => {
  const scenes = await builtinScenes();
  assert.ok(scenes.some(({ name, title }) => name === "gas" && title === "Gas"));
  for (const { name } of scenes) {
    const { hash } = runNatively(name, "--time", 1.5);
    for (const world of [
      await World.fromBuiltin(name),
      await World.fromScene(JSON.parse(await builtinSceneText(name))),
    ]) {
      world.advanceTo(1.5);
      assert.equal(world.hash, hash, name);
      world.dispose();
    }
  }
});

test("snapshots and saved scenes pass to and from the native command", async () => {
  const [ours, theirs, scene] = ["ours.carom", "theirs.carom", "theirs.json"].map((name) => join(scratchFolder, name));
  const world = await World.fromBuiltin("spinner");
  world.advanceTo(2);
  writeFileSync(ours, world.snapshot());
  runNatively(ours, "--time", 2, "--out", theirs);
  runNatively("spinner", "--time", 4, "--out", scene);
  const copies = [
    world.clone(),
    await World.fromSnapshot(readFileSync(theirs)),
    await World.fromScene(readFileSync(ours)),
  ];
  world.advanceTo(4);
  assert.equal(await world.toSceneText(), readFileSync(scene, "utf8"));
  world.restore(readFileSync(ours));
  assert.equal(world.time, 2);
  const { hash } = runNatively("spinner", "--time", 6);
  for (const each of [world, ...copies]) {
    each.advanceTo(6);
    assert.equal(each.hash, hash);
  }
});

test("the frame rate changes nothing", async () => {
  const [whole, sliced] = [await World.fromScene(GAS), await World.fromScene(GAS)];
  whole.advanceTo(2);
  for (let frame = 1; frame <= 288; frame++) {
    sliced.advanceUntil(frame / 144, { maxWork: 20 });
  }
  sliced.advanceTo(2);
  assert.equal(sliced.hash, whole.hash);
});

test("a mistake in a scene gets the native command's message", async () => {
  const path = join(scratchFolder, "wrong.json");
  const mistakes = [
    '{"balls": [{"position": [0, 0], "radius": -2.5e-7}]}',
    '{"balls": [{"position": [0, 0], "raduis": 1}]}',
    '{"balls": [{"position": [0, 0, 0], "radius": 1}]}',
    '{"balls": {"length": 1}}',
    '{"title": "é",\n "gravity": [0, 1], "gravity": [0, 2]}',
    '{"title": "🎱", "time": 1e999}',
    '{"__proto__": {}}',
    '{"version": 7}',
    '{"on_overlap": "error", "balls": [{"position": [0, 0], "radius": 1}, {"position": [1, 0], "radius": 1}]}',
    '{"bounds": {"min": [0, 0], "max": [10, 10]}, "spawn": [{"count": 1234, "radius": 1}]}',
    "[]",
    "",
  ];
  for (const text of mistakes) {
    writeFileSync(path, text);
    const { message } = await World.fromScene(text, { label: path }).then(assert.fail, (error) => error);
    assert.throws(
      () => runNatively(path, "--time", 0),
      ({ stderr }) => String(stderr).endsWith(`${message}\n`),
      message,
    );
  }
});

test("a mistake in the syntax is refused, and placed where the host tells the place", async () => {
  const mistakes = [
    ['{\n  "title": "🎱" "time": 1}', /^scene: line 2, column 16: /],
    ["{} {}", /^scene: line 1, column 4: /],
    ['{"balls": [', /^scene: (is not JSON|line 1, column 12): /],
    ['{"time": 1, "t\\u0069me": 2}', 'scene: line 1, column 13: duplicate key "t\\u0069me"'],
    [
      '{"title": "\\"}", "view": {"min": 0, "title": 0},\n"title": ""}',
      'scene: line 2, column 1: duplicate key "title"',
    ],
    ['{"time": 1e999}', "scene: line 1, column 10: the number 1e999 is too large"],
    ["[".repeat(100_000) + "]".repeat(100_000), /^scene: the scene must be an object/],
  ];
  for (const [text, message] of mistakes) {
    await assert.rejects(World.fromScene(text), failure("bad_data", message));
  }
  await assert.rejects(World.fromScene('{"title": "a\\u0000"}'), failure("invalid", /u0000/));
});

test("no damage to a scene's text gives anything but a world or a CaromError", async () => {
  const text = readFileSync(join(ROOT, "scenes/spinner.json"), "utf8");
  for (let place = 0; place < text.length; place++) {
    const damaged = text.slice(0, place) + ['"', "", "\\", "{", "-", "é"][place % 6] + text.slice(place + 1);
    const isJson = await Promise.resolve(damaged)
      .then(JSON.parse)
      .then(
        () => true,
        () => false,
      );
    const error = await World.fromScene(damaged).then(
      (world) => world.dispose(),
      (thrown) => thrown,
    );
    assert.equal(error?.name ?? "CaromError", "CaromError", damaged);
    assert.equal(/^scene: (line \d+, column \d+|is not JSON)/.test(error?.message), !isJson, damaged);
  }
});

test("an object may hold what JavaScript holds, or is refused", async () => {
  const ball = { position: Float64Array.of(1, 2), radius: 1, mass: undefined, user_data: 2n ** 63n };
  const { position, mass, userData } = (await World.fromScene({ balls: [ball] })).getBall(0);
  assert.deepEqual([position, mass, userData], [[1, 2], 1, 2n ** 63n]);
  const circular = {};
  circular.bounds = circular;
  await assert.rejects(World.fromScene(circular), failure("bad_data", /^scene: bounds/));
  await assert.rejects(World.fromScene({ gravity: [0, NaN] }), failure("bad_data", /gravity\[1\].*NaN/));
  await assert.rejects(World.fromScene({ title: "a\0b" }), failure("invalid", /u0000/));
  await assert.rejects(
    World.fromScene(Promise.resolve(TWO_BALLS)),
    failure("invalid", /plain data, not .object Promise/),
  );
  await assert.rejects(World.fromScene(), failure("invalid", "a scene must be an object, not undefined"));
  await assert.rejects(
    World.fromScene({
      get time() {
        throw new RangeError("mine");
      },
    }),
    RangeError,
  );
  await assert.rejects(World.fromBuiltin("gass"), failure("not_found", /did you mean "gas"/));
  assert.equal((await World.fromScene(TWO_BALLS)).ballCount, 2);
});

test("bytes are UTF-8 or in the encoding that is named, and warnings are kept", async () => {
  const text = JSON.stringify({ title: "Café", balls: [0, 1].map((x) => ({ position: [x, 0], radius: 1 })) });
  const { info } = await World.fromScene(Buffer.from(`\ufeff${text}`), { label: "mine.json" });
  assert.equal(info.title, "Café");
  assert.match(info.warnings.at(-1), /^mine\.json: .*overlap/);
  for (const [bytes, encoding] of [
    [Buffer.from(`\ufeff${text}`, "utf16le"), "utf-16"],
    [Buffer.from(text, "latin1"), "windows-1252"],
  ]) {
    await assert.rejects(World.fromScene(bytes), failure("bad_data", /line 1 is not UTF-8.*"encoding"/));
    assert.equal((await World.fromScene(bytes, { encoding })).info.title, "Café");
    await assert.rejects(World.fromScene(bytes, { encoding: "klingon" }), failure("invalid", /no encoding "klingon"/));
  }
  const cutShort = Buffer.from("{\n\n}", "utf16le").subarray(0, -1);
  await assert.rejects(World.fromScene(cutShort, { encoding: "utf-16" }), failure("bad_data", /line 3 is not utf-16/));
});
