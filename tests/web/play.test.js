import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { builtinScenes, World } from "carom";
import { assertNear, runNatively, scratchFolder } from "../js/support.js";
import { DESKTOP, fingersOf, linkTo, nextFrames, onStage, PHONE, pixelAt, play, shared, startSite } from "./site.js";

const { visit, stop } = await startSite();
after(stop);

const EMPTY_BOX = { bounds: { min: [0, 0], max: [100, 100] } };

/** The scene must be paused. Returns its replay, which the native command plays to the state that the page has. */
async function checkedReplay(page) {
  const replay = await shared(page, "replay");
  const path = join(scratchFolder, "replay.json");
  writeFileSync(path, JSON.stringify(replay));
  const present = await shared(page, "present");
  runNatively(path, "--time", replay.duration, "--out", path);
  const { time, balls, walls, flippers } = JSON.parse(readFileSync(path));
  assert.deepEqual([time, balls, walls, flippers], [present.time, present.balls, present.walls, present.flippers]);
  return replay;
}

test("every built-in scene is listed with a picture, and is drawn when it is chosen", async () => {
  await visit("", { viewport: { width: 900, height: 500 } }, async (page) => {
    for (const { name, title } of await builtinScenes()) {
      await page.locator(`a[href="#${name}"]`).evaluate((card) => (card.scrollIntoView(), card.click()));
      await page.waitForSelector(`a[href="#${name}"][aria-current] .painted`, { state: "attached" });
      assert.equal(await page.title(), `${title} · carom`);
      await nextFrames(page);
      const countColors = (canvas) =>
        new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 70, canvas.width, 200).data.buffer)).size;
      for (const canvas of ["#stage", "[aria-current] canvas"]) {
        assert.ok((await page.locator(canvas).evaluate(countColors)) > 100, `${name}: ${canvas}`);
      }
    }
  });
});

test("the mouse flings a ball and draws a wall, keys act, and impacts are heard", async () => {
  const listen = (page) =>
    page.addInitScript(() => {
      AudioBufferSourceNode.prototype.start = function () {
        window.loudest = Math.max(window.loudest ?? 0, ...this.buffer.getChannelData(0));
      };
    });
  await visit(
    linkTo(EMPTY_BOX),
    DESKTOP,
    async (page) => {
      const drag = async (from, to) => {
        await page.mouse.move(...(await onStage(page, ...from)));
        await page.mouse.down();
        await page.mouse.move(...(await onStage(page, ...to)));
        await page.mouse.up();
      };
      await page.keyboard.down("Shift");
      await drag([0.7, 0.3], [0.7, 0.7]);
      await page.keyboard.up("Shift");
      await drag([0.4, 0.5], [0.65, 0.5]);
      await page.waitForFunction(() => window.loudest > 0.01);
      await page.keyboard.press("Space");
      const [wall, ball, ...rest] = (await checkedReplay(page)).actions;
      assert.deepEqual([wall.add_wall.type, rest], ["segment", []]);
      assert.ok(ball.add.velocity[0] > 10 && Math.abs(ball.add.velocity[1]) < 1e-9);

      const { time } = await shared(page, "present");
      await page.keyboard.press("ArrowRight");
      const [file] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("s")]);
      assert.equal(file.suggestedFilename(), "untitled-moment.json");
      assertNear((await shared(page, "present")).time, time + 1 / 60);
    },
    listen,
  );
});

test("on a phone a finger adds a ball, two zoom, and the controls can be pressed", async () => {
  const red = { ...EMPTY_BOX, balls: [{ position: [50, 50], radius: 10, color: "#ff0000" }] };
  await visit(linkTo(red), PHONE, async (page) => {
    const sizes = () => [document.getElementById("stage").width, document.querySelector("header").scrollWidth];
    assert.deepEqual(await page.evaluate(sizes), [2 * 390, 390]);
    const touch = await fingersOf(page);
    const [x, y] = await onStage(page, 0.5, 0.46); // midway between the caption and the toolbar
    const isRed = async () => ((color) => color[0] > 2 * color[2])(await pixelAt(page, x + 70, y));
    assert.equal(await isRed(), false);
    await touch("touchStart", [x - 30, y], [x + 30, y]);
    await touch("touchMove", [x - 90, y], [x + 90, y]);
    await touch("touchEnd");
    assert.equal(await isRed(), true);

    await page.tap("#controls-button");
    await page.tap("text=Fit the view");
    assert.equal(await isRed(), false);
    await page.touchscreen.tap(x - 100, y);
    assert.equal((await shared(page, "present")).balls.length, 2);
  });
});

test("a break is played with the keys, and replays natively to the same bits", async () => {
  await visit("pool", DESKTOP, async (page) => {
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("Space");
    await play(page, 1);
    await page.keyboard.press("k");
    const { actions, balls } = await checkedReplay(page);
    assert.equal(balls[actions[0].strike].name, "cue");
  });
});

test("two thumbs work the two flippers, each at its own time between frames", async () => {
  await visit("pinball", { ...PHONE, deviceScaleFactor: 1 }, async (page) => {
    const touch = await fingersOf(page);
    const [left, right] = [await onStage(page, 0.15, 0.7), await onStage(page, 0.85, 0.7)];
    await page.touchscreen.tap(...left);
    await play(page, 0.1);
    await touch("touchStart", left); // while the ball waits, any finger draws the plunger
    await play(page, 1);
    await touch("touchEnd");
    await play(page, 0.3);
    await touch("touchStart", left);
    await touch("touchStart", left, right);
    await nextFrames(page);
    await touch("touchEnd");

    // Both keys go down within one frame, 3 ms apart by their timestamps.
    await page.evaluate(async () => {
      const frameTime = await new Promise(requestAnimationFrame);
      performance.now = () => frameTime; // so that a busy machine cannot cut the frame's work short
      for (const [code, delay] of [
        ["ShiftLeft", 50],
        ["ShiftRight", 53],
      ]) {
        const event = new KeyboardEvent("keydown", { key: "Shift", code });
        dispatchEvent(Object.defineProperty(event, "timeStamp", { value: frameTime + delay }));
      }
    });
    await page.keyboard.press("k");
    const world = await World.fromScene(await checkedReplay(page));
    const isOfFlipper = ({ type, target }) => /press|release/.test(type) && world.getWall(target).part === "flipper";
    const actions = world.getActions().filter(isOfFlipper).slice(-8, -2); // Share lets go of both
    const deeds = actions.map(({ type, target }) => `${type} ${world.getWall(target).name}`);
    assert.deepEqual(
      deeds,
      ["press", "release", "press"].flatMap((type) => [`${type} left`, `${type} right`]),
    );
    assertNear(actions[5].time - actions[4].time, 0.003, 0.0011); // each waits for a whole millisecond
  });
});
