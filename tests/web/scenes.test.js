import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { World } from "carom";
import { buildSync } from "esbuild";
import { ROOT, runNatively, TWO_BALLS } from "../js/support.js";
import { goTo, hasTitle, openFile, retype, shows, SMALL } from "./page.js";
import { linkTo, shared, startSite } from "./site.js";

const { address, browser, visit, stop } = await startSite();
after(stop);

test("the editor marks each mistake, runs what is right, and loses nothing", async () => {
  await visit("stage", SMALL, async (page) => {
    await page.click("#editor-button");
    const mistakes = [
      ['{"title": "🎱" "time": 1}', "line 1, column 15", '"time"'],
      ['{"gravity": [0, 1,]}', /is not JSON|line 1, column 19/, "]"],
      [
        '{"balls": [{"position": [0, 0], "radius": 1}, {"position": [5, 0], "radius": -7}]}',
        "balls[1].radius must be",
        "-7",
      ],
      ['{"material": {"fricton": 1}}', 'did you mean "friction"', '"fricton"'],
    ];
    for (const [text, message, marked] of mistakes) {
      await retype(page, text);
      await shows(page, "#verdict[data-state=error]", message);
      assert.equal((await page.locator(".cm-lintRange-error").allTextContents()).join(""), marked);
      assert.equal(await page.title(), "Stage · carom");
    }
    await page.click("#share-button");
    await shows(page, "#link-note", "The text has a mistake");
    assert.equal(await page.inputValue("#link"), "");
    await page.keyboard.press("Escape");
    const mine = { title: "Mine", ...TWO_BALLS };
    await retype(page, JSON.stringify(mine));
    await shows(page, "#verdict[data-state=good]", "2 balls and 0 walls");
    await page.reload();
    await hasTitle(page, "Mine");
    await page.click("a[href='#cradle']");
    await page.click("#own >> text=Mine");
    await hasTitle(page, "Mine");
    assert.deepEqual(await shared(page, "scene"), mine);
    await page.goBack();
    await hasTitle(page, "Newton's cradle");
  });
});

test("a link carries a scene to another browser, and its text stays text", async () => {
  const title = '<img src=x onerror="window.ran=1"> π';
  const scene = { title, description: "</title><script>window.ran=1</script>", game: "<b>%s%n</b>" };
  let link;
  await visit(linkTo(scene), SMALL, async (page) => {
    await page.click("#share-button");
    await shows(page, "#link-note", "at most 30,000 characters");
    link = await page.inputValue("#link");
  });
  await visit(new URL(link).hash.slice(1), SMALL, async (page) => {
    await hasTitle(page, title);
    await shows(page, "#announcer", scene.game);
    assert.deepEqual(await shared(page, "scene"), scene);
    await goTo(page, linkTo({ [title]: 1 }));
    await shows(page, "#verdict", "<img src=x");
    await goTo(page, "<b>gas</b>");
    await shows(page, "#problem", "no built-in scene is named");
    assert.deepEqual(await page.evaluate(() => [window.ran, document.querySelectorAll("main img, main b").length]), [
      undefined,
      0,
    ]);
  });
});

test("a link that is damaged or too much gets a message", async () => {
  const good = linkTo({ title: "Whole", ...TWO_BALLS });
  const changed = `${good.slice(0, 40)}${good[40] === "A" ? "B" : "A"}${good.slice(41)}`;
  await visit("stage", SMALL, async (page) => {
    const problems = [
      ...[good.slice(0, -3), changed, "scene=", "scene=%%%"].map((fragment) => [fragment, "This link is damaged"]),
      [`scene=${"A".repeat(30_000)}`, "limit of 30,000 characters"],
      [linkTo({ title: " ".repeat(5e6) }), "limit of 4 MB"],
    ];
    for (const [fragment, message] of problems) {
      await goTo(page, fragment);
      await shows(page, "#problem", message);
      await page.locator("#problem-button").dispatchEvent("click");
    }
    await goTo(page, `${good}).`);
    await hasTitle(page, "Whole");
    await goTo(page, linkTo({ bounds: { min: [0, 0], max: [9000, 9000] }, spawn: [{ count: 100_001, radius: 1 }] }));
    await shows(page, "#verdict", "the page shows at most 100,000");
  });
});

test("files are opened, and one that is too large for a link can still be downloaded", async () => {
  await visit("stage", SMALL, async (page) => {
    const snapshot = (await World.fromScene(TWO_BALLS)).snapshot();
    await openFile(page, "cut.carom", snapshot.subarray(0, 100));
    await shows(page, "#problem", "cut.carom: ");
    await openFile(page, "two.carom", snapshot);
    await hasTitle(page, "Untitled");
    assert.deepEqual(
      (await shared(page, "scene")).balls.map(({ name }) => name),
      ["heavy", "light"],
    );

    const large = { title: "Large", description: randomBytes(30_000).toString("base64") };
    await openFile(page, "large.json", `\ufeff${JSON.stringify(large)}`);
    await hasTitle(page, "Large");
    assert.deepEqual(await shared(page, "scene"), large);
    assert.match(await page.textContent("#link-note"), /the limit is 30,000/);
  });
});

test("the guide's page draws, and its bundle reaches the native hash", async () => {
  const guide = readFileSync(join(ROOT, "docs/web.md"), "utf8");
  const contents = `${/```js\n(import \{ init.*?)```/s.exec(guide)[1]}
    import { World } from "carom";
    const world = await World.fromBuiltin("pit");
    world.advanceTo(1);
    document.title = world.hash;`;
  const options = {
    bundle: true,
    format: "esm",
    loader: { ".wasm": "file" },
    outfile: "/bundle.js",
    write: false,
    tsconfigRaw: {},
  };
  const { outputFiles } = buildSync({ stdin: { contents, resolveDir: ROOT }, ...options });
  const files = new Map(outputFiles.map(({ path, contents: bytes }) => [path, Buffer.from(bytes)]));
  files.set("/guide.html", `${/```html\n(.*?)```/s.exec(guide)[1]}<script type="module" src="bundle.js"></script>`);

  const page = await browser.newPage();
  await page.route(`${address}**`, (route) => {
    const { pathname } = new URL(route.request().url());
    const contentType = pathname.endsWith(".html") ? "text/html" : "text/javascript";
    return route.fulfill({ contentType, body: files.get(pathname) ?? readFileSync(join(ROOT, pathname)) });
  });
  await page.goto(`${address}guide.html`);
  await page.waitForFunction(() =>
    document.querySelector("canvas").getContext("2d").getImageData(0, 0, 500, 400).data.includes(255),
  );
  await page.waitForFunction(() => document.title !== "");
  assert.equal(await page.title(), runNatively("pit", "--time", 1).hash);
  await page.close();
});
