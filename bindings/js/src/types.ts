// The package's types. They follow the C headers, in camel case; the compiler checks them against the generated layouts.

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
/** A rotation: w is the cosine of half its angle, and x, y, z are its axis times the sine. */
export type Quaternion = [w: number, x: number, y: number, z: number];

/** A vector that a world returns: a list, whose items are also `x` and `y`. */
export type Vector2 = Vec2 & { x: number; y: number };
export type Vector3 = Vec3 & { x: number; y: number; z: number };

/** A vector that a call takes: a list, or anything with `x` and `y`. */
export type Vec2Like = Readonly<Vec2> | { readonly x: number; readonly y: number };
export type Vec3Like = Readonly<Vec3> | { readonly x: number; readonly y: number; readonly z: number };
export type QuaternionLike = Readonly<Quaternion> | Readonly<Record<"w" | "x" | "y" | "z", number>>;

/** A ball, a wall, a zone or a tether, by its id or its name. */
export type Target = number | string;
export type Bytes = ArrayBufferView | ArrayBuffer;

/** A module's address (in Node, also its path), its bytes, or a `WebAssembly.Module`. */
export type ModuleSource = string | URL | Bytes | object;

export interface ModuleSources {
  /** `carom.wasm`. */
  engine?: ModuleSource;
  /** `carom-scene.wasm`, which is fetched when a scene is first read or written. */
  scenes?: ModuleSource;
  /** `carom-match.wasm`, which is fetched for the first `Referee` or `Player`. */
  matches?: ModuleSource;
  /** `carom-pinball.wasm`, which is fetched for the first `Machine`. */
  pinball?: ModuleSource;
}

type Given<Value> = Value extends bigint
  ? bigint | number
  : Value extends Vector2
    ? Vec2Like
    : Value extends Vector3
      ? Vec3Like
      : Value extends Quaternion
        ? QuaternionLike
        : Value extends unknown[]
          ? { readonly [Index in keyof Value]: Given<Value[Index]> }
          : Value;

/** Any of the fields; those that are left out keep their defaults or their present values. */
export type Options<Whole> = { [Key in keyof Whole]?: Given<Whole[Key]> | undefined };

/** The options of a ball, a wall, a part, a zone or a tether. */
type ThingOptions<Whole, Data> = Options<Omit<Whole, "color" | "userData">> & {
  /** "#rrggbb", "#rrggbbaa", 0xRRGGBB, or above that 0xAARRGGBB. */
  color?: string | number | null | undefined;
  /** A whole number of 64 bits, or any object. Null takes it away. */
  userData?: bigint | number | Data | null | undefined;
};

export type EventType =
  | "ball"
  | "wall"
  | "enter"
  | "exit"
  | "jam"
  | "contact_begin"
  | "contact_end"
  | "stall"
  | "action"
  | "pocket"
  | "kick"
  | "catch"
  | "drop"
  | "swing"
  | "turn"
  | "stop"
  | "tilt"
  | "touch"
  | "portal"
  | "taut"
  | "land"
  | "off_table"
  | "strike";

/** Of two rules the later in this list wins. */
export type Combine = "average" | "min" | "multiply" | "max";

/** How the values of two things that meet make one. With null (default) see `restitution` and `friction` of a `Thing`. */
export interface CombineRules {
  restitutionCombine: Combine | null;
  frictionCombine: Combine | null;
}

export interface Settings extends CombineRules {
  /** The clock. */
  time: number;
  /** An endless plane (default), a closed box (the default if corners are given), or a box that wraps round. */
  bounds: "open" | "box" | "periodic";
  boundsMin: Vector2;
  boundsMax: Vector2;
  /** For a ball that is put into another or a wall: moved apart, with a warning (default), or the call throws "overlap". */
  onOverlap: "separate" | "error";
  gravity: Vector2;
  /** An acceleration of -drag v; default 0. Balls inherit this and the next. */
  drag: number;
  /** An acceleration of -airDrag |v| v. */
  airDrag: number;
  /** 0 to 1 (default). Balls, walls and the bounds inherit this and the next two. */
  restitution: number;
  friction: number;
  rollingResistance: number;
  boundsRestitution: number | null;
  boundsFriction: number | null;
  boundsRollingResistance: number | null;
  /** The longest step that the solver for lasting contact may choose; 0 (default): any. */
  tick: number;
  /** Caps a ball's speed; 0 (default): none. */
  speedLimit: number;
  /** The kinetic energy a ball, about the centre of mass, to which velocities are scaled now and then; 0 (default): none. */
  thermostatTemperature: number;
  /** Between two scalings; 0 (default): so that each changes the energy by about 1%. */
  thermostatInterval: number;
  /** Unread events to keep (default 65536); later ones are dropped, with a warning. */
  eventCapacity: number;
  /** The types to record. By default all but "touch", "contact_begin", "contact_end", "stall" and "action". */
  eventMask: EventType[];
}

