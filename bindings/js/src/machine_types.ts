// The types of a game of pinball.
import type { Vector2 } from "./types.js";

export type Button = "left" | "right" | "plunger";

export interface MachineOptions {
  /** As an object or as JSON. By default those of the world's scene, or else the default ones. */
  rules?: object | string;
  /** Who has the buttons: you or the world's actions (the default), or the automatic player. With "none" the rules only keep the score. */
  control?: "manual" | "automatic" | "none";
  /** Who take turns, up to 4. */
  players?: number;
  /** Of the automatic player. */
  seed?: number | bigint;
}

export interface GameState {
  players: number;
  /** Whose turn it is, from 1. */
  player: number;
  balls: number;
  /** From 1. */
  ball: number;
  /** Of the player whose turn it is. */
  score: number;
  scores: number[];
  bonus: number;
  multiplier: number;
  extraBalls: number;
  inPlay: number;
  locked: number;
  /** The time for which a lost ball is yet served again. */
  saver: number;
  /** A ball lies on the plunger, for the player to launch. */
  waiting: boolean;
  multiball: boolean;
  tilted: boolean;
  over: boolean;
  /** Times that rules set each other off without end, and were cut short. */
  overruns: number;
  headline: string;
  advice: string;
}

/** Something that the rules declare, or a part that they name, for the player whose turn it is. */
export interface RuleThing {
  name: string;
  kind: "switch" | "shot" | "lamp" | "group" | "counter" | "timer" | "mode" | "award";
  /** As a formula reads it. */
  value: number;
  /** Times, over all games and players, that it was closed, made, lit, completed, started or given. */
  count: number;
  /** A lamp is on or flashes; a lamp that is for a switch or a shot flashes. */
  lit: boolean;
  /** What a switch or a shot would score now, with all that it leads to. */
  worth: number;
  /** The first part of a switch, or of a shot's first switch. */
  wall: number | null;
  /** Of a lamp, or of that part. */
  position: Vector2;
}
