// An asynchronous call may have to wait for a module, and its caller may change the arguments meanwhile.
import { looksLikeVector, WXYZ } from "./vectors.js";

/** Deeper than any valid argument. */
const MOST_LEVELS = 64;

/** A deep copy of objects, lists and bytes. Unlike structuredClone() it takes proxies, and leaves faults to be named. */
export function capture<Value>(value: Value, copies = new Map<object, unknown>(), level = 0): Value {
  if (typeof value !== "object" || value === null || level > MOST_LEVELS) {
    return value;
  }
  if (looksLikeVector(value)) {
    return Object.fromEntries(WXYZ.filter((axis) => axis in value).map((axis) => [axis, value[axis]])) as Value;
  }
  const tag = Object.prototype.toString.call(value);
  if (ArrayBuffer.isView(value) || tag === "[object ArrayBuffer]") {
    return structuredClone(value);
  }
  if (!copies.has(value) && (Array.isArray(value) || tag === "[object Object]")) {
    // With no prototype, "__proto__" is a key like any other.
    const copy = (Array.isArray(value) ? new Array(value.length) : Object.create(null)) as Record<string, unknown>;
    copies.set(value, copy);
    for (const [key, member] of Object.entries(value)) {
      copy[key] = capture<unknown>(member, copies, level + 1);
    }
  }
  return (copies.get(value) ?? value) as Value;
}