/** The settings that neither a scene nor a snapshot holds. */
export type HostOptions = Options<Pick<Settings, "eventMask" | "eventCapacity">>;

export interface LoadOptions extends HostOptions {
  /** What messages call the scene; default "scene". */
  label?: string;
  /** Of bytes that are not UTF-8, as `TextDecoder` names it, such as "windows-1252". */
  encoding?: string;
}

export interface SceneInfo {
  title: string | null;
  description: string | null;
  /** The game that a viewer plays on it. */
  game: string | null;
  /** The JSON of a pinball table's rules. */
  rules: string | null;
  /** The part of the plane to show. */
  view: { min: Vector2; max: Vector2 } | null;
  /** A good length for a run; 0: none. */
  duration: number;
  /** From loading, such as that balls were moved apart. */
  warnings: string[];
}

/** What `toScene()` takes in place of a world's own `info`. */
export type InfoOptions = Partial<Omit<SceneInfo, "view"> & { view: { min: Vec2Like; max: Vec2Like } | null }>;

export interface Stats {
  ballHits: number;
  /** The bounds count as walls. */
  wallHits: number;
  /** Times that a ball was held still for the rest of a tick, to bound the work. */
  stalls: number;
  /** Times that a moving wall was stopped so as not to crush a ball. */
  jams: number;
  /** Steps of the solver for lasting contact; 0 means that every ball flew or rode. */
  ticks: number;
  eventsDropped: number;
  supported: number;
  asleep: number;
  /** Bytes. */
  memory: number;
  /** The sum, over contacts of balls, of normal impulse times distance of centres. */
  virial: number;
  boundsImpulse: number;
  /** The steps that `maxWork` counts. */
  work: number;
  pocketed: number;
  offTable: number;
  /** Changes to this copy of the world after which balls were moved to end an overlap. */
  separations: number;
  /** The solver's present step; 0 until time first passes. */
  tick: number;
  /** `startMeasuring()` has been called. */
  measuring: boolean;
}

/** The mean stress within the bounds, positive in compression, is the sum of two tensors. Each is xx, xy, yx, yy. */
export interface Stress {
  /** Of the mean; while it is 0, so are the tensors. */
  duration: number;
  /** From the flight of the balls: the sum of mass v v, over the area. */
  kinetic: [number, number, number, number];
  /** From their contacts: the sum of (from a's centre to b's) (the force on b), over the area. */
  contact: [number, number, number, number];
}

/** Neighbours, in the order of their ids. */
export interface Pairs {
  /** Two for each pair, the lower first. */
  ids: Float64Array;
  /** x, y for each pair: from the first centre to the second; in periodic bounds, the shortest way. */
  offsets: Float64Array;
  /** Between their surfaces; negative if they overlap. */
  gaps: Float64Array;
}

export interface Packing {
  /** By which every radius was multiplied. */
  scale: number;
  areaFraction: number;
  /** Balls that are loose in their cages. */
  rattlers: number;
  /** Among the other balls, and between them and the sides of a closed box. */
  contacts: number;
  /** The mean number of contacts that one of those balls has. */
  coordination: number;
  /** No contact has a wider gap. */
  contactGap: number;
}

export interface Measures {
  /** Of travel and spin. */
  kineticEnergy: number;
  spinEnergy: number;
  /** Kinetic and potential: of attractors, and of gravity and steady forces, which is zero at the origin. */
  energy: number;
  momentum: Vector2;
  /** About the origin, spin included. */
  angularMomentum: number;
  maxSpeed: number;
}

