// The one instance of the engine, which all worlds share, and the scene, match and pinball libraries above it.
import { CaromError, type ErrorCode } from "./error.js";
import { type Calls, ENUMS, type MachineCalls, type MatchCalls, type SceneCalls } from "./generated/abi.js";
import type { Heap } from "./heap.js";
import { attach, compile, start, type Started } from "./module.js";
import type { ModuleSources } from "./types.js";

/** @internal */
export let calls: Calls;
/** @internal */
export let heap: Heap;
/** @internal */
export let sceneLibrary: Started<SceneCalls>;
/** @internal */
export let matchCalls: MatchCalls;
/** @internal */
export let machineCalls: MachineCalls;

let sources: ModuleSources = {};

/** @internal What init() is not given comes from here, or else from the files beside this module. */
export const usualSources: ModuleSources = {};

/** Loads at the first call, and again only after a failure. */
function once(load: () => Promise<void>): () => Promise<void> {
  let loading: Promise<void> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

/** @internal */
export const needEngine = once(async () => {
  const source = sources.engine ?? usualSources.engine ?? new URL("./carom.wasm", import.meta.url);
  ({ calls, heap } = await start<Calls>(await compile(source)));
});

/** @internal */
export const needScenes = once(async () => {
  const source = sources.scenes ?? usualSources.scenes ?? new URL("./carom-scene.wasm", import.meta.url);
  const [module] = await Promise.all([compile(source), needEngine()]);
  sceneLibrary = await attach<SceneCalls>(module, calls, heap);
});

/** @internal */
export const needMatches = once(async () => {
  const source = sources.matches ?? usualSources.matches ?? new URL("./carom-match.wasm", import.meta.url);
  const [module] = await Promise.all([compile(source), needEngine()]);
  matchCalls = (await attach<MatchCalls>(module, calls, heap)).calls;
});

/** @internal */
export const needMachines = once(async () => {
  const source = sources.pinball ?? usualSources.pinball ?? new URL("./carom-pinball.wasm", import.meta.url);
  const [module] = await Promise.all([compile(source), needEngine()]);
  machineCalls = (await attach<MachineCalls>(module, calls, heap)).calls;
});

/**
 * Loads the engine. Every asynchronous call does so by itself, from the files beside this module; call this first to
 * take them from elsewhere. A module that is loaded already stays.
 */
export function init(given: ModuleSources = {}): Promise<void> {
  sources = { ...given };
  return needEngine();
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
