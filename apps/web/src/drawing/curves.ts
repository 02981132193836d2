// Points, and the curves that a drawing is made of. t runs from 0 to 1 along a curve.

export type Point = readonly [x: number, y: number];

export const plus = (a: Point, b: Point, times = 1): Point => [a[0] + times * b[0], a[1] + times * b[1]];
export const minus = (a: Point, b: Point): Point => plus(a, b, -1);
export const scaled = (a: Point, times: number): Point => [times * a[0], times * a[1]];
export const between = (a: Point, b: Point, t: number): Point => plus(a, minus(b, a), t);
export const leftOf = (a: Point): Point => [-a[1], a[0]];
export const turned = (a: Point, angle: number): Point => plus(scaled(a, Math.cos(angle)), leftOf(a), Math.sin(angle));
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const length = (a: Point): number => Math.hypot(a[0], a[1]);
export const distance = (a: Point, b: Point): number => length(minus(a, b));
export const isSame = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];
/** Anticlockwise from a to b. */
export const angleBetween = (a: Point, b: Point): number => Math.atan2(dot(leftOf(a), b), dot(a, b));

/** Share of a Bézier curve's length: a shorter handle is the rounding of one that was retracted, and points nowhere. */
const NO_HANDLE = 1e-4;

export type Curve = { start: Point; end: Point } & (
  | { kind: "line" }
  | { kind: "cubic"; firstHandle: Point; secondHandle: Point }
  // center + u cos(angle) + v sin(angle), which keeps its form under any transform.
  | { kind: "elliptic"; center: Point; u: Point; v: Point; firstAngle: number; sweep: number }
);

export function pointAt(curve: Curve, t: number): Point {
  if (curve.kind === "line") {
    return between(curve.start, curve.end, t);
  }
  if (curve.kind === "elliptic") {
    const angle = curve.firstAngle + t * curve.sweep;
    return plus(plus(curve.center, curve.u, Math.cos(angle)), curve.v, Math.sin(angle));
  }
  const ends = plus(scaled(curve.start, (1 - t) ** 3), curve.end, t ** 3);
  return plus(ends, between(curve.firstHandle, curve.secondHandle, t), 3 * (1 - t) * t);
}

/** Just after t if `side` is 1, and just before it if -1. The two differ at a cusp. */
export function directionAt(curve: Curve, t: number, side: 1 | -1): Point {
  if (curve.kind === "line") {
    return minus(curve.end, curve.start);
  }
  if (curve.kind === "elliptic") {
    const angle = curve.firstAngle + t * curve.sweep;
    return scaled(plus(scaled(curve.v, Math.cos(angle)), curve.u, -Math.sin(angle)), curve.sweep);
  }
  const a = minus(curve.firstHandle, curve.start);
  const b = minus(curve.secondHandle, curve.firstHandle);
  const c = minus(curve.end, curve.secondHandle);
  const [early, late] = [between(a, b, t), between(b, c, t)];
  const derivatives = [between(early, late, t), scaled(minus(late, early), side)];
  const least = NO_HANDLE * (length(a) + length(b) + length(c));
  return derivatives.find((each) => length(each) > least) ?? plus(plus(a, c), b, -2);
}
