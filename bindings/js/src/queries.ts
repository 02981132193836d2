// Lists of ids.
import { readIds } from "./arrays.js";
import { calls, check, heap } from "./engine.js";
import { toPair } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import { refuseKeys, toObject, write } from "./structs.js";
import type { Region } from "./types.js";

const USUAL_CAPACITY = 64;

export function listIds(list: typeof calls.carom_list_walls, world: number, count: number): number[] {
  return heap.borrow((scratch) => {
    const ids = scratch.reserve(8 * count);
    check(list(world, ids, count, 0));
    return Array.from(readIds(ids, count));
  });
}

function asBox(region: Region): object {
  if (!("center" in toObject(region, "region"))) {
    return region;
  }
  const { center, radius, ...rest } = region as Extract<Region, { center: unknown }>;
  refuseKeys(rest, "region", ["center", "radius"]);
  toPair(center, "region.center");
  return { min: center, max: center, radius };
}

export function query(search: typeof calls.carom_query_balls, world: number, region: Region): number[] {
  return heap.borrow((scratch) => {
    const box = scratch.reserve(STRUCTS.region.size);
    write(scratch, "region", box, asBox(region), "region");
    const count = scratch.reserve(4);
    for (let capacity = USUAL_CAPACITY; ; capacity = heap.word(count)) {
      const ids = scratch.reserve(8 * capacity);
      check(search(world, box, ids, capacity, count));
      if (heap.word(count) <= capacity) {
        return Array.from(readIds(ids, heap.word(count)));
      }
    }
  });
}
