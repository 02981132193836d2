// C structs as plain objects, by the layouts that the compiler gave.
import { check, heap } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { type Conversion, CONVERSIONS } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";

type StructName = keyof typeof STRUCTS;
type FieldsOf<Name extends StructName> = (typeof STRUCTS)[Name]["fields"];
type Kind = keyof typeof CONVERSIONS;
type Layout = Record<string, readonly [offset: number, kind: Kind]>;

export type Struct<Name extends StructName> = {
  -readonly [Key in keyof FieldsOf<Name>]: FieldsOf<Name>[Key] extends readonly [number, infer Found extends Kind]
    ? ReturnType<(typeof CONVERSIONS)[Found]["read"]>
    : never;
};

/** A call that takes the address of a struct and its size. */
type SizedCall<Result> = (address: number, size: number) => Result;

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

export function refuseKeys(rest: object, label: string, known: string[]): void {
  const key = Object.keys(rest).find((name) => (rest as Record<string, unknown>)[name] !== undefined);
  if (key !== undefined) {
    throw new CaromError("invalid", `${label} has the unknown key "${key}"; there are ${known.join(", ")}`);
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
}

/** A new struct: what `defaults` fills in, and then the given fields. */
export function make(
  scratch: Scratch,
  name: StructName,
  defaults: SizedCall<void>,
  given: object,
  label: string,
): number {
  const address = scratch.reserve(STRUCTS[name].size);
  defaults(address, STRUCTS[name].size);
  write(scratch, name, address, given, label);
  return address;
}

/** The same for each object of a list, one after another. */
export function makeAll(
  scratch: Scratch,
  name: StructName,
  defaults: SizedCall<void>,
  given: readonly object[],
  label: string,
): number {
  if (!Array.isArray(given)) {
    throw mismatch(label, "a list", given);
  }
  const { size } = STRUCTS[name];
  const address = scratch.reserve(size * given.length);
  for (let index = 0; index < given.length; index++) {
    defaults(address + index * size, size);
    write(scratch, name, address + index * size, given[index] as object, `${label}[${index}]`);
  }
  return address;
}

/** What `use` makes of the struct that `call` fills in. */
export function inspect<Result>(name: StructName, call: SizedCall<number>, use: (address: number) => Result): Result {
  return heap.borrow((scratch) => {
    const address = scratch.reserve(STRUCTS[name].size);
    check(call(address, STRUCTS[name].size));
    return use(address);
  });
}

/** The struct that `call` fills in. */
export function get<Name extends StructName>(name: Name, call: SizedCall<number>): Struct<Name> {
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
