// Writes what was built by hand into a scene's text, and knows which entry of the text made each ball and wall.
import { ENUMS } from "../../../bindings/js/src/generated/abi.js";
import type { Tree } from "./archive.js";
import { rewrite } from "./scene_text.js";

type Pair = [number, number];

/** An edit as a record has it: what is missing has its default. */
export interface SetupEdit {
  type?: number;
  id?: number;
  fields?: number;
  gravity?: Pair;
  ball?: Tree;
  wall?: Tree;
}

export interface Thing {
  id: number;
  isWall: boolean;
}

/** A section of the scene, an index if that is a list, and for an action the key of what it adds. */
export type Path = [section: string, index?: number, key?: string];

export interface Folded {
  text: string;
  pathOf(thing: Thing): Path | undefined;
  /** The first of those that an entry makes and that is still there. */
  thingOf(path: Path): Thing | undefined;
  /** An entry, or with no path the scene, as the actions at the start leave it. */
  valuesAt(path: Path | []): Tree;
  /** The text with one of those values changed. Undefined stands for the default. */
  withValue(path: Path | [], keys: string[], value: unknown): string;
}

/** So many balls or walls with consecutive ids, which one entry makes. */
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
}

const ACTION = ENUMS.action_type;
const BALL_TARGETS = ["remove", "set", "strike"];
const WALL_TARGETS = ["remove_wall", "set_wall", "press", "release"];
const WALL_SECTIONS = ["walls", "flippers", "parts"];
const PLACES = ["from", "to", "center", "pivot"];
const DIGITS = 9;

function listOf(scene: Tree, section: string): Tree[] {
  return (scene[section] ?? []) as Tree[];
}

/** A record has some numbers, such as minus zero, as text. */
function tidy(value: unknown = 0): number {
  return Number(Number(value).toPrecision(DIGITS)) + 0;
}

function pair(value: unknown = [0, 0]): Pair {
  return (value as Pair).map(tidy) as Pair;
}

function ballEntry({ position, velocity, radius = 1, mass = 1 }: Tree): Tree {
  const moves = pair(velocity).some((part) => part !== 0);
  return {
    position: pair(position),
    ...(moves && { velocity: pair(velocity) }),
    radius: tidy(radius),
    mass: tidy(mass),
  };
}

function wallEntry(wall: Tree): Tree {
  const degrees = (angle: unknown): number => tidy((Number(angle ?? 0) * 180) / Math.PI);
  const round = { center: pair(wall.center), radius: tidy(wall.radius) };
  const thickness = wall.thickness ? { thickness: tidy(wall.thickness) } : {};
  if (wall.shape === ENUMS.wall_shape.circle) {
    return { type: "circle", ...round };
  }
  return wall.shape === ENUMS.wall_shape.arc
    ? { type: "arc", ...round, from_deg: degrees(wall.from_angle), to_deg: degrees(wall.to_angle), ...thickness }
    : { type: "segment", from: pair(wall.from), to: pair(wall.to), ...thickness };
}

/** In the order in which the loader numbers them. "actions" are those at the start, and "later" the others. */
const SECTIONS = ["rack", "balls", "spawn", "walls", "flippers", "parts", "table", "actions", "later"];

/** The runs of a scene's balls or walls: those of the text, and then those that were added by hand. */
class Roll {
  readonly runs: Run[] = [];
  /** The ids of those that stay in the text, and that an action at the start is to remove. */
  readonly erased = new Set<number>();
  #end = 0;

  constructor(
    readonly section: string,
    readonly verbs: { add: string; set: string; remove: string },
  ) {}

