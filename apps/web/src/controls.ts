// The viewer's controls as a list that can be pressed, since a phone has no keys and room for few buttons.
import { element, part, prepareDialog } from "./page.js";
import type { Stage } from "./stage.js";
import type { Control } from "./viewer.js";

export class ControlList {
  readonly #dialog = prepareDialog(part<HTMLDialogElement>("controls"));

  constructor(private readonly stage: Stage) {}

  #row({ command, key, help, canBePressed, isOn, isGesture }: Control): HTMLElement {
    const children = [element("span", "", help), ...(key ? [element("kbd", "", key)] : [])];
    if (!canBePressed) {
      return element("div", isGesture ? "row" : "row for-mouse", ...children);
    }
    const button = element("button", isOn ? "row on" : "row", ...children);
    button.addEventListener("click", () => {
      this.#dialog.close();
      this.stage.act(() => this.stage.viewer.calls.press_control(command));
    });
    return button;
  }

  open(): void {
    const { viewer } = this.stage;
    part("sandbox-help").hidden = viewer.isGame;
    part("control-list").replaceChildren(...viewer.controls().map((control) => this.#row(control)));
    this.#dialog.showModal();
  }
}
