// The cue games on the site. The stage is a canvas, so these tests read the words that are drawn on it.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { documentIn, linkOf, linkToDocument } from "./page.js";
import { DESKTOP, fingersOf, linkTo, nextFrames, PHONE, play, startSite } from "./site.js";
import { overhear } from "./words.js";

const { visit, stop } = await startSite();
after(stop);

const MAGENTA = [255, 0, 255];
const YELLOW = [255, 255, 0];

/** A slow table with one pocket. Each ball is [name, x, y, mass]; the cue ball's first aim is straight at the pocket. */
function tableWith(game, ...balls) {
  const ball = ([name, x, y, mass = 0.17], color) => ({ name, position: [x, y], radius: 0.03, mass, color });
  return linkTo({
    title: `Short ${game}`,
    game,
    table: { roll_friction: 0.04, spin_decay: 40 },
    bounds: { min: [0, 0], max: [1, 1] },
    walls: [{ type: "circle", center: [0.5, 0.9], radius: 0.06, pocket: true }],
    balls: [ball(["cue", 0.5, 0.4], "#ff00ff"), ...balls.map((entry) => ball(entry, "#ffff00"))],
  });
}

/** No further frame runs while the stage says `window.stopAt`. */
async function watchWords(page) {
  await overhear(page);
  await page.addInitScript(() => {
    const request = window.requestAnimationFrame.bind(window);
    window.requestAnimationFrame = (callback) =>
      request(function run(time) {
        return window.said.some(({ text }) => text === window.stopAt) ? request(run) : callback(time);
      });
  });
}

/** Keeps a slow machine from missing a short moment. With null the frames go on. */
const stopFramesAt = (page, words) => page.evaluate((text) => (window.stopAt = text), words);

const playOn = (fragment, device, use) => visit(fragment, device, use, watchWords);

function shows(page, words) {
  const isShown = (wanted) =>
    window.said
      .map(({ text }) => text)
      .join(" ")
      .includes(wanted);
  return page.waitForFunction(isShown, words, { polling: 20 });
}

async function screenText(page) {
  await nextFrames(page);
  return page.evaluate(() => window.said.map(({ text }) => text).join(" "));
}

function hears(page, words) {
  return page.waitForFunction((wanted) => document.getElementById("description").textContent.includes(wanted), words);
}

/** The place on the page of the button with this label, once there is one. */
async function button(page, label) {
  const find = (wanted) => window.said.findLast(({ text }) => text === wanted);
  const { left, right, y } = await (await page.waitForFunction(find, label, { polling: 20 })).jsonValue();
  return [(left + right) / 2, y];
}

async function click(page, label) {
  await page.mouse.click(...(await button(page, label)));
}

/** The middle of the pixels that are of about this colour. */
async function placeOf(page, color) {
  await nextFrames(page);
  return page.locator("#stage").evaluate((canvas, wanted) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let [x, y, count] = [0, 0, 0];
    for (let pixel = 0; 4 * pixel < data.length; pixel++) {
      if (wanted.every((value, part) => Math.abs(data[4 * pixel + part] - value) < 50)) {
        [x, y, count] = [x + (pixel % canvas.width), y + Math.floor(pixel / canvas.width), count + 1];
      }
    }
    const scale = width / canvas.width / count;
    return [left + x * scale, top + y * scale];
  }, color);
}

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
  }
}

async function playHint(page) {
  await press(page, "h");
  await shows(page, "Hint: this");
  await press(page, "Space");
}

/** The fragment of a link to the "present" or the "replay". `change` may alter its document. */
async function linkFrom(page, what, change = () => {}) {
  const held = documentIn(await linkOf(page, what));
  change(held);
  return linkToDocument(held);
}

test("a game outlasts Restart, a reload, another scene and its own card, and has one Undo", async () => {
  await playOn("carrom", DESKTOP, async (page) => {
    const aimOf = async () => /[\d.]+°/.exec(await screenText(page))[0];
    const firstAim = await aimOf();
    await press(page, "b", ...Array(8).fill("ArrowRight"), "Space", "ArrowLeft");
    const shotAim = await aimOf();
    await press(page, "Space", "Space");
    await shows(page, "1 shot");
    await button(page, "Shoot");

    await click(page, "Restart");
    await shows(page, "0 shots");
    await click(page, "Undo");
    await shows(page, "1 shot");
    await page.click('a[href="#carrom"]');
    assert.match(await screenText(page), /1 shot/);
    await press(page, "PageDown");
    await page.waitForFunction(() => !document.title.startsWith("Carrom"));
    await page.click('a[href="#carrom"]');
    await shows(page, "1 shot");
    await page.reload();
    await shows(page, "1 shot");

    await press(page, "Control+z");
    await shows(page, "0 shots");
    assert.equal(await aimOf(), shotAim);
    await press(page, "z");
    await shows(page, firstAim);
    await click(page, "Redo");
    await shows(page, shotAim);
    await page.click("#controls-button");
    assert.equal(await page.locator("#control-list .row", { hasText: /undo|shot back/i }).count(), 1);
  });
});