/** What tells one thing from another, and has no effect on motion. */
export interface Label<Data = never> {
  /** No other ball, wall or zone of the world may have it. Tethers have names of their own. */
  name: string | null;
  /** "#rrggbb" or "#rrggbbaa", for drawing. `colorNumber()` makes it 0xRRGGBB. */
  color: string | null;
  /** Yours: 64 bits (default 0), or the object that you gave. Clones and snapshots keep it. */
  userData: bigint | Data;
}

/** What balls, walls and parts all have. */
export interface Thing<Data = never> extends Label<Data> {
  /** Null (default): the world's. Where both sides of a contact set one, the lower counts. */
  restitution: number | null;
  /** Null (default): the world's. Where both sides set one, the higher counts. */
  friction: number | null;
  /** A bit for each layer that it is on; default 1. */
  layers: number;
  /** Two things meet if each is on a layer that the other collides with; default all. */
  collidesWith: number;
}

/** In exact flight, in lasting contact, or at rest in lasting contact. */
export type BallState = "free" | "supported" | "asleep";

export interface Ball<Data = never> extends Thing<Data>, CombineRules {
  position: Vector2;
  velocity: Vector2;
  /** z is the spin in the plane. x and y change only on a table or a playfield. */
  spin: Vector3;
  /** How far it has turned about z, for drawing. */
  angle: number;
  /** For drawing. It follows the spin only on a table or a playfield. */
  orientation: Quaternion;
  /** Default 1, or that of a table's preset. */
  radius: number;
  /** Default 1, or the preset's if the radius is. */
  mass: number;
  /** I / (mass radius²): 0.4 (default) for a sphere, 0.5 for a disc. */
  inertia: number;
  rollingResistance: number | null;
  state: BallState;
  /** On a table or a playfield it slides and never rolls. */
  puck: boolean;
  /** In place of `mass`, which is then density π radius², also as the ball grows; 0 (default): none. */
  density: number;
  /** Null (default): the world's, as for `airDrag`. */
  drag: number | null;
  airDrag: number | null;
  /** Multiplies gravity; default 1. */
  gravityScale: number;
  /** Steady, on its centre. */
  force: Vector2;
  /** The rate at which its radius grows, while there is room. */
  growth: number;
  /** At which it stops growing; 0 (default): none. */
  maxRadius: number;
  /** Of its lowest point over the cloth. Like `verticalSpeed`, it is 0 but on a table with `jumps`. */
  height: number;
  verticalSpeed: number;
}

/** A lone number for `spin` is its z. */
export type BallOptions<Data = never> = ThingOptions<Omit<Ball, "spin"> & { spin: Vector3 | number }, Data>;

/** Every ball, in the order of their ids. */
export interface BallArrays {
  ids: Float64Array;
  /** x, y for each ball. */
  positions: Float64Array;
  /** The same as if periodic bounds had not wrapped them since `startMeasuring()`. */
  unwrappedPositions: Float64Array;
  /** x, y for each ball. */
  velocities: Float64Array;
  /** x, y, z for each ball. */
  spins: Float64Array;
  angles: Float64Array;
  radii: Float64Array;
  masses: Float64Array;
  /** 0xAARRGGBB; 0: none. */
  colors: Uint32Array;
  /** The values of `BALL_STATES`. */
  states: Uint8Array;
  userData: BigUint64Array;
  /** w, x, y, z for each ball. */
  orientations: Float64Array;
  heights: Float64Array;
  verticalSpeeds: Float64Array;
}

/** One value, or the ends of an even draw. */
export type Range = number | readonly [low: number, high: number];

export interface SpawnOptions<Data = never> {
  count: number;
  radius?: Range;
  mass?: Range;
  /** In a random direction. */
  speed?: Range;
  /** In place of `speed`: Maxwell's velocities, with no net momentum and exactly this kinetic energy a ball. */
  temperature?: number;
  /** By default the bounds. */
  regionMin?: Vec2Like;
  regionMax?: Vec2Like;
  /** The same seed in the same world gives the same balls on every machine. */
  seed?: number | bigint;
  /** Gives all but the position, velocity, radius, mass, name, angle, orientation, state, height and vertical speed. */
  like?: BallOptions<Data>;
}

/** The offset is origin + amplitude sin(2π frequency (time - delay)). */
export interface Oscillation {
  amplitude: Vector2;
  frequency: number;
  delay: number;
  /** By default the `offset` that is given beside the route. */
  origin: Vector2;
}

