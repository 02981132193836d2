// How each kind of field of a C struct is read and written. WebAssembly would turn any value into a number, so what
// the engine cannot see to be wrong is refused here.
import { colorText, packColor } from "./colors.js";
import { heap, nameOf } from "./engine.js";
import { mismatch } from "./error.js";
import { ENUMS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { isList } from "./json_host.js";
import type { Combine, Vec3, Vector2, Vector3 } from "./types.js";
import { hasAxes, vector2, vector3, WXYZ, XY, XYZ } from "./vectors.js";

export interface Conversion<Value> {
  read(address: number): Value;
  write(address: number, value: unknown, name: string, scratch: Scratch): void;
}

type EventType = keyof typeof ENUMS.event_type;

const NO_ID = -1;
const INHERIT = -1;

export function toNumber(value: unknown, name: string): number {
  if (typeof value !== "number") {
    throw mismatch(name, "a number", value);
  }
  return value;
}

export function toWhole(value: unknown, name: string, least = 0, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw mismatch(name, `a whole number from ${least} to ${most}`, value);
  }
  return value;
}

export function toId(value: unknown, name: string): bigint {
  if (!Number.isSafeInteger(value)) {
    throw mismatch(name, "an id", value);
  }
  return BigInt(value as number);
}

export function fromId(id: bigint | number): number | null {
  return Number(id) === NO_ID ? null : Number(id);
}

/** From a list, or if there are `axes` from an object with those keys. */
export function toNumbers(value: unknown, name: string, length: number, axes?: string[]): number[] {
  if (isList(value) && value.length === length) {
    return Array.from(value, (item, index) => toNumber(item, `${name}[${index}]`));
  }
  if (axes && !isList(value) && hasAxes(value)) {
    return axes.map((axis) => toNumber(value[axis], `${name}.${axis}`));
  }
  throw mismatch(name, `a list of ${length} numbers${axes ? ` or {${axes.join(", ")}}` : ""}`, value);
}

export function toPair(value: unknown, name: string): [number, number] {
  return toNumbers(value, name, 2, XY) as [number, number];
}

export function toEnum(values: Record<string, number>, value: unknown, name: string): number {
  const found = typeof value === "string" && Object.hasOwn(values, value) ? values[value] : undefined;
  if (found === undefined) {
    throw mismatch(name, `one of "${Object.keys(values).join('", "')}"`, value);
  }
  return found;
}

function doubles<Value extends number[]>(length: Value["length"], axes?: string[]): Conversion<Value> {
  return {
    read: (address) => Array.from({ length }, (_, index) => number.read(address + 8 * index)) as Value,
    write(address, value, name) {
      toNumbers(value, name, length, axes).forEach((item, index) =>
        heap.view.setFloat64(address + 8 * index, item, true),
      );
    },
  };
}

const number: Conversion<number> = {
  read: (address) => heap.view.getFloat64(address, true),
  write: (address, value, name) => heap.view.setFloat64(address, toNumber(value, name), true),
};

const pair: Conversion<Vector2> = {
  ...doubles<[number, number]>(2, XY),
  read: (address) => vector2(number.read(address), number.read(address + 8)),
};

const ends = doubles<[number, number]>(2);

const range: typeof ends = {
  ...ends,
  write: (address, value, ...rest) => ends.write(address, typeof value === "number" ? [value, value] : value, ...rest),
};

const material: Conversion<number | null> = {
  read: (address) => (number.read(address) === INHERIT ? null : number.read(address)),
  write(address, value, name, scratch) {
    if (value === INHERIT) {
      throw mismatch(name, "zero or more", value);
    }
    number.write(address, value ?? INHERIT, name, scratch);
  },
};

/** As in a scene, a lone number stands for one of the three, and the others are zero. */
function tripleOrOne(place: number, axes?: string[]): Conversion<Vec3> {
  const triple = doubles<Vec3>(3, axes);
  return {
    ...triple,
    write: (address, value, ...rest) =>
      triple.write(
        address,
        typeof value === "number" ? [0, 1, 2].map((index) => (index === place ? value : 0)) : value,
        ...rest,
      ),
  };
}

const spinAsList = tripleOrOne(2, XYZ);

const spin: Conversion<Vector3> = { ...spinAsList, read: (address) => vector3(...spinAsList.read(address)) };

const flag: Conversion<boolean> = {
  read: (address) => heap.view.getUint8(address) !== 0,
  write(address, value, name) {
    if (typeof value !== "boolean") {
      throw mismatch(name, "true or false", value);
    }
    heap.view.setUint8(address, Number(value));
  },
};

/** Negative values are what JavaScript's operators make of a mask with its top bit set. */
const mask: Conversion<number> = {
  read: (address) => heap.word(address),
  write: (address, value, name) => heap.setWord(address, toWhole(value, name, -(2 ** 31), 2 ** 32 - 1)),
};

const unsigned: Conversion<number> = {
  ...mask,
  write: (address, value, name) => heap.setWord(address, toWhole(value, name, 0, 2 ** 32 - 1)),
};

