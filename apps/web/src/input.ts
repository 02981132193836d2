// Passes the keyboard, the mouse and fingers to the viewer.
import type { Stage } from "./stage.js";

const ZOOM_FOR_EACH_PIXEL = 0.0015;
const PINCH_ZOOM_FOR_EACH_PIXEL = 0.01;
const PIXELS_IN_A_LINE = 33;
/** The bit in an event's `buttons` for each value of its `button`: left, middle and right. */
const BUTTON_BITS = [1, 4, 2];

type Place = [x: number, y: number];

/** In a layout with no Latin letters, the key's place counts. */
export function nameOf({ key, code }: KeyboardEvent): string {
  if (key === "Shift") {
    return code;
  }
  if (/^\p{L}$/u.test(key)) {
    return (/^[a-z]$/i.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
  }
  return key;
}

function belongsToPage(event: KeyboardEvent): boolean {
  const target = event.target instanceof Element ? event.target : document.body;
  const hasShortcut = (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
  const pressesButton = (event.key === " " || event.key === "Enter") && target.closest("button, a") !== null;
  const isBrowsers = event.key === "Tab" || event.key === "F11";
  return hasShortcut || pressesButton || isBrowsers || target.closest("#editor, #panel, dialog") !== null;
}

function listenToKeys(stage: Stage): void {
  const { viewer } = stage;
  // By the key's place, since Shift may change its name between the press and the release.
  const held = new Map<string, string>();
  addEventListener("keydown", (event) => {
    if (!belongsToPage(event)) {
      const name = (event.repeat ? held.get(event.code) : undefined) ?? nameOf(event);
      held.set(event.code, name);
      stage.act(() => {
        if (viewer.withText(name, (key) => viewer.calls.key_down(key, event.repeat))) {
          event.preventDefault();
        }
      }, event.timeStamp);
    }
  });
  addEventListener("keyup", (event) => {
    const name = held.get(event.code);
    held.delete(event.code);
    if (name !== undefined) {
      stage.act(() => viewer.withText(name, viewer.calls.key_up), event.timeStamp);
    }
  });
  addEventListener("blur", () => {
    held.clear();
    stage.act(viewer.calls.release_keys);
  });
}

/** Except in pinball, a second finger turns a drag into a pinch, which lasts until all fingers are up. */
class Fingers {
  readonly #places = new Map<number, Place>();
  #isPinching = false;

  constructor(private readonly stage: Stage) {}

  #tell(finger: number, type: string, place: Place): void {
    const { viewer } = this.stage;
    viewer.withText(type, (address) => viewer.calls.touch(finger, address, ...place));
  }

  #span(): { middle: Place; length: number } {
    const [first = [0, 0], second = first] = this.#places.values();
    const middle: Place = [(first[0] + second[0]) / 2, (first[1] + second[1]) / 2];
    return { middle, length: Math.max(Math.hypot(first[0] - second[0], first[1] - second[1]), 1) };
  }

  pass(type: string, finger: number, place: Place): void {
    if (type !== "pointerdown" && !this.#places.has(finger)) {
      return;
    }
    if (
      type === "pointerdown" &&
      this.#places.size > 0 &&
      !this.#isPinching &&
      !this.stage.viewer.calls.needs_both_thumbs()
    ) {
      this.#isPinching = true;
      this.#places.forEach((last, other) => this.#tell(other, "pointercancel", last));
    }
    const before = this.#span();
    this.#places.set(finger, place);
    if (!this.#isPinching) {
      this.#tell(finger, type, place);
    } else if (type === "pointermove") {
      const after = this.#span();
      this.stage.viewer.calls.zoom(...before.middle, ...after.middle, after.length / before.length);
    }
    if (type === "pointerup" || type === "pointercancel") {
      this.#places.delete(finger);
      this.#isPinching &&= this.#places.size > 0;
    }
  }
}

/** While one button of a mouse is down, the press or the release of another comes as a move. */
function isChord({ type, pointerType, button }: PointerEvent): boolean {
  return type === "pointermove" && pointerType === "mouse" && button in BUTTON_BITS;
}

function isButtonDown({ button, buttons }: PointerEvent): boolean {
  return (buttons & (BUTTON_BITS[button] ?? 0)) !== 0;
}

function listenToPointers(stage: Stage): void {
  const { canvas } = stage;
  const { calls } = stage.viewer;
  const fingers = new Fingers(stage);
  const placeOf = ({ clientX, clientY }: MouseEvent): Place => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const pass = (event: PointerEvent): void => {
    if (event.pointerType === "touch") {
      fingers.pass(event.type, event.pointerId, placeOf(event));
    } else if (event.type === "pointercancel") {
      calls.mouse_up(event.button, true);
    } else {
      calls.mouse_move(...placeOf(event));
      if (event.type === "pointerdown" || (isChord(event) && isButtonDown(event))) {
        calls.mouse_down(event.button, event.shiftKey, event.ctrlKey || event.metaKey);
      } else if (event.type === "pointerup" || isChord(event)) {
        calls.mouse_up(event.button, false);
      }
    }
  };
  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true });
  });
  for (const type of ["pointerdown", "pointerup", "pointercancel"] as const) {
    canvas.addEventListener(type, (event) => stage.act(() => pass(event), event.timeStamp));
  }
  canvas.addEventListener("pointermove", (event) =>
    stage.act(() => pass(event), isChord(event) ? event.timeStamp : undefined),
  );
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") {
      stage.act(() => calls.mouse_move(-1, -1));
    }
  });
  // Or the click that follows a tap would land on the panel or the dialog that the tap has opened.
  canvas.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Ctrl, in far smaller steps than a real wheel's.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_LINE);
      const rate =
        event.ctrlKey && Math.abs(pixels) < PIXELS_IN_A_LINE ? PINCH_ZOOM_FOR_EACH_PIXEL : ZOOM_FOR_EACH_PIXEL;
      stage.act(() => calls.zoom(...placeOf(event), ...placeOf(event), Math.exp(-pixels * rate)));
    },
    { passive: false },
  );
}

export function listenToInput(stage: Stage): void {
  listenToKeys(stage);
  listenToPointers(stage);
}