/** The offset goes round origin + each point and back to the first, where it is at the time `delay`. */
export interface WallPath {
  points: Vector2[];
  speed: number;
  delay: number;
  /** By default the `offset` that is given beside the route. */
  origin: Vector2;
}

/** The wall goes straight to an offset, and stays. It needs `time`, `maxSpeed` or both. */
export interface WallTarget {
  offset: Vector2;
  /** On the world's clock, at which it is to be there; null: as soon as it can. */
  time: number | null;
  /** 0: none. Read back, it is the speed that the wall has taken. */
  maxSpeed: number;
}

/** A wall or a zone may have one of these, which then decides its `offset` and `velocity`. Null takes it away. */
export interface Routes {
  oscillate: Oscillation | null;
  path: WallPath | null;
  target: WallTarget | null;
}

type Needing<Whole, Keys extends keyof Whole> = Options<Whole> & { [Key in Keys]: Given<Whole[Key]> };

interface RouteOptions {
  oscillate?: Needing<Oscillation, "amplitude" | "frequency"> | null | undefined;
  path?: Needing<WallPath, "points" | "speed"> | null | undefined;
  target?: Needing<WallTarget, "offset"> | null | undefined;
}

/** A wall with an `inertia` is balanced on its pivot, and balls turn it. It has no velocity and no route. */
export interface Hinge {
  /** Its moment about the pivot; null (default): no hinge. */
  inertia: number | null;
  /** The rate at which its spin dies away. */
  damping: number;
  /** Stops for its `angle`, within half a turn of zero. Give both or neither. */
  minAngle: number | null;
  maxAngle: number | null;
}

export interface Wall<Data = never> extends Thing<Data>, CombineRules, Routes, Hinge {
  /**
   * - "segment" (default): `from`, `to`
   * - "chain": `points`, `closed`
   * - "circle", a solid peg, and "ring", a hollow one: `center`, `radius`
   * - "arc": `center`, `radius`, `fromAngle` anticlockwise to `toAngle`; with no angles it is a ring
   * - "capsule": `from`, `radius`, `to`, and `tipRadius` if that differs
   */
  shape: "segment" | "chain" | "circle" | "arc" | "ring" | "capsule";
  from: Vector2;
  to: Vector2;
  points: Vector2[];
  closed: boolean;
  center: Vector2;
  radius: number;
  tipRadius: number;
  fromAngle: number;
  toAngle: number;
  /** From face to face, with round ends; default 0. */
  thickness: number;
  /** The shape is turned by `angle` about this, and moved by `offset`. By default the centre, or the points' mean. */
  pivot: Vector2;
  offset: Vector2;
  angle: number;
  /** The rate of `offset`. A wall pauses only where it would crush a ball. */
  velocity: Vector2;
  /** The rate of `angle`. */
  spin: number;
  rollingResistance: number | null;
  /** Added to the rebound speed. */
  kick: number;
  /** It never deflects, and reports "enter" and "exit". */
  sensor: boolean;
  /** It blocks only balls on its left, looking along it, or inside an arc or a ring. */
  oneWay: boolean;
  /** It removes a ball whose centre reaches it. */
  pocket: boolean;
  /** The mechanism that `addPart()` gave it. Only read. */
  part: PartType;
  /** It stands still so as not to crush a ball, and goes on once the way is clear. Only read. */
  jammed: boolean;
  /** Of a conveyor: its faces move along it, from `from` to `to`, or anticlockwise. */
  surfaceSpeed: number;
  /** Of its foot over a playfield. It acts on the balls at its own height. */
  elevation: number;
  /** From its foot to its top; 0 (default): the diameter of the ball that meets it. */
  height: number;
  /** It is the middle of a ramp, seen from above. Only read. */
  ramp: boolean;
  /** It is the edge of a zone or an attractor. Only read. */
  isZone: boolean;
}

export type WallOptions<Data = never> = ThingOptions<Omit<Wall, keyof Routes>, Data> & RouteOptions;

/** It needs either or both. */
export interface MoveOptions {
  /** After which the wall is to be there. */
  duration?: number;
  maxSpeed?: number;
}

