// Pinball on the site: what is kept and shared of a game, its controls, and what it tells the player.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { documentIn, goTo, linkOf, linkToDocument, shows } from "./page.js";
import { fingersOf, linkTo, nextFrames, onStage, PHONE, play, startSite } from "./site.js";
import { overhear } from "./words.js";

const site = await startSite();
after(site.stop);

const WINDOW = { viewport: { width: 720, height: 500 } };
const SMALL_PHONE = { ...PHONE, deviceScaleFactor: 1 };
/** Types of edit, as a record numbers them. */
const [ADD_BALL, PRESS, RELEASE] = [0, 8, 9];

/** A ball that falls through a switch for 1,000 points, and then lies on the floor. */
const QUICK_TABLE = {
  title: "Quick",
  game: "pinball",
  bounds: { min: [-0.2, 0], max: [0.2, 0.4] },
  playfield: { tilt_deg: 30 },
  material: { restitution: 0.1 },
  balls: [{ position: [0, 0.12], radius: 0.0135, mass: 0.08 }],
  flippers: [
    { name: "left", pivot: [-0.15, 0.1], rest_deg: -31, up_deg: 20 },
    { name: "right", pivot: [0.15, 0.1], rest_deg: 211, up_deg: 160 },
  ],
  parts: [{ name: "outlane", type: "rollover", center: [0, 0.09] }],
};

function visit(fragment, device, use) {
  return site.visit(fragment, device, use, overhear);
}

/** Waits for a text on the stage that starts so, and returns its place. */
async function shown(page, start) {
  const find = (words) => window.said.findLast(({ text }) => text.startsWith(words));
  const { left, y } = await (await page.waitForFunction(find, start)).jsonValue();
  return [left + 4, y];
}

function heard(page, words) {
  return shows(page, "#description", words);
}

async function recordOf(page) {
  return documentIn(await linkOf(page, "present")).record;
}

/** The same link with a changed record. */
function altered(fragment, change) {
  const held = documentIn(fragment);
  change(held.record);
  return linkToDocument(held);
}

/** The link as another revision of the physics would have made it, with a changed tally, where true is 1. */
function withTally(fragment, change) {
  return altered(fragment, (record) => {
    record.physics += 1;
    change(record.end.tally, record.time);
  });
}

/** Goes to a table by way of another scene, and waits until it is drawn. */
async function open(page, fragment) {
  await goTo(page, "cradle");
  await shown(page, "Newton");
  await goTo(page, fragment);
  await shown(page, "Best game");
}

/** The parts that the player's edits have pressed or released, in order. */
function buttonEdits({ edits }) {
  return edits.filter(({ type }) => type === PRESS || type === RELEASE);
}

/** Whether two parts went down, and only then came up, in the last four edits. */
function heldBoth(record) {
  const types = buttonEdits(record).map(({ type }) => type);
  return String(types.slice(-4)) === String([PRESS, PRESS, RELEASE, RELEASE]);
}

let waiting;

/** A link to a paused game on the built-in table, whose first ball lies on the plunger. */
async function waitingGame() {
  if (!waiting) {
    await visit("pinball", WINDOW, async (page) => {
      await page.keyboard.press("n");
      await play(page, 0.4);
      await page.keyboard.press("k");
      waiting = await linkOf(page, "present");
    });
  }
  return waiting;
}

test("the first hold of Space plunges, a dialog pauses, and the game but not the demo survives a reload", async () => {
  await visit("pinball", WINDOW, async (page) => {
    await page.keyboard.press("r");
    await play(page, 0.2);
    await page.reload();
    await shown(page, "Press Space");
    assert.ok((await recordOf(page)).edits.every((edit) => !edit.begins_deed));

    await page.keyboard.down("Space");
    await play(page, 1.4);
    await page.keyboard.up("Space");
    await shown(page, "Knock down");
    await page.click("#controls-button");
    await nextFrames(page);
    const picture = () => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
    const behindDialog = await picture();
    await play(page, 0.2);
    assert.ok((await picture()) === behindDialog);
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => document.activeElement.id === "stage");
    await page.waitForFunction(() =>
      window.said.map(({ text }) => text).some((text) => /^[1-9][\d,]* × 1$/.test(text)),
    );

    await page.keyboard.down("z");
    await page.keyboard.press("k"); // the flipper is up as the game is saved
    await heard(page, /Paused.* Score [1-9]/);
    const before = await page.textContent("#description");
    await page.reload();
    await shown(page, "Press a flipper key");
    await heard(page, before);
    const saved = await recordOf(page);
    assert.ok(saved.edits[0].begins_deed && saved.end.tally.game.score > 0);

    await page.keyboard.press("ArrowRight");
    await heard(page, /^Ball \d/);
    const edits = buttonEdits(await recordOf(page));
    const held = buttonEdits(saved).at(-1);
    assert.deepEqual([held.type, edits.findLast(({ id }) => id === held.id).type], [PRESS, RELEASE]);
  });
});

