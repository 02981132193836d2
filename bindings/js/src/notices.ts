// Warnings of what the engine did besides what it was asked.
import { calls } from "./engine.js";
import { CONVERSIONS } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import { inspect } from "./structs.js";

export const SEPARATED =
  'balls were moved to end an overlap, with no speed added; onOverlap: "error" refuses such a change';
export const MATERIAL_ON_A_TABLE =
  "the world's restitution and friction have no effect on a table; give setTable() ballRestitution, ballFriction, " +
  "cushionRestitution or cushionFriction";

export function warn(message: string): void {
  console.warn(`carom: ${message}`);
}

/** One field of the stats, without the cost of reading them all. */
export function readTotal(world: number, name: "separations" | "eventsDropped"): number {
  return inspect(
    "stats",
    (result) => calls.carom_get_stats(world, result),
    (address) => CONVERSIONS.count.read(address + STRUCTS.stats.fields[name][0]),
  );
}