/** A filled area. Where zones overlap, accelerations add up, and for the rest the latest that sets one counts. */
export interface Zone<Data = never>
  extends
    Label<Data>,
    Routes,
    Pick<Wall, "layers" | "collidesWith" | "pivot" | "offset" | "angle" | "velocity" | "elevation" | "height"> {
  /** Of a polygon. */
  points: Vector2[] | null;
  /** Of a disc. */
  center: Vector2 | null;
  /** Null also for an attractor that reaches everywhere. */
  radius: number | null;
  /** Added to gravity. */
  acceleration: Vector2;
  /** In place of the ball's, as is `airDrag`. */
  drag: number | null;
  airDrag: number | null;
  /** In place of the table's or the playfield's, as is `rollFriction`. */
  slideFriction: number | null;
  rollFriction: number | null;
  /** It reports "enter" and "exit" as a ball's centre crosses its edge. */
  sensor: boolean;
  /** It removes a ball that is inside it and no faster than `maxSpeed`. */
  pocket: boolean;
  /** 0 (default): any. */
  maxSpeed: number;
  /** The name of the zone at which a ball comes out, turned by that zone's `angle` less this one's. */
  portal: string | null;
  /** A still disc also attracts. */
  strength: number;
  /** It is an upper playfield at its `elevation`. */
  floor: boolean;
  /** It is cut out of the floors at its `elevation`. */
  hole: boolean;
}

export type ZoneOptions<Data = never> = ThingOptions<Omit<Zone, keyof Routes>, Data> & RouteOptions;

export interface Attractor<Data = never> extends Label<Data>, Pick<Wall, "layers" | "collidesWith" | "offset"> {
  center: Vector2;
  /** The acceleration is strength / distance². A negative one repels. */
  strength: number;
  /** How far it reaches; null (default): everywhere. */
  range: number | null;
}

export type AttractorChanges<Data = never> = ThingOptions<Attractor, Data>;
export type AttractorOptions<Data = never> = AttractorChanges<Data> & { center: Vec2Like; strength: number };

/** A rope or a rod with no mass, from a ball's centre to an `anchor` or to an `other` ball's. It meets nothing. */
export interface Tether<Data = never> extends Label<Data> {
  ball: number;
  other: number | null;
  anchor: Vector2 | null;
  /** By default the present distance. */
  length: number;
  /** It is a rod. */
  rigid: boolean;
  /** Of a rope that snaps taut; null (default): the world's. */
  restitution: number | null;
  /** It is a rod, or a rope that pulls. Only read. */
  taut: boolean;
}

export type TetherChanges<Data = never> = ThingOptions<Omit<Tether, "ball" | "other">, Data>;
export type TetherOptions<Data = never> = TetherChanges<Data> & { ball: Target; other?: Target | null | undefined };

export interface CaromEvent {
  type: EventType;
  time: number;
  ball: number | null;
  /** The second ball. */
  other: number | null;
  /** A wall's id, or one of `BOUNDS`. */
  wall: number | null;
  point: Vector2;
  /** Unit, from `ball` towards what it meets. */
  normal: Vector2;
  /** Of approach along the normal. */
  speed: number;
  /** `ball` received -impulse × normal. */
  impulse: number;
  /** And -frictionImpulse times the normal turned a quarter turn anticlockwise. */
  frictionImpulse: number;
}

/** The fields of `CaromEvent`, with -1 for no id. */
export interface EventArrays {
  /** The values of `EVENT_TYPES`. */
  types: Uint32Array;
  times: Float64Array;
  balls: Float64Array;
  others: Float64Array;
  walls: Float64Array;
  /** x, y for each event. */
  points: Float64Array;
  /** x, y for each event. */
  normals: Float64Array;
  speeds: Float64Array;
  impulses: Float64Array;
  frictionImpulses: Float64Array;
}

export interface StopOptions {
  /** Stop just after an event of these types, which is recorded whatever the event mask. */
  events?: readonly EventType[];
  /** Only events of this ball count. */
  ball?: Target;
  atRest?: boolean;
  /** Stop after about this many steps of some 100 ns each, to stay responsive. */
  maxWork?: number;
}

export type StopReason = "time" | "event" | "rest" | "max_work";

/** A disc, or a box with its corners rounded outwards by `radius`. */
export type Region = { center: Vec2Like; radius: number } | { min: Vec2Like; max: Vec2Like; radius?: number };

