// Fits tangent arcs to curves. bindings/python/carom/_biarcs.py does the same for Python.
import {
  angleBetween,
  between,
  type Curve,
  directionAt,
  distance,
  dot,
  isSame,
  leftOf,
  length,
  minus,
  plus,
  type Point,
  pointAt,
  turned,
} from "./curves.js";

const TAU = 2 * Math.PI;
/** Radians. Four of these still make a joint that the engine takes as smooth. */
const KINK = 2e-5;
/** A slighter corner beside a curve is the rounding of a smooth node. */
const SMOOTH_NODE = Math.PI / 180;
/** Stretches into which a curve is cut to measure a fit. */
const SAMPLES = 16;
/** Radii between the centres of two arcs that are one. */
const SAME_CIRCLE = 1e-6;
/** Share of the tolerance for the samples; the rest is for what lies between them, and for the two below. */
const FIT = 0.8;
/** Share by which a loop may differ from a circle, and become one. */
const ROUND = 0.1;
/** Share below which a curve is the rounding of a point. */
const GAP = 0.02;
/** At a smooth node, the firmer curve keeps its direction. */
const FIRMNESS = { cubic: 0, elliptic: 1, line: 2 };

/** An arc that turns anticlockwise by `sweep`, or a segment if that is 0. */
export class Piece {
  constructor(
    readonly start: Point,
    readonly end: Point,
    readonly sweep: number,
  ) {}

  get center(): Point {
    const { start, end, sweep } = this;
    return plus(between(start, end, 0.5), leftOf(minus(end, start)), 0.5 / Math.tan(sweep / 2));
  }

  get radius(): number {
    return distance(this.start, this.end) / Math.abs(2 * Math.sin(this.sweep / 2));
  }

  /** Whether a ray from the arc's centre meets it. */
  spans(outwards: Point): boolean {
    const turn = angleBetween(minus(this.start, this.center), outwards) * Math.sign(this.sweep);
    return (turn < 0 ? turn + TAU : turn) <= Math.abs(this.sweep);
  }

  distance(point: Point): number {
    const { start, end } = this;
    if (this.sweep === 0) {
      const chord = minus(end, start);
      const along = dot(minus(point, start), chord) / dot(chord, chord);
      return distance(between(start, end, Math.min(Math.max(along, 0), 1)), point);
    }
    const outwards = minus(point, this.center);
    return this.spans(outwards)
      ? Math.abs(length(outwards) - this.radius)
      : Math.min(distance(point, start), distance(point, end));
  }
}

/** A place on a curve, and the direction that the fit must have there. */
interface Node {
  t: number;
  point: Point;
  direction: Point;
}

function piece(start: Point, end: Point, sweep: number): Piece {
  return new Piece(start, end, Math.abs(sweep) > 2 * KINK ? sweep : 0);
}

/** One arc if that has both directions, or else two with equal chords; none if they would double back. */
function join(first: Node, last: Node): Piece[] {
  const chord = minus(last.point, first.point);
  const [leaving, arriving] = [angleBetween(chord, first.direction), angleBetween(chord, last.direction)];
  if (length(chord) === 0 || Math.abs(arriving - leaving) > TAU - KINK) {
    return [];
  }
  if (Math.abs(leaving + arriving) <= KINK) {
    return [piece(first.point, last.point, arriving - leaving)];
  }
  if (Math.max(Math.abs(leaving), Math.abs(arriving)) > 2) {
    return [];
  }
  const joint = plus(plus(first.point, chord, 0.5), leftOf(chord), 0.5 * Math.tan((leaving - arriving) / 4));
  return [
    piece(first.point, joint, -(3 * leaving + arriving) / 2),
    piece(joint, last.point, (leaving + 3 * arriving) / 2),
  ];
}

function* fit(curve: Curve, first: Node, last: Node, tolerance: number): Generator<Piece> {
  const sample = (i: number): Point => pointAt(curve, first.t + ((last.t - first.t) * (i + 1)) / SAMPLES);
  const samples = Array.from({ length: SAMPLES - 1 }, (_, i) => sample(i));
  const pieces = join(first, last);
  if (samples.every((each) => pieces.some((near) => near.distance(each) <= FIT * tolerance))) {
    yield* pieces;
  } else if (samples.every((each) => distance(each, sample(0)) <= (FIT * tolerance) / 2)) {
    // A cusp, which stays a corner.
    if (!isSame(first.point, last.point)) {
      yield new Piece(first.point, last.point, 0);
    }
  } else {
    const t = (first.t + last.t) / 2;
    const point = pointAt(curve, t);
    yield* fit(curve, first, { t, point, direction: directionAt(curve, t, -1) }, tolerance);
    yield* fit(curve, { t, point, direction: directionAt(curve, t, 1) }, last, tolerance);
  }
}