test("New game can be undone, and the best score outlasts R, an edit and another scene", async () => {
  await visit(linkTo(QUICK_TABLE), WINDOW, async (page) => {
    await page.keyboard.press("n");
    await shown(page, "1,000");
    await play(page, 0.3);
    await page.keyboard.press("k");
    const game = await recordOf(page);
    await page.keyboard.type("nk");
    await page.mouse.click(...(await shown(page, "Undo")));
    await shown(page, "Press a flipper key");
    assert.deepEqual((await recordOf(page)).end, game.end);
    await page.keyboard.press("n");
    await page.keyboard.press("Control+z");
    await shown(page, "Press a flipper key");
    assert.deepEqual((await recordOf(page)).end, game.end);

    await page.keyboard.press("r");
    await heard(page, /Score 0\..* Best game 1,000/);
    await page.click("#editor-button");
    await page.click(".cm-content");
    await page.keyboard.press("Control+Home");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.insertText('"duration": 99,');
    await heard(page, /Demo\. Best game 1,000/);
    await page.click("#editor-button");
    await open(page, linkTo(QUICK_TABLE));
    await shown(page, "1,000");
  });
});

test("a mouse holds both flippers, as Left Shift and / do, and a replay is that one game", async () => {
  let replay;
  await visit(linkTo(QUICK_TABLE), WINDOW, async (page) => {
    await play(page, 0.2);
    await page.keyboard.press("n");
    await page.keyboard.press("n");
    await shown(page, "1,000");
    await page.mouse.move(...(await onStage(page, 0.9, 0.6))); // on the right, where either button alone is one flipper
    for (const deed of ["down", "up"]) {
      await page.mouse[deed]({ button: "left" });
      await page.mouse[deed]({ button: "right" });
    }
    assert.ok(heldBoth(await recordOf(page)));

    for (const deed of ["down", "up"]) {
      await page.keyboard[deed]("ShiftLeft");
      await page.keyboard[deed]("Slash");
    }
    assert.equal(await page.locator("dialog[open]").count(), 0);
    replay = await linkOf(page, "replay");
    const { record } = documentIn(replay);
    assert.ok(heldBoth(record) && buttonEdits(record).length === 8);
    assert.deepEqual(
      record.edits.filter(({ type = ADD_BALL }) => type === ADD_BALL).map(({ time = 0 }) => time),
      [0],
    );
  });
  await visit(replay, WINDOW, async (page) => {
    await heard(page, /End of the replay\. Ball 1 of 3\. Score 1,000/);
    await page.mouse.click(...(await shown(page, "Play from here")));
    await shown(page, "Press a flipper key");
    await page.keyboard.press("z");
    await shown(page, "Keep the ball");
    const record = await recordOf(page);
    assert.ok(buttonEdits(record).length === 10 && record.player.is_human && record.end.tally.game.score === 1000);
    assert.equal(await page.evaluate(() => localStorage.getItem("carom-best:Quick")), null);
  });
});

test("the plunger does not stick, and a tilt is told and left behind", async () => {
  await visit(await waitingGame(), WINDOW, async (page) => {
    const isDrawn = async () => buttonEdits(await recordOf(page)).filter(({ id }) => id === plunger).length % 2 === 1;
    await page.keyboard.down("Space");
    await play(page, 1.2);
    await page.keyboard.press("k");
    await page.keyboard.up("Space");
    const plunger = buttonEdits(await recordOf(page)).at(-1).id;
    await page.keyboard.press("Backspace");
    assert.ok(await isDrawn());
    await page.keyboard.press("k");
    await play(page, 0.1);
    assert.ok(!(await isDrawn()));

    await page.keyboard.press("n");
    await page.keyboard.press("a");
    await nextFrames(page);
    await page.evaluate(async () => {
      // The automatic player is drawing the plunger from 0.8 s to 1.4 s.
      const now = () =>
        window.said
          .map(({ text }) => text)
          .filter((text) => /^\d+\.\d\d$/.test(text))
          .map(Number)[0];
      do {
        await new Promise(requestAnimationFrame);
      } while (!(now() > 1));
      dispatchEvent(new KeyboardEvent("keydown", { key: "a", code: "KeyA" }));
    });
    await play(page, 0.1);
    assert.deepEqual(
      buttonEdits(await recordOf(page)).map(({ type }) => type),
      [PRESS, RELEASE],
    );

    await page.keyboard.press("n");
    await page.evaluate(() => [..."xcx"].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key }))));
    await shown(page, "Tilted: launch the ball");
    await page.keyboard.type("nx");
    const { ball, latest } = (await recordOf(page)).end.tally;
    assert.ok(!ball.tilted && latest.time === 0, "one nudge brings neither a tilt nor a warning");
  });
});

