// The site on small screens and by touch.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { builtinScenes } from "carom";
import { DESKTOP, linkTo, PHONE, pixelAt, startSite } from "./site.js";
import { line, lines, overhear } from "./words.js";

const { visit, stop } = await startSite();
after(stop);

const phoneOf = (width, height) => ({ ...PHONE, viewport: { width, height }, deviceScaleFactor: 1 });
const PHONES = [phoneOf(390, 844), phoneOf(320, 568), phoneOf(740, 320)];
const BUTTONS = "Select,Ball,Wall,Arc,Peg,Erase,Undo,Redo,Clear,Reset,Rewind,Play,Step,Next hit,Speed 1×".split(",");
const SCENES = await builtinScenes();

/** The resting ball is listed first. */
const THREE_TO_ONE = {
  description: SCENES.map(({ description }) => description).sort((one, other) => other.length - one.length)[0],
  bounds: { min: [0, 0], max: [100, 60] },
  balls: [
    { position: [50, 30], radius: 4, mass: 1 },
    { position: [10, 30], velocity: [4, 0], radius: 4, mass: 3 },
  ],
};

/** The scene must be paused. */
async function buttonPlaces(page) {
  const said = await lines(page);
  return BUTTONS.map((label) => said.findLast(({ text }) => text === label) ?? assert.fail(label)).map(
    ({ left, y }) => [left, y],
  );
}

async function press(page, label) {
  const { left, right, y } = await line(page, label);
  await page.touchscreen.tap((left + right) / 2, y - 10);
}

/** A tool's button is filled with the bright accent while the tool is in hand. */
async function isInHand(page, label) {
  const { left, right, y } = await line(page, label);
  const [red, , blue] = await pixelAt(page, (left + right) / 2 - 12, y - 26);
  return blue > 240 && red < 100;
}

async function assertAllOnScreen(page) {
  const stage = await page.locator("#stage").boundingBox();
  for (const { text, left, right, y } of await lines(page)) {
    assert.ok(left >= stage.x && right <= stage.x + stage.width && y > stage.y && y < stage.y + stage.height, text);
  }
}

for (const device of PHONES) {
  const { width, height } = device.viewport;

  test(`at ${width} × ${height} the tools, a hit, the plots and the settings all have room`, async () => {
    const use = async (page) => {
      const last = await page.locator("header button:visible").last().boundingBox();
      assert.ok(last.x + last.width <= width && last.y + last.height <= height);
      await press(page, "Select");
      await page.tap("#panel-close");
      await page.keyboard.press("Escape"); // puts the hint away
      const places = await buttonPlaces(page);
      assert.ok(
        (await lines(page))
          .map(({ text }) => text)
          .join(" ")
          .includes(THREE_TO_ONE.description),
      );
      await press(page, "Wall");
      assert.deepEqual([await isInHand(page, "Wall"), await isInHand(page, "Ball")], [true, false]);

      await press(page, "Next hit");
      await line(page, "4 → 2");
      await line(page, "0 → 6");
      await assertAllOnScreen(page);
      await page.tap("#controls-button");
      assert.doesNotMatch(await page.innerText("#controls"), /click|key|shift|ctrl|wheel/i);
      assert.match(await page.innerText("#controls"), /handle[^]*curved stroke[^]*Peg/);
      await page.tap("#controls >> text=Plots");
      await Promise.all(["Energy", "Momentum", "Speeds"].map((title) => line(page, title)));
      await assertAllOnScreen(page);

      // A ball is put low on the right, where the panel will be, and is then picked.
      await page.keyboard.press("p");
      await page.tap("#scenes-button");
      await page.tap("#new-button");
      await line(page, "My scene");
      assert.equal(await isInHand(page, "Ball"), true);
      const dim = (await line(page, "Undo")).color;
      const stage = await page.locator("#stage").boundingBox();
      await page.touchscreen.tap(stage.x + stage.width * 0.68, stage.y + stage.height * 0.55);
      await line(page, "1");
      await page.touchscreen.tap(stage.x + stage.width * 0.68, stage.y + stage.height * 0.55);
      await page.waitForSelector("#panel");
      assert.equal(await page.evaluate(() => document.activeElement.id), "stage");
      await page.locator("#panel [aria-label=Color]").evaluate((field) => {
        field.value = "#ff0000";
        field.dispatchEvent(new Event("change"));
      });
      const panel = await page.locator("#panel").boundingBox();
      assert.ok(panel.y + panel.height < (await line(page, "Select")).y - 30);
      assert.notEqual((await line(page, "Undo")).color, dim);
      assert.deepEqual(await buttonPlaces(page), places);
      const ball = await (await page.waitForFunction(lastRedPlace)).jsonValue();
      assert.ok(ball.x < panel.x || ball.y < panel.y);
    };
    await visit(linkTo(THREE_TO_ONE), device, use, overhear);
  });
}

/** In the page: the bottom right corner of all that is red on the stage. */
function lastRedPlace() {
  const canvas = document.getElementById("stage");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const corner = canvas.getBoundingClientRect();
  let last = null;
  for (let i = 0; i < data.length / 4; i++) {
    if (data[4 * i] > 200 && data[4 * i + 1] < 40) {
      last = { x: Math.max(last?.x ?? 0, corner.x + (i % canvas.width)), y: corner.y + i / canvas.width };
    }
  }
  return last;
}

test("on the smallest phone a game can be paused, speaks of taps, and its replay can be left", async () => {
  const use = async (page) => {
    for (const { name, title } of SCENES.filter((scene) => ["pinball", "pool"].includes(scene.name))) {
      await page.evaluate((hash) => (location.hash = hash), name);
      await page.waitForFunction((start) => document.title.startsWith(start), title);
      await press(page, "Pause");
      await line(page, "Play");
      await page.tap("#controls-button");
      assert.doesNotMatch(await page.innerText("#controls"), /click|key|shift|ctrl|wheel/i);
      await page.tap("#controls .close");
    }
    await page.tap("#share-button");
    await page.check("#share input[value=replay]");
    await page.waitForFunction(() => document.getElementById("link").value.includes("#doc="));
    const link = await page.inputValue("#link");
    await page.tap("#share .close");
    await page.goto(link);
    await line(page, "REPLAY");
    await assertAllOnScreen(page);
    await press(page, "Play from here");
    await page.waitForFunction(() => !window.said.some(({ text }) => text === "REPLAY"));
  };
  await visit(linkTo(THREE_TO_ONE), PHONES[1], use, overhear);
});

test("on a desktop every button shows, and Esc closes Controls however it was opened", async () => {
  const use = async (page) => {
    await page.keyboard.press("Space");
    await buttonPlaces(page);
    const { left, y } = await line(page, "?");
    for (const open of [() => page.mouse.click(left, y), () => page.keyboard.press("?")]) {
      await open();
      await page.waitForSelector("#controls[open]");
      await page.keyboard.press("Escape");
      await page.waitForFunction(
        () => !document.querySelector("dialog[open]") && document.activeElement.id === "stage",
      );
    }
  };
  await visit(linkTo(THREE_TO_ONE), DESKTOP, use, overhear);
});
