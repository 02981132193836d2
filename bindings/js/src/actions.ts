// Actions, to and from their struct.
import {
  BALL_FIELDS,
  makeBallChange,
  makeCheckedWall,
  makeNewBall,
  makeStrike,
  readWall,
  WALL_FIELDS,
  wallFieldsOf,
} from "./definitions.js";
import { calls, heap } from "./engine.js";
import { CaromError } from "./error.js";
import { CONVERSIONS, toEnum, toId } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { inspect, make, read, refuseKeys, toObject, write } from "./structs.js";
import { makeNewTether, makeTetherChange, readTether } from "./tethers.js";
import type * as Types from "./types.js";
import { asZone, EFFECTS, makeNewZone, makeZoneChange, readIfZone, readZone } from "./zones.js";

type EngineType = keyof typeof ENUMS.action_type;

/** The keys that each type of action has, besides `type` and `time`. */
const ACTION_KEYS: Record<Types.Action["type"] | EngineType, string[]> = {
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
  add_tether: ["tether"],
  remove_tether: ["target"],
  set_tether: ["target", "tether"],
  add_zone: ["zone"],
  remove_zone: ["target"],
  set_zone: ["target", "zone"],
  add_attractor: ["attractor"],
  remove_attractor: ["target"],
  set_attractor: ["target", "attractor"],
};

/** To the engine, zones and attractors are walls. */
const asEngineWord = (word: string): string => word.replace(/zone|attractor/, "wall");

const ENGINE_TYPES = Object.fromEntries(
  Object.keys(ACTION_KEYS).map((type) => [type, ENUMS.action_type[asEngineWord(type) as EngineType]]),
);
const ZONE_FIELDS = { ...WALL_FIELDS, ...Object.fromEntries(EFFECTS.map((key) => [key, ENUMS.wall_fields.zone])) };
const { inner, fields: layout } = STRUCTS.action;

/** The zone as the last waiting action to set a field by this time leaves it, or else as it is now. */
export function zoneAt(world: number, target: Types.Target, time: number | undefined, bit: number): Types.Zone {
  const isName = typeof target === "string";
  const id = isName
    ? heap.borrow((scratch) => calls.carom_find_wall(world, scratch.text(target, "zone")))
    : toId(target, "zone");
  const present = heap.borrow((scratch) => {
    const address = scratch.reserve(STRUCTS.wall_def.size);
    return calls.carom_get_wall(world, id, address) === ENUMS.status.ok ? readIfZone(address) : null;
  });
  const name = isName ? target : present?.name;
  const leftBy = (address: number): Types.Zone | null => {
    const [action, wall] = [read("action", address), heap.word(address + inner.wall)];
    if (wall === 0 || action.time > (time ?? -Infinity)) {
      return null;
    }
    if (action.type === "add_wall") {
      return name && read("wall_def", wall).name === name ? readIfZone(wall) : null;
    }
    const isOurs = action.name === null ? action.id === Number(id) : action.name === name;
    return isOurs && heap.word(address + inner.fields) & bit ? readZone(wall) : null;
  };
  for (let index = time === undefined ? 0 : calls.carom_action_count(world); index-- > 0;) {
    const zone = inspect("action", (result) => calls.carom_get_action(world, index, result), leftBy);
    if (zone) {
      return zone;
    }
  }
  if (!present) {
    throw new CaromError("not_found", `there is no zone or attractor ${JSON.stringify(target)}`);
  }
  return present;
}

/** The struct of an action names the balls of a new tether itself. */
function makeTetherFor(scratch: Scratch, action: number, tether: Types.TetherOptions): number {
  const address = makeNewTether(scratch, tether, (ball) => (typeof ball === "string" ? null : ball));
  const [name, otherName] = [tether.ball, tether.other].map((ball) => (typeof ball === "string" ? ball : null));
  write(scratch, "action", action, { name, otherName }, "action");
  return address;
}

