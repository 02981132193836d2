// Scenes and snapshots, in and out.
import { calls, check, heap, lastError, needScenes, sceneLibrary } from "./engine.js";
import { mismatch } from "./error.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import { encoder, type Scratch } from "./heap.js";
import { make, needKeys, read, refuseKeys, toObject } from "./structs.js";
import type { Bytes, HostOptions, InfoOptions, LoadOptions, SceneInfo, Vec2, Vector2 } from "./types.js";
import { vector2 } from "./vectors.js";

/** @internal */
export const NO_INFO: SceneInfo = {
  title: null,
  description: null,
  game: null,
  rules: null,
  view: null,
  duration: 0,
  warnings: [],
};

/** @internal */
export function copyInfo({ view, warnings, ...rest }: SceneInfo): SceneInfo {
  const copy = ([x, y]: Vec2): Vector2 => vector2(x, y);
  return { ...rest, view: view && { min: copy(view.min), max: copy(view.max) }, warnings: [...warnings] };
}

/** Destroys the C struct too. */
function takeInfo(address: number): SceneInfo {
  const { viewMin, viewMax, ...rest } = read("scene_info", address);
  const { inner } = STRUCTS.scene_info;
  const list = heap.word(address + inner.warnings);
  const length = heap.word(address + inner.warningCount);
  const warnings = Array.from({ length }, (_, index) => heap.text(heap.word(list + 4 * index)));
  const view = heap.view.getUint8(address + inner.hasView) ? { min: viewMin, max: viewMax } : null;
  sceneLibrary.calls.carom_destroy_scene_info(address);
  return { ...rest, view, warnings };
}

/** @internal */
export function isBytes(value: unknown): value is Bytes {
  return ArrayBuffer.isView(value) || Object.prototype.toString.call(value) === "[object ArrayBuffer]";
}

/** @internal */
export function toBytes(data: Bytes): Uint8Array {
  if (!isBytes(data)) {
    throw mismatch("a snapshot", "a Uint8Array or an ArrayBuffer", data);
  }
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

function makeHost(scratch: Scratch, options: HostOptions): number {
  const { eventMask, eventCapacity, ...rest } = toObject(options, "options");
  refuseKeys(rest, "options", ["eventMask", "eventCapacity"]);
  return make(scratch, "world_def", calls.carom_world_defaults, { eventMask, eventCapacity }, "options");
}

/** @internal */
export function loadScene(scene: object | string, options: LoadOptions): [world: number, info: SceneInfo] {
  const { label = "scene", encoding, ...host } = toObject(options, "options");
  const root = typeof scene === "string" || isBytes(scene) ? undefined : toObject(scene, "a scene");
  const bytes =
    root || typeof scene === "string" ? encoder.encode(root ? "{}" : (scene as string)) : toBytes(scene as Bytes);
  return heap.borrow((scratch) => {
    const def = make(scratch, "load_def", sceneLibrary.calls.carom_load_defaults, { encoding }, "options");
    heap.setWord(def + STRUCTS.load_def.inner.host, makeHost(scratch, host));
    const [world, info] = [scratch.reserve(4), scratch.reserve(4)];
    const [data, name] = [scratch.copy(bytes), scratch.text(label, "options.label")];
    const discard = (): void => {
      calls.carom_destroy_world(heap.word(world));
      sceneLibrary.calls.carom_destroy_scene_info(heap.word(info));
    };
    check(
      sceneLibrary.json.load(
        root,
        () => sceneLibrary.calls.carom_parse_scene(data, bytes.length, name, def, world, info),
        discard,
      ),
    );
    return [heap.word(world), takeInfo(heap.word(info))];
  });
}

/** @internal */
export function loadSnapshot(snapshot: Bytes, options: HostOptions): number {
  const bytes = toBytes(snapshot);
  return heap.borrow((scratch) => {
    const world = scratch.reserve(4);
    check(calls.carom_create_world_from_snapshot(scratch.copy(bytes), bytes.length, makeHost(scratch, options), world));
    return heap.word(world);
  });
}

/** The room that the next snapshot is tried in. Measuring one takes nearly as long as writing it. */
let snapshotRoom = 0;
const SPARE_ROOM = 1.125;
/** So that a huge world's guess cannot exhaust the memory for a small one. */
const MOST_GUESSED_ROOM = 2 ** 24;

/** @internal */
export function writeSnapshot(world: number): Uint8Array {
  const tryIn = (room: number): Uint8Array | undefined =>
    heap.borrow((scratch) => {
      const [address, size] = [scratch.room(room), scratch.reserve(4)];
      const fits = calls.carom_write_snapshot(world, address, room, size) === ENUMS.status.ok;
      return fits ? heap.bytes(address, heap.word(size)).slice() : undefined;
    });
  const snapshot = tryIn(snapshotRoom) ?? tryIn(calls.carom_snapshot_size(world) >>> 0);
  if (!snapshot) {
    throw lastError("invalid");
  }
  snapshotRoom = Math.min(Math.ceil(snapshot.length * SPARE_ROOM), MOST_GUESSED_ROOM);
  return snapshot;
}

/** @internal */
export function formatScene(world: number, info: InfoOptions): string {
  const { view, ...rest } = info;
  if (view) {
    needKeys(view, "info.view", ["min", "max"]);
  }
  const given = { ...rest, warnings: undefined, viewMin: view?.min, viewMax: view?.max };
  return heap.borrow((scratch) => {
    const address = make(scratch, "scene_info", sceneLibrary.calls.carom_scene_info_defaults, given, "info");
    heap.view.setUint8(address + STRUCTS.scene_info.inner.hasView, Number(Boolean(view)));
    const [text, length] = [scratch.reserve(4), scratch.reserve(4)];
    check(sceneLibrary.calls.carom_format_scene(world, address, text, length));
    try {
      return heap.text(heap.word(text), heap.word(length));
    } finally {
      sceneLibrary.calls.carom_free_text(heap.word(text));
    }
  });
}

/** The JSON of a built-in scene. */
export async function builtinSceneText(name: string): Promise<string> {
  await needScenes();
  const text = heap.borrow((scratch) => sceneLibrary.calls.carom_builtin_scene_text(scratch.text(name, "name")));
  if (text === 0) {
    throw lastError("not_found");
  }
  return heap.text(text);
}

/** The built-in scenes, in alphabetical order. */
export async function builtinScenes(): Promise<(SceneInfo & { name: string })[]> {
  await needScenes();
  return heap.borrow((scratch) => {
    const info = scratch.reserve(4);
    const scenes = [];
    for (let name: number; (name = sceneLibrary.calls.carom_builtin_scene_name(scenes.length)) !== 0;) {
      check(sceneLibrary.json.load(undefined, () => sceneLibrary.calls.carom_builtin_scene_info(name, info)));
      scenes.push({ name: heap.text(name), ...takeInfo(heap.word(info)) });
    }
    return scenes;
  });
}
