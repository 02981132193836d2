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

/** A section of the scene, and an index if that is a list. */
export type Path = [section: string, index?: number];

export interface Folded {
  text: string;
  pathOf(thing: Thing): Path | undefined;
  /** The first of those that an entry makes. */
  thingOf(path: Path): Thing | undefined;
}

/** So many balls or walls with consecutive ids, which one entry makes. */
interface Run {
  section: string;
  entry: Tree | undefined;
  first: number;
  count: number;
  /** Whether the entry says where the thing is. If not, a change to it is an action at the start. */
  isPlaced: boolean;
  isRemoved?: boolean;
  offset?: Pair;
}

const ACTION = ENUMS.action_type;
const BALL_TARGETS = ["remove", "set", "strike"];
const WALL_TARGETS = ["remove_wall", "set_wall", "press", "release"];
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

/** The runs of a scene's balls or walls, in the order in which the loader numbers them. */
class Roll {
  readonly runs: Run[] = [];
  #end = 0;

  add(section: string, entry: Tree | undefined, count: number, isPlaced: boolean): void {
    this.runs.push({ section, entry, first: this.#end, count, isPlaced });
    this.#end += count;
  }

  find(id: number): Run | undefined {
    return this.runs.findLast(({ first, count }) => id >= first && id < first + count);
  }

  /** The id that a thing has in the new text, where those that were added by hand end their section. */
  renumber(id: number, order: string[]): number | undefined {
    const own = this.find(id);
    const rank = (run: Run): number => order.indexOf(run.section);
    if (!own || own.isRemoved) {
      return undefined;
    }
    const place = this.runs.indexOf(own);
    const earlier = this.runs.filter((run, i) => rank(run) < rank(own) || (rank(run) === rank(own) && i < place));
    return earlier.reduce((sum, run) => sum + (run.isRemoved ? 0 : run.count), id - own.first);
  }
}

const BALL_ORDER = ["rack", "balls", "spawn", "actions"];
const WALL_ORDER = ["walls", "flippers", "parts", "table"];

class Folding {
  readonly balls = new Roll();
  readonly walls = new Roll();
  readonly #fresh: Tree[] = [];

  constructor(
    readonly scene: Tree,
    ballCount: number,
  ) {
    const spawned = listOf(scene, "spawn").reduce((sum, { count }) => sum + Number(count), 0);
    this.balls.add("rack", undefined, Math.max(ballCount - spawned - listOf(scene, "balls").length, 0), false);
    listOf(scene, "balls").forEach((entry) => this.balls.add("balls", entry, 1, true));
    listOf(scene, "spawn").forEach((entry) => this.balls.add("spawn", entry, Number(entry.count), false));
    this.balls.add("actions", undefined, Infinity, false);
    for (const section of WALL_ORDER.slice(0, -1)) {
      listOf(scene, section).forEach((entry) => this.walls.add(section, entry, 1, true));
    }
    this.walls.add("table", undefined, Infinity, false);
  }

  #add(roll: Roll, section: string, id: number, entry: Tree): void {
    this.scene[section] = [...listOf(this.scene, section), entry];
    roll.runs.push({ section, entry, first: id, count: 1, isPlaced: true });
  }

  #change(roll: Roll, id: number, action: string, values: Tree | null): void {
    const run = roll.find(id);
    if (run?.isPlaced && values) {
      Object.assign(run.entry as Tree, values);
    } else if (run?.isPlaced) {
      run.isRemoved = true;
      this.scene[run.section] = listOf(this.scene, run.section).filter((entry) => entry !== run.entry);
    } else if (run?.section !== "actions") {
      this.#fresh.push({ time: this.scene.time ?? 0, [action]: id, ...values });
    }
  }

  apply({ type = ACTION.add_ball, id = 0, fields = 0, gravity, ball = {}, wall = {} }: SetupEdit): void {
    const run = this.walls.find(id);
    if (type === ACTION.add_ball) {
      this.#add(this.balls, "balls", id, ballEntry(ball));
    } else if (type === ACTION.add_wall) {
      this.#add(this.walls, "walls", id, wallEntry(wall));
    } else if (type === ACTION.remove_ball) {
      this.#change(this.balls, id, "remove", null);
    } else if (type === ACTION.remove_wall) {
      this.#change(this.walls, id, "remove_wall", null);
    } else if (type === ACTION.set_ball) {
      const key = fields & ENUMS.ball_fields.position ? "position" : "velocity";
      this.#change(this.balls, id, "set", { [key]: pair(ball[key]) });
    } else if (type === ACTION.set_wall && fields & ENUMS.wall_fields.shape) {
      const whole = run?.isPlaced ? {} : wallEntry(wall);
      this.#change(this.walls, id, "set_wall", { ...whole, from: pair(wall.from), to: pair(wall.to) });
    } else if (type === ACTION.set_wall && run?.isPlaced) {
      run.offset = pair(wall.offset);
    } else if (type === ACTION.set_wall) {
      this.#change(this.walls, id, "set_wall", { offset: pair(wall.offset) });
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

  /** False for an action whose target has been erased. */
  #retarget(action: Tree, erased: Set<unknown>): boolean {
    const key = [...BALL_TARGETS, ...WALL_TARGETS].find((name) => name in action);
    if (key !== undefined && typeof action[key] === "number") {
      action[key] = WALL_TARGETS.includes(key)
        ? this.walls.renumber(action[key], WALL_ORDER)
        : this.balls.renumber(action[key], BALL_ORDER);
    }
    return key === undefined || (action[key] !== undefined && !erased.has(action[key]));
  }

  finish(): void {
    const runs = [...this.balls.runs, ...this.walls.runs];
    runs.forEach(({ entry, offset }) => entry && offset && this.#shift(entry, offset));
    const erased = new Set(runs.flatMap(({ entry, isRemoved }) => (isRemoved ? (entry?.name ?? []) : [])));
    const actions = [...this.#fresh, ...listOf(this.scene, "actions")];
    if (actions.length > 0) {
      this.scene.actions = actions.filter((action) => this.#retarget(action, erased));
    }
  }
}

/** `ballCount` is that of the world which the text alone makes. */
export function fold(text: string, setup: SetupEdit[], ballCount: number): Folded {
  const folding = new Folding(JSON.parse(text) as Tree, ballCount);
  const { scene, balls, walls } = folding;
  setup.forEach((edit) => folding.apply(edit));
  if (setup.length > 0) {
    folding.finish();
  }
  return {
    text: setup.length > 0 ? rewrite(text, scene) : text,
    pathOf({ id, isWall }) {
      const run = (isWall ? walls : balls).find(id);
      if (!run || run.isRemoved || run.section === "actions" || !scene[run.section]) {
        return undefined;
      }
      return run.entry ? [run.section, listOf(scene, run.section).indexOf(run.entry)] : [run.section];
    },
    thingOf([section, index]) {
      const entry = index === undefined ? undefined : listOf(scene, section)[index];
      const run = [...balls.runs, ...walls.runs].find((found) => found.section === section && found.entry === entry);
      return run && { id: run.first, isWall: walls.runs.includes(run) };
    },
  };
}
