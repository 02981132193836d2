// Writes what was built by hand into a scene's text, and knows which entry of the text made each thing in it.
import { ENUMS } from "../../../bindings/js/src/generated/abi.js";
import type { Tree } from "./archive.js";
import {
  attractorEntry,
  ballEntry,
  pair,
  type Pair,
  type SetupEdit,
  targetOfRoute,
  tetherEntry,
  tidy,
  wallEntry,
  zoneEntry,
} from "./entries.js";
import { rewrite } from "./scene_text.js";

export interface Thing {
  id: number;
  /** 0 for a ball, 1 for a wall, a zone or an attractor, and 2 for a tether. Each kind has ids of its own. */
  kind: number;
}

/** The keys that lead to a value, and the new value. Undefined stands for the default. */
export type Change = [keys: string[], value: unknown];

/** A section of the scene, an index if that is a list, and for an action the key of what it adds. */
export type Path = [section: string, index?: number, key?: string];

export interface Folded {
  text: string;
  pathOf(thing: Thing): Path | undefined;
  /** The first of those that an entry makes and that is still there. */
  thingOf(path: Path): Thing | undefined;
  /** An entry, or with no path the scene, as the actions at the start leave it. */
  valuesAt(path: Path | []): Tree;
  /** The text with some of those values changed. */
  withValues(path: Path | [], changes: Change[]): string;
}

/** So many things with consecutive ids, which one entry makes. */
interface Run {
  section: string;
  entry: Tree | undefined;
  first: number;
  count: number;
  /** Whether a change to the thing goes into its entry. If not, it is an action at the start. */
  isPlaced: boolean;
  /** Its entry is gone from the text. */
  isRemoved?: boolean;
  offset?: Pair;
  /** The key of the action that adds it, if one does. */
  verb?: string;
}

const ACTION = ENUMS.action_type;
const BALL_TARGETS = ["remove", "set", "strike"];
const WALL_TARGETS = ["remove_wall", "set_wall", "remove_zone", "set_zone", "press", "release"];
const TETHER_TARGETS = ["remove_tether", "set_tether"];
const TETHER_ENDS = ["ball", "other"];
const WALL_SECTIONS = ["walls", "flippers", "parts", "ramps"];
const ZONE_SECTIONS = ["zones", "attractors"];
/** The action that adds what a section lists. */
const ADDS = { balls: "add", walls: "add_wall", zones: "add_zone", attractors: "add_attractor", tethers: "add_tether" };
const PLACES = ["from", "to", "center", "pivot"];

function listOf(scene: Tree, section: string): Tree[] {
  return (scene[section] ?? []) as Tree[];
}

/** In the order in which the loader numbers them. "actions" are those at the start, and "later" the others. */
const SECTIONS = ["rack", "balls", "spawn", ...WALL_SECTIONS, "table", ...ZONE_SECTIONS, "tethers", "actions", "later"];

/** The runs of a scene's balls, walls or tethers: those of the text, and then those that were added by hand. */
class Roll {
  readonly runs: Run[] = [];
  /** The ids of those that stay in the text, and that an action at the start is to remove. */
  readonly erased = new Set<number>();
  #end = 0;

  /** `suffix` is what the keys of its actions end in. */
  constructor(
    readonly adders: string[],
    readonly suffix: string,
  ) {}

