// The settings of the picked thing, or else of the scene, as a form that is made from the schema.
import type { Tree } from "./archive.js";
import type { Desk } from "./desk.js";
import { isTree } from "./document.js";
import type { Change, Path } from "./fold.js";
import { complain, element, part } from "./page.js";
import { type Field, fieldsOf, hasType, resolve, type Schema, schemaAt } from "./schema.js";
import type { Stage } from "./stage.js";

/** Keys that say what a thing is, and so which others it has. The text is the place to change those. */
const FIXED = ["type", "version", "$schema", "viewer"];
/** Keys that stand under More though they have a title, unless an entry gives them a value. */
const RARE = /^(oscillate|path|target|offset|damping|m(in|ax)_(deg|radius)|growth|force|density|air_drag|.*_combine)$/;
/** Keys of a ball that mean something only on a playfield or a table with jumps. */
const ALOFT = ["height", "vertical_speed"];
/** Keys of a wall, a part or a zone that mean something only on a playfield. */
const RAISED = ["elevation", "height", "floor", "hole"];
const AXES = ["x", "y", "z", "w"];

/** Takes a field's new value, or undefined for its default. */
type Setter = (keys: string[], value: unknown) => void;

function hasJumps({ table }: Tree): boolean {
  return isTree(table) && Boolean(table.jumps ?? table.preset);
}

function wordsFor(key: string): string {
  return key.charAt(0).toUpperCase() + key.slice(1).replace(/_deg$/, " (°)").replaceAll("_", " ");
}

function input(type: string, label: string, value: unknown, usual?: unknown): HTMLInputElement {
  const textOf = (shown: unknown): string =>
    typeof shown === "string" ? shown : shown === null ? "" : (JSON.stringify(shown) ?? "");
  return Object.assign(element("input", ""), {
    type,
    ariaLabel: label,
    step: "any",
    value: textOf(value),
    placeholder: textOf(usual),
  });
}

/** A number, a list as in 1, 2, or else text. The loader says what is wrong with it. */
function readLoosely(text: string): unknown {
  try {
    const items = JSON.parse(`[${text}]`) as unknown[];
    return items.length > 1 ? items : items[0];
  } catch {
    return text;
  }
}

function controlsFor(schema: Schema, label: string, value: unknown, set: (value: unknown) => void): HTMLElement[] {
  if (schema.enum) {
    const choices = ["", ...schema.enum.filter((choice) => typeof choice === "string")];
    const list = element("select", "", ...choices.map((choice) => new Option(choice, choice, false, choice === value)));
    list.ariaLabel = label;
    list.onchange = () => set(list.value || undefined);
    return [list];
  }
  if (hasType(schema, "boolean")) {
    const box = Object.assign(input("checkbox", label, null), { checked: (value ?? schema.default) === true });
    box.onchange = () => set(box.checked);
    return [box];
  }
  if (hasType(schema, "array") && schema.maxItems && hasType(resolve(schema.items ?? {}), "number")) {
    const [given, usual] = [value, schema.default].map((list) => (Array.isArray(list) ? (list as unknown[]) : []));
    const axes = AXES.slice(0, schema.maxItems);
    const parts = axes.map((axis, i) => input("number", `${label} ${axis}`, given?.[i], usual?.[i]));
    const read = (): unknown =>
      parts.some(({ value: text }) => text) ? parts.map(({ value: text }) => Number(text)) : undefined;
    parts.forEach((box) => (box.onchange = () => set(read())));
    return parts;
  }
  const isText = hasType(schema, "string") && !hasType(schema, "integer");
  const isNumber = !hasType(schema, "string") && (hasType(schema, "number") || hasType(schema, "integer"));
  const usual = schema.default ?? (isNumber && hasType(schema, "null") ? "default" : undefined);
  const box = input(isNumber ? "number" : "text", label, value, usual);
  box.onchange = () =>
    set(box.value === "" ? undefined : isText ? box.value : isNumber ? Number(box.value) : readLoosely(box.value));
  return [box];
}

function rowsFor({ key, schema }: Field, owner: Tree, keys: string[], set: Setter): HTMLElement {
  const label = schema.title ?? wordsFor(key);
  const value = owner[key];
  if (hasType(schema, "object")) {
    const inner = isTree(value) ? value : {};
    const rows = fieldsOf(schema, inner).map((field) => rowsFor(field, inner, [...keys, key], set));
    return element("fieldset", "", element("legend", "", label), ...rows);
  }
  const controls = controlsFor(schema, label, value, (changed) => set([...keys, key], changed));
  controls.forEach((control, i) => (control.id = ["field", ...keys, key, i].join("-")));
  const name = Object.assign(element("label", "", label), { htmlFor: controls[0]?.id ?? "" });
  return Object.assign(element("div", "field", name, ...controls), { title: schema.description ?? "" });
}

