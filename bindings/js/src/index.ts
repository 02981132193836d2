import { calls, heap, needEngine } from "./engine.js";
import { toEnum } from "./fields.js";
import { ENUMS } from "./generated/abi.js";
import { get } from "./structs.js";
import type { BallState, EventType, TableLayout, TablePreset } from "./types.js";

export { colorNumber } from "./colors.js";
export { init } from "./engine.js";
export { CaromError, type ErrorCode } from "./error.js";
export { Machine } from "./machine.js";
export type * from "./machine_types.js";
export type * from "./match_types.js";
export { Player, Search } from "./player.js";
export { Referee } from "./referee.js";
export { builtinScenes, builtinSceneText } from "./scenes.js";
export type * from "./types.js";
export { World } from "./world.js";

/** The values in `EventArrays.types`. */
export const EVENT_TYPES: Readonly<Record<EventType, number>> = Object.freeze({ ...ENUMS.event_type });

/** The values in `BallArrays.states`. */
export const BALL_STATES: Readonly<Record<BallState, number>> = Object.freeze({ ...ENUMS.ball_state });

/** The sides of a closed box, as events name them in `wall`. */
export const BOUNDS = Object.freeze({ left: -2, right: -3, bottom: -4, top: -5 });

/** In `Shots.pockets`, for a ball that left the table. */
export const OFF_TABLE = -6;

/** Releases with the same physics revision compute the same trajectories, bit for bit. */
export async function engineVersion(): Promise<{ version: string; physicsRevision: number }> {
  await needEngine();
  return { version: heap.text(calls.carom_version()), physicsRevision: calls.carom_physics_revision() };
}

/** The measures of a preset. The origin is a corner, the long side is along y, and play starts at the low end. */
export async function tableLayout(preset: TablePreset): Promise<TableLayout> {
  await needEngine();
  const value = toEnum(ENUMS.table_preset, preset, "preset");
  return get("table_layout", (result) => calls.carom_get_table_layout(value, result));
}
