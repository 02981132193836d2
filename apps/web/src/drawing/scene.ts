// A scene from an SVG drawing. bindings/python/carom/drawings.py does the same for Python.
import type { Tree } from "../archive.js";
import { count } from "../limits.js";
import { rewrite } from "../scene_text.js";
import { asCircle, fitPath, isLoop, mergeArcs, type Piece } from "./biarcs.js";
import { PlainCopy } from "./copy.js";
import { angleBetween, type Curve, minus, plus, type Point } from "./curves.js";
import { readShapes, type Shape } from "./shapes.js";

const MOST_PIECES = 15_000;
/** Of the page's longer side. */
const TOLERANCE = 1e-4;
const SIDES: Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** Drops the last bits, so that 297 - 100.1 reads as 196.9. Any coarser, and joints would not be smooth. */
function tidy(number: number): number {
  return Number(number.toPrecision(15));
}

function arc({ start, end, sweep, center, radius }: Piece): Tree {
  const first = angleBetween([1, 0], minus(sweep > 0 ? start : end, center));
  const angles = { from_angle: tidy(first), to_angle: tidy(first + Math.abs(sweep)) };
  return { type: "arc", center: center.map(tidy), radius: tidy(radius), ...angles };
}

function straight(pieces: Piece[]): Tree {
  const points = pieces.map(({ start }) => start.map(tidy));
  const last = (pieces.at(-1) as Piece).end.map(tidy);
  if (pieces.length === 1) {
    return { type: "segment", from: points[0], to: last };
  }
  return pieces.length > 2 && isLoop(pieces)
    ? { type: "chain", points, closed: true }
    : { type: "chain", points: [...points, last] };
}

/** Each arc, and each run of segments. */
function outlines(pieces: Piece[]): Tree[] {
  const runs: [Piece, ...Piece[]][] = [];
  for (const piece of pieces) {
    const run = runs.at(-1);
    if (run?.[0].sweep === 0 && piece.sweep === 0) {
      run.push(piece);
    } else {
      runs.push([piece]);
    }
  }
  return runs.map((run) => (run[0].sweep ? arc(run[0]) : straight(run)));
}

function extremes(piece: Piece): Point[] {
  const sides = SIDES.filter((side) => piece.sweep && piece.spans(side));
  return [piece.start, piece.end, ...sides.map((side) => plus(piece.center, side, piece.radius))];
}

/** The walls so far, and the box that holds them and the page. */
class Level {
  readonly walls: Tree[] = [];
  readonly #tolerance: number;
  /** Of every name in use. */
  readonly #lastNumbers = new Map<string, number>();
  #min: Point = [0, 0];
  #max: Point;
  #pieceCount = 0;

  constructor(private readonly page: Point) {
    this.#max = page;
    this.#tolerance = TOLERANCE * Math.max(...page);
  }

  #unique(name: string): string {
    let unique = name;
    while (this.#lastNumbers.has(unique)) {
      const number = (this.#lastNumbers.get(name) ?? 1) + 1;
      this.#lastNumbers.set(name, number);
      unique = `${name}.${number}`;
    }
    this.#lastNumbers.set(unique, 1);
    return unique;
  }

  #addWall(name: string, outline: Tree, thickness: number, color: string | undefined): void {
    this.walls.push({
      ...(name && { name: this.#unique(name) }),
      ...outline,
      ...(thickness > 0 && { thickness: tidy(thickness) }),
      ...(color && { color }),
    });
  }

  #fit(path: Curve[], isClosedByFill: boolean): Piece[] {
    const closing: Curve = { kind: "line", start: (path.at(-1) as Curve).end, end: (path[0] as Curve).start };
    const pieces: Piece[] = [];
    for (const piece of fitPath(isClosedByFill ? [...path, closing] : path, this.#tolerance)) {
      if (++this.#pieceCount > MOST_PIECES) {
        throw new Error(`needs more than ${count(MOST_PIECES)} segments and arcs: simplify its paths`);
      }
      for (const [x, y] of extremes(piece)) {
        this.#min = [Math.min(this.#min[0], x), Math.min(this.#min[1], y)];
        this.#max = [Math.max(this.#max[0], x), Math.max(this.#max[1], y)];
      }
      pieces.push(piece);
    }
    return pieces;
  }

  add({ name, paths, isFilled, strokeWidth, fill, stroke }: Shape): void {
    const color = strokeWidth ? stroke : fill;
    for (const path of paths) {
      const pieces = this.#fit(path, strokeWidth === 0);
      const circle = pieces.length > 0 ? asCircle(pieces, this.#tolerance) : undefined;
      // One circle of several in a path may be the edge of a hole.
      if (circle && isFilled && paths.length === 1) {
        const radius = tidy(circle.radius + strokeWidth / 2);
        this.#addWall(name, { type: "circle", center: circle.center.map(tidy), radius }, 0, fill);
      } else if (circle) {
        const ring = { type: "arc", center: circle.center.map(tidy), radius: tidy(circle.radius) };
        this.#addWall(name, ring, strokeWidth, color);
      } else {
        for (const outline of outlines(mergeArcs(pieces, this.#tolerance))) {
          this.#addWall(name, outline, strokeWidth, color);
        }
      }
    }
  }

  get scene(): Tree {
    return {
      bounds: { min: this.#min.map(tidy), max: this.#max.map(tidy) },
      // A ball falls down the page in a second.
      gravity: [0, tidy(-2 * this.page[1])],
      material: { restitution: 0.5, friction: 0.2 },
      walls: this.walls,
    };
  }
}

function decode(bytes: Uint8Array): string {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) {
    throw new Error("is compressed: save it as Inkscape SVG or Plain SVG");
  }
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("is not UTF-8 text: save it as Inkscape SVG or Plain SVG");
  }
}

/** The text of the scene. What it throws reads on from the file's name. */
export function sceneFromSvg(bytes: Uint8Array, title: string): string {
  const copy = new PlainCopy(decode(bytes));
  const longerSide = Math.max(...copy.size);
  if (longerSide < 1e-12 || longerSide > 1e12) {
    throw new Error(`the page must be from 1e-12 to 1e12 units across, not ${longerSide}`);
  }
  const level = new Level(copy.size);
  for (const shape of readShapes(copy)) {
    level.add(shape);
  }
  if (level.walls.length === 0) {
    throw new Error("has no shape that shows. Text and images make no walls: use Path > Object to Path");
  }
  return rewrite("{}", { version: 1, title, ...level.scene });
}
