// C structs as plain objects, by the layouts that the compiler gave.
import { check, heap } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { type Conversion, CONVERSIONS } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";

/** The keys with no default that means anything. */
const NEEDED: Partial<Record<StructName, string[]>> = {
  strike: ["speed", "aim"],
  spawn_def: ["count"],
  region: ["min", "max"],
};

type StructName = keyof typeof STRUCTS;
type FieldsOf<Name extends StructName> = (typeof STRUCTS)[Name]["fields"];
type Kind = keyof typeof CONVERSIONS;
type Layout = Record<string, readonly [offset: number, kind: Kind]>;

export type Struct<Name extends StructName> = {
  -readonly [Key in keyof FieldsOf<Name>]: FieldsOf<Name>[Key] extends readonly [number, infer Found extends Kind]
    ? ReturnType<(typeof CONVERSIONS)[Found]["read"]>
    : never;
};

/** A call that takes the address of a struct. A C function that returns a struct takes its address first. */
type StructCall<Result> = (address: number) => Result;

export function read<Name extends StructName>(name: Name, address: number): Struct<Name> {
  const layout: Layout = STRUCTS[name].fields;
  const result: Record<string, unknown> = {};
  for (const key in layout) {
    const [offset, kind] = layout[key] as Layout[string];
    result[key] = CONVERSIONS[kind].read(address + offset);
  }
  return result as Struct<Name>;
}

export function readAll<Name extends StructName>(name: Name, address: number, count: number): Struct<Name>[] {
  return Array.from({ length: count }, (_, index) => read(name, address + index * STRUCTS[name].size));
}

export function toObject<Given>(given: Given, label: string): Given & object {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw mismatch(label, "an object", given);
  }
  return given;
}

export function refuseKeys(given: object, label: string, known: string[]): void {
  const key = givenKeys(given).find((name) => !known.includes(name));
  if (key !== undefined) {
    throw new CaromError("invalid", `${label} has the unknown key "${key}"; there are ${known.join(", ")}`);
  }
}

/** A key whose value is undefined counts as left out. */
export function givenKeys(given: object): string[] {
  return Object.keys(given).filter((key) => (given as Record<string, unknown>)[key] !== undefined);
}

/** It is neither left out nor null. */
export function isSet<Value>(value: Value): value is NonNullable<Value> {
  return value !== undefined && value !== null;
}

export function needKeys(given: object, label: string, needed: readonly string[]): void {
  const key = needed.find((name) => (given as Record<string, unknown>)[name] === undefined);
  if (key !== undefined) {
    throw new CaromError("invalid", `${label}.${key} is missing`);
  }
}

/** Refuses keys that a call would pass over, unless they come in a whole record, as a world returns it. */
export function refuseIgnored(name: StructName, given: object, label: string, ignored: string[], why: string): void {
  const keys = givenKeys(toObject(given, label));
  const key = ignored.find((one) => keys.includes(one));
  if (key !== undefined && !Object.keys(STRUCTS[name].fields).every((one) => one === "name" || keys.includes(one))) {
    throw new CaromError("invalid", `${label}.${key} ${why}`);
  }
}

/** Writes the given fields, and leaves the others as they are. Messages call the object `label`. */
export function write(scratch: Scratch, name: StructName, address: number, given: object, label: string): void {
  const layout: Layout = STRUCTS[name].fields;
  for (const [key, value] of Object.entries(toObject(given, label))) {
    const field = Object.hasOwn(layout, key) ? layout[key] : undefined;
    if (!field) {
      refuseKeys({ [key]: value as unknown }, label, Object.keys(layout));
    } else if (value !== undefined) {
      (CONVERSIONS[field[1]] as Conversion<unknown>).write(address + field[0], value, `${label}.${key}`, scratch);
    }
  }
  needKeys(given, label, NEEDED[name] ?? []);
}

/** A new struct: what `defaults` fills in, and then the given fields. */
export function make(
  scratch: Scratch,
  name: StructName,
  defaults: StructCall<void>,
  given: object,
  label: string,
): number {
  const address = scratch.reserve(STRUCTS[name].size);
  defaults(address);
  write(scratch, name, address, given, label);
  return address;
}

/** The same for each object of a list, one after another. */
export function makeAll(
  scratch: Scratch,
  name: StructName,
  defaults: (address: number, index: number) => void,
  given: readonly object[],
  label: string,
): number {
  if (!Array.isArray(given)) {
    throw mismatch(label, "a list", given);
  }
  const { size } = STRUCTS[name];
  const address = scratch.reserve(size * given.length);
  for (let index = 0; index < given.length; index++) {
    defaults(address + index * size, index);
    write(scratch, name, address + index * size, given[index] as object, `${label}[${index}]`);
  }
  return address;
}

/** What `use` makes of the struct that `call` fills in. */
export function inspect<Result>(name: StructName, call: StructCall<number>, use: (address: number) => Result): Result {
  return heap.borrow((scratch) => {
    const address = scratch.reserve(STRUCTS[name].size);
    check(call(address));
    return use(address);
  });
}

/** The struct that `call` fills in. */
export function get<Name extends StructName>(name: Name, call: StructCall<number>): Struct<Name> {
  return inspect(name, call, (address) => read(name, address));
}

/** The id that `call` writes to the address that it is given. */
export function getId(call: (scratch: Scratch, address: number) => number): number {
  return heap.borrow((scratch) => {
    const address = scratch.reserve(8);
    check(call(scratch, address));
    return heap.id(address);
  });
}
