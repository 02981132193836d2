// The canvas and its frames, which run only while something changes.
import { part } from "./page.js";
import type { Request, Viewer } from "./viewer.js";

/** More pixels in a point than this cost frames, and cannot be seen. */
const FINEST_SCALE = 3;
/** A screen reader is told of a change of score no more often. */
const DESCRIBING_MILLISECONDS = 1000;

export interface StageListener {
  serve(request: Request): void;
  /** After each frame and each input. */
  follow(): void;
  /** True while something covers the stage, whose clock then stands still. */
  isCovered(): boolean;
}

function announce(place: HTMLElement, text: string): void {
  if (text !== place.textContent) {
    place.textContent = text;
  }
}

export class Stage {
  #scale = 1;
  #lastFrame = performance.now();
  #isWaiting = false;
  #wasLively = false;
  #willDescribe = false;

  constructor(
    readonly viewer: Viewer,
    readonly canvas: HTMLCanvasElement,
    private readonly listener: StageListener,
  ) {
    new ResizeObserver(() => this.#resize()).observe(canvas);
    document.fonts.addEventListener("loadingdone", () => this.wake());
    this.#followPixels();
    document.querySelectorAll("dialog").forEach((dialog) => dialog.addEventListener("close", () => this.wake()));
  }

  /** The window may move to a screen with other pixels, and keep its size. */
  #followPixels(): void {
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#followPixels(), { once: true });
    this.#resize();
  }

  #resize(): void {
    const { width, height } = this.canvas.getBoundingClientRect();
    if (width >= 1 && height >= 1) {
      this.#scale = Math.min(devicePixelRatio, FINEST_SCALE);
      this.canvas.width = Math.round(width * this.#scale);
      this.canvas.height = Math.round(height * this.#scale);
      this.viewer.calls.resize(width, height);
      // At once, since a canvas that changes its size is blank.
      this.viewer.frame(0, this.#scale);
      this.wake();
    }
  }

  #frame(now: number): void {
    this.#isWaiting = false;
    const elapsed = Math.max(now - this.#lastFrame, 0) / 1000;
    this.#lastFrame = now;
    const isCovered = this.listener.isCovered() && !this.viewer.calls.is_opening();
    if (isCovered) {
      this.viewer.calls.release_keys();
    }
    this.#wasLively = this.viewer.frame(isCovered ? 0 : elapsed, this.#scale) && !isCovered;
    this.listener.follow();
    this.canvas.ariaBusy = String(this.viewer.calls.is_opening() !== 0);
    announce(part("announcer"), this.viewer.message);
    if (!this.#willDescribe) {
      this.#willDescribe = true;
      setTimeout(() => {
        this.#willDescribe = false;
        announce(part("description"), this.viewer.description);
      }, DESCRIBING_MILLISECONDS);
    }
    if (this.#wasLively) {
      this.wake();
    }
  }

  /** Has a frame drawn, and more for as long as things move. */
  wake(): void {
    if (!this.#isWaiting) {
      this.#lastFrame = this.#wasLively ? this.#lastFrame : performance.now();
      this.#isWaiting = true;
      requestAnimationFrame((now) => this.#frame(now));
    }
  }

  /** Passes on input. With its `timeStamp`, it acts at its own time between two frames. */
  act(deed: () => void, timeStamp?: number): void {
    this.wake();
    if (timeStamp !== undefined && !this.listener.isCovered()) {
      this.viewer.calls.catch_up((timeStamp - this.#lastFrame) / 1000);
    }
    deed();
    this.viewer.takeRequests().forEach((request) => this.listener.serve(request));
    this.listener.follow();
  }
}