test("Hurry never turns into a shot or a new game, and the best score lasts", async () => {
  await playOn(tableWith("pool", ["3", 0.5, 0.7], ["8", 0.3, 0.6]), DESKTOP, async (page) => {
    await stopFramesAt(page, "Potted. Next: the 8.");
    await playHint(page);
    await press(page, "Space");
    await shows(page, "Potted.");
    await click(page, "Shoot");
    await press(page, "Space", "Enter");
    await stopFramesAt(page, null);
    assert.match(await screenText(page), /Potted\. Next: the 8\. 1 shot/);

    await press(page, "h");
    await shows(page, "Hint: this pots the 8");
    const place = await button(page, "Shoot");
    await stopFramesAt(page, "Hurry");
    await page.mouse.click(...place);
    await shows(page, "Hurry");
    await page.mouse.down();
    await stopFramesAt(page, null);
    await hears(page, "2 shots. Best 2. Cleared in 2 shots.");
    assert.match(await screenText(page), /Hurry/);
    await page.mouse.up();
    assert.match(await screenText(page), /Cleared in 2 shots.*Again/);
    await page.reload();
    await shows(page, "Best 2");
  });
});

test("a hint goes with its aim, an early 8 is explained, and one that drops last stays down", async () => {
  await playOn(tableWith("pool", ["8", 0.5, 0.8], ["3", 0.1, 0.1]), DESKTOP, async (page) => {
    await press(page, "h");
    await shows(page, "Hint:");
    await press(page, "ArrowLeft");
    assert.doesNotMatch(await screenText(page), /Hint:/);
    await press(page, "x");
    const [x, y] = await placeOf(page, MAGENTA);
    await page.mouse.click(x, y - 60);
    await press(page, ...Array(10).fill("ArrowUp"), "Space");
    await shows(page, "The 8 went down early, so it comes back.");
  });
  // The cue ball drives a heavy 9 into the 1, which it follows into the pocket.
  await playOn(tableWith("nine-ball", ["9", 0.5, 0.7, 0.5], ["1", 0.5, 0.8]), DESKTOP, async (page) => {
    await press(page, "Space");
    await shows(page, "Cleared in 1 shot.");
  });
});

test("the mouse leaves the ball in hand alone on its way to Place, and Esc puts it back", async () => {
  await playOn(tableWith("pool", ["3", 0.5, 0.7]), DESKTOP, async (page) => {
    const start = await placeOf(page, MAGENTA);
    await click(page, "Move ball");
    await page.mouse.move(start[0] + 60, start[1] + 40);
    await page.mouse.move(...(await button(page, "Place")), { steps: 5 });
    await click(page, "Place");
    assert.deepEqual(await placeOf(page, MAGENTA), start);
    await press(page, "b", "ArrowLeft", "ArrowLeft");
    assert.notDeepEqual(await placeOf(page, MAGENTA), start);
    await press(page, "Escape");
    assert.deepEqual(await placeOf(page, MAGENTA), start);
  });
});

test("on a phone the advice is of taps, and only a drag along the cue shoots", async () => {
  await playOn(tableWith("pool", ["3", 0.5, 0.7]), { ...PHONE, deviceScaleFactor: 1 }, async (page) => {
    await shows(page, "Tap to aim");
    const touch = await fingersOf(page);
    const [x, y] = await placeOf(page, MAGENTA);
    const dragBy = async (right, down) => {
      await touch("touchStart", [x + 8, y + 60]);
      await touch("touchMove", [x + 8 + right / 2, y + 60 + down / 2]);
      await touch("touchMove", [x + 8 + right, y + 60 + down]);
      await touch("touchEnd");
    };
    await dragBy(70, 30);
    assert.doesNotMatch(await screenText(page), /1 shot|90\.00°/);
    await page.touchscreen.tap(...(await placeOf(page, YELLOW)));
    await dragBy(5, 60);
    await shows(page, "1 shot");
  });
});

