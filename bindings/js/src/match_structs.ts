// Matches, moves and verdicts, to and from their C structs.
import { check, heap, matchCalls } from "./engine.js";
import { mismatch } from "./error.js";
import { type Conversion, CONVERSIONS, toEnum } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import type { Group, Match, MatchGame, Move, Stroke, Verdict } from "./match_types.js";
import { make, needKeys, read, refuseKeys, toObject, write } from "./structs.js";

const MATCH = STRUCTS.match.inner;
const MOVE = STRUCTS.move.inner;
const DEF_KEYS = Object.keys(STRUCTS.match_def.fields);
const MATCH_KEYS = [...DEF_KEYS, ...Object.keys(STRUCTS.match.fields), ...Object.keys(MATCH)].filter(
  (key) => key !== "def",
);
const STROKE_KEYS = [...Object.keys(STRUCTS.strike.fields), "place", ...Object.keys(STRUCTS.call.fields)];

/** The arrays of a match: how an element is converted, and its size. */
const LISTS = {
  positions: [CONVERSIONS.pair, 16],
  missedPositions: [CONVERSIONS.pair, 16],
  groups: [CONVERSIONS.group, 4],
  scores: [CONVERSIONS.signed, 4],
  fouls: [CONVERSIONS.signed, 4],
} as const;

type ListKey = keyof typeof LISTS;

function orNull<Word extends string>(word: Word): Exclude<Word, "none"> | null {
  return word === "none" ? null : (word as Exclude<Word, "none">);
}

/** @internal */
export function ballNames(game: number): string[] {
  const names = [];
  for (let name: number; (name = matchCalls.carom_match_ball_name(game, names.length)) !== 0;) {
    names.push(heap.text(name));
  }
  return names;
}

function lengthOf(key: ListKey, match: number): number {
  const game = heap.word(match + MATCH.def + STRUCTS.match_def.fields.game[0]);
  return LISTS[key][0] === CONVERSIONS.pair ? ballNames(game).length : 2;
}

/** @internal */
export function readMatch(address: number): Match {
  const list = (key: ListKey): unknown[] =>
    Array.from({ length: lengthOf(key, address) }, (_, index) =>
      LISTS[key][0].read(address + MATCH[key] + index * LISTS[key][1]),
    );
  const [def, fields] = [read("match_def", address + MATCH.def), read("match", address)];
  return {
    ...def,
    ...fields,
    game: def.game as MatchGame,
    hand: orNull(fields.hand),
    missedHand: orNull(fields.missedHand),
    positions: list("positions") as Match["positions"],
    missedPositions: list("missedPositions") as Match["positions"],
    groups: list("groups") as [Group, Group],
    scores: list("scores") as [number, number],
    fouls: list("fouls") as [number, number],
  };
}

function pick(given: object, keys: string[]): object {
  return Object.fromEntries(Object.entries(given).filter(([key]) => keys.includes(key)));
}

/** @internal It is checked, since it may have been written by hand. */
export function makeMatch(scratch: Scratch, match: Match): number {
  refuseKeys(toObject(match, "match"), "match", MATCH_KEYS);
  needKeys(match, "match", MATCH_KEYS);
  const address = scratch.reserve(STRUCTS.match.size);
  const hands = { hand: match.hand ?? "none", missedHand: match.missedHand ?? "none" };
  write(scratch, "match_def", address + MATCH.def, pick(match, DEF_KEYS), "match");
  write(scratch, "match", address, { ...pick(match, Object.keys(STRUCTS.match.fields)), ...hands }, "match");
  for (const key of Object.keys(LISTS) as ListKey[]) {
    const [conversion, size]: readonly [Conversion<unknown>, number] = LISTS[key];
    const [items, length]: [unknown, number] = [match[key], lengthOf(key, address)];
    if (!Array.isArray(items) || (length > 0 && items.length !== length)) {
      throw mismatch(`match.${key}`, `a list of ${length}`, items);
    }
    for (let index = 0; index < length; index++) {
      conversion.write(address + MATCH[key] + index * size, items[index], `match.${key}[${index}]`, scratch);
    }
  }
  check(matchCalls.carom_check_match(address));
  return address;
}

/** @internal */
export function toChoice(choice: unknown, name: string): number {
  return toEnum(Object.fromEntries(Object.entries(ENUMS.choice).filter(([, bit]) => bit !== 0)), choice, name);
}

/** @internal */
export function makeMove(scratch: Scratch, move: Move, label = "move"): number {
  if ("choice" in toObject(move, label)) {
    refuseKeys(move, label, ["choice"]);
    toChoice((move as { choice: unknown }).choice, `${label}.choice`);
    return make(scratch, "move", matchCalls.carom_move_defaults, move, label);
  }
  refuseKeys(move, label, STROKE_KEYS);
  const { place, ball, pocket, pushOut, ...strike } = move as Stroke;
  const address = make(scratch, "move", matchCalls.carom_move_defaults, { place, places: place !== undefined }, label);
  write(scratch, "call", address + MOVE.call, { ball, pocket, pushOut }, label);
  write(scratch, "strike", address + MOVE.strike, strike, label);
  return address;
}

/** @internal */
export function readMove(address: number): Move {
  const { choice, places, place } = read("move", address);
  if (choice !== "none") {
    return { choice };
  }
  return { ...read("strike", address + MOVE.strike), ...(places && { place }), ...read("call", address + MOVE.call) };
}

/** @internal */
export function readVerdict(address: number): Verdict {
  const fields = read("verdict", address);
  return { ...fields, foul: orNull(fields.foul), reason: heap.text(address + STRUCTS.verdict.inner.reason) };
}

/** @internal */
export function isChoice(move: number): boolean {
  return heap.word(move + STRUCTS.move.fields.choice[0]) !== ENUMS.choice.none;
}
