// On a small screen the stage makes room for the settings panel, which would otherwise cover much of it.
import { part } from "./page.js";
import type { Stage } from "./stage.js";

export class Dock {
  readonly #panel = part("panel");
  #lent: [width: number, height: number] = [0, 0];

  constructor(private readonly stage: Stage) {}

  /** panel.css says in `--dock` where the panel is. */
  #room(): [number, number] {
    const { canvas, viewer } = this.stage;
    if (this.#panel.hidden) {
      return [0, 0];
    }
    const toolbar = viewer.calls.toolbar_height();
    this.#panel.style.setProperty("--toolbar", `${toolbar}px`);
    const { offsetLeft, offsetTop, offsetParent } = this.#panel;
    const side = offsetParent && getComputedStyle(this.#panel).getPropertyValue("--dock");
    return [
      side === "beside" ? canvas.clientWidth - offsetLeft : 0,
      side === "below" ? canvas.clientHeight - toolbar - offsetTop : 0,
    ];
  }

  /** Call it after each frame. The stage does not move under a finger. */
  follow(): void {
    const { calls } = this.stage.viewer;
    const room = this.#room();
    if (String(room) !== String(this.#lent) && !calls.is_dragging()) {
      this.#lent = room;
      calls.lend_room(...room);
      this.stage.wake();
    }
  }
}