/**
 * A change as data. A target's name is looked up when the action fires. "set_wall" takes a new shape or hinge as a whole.
 * The effects that "set_zone" leaves out are settled when it is scheduled, from the zone and the actions before it.
 */
export type Action<Data = never> =
  | { type: "add_ball"; ball: BallOptions<Data> }
  | { type: "set_ball"; target: Target; ball: BallOptions<Data> }
  | { type: "add_wall"; wall: WallOptions<Data> }
  | { type: "set_wall"; target: Target; wall: WallOptions<Data> }
  | { type: "remove_ball" | "remove_wall" | "press" | "release"; target: Target }
  | { type: "add_zone"; zone: ZoneOptions<Data> }
  | { type: "set_zone"; target: Target; zone: ZoneOptions<Data> }
  | { type: "add_attractor"; attractor: AttractorOptions<Data> }
  | { type: "set_attractor"; target: Target; attractor: AttractorChanges<Data> }
  | { type: "add_tether"; tether: TetherOptions<Data> }
  | { type: "set_tether"; target: Target; tether: TetherChanges<Data> }
  | { type: "remove_zone" | "remove_attractor" | "remove_tether"; target: Target }
  | { type: "set_gravity"; gravity: Vec2Like }
  | { type: "strike"; target: Target; strike: Strike }
  | { type: "nudge"; nudge: Vec2Like }
  | { type: "clear_tilt" };

export type ScheduledAction = Action & { time: number };

/** It needs `to` or `direction`. */
export interface CastOptions {
  from: Vec2Like;
  to?: Vec2Like;
  /** Of any length. */
  direction?: Vec2Like;
  /** Along `direction`; by default endless. */
  maxDistance?: number;
  /** 0 (default) for a ray. */
  radius?: number;
  /** As for a ball, but both default to all. */
  layers?: number;
  collidesWith?: number;
  /** A ball to pass through, such as the one that looks. */
  ignore?: Target | null;
  /** They are hit too; default false. */
  sensors?: boolean;
}

export interface CastHit {
  ball: number | null;
  /** A wall or one of `BOUNDS`, unless a ball is hit. */
  wall: number | null;
  distance: number;
  /** The distance over the length of the cast; 0 if that is endless. */
  fraction: number;
  point: Vector2;
  /** Unit, out of the surface that is hit. */
  normal: Vector2;
  /** Of the cast ball, as it hits. */
  center: Vector2;
}

export interface Contact {
  /** The ball that is touched. */
  other: number | null;
  /** Or else the wall, or one of `BOUNDS`. */
  wall: number | null;
  point: Vector2;
  /** Unit, from the ball towards what it touches. */
  normal: Vector2;
  /** Of approach along the normal; negative if they are parting. */
  speed: number;
  /** The ball receives -normalForce * normal; 0 for a mere touch. */
  normalForce: number;
  /** And -frictionForce times the normal turned a quarter turn anticlockwise. */
  frictionForce: number;
  /** The sum of those two. */
  force: Vector2;
}

export interface GroundOptions {
  /** By default against gravity, and with no gravity nothing is ground. */
  up?: Vec2Like;
  /** The steepest ground, in radians; default π / 4. */
  maxSlope?: number;
}

export interface PredictOptions<Data = never> {
  /** By default the one that `action` adds, changes or strikes. */
  ball?: Target;
  /** A change to suppose first. */
  action?: Action<Data>;
  /** Default 1. */
  duration?: number;
  /** Also give a point this often, to draw a curved path by. */
  interval?: number;
  maxHits?: number;
  maxWork?: number;
  /** Default 1024. */
  maxPoints?: number;
}

export interface PathPoint {
  time: number;
  position: Vector2;
  /** After the impact, if there is one. */
  velocity: Vector2;
  height: number;
  verticalSpeed: number;
  /**
   * "ball", "wall", "land", "taut", "pocket", "off_table" or "portal", or else null. After "portal" the next point is
   * where it comes out.
   */
  event: EventType | null;
  other: number | null;
  wall: number | null;
}

export interface Path {
  points: PathPoint[];
  /** "capacity" means `maxPoints`, and "removal" a scheduled action. */
  end: "duration" | "max_hits" | "max_work" | "capacity" | "removal" | "pocket" | "off_table";
}

