// Ropes and rods, to and from their struct.
import { fieldsOf } from "./definitions.js";
import { calls } from "./engine.js";
import { CaromError } from "./error.js";
import { ENUMS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { make, needKeys, read, refuseIgnored, toObject } from "./structs.js";
import type { Target, Tether, TetherChanges, TetherOptions } from "./types.js";

/** `idOf` gives what the struct is to hold for a ball. */
export function makeNewTether(scratch: Scratch, tether: TetherOptions, idOf: (ball: Target) => unknown): number {
  const { ball, other = null, anchor = null, ...rest } = toObject(tether, "tether");
  needKeys(tether, "tether", ["ball"]);
  const ends = { ball: idOf(ball), other: other === null ? null : idOf(other), anchor: anchor ?? undefined };
  const address = make(scratch, "tether_def", calls.carom_tether_defaults, { ...rest, ...ends }, "tether");
  if ((other === null) === (anchor === null)) {
    throw new CaromError("invalid", "tether needs either an anchor or an other ball");
  }
  return address;
}

/** The def and the bits of its fields that count. */
export function makeTetherChange(scratch: Scratch, changes: TetherChanges): [number, number] {
  refuseIgnored("tether_def", changes, "tether", ["ball", "other", "taut"], "cannot be changed once a tether is added");
  const given = { ...changes, anchor: changes.anchor ?? undefined };
  const address = make(scratch, "tether_def", calls.carom_tether_defaults, given, "tether");
  return [address, fieldsOf(ENUMS.tether_fields, given)];
}

export function readTether(address: number): Tether {
  const { ball, ...rest } = read("tether_def", address);
  return { ...rest, ball: ball as number, anchor: rest.other === null ? rest.anchor : null };
}
