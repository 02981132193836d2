// What a visitor does on the page, and reads from it.
import { deflateSync, inflateSync } from "node:zlib";
import { nextFrames, onStage } from "./site.js";

export const SMALL = { viewport: { width: 900, height: 500 } };

export const shows = (page, place, text) => page.locator(place, { hasText: text }).waitFor({ state: "attached" });
export const hasTitle = (page, title) =>
  page.waitForFunction((wanted) => document.title === `${wanted} · carom`, title);
export const goTo = (page, fragment) => page.evaluate((hash) => (location.hash = hash), fragment);

export async function retype(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

export async function typeAtEnd(page, text) {
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(text);
}

/** Of a text that is short enough to be shown whole. */
export const editorText = (page) => page.textContent(".cm-content");

/** Presses keys on the stage, with a frame for each. */
export async function press(page, ...keys) {
  await page.focus("#stage");
  for (const key of keys) {
    await page.keyboard.press(key);
    await nextFrames(page);
  }
}

/** A click, or a drag through several places. Each is in shares of the stage. */
export async function stroke(page, first, ...others) {
  await page.mouse.move(...(await onStage(page, ...first)));
  await page.mouse.down();
  for (const place of others) {
    await page.mouse.move(...(await onStage(page, ...place)));
  }
  await page.mouse.up();
  await nextFrames(page);
}

export async function reload(page) {
  await page.reload();
  await page.waitForSelector("body.ready");
}

export function openFile(page, name, content) {
  return page.setInputFiles("#file", { name, mimeType: "", buffer: Buffer.from(content) });
}

/** The fragment of the Share dialog's link to the "scene", the "present" or the "replay". */
export async function linkOf(page, what) {
  await page.click("#share-button");
  await page.check(`#share input[value=${what}]`);
  await page.waitForSelector("#copy:enabled");
  const link = await page.inputValue("#link");
  await page.keyboard.press("Escape");
  await page.waitForFunction(() => document.activeElement.id === "stage");
  return new URL(link).hash.slice(1);
}

export function documentIn(fragment) {
  return JSON.parse(inflateSync(Buffer.from(fragment.replace("doc=", ""), "base64url")));
}

export function linkToDocument(held) {
  return `doc=${deflateSync(JSON.stringify(held)).toString("base64url")}`;
}