export type TablePreset = "custom" | "pool-7ft" | "pool-9ft" | "snooker" | "three-cushion";

/** Defaults are in SI units. */
export interface Table {
  /** The layout that `addRails()` and `rack()` follow; "custom" (default) has none. */
  preset: TablePreset;
  /** Balls may leave the cloth; the default with a preset. Walls are then as high as a cushion's nose. */
  jumps: boolean;
  /** Default 0.6. */
  slateRestitution: number;
  cushionModel: "mathavan" | "han";
  /** Onto the cloth. */
  gravity: number;
  slideFriction: number;
  rollFriction: number;
  /** Of the spin about z, in radians per unit of time squared. */
  spinDecay: number;
  ballRestitution: number;
  /** Of a + b exp(-c slip). */
  ballFriction: [a: number, b: number, c: number];
  /** Of the nose; 0: 0.64 of each ball's diameter. */
  cushionHeight: number;
  cushionRestitution: number;
  cushionFriction: number;
  cueMass: number;
  tipRestitution: number;
  /** Decides squirt; 0: a thirtieth of the ball's mass. */
  cueEndMass: number;
  /** In radii. A strike further from the centre is refused as a miscue. */
  maxTipOffset: number;
  /** At the speed v, `rollFriction` is 1 + rise v times as great, to the nearest eighth and at most twice. */
  rollFrictionRise: number;
  /** At the speed of approach v, `cushionRestitution` is divided by 1 + falloff v. */
  cushionRestitutionFalloff: number;
}

/**
 * A lone number for `ballFriction` is its a. A `rollFriction` given without its rise holds at all speeds, as does a
 * `cushionRestitution` without its falloff.
 */
export type TableOptions = Options<Omit<Table, "ballFriction"> & { ballFriction: Table["ballFriction"] | number }>;

export interface TableLayout {
  /** Between the noses of the cushions. */
  playArea: Vector2;
  cushionWidth: number;
  ballRadius: number;
  ballMass: number;
  /** Its y; in snooker the baulk line. */
  headString: number;
  /** Of the half circle behind that line; 0 if there is none. */
  dRadius: number;
  /** Where a rack has its apex. */
  footSpot: Vector2;
}

export interface RackOptions {
  /** By default "auto": the table's own. */
  game?: "8-ball" | "9-ball" | "snooker" | "three-cushion" | "auto";
  seed?: number | bigint;
  /** Neighbours lie up to this many radii apart; default 0.004. */
  gap?: number;
}

export interface Strike {
  /** Of the cue. */
  speed: number;
  /** Anticlockwise from +x. */
  aim: number;
  /** Of the butt, from 0 to π/2. */
  elevation?: number;
  /** Where the tip touches, in radii to the player's right. */
  side?: number;
  /** And in radii up. */
  top?: number;
}

export interface ShotOptions {
  /** By default the one named "cue". */
  ball?: Target;
  /** Of one shot; default 600. */
  maxDuration?: number;
}

export interface ShotResult {
  /** That the struck ball hit. */
  firstBall: number | null;
  secondBall: number | null;
  /** That the struck ball hit, in all. */
  cushions: number;
  cushionsBeforeFirst: number;
  cushionsBeforeSecond: number;
  /** Of all balls. */
  ballHits: number;
  wallHits: number;
  /** Balls, the struck one included. */
  pocketed: number;
  /** Balls that left the table, likewise. */
  offTable: number;
  duration: number;
  /** False if the shot was cut off at `maxDuration`. */
  atRest: boolean;
}

export interface Shots {
  results: ShotResult[];
  /** For each shot in turn, x and y of each ball in the order of their ids: at the end, or where it was pocketed. */
  positions: Float64Array;
  /** For each shot in turn, the pocket that took each ball, `OFF_TABLE`, or -1. */
  pockets: Float64Array;
}

/** Defaults are in SI units. */
export interface Playfield {
  /** It falls towards -y by this angle; default 6 degrees. */
  slope: number;
  gravity: number;
  /** Of sliding. */
  friction: number;
  rollFriction: number;
  spinDecay: number;
  /** The sway past which the machine tilts; 0: it never does. */
  tiltLimit: number;
  /** Each nudge adds its strength to this, and it falls by 1 in a unit of time. */
  sway: number;
  /** The coils of flippers, bumpers and slingshots are dead. */
  tilted: boolean;
  /** Of a ball that lands on it or on an upper floor. */
  restitution: number;
}

