// Copies what an SVG file draws into new elements, which the browser then styles and places. The file's own elements
// stay in DOMParser's document, where nothing runs or loads, and the copy takes only what is listed here.
// bindings/python/carom/_svg_copy.py does the same for Python.
import { count } from "../limits.js";

const MOST_ELEMENTS = 20_000;
const MOST_CHARACTERS = 40_000_000;
const MOST_DEPTH = 64;
export const PIXELS = { px: 1, pt: 96 / 72, pc: 16, mm: 96 / 25.4, cm: 96 / 2.54, in: 96 };

const SVG = "http://www.w3.org/2000/svg";
const INKSCAPE = "http://www.inkscape.org/namespaces/inkscape";
const XLINK = "http://www.w3.org/1999/xlink";
const NUMBER = String.raw`[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`;
const LENGTH = new RegExp(String.raw`^\s*(${NUMBER})(${Object.keys(PIXELS).join("|")}|%|)\s*$`);
const PAINTS = ["color", "fill", "stroke"];
const STYLES = [...PAINTS, "display", "visibility", "stroke-width", "vector-effect"];
const PLAIN_PAINT = /^\s*([#\w]+|(rgb|hsl)a?\([\w\s.,%/+-]*\))\s*$/i;
const GROUPS = ["g", "a", "switch", "svg", "use"];
const SHAPES = ["path", "polyline", "polygon", "line", "rect", "circle", "ellipse"];

type Unit = keyof typeof PIXELS;
type Size = [width: number, height: number];

/** What the copy of a shape leaves behind. */
export interface Original {
  name: string;
  description: string;
  pathData: string;
}

function tagOf(element: Element): string {
  return element.namespaceURI === SVG || element.namespaceURI === null ? element.localName : "";
}

function nameOf(element: Element): string {
  const name = element.getAttributeNS(INKSCAPE, "label") || element.id;
  return [...name.trim().replace(/\s+/g, " ").slice(0, 120)].slice(0, 60).join("");
}

function describe(element: Element): string {
  return nameOf(element) ? `the ${tagOf(element)} "${nameOf(element)}"` : `an unnamed ${tagOf(element)}`;
}

/** In pixels. Undefined if it is no length, or a percentage with no whole. */
function measure(text: string, whole?: number): { pixels: number; unit: Unit } | undefined {
  const [, number, unit] = LENGTH.exec(text) ?? [];
  const pixels = Number(number) * (unit === "%" ? (whole ?? NaN) / 100 : PIXELS[(unit || "px") as Unit]);
  return Number.isFinite(pixels) ? { pixels, unit: (unit || "px") as Unit } : undefined;
}

/** The SVG DOM would give it in single precision, and 0 for a mistake. */
function lengthOf(element: Element, key: string, [across, down]: Size, otherwise = "0"): number {
  const text = element.getAttribute(key) ?? otherwise;
  const whole = key === "r" ? Math.hypot(across, down) / Math.SQRT2 : /x|width/.test(key) ? across : down;
  const measured = measure(text, whole);
  if (!measured) {
    throw new Error(`${describe(element)} has ${key}="${text.slice(0, 40)}", which is not a length`);
  }
  return measured.pixels;
}

function viewBoxSize(element: Element): Size | undefined {
  const text = element.getAttribute("viewBox");
  if (text === null) {
    return undefined;
  }
  const box = text.trim().split(/[\s,]+/);
  const size = box.slice(2).map(Number) as Size;
  if (box.length !== 4 || !box.every((word) => Number.isFinite(Number(word))) || Math.min(...size) <= 0) {
    throw new Error(`viewBox="${text.slice(0, 40)}" must be four numbers: a corner, a width and a height`);
  }
  return size;
}

/** Its size in pixels, and the unit in which the file states that. */
function pageOf(root: Element): { size: Size; unit: Unit } {
  const [across, down] = ["width", "height"].map((key) => measure(root.getAttribute(key) ?? ""));
  const [boxWidth, boxHeight] = viewBoxSize(root) ?? [NaN, NaN];
  const width = across?.pixels ?? (down ? (down.pixels * boxWidth) / boxHeight : boxWidth);
  const height = down?.pixels ?? (width * boxHeight) / boxWidth;
  if (!(width > 0 && height > 0)) {
    throw new Error("the page has no size: give the svg element a viewBox, or a width and a height");
  }
  return { size: [width, height], unit: (across ?? down)?.unit ?? "px" };
}

/** Each basic shape is the path that the SVG standard gives for it. */
function pathDataOf(element: Element, viewport: Size): string {
  const tag = tagOf(element);
  const has = (key: string): boolean => (element.getAttribute(key) ?? "auto") !== "auto";
  const get = (key: string): number => {
    const value = has(key) ? lengthOf(element, key, viewport) : 0;
    if (value < 0 && /^(r|width|height)/.test(key)) {
      throw new Error(`${describe(element)} has a negative size`);
    }
    return value;
  };
  if (tag === "path") {
    return element.getAttribute("d") ?? "";
  }
  if (tag === "polyline" || tag === "polygon") {
    const points = element.getAttribute("points")?.trim();
    return points ? `M${points}${tag === "polygon" ? "Z" : ""}` : "";
  }
  if (tag === "line") {
    return `M${get("x1")} ${get("y1")}L${get("x2")} ${get("y2")}`;
  }
  let rx = get(tag === "circle" ? "r" : has("rx") ? "rx" : "ry");
  let ry = get(tag === "circle" ? "r" : has("ry") ? "ry" : "rx");
  const arc = (x: number, y: number): string => `A${rx} ${ry} 0 0 1 ${x} ${y}`;
  if (tag !== "rect") {
    const [x, y] = [get("cx"), get("cy")];
    return rx && ry ? `M${x + rx} ${y}${arc(x, y + ry)}${arc(x - rx, y)}${arc(x, y - ry)}${arc(x + rx, y)}` : "";
  }
  const [x, y, width, height] = [get("x"), get("y"), get("width"), get("height")];
  const [right, foot] = [x + width, y + height];
  [rx, ry] = rx && ry ? [Math.min(rx, width / 2), Math.min(ry, height / 2)] : [0, 0];
  const sides = [
    `H${right - rx}${arc(right, y + ry)}`,
    `V${foot - ry}${arc(right - rx, foot)}`,
    `H${x + rx}${arc(x, foot - ry)}`,
    `V${y + ry}${arc(x + rx, y)}`,
  ];
  return width && height ? `M${x + rx} ${y}${sides.join("")}` : "";
}

/** A gradient or a pattern is an address, so black takes its place. No other style that is copied can hold one. */
function harmless(key: string, value: string): string {
  return PAINTS.includes(key) && !PLAIN_PAINT.test(value) ? "black" : value;
}

function harmlessStyles(style: CSSStyleDeclaration): string {
  const probe = document.createElementNS(SVG, "g").style;
  for (const key of [...STYLES, "transform"].filter((each) => style.getPropertyValue(each))) {
    probe.setProperty(key, harmless(key, style.getPropertyValue(key)), style.getPropertyPriority(key));
  }
  return probe.cssText;
}

function parse(text: string): Element {
  const file = new DOMParser().parseFromString(text, "image/svg+xml");
  const error = file.querySelector("parsererror");
  if (error) {
    const cause = (error.querySelector("div") ?? error.firstChild)?.textContent ?? "";
    throw new Error(`is not well-formed XML: ${cause.replace(/Location: .*/, "").trim()}`);
  }
  if (tagOf(file.documentElement) !== "svg") {
    throw new Error("is not an SVG drawing: its outermost element is not svg");
  }
  return file.documentElement;
}

export class PlainCopy {
  /** Its coordinates are in the page's unit. */
  readonly tree = document.createElementNS(SVG, "svg");
  readonly sheet = new CSSStyleSheet();
  readonly originals = new Map<Element, Original>();
  /** Of the page, in its unit. */
  readonly size: Size;
  readonly unit: Unit;
  readonly #file: Document;
  #count = 0;
  #characters = 0;

  constructor(text: string) {
    const root = parse(text);
    const { size, unit } = pageOf(root);
    this.#file = root.ownerDocument;
    this.size = size.map((side) => side / PIXELS[unit]) as Size;
    this.unit = unit;
    this.#copyRules();
    const page = this.#startCopy(root, this.tree, "g");
    const inside = this.#addViewport(root, page, this.size);
    if (!root.hasAttribute("viewBox")) {
      inside.setAttribute("viewBox", `0 0 ${size.join(" ")}`);
    }
    for (const child of root.children) {
      this.#copy(child, inside, viewBoxSize(root) ?? size, [root]);
    }
  }

  /** A sheet that is made in this way follows no @import, and loads nothing while no document has it. */
  #copyRules(): void {
    const original = new CSSStyleSheet();
    original.replaceSync([...this.#file.querySelectorAll("style")].map((each) => each.textContent).join("\n"));
    for (const rule of original.cssRules) {
      if (rule instanceof CSSStyleRule) {
        const copy = this.sheet.cssRules[this.sheet.insertRule("g {}", this.sheet.cssRules.length)] as CSSStyleRule;
        copy.selectorText = rule.selectorText;
        copy.style.cssText = copy.selectorText === rule.selectorText ? harmlessStyles(rule.style) : "";
      }
    }
  }

  #styleOf(element: Element): CSSStyleDeclaration {
    const { style } = this.#file.createElementNS(SVG, "g");
    style.cssText = element.getAttribute("style") ?? "";
    return style;
  }

  #startCopy(element: Element, parent: Element, tag: string): SVGGraphicsElement {
    const copy = parent.appendChild(document.createElementNS(SVG, tag) as SVGGraphicsElement);
    for (const key of ["id", "class", "transform", ...STYLES].filter((each) => element.hasAttribute(each))) {
      copy.setAttribute(key, harmless(key, element.getAttribute(key) ?? ""));
    }
    copy.style.cssText = harmlessStyles(this.#styleOf(element));
    const transform = element.getAttribute("transform")?.trim() ?? "";
    if (!["", "none"].includes(transform) && copy.transform.baseVal.length === 0) {
      throw new Error(`${describe(element)} has transform="${transform.slice(0, 40)}", which cannot be read`);
    }
    return copy;
  }

  #addViewport(element: Element, parent: Element, [width, height]: Size): Element {
    const viewport = parent.appendChild(document.createElementNS(SVG, "svg"));
    viewport.setAttribute("width", String(width));
    viewport.setAttribute("height", String(height));
    for (const key of ["viewBox", "preserveAspectRatio"].filter((each) => element.hasAttribute(each))) {
      viewport.setAttribute(key, element.getAttribute(key) ?? "");
    }
    return viewport;
  }

  #copy(element: Element, parent: Element, viewport: Size, above: Element[]): void {
    if (++this.#count > MOST_ELEMENTS) {
      throw new Error(`has more than ${count(MOST_ELEMENTS)} elements, counting those of each clone`);
    }
    this.#characters += [...element.attributes].reduce((sum, { value }) => sum + value.length, 0);
    if (this.#characters > MOST_CHARACTERS) {
      throw new Error(`is larger than ${MOST_CHARACTERS / 1e6} MB, counting each clone`);
    }
    if (above.includes(element)) {
      throw new Error(`${describe(element)} holds a clone of itself`);
    }
    if (above.length > MOST_DEPTH) {
      throw new Error(`has groups and clones more than ${MOST_DEPTH} deep`);
    }
    const tag = tagOf(element);
    const use = above.slice(-1).find((each) => tagOf(each) === "use");
    if (this.#styleOf(element).display === "none") {
      return;
    }
    if (SHAPES.includes(tag)) {
      const outermostUse = above[above.findLastIndex((each) => tagOf(each) !== "use") + 1];
      this.originals.set(this.#startCopy(element, parent, tag), {
        name: nameOf(outermostUse ?? element) || nameOf(element),
        description: describe(element),
        pathData: pathDataOf(element, viewport),
      });
    } else if (GROUPS.includes(tag) || (tag === "symbol" && use)) {
      let group: Element = this.#startCopy(element, parent, "g");
      if (tag === "use" || tag === "svg") {
        const shift = `translate(${lengthOf(element, "x", viewport)} ${lengthOf(element, "y", viewport)})`;
        group = group.appendChild(document.createElementNS(SVG, "g"));
        group.setAttribute("transform", shift);
      }
      if (tag === "svg" || tag === "symbol") {
        const side = (key: string): number => lengthOf(use?.hasAttribute(key) ? use : element, key, viewport, "100%");
        const size: Size = [side("width"), side("height")];
        viewport = viewBoxSize(element) ?? size;
        group = this.#addViewport(element, group, size);
      }
      for (const child of tag === "use" ? this.#cloned(element) : element.children) {
        this.#copy(child, group, viewport, [...above, element]);
      }
    }
  }

  /** Nothing for a clone whose original was deleted, which Inkscape does not show either. */
  #cloned(use: Element): Element[] {
    const address = use.getAttribute("href") ?? use.getAttributeNS(XLINK, "href") ?? "#";
    if (!address.startsWith("#")) {
      throw new Error(`${describe(use)} refers to another file, which is not read: unlink the clone`);
    }
    const original = this.#file.getElementById(address.slice(1));
    return original ? [original] : [];
  }
}
