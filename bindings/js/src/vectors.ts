// Vectors as frameworks write them, {x, y}, beside the lists that scenes have.
import type { Vector2, Vector3 } from "./types.js";

export const XY = ["x", "y"];
export const XYZ = ["x", "y", "z"];
export const WXYZ = ["w", "x", "y", "z"];

/** Getters count, as in Pixi's points, and so does any object that has a place, such as a sprite. */
export function hasAxes(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && "x" in value && "y" in value;
}

/** Another name for one item. It is not enumerable, so that the list still equals a plain one. */
function alias(index: number): PropertyDescriptor {
  return {
    get(this: number[]) {
      return this[index];
    },
    set(this: number[], value: number) {
      this[index] = value;
    },
  };
}

const [X, Y, Z] = [alias(0), alias(1), alias(2)];

export function vector2(x: number, y: number): Vector2 {
  return Object.defineProperty(Object.defineProperty([x, y], "x", X), "y", Y) as Vector2;
}

export function vector3(x: number, y: number, z: number): Vector3 {
  return Object.defineProperties([x, y, z], { x: X, y: Y, z: Z }) as Vector3;
}

/**
 * Whether a value of unknown meaning is a vector. A plain object with other keys is not, so that a ball written as
 * {x, y, radius} gets a message about its keys.
 */
export function looksLikeVector(value: unknown): value is Record<string, unknown> {
  if (!hasAxes(value) || Array.isArray(value)) {
    return false;
  }
  const prototype: unknown = Object.getPrototypeOf(value);
  const isPlain = prototype === null || Object.getPrototypeOf(prototype) === null;
  return !isPlain || Object.keys(value).every((key) => WXYZ.includes(key));
}