/** The def of what an action adds or sets, and the bits of its fields that count. */
function makeSubject(scratch: Scratch, world: number, address: number, action: Types.Action, time?: number): number[] {
  const changeZone = (target: Types.Target, changes: Types.ZoneOptions): number[] =>
    makeZoneChange(scratch, world, changes, (bit) => zoneAt(world, target, time, bit));
  switch (action.type) {
    case "add_ball":
      return [makeNewBall(scratch, world, action.ball)];
    case "set_ball":
      return makeBallChange(scratch, world, action.ball);
    case "add_wall":
      return [makeCheckedWall(scratch, action.wall, true)];
    case "set_wall":
      return [makeCheckedWall(scratch, action.wall, false), wallFieldsOf(action.wall)];
    case "add_zone":
      return [makeNewZone(scratch, world, action.zone)];
    case "set_zone":
      return changeZone(action.target, action.zone);
    case "add_attractor":
      return [makeNewZone(scratch, world, asZone(action.attractor, true))];
    case "set_attractor":
      return changeZone(action.target, asZone(action.attractor, false));
    case "add_tether":
      return [makeTetherFor(scratch, address, action.tether)];
    case "set_tether":
      return makeTetherChange(scratch, action.tether);
    case "strike":
      return [makeStrike(scratch, action.strike)];
    default:
      return [];
  }
}

/** `isScheduled` is false for an action that is carried out at once, whatever its time. */
export function makeAction(scratch: Scratch, world: number, action: Types.Action, isScheduled = false): number {
  const { type, time, ...rest } = toObject(action, "action") as Types.ScheduledAction;
  toEnum(ENGINE_TYPES, type, "action.type");
  refuseKeys(rest, "action", ["type", ...ACTION_KEYS[type]]);
  const address = make(scratch, "action", calls.carom_action_defaults, { type: asEngineWord(type), time }, "action");
  for (const key of ACTION_KEYS[type]) {
    const value = (rest as Record<string, unknown>)[key];
    if (key === "target" && typeof value === "string") {
      heap.setWord(address + layout.name[0], scratch.text(value, "action.target"));
    } else if (key === "target") {
      heap.view.setBigInt64(address + layout.id[0], toId(value, "action.target"), true);
    } else if (key === "gravity" || key === "nudge") {
      CONVERSIONS.pair.write(address + layout[key][0], value, `action.${key}`, scratch);
    } else {
      const [def = 0, bits = 0] = makeSubject(scratch, world, address, action, isScheduled ? time : undefined);
      heap.setWord(address + inner[asEngineWord(key) as keyof typeof inner], def);
      heap.setWord(address + inner.fields, bits);
    }
  }
  return address;
}

export function readAction(address: number): Types.ScheduledAction {
  const { type: engineType, time, name, otherName, id, gravity, nudge } = read("action", address);
  const wall = heap.word(address + inner.wall);
  const isOfZone = wall !== 0 && heap.word(wall + STRUCTS.wall_def.inner.zone) !== 0;
  const type = (isOfZone ? engineType.replace("wall", "zone") : engineType) as Types.Action["type"];
  const fields = heap.word(address + inner.fields);
  const chosen = (bits: Record<string, number>, whole: object): object =>
    Object.fromEntries(Object.entries(whole).filter(([key]) => type.startsWith("add") || (bits[key] ?? 0) & fields));
  const asGiven = ({ pivot, ...rest }: Types.Wall | Types.Zone): object =>
    heap.view.getUint8(wall + STRUCTS.wall_def.inner.hasPivot) ? { ...rest, pivot } : rest;
  const readers: Record<string, () => unknown> = {
    target: () => name ?? id,
    gravity: () => gravity,
    nudge: () => nudge,
    strike: () => read("strike", heap.word(address + inner.strike)),
    ball: () => chosen(BALL_FIELDS, read("ball_def", heap.word(address + inner.ball))),
    wall: () => chosen(WALL_FIELDS, asGiven(readWall(wall))),
    zone: () => chosen(ZONE_FIELDS, asGiven(readZone(wall))),
    tether() {
      const tether = readTether(heap.word(address + inner.tether));
      const ends = { ball: name ?? tether.ball, ...(otherName === null ? {} : { other: otherName, anchor: null }) };
      return chosen(ENUMS.tether_fields, { ...tether, ...ends });
    },
  };
  return {
    type,
    time,
    ...Object.fromEntries(ACTION_KEYS[type].map((key) => [key, readers[key]?.()])),
  } as Types.ScheduledAction;
}
