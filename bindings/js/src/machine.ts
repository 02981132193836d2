// Games of pinball with no window, by the rules of the table.
import { capture } from "./capture.js";
import { calls, check, heap, machineCalls, needMachines, needScenes, sceneLibrary } from "./engine.js";
import { CaromError } from "./error.js";
import { CONVERSIONS, toEnum, toNumber, toPair } from "./fields.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Button, GameState, MachineOptions, RuleThing } from "./machine_types.js";
import { get, inspect, make, read, readAll, toObject } from "./structs.js";
import type { CaromEvent, Vec2Like } from "./types.js";
import { World } from "./world.js";

const EVENTS_AT_A_TIME = 256;

const forgotten = new FinalizationRegistry<number>((address) => machineCalls.carom_destroy_machine(address));

/** The caller destroys them. */
function readRules(world: number, rules: object | string | null): number {
  const root = typeof rules === "string" || rules === null ? undefined : toObject(rules, "options.rules");
  return heap.borrow((scratch) => {
    const text = rules === null ? 0 : scratch.text(typeof rules === "string" ? rules : "{}", "options.rules");
    const result = scratch.reserve(4);
    const discard = (): void => sceneLibrary.calls.carom_destroy_rules(heap.word(result));
    check(sceneLibrary.json.load(root, () => sceneLibrary.calls.carom_read_rules(text, world, result), discard));
    return heap.word(result);
  });
}

function readState(address: number): GameState {
  const { inner } = STRUCTS.game_state;
  const state = read("game_state", address);
  const scores = Array.from({ length: state.players }, (_, i) =>
    CONVERSIONS.count.read(address + inner.scores + 8 * i),
  );
  return { ...state, scores, headline: heap.text(address + inner.headline), advice: heap.text(address + inner.advice) };
}

/** Plays pinball on a world. Read the world freely, but advance and change it only through the machine. */
export class Machine<Data = never> {
  #address: number;

  readonly world: World<Data>;

  private constructor(address: number, world: World<Data>) {
    this.#address = address;
    this.world = world;
    forgotten.register(this, address, this);
  }

  /** Clears the table and serves the first ball, unless `control` is "none". */
  static async create<Data = never>(world: World<Data>, options: MachineOptions = {}): Promise<Machine<Data>> {
    const { rules, ...settings } = toObject(capture(options), "options");
    await Promise.all([needScenes(), needMachines()]);
    const table = World.addressOf(world);
    return heap.borrow((scratch) => {
      const def = make(scratch, "machine_def", machineCalls.carom_machine_defaults, settings, "options");
      const result = scratch.reserve(4);
      const program = readRules(table, rules ?? world.info.rules);
      const status = machineCalls.carom_create_machine(table, program, def, result);
      sceneLibrary.calls.carom_destroy_rules(program);
      check(status);
      return new Machine(heap.word(result), world);
    });
  }

  /** The rules of a table that gives none, to change and give to `create()`. */
  static async defaultRules<Data>(world: World<Data>): Promise<Record<string, unknown>> {
    await needScenes();
    return heap.borrow((scratch) => {
      const text = scratch.reserve(4);
      check(sceneLibrary.calls.carom_format_default_rules(World.addressOf(world), text));
      const json = heap.text(heap.word(text));
      sceneLibrary.calls.carom_free_text(heap.word(text));
      return JSON.parse(json) as Record<string, unknown>;
    });
  }

  get #machine(): number {
    if (this.#address === 0) {
      throw new CaromError("disposed", "the machine has been disposed of");
    }
    World.addressOf(this.world); // which throws if that has been
    return this.#address;
  }

  /** Plays up to `time`, or to the instant at which the game ends if that is sooner. */
  advanceTo(time: number): void {
    check(machineCalls.carom_advance_machine(this.#machine, toNumber(time, "time")));
  }

  /** Plays until the game is over, or for `patience` seconds. If it is over already, it starts another first. */
  playGame(patience = 3600): GameState {
    if (this.state.over) {
      this.newGame();
    }
    this.advanceTo(calls.carom_time(World.addressOf(this.world)) + toNumber(patience, "patience"));
    return this.state;
  }

  /** Clears the table and starts another game. */
  newGame(): void {
    check(machineCalls.carom_new_game(this.#machine));
  }

  /** Holds a button down from now on, or lets it go. */
  hold(button: Button, held = true): void {
    check(machineCalls.carom_hold_button(this.#machine, toEnum(ENUMS.button, button, "button"), held ? 1 : 0));
  }

  /** As `World.nudge()`. */
  nudge(shove: Vec2Like): void {
    check(machineCalls.carom_nudge_machine(this.#machine, ...toPair(shove, "shove")));
  }

  /** As `World.takeEvents()`, for those of the last advance and of the calls since. */
  takeEvents(): CaromEvent[] {
    return heap.borrow((scratch) => {
      const address = scratch.reserve(EVENTS_AT_A_TIME * STRUCTS.event.size);
      const events: CaromEvent[] = [];
      for (let count = 1; count > 0;) {
        count = machineCalls.carom_take_machine_events(this.#machine, address, EVENTS_AT_A_TIME);
        events.push(...readAll("event", address, count));
      }
      return events;
    });
  }

  get state(): GameState {
    return inspect("game_state", (state) => machineCalls.carom_get_game(this.#machine, state), readState);
  }

  /** All that have a name. */
  get things(): Map<string, RuleThing> {
    const things = new Map<string, RuleThing>();
    for (let index = 0; index < machineCalls.carom_thing_count(this.#machine); index++) {
      const { name, ...rest } = get("thing", (thing) => machineCalls.carom_get_thing(this.#machine, index, thing));
      if (name) {
        things.set(name, { name, ...rest });
      }
    }
    return things;
  }

  /** Frees its memory now, rather than when it is collected. The world stays. Calling it again does nothing. */
  dispose(): void {
    forgotten.unregister(this);
    machineCalls.carom_destroy_machine(this.#address);
    this.#address = 0;
  }
}
