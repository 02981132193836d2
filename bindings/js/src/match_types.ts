// The types of matches and of the computer player. Players are 0 and 1, and a ball is known by its index.
import type { Strike, TablePreset, Vec2, Vec2Like } from "./types.js";

export type MatchGame = "8-ball" | "9-ball" | "snooker" | "three-cushion";
export type Choice = "play" | "pass_back" | "ball_in_hand" | "break" | "pass_break" | "replace" | "spot" | "concede";
export type Hand = "anywhere" | "behind_head_string" | "in_d";
export type Group = "open" | "solids" | "stripes";

export interface MatchOptions {
  /** Default "8-ball". */
  game?: MatchGame;
  /** By default the game's own table, which for pool is the 9 ft. */
  preset?: TablePreset;
  /** Draws the racks, and the lot for a respotted black. */
  seed?: number | bigint;
  breaker?: number;
  /** The points that win at three-cushion; default 15. */
  target?: number;
  /** Default true. If false, 8-ball needs no calls. */
  calledShots?: boolean;
}

/** One rack, frame or game, as plain data that goes through JSON. No call changes it; edit a copy to set up a position. */
export interface Match extends Required<MatchOptions> {
  /** In "choose" the player must take one of `choices`. */
  phase: "shoot" | "choose" | "over";
  /** Who is to shoot or choose. */
  player: number;
  /** Null until it is over, and after a draw. */
  winner: number | null;
  choices: Choice[];
  /** Where the cue ball may be placed. */
  hand: Hand | null;
  onTable: number[];
  /** Of every ball of the game, whether it is on the table or not. */
  positions: Vec2[];
  isBreak: boolean;
  mayPushOut: boolean;
  /** Snooker: the player has just potted a red. */
  colourIsOn: boolean;
  freeBall: boolean;
  /** Three-cushion: the breaker is out, and the other may still draw level. */
  isLastInning: boolean;
  groups: [Group, Group];
  scores: [number, number];
  /** In a row. */
  fouls: [number, number];
  /** Points in this visit, or at pool balls. */
  run: number;
  shots: number;
  visits: number;
  racks: number;
  /** With the other `missed` keys, what the choice "replace" goes back to. */
  missedPositions: Vec2[];
  missedOnTable: number[];
  missedHand: Hand | null;
  missedColourWasOn: boolean;
  missedFreeBall: boolean;
}

export interface Stroke extends Strike {
  /** Where the ball in hand goes first. */
  place?: Vec2Like;
  /** The call: at 8-ball the ball to pot, and at snooker the colour or the free ball. */
  ball?: number | null;
  /** At 8-ball, an index into `Referee.pockets()`. A stroke with no call is a safety. */
  pocket?: number | null;
  pushOut?: boolean;
}

export type Move = Stroke | { choice: Choice };

export type Ruling =
  | "scored"
  | "no_score"
  | "foul"
  | "illegal_break"
  | "eight_on_break"
  | "push_out"
  | "eight_early"
  | "eight_uncalled"
  | "third_foul"
  | "choice";

export type Foul =
  | "scratch"
  | "off_table"
  | "no_hit"
  | "wrong_ball_first"
  | "no_rail"
  | "weak_break"
  | "behind_head_string"
  | "wrong_ball_potted"
  | "push"
  | "jump"
  | "snooker_by_free_ball"
  | "cushion_first";

export interface Verdict {
  /** Who moved. */
  player: number;
  ruling: Ruling;
  foul: Foul | null;
  /** That the foul concerns. */
  ball: number | null;
  /** For the player. At pool, the balls that count. */
  points: number;
  /** For the opponent. */
  penalty: number;
  /** Snooker: a foul and a miss. */
  miss: boolean;
  /** One more such foul loses. */
  warning: boolean;
  pocketed: number[];
  spotted: number[];
  /** What happened and what follows, in sentences that name no player. */
  reason: string;
}

export type Level = "beginner" | "amateur" | "club" | "expert" | "champion";

export interface PlayerOptions {
  /** Default "champion". It gives `noise` and `budget` where they are left out. */
  level?: Level;
  /** The errors of its hand, which it allows for: 1 is a tournament's, and 0 none. */
  noise?: number;
  /** The shots that it tries for a usual stroke. */
  budget?: number;
  seed?: number | bigint;
}

export interface ThinkOptions {
  /** The most that it thinks before the page gets its turn; default 8. It never changes the plan. */
  sliceMilliseconds?: number;
  /** Hears a number from 0 to 1 after each slice. */
  onProgress?: (progress: number) => void;
  /** Stops the thinking, which is then rejected with the signal's reason. */
  signal?: { readonly aborted: boolean; readonly reason?: unknown };
}

export interface Plan {
  /** As it is meant, which suits a hint. `Player.addNoise()` makes it the move that the player's hand plays. */
  move: Move;
  kind: "choice" | "break" | "pot" | "bank" | "kick" | "combination" | "safety" | "push_out" | "carom";
  /** That it means to pot, in `pocket`. */
  ball: number | null;
  pocket: number | null;
  /** The share of its trials that scored, or for a safety or a push-out that were no foul. */
  chance: number;
  shotsTried: number;
}
