// Looking ahead on copies of a world: a ball's path, and batches of shots.
import { makeAction } from "./actions.js";
import { readDoubles, readIds } from "./arrays.js";
import { calls, check, heap, nameOf } from "./engine.js";
import { toWhole } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import { make, makeAll, readAll, refuseKeys } from "./structs.js";
import type { Path, PredictOptions, ShotOptions, Shots, Strike } from "./types.js";

const USUAL_POINTS = 1024;
const MOST_POINTS = 10_000_000;

export function predict(world: number, options: PredictOptions): Path {
  const { action, maxPoints = USUAL_POINTS, ...rest } = options;
  const capacity = toWhole(maxPoints, "options.maxPoints", 1, MOST_POINTS);
  return heap.borrow((scratch) => {
    const def = make(scratch, "predict_def", calls.carom_predict_defaults, rest, "options");
    heap.setWord(def + STRUCTS.predict_def.inner.action, action === undefined ? 0 : makeAction(scratch, world, action));
    const { size } = STRUCTS.path_point;
    const [points, count, end] = [scratch.reserve(capacity * size), scratch.reserve(4), scratch.reserve(4)];
    check(calls.carom_predict(world, def, points, capacity, count, end));
    const reason = nameOf(ENUMS.path_end, heap.word(end)).replace(/^at_/, "") as Path["end"];
    return { points: readAll("path_point", points, heap.word(count)), end: reason };
  });
}

export function playShots(world: number, strikes: readonly Strike[], options: ShotOptions): Shots {
  const { ball, maxDuration, ...rest } = options;
  refuseKeys(rest, "options", ["ball", "maxDuration"]);
  return heap.borrow((scratch) => {
    const list = makeAll(scratch, "strike", calls.carom_strike_defaults, strikes, "strikes");
    const count = strikes.length;
    const def = make(scratch, "shots_def", calls.carom_shots_defaults, { ball, maxDuration, count }, "options");
    const balls = count * calls.carom_ball_count(world);
    const { size } = STRUCTS.shot_result;
    const [results, positions, pockets] = [count * size, 16 * balls, 8 * balls].map((bytes) =>
      scratch.reserve(bytes),
    ) as [number, number, number];
    const { inner } = STRUCTS.shots_def;
    heap.setWord(def + inner.strikes, list);
    heap.setWord(def + inner.results, results);
    heap.setWord(def + inner.positions, positions);
    heap.setWord(def + inner.pockets, pockets);
    heap.setWord(def + inner.threads, 1);
    check(calls.carom_play_shots(world, def));
    return {
      results: readAll("shot_result", results, count),
      positions: readDoubles(positions, 2 * balls),
      pockets: readIds(pockets, balls),
    };
  });
}
