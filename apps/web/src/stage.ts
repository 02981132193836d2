// The canvas and its frames, which run only while something changes.
import type { Request, Viewer } from "./viewer.js";

/** More pixels in a point than this cost frames, and cannot be seen. */
const FINEST_SCALE = 3;

export class Stage {
  #scale = 1;
  #lastFrame = performance.now();
  #isWaiting = false;
  #wasLively = false;

  constructor(
    readonly viewer: Viewer,
    readonly canvas: HTMLCanvasElement,
    private readonly announcer: HTMLElement,
    private readonly serve: (request: Request) => void,
  ) {
    new ResizeObserver(() => this.#resize()).observe(canvas);
    document.fonts.addEventListener("loadingdone", () => this.wake());
    this.#followPixels();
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
    this.#wasLively = this.viewer.frame(elapsed, this.#scale);
    const { message } = this.viewer;
    if (message !== this.announcer.textContent) {
      this.announcer.textContent = message;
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
    if (timeStamp !== undefined) {
      this.viewer.calls.catch_up((timeStamp - this.#lastFrame) / 1000);
    }
    deed();
    this.viewer.takeRequests().forEach(this.serve);
  }
}
