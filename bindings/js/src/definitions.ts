// The structs that hold pointers to others: balls, walls and actions, and changes to them.
import { calls, heap } from "./engine.js";
import { mismatch } from "./error.js";
import { CONVERSIONS, toEnum, toId } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { make, read, refuseKeys, toObject } from "./structs.js";
import type { Action, BallOptions, ScheduledAction, Strike, Vec2, Wall, WallOptions } from "./types.js";

const POINT_BYTES = 16;
const SHAPE_KEYS = "shape from to points closed center radius fromAngle toAngle thickness tipRadius".split(" ");

/** The bits of the fields that can be set, by key. */
const BALL_FIELDS: Record<string, number> = ENUMS.ball_fields;
const WALL_FIELDS: Record<string, number> = {
  ...ENUMS.wall_fields,
  ...Object.fromEntries(SHAPE_KEYS.map((key) => [key, ENUMS.wall_fields.shape])),
};

function fieldsOf(bits: Record<string, number>, changes: object): number {
  return Object.entries(changes).reduce((all, [key, value]) => all | (value === undefined ? 0 : (bits[key] ?? 0)), 0);
}

function chosenFields<Whole extends object>(
  bits: Record<string, number>,
  whole: Whole,
  fields: number,
): Partial<Whole> {
  return Object.fromEntries(Object.entries(whole).filter(([key]) => (bits[key] ?? 0) & fields)) as Partial<Whole>;
}

export const ballFieldsOf = (changes: BallOptions): number => fieldsOf(BALL_FIELDS, changes);
export const wallFieldsOf = (changes: WallOptions): number => fieldsOf(WALL_FIELDS, changes);

/** A shape is set as a whole, so a change to a part of it is completed from the wall as it is. */
export function withWholeShape(changes: WallOptions, present: () => Wall): WallOptions {
  if (!(wallFieldsOf(toObject(changes, "wall")) & ENUMS.wall_fields.shape)) {
    return changes;
  }
  const given = Object.entries(changes).filter(([, value]) => (value as unknown) !== undefined);
  return { ...chosenFields(WALL_FIELDS, present(), ENUMS.wall_fields.shape), ...Object.fromEntries(given) };
}

export function makeBall(scratch: Scratch, ball: BallOptions, label = "ball"): number {
  return make(scratch, "ball_def", calls.carom_ball_defaults_sized, ball, label);
}

export function makeStrike(scratch: Scratch, strike: Strike): number {
  return make(scratch, "strike", calls.carom_strike_defaults_sized, strike, "strike");
}

export function makePoints(scratch: Scratch, points: readonly Readonly<Vec2>[], label: string): number {
  if (!Array.isArray(points)) {
    throw mismatch(label, "a list of points", points);
  }
  const address = scratch.reserve(POINT_BYTES * points.length);
  for (let index = 0; index < points.length; index++) {
    CONVERSIONS.pair.write(address + POINT_BYTES * index, points[index], `${label}[${index}]`, scratch);
  }
  return address;
}

export function readPoints(address: number, count: number): Vec2[] {
  return Array.from({ length: count }, (_, index) => CONVERSIONS.pair.read(address + POINT_BYTES * index));
}

export function makeWall(scratch: Scratch, wall: WallOptions): number {
  const { points = [], pivot, ...rest } = toObject(wall, "wall");
  const { inner } = STRUCTS.wall_def;
  const address = make(scratch, "wall_def", calls.carom_wall_defaults_sized, { ...rest, pivot }, "wall");
  heap.setWord(address + inner.points, makePoints(scratch, points, "wall.points"));
  heap.setWord(address + inner.pointCount, points.length);
  heap.view.setUint8(address + inner.hasPivot, Number(pivot !== undefined));
  return address;
}

export function readWall(address: number): Wall {
  const { inner } = STRUCTS.wall_def;
  const count = heap.word(address + inner.points) === 0 ? 0 : heap.word(address + inner.pointCount);
  return { ...read("wall_def", address), points: readPoints(heap.word(address + inner.points), count) };
}

/** The keys that each type of action has, besides `type` and `time`. */
const ACTION_KEYS: Record<keyof typeof ENUMS.action_type, string[]> = {
  add_ball: ["ball"],
  remove_ball: ["target"],
  set_ball: ["target", "ball"],
  add_wall: ["wall"],
  remove_wall: ["target"],
  set_wall: ["target", "wall"],
  set_gravity: ["gravity"],
  strike: ["target", "strike"],
  press: ["target"],
  release: ["target"],
  nudge: ["nudge"],
  clear_tilt: [],
};

function writeActionKey(scratch: Scratch, address: number, key: string, value: unknown): void {
  const { inner, fields } = STRUCTS.action;
  if (key === "target" && typeof value === "string") {
    heap.setWord(address + fields.name[0], scratch.text(value, "action.target"));
  } else if (key === "target") {
    heap.view.setBigInt64(address + fields.id[0], toId(value, "action.target"), true);
  } else if (key === "ball") {
    heap.setWord(address + inner.ball, makeBall(scratch, value as BallOptions));
    heap.setWord(address + inner.fields, ballFieldsOf(value as BallOptions));
  } else if (key === "wall") {
    heap.setWord(address + inner.wall, makeWall(scratch, value as WallOptions));
    heap.setWord(address + inner.fields, wallFieldsOf(value as WallOptions));
  } else if (key === "strike") {
    heap.setWord(address + inner.strike, makeStrike(scratch, value as Strike));
  } else {
    CONVERSIONS.pair.write(address + fields[key as "gravity" | "nudge"][0], value, `action.${key}`, scratch);
  }
}

export function makeAction(scratch: Scratch, action: Action | ScheduledAction): number {
  const { type, time, ...rest } = toObject(action, "action") as ScheduledAction & Record<string, unknown>;
  toEnum(ENUMS.action_type, type, "action.type");
  const keys = ACTION_KEYS[type];
  refuseKeys({ ...rest, ...Object.fromEntries(keys.map((key) => [key, undefined])) }, "action", ["type", ...keys]);
  const address = make(scratch, "action", calls.carom_action_defaults_sized, { type, time }, "action");
  for (const key of keys) {
    writeActionKey(scratch, address, key, (rest as Record<string, unknown>)[key]);
  }
  return address;
}

export function readAction(address: number): ScheduledAction {
  const { type, time, name, id, gravity, nudge } = read("action", address);
  const { inner } = STRUCTS.action;
  const fields = heap.word(address + inner.fields);
  const readers: Record<string, () => unknown> = {
    target: () => name ?? id,
    gravity: () => gravity,
    nudge: () => nudge,
    strike: () => read("strike", heap.word(address + inner.strike)),
    ball() {
      const ball = read("ball_def", heap.word(address + inner.ball));
      return type === "set_ball" ? chosenFields(BALL_FIELDS, ball, fields) : ball;
    },
    wall() {
      const wallAddress = heap.word(address + inner.wall);
      const { pivot, ...rest } = readWall(wallAddress);
      const wall = heap.view.getUint8(wallAddress + STRUCTS.wall_def.inner.hasPivot) ? { ...rest, pivot } : rest;
      return type === "set_wall" ? chosenFields(WALL_FIELDS, wall, fields) : wall;
    },
  };
  return {
    type,
    time,
    ...Object.fromEntries(ACTION_KEYS[type].map((key) => [key, readers[key]?.()])),
  } as ScheduledAction;
}
