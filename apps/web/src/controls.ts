// The viewer's controls as a list that can be pressed, since a phone has no keys and room for few buttons.
import { element, part, prepareDialog } from "./page.js";
import type { Stage } from "./stage.js";
import type { Control } from "./viewer.js";

const TOUCH = matchMedia("(pointer: coarse)");

/** A game's gesture, such as "Click, drag", in words for a finger. Empty if only a mouse can make it. */
function forFinger(gesture: string): string {
  const ways = gesture.toLowerCase().split(", ");
  const possible = ways.filter((way) => !/right click|right button|wheel|shift|ctrl/.test(way));
  const words = [...new Set(possible.map((way) => way.replace(/click|touch/, "tap")))].join(", ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export class ControlList {
  readonly #dialog = prepareDialog(part<HTMLDialogElement>("controls"));

  constructor(private readonly stage: Stage) {
    // The press on the toolbar that opens the dialog goes on to take the focus out of it. Its keys are still its own.
    addEventListener("keydown", (event) => this.#dialog.open && event.stopPropagation(), { capture: true });
  }

  #row({ command, key, help, canBePressed, isOn, isGesture }: Control): HTMLElement {
    const how = isGesture && TOUCH.matches ? forFinger(key) : key;
    const children = [element("span", "", help), ...(how ? [element("kbd", "", how)] : [])];
    if (!canBePressed) {
      return element("div", isGesture && (how || !key) ? "row" : "row for-mouse", ...children);
    }
    const button = element("button", isOn ? "row on" : "row", ...children);
    button.ariaPressed = isOn ? "true" : null;
    button.addEventListener("click", () => {
      this.#dialog.close();
      this.stage.act(() => this.stage.viewer.calls.press_control(command));
    });
    return button;
  }

  open(): void {
    const { viewer } = this.stage;
    part("sandbox-help").hidden = viewer.isGame || viewer.isReplay;
    part("replay-help").hidden = !viewer.isReplay;
    part("control-list").replaceChildren(...viewer.controls().map((control) => this.#row(control)));
    this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }
}