  add(section: string, entry: Tree | undefined, count: number, isPlaced: boolean, verb?: string): void {
    this.runs.push({ section, entry, first: this.#end, count, isPlaced, verb });
    this.#end += count;
  }

  /** The key of an action on one of its things. */
  keyOf(verb: "set" | "remove", id: number): string {
    const { section = "", entry, verb: adder } = this.find(id) ?? {};
    const isZone = [section, adder, entry?.type].some((word) => /zone|attractor/.test(word as string));
    return verb + (isZone ? "_zone" : this.suffix);
  }

  /** By the id on the stage, where a thing that is added by hand takes that of one which the text adds later. */
  find(id: number): Run | undefined {
    return this.runs.findLast((run) => holds(run, id));
  }

  findInText(id: number): Run | undefined {
    return this.runs.find((run) => holds(run, id));
  }

  /** The id that a thing of the old text has in the new, where those that were added by hand end their section. */
  renumber(id: number, own = this.findInText(id)): number | undefined {
    const rank = (run: Run): number => SECTIONS.indexOf(run.section);
    if (!own || own.isRemoved) {
      return undefined;
    }
    const place = this.runs.indexOf(own);
    const earlier = this.runs.filter((run, i) => rank(run) < rank(own) || (rank(run) === rank(own) && i < place));
    return earlier.reduce((sum, run) => sum + (run.isRemoved ? 0 : run.count), id - own.first);
  }
}

function holds({ first, count }: Run, id: number): boolean {
  return id >= first && id < first + count;
}

/** Whether it makes a pinball part or a ramp. */
function isFixture(run: Run | undefined): boolean {
  const type = run?.entry?.type as string;
  return run?.section === "flippers" || run?.section === "ramps" || type === "ramp" || type in ENUMS.part_type;
}

function entryAt(scene: Tree, path: Path | []): Tree {
  return path.reduce<Tree>((found, step) => found[step as string] as Tree, scene);
}

/** How many ids the rack and the table's rails take, which only the loader knows. */
interface Unlisted {
  balls: number;
  walls: number;
}

function spawnedIn(scene: Tree): number {
  return listOf(scene, "spawn").reduce((sum, { count }) => sum + Number(count), 0);
}

class Folding {
  readonly balls = new Roll([ADDS.balls], "");
  readonly walls = new Roll([ADDS.walls, ADDS.zones, ADDS.attractors], "_wall");
  readonly tethers = new Roll([ADDS.tethers], "_tether");
  /** By the kind of thing. */
  readonly rolls = [this.balls, this.walls, this.tethers];
  /** Spawned balls lie where the text's balls and walls leave room, so any change to those would move them all. */
  readonly #spawns: boolean;
  /** The actions and the tethers that were made by hand. */
  readonly #fresh = new Set<Tree>();

  constructor(
    readonly scene: Tree,
    unlisted: Unlisted,
  ) {
    const { balls, walls } = this;
    this.#spawns = spawnedIn(scene) > 0;
    balls.add("rack", undefined, unlisted.balls, false);
    listOf(scene, "balls").forEach((entry) => balls.add("balls", entry, 1, !this.#spawns));
    listOf(scene, "spawn").forEach((entry) => balls.add("spawn", entry, Number(entry.count), false));
    for (const section of WALL_SECTIONS) {
      listOf(scene, section).forEach((entry) => walls.add(section, entry, 1, !this.#spawns));
    }
    walls.add("table", undefined, unlisted.walls, false);
    for (const section of ZONE_SECTIONS) {
      listOf(scene, section).forEach((entry) => walls.add(section, entry, 1, !this.#spawns));
    }
    listOf(scene, "tethers").forEach((entry) => this.tethers.add("tethers", entry, 1, true));
    for (const roll of this.rolls) {
      for (const action of this.#atStart()) {
        const verb = roll.adders.find((key) => key in action);
        if (verb) {
          roll.add("actions", action[verb] as Tree, 1, true, verb);
        }
      }
      roll.add("later", undefined, Infinity, false);
    }
  }

  get #start(): unknown {
    return this.scene.time ?? 0;
  }

  #atStart(): Tree[] {
    return listOf(this.scene, "actions").filter(({ time }) => time === this.#start);
  }

  /** After the scene's own actions at the start, as it was on the stage. */
  #act(values: Tree): void {
    const action = { time: this.#start, ...values };
    const actions = listOf(this.scene, "actions");
    const place = actions.findLastIndex(({ time }) => time === this.#start) + 1;
    this.scene.actions = [...actions.slice(0, place), action, ...actions.slice(place)];
    this.#fresh.add(action);
  }

  /** The thing that an action is aimed at, if the text names it by its id or in its entry. */
  #targetOf(action: Tree): { roll: Roll; id: number; key: string } | undefined {
    const key = [...BALL_TARGETS, ...WALL_TARGETS, ...TETHER_TARGETS].find((name) => name in action);
    if (key === undefined) {
      return undefined;
    }
    const own = TETHER_TARGETS.includes(key) ? this.tethers : WALL_TARGETS.includes(key) ? this.walls : this.balls;
    if (typeof action[key] === "number") {
      return { roll: own, id: action[key], key };
    }
    for (const roll of own === this.balls ? [this.balls, this.walls] : [own]) {
      const run = roll.runs.find(({ entry }) => entry?.name === action[key]);
      if (run) {
        return { roll, id: run.first, key };
      }
    }
    return undefined;
  }

  /** The actions at the start that set a thing, or that remove it. */
  aimedAt(roll: Roll, id: number, verb: "set" | "remove"): Tree[] {
    return this.#atStart().filter((action) => {
      const target = this.#targetOf(action);
      return target?.roll === roll && target.id === id && target.key.startsWith(verb);
    });
  }

  #add(roll: Roll, section: keyof typeof ADDS, id: number, entry: Tree, isAction = this.#spawns): void {
    const verb = ADDS[section];
    if (isAction) {
      this.#act({ [verb]: entry });
    } else {
      this.scene[section] = [...listOf(this.scene, section), entry];
    }
    roll.runs.push({ section: isAction ? "actions" : section, entry, first: id, count: 1, isPlaced: true, verb });
  }

  /** The run of the ball at one end of a tether, and its id. */
  #endOf(tether: Tree, key: string): { run: Run | undefined; id: number } {
    const end = tether[key];
    if (typeof end === "number") {
      return { run: this.#fresh.has(tether) ? this.balls.find(end) : this.balls.findInText(end), id: end };
    }
    const run = this.balls.runs.find(({ entry }) => end !== undefined && entry?.name === end);
    return { run, id: run?.first ?? -1 };
  }

  /** It can stand among the tethers only if its balls are in their places before any action. */
  #addTether(id: number, entry: Tree): void {
    const ends = TETHER_ENDS.filter((key) => key in entry).map((key) => entry[key] as number);
    const isAction = ends.some((ball) => this.#placed(this.balls, ball)?.section !== "balls");
    this.#fresh.add(entry);
    this.#add(this.tethers, "tethers", id, entry, isAction);
  }

  /** A tether with no length in the text takes that from where its balls are, so it needs one before they move. */
  #fixLengths(ball: Run | undefined): void {
    for (const { entry } of this.tethers.runs) {
      const [first, second] = TETHER_ENDS.map((key) => entry && this.#endOf(entry, key).run);
      const ends = [first?.entry?.position, entry?.anchor ?? second?.entry?.position];
      if (entry && ball && [first, second].includes(ball) && ends.every(Boolean)) {
        const [[x, y], [otherX, otherY]] = ends as [Pair, Pair];
        entry.length ??= tidy(Math.hypot(x - otherX, y - otherY));
      }
    }
  }

  /** Undefined unless a change to the thing can go into its entry, and no action at the start would undo it there. */
  #placed(roll: Roll, id: number): Run | undefined {
    const run = roll.find(id);
    const isSet = run === roll.findInText(id) && this.aimedAt(roll, id, "set").length > 0;
    return run?.isPlaced && !isSet ? run : undefined;
  }

  #set(roll: Roll, id: number, values: Tree, isAction = false): void {
    const owner = (isAction ? undefined : this.#placed(roll, id)?.entry) ?? this.aimedAt(roll, id, "set").at(-1);
    if (roll.find(id)?.section === "later") {
      return;
    }
    if (owner) {
      Object.assign(owner, values);
    } else {
      this.#act({ [roll.keyOf("set", id)]: id, ...values });
    }
  }

  #drop(run: Run): void {
    run.isRemoved = true;
    const isOther = (item: Tree): boolean => item !== run.entry && item[run.verb ?? ""] !== run.entry;
    this.scene[run.section] = listOf(this.scene, run.section).filter(isOther);
  }

  #remove(roll: Roll, id: number): void {
    const run = roll.find(id);
    if (run?.isPlaced) {
      this.#drop(run);
    } else if (run && run.section !== "later") {
      roll.erased.add(id);
      this.#act({ [roll.keyOf("remove", id)]: id });
    }
  }

  #addWall(id: number, edit: SetupEdit): void {
    if (!edit.has_zone) {
      this.#add(this.walls, "walls", id, wallEntry(edit.wall ?? {}));
    } else if (edit.zone?.strength) {
      this.#add(this.walls, "attractors", id, attractorEntry(edit));
    } else {
      this.#add(this.walls, "zones", id, zoneEntry(edit));
    }
  }