  add(section: string, entry: Tree | undefined, count: number, isPlaced: boolean): void {
    this.runs.push({ section, entry, first: this.#end, count, isPlaced });
    this.#end += count;
  }

  /** By the id on the stage, where a thing that is added by hand takes that of one which the text adds later. */
  find(id: number): Run | undefined {
    return this.runs.findLast((run) => holds(run, id));
  }

  findInText(id: number): Run | undefined {
    return this.runs.find((run) => holds(run, id));
  }

  /** The id that a thing of the old text has in the new, where those that were added by hand end their section. */
  renumber(id: number): number | undefined {
    const own = this.findInText(id);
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
  readonly balls = new Roll("balls", { add: "add", set: "set", remove: "remove" });
  readonly walls = new Roll("walls", { add: "add_wall", set: "set_wall", remove: "remove_wall" });
  /** Spawned balls lie where the text's balls and walls leave room, so any change to those would move them all. */
  readonly #spawns: boolean;
  /** The actions that were made by hand. */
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
    for (const roll of [balls, walls]) {
      const added = this.#atStart().flatMap<Tree>((action) => (action[roll.verbs.add] as Tree | undefined) ?? []);
      added.forEach((entry) => roll.add("actions", entry, 1, true));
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

  /** The ball or the wall that an action is aimed at, if the text names it by its id or in its entry. */
  #targetOf(action: Tree): { roll: Roll; id: number; key: string } | undefined {
    const key = [...BALL_TARGETS, ...WALL_TARGETS].find((name) => name in action);
    if (key === undefined) {
      return undefined;
    }
    if (typeof action[key] === "number") {
      return { roll: WALL_TARGETS.includes(key) ? this.walls : this.balls, id: action[key], key };
    }
    for (const roll of [this.balls, this.walls]) {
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

  #add(roll: Roll, id: number, entry: Tree): void {
    if (this.#spawns) {
      this.#act({ [roll.verbs.add]: entry });
    } else {
      this.scene[roll.section] = [...listOf(this.scene, roll.section), entry];
    }
    roll.runs.push({ section: this.#spawns ? "actions" : roll.section, entry, first: id, count: 1, isPlaced: true });
  }

  /** Undefined unless a change to the thing can go into its entry, and no action at the start would undo it there. */
  #placed(roll: Roll, id: number): Run | undefined {
    const run = roll.find(id);
    const isSet = run === roll.findInText(id) && this.aimedAt(roll, id, "set").length > 0;
    return run?.isPlaced && !isSet ? run : undefined;
  }

  #set(roll: Roll, id: number, values: Tree): void {
    const owner = this.#placed(roll, id)?.entry ?? this.aimedAt(roll, id, "set").at(-1);
    if (roll.find(id)?.section === "later") {
      return;
    }
    if (owner) {
      Object.assign(owner, values);
    } else {
      this.#act({ [roll.verbs.set]: id, ...values });
    }
  }

  #remove(roll: Roll, id: number): void {
    const run = roll.find(id);
    if (run?.isPlaced) {
      run.isRemoved = true;
      const isOther = (item: Tree): boolean => item !== run.entry && item[roll.verbs.add] !== run.entry;
      this.scene[run.section] = listOf(this.scene, run.section).filter(isOther);
    } else if (run && run.section !== "later") {
      roll.erased.add(id);
      this.#act({ [roll.verbs.remove]: id });
    }
  }

  apply({ type = ACTION.add_ball, id = 0, fields = 0, gravity, ball = {}, wall = {} }: SetupEdit): void {
    const { balls, walls } = this;
    const placed = type === ACTION.set_wall ? this.#placed(walls, id) : undefined;
    if (type === ACTION.add_ball) {
      this.#add(balls, id, ballEntry(ball));
    } else if (type === ACTION.add_wall) {
      this.#add(walls, id, wallEntry(wall));
    } else if (type === ACTION.remove_ball) {
      this.#remove(balls, id);
    } else if (type === ACTION.remove_wall) {
      this.#remove(walls, id);
    } else if (type === ACTION.set_ball) {
      const key = fields & ENUMS.ball_fields.position ? "position" : "velocity";
      this.#set(balls, id, { [key]: pair(ball[key]) });
    } else if (type === ACTION.set_wall && fields & ENUMS.wall_fields.shape) {
      const whole = placed ? {} : { ...wallEntry(wall), thickness: tidy(wall.thickness) };
      this.#set(walls, id, { ...whole, from: pair(wall.from), to: pair(wall.to) });
    } else if (placed) {
      placed.offset = pair(wall.offset);
    } else if (type === ACTION.set_wall) {
      this.#set(walls, id, { offset: pair(wall.offset) });
    } else if (type === ACTION.set_gravity) {
      this.scene.gravity = pair(gravity);
    }
  }

  /** A wall that was dragged gets new coordinates, which are easier to read than an offset. */
  #shift(entry: Tree, [x, y]: Pair): void {
    const [oldX, oldY] = pair(entry.offset);
    const moved = (place: unknown): Pair => pair([(place as Pair)[0] + x - oldX, (place as Pair)[1] + y - oldY]);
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
    const erases = this.#fresh.has(action) && key === roll.verbs.remove;
    return renumbered !== undefined && (erases || !roll.erased.has(id));
  }

  finish(): void {
    const runs = [...this.balls.runs, ...this.walls.runs];
    runs.forEach(({ entry, offset }) => entry && offset && this.#shift(entry, offset));
    this.#keepActions((action) => this.#retarget(action));
  }

  /** The run that an entry makes, or that a section with no list does. */
  runAt(path: Path | []): { roll: Roll; run: Run } | undefined {
    const entry = path.length > 1 ? entryAt(this.scene, path) : undefined;
    for (const roll of [this.balls, this.walls]) {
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
    if (setter && Object.keys(valuesOf(setter)).length === 0) {
      this.#keepActions((action) => action !== setter);
    }
  }
}

/** What an action sets. */
function valuesOf(action: Tree): Tree {
  return Object.fromEntries(Object.entries(action).filter(([key]) => !["time", "set", "set_wall"].includes(key)));
}

/** The counts are those of the world which the text alone makes, before any of its actions. */
export function fold(source: string, setup: SetupEdit[], ballCount: number, wallCount: number): Folded {
  const scene = JSON.parse(source) as Tree;
  const listedWalls = WALL_SECTIONS.flatMap((section) => listOf(scene, section)).length;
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
    pathOf({ id, isWall }) {
      const roll = isWall ? folding.walls : folding.balls;
      const run = roll.find(id);
      if (!run || run.isRemoved || !scene[run.section]) {
        return undefined;
      }
      const list = listOf(scene, run.section);
      if (run.section === "actions") {
        return [run.section, list.findIndex((action) => action[roll.verbs.add] === run.entry), roll.verbs.add];
      }
      return run.entry ? [run.section, list.indexOf(run.entry)] : [run.section];
    },
    thingOf(path) {
      const found = folding.runAt(path);
      for (let id = found?.run.first ?? 0; found && holds(found.run, id); id++) {
        if (folding.aimedAt(found.roll, id, "remove").length === 0) {
          return { id, isWall: found.roll === folding.walls };
        }
      }
      return undefined;
    },
    valuesAt: (path) => reread().valuesAt(path),
    withValue(path, keys, value) {
      const changed = reread();
      changed.setValue(path, keys, value);
      return rewrite(text, changed.scene);
    },
  };
}
