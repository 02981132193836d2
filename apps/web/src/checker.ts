// Tries a scene in a worker before the viewer gets it, so that no scene can freeze the page.
import { MOST_LOADING_SECONDS, MOST_SCENE_BYTES, TOO_LARGE } from "./limits.js";

export type Verdict = { error: string } | { ballCount: number; wallCount: number; warnings: string[]; hash: string };

export class Checker {
  #worker: Worker | undefined;
  #finish: ((verdict: Verdict | null) => void) | undefined;

  #stop(verdict: Verdict | null): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#finish?.(verdict);
  }

  /** Gives up the check that is under way, whose answer is then null. */
  cancel(): void {
    if (this.#finish) {
      this.#stop(null);
    }
  }

  check(scene: string | Uint8Array): Promise<Verdict | null> {
    this.cancel();
    if ((typeof scene === "string" ? new Blob([scene]).size : scene.length) > MOST_SCENE_BYTES) {
      return Promise.resolve({ error: `the scene ${TOO_LARGE}` });
    }
    return new Promise((resolve) => {
      const error = `the scene takes more than the page's limit of ${MOST_LOADING_SECONDS} seconds to set up`;
      const timer = setTimeout(() => this.#stop({ error }), 1000 * MOST_LOADING_SECONDS);
      this.#finish = (verdict) => {
        clearTimeout(timer);
        this.#finish = undefined;
        resolve(verdict);
      };
      this.#worker ??= new Worker(new URL("check_worker.js", document.baseURI), { type: "module" });
      // A module's memory never shrinks, so a worker that has met a scene too large for the page is not kept.
      this.#worker.onmessage = ({ data }: MessageEvent<Verdict>) =>
        "error" in data && /at most|memory|downloaded/.test(data.error) ? this.#stop(data) : this.#finish?.(data);
      this.#worker.onerror = () => this.#stop({ error: "the page could not load its scene checker" });
      this.#worker.postMessage(scene);
    });
  }
}
