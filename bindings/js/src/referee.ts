// The referees of 8-ball, 9-ball, snooker and three-cushion.
import { calls, check, heap, matchCalls, needMatches } from "./engine.js";
import { mismatch } from "./error.js";
import { CONVERSIONS } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import {
  ballNames,
  isChoice,
  makeMatch,
  makeMove,
  readMatch,
  readMove,
  readVerdict,
  toChoice,
} from "./match_structs.js";
import type { Choice, Match, MatchOptions, Move, Verdict } from "./match_types.js";
import { isBytes, toBytes, writeSnapshot } from "./scenes.js";
import { make } from "./structs.js";
import type { Bytes, Vector2 } from "./types.js";
import { World } from "./world.js";

const POCKETS = 6;

function makeMoves(scratch: Scratch, moves: readonly Move[]): number {
  if (!Array.isArray(moves)) {
    throw mismatch("moves", "a list", moves);
  }
  const { size } = STRUCTS.move;
  const address = scratch.reserve(size * moves.length);
  for (const [index, move] of (moves as Move[]).entries()) {
    const made = makeMove(scratch, move, `moves[${index}]`);
    heap.bytes(address + index * size, size).set(heap.bytes(made, size));
  }
  return address;
}

/** Places and strikes the cue ball as carom_play_move() does. */
function beginStroke(match: number, world: number, move: number): void {
  const { fields, inner } = STRUCTS.move;
  if (CONVERSIONS.flag.read(move + fields.places[0])) {
    check(matchCalls.carom_place_cue_ball(match, move + fields.place[0]));
    check(matchCalls.carom_arrange_balls(match, world));
  }
  const game = heap.word(match + STRUCTS.match.inner.def + STRUCTS.match_def.fields.game[0]);
  const name = matchCalls.carom_match_ball_name(game, matchCalls.carom_match_cue_ball(match));
  check(calls.carom_strike_ball(world, calls.carom_find_ball(world, name), move + inner.strike));
}

/** Judges matches, which are plain data. It has no state, and never changes what it is given. */
export class Referee {
  private constructor() {}

  /** Fetches `carom-match.wasm`, unless that is loaded already. */
  static async load(): Promise<Referee> {
    await needMatches();
    return new Referee();
  }

  /** Racks the balls. */
  begin(options: MatchOptions = {}): Match {
    return heap.borrow((scratch) => {
      const def = make(scratch, "match_def", matchCalls.carom_match_defaults, options, "options");
      const match = scratch.reserve(STRUCTS.match.size);
      check(matchCalls.carom_begin_match(def, match));
      return readMatch(match);
    });
  }

  /** Throws, and says why, if the match makes no sense, or if the rules do not allow the choice, the place or the call. */
  check(match: Match, move?: Move): void {
    heap.borrow((scratch) => {
      const address = makeMatch(scratch, match);
      if (move !== undefined) {
        check(matchCalls.carom_check_move(address, makeMove(scratch, move)));
      }
    });
  }

  /** The match after the move, and the verdict. They follow from the match and the move alone, bit for bit. */
  play(match: Match, move: Move): { match: Match; verdict: Verdict } {
    return heap.borrow((scratch) => {
      const [address, verdict] = [makeMatch(scratch, match), scratch.reserve(STRUCTS.verdict.size)];
      check(matchCalls.carom_play_move(address, 0, makeMove(scratch, move), verdict));
      return { match: readMatch(address), verdict: readVerdict(verdict) };
    });
  }

  /** The match after all of the moves. */
  replay(match: Match, moves: readonly Move[]): Match {
    return heap.borrow((scratch) => {
      const [address, list] = [makeMatch(scratch, match), makeMoves(scratch, moves)];
      for (let index = 0; index < moves.length; index++) {
        check(matchCalls.carom_play_move(address, 0, list + index * STRUCTS.move.size, 0));
      }
      return readMatch(address);
    });
  }

  /** A new world with the table and the balls. With a stroke, it is just struck, and will run as `play()` judged. */
  async createWorld<Data = never>(match: Match, move?: Move): Promise<World<Data>> {
    const snapshot = heap.borrow((scratch) => {
      const [address, result] = [makeMatch(scratch, match), scratch.reserve(4)];
      check(matchCalls.carom_create_match_world(address, result));
      const world = heap.word(result);
      try {
        if (move !== undefined) {
          const stroke = makeMove(scratch, move);
          check(matchCalls.carom_check_move(address, stroke));
          if (!isChoice(stroke)) {
            beginStroke(address, world, stroke);
          }
        }
        return writeSnapshot(world);
      } finally {
        calls.carom_destroy_world(world);
      }
    });
    return World.fromSnapshot(snapshot);
  }

  /** The ball that the player strikes. */
  cueBall(match: Match): number {
    return heap.borrow((scratch) => matchCalls.carom_match_cue_ball(makeMatch(scratch, match)));
  }

  /** The balls that the player may hit first, leaving aside a free ball or a push-out. */
  ballsOn(match: Match): number[] {
    const balls = heap.borrow((scratch) => matchCalls.carom_balls_on(makeMatch(scratch, match)));
    return [...match.positions.keys()].filter((ball) => balls & (1 << ball));
  }

  /** By index, as a world names them. */
  ballNames(match: Match): string[] {
    this.check(match);
    return ballNames(ENUMS.game[match.game]);
  }

  /** Anticlockwise from the origin, each with the middle of its mouth. */
  pockets(match: Match): { name: string; position: Vector2 }[] {
    return heap.borrow((scratch) => {
      const [address, result] = [makeMatch(scratch, match), scratch.reserve(16)];
      return Array.from({ length: match.game === "three-cushion" ? 0 : POCKETS }, (_, pocket) => {
        matchCalls.carom_pocket_position(result, address, pocket);
        return { name: heap.text(matchCalls.carom_pocket_name(pocket)), position: CONVERSIONS.pair.read(result) };
      });
    });
  }

  /** Words for a button, such as "Play from here". */
  choiceLabel(choice: Choice): string {
    return heap.text(matchCalls.carom_choice_label(toChoice(choice, "choice")));
  }

  /** The match, and any moves that are to follow it, as C and Python save them too. */
  toBytes(match: Match, moves: readonly Move[] = []): Uint8Array {
    return heap.borrow((scratch) => {
      const [address, list, size] = [makeMatch(scratch, match), makeMoves(scratch, moves), scratch.reserve(4)];
      check(matchCalls.carom_save_match(address, list, moves.length, 0, 0, size));
      const bytes = scratch.room(heap.word(size));
      check(matchCalls.carom_save_match(address, list, moves.length, bytes, heap.word(size), size));
      return heap.bytes(bytes, heap.word(size)).slice();
    });
  }

  /** The match and the moves of `toBytes()`. The moves are yet to be played. */
  fromBytes(saved: Bytes): { match: Match; moves: Move[] } {
    if (!isBytes(saved)) {
      throw mismatch("a saved match", "a Uint8Array or an ArrayBuffer", saved);
    }
    const bytes = toBytes(saved);
    return heap.borrow((scratch) => {
      const [data, match, count] = [scratch.copy(bytes), scratch.reserve(STRUCTS.match.size), scratch.reserve(4)];
      check(matchCalls.carom_load_match(data, bytes.length, match, 0, 0, count));
      const length = heap.word(count);
      const list = scratch.reserve(length * STRUCTS.move.size);
      check(matchCalls.carom_load_match(data, bytes.length, match, list, length, count));
      const moves = Array.from({ length }, (_, index) => readMove(list + index * STRUCTS.move.size));
      return { match: readMatch(match), moves };
    });
  }
}
