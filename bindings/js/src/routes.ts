// How a wall moves by itself, on a route or about a hinge: the keys of a scene, to and from the structs.
import { calls, heap } from "./engine.js";
import { CaromError } from "./error.js";
import { toNumber, toPair } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { putPoints, readPointsOf } from "./points.js";
import { isSet, make, needKeys, read, refuseKeys, toObject } from "./structs.js";
import type { Hinge, Routes, WallOptions } from "./types.js";

export const ROUTE_KEYS = ["oscillate", "path", "target"] as const;
export const HINGE_KEYS = ["inertia", "damping", "minAngle", "maxAngle"] as const;

/** The arrival of a wall that goes to its target at its top speed. */
const LONG_AGO = -1e30;

const { inner } = STRUCTS.wall_def;

function checkKeys(route: unknown, label: string, needed: string[], optional: string[]): void {
  refuseKeys(toObject(route, label), label, [...needed, ...optional]);
  needKeys(route as object, label, needed);
}

function makeRoute(scratch: Scratch, { oscillate, path, target, offset }: WallOptions, label: string): number {
  const fill = (fields: object): number => make(scratch, "route", calls.carom_route_defaults, fields, label);
  if (isSet(oscillate)) {
    checkKeys(oscillate, label, ["amplitude", "frequency"], ["delay", "origin"]);
    return fill({ ...oscillate, type: "oscillate", origin: oscillate.origin ?? offset });
  }
  if (isSet(path)) {
    checkKeys(path, label, ["points", "speed"], ["delay", "origin"]);
    const address = fill({ type: "loop", speed: path.speed, delay: path.delay, origin: path.origin ?? offset });
    putPoints(scratch, "route", address, path.points, `${label}.points`);
    return address;
  }
  checkKeys(target, label, ["offset"], ["time", "maxSpeed"]);
  const arrival = toNumber(target?.time ?? LONG_AGO, `${label}.time`);
  const speed = toNumber(target?.maxSpeed ?? 0, `${label}.maxSpeed`);
  if (arrival === LONG_AGO && speed === 0) {
    throw new CaromError("invalid", `${label} needs a time, a maxSpeed or both`);
  }
  return fill({ type: "target", target: toPair(target?.offset, `${label}.offset`), arrival, speed });
}

export function putRoute(scratch: Scratch, address: number, wall: WallOptions, label: string): void {
  const [key, second] = ROUTE_KEYS.filter((name) => isSet(wall[name]));
  // A record that a world returned has every route, and the velocity that its own gives it.
  const isRecord = ROUTE_KEYS.every((name) => wall[name] !== undefined);
  const rival = second ?? (wall.velocity === undefined || isRecord ? undefined : "velocity");
  if (key && rival) {
    throw new CaromError("invalid", `${label} has both ${key} and ${rival}; give one`);
  }
  heap.setWord(address + inner.route, key ? makeRoute(scratch, wall, `${label}.${key}`) : 0);
}

/** The bits of the fields that a change's route decides. */
export function fieldsOfRoute({ oscillate, path, target }: WallOptions): number {
  const { offset, velocity } = ENUMS.wall_fields;
  return (oscillate ?? path) ? offset | velocity : target ? velocity : 0;
}

export function readRoutes(wall: number): Routes {
  const address = heap.word(wall + inner.route);
  const none = { oscillate: null, path: null, target: null };
  if (address === 0) {
    return none;
  }
  const { type, origin, amplitude, frequency, speed, delay, target, arrival } = read("route", address);
  switch (type) {
    case "oscillate":
      return { ...none, oscillate: { amplitude, frequency, delay, origin } };
    case "loop":
      return { ...none, path: { points: readPointsOf("route", address), speed, delay, origin } };
    case "target":
      return { ...none, target: { offset: target, time: arrival === LONG_AGO ? null : arrival, maxSpeed: speed } };
  }
}

export function putHinge(scratch: Scratch, address: number, wall: WallOptions): void {
  const [inertia, damping, minAngle, maxAngle] = HINGE_KEYS.map((key) => wall[key] ?? undefined);
  if (inertia === undefined) {
    const stray = HINGE_KEYS.find((key) => (wall.inertia === null ? wall[key] : wall[key] !== undefined));
    if (stray) {
      throw new CaromError("invalid", `wall.${stray} belongs to a hinge, so it needs inertia beside it`);
    }
    return;
  }
  if ((minAngle === undefined) !== (maxAngle === undefined)) {
    throw new CaromError("invalid", "wall needs both minAngle and maxAngle, or neither");
  }
  const hinge = make(scratch, "hinge", calls.carom_hinge_defaults, { inertia, damping, minAngle, maxAngle }, "wall");
  heap.view.setUint8(hinge + STRUCTS.hinge.inner.hasStops, Number(minAngle !== undefined));
  heap.setWord(address + inner.hinge, hinge);
}

export function readHinge(wall: number): Hinge {
  const address = heap.word(wall + inner.hinge);
  if (address === 0) {
    return { inertia: null, damping: 0, minAngle: null, maxAngle: null };
  }
  const hasStops = heap.view.getUint8(address + STRUCTS.hinge.inner.hasStops);
  return { ...read("hinge", address), ...(hasStops ? {} : { minAngle: null, maxAngle: null }) };
}

/** The engine sets a hinge as a whole, so a change with no `inertia` gets the rest from the wall. */
export function withWholeHinge(changes: WallOptions, present: () => Hinge): WallOptions {
  const missing = HINGE_KEYS.filter((key) => changes[key] === undefined);
  if (changes.inertia !== undefined || missing.length === HINGE_KEYS.length) {
    return changes;
  }
  const old = present();
  return { ...changes, ...Object.fromEntries(missing.map((key) => [key, old[key]])) };
}
