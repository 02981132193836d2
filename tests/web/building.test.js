import assert from "node:assert/strict";
import { after, test } from "node:test";
import { press, retype, shows, stroke } from "./page.js";
import { DESKTOP, linkTo, shared, startSite } from "./site.js";
import { line, overhear } from "./words.js";

const { visit, stop } = await startSite();
after(stop);

const THREE_BALLS = {
  bounds: { min: [0, 0], max: [100, 60] },
  balls: [20, 50, 80].map((x) => ({ position: [x, 50], velocity: [1, 0], radius: 2 })),
};

/** Waits until the editor's text has so many balls and walls. */
function editorHas(page, balls, walls) {
  return page.waitForFunction((wanted) => {
    const scene = JSON.parse(document.querySelector(".cm-content")?.textContent ?? "{}");
    return [scene.balls?.length ?? 0, scene.walls?.length ?? 0].join() === wanted;
  }, [balls, walls].join());
}

async function setField(page, label, value) {
  await page.locator("#panel").getByLabel(label, { exact: true }).first().focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(value);
  await page.keyboard.press("Tab");
}

test("what is built by hand is in the text, and one undo serves both", async () => {
  await visit(linkTo(THREE_BALLS), { viewport: { width: 1100, height: 800 } }, async (page) => {
    await stroke(page, [0.3, 0.5]);
    await stroke(page, [0.6, 0.5]);
    await press(page, "w");
    await stroke(page, [0.3, 0.6], [0.6, 0.6]);
    await page.click("#editor-button");
    await editorHas(page, 5, 1);
    await page.click(".cm-content");
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.type(" ");
    await shows(page, "#verdict", "The scene starts with 5 balls and 1 wall");
    await retype(page, JSON.stringify({ ...THREE_BALLS, balls: [] }));
    await shows(page, "#description", "0 balls");

    const steps = [
      [5, 1],
      [5, 1],
      [5, 0],
      [4, 0],
      [3, 0],
    ];
    for (const counts of steps) {
      await page.keyboard.press("ControlOrMeta+z");
      await editorHas(page, ...counts);
    }
    await press(page, "y", "y", "y");
    await editorHas(page, 5, 1);
    assert.equal((await shared(page, "present")).balls.length, 5);
  });
});

test("a set-up outlasts a step back and Reset", async () => {
  await visit(linkTo(THREE_BALLS), DESKTOP, async (page) => {
    await press(page, "Space", "r");
    await stroke(page, [0.3, 0.5]);
    await stroke(page, [0.6, 0.5], [0.7, 0.5]);
    const built = await shared(page, "present");
    assert.equal(built.balls.length, 5);
    for (const keys of [
      ["ArrowRight", "ArrowLeft"],
      ["n", "n", "r"],
    ]) {
      await press(page, ...keys);
      const { time = 0, balls } = await shared(page, "present");
      assert.deepEqual([time, balls], [0, built.balls]);
    }
  });
});

test("a 3:1 collision is set up with no JSON, and its numbers follow the arrows", async () => {
  const use = async (page) => {
    await page.click("#new-button");
    await shows(page, "#description", "Paused. 0 balls");
    await stroke(page, [0.45, 0.5]);
    await stroke(page, [0.25, 0.5]);
    await stroke(page, [0.25, 0.5]);
    await setField(page, "Mass", "3");
    await setField(page, "Velocity x", "4");
    await press(page, "n");
    await line(page, "4 → 2");
    await line(page, "0 → 6");
    const { balls } = await shared(page, "present");
    assert.deepEqual(
      balls.map(({ mass = 1, velocity }) => [mass, velocity[0]]),
      [
        [1, 6],
        [3, 2],
      ],
    );
  };
  await visit("stage", { viewport: { width: 1280, height: 720 } }, use, overhear);
});

test("segments, arcs and pegs snap, and are picked, dragged and set", async () => {
  await visit(linkTo({ bounds: THREE_BALLS.bounds }), { viewport: { width: 1280, height: 720 } }, async (page) => {
    await press(page, "a", "w");
    await stroke(page, [0.15, 0.4], [0.3, 0.6]);
    await press(page, "w");
    await stroke(page, [0.304, 0.606], [0.4, 0.6]);
    await press(page, "d");
    await stroke(page, [0.45, 0.6], [0.5, 0.7], [0.55, 0.6]);
    await press(page, "i");
    await stroke(page, [0.4, 0.3]);
    const [first, second, arc, peg] = (await shared(page, "scene")).walls;
    assert.deepEqual([second.from, arc.type, peg.type], [first.to, "arc", "circle"]);
    assert.ok(peg.center.every((place) => Number.isInteger(2 * place)));

    await press(page, "a");
    await stroke(page, [0.4, 0.3], [0.5, 0.3]);
    await setField(page, "Radius", "-1");
    await shows(page, "#panel-problem", "radius must be");
    await setField(page, "Radius", "5");
    await setField(page, "Restitution", "0.25");
    const moved = (await shared(page, "scene")).walls[3];
    assert.deepEqual([moved.radius, moved.restitution, moved.center[1]], [5, 0.25, peg.center[1]]);
    assert.ok(moved.center[0] > peg.center[0] + 5);
  });
});
