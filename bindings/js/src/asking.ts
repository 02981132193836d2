// Casts, a ball's contacts, and whether it is grounded.
import { calls, check, heap } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { toPair } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import { get, make, readAll, refuseKeys, toObject } from "./structs.js";
import type { CastHit, CastOptions, Contact, GroundOptions, Target } from "./types.js";

const USUAL_CONTACTS = 8;
const CAST_KEYS = ["to", ...Object.keys(STRUCTS.cast_def.fields)];

export function cast(world: number, options: CastOptions, idOf: (ball: Target) => bigint): CastHit | null {
  refuseKeys(toObject(options, "options"), "options", CAST_KEYS);
  const { to, ignore = null, ...rest } = options;
  if (to === undefined ? rest.direction === undefined : (rest.direction ?? rest.maxDistance) !== undefined) {
    throw new CaromError("invalid", "options needs either to, or direction and perhaps maxDistance");
  }
  const from = toPair(rest.from, "options.from");
  const end = to === undefined ? null : toPair(to, "options.to");
  if (end && !end.every(Number.isFinite)) {
    throw mismatch("options.to", "finite", to);
  }
  const defaults = (address: number): void =>
    end ? calls.carom_cast_between(address, ...from, ...end) : calls.carom_cast_defaults(address);
  const given = { ...rest, ignore: ignore === null ? null : Number(idOf(ignore)) };
  return heap.borrow((scratch) => {
    const def = make(scratch, "cast_def", defaults, given, "options");
    const { found, ...hit } = get("cast_hit", (result) => calls.carom_cast(world, def, result));
    return found ? hit : null;
  });
}

export function getContacts(world: number, ball: bigint): Contact[] {
  return heap.borrow((scratch) => {
    const count = scratch.reserve(4);
    for (let capacity = USUAL_CONTACTS; ; capacity = heap.word(count)) {
      const contacts = scratch.reserve(capacity * STRUCTS.contact.size);
      check(calls.carom_query_contacts(world, ball, contacts, capacity, count));
      if (heap.word(count) <= capacity) {
        return readAll("contact", contacts, heap.word(count));
      }
    }
  });
}

export function isGrounded(world: number, ball: bigint, options: GroundOptions): boolean {
  return heap.borrow((scratch) => {
    const def = make(scratch, "ground_def", calls.carom_ground_defaults, options, "options");
    const grounded = scratch.reserve(4);
    check(calls.carom_is_grounded(world, ball, def, grounded));
    return heap.word(grounded) !== 0;
  });
}
