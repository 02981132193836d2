// What an edit of the viewer adds, as an entry of a scene's text.
import { ENUMS } from "../../../bindings/js/src/generated/abi.js";
import type { Tree } from "./archive.js";

export type Pair = [number, number];

/** An edit as a record has it: what is missing has its default. */
export interface SetupEdit {
  type?: number;
  id?: number;
  fields?: number;
  gravity?: Pair;
  ball?: Tree;
  wall?: Tree;
  has_zone?: number;
  zone?: Tree;
  corners?: unknown[];
  route?: Tree;
  tether?: Tree;
}

const DIGITS = 9;

/** A record has some numbers, such as minus zero, as text. */
export function tidy(value: unknown = 0): number {
  return Number(Number(value).toPrecision(DIGITS)) + 0;
}

export function pair(value: unknown = [0, 0]): Pair {
  return (value as Pair).map(tidy) as Pair;
}

export function ballEntry({ position, velocity, radius = 1, mass = 1 }: Tree): Tree {
  const moves = pair(velocity).some((part) => part !== 0);
  return {
    position: pair(position),
    ...(moves && { velocity: pair(velocity) }),
    radius: tidy(radius),
    mass: tidy(mass),
  };
}

export function wallEntry(wall: Tree): Tree {
  const degrees = (angle: unknown): number => tidy((Number(angle ?? 0) * 180) / Math.PI);
  const round = { center: pair(wall.center), radius: tidy(wall.radius) };
  const thickness = wall.thickness ? { thickness: tidy(wall.thickness) } : {};
  if (wall.shape === ENUMS.wall_shape.circle) {
    return { type: "circle", ...round };
  }
  return wall.shape === ENUMS.wall_shape.arc
    ? { type: "arc", ...round, from_deg: degrees(wall.from_angle), to_deg: degrees(wall.to_angle), ...thickness }
    : { type: "segment", from: pair(wall.from), to: pair(wall.to), ...thickness };
}

export function zoneEntry({ wall = {}, zone = {}, corners }: SetupEdit): Tree {
  const points = corners?.flatMap((x, i) => (i % 2 ? [] : [pair([x, corners[i + 1]])]));
  return { ...(points ? { points } : { center: pair(wall.center), radius: tidy(wall.radius) }), drag: tidy(zone.drag) };
}

export function attractorEntry({ wall = {}, zone = {} }: SetupEdit): Tree {
  const range = zone.endless ? {} : { range: tidy(wall.radius) };
  return { center: pair(wall.center), strength: tidy(zone.strength), ...range };
}

export function tetherEntry({ ball, other, anchor, length }: Tree): Tree {
  return { ball, ...(other === undefined ? { anchor: pair(anchor) } : { other }), length: tidy(length) };
}

export function targetOfRoute({ target, arrival, speed }: Tree): Tree {
  return { offset: pair(target), time: tidy(arrival), ...(Number(speed) > 0 && { max_speed: tidy(speed) }) };
}
