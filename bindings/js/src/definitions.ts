// The structs that take more than a copy of their fields: balls, walls and settings, and changes to them.
import { calls, check, heap } from "./engine.js";
import { CaromError } from "./error.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { putPoints, readPointsOf } from "./points.js";
import { fieldsOfRoute, HINGE_KEYS, putHinge, putRoute, readHinge, readRoutes, ROUTE_KEYS } from "./routes.js";
import { make, makeAll, read, refuseIgnored, refuseKeys, toObject, write } from "./structs.js";
import type { BallOptions, Options, Settings, SpawnOptions, Strike, Wall, WallOptions } from "./types.js";
import { checkedShape, SHAPE_KEYS } from "./variants.js";

/** The keys of a wall that are no plain fields of its struct. */
const INDIRECT_KEYS = ["points", "isZone", ...ROUTE_KEYS, ...HINGE_KEYS];
const WALL_KEYS = [...Object.keys(STRUCTS.wall_def.fields), ...INDIRECT_KEYS];

/** The bits of the fields that can be set, by key. */
export const BALL_FIELDS: Record<string, number> = ENUMS.ball_fields;
export const WALL_FIELDS: Record<string, number> = {
  ...ENUMS.wall_fields,
  ...Object.fromEntries(SHAPE_KEYS.map((key) => [key, ENUMS.wall_fields.shape])),
  ...Object.fromEntries(ROUTE_KEYS.map((key) => [key, ENUMS.wall_fields.route])),
  ...Object.fromEntries(HINGE_KEYS.map((key) => [key, ENUMS.wall_fields.hinge])),
};

export function fieldsOf(bits: Record<string, number>, changes: object): number {
  return Object.entries(changes).reduce((all, [key, value]) => all | (value === undefined ? 0 : (bits[key] ?? 0)), 0);
}

export const wallFieldsOf = (changes: WallOptions): number => fieldsOf(WALL_FIELDS, changes) & ~fieldsOfRoute(changes);

/** As in a scene, a ball that is given no radius has the size and the mass of a preset table's. */
function writeUsualBall(world: number, address: number, given: { radius?: unknown } | undefined): void {
  calls.carom_ball_defaults(address);
  if (given?.radius === undefined) {
    calls.carom_fit_ball_to_table(world, address);
  }
}

/** A ball in the air may be over a rail. */
function checkOnTable(world: number, ball: number): void {
  const { position, height } = STRUCTS.ball_def.fields;
  if (heap.view.getFloat64(ball + height[0], true) === 0) {
    check(calls.carom_check_on_table(world, ball + position[0], 1));
  }
}

/** A record that a world returned has the mass that its density gives it. */
function checkOneMass(ball: BallOptions, label: string): void {
  if (ball.density) {
    refuseIgnored("ball_def", ball, label, ["mass"], "cannot be given beside density");
  }
}

export function makeNewBall(scratch: Scratch, world: number, ball: BallOptions): number {
  const address = make(scratch, "ball_def", (place) => writeUsualBall(world, place, ball), ball, "ball");
  checkOneMass(ball, "ball");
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
  balls.forEach((ball, index) => {
    checkOneMass(ball, `balls[${index}]`);
    checkOnTable(world, first + index * STRUCTS.ball_def.size);
  });
  return first;
}

/** The def and the bits of its fields that count. */
export function makeBallChange(scratch: Scratch, world: number, changes: BallOptions): [number, number] {
  refuseIgnored("ball_def", changes, "ball", ["state"], "cannot be changed once a ball is added");
  const address = make(scratch, "ball_def", calls.carom_ball_defaults, changes, "ball");
  checkOneMass(changes, "ball");
  if (changes.position !== undefined) {
    checkOnTable(world, address);
  }
  return [address, fieldsOf(BALL_FIELDS, changes)];
}

/** What `like` cannot give to spawned balls. */
const OWN_TO_EACH = "position velocity radius mass name angle orientation state height verticalSpeed".split(" ");

export function makeSpawn(scratch: Scratch, world: number, options: SpawnOptions): number {
  const { like = {}, ...rest } = toObject(options, "options");
  refuseIgnored("ball_def", like, "options.like", OWN_TO_EACH, "is not shared by spawned balls");
  const model = make(scratch, "ball_def", calls.carom_ball_defaults, like, "options.like");
  if (like.density && rest.mass !== undefined) {
    throw new CaromError("invalid", "options.mass cannot be given beside options.like.density");
  }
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

export function makeWall(scratch: Scratch, wall: WallOptions, label = "wall"): number {
  const { points = [], pivot } = toObject(wall, label);
  const plain = Object.fromEntries(Object.entries(wall).filter(([key]) => !INDIRECT_KEYS.includes(key)));
  const address = make(scratch, "wall_def", calls.carom_wall_defaults, { ...plain, pivot }, label);
  putPoints(scratch, "wall_def", address, points, `${label}.points`);
  heap.view.setUint8(address + STRUCTS.wall_def.inner.hasPivot, Number(pivot !== undefined));
  putRoute(scratch, address, wall, label);
  putHinge(scratch, address, wall);
  return address;
}

/** `isNew` is false for a change, which need not touch the shape. */
export function makeCheckedWall(scratch: Scratch, wall: WallOptions, isNew: boolean): number {
  const { part = "none" } = toObject(wall, "wall");
  if (isNew && part !== "none") {
    throw new CaromError("invalid", `wall.part cannot be given; use addPart() for a ${part}`);
  }
  if (isNew && wall.ramp) {
    throw new CaromError("invalid", "wall.ramp cannot be given; use addRamp()");
  }
  if (isNew && wall.isZone) {
    throw new CaromError("invalid", "wall.isZone cannot be given; use addZone()");
  }
  if (!isNew) {
    refuseIgnored("wall_def", wall, "wall", ["part", "ramp", "isZone"], "cannot be changed once a wall is added");
  }
  // First, so that a misspelt key is not reported as a missing one.
  refuseKeys(wall, "wall", WALL_KEYS);
  return makeWall(scratch, isNew || wallFieldsOf(wall) & ENUMS.wall_fields.shape ? checkedShape(wall) : wall);
}

export function readWall(address: number): Wall {
  return {
    ...read("wall_def", address),
    points: readPointsOf("wall_def", address),
    ...readRoutes(address),
    ...readHinge(address),
    isZone: heap.word(address + STRUCTS.wall_def.inner.zone) !== 0,
  };
}
