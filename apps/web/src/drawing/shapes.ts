// Reads the shapes of a drawing: their styles and transforms from the browser, and their paths with svg-pathdata.
import { type SVGCommand, SVGPathData } from "svg-pathdata";
import { count } from "../limits.js";
import { type Original, PIXELS, type PlainCopy } from "./copy.js";
import {
  angleBetween,
  between,
  type Curve,
  isSame,
  leftOf,
  length,
  minus,
  plus,
  type Point,
  scaled,
  turned,
} from "./curves.js";

const MOST_PATH_CHARACTERS = 1_000_000;
/** Pages from the origin. */
const FARTHEST = 1e4;
/** A colour with no channel above this would not show on a dark stage. */
const DARK = 0x33;

/** In the scene's coordinates. */
export interface Shape {
  name: string;
  paths: Curve[][];
  isFilled: boolean;
  strokeWidth: number;
  fill?: string;
  stroke?: string;
}

type Place = (point: Point) => Point;

function colorOf(paint: string): string | undefined {
  const channels = /^rgba?\((\d+), (\d+), (\d+)/.exec(paint)?.slice(1).map(Number) ?? [];
  return channels.some((each) => each > DARK)
    ? `#${channels.map((each) => each.toString(16).padStart(2, "0")).join("")}`
    : undefined;
}

function ellipticArc(start: Point, arc: SVGCommand & { type: typeof SVGPathData.ARC }, place: Place): Curve {
  const end: Point = [arc.x, arc.y];
  const axis = turned([1, 0], (arc.xRot * Math.PI) / 180);
  // Half of the chord, where the ellipse is a unit circle. Radii that are too small grow to fit.
  const [along, across] = turned(scaled(minus(end, start), 0.5), (-arc.xRot * Math.PI) / 180);
  const growth = Math.max(1, Math.hypot(along / arc.rX, across / arc.rY));
  const [u, v] = [scaled(axis, growth * arc.rX), scaled(leftOf(axis), growth * arc.rY)];
  const half: Point = [along / (growth * arc.rX), across / (growth * arc.rY)];
  const rise = Math.sqrt(Math.max(0, 1 - length(half) ** 2));
  const offset = scaled(leftOf(half), (arc.lArcFlag === arc.sweepFlag ? -rise : rise) / length(half));
  const center = plus(plus(between(start, end, 0.5), u, offset[0]), v, offset[1]);
  return {
    kind: "elliptic",
    start: place(start),
    end: place(end),
    center: place(center),
    u: minus(place(plus(center, u)), place(center)),
    v: minus(place(plus(center, v)), place(center)),
    firstAngle: angleBetween([1, 0], scaled(plus(half, offset), -1)),
    sweep: (arc.sweepFlag ? 2 : -2) * Math.atan2(length(half), arc.lArcFlag ? -rise : rise),
  };
}

function commandsOf({ pathData, description }: Original): SVGCommand[] {
  try {
    // The library lets numbers with no command pass, at the start and after a close.
    if (!/^\s*[^\sm]|z[\s,]*[-+\d.]/i.test(pathData)) {
      return new SVGPathData(pathData).toAbs().normalizeST().qtToC().commands;
    }
  } catch {
    // Reported below, with the shape's name.
  }
  throw new Error(`${description} has a mistake in its points`);
}

function pathsOf(original: Original, place: Place): Curve[][] {
  const paths: Curve[][] = [[]];
  let first: Point = [0, 0];
  let here = first;
  for (const command of commandsOf(original)) {
    const isClose = command.type === SVGPathData.CLOSE_PATH;
    const next: Point = isClose ? first : ["x" in command ? command.x : here[0], "y" in command ? command.y : here[1]];
    const path = paths.at(-1) as Curve[];
    if (command.type === SVGPathData.MOVE_TO) {
      first = next;
    } else if (command.type === SVGPathData.CURVE_TO) {
      const [firstHandle, secondHandle] = [place([command.x1, command.y1]), place([command.x2, command.y2])];
      path.push({ kind: "cubic", start: place(here), end: place(next), firstHandle, secondHandle });
    } else if (command.type === SVGPathData.ARC && command.rX && command.rY && !isSame(here, next)) {
      path.push(ellipticArc(here, command, place));
    } else {
      path.push({ kind: "line", start: place(here), end: place(next) });
    }
    if (isClose || command.type === SVGPathData.MOVE_TO) {
      paths.push([]);
    }
    here = next;
  }
  return paths.filter((path) => path.length > 0);
}

function shapeOf(element: SVGGraphicsElement, original: Original, copy: PlainCopy): Shape {
  const style = getComputedStyle(element);
  const onScreen = (each: SVGGraphicsElement): DOMMatrix => DOMMatrix.fromMatrix(each.getScreenCTM() ?? undefined);
  const { a, b, c, d, e, f } = onScreen(copy.tree).inverse().multiply(onScreen(element));
  const place: Place = ([x, y]) => {
    const placed: Point = [a * x + c * y + e, copy.size[1] - (b * x + d * y + f)];
    if (!(length(placed) <= FARTHEST * Math.max(...copy.size))) {
      throw new Error(`${original.description} reaches more than ${count(FARTHEST)} pages away`);
    }
    return placed;
  };
  if (style.stroke !== "none" && !/^[\d.e+-]+px$/.test(style.strokeWidth)) {
    throw new Error(`${original.description} has a stroke width that is not a plain length`);
  }
  const stretch = Math.sqrt(Math.abs(a * d - b * c));
  const perPixel = style.vectorEffect === "non-scaling-stroke" ? 1 / PIXELS[copy.unit] : stretch;
  const paintOf = (paint: string): string | undefined => colorOf(paint === "currentcolor" ? style.color : paint);
  return {
    name: original.name,
    paths: stretch > 0 ? pathsOf(original, place) : [],
    isFilled: style.fill !== "none" && element.localName !== "line",
    strokeWidth: style.stroke === "none" ? 0 : parseFloat(style.strokeWidth) * perPixel,
    fill: paintOf(style.fill),
    stroke: paintOf(style.stroke),
  };
}

function shownElements(parent: Element): Element[] {
  return [...parent.children]
    .filter((child) => getComputedStyle(child).display !== "none")
    .flatMap((child) => (child.childElementCount > 0 ? shownElements(child) : [child]));
}

/** Those that show, with y up from the foot of the page. The copy is in the page only during the call. */
export function readShapes(copy: PlainCopy): Shape[] {
  const host = document.createElement("div");
  host.style.cssText = "all: initial; position: fixed; left: 0; top: 0";
  const shadow = host.attachShadow({ mode: "closed" });
  shadow.adoptedStyleSheets = [copy.sheet];
  shadow.append(copy.tree);
  document.body.append(host);
  try {
    let characters = 0;
    const shapes = shownElements(copy.tree).flatMap((element) => {
      const original = copy.originals.get(element);
      if (!original || getComputedStyle(element).visibility !== "visible") {
        return [];
      }
      characters += /^p/.test(element.localName) ? original.pathData.length : 0;
      if (characters > MOST_PATH_CHARACTERS) {
        throw new Error(`has more than ${count(MOST_PATH_CHARACTERS)} characters of path data: simplify its paths`);
      }
      return [shapeOf(element as SVGGraphicsElement, original, copy)];
    });
    return shapes.filter(({ isFilled, strokeWidth }) => isFilled || strokeWidth > 0);
  } finally {
    host.remove();
  }
}
