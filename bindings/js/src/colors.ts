// Colours as text and as numbers. The engine holds 0xAARRGGBB, with 0 for none.
import { mismatch } from "./error.js";

const WHITE = 0xffffff;
const OPAQUE = 0xff000000;

/** @internal A number with no alpha is opaque, as in Phaser, Pixi and three.js. */
export function packColor(color: unknown, name: string): number {
  if (typeof color === "number" && color >>> 0 === color) {
    return color <= WHITE ? OPAQUE + color : color;
  }
  const parts = typeof color === "string" ? /^#([\da-f]{6})([\da-f]{2})?$/i.exec(color) : null;
  if (!parts && color !== null) {
    throw mismatch(name, '"#rrggbb", "#rrggbbaa", 0xRRGGBB or 0xAARRGGBB', color);
  }
  return parts ? parseInt(`${parts[2] ?? "ff"}${parts[1]}`, 16) : 0;
}

/** @internal */
export function colorText(packed: number): string | null {
  const digits = packed.toString(16).padStart(8, "0");
  return packed === 0 ? null : `#${digits.slice(2)}${digits.startsWith("ff") ? "" : digits.slice(0, 2)}`;
}

/** A colour as 0xRRGGBB, without its alpha. No colour gives `fallback`. */
export function colorNumber(color: string | number | null, fallback = WHITE): number {
  return color === null ? fallback : packColor(color, "color") & WHITE;
}