/** Without the specks that rounding leaves, as where a path closes, and with no gap in their place. */
function welded(curves: Curve[], gap: number): Curve[] {
  const kept: Curve[] = [];
  for (const curve of curves) {
    const start = kept.at(-1)?.end ?? (curves[0] as Curve).start;
    if ([0.25, 0.5, 1].some((t) => distance(pointAt(curve, t), start) > gap)) {
      kept.push({ ...curve, start });
    }
  }
  const [first, last] = [kept[0], kept.at(-1)];
  if (first && last && distance(last.end, first.start) <= 2 * gap && !isSame(last.start, first.start)) {
    last.end = first.start;
  }
  return kept;
}

function directionsAtNode(before: Curve, after: Curve): [arriving: Point, leaving: Point] {
  const [arriving, leaving] = [directionAt(before, 1, -1), directionAt(after, 0, 1)];
  const kink = angleBetween(arriving, leaving);
  if (!isSame(before.end, after.start) || Math.abs(kink) <= KINK || Math.abs(kink) >= SMOOTH_NODE) {
    return [arriving, leaving];
  }
  const firmer = FIRMNESS[before.kind] - FIRMNESS[after.kind];
  const shared = firmer > 0 ? arriving : firmer < 0 ? leaving : turned(arriving, kink / 2);
  return [shared, shared];
}

/** Pieces that follow a run of curves, end to end, and are tangent wherever it is smooth. */
export function* fitPath(path: Curve[], tolerance: number): Generator<Piece> {
  const curves = welded(path, GAP * tolerance);
  for (const [index, curve] of curves.entries()) {
    if (curve.kind === "line") {
      yield new Piece(curve.start, curve.end, 0);
      continue;
    }
    const [, leaving] = directionsAtNode(curves.at(index - 1) as Curve, curve);
    const [arriving] = directionsAtNode(curve, curves[(index + 1) % curves.length] as Curve);
    const first = { t: 0, point: curve.start, direction: leaving };
    yield* fit(curve, first, { t: 1, point: curve.end, direction: arriving }, tolerance);
  }
}

export function isLoop(pieces: Piece[]): boolean {
  return isSame((pieces[0] as Piece).start, (pieces.at(-1) as Piece).end);
}

/** The centre and the radius, if the pieces go once round a circle. */
export function asCircle(pieces: Piece[], tolerance: number): { center: Point; radius: number } | undefined {
  if (pieces.some(({ sweep }) => sweep === 0) || !isLoop(pieces)) {
    return undefined;
  }
  const sum = (of: (each: Piece) => number): number => pieces.reduce((total, each) => total + of(each), 0);
  const center: Point = [sum((each) => each.center[0]) / pieces.length, sum((each) => each.center[1]) / pieces.length];
  const radius = sum((each) => each.radius) / pieces.length;
  const isOnIt = (each: Piece): boolean =>
    distance(each.center, center) + Math.abs(each.radius - radius) <= ROUND * tolerance;
  const turns = Math.round(Math.abs(sum((each) => each.sweep)) / TAU);
  return turns === 1 && pieces.every(isOnIt) ? { center, radius } : undefined;
}

/** Makes one arc of neighbours on one circle: Inkscape writes an arc in quarters. */
export function mergeArcs(pieces: Piece[], tolerance: number): Piece[] {
  const merged: Piece[] = [];
  for (const next of pieces) {
    const last = merged.at(-1);
    if (
      last &&
      last.sweep * next.sweep > 0 &&
      // Beyond this, its ends no longer fix its centre well.
      Math.abs(last.sweep + next.sweep) < TAU - 0.1 &&
      distance(last.center, next.center) <= Math.min(SAME_CIRCLE * next.radius, GAP * tolerance)
    ) {
      merged[merged.length - 1] = new Piece(last.start, next.end, last.sweep + next.sweep);
    } else {
      merged.push(next);
    }
  }
  return merged;
}
