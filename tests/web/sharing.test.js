import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { after, test } from "node:test";
import { builtinScenes, builtinSceneText } from "carom";
import { documentIn, goTo, hasTitle, linkOf, linkToDocument, openFile, press, shows, SMALL, stroke } from "./page.js";
import { nextFrames, play, shared, startSite } from "./site.js";

const { visit, stop } = await startSite();
after(stop);

/** The stage once it stands still with no message, and the pointer is off it. */
async function pictureOf(page) {
  await page.mouse.move(0, 0);
  await press(page, "Escape");
  return page.locator("#stage").evaluate((canvas) => canvas.toDataURL());
}

/** Of 280,000: the edge of a trail depends on where the frames fell. One wrong digit is more. */
const MOST_STRAY_PIXELS = 12;

/** How many pixels of two pictures differ plainly. */
function countDifferences(page, pictures) {
  return page.evaluate(async (urls) => {
    const read = async (url) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(url.split(",")[1]), (letter) => letter.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return context.getImageData(0, 0, image.width, image.height).data;
    };
    const [first, second] = await Promise.all(urls.map(read));
    return new Set([...first.keys()].filter((i) => Math.abs(first[i] - second[i]) > 64).map((i) => i >> 2)).size;
  }, pictures);
}

const stateOf = ({ time, balls, walls, parts, flippers }) => ({ time, balls, walls, parts, flippers });

async function follow(page, fragment, title) {
  await goTo(page, fragment);
  await hasTitle(page, title);
  await nextFrames(page);
  await page.waitForSelector("#stage[aria-busy=false]");
}

/** Leaves the scene paused, with something done in it and the view changed. */
async function meddle(page, game) {
  if (game) {
    await press(page, "Space");
  } else {
    await stroke(page, [0.03, 0.5]);
    await press(page, "e");
    await stroke(page, [0.45, 0.6], [0.55, 0.6]);
    await press(page, "b", "v");
  }
  await play(page, 0.2);
  await press(page, "k", "+");
}

test("the recipient of a moment sees the sender's picture, in each kind of built-in scene", async () => {
  const kinds = new Set();
  await visit("stage", SMALL, (sender) =>
    visit("stage", SMALL, async (recipient) => {
      for (const { name, title } of await builtinScenes()) {
        const { game, ramps, tethers } = JSON.parse(await builtinSceneText(name));
        const kind = `${game} ${Boolean(ramps)} ${Boolean(tethers)}`;
        if (kinds.has(kind) && !process.env.CAROM_TEST_ALL_SCENES) {
          continue;
        }
        kinds.add(kind);
        await follow(sender, name, title);
        await meddle(sender, game);
        const link = await linkOf(sender, "present");
        await follow(recipient, link, title);
        const pictures = [await pictureOf(sender), await pictureOf(recipient)];
        const count = await countDifferences(recipient, pictures);
        assert.ok(count <= MOST_STRAY_PIXELS, `${name}: ${count} pixels differ`);
        assert.match(await linkOf(sender, "replay"), /^doc=/);
      }
    }),
  );
});

test("a moment is that of the press, in a link and in a file, and each download has its own name", async () => {
  await visit("stage", SMALL, async (page) => {
    await play(page, 0.1);
    await page.click("#share-button");
    const [names, files, links] = [[], [], []];
    for (const what of ["present", "scene", "replay", "present"]) {
      await page.check(`#share input[value=${what}]`);
      await page.waitForSelector("#copy:enabled");
      links.push(await page.inputValue("#link"));
      const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
      names.push(file.suggestedFilename());
      files.push(await text(await file.createReadStream()));
    }
    await page.keyboard.press("Escape");
    assert.deepEqual(names.slice(0, 3), ["stage-moment.json", "stage.json", "stage-replay.json"]);
    assert.deepEqual([links[3], files[3]], [links[0], files[0]]);
    await openFile(page, names[0], files[0]);
    await shows(page, "#description", "Paused");
    assert.deepEqual(stateOf(await shared(page, "present")), stateOf(JSON.parse(files[0])));
    await openFile(page, names[2], files[2]);
    await shows(page, "#description", "End of the replay");
  });
});

test("a replay is marked, can be sought, ends where it ended, and is left only on purpose", async () => {
  await visit("stage", SMALL, async (page) => {
    await play(page, 0.3);
    await stroke(page, [0.5, 0.3], [0.6, 0.4]);
    await play(page, 0.3);
    await press(page, "Space");
    const end = stateOf(await shared(page, "present"));
    const link = await linkOf(page, "replay");
    await follow(page, link, "Stage, a replay");
    await stroke(page, [0.5, 0.5]);
    await press(page, "z", "e", "x");
    await shows(page, "#description", "End of the replay. 4 balls");
    assert.deepEqual(stateOf(await shared(page, "present")), end);

    await press(page, "Backspace");
    await shows(page, "#description", "Replay. Paused. 3 balls");
    await press(page, "Space");
    await shows(page, "#description", "End of the replay. 4 balls");
    assert.deepEqual(stateOf(await shared(page, "present")), end);
    await press(page, "o");
    await stroke(page, [0.4, 0.5]);
    await shows(page, "#description", /^Paused. 5 balls/);

    const held = documentIn(link);
    held.record.physics--;
    held.record.edits.pop();
    await follow(page, linkToDocument(held), "Stage, a replay");
    await shows(page, "#description", "End of the replay. Made under another revision of the physics");
    assert.deepEqual(stateOf(await shared(page, "present")), end);
  });
});

test("a damaged record gets a message, and its scene still opens", async () => {
  await visit("stage", SMALL, async (page) => {
    await stroke(page, [0.5, 0.3]);
    const held = documentIn(await linkOf(page, "present"));
    const damages = [
      [{ format: 99 }, "a later release"],
      [{ time: -1 }, "ends before it starts"],
      [{ edits: [{ time: 1e9 }] }, "out of order"],
      [{ end: { world: "AAAA" } }, "Only the scene could be opened"],
    ];
    for (const [damage, message] of damages) {
      await goTo(page, linkToDocument({ ...held, record: { ...held.record, ...damage } }));
      await shows(page, "#problem", message);
      await page.click("#problem-button");
      assert.equal((await shared(page, "present")).balls.length, 3);
    }
  });
});

test("links of record format 1 open whole", async () => {
  const samples = [
    ["sandbox", "Paused. 4 balls"],
    ["snooker", /1 point, 1 shot.*Next: a colour. Aim 65.45°/],
    ["pinball", /End of the replay.*Score 100. Bonus 100 × 1/],
  ];
  await visit("stage", SMALL, async (page) => {
    for (const [name, description] of samples) {
      await goTo(page, readFileSync(new URL(`samples/${name}-1.txt`, import.meta.url), "utf8").trim());
      await shows(page, "#description", description);
    }
  });
});
