// The computer player. Its move follows from its options and the match alone, however the thinking is sliced.
import { capture } from "./capture.js";
import { check, heap, matchCalls, needMatches } from "./engine.js";
import { CaromError } from "./error.js";
import { CONVERSIONS, toEnum, toNumber, toWhole } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { isChoice, makeMatch, makeMove, readMove } from "./match_structs.js";
import type { Match, Move, Plan, PlayerOptions, ThinkOptions } from "./match_types.js";
import { inspect, make, read, refuseKeys, type Struct, toObject } from "./structs.js";

/** Between looks at the clock: a few milliseconds at the break, and far less after it. */
const SHOTS_PER_LOOK = 4;

const forgotten = new FinalizationRegistry<number>((address) => matchCalls.carom_destroy_search(address));

function makeDef(scratch: Scratch, { level = "champion", ...rest }: PlayerOptions): number {
  const value = toEnum(ENUMS.level, level, "options.level");
  return make(scratch, "player_def", (result) => matchCalls.carom_player_defaults(result, value), rest, "options");
}

/** The thinking about one move, for a program that slices it itself. `Player.search()` makes one. */
export class Search {
  #address: number;

  private constructor(address: number) {
    this.#address = address;
    forgotten.register(this, address, this);
  }

  /** @internal */
  static begin(def: PlayerOptions, match: Match): Search {
    return heap.borrow((scratch) => {
      const result = scratch.reserve(4);
      check(matchCalls.carom_begin_search(makeDef(scratch, def), makeMatch(scratch, match), 0, result));
      return new Search(heap.word(result));
    });
  }

  get #search(): number {
    if (this.#address === 0) {
      throw new CaromError("disposed", "the search has been disposed of");
    }
    return this.#address;
  }

  /** Tries about this many more shots, each of about a tenth of a millisecond. Returns the plan once it is ready. */
  think(shots: number): Plan | null {
    const isDone = heap.borrow((scratch) => {
      const done = scratch.reserve(1);
      check(matchCalls.carom_continue_search(this.#search, toWhole(shots, "shots", 1, 2 ** 31 - 1), done));
      return CONVERSIONS.flag.read(done);
    });
    const readPlan = (plan: number): Plan => ({
      ...read("plan", plan),
      move: readMove(plan + STRUCTS.plan.inner.move),
    });
    return isDone ? inspect("plan", (plan) => matchCalls.carom_get_plan(this.#search, plan), readPlan) : null;
  }

  /** From 0 to 1, and never falling. */
  get progress(): number {
    return matchCalls.carom_search_progress(this.#search);
  }

  /** Frees its memory now, rather than when it is collected. Calling it again does nothing. */
  dispose(): void {
    forgotten.unregister(this);
    matchCalls.carom_destroy_search(this.#address);
    this.#address = 0;
  }
}

/** A computer player for all four games. */
export class Player {
  readonly noise: number;
  readonly budget: number;
  readonly seed: number | bigint;

  private constructor({ noise, budget, seed }: Struct<"player_def">) {
    [this.noise, this.budget, this.seed] = [noise, budget, seed];
  }

  /** Fetches `carom-match.wasm`, unless that is loaded already. */
  static async create(options: PlayerOptions = {}): Promise<Player> {
    const given = capture(options);
    refuseKeys(toObject(given, "options"), "options", ["level", ...Object.keys(STRUCTS.player_def.fields)]);
    await needMatches();
    return new Player(heap.borrow((scratch) => read("player_def", makeDef(scratch, given))));
  }

  /** Starts to think for the player whose turn it is. */
  search(match: Match): Search {
    return Search.begin({ noise: this.noise, budget: this.budget, seed: this.seed }, match);
  }

  /** Thinks in slices, between which the page goes on. */
  async plan(match: Match, options: ThinkOptions = {}): Promise<Plan> {
    refuseKeys(toObject(options, "options"), "options", ["sliceMilliseconds", "onProgress", "signal"]);
    const { sliceMilliseconds = 8, onProgress, signal } = options;
    const slice = toNumber(sliceMilliseconds, "options.sliceMilliseconds");
    const search = this.search(match);
    try {
      while (!signal?.aborted) {
        const end = performance.now() + slice;
        let plan: Plan | null;
        do {
          plan = search.think(SHOTS_PER_LOOK);
        } while (!plan && performance.now() < end);
        onProgress?.(search.progress);
        if (plan) {
          return plan;
        }
        await new Promise((resume) => setTimeout(resume));
      }
      throw signal.reason;
    } finally {
      search.dispose();
    }
  }

  /** The move as this player's hand plays it. The errors are drawn by `seed` and the match's count of shots. */
  addNoise(match: Match, move: Move): Move {
    return heap.borrow((scratch) => {
      const [address, made] = [makeMatch(scratch, match), makeMove(scratch, move)];
      if (!isChoice(made)) {
        const [own, strike] = [BigInt(this.seed), made + STRUCTS.move.inner.strike];
        const seed = BigInt.asUintN(64, (own << 32n) | (own >> 32n)) ^ BigInt(match.shots);
        const meant = scratch.copy(heap.bytes(strike, STRUCTS.strike.size).slice());
        matchCalls.carom_add_noise(strike, address, meant, this.noise, seed);
      }
      return readMove(made);
    });
  }

  /** Plans, and adds the noise. */
  async move(match: Match, options: ThinkOptions = {}): Promise<Move> {
    const given = capture(match);
    return this.addNoise(given, (await this.plan(given, options)).move);
  }
}
