// The structs that take more than a copy of their fields: balls, walls, settings and actions, and changes to them.
import { calls, check, heap } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { CONVERSIONS, toEnum, toId } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { make, makeAll, read, refuseIgnored, refuseKeys, toObject, write } from "./structs.js";
import type {
  Action,
  BallOptions,
  Options,
  ScheduledAction,
  Settings,
  SpawnOptions,
  Strike,
  Vec2Like,
  Vector2,
  Wall,
  WallOptions,
} from "./types.js";
import { checkedShape, SHAPE_KEYS } from "./variants.js";

const POINT_BYTES = 16;
const WALL_KEYS = [...Object.keys(STRUCTS.wall_def.fields), "points"];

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

export const wallFieldsOf = (changes: WallOptions): number => fieldsOf(WALL_FIELDS, changes);

/** As in a scene, a ball that is given no radius has the size and the mass of a preset table's. */
function writeUsualBall(world: number, address: number, given: { radius?: unknown } | undefined): void {
  calls.carom_ball_defaults(address);
  if (given?.radius === undefined) {
    calls.carom_fit_ball_to_table(world, address);
  }
}

function checkOnTable(world: number, ball: number): void {
  check(calls.carom_check_on_table(world, ball + STRUCTS.ball_def.fields.position[0], 1));
}

export function makeNewBall(scratch: Scratch, world: number, ball: BallOptions): number {
  const address = make(scratch, "ball_def", (place) => writeUsualBall(world, place, ball), ball, "ball");
  checkOnTable(world, address);
  return address;
}

export function makeNewBalls(scratch: Scratch, world: number, balls: readonly BallOptions[]): number {
  const first = makeAll(
    scratch,
    "ball_def",
    (place, index) => writeUsualBall(world, place, balls[index]),
    balls,
    "balls",
  );
  balls.forEach((_, index) => checkOnTable(world, first + index * STRUCTS.ball_def.size));
  return first;
}

/** The def and the bits of its fields that count. */
export function makeBallChange(scratch: Scratch, world: number, changes: BallOptions): [number, number] {
  refuseIgnored("ball_def", changes, "ball", ["state"], "cannot be changed once a ball is added");
  const address = make(scratch, "ball_def", calls.carom_ball_defaults, changes, "ball");
  if (changes.position !== undefined) {
    checkOnTable(world, address);
  }
  return [address, fieldsOf(BALL_FIELDS, changes)];
}

/** What `like` cannot give to spawned balls. */
const OWN_TO_EACH = "position velocity radius mass name angle orientation state".split(" ");

export function makeSpawn(scratch: Scratch, world: number, options: SpawnOptions): number {
  const { like = {}, ...rest } = toObject(options, "options");
  refuseIgnored("ball_def", like, "options.like", OWN_TO_EACH, "is not shared by spawned balls");
  const model = make(scratch, "ball_def", calls.carom_ball_defaults, like, "options.like");
  const usual = scratch.reserve(STRUCTS.ball_def.size);
  writeUsualBall(world, usual, rest);
  const { radius: usualRadius, mass: usualMass } = read("ball_def", usual);
  const { radius = usualRadius, mass = usualMass } = rest;
  const address = make(scratch, "spawn_def", calls.carom_spawn_defaults, { ...rest, radius, mass }, "options");
  heap.setWord(address + STRUCTS.spawn_def.inner.like, model);
  return address;
}

/** As in a scene, corners make a box of an open plane. `present` fills in the settings that are not given. */
export function makeSettings(scratch: Scratch, present: (address: number) => void, given: Options<Settings>): number {
  const address = make(scratch, "world_def", present, given, "settings");
  if (given.bounds === "open") {
    refuseIgnored("world_def", given, "settings", ["boundsMin", "boundsMax"], 'does not apply to "open" bounds');
  } else if ((given.boundsMin ?? given.boundsMax) && read("world_def", address).bounds === "open") {
    write(scratch, "world_def", address, { bounds: "box" }, "settings");
  }
  return address;
}

