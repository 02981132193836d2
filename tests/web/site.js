// The built site, served on loopback and opened in headless Chromium, or with BROWSER=firefox in Firefox. CHROMIUM and
// FIREFOX name their paths, if they are not on the PATH.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { deflateSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";
import { ROOT } from "../js/support.js";
import { fillGaps, imitateFingers } from "./firefox.js";

export const DESKTOP = { viewport: { width: 1000, height: 600 } };
export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Desktops set BROWSER for their own ends, so any other value means Chromium. */
export const BROWSER = process.env.BROWSER === "firefox" ? "firefox" : "chromium";

function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`there is no ${names[0]} on the PATH`);
}

export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * The channel drives an ordinary Firefox, over WebDriver BiDi. From 1.65 on, playwright-core sends a command that
 * Firefox ESR 153 lacks (emulation.setMediaFeaturesOverride), so package.json stays with 1.64.
 */
function launchFirefox() {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? findProgram("firefox", "firefox-esr"),
    firefoxUserPrefs: {
      // With no names and no proxy, its own services reach nothing outside this machine.
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      // A pointer that is fine (2) and hovers (4), as a mouse does. Headless, it would have none.
      "ui.primaryPointerCapabilities": 6,
      "ui.allPointerCapabilities": 6,
    },
  });
}

export function launchBrowser(name = BROWSER) {
  return name === "firefox" ? launchFirefox() : launchChromium();
}

export async function startSite(browserName = BROWSER) {
  const server = spawn(process.execPath, ["--import", "tsx", "apps/web/tools/serve.ts", "0"], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  const [[greeting], browser] = await Promise.all([once(server.stdout, "data"), launchBrowser(browserName)]);
  const address = /http:\S+/.exec(greeting)[0];

  /** Runs `use` on a page of its own, which must end without a script error or a request to any other place. */
  async function visit(fragment, device, use, prepare) {
    const context = await browser.newContext(device);
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().includes(address.slice(0, -1)) || faults.push(request.url()));
    try {
      if (browserName === "firefox") {
        await fillGaps(context, device);
      }
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(`${address}#${fragment}`);
      await page.waitForSelector("body.ready, #problem:not([hidden])");
      await use(page);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  async function stop() {
    await browser.close();
    server.kill();
  }
  return { address, browser, visit, stop };
}

/** What the Share dialog downloads: the "scene", the "present" or the "replay". */
export async function shared(page, what) {
  await page.click("#share-button");
  await page.check(`#share input[value=${what}]`);
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => document.activeElement.id === "stage");
  return JSON.parse(await text(await file.createReadStream()));
}

export function nextFrames(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
}

/** Waits for so many seconds of the viewer's, which counts a slow frame as a tenth of a second. */
export function play(page, seconds) {
  return page.evaluate(async (left) => {
    for (let last = await new Promise(requestAnimationFrame); left > 0;) {
      const now = await new Promise(requestAnimationFrame);
      left -= Math.min((now - last) / 1000, 0.1);
      last = now;
    }
  }, seconds);
}

/** The fragment that docs/web.md describes. */
export function linkTo(scene) {
  return `scene=${deflateSync(JSON.stringify(scene)).toString("base64url")}`;
}

/** The red, green and blue of the stage at a place on the page. */
export async function pixelAt(page, ...place) {
  await nextFrames(page);
  return page.locator("#stage").evaluate((canvas, [x, y]) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [
      ...canvas.getContext("2d").getImageData((x - left) * devicePixelRatio, (y - top) * devicePixelRatio, 1, 1).data,
    ];
  }, place);
}

/** A place on the stage, from shares of its width and height. */
export async function onStage(page, across, down) {
  const box = await page.locator("#stage").boundingBox();
  return [box.x + across * box.width, box.y + down * box.height];
}

/** Returns `touch(type, ...places)`, which takes the places of all the fingers that are then down. */
export async function fingersOf(page) {
  if (page.context().browser().browserType() === firefox) {
    return imitateFingers(page);
  }
  const session = await page.context().newCDPSession(page);
  return (type, ...places) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
}