  /** The offset that is set on a part or a ramp is a step, so several add up. */
  #stepFixture(id: number, placed: Run | undefined, [x, y]: Pair): void {
    if (placed) {
      const [oldX, oldY] = pair(placed.offset);
      placed.offset = [oldX + x, oldY + y];
    } else {
      this.#act({ set_wall: id, offset: [x, y] });
    }
  }

  /** On a route that repeats, a wall's offset is not the one in its entry. Only an action can then say how far it goes. */
  #moveWall(id: number, { wall = {}, route }: SetupEdit): void {
    const placed = this.#placed(this.walls, id);
    if (isFixture(this.walls.find(id))) {
      this.#stepFixture(id, placed, pair(wall.offset));
    } else if (placed && !placed.entry?.oscillate && !placed.entry?.path) {
      placed.offset = pair(wall.offset);
    } else {
      this.#set(this.walls, id, { offset: pair(wall.offset), ...(route && { target: targetOfRoute(route) }) }, true);
    }
  }

  apply(edit: SetupEdit): void {
    const { type = ACTION.add_ball, id = 0, fields = 0, gravity, ball = {}, wall = {}, tether = {} } = edit;
    const { balls, walls, tethers } = this;
    if (type === ACTION.add_ball) {
      this.#add(balls, "balls", id, ballEntry(ball));
    } else if (type === ACTION.add_wall) {
      this.#addWall(id, edit);
    } else if (type === ACTION.add_tether) {
      this.#addTether(id, tetherEntry(tether));
    } else if (type === ACTION.set_tether) {
      this.#set(tethers, id, { anchor: pair(tether.anchor), length: tidy(tether.length) });
    } else if (type === ACTION.remove_tether) {
      this.#remove(tethers, id);
    } else if (type === ACTION.remove_ball) {
      this.#remove(balls, id);
    } else if (type === ACTION.remove_wall) {
      this.#remove(walls, id);
    } else if (type === ACTION.set_ball) {
      const key = fields & ENUMS.ball_fields.position ? "position" : "velocity";
      this.#fixLengths(key === "position" ? this.#placed(balls, id) : undefined);
      this.#set(balls, id, { [key]: pair(ball[key]) });
    } else if (type === ACTION.set_wall && fields & ENUMS.wall_fields.shape) {
      const whole = this.#placed(walls, id) ? {} : { ...wallEntry(wall), thickness: tidy(wall.thickness) };
      this.#set(walls, id, { ...whole, from: pair(wall.from), to: pair(wall.to) });
    } else if (type === ACTION.set_wall) {
      this.#moveWall(id, edit);
    } else if (type === ACTION.set_gravity) {
      this.scene.gravity = pair(gravity);
    }
  }

  /** A wall that was dragged gets new coordinates, which are easier to read than an offset. */
  #shift(entry: Tree, [x, y]: Pair): void {
    const [oldX, oldY] = pair(entry.offset);
    const moved = (place: unknown): number[] => {
      const [placeX, placeY, ...height] = place as [number, number, ...number[]];
      return [...pair([placeX + x - oldX, placeY + y - oldY]), ...height];
    };
    PLACES.filter((key) => entry[key]).forEach((key) => (entry[key] = moved(entry[key])));
    if (Array.isArray(entry.points)) {
      entry.points = entry.points.map(moved);
    }
  }

  /** Keeps the actions that pass, and leaves no empty list where there were some. */
  #keepActions(passes: (action: Tree) => boolean): void {
    const kept = listOf(this.scene, "actions").filter(passes);
    if (kept.length > 0) {
      this.scene.actions = kept;
    } else {
      delete this.scene.actions;
    }
  }

  /** Those that led to a zone whose entry is gone. */
  #closePortals(): void {
    const gone = this.walls.runs.filter(({ isRemoved }) => isRemoved).map(({ entry }) => entry?.name);
    for (const { entry } of this.walls.runs) {
      if (entry?.portal && gone.includes(entry.portal)) {
        delete entry.portal;
      }
    }
  }

  /** False for an action whose target has been erased. */
  #retarget(action: Tree): boolean {
    const target = this.#targetOf(action);
    if (!target) {
      return true;
    }
    const { roll, id, key } = target;
    const renumbered = roll.renumber(id);
    if (typeof action[key] === "number") {
      action[key] = renumbered;
    }
    const erases = this.#fresh.has(action) && key.startsWith("remove");
    return renumbered !== undefined && (erases || !roll.erased.has(id));
  }

  /** False for a tether that has lost a ball. */
  #retie(tether: Tree): boolean {
    return TETHER_ENDS.every((key) => {
      const { run, id } = this.#endOf(tether, key);
      if (typeof tether[key] === "number") {
        tether[key] = this.balls.renumber(id, run);
      }
      return !run?.isRemoved && !this.balls.erased.has(id);
    });
  }

  /** Tethers follow their balls' new ids, or go with them. So do the actions that name one which is added later. */
  #retieAll(): void {
    const listed = this.tethers.runs.filter(({ entry, isRemoved }) => entry && !isRemoved);
    listed.filter(({ entry = {} }) => !this.#retie(entry)).forEach((run) => this.#drop(run));
    const later = listOf(this.scene, "actions").filter(({ time }) => time !== this.#start);
    const lost = later
      .flatMap<Tree>((action) => (action[ADDS.tethers] as Tree | undefined) ?? [])
      .filter((tether) => !this.#retie(tether));
    const concerns = (action: Tree, tether: Tree): boolean =>
      action[ADDS.tethers] === tether || TETHER_TARGETS.some((key) => key in action && action[key] === tether.name);
    this.#keepActions((action) => !lost.some((tether) => concerns(action, tether)));
  }

  finish(): void {
    this.#retieAll();
    this.#closePortals();
    const runs = [...this.balls.runs, ...this.walls.runs];
    runs.forEach(({ entry, offset }) => entry && offset && this.#shift(entry, offset));
    this.#keepActions((action) => this.#retarget(action));
  }

  /** The run that an entry makes, or that a section with no list does. */
  runAt(path: Path | []): { roll: Roll; run: Run } | undefined {
    const entry = path.length > 1 ? entryAt(this.scene, path) : undefined;
    for (const roll of this.rolls) {
      const run = roll.runs.find((found) => found.section === path[0] && found.entry === entry);
      if (run) {
        return { roll, run };
      }
    }
    return undefined;
  }

  /** The actions at the start that set the one thing which an entry makes. */
  #settersAt(path: Path | []): Tree[] {
    const found = path.length > 1 && path[0] !== "spawn" ? this.runAt(path) : undefined;
    return found ? this.aimedAt(found.roll, found.run.first, "set") : [];
  }

  valuesAt(path: Path | []): Tree {
    return Object.assign({}, entryAt(this.scene, path), ...this.#settersAt(path).map(valuesOf)) as Tree;
  }

  /** A group with another count is placed afresh, and whole. The actions on all other balls stay with those. */
  #recount(group: Run, count: number): void {
    this.#keepActions((action) => {
      const target = this.#targetOf(action);
      if (target?.roll !== this.balls || typeof action[target.key] !== "number" || target.id < group.first) {
        return true;
      }
      if (holds(group, target.id)) {
        return target.id < group.first + count && !(target.key === "remove" && action.time === this.#start);
      }
      action[target.key] = target.id + count - group.count;
      return true;
    });
  }

  setValue(path: Path | [], keys: string[], value: unknown): void {
    const group = path[0] === "spawn" && keys[0] === "count" ? this.runAt(path)?.run : undefined;
    if (group && Number.isInteger(value) && Number(value) >= 0 && value !== group.count) {
      this.#recount(group, Number(value));
    }
    const [first = "", last = ""] = [keys[0], keys.at(-1)];
    const setter = this.#settersAt(path).findLast((action) => first in valuesOf(action));
    const top = setter ?? entryAt(this.scene, path);
    const owner = keys.slice(0, -1).reduce((found, key) => (found[key] ??= {}) as Tree, top);
    if (value === undefined) {
      delete owner[last];
    } else {
      owner[last] = value;
    }
    if (path.length > 0 && keys.length > 1 && Object.keys(owner).length === 0) {
      delete top[first];
    }
    if (setter && Object.keys(valuesOf(setter)).length === 0) {
      this.#keepActions((action) => action !== setter);
    }
  }
}

