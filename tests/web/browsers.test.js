// A replay that is made in one browser is watched in the other.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { documentIn, linkOf, linkToDocument } from "./page.js";
import { DESKTOP, linkTo, onStage, play, shared, startSite } from "./site.js";

const [chromium, firefox] = await Promise.all([startSite("chromium"), startSite("firefox")]);
after(() => Promise.all([chromium.stop(), firefox.stop()]));

const SANDBOX = {
  bounds: { min: [0, 0], max: [100, 100] },
  gravity: [0, -30],
  balls: [30, 50, 70].map((y) => ({ position: [75, y], velocity: [-7, 11], radius: 8 })),
};

async function fling(page) {
  await page.mouse.move(...(await onStage(page, 0.35, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await onStage(page, 0.65, 0.45)));
  await page.mouse.up();
}

async function breakOff(page) {
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
}

for (const [name, fragment, act] of [
  ["a flung ball", linkTo(SANDBOX), fling],
  ["a break", "pool", breakOff],
]) {
  for (const [way, maker, watcher] of [
    ["from Chromium to Firefox", chromium, firefox],
    ["from Firefox to Chromium", firefox, chromium],
  ]) {
    test(`the replay of ${name} goes ${way}, and ends at the same world`, async () => {
      let replay;
      await maker.visit(fragment, DESKTOP, async (page) => {
        await act(page);
        await play(page, 1);
        replay = documentIn(await linkOf(page, "replay"));
      });
      const { end, ...record } = replay.record;
      assert.ok(record.edits.length > 0 && end.world.length > 0);

      // A replay jumps to the end that it brings along. Without one, the watcher has to work it out.
      const link = linkToDocument({ ...replay, record });
      await watcher.visit(link, DESKTOP, async (page) => {
        await page.waitForFunction(() => document.getElementById("description").textContent.includes("End of the"));
        assert.deepEqual((await shared(page, "present")).viewer.record.end, end);
      });
    });
  }
}
