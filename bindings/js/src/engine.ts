// The one instance of the engine, which all worlds share.
import { CaromError, type ErrorCode } from "./error.js";
import { type Calls, ENUMS } from "./generated/abi.js";
import type { Heap } from "./heap.js";
import type { JsonHost } from "./json_host.js";
import { start } from "./module.js";
import type { ModuleSource } from "./types.js";

/** @internal */
export let calls: Calls;
/** @internal */
export let heap: Heap;
/** @internal */
export let json: JsonHost;

let loading: Promise<void> | undefined;

/**
 * Loads the engine. Every asynchronous call does so by itself, from `carom.wasm` beside this module; call this first
 * to take it from elsewhere. Once the engine is loaded this does nothing.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= start<Calls>(source ?? new URL("./carom.wasm", import.meta.url)).then(
    (started) => {
      ({ calls, heap, json } = started);
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** @internal */
export function nameOf<Name extends string>(values: Record<Name, number>, value: number): Name {
  return (Object.keys(values) as Name[]).find((name) => values[name] === value) as Name;
}

/** @internal */
export function lastError(code: ErrorCode): CaromError {
  return new CaromError(code, heap.text(calls.carom_error_message()));
}

/** @internal */
export function check(status: number): void {
  if (status !== ENUMS.status.ok) {
    throw lastError(nameOf(ENUMS.status, status) as Exclude<keyof typeof ENUMS.status, "ok">);
  }
}
