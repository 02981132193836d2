// Lists of points.
import { heap } from "./engine.js";
import { mismatch } from "./error.js";
import { CONVERSIONS } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import type { Vec2Like, Vector2 } from "./types.js";

const POINT_BYTES = 16;

/** The structs that have `points`. */
type Owner = "wall_def" | "route";

export function makePoints(scratch: Scratch, points: readonly Vec2Like[], label: string): number {
  if (!Array.isArray(points)) {
    throw mismatch(label, "a list of points", points);
  }
  const address = scratch.reserve(POINT_BYTES * points.length);
  for (let index = 0; index < points.length; index++) {
    CONVERSIONS.pair.write(address + POINT_BYTES * index, points[index], `${label}[${index}]`, scratch);
  }
  return address;
}

export function readPoints(address: number, count: number): Vector2[] {
  return Array.from({ length: count }, (_, index) => CONVERSIONS.pair.read(address + POINT_BYTES * index));
}

export function putPoints(
  scratch: Scratch,
  owner: Owner,
  address: number,
  points: readonly Vec2Like[],
  label: string,
): void {
  const { inner } = STRUCTS[owner];
  heap.setWord(address + inner.points, makePoints(scratch, points, label));
  heap.setWord(address + inner.pointCount, points.length);
}

export function readPointsOf(owner: Owner, address: number): Vector2[] {
  const { inner } = STRUCTS[owner];
  const first = heap.word(address + inner.points);
  return readPoints(first, first === 0 ? 0 : heap.word(address + inner.pointCount));
}