test("a moment of snooker opens with its score, aim and spots, also under other physics", async () => {
  const links = [];
  let seen, spot;
  await playOn(tableWith("snooker", ["red 1", 0.5, 0.7], ["black", 0.3, 0.6]), DESKTOP, async (page) => {
    await playHint(page);
    await shows(page, "Next: the black");
    spot = await placeOf(page, YELLOW);
    await press(page, "ArrowLeft");
    seen = /Potted.*/
      .exec(await screenText(page))[0]
      .replace(" Best 1", "")
      .split("%")[0];
    links.push(await linkFrom(page, "present"));
    // While the black is on its way to the pocket, and so off its spot.
    await stopFramesAt(page, "Hurry");
    await playHint(page);
    await press(page, "k", ...Array(30).fill("."));
    await stopFramesAt(page, null);
    links.push(await linkFrom(page, "present", ({ record }) => record.physics++));
  });
  await playOn(links[0], DESKTOP, (page) => shows(page, seen));
  await playOn(links[1], DESKTOP, async (page) => {
    await press(page, "Space");
    await shows(page, "8 points · 2 shots");
    await button(page, "Shoot");
    const place = await placeOf(page, YELLOW);
    assert.ok(Math.hypot(place[0] - spot[0], place[1] - spot[1]) < 3, `${place} is not ${spot}`);
  });
});

test("a holed game opens holed and can be played again, and its replay offers no controls", async () => {
  let moment, replay;
  await playOn(tableWith("minigolf"), DESKTOP, async (page) => {
    await press(page, ...Array(10).fill("ArrowUp"), "Space");
    await shows(page, "Holed in 1 shot.");
    moment = await linkFrom(page, "present", ({ record }) => record.physics++);
    replay = await linkFrom(page, "replay");
  });
  await playOn(moment, DESKTOP, async (page) => {
    await shows(page, "Holed in 1 shot.");
    await click(page, "Again");
    await shows(page, "Click to aim");
  });
  await playOn(replay, DESKTOP, async (page) => {
    await shows(page, "Holed in 1 shot.");
    assert.doesNotMatch(await screenText(page), /Again|Hurry|Shoot|Power|Undo|starts again|Best/);
  });
});

test("a finger plays the minigolf course, whose round outlasts a reload and replays from a link", async () => {
  let replay;
  await playOn("minigolf", PHONE, async (page) => {
    await shows(page, "Hole 1, par 2.");
    await page.touchscreen.tap(...(await button(page, "Hint")));
    await shows(page, "Hint: this goes in.");
    await page.touchscreen.tap(...(await button(page, "Shoot")));
    await page.touchscreen.tap(...(await button(page, "Hurry")));
    await shows(page, "A hole in one! Hole 2, par 3.");
    await page.reload();
    await hears(page, "1 stroke, 1 under par.");
    replay = await linkFrom(page, "replay");
  });
  await playOn(replay, DESKTOP, (page) => hears(page, "End of the replay. 1 stroke, 1 under par."));
});

/** The cue ball is first aimed at the 1, and so at a corner. */
const TOWARDS_A_CORNER = linkTo({
  game: "pool",
  table: { preset: "pool-7ft" },
  balls: [
    { name: "cue", position: [0.6, 0.6] },
    { name: "1", position: [0.46, 0.46] },
  ],
});

test("a finger raises the cue for a jump, and is warned of a shot that leaves the table", async () => {
  await playOn(TOWARDS_A_CORNER, PHONE, async (page) => {
    await shows(page, "Raise");
    const { left, right, y } = await page.evaluate(() => window.said.find(({ text }) => text.startsWith("Raise")));
    await page.touchscreen.tap((left + right) / 2 - 3, y - 42);
    await hears(page, "Cue raised 4");
    await press(page, ...Array(20).fill("ArrowUp"));
    await shows(page, "This shot would send a ball off the table.");
    await page.touchscreen.tap(...(await button(page, "Shoot")));
    await shows(page, "the cue ball left the table");
  });
});

test("a match gives its foul and its choices, outlasts a reload, and is sent as a link", async () => {
  let link;
  await playOn("snooker", PHONE, async (page) => {
    const tap = async (label) => page.touchscreen.tap(...(await button(page, label)));
    await tap("New game");
    await tap("A friend by link");
    await hears(page, "Player 1 0. Player 2 0. Player 1's turn to break.");
    const [x, y] = await button(page, "Power");
    await page.touchscreen.tap(x - 16, y + 16);
    await tap("Shoot");
    await hears(page, "Foul and a miss by Player 1: no ball was hit. 4 points away. Player 2's turn to choose.");
    await play(page, 1);
    await tap("Send");
    await page.waitForSelector("#copy:enabled");
    link = new URL(await page.inputValue("#link")).hash.slice(1);
  });
  await playOn(link, DESKTOP, async (page) => {
    await hears(page, "Key 1, Play from here. Key 2, Pass it back.");
    await press(page, "1");
    await hears(page, "Player 2's turn, on a red.");
    await page.reload();
    await hears(page, "Player 1 0. Player 2 4.");
    await press(page, "z");
    await shows(page, "Pass it back");
  });
});
