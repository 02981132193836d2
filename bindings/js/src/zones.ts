// Zones and attractors, to and from their structs. To the engine each is a wall that has a `zone`.
import { makeWall, readWall, wallFieldsOf } from "./definitions.js";
import { calls, heap } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { toPair } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { ROUTE_KEYS } from "./routes.js";
import { givenKeys, isSet, make, needKeys, read, refuseKeys, toObject } from "./structs.js";
import type { Attractor, AttractorChanges, WallOptions, Zone, ZoneOptions } from "./types.js";

const OF_ANY_THING = ["name", "color", "userData", "layers", "collidesWith", "offset"];
const OF_ANY_WALL = [
  ...OF_ANY_THING,
  "sensor",
  "pocket",
  "pivot",
  "angle",
  "velocity",
  "elevation",
  "height",
  ...ROUTE_KEYS,
];
const OUTLINE = ["points", "center", "radius"];
export const EFFECTS = Object.keys(STRUCTS.zone.fields).filter((key) => key !== "endless");
const ZONE_KEYS = [...OUTLINE, ...EFFECTS, ...OF_ANY_WALL];
const ATTRACTOR_KEYS = ["center", "strength", "range", ...OF_ANY_THING];

/** The radius that stands for none, in an attractor that reaches everywhere. */
const LEAST_RADIUS = 1e-30;

function pick<Whole extends object>(whole: Whole, keys: string[]): Partial<Whole> {
  const entries = Object.entries(whole).filter(([key, value]) => value !== undefined && keys.includes(key));
  return Object.fromEntries(entries) as Partial<Whole>;
}

/** An attractor is a disc whose radius is its range. */
export function asZone<Data>(attractor: AttractorChanges<Data>, isNew: boolean): ZoneOptions<Data> {
  refuseKeys(toObject(attractor, "attractor"), "attractor", ATTRACTOR_KEYS);
  needKeys(attractor, "attractor", isNew ? ["center", "strength"] : []);
  const { range = isNew ? null : undefined, ...rest } = attractor;
  if (isSet(range) && !(typeof range === "number" && range > 0)) {
    throw mismatch("attractor.range", "a positive number or null", range);
  }
  return { ...rest, radius: range };
}

export function asAttractor<Data>(zone: Zone<Data>): Attractor<Data> {
  if (zone.points) {
    throw new CaromError("not_found", "that zone is a polygon, not an attractor");
  }
  return { ...pick(zone, ATTRACTOR_KEYS), range: zone.radius } as Attractor<Data>;
}

const isEndless = ({ points, radius }: ZoneOptions): boolean => !isSet(points) && radius === null;

export function onlyAttracts(zone: Zone): boolean {
  const { acceleration, drag, airDrag, slideFriction, rollFriction, portal, sensor, pocket, maxSpeed } = zone;
  const replaces = (drag ?? airDrag ?? slideFriction ?? rollFriction ?? portal) !== null;
  const doesMore = replaces || sensor || pocket || maxSpeed > 0 || acceleration.some(Boolean);
  return isEndless(zone) || (zone.strength !== 0 && !doesMore);
}

/** The keys of the wall that is a zone's edge. */
function shapeOf({ points, center, radius }: ZoneOptions): WallOptions {
  if (!isSet(points)) {
    if (!isSet(center) || radius === undefined) {
      throw new CaromError("invalid", "zone needs points, or center and radius");
    }
    return { shape: "circle", center, radius: radius ?? LEAST_RADIUS };
  }
  if (isSet(center ?? radius)) {
    throw new CaromError("invalid", "zone needs points, or center and radius, not both");
  }
  const corners = Array.isArray(points) ? points.map((point, index) => toPair(point, `zone.points[${index}]`)) : [];
  const repeatsFirst = corners.length > 1 && String(corners[0]) === String(corners.at(-1));
  return { shape: "chain", points: repeatsFirst ? corners.slice(0, -1) : points, closed: true };
}

