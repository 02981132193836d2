// Air hockey and the merge game on the site: playing, coming back, and sharing.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { documentIn, linkOf, reload, shows } from "./page.js";
import { fingersOf, onStage, PHONE, play, startSite } from "./site.js";

const site = await startSite();
after(site.stop);

const WINDOW = { viewport: { width: 720, height: 500 } };
const SMALL_PHONE = { ...PHONE, deviceScaleFactor: 1 };

function heard(page, words) {
  return shows(page, "#description", words);
}

async function recordOf(page) {
  return documentIn(await linkOf(page, "present")).record;
}

test("a finger bats the puck, and the game survives a reload and is shared with its moves in short", async () => {
  let replay;
  await site.visit("air-hockey", SMALL_PHONE, async (page) => {
    await heard(page, "You 0, computer 0. Drag the blue mallet to play.");
    const touch = await fingersOf(page);
    await touch("touchStart", await onStage(page, 0.5, 0.74));
    for (const down of [0.7, 0.66, 0.62, 0.58, 0.54]) {
      await touch("touchMove", await onStage(page, 0.5, down));
      await play(page, 0.04);
    }
    await touch("touchEnd");
    await play(page, 0.6);
    await page.keyboard.press("k");
    await heard(page, "Paused.");
    const before = await recordOf(page);
    assert.ok(before.end.tally.turns > 0, "the puck has crossed the middle");
    assert.ok(before.edits.flatMap(({ moves = [] }) => moves).length >= 4 * 4);
    await reload(page);
    await heard(page, "Tap to go on");
    assert.deepEqual((await recordOf(page)).end, before.end);
    replay = await linkOf(page, "replay");
  });
  await site.visit(replay, WINDOW, (page) => heard(page, /End of the replay\. .*You \d, computer \d/));
});

test("a click and a key drop balls, and a merge's score survives a reload, is the best, and is replayed", async () => {
  let replay;
  await site.visit("merge", WINDOW, async (page) => {
    await heard(page, "Score 0. You hold size 1, and size 2 is next.");
    await page.keyboard.down("ArrowRight"); // to the wall, where a ball of that size lies
    await play(page, 0.9);
    await page.keyboard.up("ArrowRight");
    await page.keyboard.press("Space");
    await heard(page, /Score 1\. You hold size 2.* Best 1\./);
    await page.mouse.click(...(await onStage(page, 0.3, 0.5)));
    await play(page, 0.2);
    await page.keyboard.press("k");
    const before = await recordOf(page);
    assert.equal(before.edits.filter((edit) => edit.begins_deed).length, 2);
    await reload(page);
    await heard(page, /Paused\. Score 1\..* Best 1\./);
    assert.deepEqual((await recordOf(page)).end, before.end);
    replay = await linkOf(page, "replay");
    await page.keyboard.press("n");
    await heard(page, /Score 0\..* Best 1\./);
  });
  await site.visit(replay, WINDOW, (page) => heard(page, /End of the replay\. Score 1\..* Best 0\./));
});