export class Panel {
  readonly #panel = part("panel");
  readonly #more = part<HTMLDetailsElement>("panel-more");
  /** What it shows, so that it is made again only if that has changed. */
  #shown = "";
  #text = "";
  /** The last of the changes that are under way. Until it is done, the form is ahead of the text. */
  #changing: Promise<void> | undefined;
  /** What the form shows and the scene refused, by its keys. Another value may yet complete it. */
  readonly #refused = new Map<string, Change>();
  #pressed: [number, number] = [0, 0];

  constructor(
    private readonly stage: Stage,
    private readonly desk: Desk,
  ) {
    stage.canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => (this.#pressed = [offsetX, offsetY]));
    part("panel-close").addEventListener("click", () => {
      stage.canvas.focus();
      stage.act(stage.viewer.calls.close_settings);
    });
  }

  /** Call it after each frame. */
  follow(): void {
    const { viewer, canvas } = this.stage;
    const isShown = viewer.calls.shows_settings() !== 0 && !this.desk.hasMistake;
    if ((viewer.calls.is_dragging() || this.#changing) && isShown) {
      return;
    }
    this.#panel.hidden = !isShown;
    const path = isShown ? ((viewer.picked && this.desk.folded.pathOf(viewer.picked)) ?? []) : null;
    const shown = JSON.stringify(path);
    if (path && shown !== this.#shown) {
      // It keeps away from what was pressed.
      this.#panel.classList.toggle("left", this.#pressed[0] > canvas.clientWidth - 340);
      part("panel-problem").textContent = "";
    }
    if (path && (shown !== this.#shown || this.#text !== this.desk.folded.text)) {
      this.#fill(path);
    }
    this.#shown = shown;
  }

  #fill(path: Path | []): void {
    this.#text = this.desk.folded.text;
    this.#refused.clear();
    const entry = this.desk.folded.valuesAt(path);
    const schema = schemaAt(path);
    const scene = this.desk.folded.valuesAt([]);
    const isBall = path[0] === "balls" || path[2] === "add";
    const idle = scene.playfield ? [] : !isBall ? RAISED : hasJumps(scene) ? [] : ALOFT;
    const hidden = [...FIXED, ...idle.filter((key) => !(key in entry))];
    const fields = fieldsOf(schema, entry).filter(
      (field) =>
        !hidden.includes(field.key) && (path.length > 0 || !hasType(field.schema, "array") || field.schema.maxItems),
    );
    const isMain = ({ key, schema: { title }, isRequired }: Field): boolean =>
      isRequired || (path.length > 0 && key in entry) || (title !== undefined && !RARE.test(key));
    const rows = (wanted: boolean): HTMLElement[] =>
      fields
        .filter((field) => isMain(field) === wanted)
        .map((field) => rowsFor(field, entry, [], (keys, value) => this.#set(path, keys, value)));
    const focused = this.#panel.contains(document.activeElement) ? document.activeElement?.id : undefined;
    part("panel-title").textContent =
      typeof entry.type === "string" ? wordsFor(entry.type) : (resolve(schema).title ?? wordsFor(path[0] ?? ""));
    part("panel-fields").replaceChildren(...rows(true));
    this.#more.replaceChildren(element("summary", "", "More"), ...rows(false));
    if (focused) {
      document.getElementById(focused)?.focus();
    }
  }

  /** Changes take turns, since each starts from the text that the last has left. */
  #set(path: Path | [], keys: string[], value: unknown): void {
    const change = (): Promise<void> => this.#change(path, keys, value);
    const changing = (this.#changing ? this.#changing.then(change) : change()).catch(complain).finally(() => {
      this.#changing = this.#changing === changing ? undefined : this.#changing;
      this.stage.wake();
    });
    this.#changing = changing;
  }

  async #change(path: Path | [], keys: string[], value: unknown): Promise<void> {
    const { desk } = this;
    const attempt = async (changes: Change[]): Promise<[text: string, problem: string | undefined]> => {
      const tried = desk.folded.withValues(path, changes);
      return [tried, await desk.change(tried, path.length > 0 ? (path as Path) : undefined)];
    };
    // Some values are allowed only together, such as the amplitude and the frequency of an oscillation.
    const refused = this.#refused.set(keys.join(), [keys, value]);
    let [text, problem] = await attempt([...refused.values()]);
    if (problem === undefined) {
      refused.clear();
    } else if (refused.size > 1) {
      [text, problem] = await attempt([[keys, value]]);
      refused.delete(problem === undefined ? keys.join() : "");
    }
    // The form already shows this, and making it again would take the focus from the field that Tab goes to.
    this.#text = problem === undefined ? text : this.#text;
    part("panel-problem").textContent = problem ?? "";
  }
}