export function makeStrike(scratch: Scratch, strike: Strike): number {
  return make(scratch, "strike", calls.carom_strike_defaults, strike, "strike");
}

export function makePoints(scratch: Scratch, points: readonly Vec2Like[], label: string): number {
  if (!Array.isArray(points)) {
    throw mismatch(label, "a list of points", points);
  }
  const address = scratch.reserve(POINT_BYTES * points.length);
  for (let index = 0; index < points.length; index++) {
    CONVERSIONS.pair.write(address + POINT_BYTES * index, points[index], `${label}[${index}]`, scratch);
  }
  return address;
}

export function readPoints(address: number, count: number): Vector2[] {
  return Array.from({ length: count }, (_, index) => CONVERSIONS.pair.read(address + POINT_BYTES * index));
}

export function makeWall(scratch: Scratch, wall: WallOptions): number {
  const { points = [], pivot, ...rest } = toObject(wall, "wall");
  const { inner } = STRUCTS.wall_def;
  const address = make(scratch, "wall_def", calls.carom_wall_defaults, { ...rest, pivot }, "wall");
  heap.setWord(address + inner.points, makePoints(scratch, points, "wall.points"));
  heap.setWord(address + inner.pointCount, points.length);
  heap.view.setUint8(address + inner.hasPivot, Number(pivot !== undefined));
  return address;
}

/** `isNew` is false for a change, which need not touch the shape. */
export function makeCheckedWall(scratch: Scratch, wall: WallOptions, isNew: boolean): number {
  const { part = "none" } = toObject(wall, "wall");
  if (isNew && part !== "none") {
    throw new CaromError("invalid", `wall.part cannot be given; use addPart() for a ${part}`);
  }
  if (!isNew) {
    refuseIgnored("wall_def", wall, "wall", ["part"], "cannot be changed once a wall is added");
  }
  // First, so that a misspelt key is not reported as a missing one.
  refuseKeys(wall, "wall", WALL_KEYS);
  return makeWall(scratch, isNew || wallFieldsOf(wall) & ENUMS.wall_fields.shape ? checkedShape(wall) : wall);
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

function writeActionKey(
  scratch: Scratch,
  world: number,
  address: number,
  isNew: boolean,
  key: string,
  value: unknown,
): void {
  const { inner, fields } = STRUCTS.action;
  if (key === "target" && typeof value === "string") {
    heap.setWord(address + fields.name[0], scratch.text(value, "action.target"));
  } else if (key === "target") {
    heap.view.setBigInt64(address + fields.id[0], toId(value, "action.target"), true);
  } else if (key === "ball") {
    const given = value as BallOptions;
    const [ball, bits] = isNew ? [makeNewBall(scratch, world, given), 0] : makeBallChange(scratch, world, given);
    heap.setWord(address + inner.ball, ball);
    heap.setWord(address + inner.fields, bits);
  } else if (key === "wall") {
    heap.setWord(address + inner.wall, makeCheckedWall(scratch, value as WallOptions, isNew));
    heap.setWord(address + inner.fields, isNew ? 0 : wallFieldsOf(value as WallOptions));
  } else if (key === "strike") {
    heap.setWord(address + inner.strike, makeStrike(scratch, value as Strike));
  } else {
    CONVERSIONS.pair.write(address + fields[key as "gravity" | "nudge"][0], value, `action.${key}`, scratch);
  }
}

export function makeAction(scratch: Scratch, world: number, action: Action | ScheduledAction): number {
  const { type, time, ...rest } = toObject(action, "action") as ScheduledAction & Record<string, unknown>;
  toEnum(ENUMS.action_type, type, "action.type");
  const keys = ACTION_KEYS[type];
  refuseKeys(rest, "action", ["type", ...keys]);
  const address = make(scratch, "action", calls.carom_action_defaults, { type, time }, "action");
  for (const key of keys) {
    writeActionKey(scratch, world, address, type.startsWith("add"), key, (rest as Record<string, unknown>)[key]);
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