function checkKeys(scratch: Scratch, world: number, zone: ZoneOptions): void {
  refuseKeys(toObject(zone, "zone"), "zone", ZONE_KEYS);
  // As in a scene, a friction that could have no effect is refused.
  const key = (["slideFriction", "rollFriction"] as const).find((name) => isSet(zone[name]));
  const { ok } = ENUMS.status;
  if (
    key &&
    calls.carom_get_table(world, scratch.reserve(STRUCTS.table_def.size)) !== ok &&
    calls.carom_get_playfield(world, scratch.reserve(STRUCTS.playfield_def.size)) !== ok
  ) {
    throw new CaromError("invalid", `zone.${key} needs a table or a playfield; call setTable() first, or use drag`);
  }
}

function putEffects(scratch: Scratch, address: number, zone: ZoneOptions, endless: boolean): void {
  const effects = make(scratch, "zone", calls.carom_zone_defaults, { ...pick(zone, EFFECTS), endless }, "zone");
  heap.setWord(address + STRUCTS.wall_def.inner.zone, effects);
}

export function makeNewZone(scratch: Scratch, world: number, zone: ZoneOptions): number {
  checkKeys(scratch, world, zone);
  const address = makeWall(scratch, { ...(pick(zone, OF_ANY_WALL) as WallOptions), ...shapeOf(zone) }, "zone");
  putEffects(scratch, address, zone, isEndless(zone));
  if (isEndless(zone) && zone.strength === undefined) {
    throw new CaromError("invalid", "zone needs a radius, unless it is an attractor and has a strength");
  }
  if (zone.maxSpeed && zone.pocket === undefined) {
    const meaning = "that of the fastest ball that a pocket takes";
    throw new CaromError("invalid", `zone.maxSpeed is ${meaning}, so it needs pocket: true`);
  }
  return address;
}

/**
 * The def and the bits of its fields that count. The engine sets a shape and the effects each as a whole, so the rest
 * of them comes from `before`, which gives a zone in which the field of this bit is as it will be.
 */
export function makeZoneChange(
  scratch: Scratch,
  world: number,
  changes: ZoneOptions,
  before: (bit: number) => Zone,
): [number, number] {
  checkKeys(scratch, world, changes);
  const old = before(ENUMS.wall_fields.zone);
  let outline = pick(changes, OUTLINE);
  const reshapes = Object.keys(outline).length > 0;
  if (reshapes && !isSet(outline.points) && (outline.center === undefined || outline.radius === undefined)) {
    const { points, center, radius } = before(ENUMS.wall_fields.shape);
    outline = points ? outline : { center, radius: isEndless(old) ? null : radius, ...outline };
  }
  const wall = { ...(pick(changes, OF_ANY_WALL) as WallOptions), ...(reshapes ? shapeOf(outline) : {}) };
  const endless = isEndless(reshapes ? outline : old);
  const address = makeWall(scratch, wall, "zone");
  putEffects(scratch, address, { ...old, ...pick(changes, EFFECTS) }, endless);
  const changesEffects = endless !== isEndless(old) || givenKeys(changes).some((key) => EFFECTS.includes(key));
  return [address, wallFieldsOf(wall) | (changesEffects ? ENUMS.wall_fields.zone : 0)];
}

/** A def with no `zone`, as of an action that sets only a shape, has no effects. */
export function readZone(address: number): Zone {
  const wall = readWall(address);
  const { endless, ...effects } = heap.borrow((scratch) => {
    const own = heap.word(address + STRUCTS.wall_def.inner.zone);
    return read("zone", own || make(scratch, "zone", calls.carom_zone_defaults, {}, "zone"));
  });
  const outline =
    wall.shape === "chain"
      ? { points: wall.points, center: null, radius: null }
      : { points: null, center: wall.center, radius: endless ? null : wall.radius };
  return { ...outline, ...effects, ...pick(wall, OF_ANY_WALL) } as Zone;
}

/** Null if the wall is no zone. */
export function readIfZone(address: number): Zone | null {
  return heap.word(address + STRUCTS.wall_def.inner.zone) === 0 ? null : readZone(address);
}
