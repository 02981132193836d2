// The samples are Python's too, and the scene beside each is what it makes of them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertNear, ROOT } from "../js/support.js";
import { hasTitle, openFile, reload, shows, SMALL, stroke } from "./page.js";
import { shared, startSite } from "./site.js";

const { address, browser, visit, stop } = await startSite();
after(stop);

const sample = (name) => readFileSync(join(ROOT, "tests/python/drawings", name), "utf8");
const drawing = (inside) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${inside}</svg>`;

/** With an arc as its ends and its middle, which are better defined than the centre of a flat one. */
function comparable({ from_angle: from, to_angle: to, ...wall }) {
  if (from === undefined) {
    return wall;
  }
  const { center, radius, ...rest } = wall;
  const at = (angle) => [center[0] + radius * Math.cos(angle), center[1] + radius * Math.sin(angle)];
  return { ...rest, through: [from, (from + to) / 2, to].map(at) };
}

function assertAlike(found, wanted, tolerance) {
  if (typeof wanted === "number") {
    assertNear(found, wanted, tolerance);
  } else if (typeof wanted === "object") {
    assert.deepEqual(Object.keys(found), Object.keys(wanted), JSON.stringify(found));
    Object.keys(wanted).forEach((key) => assertAlike(found[key], wanted[key], tolerance));
  } else {
    assert.equal(found, wanted);
  }
}

test("a drawing makes the scene that Python makes, and that is one's own to build in", async () => {
  await visit("stage", SMALL, async (page) => {
    for (const name of ["paths", "shapes", "run"]) {
      await openFile(page, `${name}.svg`, sample(`${name}.svg`));
      await hasTitle(page, name);
      const scenes = [await shared(page, "scene"), JSON.parse(sample(`${name}.json`))];
      const [found, wanted] = scenes.map((scene) => ({ ...scene, walls: scene.walls.map(comparable) }));
      // Browsers hold transforms in single precision.
      assertAlike(found, wanted, 1e-6 * Math.max(...wanted.bounds.max));
    }
    // Whatever the precision of the transforms, neighbouring arcs lie on circles that touch.
    const slide = (await shared(page, "scene")).walls.filter(({ name }) => name.startsWith("slide"));
    slide.slice(1).forEach(({ center: [x, y], radius }, index) => {
      const before = slide[index];
      const apart = Math.hypot(x - before.center[0], y - before.center[1]);
      const gaps = [radius + before.radius, Math.abs(radius - before.radius)].map((reach) => Math.abs(apart - reach));
      assertNear(Math.min(...gaps), 0, 1e-7);
    });
    await stroke(page, [0.7, 0.2]);
    await shows(page, "#own li", "run");
    await reload(page);
    assert.equal((await shared(page, "scene")).balls.length, 1);
  });
});

test("nothing in a drawing runs, loads or stays in the page", async () => {
  const bait = `${address}bait`;
  const file = `<?xml-stylesheet href="${bait}.css"?>${drawing(`
    <script>window.ran = true</script><script href="${bait}.js"/>
    <style>@import "${bait}.css"; :host, body { display: none; background: url(${bait}) }
      circle { fill: url(${bait}#a); cursor: url(${bait}), auto; mask: url(${bait}) }</style>
    <image href="${bait}.png" onerror="window.ran = true"/>
    <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" src="${bait}"/></foreignObject>
    <svg onload="window.ran = true">
      <circle id="problem" cx="4" cy="4" r="1" filter="url(${bait})" style="stroke: var(--x, url(${bait}#b))">
        <set attributeName="r" to="3" onbegin="window.ran = true"/>
      </circle>
    </svg>`)}`;
  // With the page's own policy switched off, which would otherwise hide a failure.
  await visit("stage", { ...SMALL, bypassCSP: true }, async (page) => {
    const requests = [];
    page.on("request", (request) => requests.push(request.url()));
    const children = () => page.evaluate(() => document.body.childElementCount);
    const before = await children();
    await openFile(page, "busy.svg", file);
    await hasTitle(page, "busy");
    const { walls } = await shared(page, "scene");
    assertAlike(walls, [{ name: "problem", type: "circle", center: [4, 5], radius: 1.5 }], 1e-6);
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.equal(await children(), before);
    assert.ok(!requests.some((url) => url.includes("bait")), requests.join());
  });
});

test("a bad drawing gets a message, and the scene stays", async () => {
  const clones = Array.from({ length: 30 }, (_, i) => `<g id="g${i + 1}">${`<use href="#g${i}"/>`.repeat(2)}</g>`);
  const cases = [
    ...JSON.parse(sample("bad.json")),
    { file: gzipSync(sample("run.svg")), error: "is compressed" },
    { inside: clones.join(""), error: "more than 20,000 elements" },
    { inside: "<g>".repeat(70) + "</g>".repeat(70), error: "more than 64 deep" },
    { inside: `<path d="M0 0${"h1v1h-1v-1".repeat(4000)}"/>`, error: "more than 15,000 segments and arcs" },
  ];
  // Not through `visit`: the browser itself reports a bad attribute on the console.
  const page = await browser.newPage(SMALL);
  await page.goto(`${address}#stage`);
  await page.waitForSelector("body.ready");
  for (const [index, { file, inside, error }] of cases.entries()) {
    await openFile(page, `bad${index}.svg`, file ?? drawing(inside));
    await shows(page, "#problem-text", `bad${index}.svg: `);
    assert.match(await page.textContent("#problem-text"), new RegExp(error, "is"));
  }
  await hasTitle(page, "Stage");
  await page.close();
});
