// Alone in its file, since it needs a process in which no module is loaded yet.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { World } from "carom";

const SNAPSHOT = new URL("../release/samples/version-1.carom", import.meta.url);

test("an asynchronous call takes its arguments as they were, both while the modules load and after", async () => {
  for (let round = 0; round < 2; round++) {
    const [shared, options, bytes] = [{ gravity: [0, 0] }, {}, readFileSync(SNAPSHOT)];
    const pending = [1, 2, 3].map((step) => {
      shared.gravity[1] = -step;
      options.eventCapacity = step;
      const copies = [World.fromBuiltin("stage", options), World.fromSnapshot(bytes, options)];
      return Promise.all([World.create(shared), World.fromScene(shared), ...copies]);
    });
    bytes.fill(0);
    const found = (await Promise.all(pending)).map((worlds) =>
      worlds.map((world, index) => (index < 2 ? -world.getSettings().gravity[1] : world.getSettings().eventCapacity)),
    );
    assert.deepEqual(
      found,
      [1, 2, 3].map((step) => [step, step, step, step]),
    );
  }
});