test("a phone opens a game of other physics, shows its bonus, and keeps a final score from stray taps", async () => {
  const game = await waitingGame();
  const lastBall = (tally) => {
    Object.assign(tally.game, { score: 4200, ball_number: 3 });
    Object.assign(tally.ball, { bonus: 700, multiplier: 2 });
  };
  await visit(withTally(game, lastBall), SMALL_PHONE, async (page) => {
    const side = await onStage(page, 0.15, 0.6);
    await Promise.all(["Bonus 700 × 2", "Best game 0", "Tap to go on"].map((words) => shown(page, words)));
    await page.touchscreen.tap(...side);
    await shown(page, "Hold, and let go");
    await heard(page, /^Ball 3 of 3\. Score 4,200\./);

    const justOver = (tally, time) => {
      lastBall(tally);
      tally.game.is_over = 1;
      tally.latest.time = time - 1;
    };
    await open(page, withTally(game, justOver));
    await page.touchscreen.tap(...(await shown(page, "New game")));
    await shown(page, "Hold New game");
    await page.touchscreen.tap(...side);
    await heard(page, "Game over. Score 4,200. Tap to play.");
    const touch = await fingersOf(page);
    await touch("touchStart", side);
    await touch("touchEnd");
    await shown(page, "Bonus 0 × 1");
    await shown(page, "Undo");
  });
});

test("BALL SAVE goes out with the saver, no bonus flashes after a tilt, and a damaged score is refused", async () => {
  const NEWS_BONUS = 13;
  await visit(linkTo(QUICK_TABLE), WINDOW, async (page) => {
    await page.keyboard.press("n");
    await page.keyboard.press("k");
    const game = await linkOf(page, "present");
    const pictureWith = async (ball, latest) => {
      const change = (tally, time) => {
        Object.assign(tally.ball, { is_fresh: 1, saver_end: time + 9 }, ball);
        Object.assign(tally.latest, { time }, latest);
      };
      await open(page, withTally(game, change));
      await shown(page, "Press a flipper key");
      await page.evaluate(() => document.fonts.ready.then(() => undefined));
      await nextFrames(page);
      return page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
    };
    const plain = await pictureWith({}, {});
    assert.ok((await pictureWith({ saver_end: -1 }, {})) !== plain);
    assert.ok((await pictureWith({}, { kind: NEWS_BONUS, points: 0 })) === plain);
    assert.ok((await pictureWith({}, { kind: NEWS_BONUS, points: 100 })) !== plain);

    await open(
      page,
      withTally(game, (tally) => (tally.latest.kind = 1e6)),
    );
    await shows(page, "#problem", "its score makes no sense");
  });
});

test("a table's own rules score for each player, and the high scores outlast the page", async () => {
  const table = {
    ...QUICK_TABLE,
    parts: [...QUICK_TABLE.parts, { type: "drain", from: [-0.2, 0.05], to: [0.2, 0.05] }],
    rules: { balls: 1, ball_save: 0, switches: [{ name: "outlane", points: "1234 * player" }] },
  };
  await visit(linkTo(table), { viewport: { width: 1100, height: 800 } }, async (page) => {
    await shown(page, "Best game");
    await page.keyboard.press("2");
    await heard(page, /Player 1: 1,234\. Number 2 of the high scores\. Player 2: 2,468\./);
    await page.reload();
    await shown(page, "High score 2");
  });
});

test("the replay of twenty minutes at 90 flips a minute fits a link", async () => {
  await visit(await waitingGame(), WINDOW, async (page) => {
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowRight");
    const start = await linkOf(page, "present");
    const flips = buttonEdits(documentIn(start).record).slice(-4);
    assert.ok(flips.slice(1).every(({ time }) => time === Math.round(1000 * time) / 1000));

    let seed = 1;
    const random = (range) => Math.floor(((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * range);
    const playOn = (record) => {
      for (let milliseconds = Math.ceil(1000 * record.time); milliseconds < 20 * 60_000;) {
        const [press, release] = flips.slice(2 * random(2));
        record.edits.push({ ...press, time: (milliseconds += 50 + random(930)) / 1000 });
        record.edits.push({ ...release, time: (milliseconds += 50 + random(200)) / 1000 });
      }
      Object.assign(record, { time: record.edits.at(-1).time, end: undefined });
    };
    await open(page, altered(start, playOn));
    await shown(page, "Press a flipper key");
    const replay = await linkOf(page, "replay");
    assert.ok(documentIn(replay).record.edits.length > 3500);
  });
});