const count: Conversion<number> = {
  read: (address) => Number(heap.view.getBigUint64(address, true)),
  write: (address, value, name) => heap.view.setBigUint64(address, BigInt(toWhole(value, name)), true),
};

const bits: Conversion<bigint> = {
  read: (address) => heap.view.getBigUint64(address, true),
  write(address, value, name) {
    if (typeof value === "bigint" && BigInt.asUintN(64, value) !== value) {
      throw mismatch(name, "from 0 to 2^64 - 1", value);
    }
    heap.view.setBigUint64(address, typeof value === "bigint" ? value : BigInt(toWhole(value, name)), true);
  },
};

const id: Conversion<number | null> = {
  read: (address) => fromId(heap.id(address)),
  write: (address, value, name) => heap.view.setBigInt64(address, toId(value ?? NO_ID, name), true),
};

const text: Conversion<string | null> = {
  read: (address) => (heap.word(address) === 0 ? null : heap.text(heap.word(address))),
  write(address, value, name, scratch) {
    heap.setWord(address, value === null ? 0 : scratch.text(value as string, name));
  },
};

const color: Conversion<string | null> = {
  read: (address) => colorText(heap.word(address)),
  write: (address, value, name) => heap.setWord(address, packColor(value, name)),
};

const events: Conversion<EventType[]> = {
  read: (address) =>
    (Object.keys(ENUMS.event_type) as EventType[]).filter((type) => heap.word(address) & ENUMS.event_type[type]),
  write(address, value, name) {
    if (!Array.isArray(value)) {
      throw mismatch(name, "a list of event types", value);
    }
    const chosen = value.map((type, index) => toEnum(ENUMS.event_type, type, `${name}[${index}]`));
    heap.setWord(
      address,
      chosen.reduce((all, bit) => all | bit, 0),
    );
  },
};

function named<Name extends string>(values: Record<Name, number>): Conversion<Name> {
  return {
    read: (address) => nameOf(values, heap.word(address)),
    write: (address, value, name) => heap.setWord(address, toEnum(values, value, name)),
  };
}

const event: Conversion<EventType | null> = {
  ...named(ENUMS.event_type),
  read: (address) => (heap.word(address) === 0 ? null : nameOf(ENUMS.event_type, heap.word(address))),
};

const { default: NO_RULE, ...RULES } = ENUMS.combine;

const rule: Conversion<Combine | null> = {
  read: (address) => (heap.word(address) === NO_RULE ? null : nameOf(RULES, heap.word(address))),
  write: (address, value, name) => heap.setWord(address, value === null ? NO_RULE : toEnum(RULES, value, name)),
};

const signed: Conversion<number> = {
  read: (address) => heap.view.getInt32(address, true),
  write: (address, value, name) => heap.setWord(address, toWhole(value, name, -(2 ** 31), 2 ** 31 - 1)),
};

/** A ball, a pocket or a player of a match. */
const index: Conversion<number | null> = {
  read: (address) => fromId(signed.read(address)),
  write: (address, value, ...rest) => signed.write(address, value ?? NO_ID, ...rest),
};

/** A number where one is exact, so that a match goes through JSON. */
const seed: Conversion<number | bigint> = {
  ...bits,
  read: (address) => (Number.isSafeInteger(count.read(address)) ? count.read(address) : bits.read(address)),
};

/** A mask, as a list of the items that its bits stand for. */
function setOf<Item>(items: readonly Item[], wanted: string): Conversion<Item[]> {
  return {
    read: (address) => items.filter((_, bit) => heap.word(address) & (1 << bit)),
    write(address, value, name) {
      if (!Array.isArray(value) || value.some((item) => !items.includes(item as Item))) {
        throw mismatch(name, `a list of ${wanted}`, value);
      }
      heap.setWord(
        address,
        items.reduce((all, item, bit) => (value.includes(item) ? all | (1 << bit) : all), 0),
      );
    },
  };
}

const MATCH_BALLS = 22;

const balls = setOf([...Array(MATCH_BALLS).keys()], `indices of balls, below ${MATCH_BALLS}`);

const CHOICES = Object.keys(ENUMS.choice).slice(1) as Exclude<keyof typeof ENUMS.choice, "none">[];

const choices = setOf(CHOICES, `any of "${CHOICES.join('", "')}"`);

type EnumConversions = { [Name in keyof typeof ENUMS]: Conversion<keyof (typeof ENUMS)[Name]> };

export const CONVERSIONS = {
  ...(Object.fromEntries(
    Object.entries(ENUMS).map(([name, values]) => [name, named<string>(values)]),
  ) as unknown as EnumConversions),
  ...{ number, pair, range, material, flag, mask, unsigned, count, bits, id, text, color, events, event },
  ...{ signed, index, seed, balls, choices },
  spin,
  rule,
  curve: tripleOrOne(0),
  quadruple: doubles<[number, number, number, number]>(4, WXYZ),
};
