// Stand-ins for what Playwright does in Chromium but not in an ordinary Firefox, so that the same tests run in both.
import { writeFile } from "node:fs/promises";
import { Readable } from "node:stream";

/** Playwright misses Firefox's downloads of blobs. This has the pages hand them over, and emits the same event. */
async function reportDownloads(context) {
  await context.exposeBinding("reportDownload", ({ page }, name, content) => {
    page.emit("download", {
      suggestedFilename: () => name,
      createReadStream: async () => Readable.from([Buffer.from(content)]),
      saveAs: (path) => writeFile(path, content),
    });
  });
  await context.addInitScript(() => {
    const blobs = new Map();
    const { createObjectURL } = URL;
    URL.createObjectURL = (blob) => {
      const url = createObjectURL(blob);
      blobs.set(url, blob);
      return url;
    };
    HTMLAnchorElement.prototype.click = function () {
      if (blobs.has(this.href)) {
        blobs
          .get(this.href)
          .text()
          .then((content) => window.reportDownload(this.download, content));
      } else {
        HTMLElement.prototype.click.call(this);
      }
    };
  });
}

/** Runs in the page. These fingers are made of pointer events. */
function makeFingers() {
  const down = [];
  const send = (type, id) => {
    const { target, x, y } = down[id];
    const finger = { pointerType: "touch", pointerId: 100 + id, isPrimary: id === 0, clientX: x, clientY: y };
    target.setPointerCapture = () => {}; // which would refuse a pointer that the browser does not know
    target.dispatchEvent(new PointerEvent(type, { ...finger, bubbles: true, cancelable: true }));
    delete target.setPointerCapture;
  };
  return (type, places) => {
    places.forEach(([x, y], id) => {
      const last = down[id];
      down[id] = { target: last?.target ?? document.elementFromPoint(x, y), x, y };
      if (last?.x !== x || last?.y !== y) {
        send(last ? "pointermove" : "pointerdown", id);
      }
    });
    for (let id = places.length; id < down.length; id++) {
      send(type === "touchCancel" ? "pointercancel" : "pointerup", id);
    }
    down.length = places.length;
  };
}

/** As fingersOf() in site.js. */
export async function imitateFingers(page) {
  const fingers = await page.evaluateHandle(makeFingers);
  return (type, ...places) => fingers.evaluate((touch, given) => touch(...given), [type, places]);
}

function imitateInput(page) {
  page.touchscreen.tap = async (x, y) => {
    const target = await page.evaluateHandle((place) => document.elementFromPoint(...place), [x, y]);
    const touch = await imitateFingers(page);
    await touch("touchStart", [x, y]);
    await touch("touchEnd");
    await target.evaluate(
      (element, [clientX, clientY]) =>
        element.dispatchEvent(
          new PointerEvent("click", { pointerType: "touch", clientX, clientY, bubbles: true, cancelable: true }),
        ),
      [x, y],
    );
  };
  // Behind both page.tap() and locator.tap().
  page.mainFrame().tap = async (selector, { position } = {}) => {
    const target = page.locator(selector).first();
    await target.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await target.boundingBox();
    await page.touchscreen.tap(x + (position?.x ?? width / 2), y + (position?.y ?? height / 2));
  };
  // Playwright's own leaves a line break in the editor.
  page.keyboard.insertText = (text) => page.evaluate((typed) => document.execCommand("insertText", false, typed), text);
}

/** Call it before the context has a page. */
export async function fillGaps(context, device) {
  if (device?.hasTouch) {
    // Only scripts see this. Style sheets still take the pointer for a mouse.
    await context.addInitScript(() => {
      const { matchMedia } = window;
      window.matchMedia = (query) => matchMedia(query.replace("(pointer: coarse)", "(pointer: fine)"));
    });
  }
  context.on("page", imitateInput);
  await reportDownloads(context);
  // On a machine with no sound device, Firefox leaves all audio suspended.
  await context.addInitScript(() => Object.defineProperty(AudioContext.prototype, "state", { value: "running" }));
}