export type PartType =
  | "none"
  | "flipper"
  | "plunger"
  | "bumper"
  | "slingshot"
  | "gate"
  | "spinner"
  | "rollover"
  | "drop_target"
  | "kicker"
  | "drain"
  | "diverter"
  | "lock"
  | "captive"
  | "target"
  | "kickback"
  | "magnet";

/** A wall with a mechanism. Each field names the types that use it; a diverter uses those of a flipper. */
export interface Part<Data = never> extends Thing<Data> {
  type: PartType;
  /** Of its foot over the playfield. */
  elevation: number;
  /** Bumper, rollover, kicker, kickback, magnet; a lock's first seat; a flipper's pivot. */
  center: Vector2;
  /** Of those, and of a captive ball. */
  radius: number;
  /** The others. Plungers and slingshots shoot to the left, looking along them, and gates let balls pass that way. */
  from: Vector2;
  to: Vector2;
  /** Slingshot, target, drop target, plunger. */
  thickness: number;
  /** Gate. */
  oneWay: boolean;
  /** That a bumper or a slingshot adds; at which a kicker, a lock, a kickback or a plunger sends a ball off. */
  speed: number;
  /** Bumper, slingshot, target, drop target, captive: a slower hit does not set it off. */
  threshold: number;
  /** In which a kicker, a lock or a kickback sends a ball; a lock's row of seats runs that way. */
  direction: number;
  /** The upward speed of a kicker's ejection. */
  lift: number;
  /** Magnet: its greatest pull, as an acceleration. */
  strength: number;
  /** Lock: its seats, up to 6. */
  capacity: number;
  /** For which a kicker holds a ball (0: until it is pressed); that a plunger takes to draw back. */
  delay: number;
  /** Plunger. */
  stroke: number;
  /** Plunger, captive; the vane of a gate or a spinner. */
  mass: number;
  /** Gate, spinner. */
  vaneLength: number;
  damping: number;
  /** Flipper, as are those down to `restitutionFalloff`: from the pivot to the centre of the tip. */
  length: number;
  tipRadius: number;
  /** The directions from pivot to tip at its stops. The default is a left flipper. */
  restAngle: number;
  upAngle: number;
  inertia: number;
  coilTorque: number;
  /** The time that the coil takes to reach its torque. */
  coilRise: number;
  /** Over the last `fadeAngle` of the stroke the torque fades to this share. */
  holdShare: number;
  fadeAngle: number;
  springTorque: number;
  stopRestitution: number;
  /** Its restitution is divided by 1 + this times the approach speed. */
  restitutionFalloff: number;
  /** Flipper, plunger, kickback, magnet. */
  pressed: boolean;
  /** Drop target. */
  down: boolean;
  /** Of a flipper, a plunger or a captive ball, from rest (0) to 1; the angle of a vane. */
  travel: number;
  travelRate: number;
  /** The share of its torque that a flipper's coil has reached. */
  coil: number;
  /** Of the balls in a lock. */
  count: number;
  /** The ball in a kicker, or the next to leave a lock. Only read. */
  held: number | null;
}

export type PartOptions<Data = never> = ThingOptions<Part, Data> & { type: Exclude<PartType, "none"> };

/** A floor or two wires that carry a ball over a playfield. */
export interface Ramp<Data = never> extends Thing<Data> {
  /** At least 2, along the middle of its floor or wires, with z up from the playfield. */
  points: Vector3[];
  /** Between its side walls, or the axes of its guard wires. */
  width: number;
  /** The radius to which its corners are rounded, where there is room; 0 (default): its width. */
  bend: number;
  /** Of its side walls or guard wires; 0: it has none. Null (default): its width, or 0.4 of that for wires. */
  wallHeight: number | null;
  /** Above 0 it has two wires in place of a floor, with their axes this far apart. */
  wireSpacing: number;
  wireDiameter: number;
  /** It has a lid on its walls, or two more wires above its guards. */
  covered: boolean;
}

export type RampOptions<Data = never> = ThingOptions<Ramp, Data> & { points: readonly Vec3Like[] };
