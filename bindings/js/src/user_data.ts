// User data that is no number. The engine cannot hold it, so it is kept here by id, and changes no byte of a snapshot.
import { calls, heap } from "./engine.js";
import { CaromError } from "./error.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import { toBytes } from "./scenes.js";
import type { Action, Bytes } from "./types.js";

interface Kind {
  /** The bytes of `room`, which the next two need. */
  size: number;
  exists(world: number, id: bigint, room: number): boolean;
  /** It is removed, but can still be read. */
  lingers?(world: number, id: bigint, room: number): boolean;
  /** How many the world has ever lost. */
  removed(world: number): number;
}

const { ok } = ENUMS.status;

const KINDS = {
  ball: {
    size: STRUCTS.ball_def.size,
    exists: (world, id, room) => calls.carom_get_ball(world, id, room) === ok,
    lingers: (world, id, room) => calls.carom_get_pocketed_ball(world, id, room) === ok,
    removed: (world) => Number(calls.carom_next_ball_id(world)) - calls.carom_ball_count(world),
  },
  wall: {
    size: STRUCTS.wall_def.size,
    exists: (world, id, room) => calls.carom_get_wall(world, id, room) === ok,
    removed: (world) => Number(calls.carom_next_wall_id(world)) - calls.carom_wall_count(world),
  },
  tether: {
    size: STRUCTS.tether_def.size,
    exists: (world, id, room) => calls.carom_get_tether(world, id, room) === ok,
    removed: (world) => Number(calls.carom_next_tether_id(world)) - calls.carom_tether_count(world),
  },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof KINDS;

/** The keys under which an action has what it adds or changes, and the kind of each. */
const SUBJECTS = { ball: "ball", wall: "wall", zone: "wall", attractor: "wall", tether: "tether" } as const;

/** A search for the objects of removed things is worth its pass once they may be this share of all. */
const STALE_SHARE = 1 / 8;
const CHECKSUM_BYTES = 8;

interface Shelf {
  objects: Map<number, unknown>;
  /** The kind's `removed` at the last search, less those that lingered. */
  sweptAt: number;
}

function dataOf(options: unknown): unknown {
  return (options as { userData?: unknown } | null | undefined)?.userData;
}

function isForEngine(data: unknown): boolean {
  return data === undefined || typeof data === "number" || typeof data === "bigint";
}

/** The options as the engine takes them. */
export function forEngine<Options>(options: Options): Omit<Options, "userData"> {
  return isForEngine(dataOf(options)) ? options : { ...options, userData: 0 };
}

/** The kind of thing that an action adds or changes, its options, and their key. */
export function subjectOf(action: Action<unknown>): [KindName, unknown, string] | undefined {
  const given = action as Record<string, unknown> | null;
  const found = Object.entries(SUBJECTS).find(([key]) => given?.[key] !== undefined);
  return found && [found[1], given?.[found[0]], found[0]];
}

export function actionForEngine(action: Action<unknown>): Action {
  const subject = subjectOf(action);
  return (subject ? { ...action, [subject[2]]: forEngine(subject[1]) } : action) as Action;
}

/** A scheduled action is carried out by the engine alone. */
export function refuseObjects(action: Action<unknown>): void {
  const [, options, key] = subjectOf(action) ?? [];
  if (!isForEngine(dataOf(options))) {
    const advice = "set an object once the action has fired";
    throw new CaromError("invalid", `${key}.userData must be a whole number in a scheduled action; ${advice}`);
  }
}

/** Returns how many are kept only because they linger. */
function dropMissing(kind: Kind, world: number, objects: Map<number, unknown>): number {
  return heap.borrow((scratch) => {
    const room = scratch.reserve(kind.size);
    const missing = [...objects.keys()].filter((id) => !kind.exists(world, BigInt(id), room));
    const gone = missing.filter((id) => !kind.lingers?.(world, BigInt(id), room));
    gone.forEach((id) => objects.delete(id));
    return missing.length - gone.length;
  });
}

function checksumOf(snapshot: Uint8Array): string {
  return snapshot.subarray(-CHECKSUM_BYTES).join();
}

/** What each snapshot's world held. The checksum shows if the buffer has since been given other bytes. */
const remembered = new WeakMap<ArrayBufferLike, { checksum: string; objects: UserObjects }>();

/** The objects of one world. */
export class UserObjects {
  readonly #shelves = new Map<KindName, Shelf>();

  /** Those that were there when these very bytes were written. */
  static of(snapshot: Bytes): UserObjects | undefined {
    const bytes = toBytes(snapshot);
    const found = remembered.get(bytes.buffer);
    return found?.checksum === checksumOf(bytes) ? found.objects.copy() : undefined;
  }

  rememberFor(snapshot: Uint8Array): void {
    remembered.set(snapshot.buffer, { checksum: checksumOf(snapshot), objects: this.copy() });
  }

  copy(): UserObjects {
    const copy = new UserObjects();
    for (const [kind, { objects, sweptAt }] of this.#shelves) {
      copy.#shelves.set(kind, { objects: new Map(objects), sweptAt });
    }
    return copy;
  }

  /** Takes the user data of options that the engine has accepted. Returns the id. */
  take(kind: KindName, id: number, options: unknown): number {
    const data = dataOf(options);
    if (data !== null && !isForEngine(data)) {
      const shelf = this.#shelves.get(kind) ?? { objects: new Map<number, unknown>(), sweptAt: 0 };
      this.#shelves.set(kind, shelf);
      shelf.objects.set(id, data);
    } else if (data !== undefined) {
      this.drop(kind, id);
    }
    return id;
  }

  drop(kind: KindName, id: number): void {
    this.#shelves.get(kind)?.objects.delete(id);
  }

  get(kind: KindName, id: number): unknown {
    return this.#shelves.get(kind)?.objects.get(id);
  }

  /** Lets go of the objects of things that the engine has removed by itself: `always`, or if there may be enough. */
  sweep(world: number, always = false): void {
    for (const [name, shelf] of this.#shelves) {
      const kind: Kind = KINDS[name];
      const removed = kind.removed(world);
      if (always || removed - shelf.sweptAt > STALE_SHARE * shelf.objects.size) {
        shelf.sweptAt = removed - dropMissing(kind, world, shelf.objects);
      }
    }
  }
}
