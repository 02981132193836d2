import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { TWO_BALLS } from "../js/support.js";
import {
  documentIn,
  goTo,
  hasTitle,
  linkOf,
  openFile,
  press,
  reload,
  retype,
  shows,
  SMALL,
  stroke,
  typeAtEnd,
} from "./page.js";
import { play, shared, startSite } from "./site.js";

const { address, browser, visit, stop } = await startSite();
after(stop);

async function write(page, title) {
  await retype(page, JSON.stringify({ title, ...TWO_BALLS }));
  await hasTitle(page, title);
  await shows(page, "#own li", title);
}

const ownTitles = async (page) => (await page.locator("#own b").allTextContents()).sort();

test("scenes that are written in other scenes and tabs are all kept, and listed", async () => {
  await visit("stage", SMALL, async (page) => {
    await page.click("#editor-button");
    await write(page, "First");
    await goTo(page, "cradle");
    await hasTitle(page, "Newton's cradle");
    await write(page, "Second");

    const other = await page.context().newPage();
    await other.goto(page.url());
    await hasTitle(other, "Second");
    await other.click("#editor-button");
    await write(other, "Third");
    await page.bringToFront();
    await write(page, "Fourth");
    await reload(page);
    await hasTitle(page, "Fourth");
    await shows(page, "#own li", "Third");
    assert.deepEqual(await ownTitles(page), ["First", "Fourth", "Third"]);

    await page.click("#own >> text=First");
    await hasTitle(page, "First");
    page.once("dialog", (question) => question.accept());
    await page.getByLabel("Delete Third").click();
    await page.locator("#own li", { hasText: "Third" }).waitFor({ state: "detached" });
    assert.deepEqual(await ownTitles(page), ["First", "Fourth"]);
  });
});

test("a reload keeps a large file, a ball that was just added, and a text with a mistake", async () => {
  await visit("stage", SMALL, async (page) => {
    const large = { title: "Large", description: randomBytes(300_000).toString("base64"), ...TWO_BALLS };
    await openFile(page, "large.json", JSON.stringify(large));
    await shows(page, "#own li", "Large");
    await reload(page);
    assert.deepEqual(await shared(page, "scene"), large);

    await goTo(page, "stage");
    await hasTitle(page, "Stage");
    await press(page, "Space");
    await stroke(page, [0.5, 0.3]);
    const { time, balls } = await shared(page, "present");
    await reload(page);
    await shows(page, "#description", "Paused. 4 balls");
    const kept = await shared(page, "present");
    assert.deepEqual([kept.time, kept.balls], [time, balls]);

    await page.click("#editor-button");
    await retype(page, '{"title": "Half writ');
    await reload(page);
    await shows(page, ".cm-content", "Half writ");
  });
});

async function editsOf(page) {
  return documentIn(await linkOf(page, "present")).record.edits.length;
}

test("a game outlasts typing that means the same, and stays at its address when its scene is changed", async () => {
  await visit("pool", SMALL, async (page) => {
    await page.click("#editor-button");
    const scene = await shared(page, "scene");
    // First at the address of the built-in scene, and then at one of the player's own.
    for (const title of ["Second", "Third"]) {
      await press(page, "Space");
      await play(page, 0.2);
      const [place, before] = [page.url(), await page.title()];
      await typeAtEnd(page, "x");
      await shows(page, "#verdict[data-state=error]", "line");
      await page.keyboard.press("Backspace");
      await page.keyboard.type(" ");
      await shows(page, "#verdict[data-state=good]", "starts with");
      await reload(page);
      assert.equal(page.url(), place);
      assert.ok((await editsOf(page)) > 0);

      await page.click("#editor-button");
      await retype(page, JSON.stringify({ ...scene, title }));
      await shows(page, "#own li", title);
      await reload(page);
      assert.equal(await editsOf(page), 0);
      await page.goBack();
      await page.waitForFunction((wanted) => document.title === wanted, before);
      assert.ok((await editsOf(page)) > 0);
      await page.goForward();
      await hasTitle(page, title);
      await page.click("#editor-button");
    }
    assert.deepEqual(await ownTitles(page), ["Second", "Third"]);
  });
});

test("a table that is changed again and again with no game on it is listed once", async () => {
  await visit("pinball", SMALL, async (page) => {
    await page.click("#editor-button");
    const scene = await shared(page, "scene");
    for (const title of ["First", "Second"]) {
      await retype(page, JSON.stringify({ ...scene, title }));
      await shows(page, "#own li", title);
    }
    assert.deepEqual(await ownTitles(page), ["Second"]);
  });
});

test("the draft of release 0.1.0 is listed, and opens", async () => {
  const draft = { title: "Old draft", ...TWO_BALLS };
  const leaveDraft = (page) =>
    page.addInitScript(
      (text) => location.protocol === "http:" && localStorage.setItem("carom-draft", text),
      JSON.stringify(draft),
    );
  const use = async (page) => {
    await page.click("#own >> text=Last edited");
    await hasTitle(page, draft.title);
    assert.deepEqual(await shared(page, "scene"), draft);
  };
  await visit("stage", SMALL, use, leaveDraft);
});

test("an engine that cannot be downloaded gets a plain message", async () => {
  const page = await browser.newPage();
  await page.route("**/*.wasm", (route) => route.abort());
  await page.goto(address);
  await shows(page, "#problem", "could not be downloaded");
  assert.doesNotMatch(await page.innerText("#problem"), /bundler|init/);
  await page.close();
});
