// Ramps, to and from their structs.
import { calls, check, heap } from "./engine.js";
import { mismatch } from "./error.js";
import { CONVERSIONS, toNumbers } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { make, read, refuseKeys, toObject } from "./structs.js";
import type { Ramp, RampOptions, Vector3 } from "./types.js";
import { XYZ } from "./vectors.js";

const POINT_BYTES = 24;
const { inner, fields } = STRUCTS.ramp_def;

function readTriples(address: number, count: number): Vector3[] {
  return Array.from({ length: count }, (_, index) => CONVERSIONS.spin.read(address + POINT_BYTES * index));
}

export function makeRamp(scratch: Scratch, ramp: RampOptions): number {
  refuseKeys(toObject(ramp, "ramp"), "ramp", ["points", ...Object.keys(fields)]);
  const { points, ...plain } = ramp;
  if (!Array.isArray(points)) {
    throw mismatch("ramp.points", "a list of points", points);
  }
  const address = make(scratch, "ramp_def", calls.carom_ramp_defaults, plain, "ramp");
  const first = scratch.reserve(POINT_BYTES * points.length);
  for (let index = 0; index < points.length; index++) {
    const label = `ramp.points[${index}]`;
    CONVERSIONS.spin.write(first + POINT_BYTES * index, toNumbers(points[index], label, 3, XYZ), label, scratch);
  }
  heap.setWord(address + inner.points, first);
  heap.setWord(address + inner.pointCount, points.length);
  return address;
}

export function readRamp(address: number): Ramp {
  const points = readTriples(heap.word(address + inner.points), heap.word(address + inner.pointCount));
  return { ...read("ramp_def", address), points };
}

export function traceRamp(world: number, id: bigint): Vector3[] {
  return heap.borrow((scratch) => {
    const counted = scratch.reserve(8);
    check(calls.carom_trace_ramp(world, id, 0, 0, counted));
    const count = heap.word(counted);
    const first = scratch.reserve(POINT_BYTES * count);
    check(calls.carom_trace_ramp(world, id, first, count, counted));
    return readTriples(first, count);
  });
}