/** What an action sets. */
function valuesOf(action: Tree): Tree {
  return Object.fromEntries(Object.entries(action).filter(([key]) => !/^(time|set(_.*)?)$/.test(key)));
}

/** The counts are those of the world which the text alone makes, before any of its actions. */
export function fold(source: string, setup: SetupEdit[], ballCount: number, wallCount: number): Folded {
  const scene = JSON.parse(source) as Tree;
  const listedWalls = [...WALL_SECTIONS, ...ZONE_SECTIONS].flatMap((section) => listOf(scene, section)).length;
  const unlisted = {
    balls: scene.rack ? Math.max(ballCount - spawnedIn(scene) - listOf(scene, "balls").length, 0) : 0,
    walls: scene.table ? Math.max(wallCount - listedWalls, 0) : 0,
  };
  const folding = new Folding(scene, unlisted);
  setup.forEach((edit) => folding.apply(edit));
  if (setup.length > 0) {
    folding.finish();
  }
  const text = setup.length > 0 ? rewrite(source, scene) : source;
  /** With the ids of the new text, which may not be those on the stage. */
  const reread = (): Folding => new Folding(JSON.parse(text) as Tree, unlisted);
  return {
    text,
    pathOf({ id, kind }) {
      const run = folding.rolls[kind]?.find(id);
      if (!run || run.isRemoved || !scene[run.section]) {
        return undefined;
      }
      const list = listOf(scene, run.section);
      if (run.section === "actions") {
        return [run.section, list.findIndex((action) => action[run.verb ?? ""] === run.entry), run.verb];
      }
      return run.entry ? [run.section, list.indexOf(run.entry)] : [run.section];
    },
    thingOf(path) {
      const found = folding.runAt(path);
      for (let id = found?.run.first ?? 0; found && holds(found.run, id); id++) {
        if (folding.aimedAt(found.roll, id, "remove").length === 0) {
          return { id, kind: folding.rolls.indexOf(found.roll) };
        }
      }
      return undefined;
    },
    valuesAt: (path) => reread().valuesAt(path),
    withValues(path, changes) {
      const changed = reread();
      changes.forEach(([keys, value]) => changed.setValue(path, keys, value));
      return rewrite(text, changed.scene);
    },
  };
}
