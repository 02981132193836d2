// Neighbours and packing, which are in the scene library.
import { calls, check, heap, sceneLibrary } from "./engine.js";
import { toNumber } from "./fields.js";
import { STRUCTS } from "./generated/abi.js";
import { get } from "./structs.js";
import type { Packing, Pairs } from "./types.js";

/** A ball. */
const USUAL_PAIRS = 4;

function readPairs(address: number, count: number): Pairs {
  const { size, fields } = STRUCTS.pair;
  const view = heap.view;
  const pairs = {
    ids: new Float64Array(2 * count),
    offsets: new Float64Array(2 * count),
    gaps: new Float64Array(count),
  };
  for (let index = 0, at = address; index < count; index++, at += size) {
    pairs.ids[2 * index] = heap.id(at + fields.ball[0]);
    pairs.ids[2 * index + 1] = heap.id(at + fields.other[0]);
    pairs.offsets[2 * index] = view.getFloat64(at + fields.offset[0], true);
    pairs.offsets[2 * index + 1] = view.getFloat64(at + fields.offset[0] + 8, true);
    pairs.gaps[index] = view.getFloat64(at + fields.gap[0], true);
  }
  return pairs;
}

export function findPairs(world: number, maxGap: number): Pairs {
  return heap.borrow((scratch) => {
    const count = scratch.reserve(4);
    for (let capacity = USUAL_PAIRS * calls.carom_ball_count(world); ; capacity = heap.word(count)) {
      const pairs = scratch.reserve(capacity * STRUCTS.pair.size);
      check(sceneLibrary.calls.carom_find_pairs(world, toNumber(maxGap, "maxGap"), pairs, capacity, count));
      if (heap.word(count) <= capacity) {
        return readPairs(pairs, heap.word(count));
      }
    }
  });
}

export function pack(world: number): Packing {
  return get("packing", (result) => sceneLibrary.calls.carom_pack(world, result));
}
