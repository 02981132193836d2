// Balls and events in bulk. The arrays are always the caller's own, never views of the engine's memory.
import { calls, check, heap } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { toEnum, toId } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { make, toObject } from "./structs.js";
import type { BallArrays, EventArrays } from "./types.js";

type Typed = Float64Array | Uint32Array | Uint8Array | BigUint64Array;

interface TypedConstructor {
  new (length: number): Typed;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

/** The type of each array, and its elements for one ball. */
const BALL_ARRAYS: Record<keyof BallArrays, [TypedConstructor, number]> = {
  ids: [Float64Array, 1],
  positions: [Float64Array, 2],
  unwrappedPositions: [Float64Array, 2],
  velocities: [Float64Array, 2],
  spins: [Float64Array, 3],
  angles: [Float64Array, 1],
  radii: [Float64Array, 1],
  masses: [Float64Array, 1],
  colors: [Uint32Array, 1],
  states: [Uint8Array, 1],
  userData: [BigUint64Array, 1],
  orientations: [Float64Array, 4],
  heights: [Float64Array, 1],
  verticalSpeeds: [Float64Array, 1],
};

const EVENT_FIELDS = STRUCTS.event.fields;
const EVENT_ARRAYS = {
  types: EVENT_FIELDS.type,
  times: EVENT_FIELDS.time,
  balls: EVENT_FIELDS.ball,
  others: EVENT_FIELDS.other,
  walls: EVENT_FIELDS.wall,
  points: EVENT_FIELDS.point,
  normals: EVENT_FIELDS.normal,
  speeds: EVENT_FIELDS.speed,
  impulses: EVENT_FIELDS.impulse,
  frictionImpulses: EVENT_FIELDS.frictionImpulse,
} satisfies Record<keyof EventArrays, unknown>;

/** Few enough to stay in the processor's cache. */
const EVENTS_AT_ONCE = 256;

function lookUp<Entry>(table: Record<string, Entry>, name: string): Entry {
  toEnum(table as Record<string, number>, name, "the name of an array");
  return table[name] as Entry;
}

/** Without a bigint, which is slow to make. */
function idAt(view: DataView, address: number): number {
  return view.getInt32(address + 4, true) * 2 ** 32 + view.getUint32(address, true);
}

function bytesOf(array: Typed): Uint8Array {
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

export function readIds(address: number, count: number, ids: Float64Array = new Float64Array(count)): Float64Array {
  const view = heap.view;
  for (let index = 0; index < count; index++) {
    ids[index] = idAt(view, address + 8 * index);
  }
  return ids;
}

export function readDoubles(address: number, count: number): Float64Array {
  return new Float64Array(heap.bytes(address, 8 * count).slice().buffer);
}

interface Column {
  name: keyof BallArrays;
  array: Typed;
  width: number;
}

function columnsOf(arrays: Partial<BallArrays>): Column[] {
  const given = Object.entries(toObject(arrays, "arrays") as Record<string, Typed | undefined>);
  return given.flatMap(([name, array]) => {
    const [type, width] = lookUp(BALL_ARRAYS, name);
    // By its tag, since an array from a worker or a test's sandbox has another constructor.
    if (array !== undefined && Object.prototype.toString.call(array) !== `[object ${type.name}]`) {
      throw mismatch(name, `a ${type.name}`, array);
    }
    return array === undefined ? [] : [{ name: name as keyof BallArrays, array, width }];
  });
}

/** A `carom_ball_arrays` with room for each column, and the place of each. */
function lend(scratch: Scratch, columns: Column[], count: number): [number, (Column & { bytes: [number, number] })[]] {
  const address = make(scratch, "ball_arrays", calls.carom_ball_arrays_defaults, {}, "arrays");
  heap.setWord(address + STRUCTS.ball_arrays.inner.capacity, count);
  const placed = columns.map((column) => {
    const size = count * column.width * column.array.BYTES_PER_ELEMENT;
    const start = scratch.reserve(size);
    heap.setWord(address + STRUCTS.ball_arrays.inner[column.name], start);
    return { ...column, bytes: [start, size] as [number, number] };
  });
  return [address, placed];
}

export function newBallArrays<Name extends keyof BallArrays>(names: Name[], count: number): Pick<BallArrays, Name> {
  const entries = names.map((name) => {
    const [type, width] = lookUp(BALL_ARRAYS, name);
    return [name, new type(count * width)];
  });
  return Object.fromEntries(entries) as Pick<BallArrays, Name>;
}

export function readBalls(world: number, arrays: Partial<BallArrays>): number {
  const columns = columnsOf(arrays);
  const count = calls.carom_ball_count(world);
  const short = columns.find(({ array, width }) => array.length < count * width);
  if (short) {
    const needs = `${count} balls need ${count * short.width}`;
    throw new CaromError("invalid", `${short.name} has ${short.array.length} elements, but ${needs}`);
  }
  heap.borrow((scratch) => {
    const [address, placed] = lend(scratch, columns, count);
    check(calls.carom_read_balls(world, address, 0));
    for (const { name, array, bytes } of placed) {
      if (name === "ids") {
        readIds(bytes[0], count, array as Float64Array);
      } else {
        bytesOf(array).set(heap.bytes(...bytes));
      }
    }
  });
  return count;
}

/** A ball in the air may be over a rail. */
function checkOnTable(world: number, positions: number, count: number, heights: Float64Array | undefined): void {
  if (heights === undefined) {
    check(calls.carom_check_on_table(world, positions, count));
  }
  heights?.forEach((height, index) => {
    check(calls.carom_check_on_table(world, positions + 16 * index, height === 0 ? 1 : 0));
  });
}

export function writeBalls(world: number, arrays: Partial<BallArrays>): void {
  const columns = columnsOf(arrays);
  const count = columns[0] ? Math.ceil(columns[0].array.length / columns[0].width) : 0;
  const odd = columns.find(({ array, width }) => array.length !== count * width);
  if (odd) {
    const needs = `${count} balls need ${count * odd.width}`;
    throw new CaromError("invalid", `${odd.name} has ${odd.array.length} elements, but ${needs}`);
  }
  heap.borrow((scratch) => {
    const [address, placed] = lend(scratch, columns, count);
    for (const { name, array, bytes } of placed) {
      const source = name === "ids" ? BigUint64Array.from(array as Float64Array, (id) => toId(id, "each id")) : array;
      heap.bytes(...bytes).set(bytesOf(source));
      if (name === "positions") {
        checkOnTable(world, bytes[0], count, arrays.heights);
      }
    }
    check(calls.carom_write_balls(world, address, count));
  });
}

/** Copies one field of `count` events, which start at `address`, into an array from its event `first` on. */
function copyField(
  kind: string,
  address: number,
  count: number,
  array: Float64Array | Uint32Array,
  first: number,
): void {
  const view = heap.view;
  for (let index = first, at = address; index < first + count; index++, at += STRUCTS.event.size) {
    if (kind === "pair") {
      array[2 * index] = view.getFloat64(at, true);
      array[2 * index + 1] = view.getFloat64(at + 8, true);
    } else {
      array[index] =
        kind === "number" ? view.getFloat64(at, true) : kind === "id" ? idAt(view, at) : view.getUint32(at, true);
    }
  }
}

export function takeEventArrays<Name extends keyof EventArrays>(world: number, names: Name[]): Pick<EventArrays, Name> {
  const total = calls.carom_event_count(world);
  const columns = names.map((name) => {
    const [offset, kind] = lookUp<readonly [number, string]>(EVENT_ARRAYS, name);
    const array = name === "types" ? new Uint32Array(total) : new Float64Array(kind === "pair" ? 2 * total : total);
    return { name, offset, kind, array };
  });
  heap.borrow((scratch) => {
    const address = scratch.reserve(Math.min(total, EVENTS_AT_ONCE) * STRUCTS.event.size);
    for (let first = 0; first < total; first += EVENTS_AT_ONCE) {
      const count = calls.carom_take_events(world, address, EVENTS_AT_ONCE);
      for (const { offset, kind, array } of columns) {
        copyField(kind, address + offset, count, array, first);
      }
    }
  });
  return Object.fromEntries(columns.map(({ name, array }) => [name, array])) as Pick<EventArrays, Name>;
}
