// The stage is a canvas. What it says, and where, is learnt from its calls of fillText.
import { nextFrames } from "./site.js";

/** Call it before the page loads. It keeps the lines of the stage's last frame in `window.said`. */
export function overhear(page) {
  return page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    let frame = null;
    window.said = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      if (this.canvas.id === "stage") {
        if (!frame) {
          window.said = frame = [];
          queueMicrotask(() => (frame = null));
        }
        const corner = this.canvas.getBoundingClientRect();
        const { width } = this.measureText(text);
        const left = corner.x + x - width * ({ center: 0.5, right: 1, end: 1 }[this.textAlign] ?? 0);
        const words = text.replace(/[\u2068\u2069]/g, ""); // the marks that set its direction
        frame.push({ text: words, left, right: left + width, y: corner.y + y - 4, color: this.fillStyle });
      }
      fillText.call(this, text, x, y);
    };
  });
}

export async function lines(page) {
  await nextFrames(page);
  return page.evaluate(() => window.said);
}

/** Waits for a line of the stage. */
export async function line(page, text) {
  await nextFrames(page);
  const find = (wanted) => window.said.findLast((said) => said.text === wanted);
  return (await page.waitForFunction(find, text, { polling: 20 })).jsonValue();
}
