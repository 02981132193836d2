/// <reference lib="esnext.disposable" preserve="true" />
import { makeAction, readAction, zoneAt } from "./actions.js";
import { newBallArrays, readBalls, takeEventArrays, writeBalls } from "./arrays.js";
import { cast, getContacts, isGrounded } from "./asking.js";
import { capture } from "./capture.js";
import {
  makeBallChange,
  makeCheckedWall,
  makeNewBall,
  makeNewBalls,
  makeSettings,
  makeSpawn,
  makeStrike,
  makeWall,
  readWall,
  wallFieldsOf,
} from "./definitions.js";
import { calls, check, heap, nameOf, needEngine, needScenes, sceneLibrary } from "./engine.js";
import { CaromError, mismatch } from "./error.js";
import { CONVERSIONS, fromId, toEnum, toId, toNumber, toPair } from "./fields.js";
import { playShots, predict } from "./foresight.js";
import { ENUMS, STRUCTS } from "./generated/abi.js";
import type { Scratch } from "./heap.js";
import { MATERIAL_ON_A_TABLE, readTotal, SEPARATED, warn } from "./notices.js";
import { findPairs, pack } from "./packing.js";
import { makePoints, readPoints } from "./points.js";
import { listIds, query } from "./queries.js";
import { makeRamp, readRamp, traceRamp } from "./ramps.js";
import { withWholeHinge } from "./routes.js";
import {
  builtinSceneText,
  copyInfo,
  formatScene,
  isBytes,
  loadScene,
  loadSnapshot,
  NO_INFO,
  toBytes,
  writeSnapshot,
} from "./scenes.js";
import { get, getId, inspect, make, readAll, refuseIgnored, refuseKeys, toObject } from "./structs.js";
import { makeNewTether, makeTetherChange, readTether } from "./tethers.js";
import type * as Types from "./types.js";
import { actionForEngine, forEngine, type KindName, refuseObjects, subjectOf, UserObjects } from "./user_data.js";
import { checkPart, withWholeShape } from "./variants.js";
import { asAttractor, asZone, onlyAttracts, readIfZone } from "./zones.js";

type Point = Types.Vec2Like;

const FINDERS = { ball: "findBall", wall: "findWall", tether: "findTether" } as const;

const forgotten = new FinalizationRegistry<number>((address) => calls.carom_destroy_world(address));

function consecutive(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index);
}

/** Runs a call whose arguments need memory. */
function perform(call: (scratch: Scratch) => number): void {
  check(heap.borrow(call));
}

/**
 * Balls and walls in a plane. Units are any consistent set, y is up, and angles are in radians, anticlockwise.
 * Whatever a world returns is a copy, which stays valid for good. A call that fails throws a `CaromError`.
 * `Data` is the type of the objects that serve as user data.
 */
export class World<Data = never> {
  #address: number;
  #objects: UserObjects;
  /** The lost events that have been warned of. */
  #eventsDropped = 0;
  #warnedOfOverlap = false;

  /** What the scene said besides its world. */
  readonly info: Types.SceneInfo;

  private constructor(address: number, info: Types.SceneInfo = NO_INFO, objects = new UserObjects()) {
    this.#address = address;
    this.#objects = objects;
    this.info = copyInfo(info);
    forgotten.register(this, address, this);
  }

  /** An empty world. By default it is an open plane with no gravity, where balls are elastic and smooth. */
  static async create<Data = never>(settings: Types.Options<Types.Settings> = {}): Promise<World<Data>> {
    const given = capture(settings);
    await needEngine();
    return heap.borrow((scratch) => {
      const result = scratch.reserve(4);
      check(calls.carom_create_world(makeSettings(scratch, calls.carom_world_defaults, given), result));
      return new World(heap.word(result));
    });
  }

  /** From a scene as an object or as JSON text, or from the bytes of a scene or a snapshot. */
  static async fromScene<Data = never>(scene: object | string, options: Types.LoadOptions = {}): Promise<World<Data>> {
    const objects = isBytes(scene) ? UserObjects.of(scene) : undefined;
    if (!sceneLibrary) {
      [scene, options] = capture([scene, options] as const);
      await needScenes();
    }
    return new World(...loadScene(scene, options), objects);
  }

  /** From one of `builtinScenes()`. */
  static async fromBuiltin<Data = never>(name: string, options: Types.HostOptions = {}): Promise<World<Data>> {
    const given = { label: name, ...capture(options) };
    return World.fromScene(await builtinSceneText(name), given);
  }

  /** Goes on bit for bit from a snapshot, whichever machine or language wrote it. */
  static async fromSnapshot<Data = never>(
    snapshot: Types.Bytes,
    options: Types.HostOptions = {},
  ): Promise<World<Data>> {
    if (!calls) {
      [snapshot, options] = capture([snapshot, options] as const);
      await needEngine();
    }
    return new World(loadSnapshot(snapshot, options), NO_INFO, UserObjects.of(snapshot));
  }

  /** @internal */
  static addressOf<Data>(world: World<Data>): number {
    if (!(world instanceof World)) {
      throw mismatch("world", "a World", world);
    }
    return world.#world;
  }

  get #world(): number {
    if (this.#address === 0) {
      throw new CaromError("disposed", "the world has been disposed of");
    }
    return this.#address;
  }

  #idOf(kind: KindName, target: Types.Target): bigint {
    const id = typeof target === "string" ? this[FINDERS[kind]](target) : target;
    if (id === null && typeof target === "string") {
      throw new CaromError("not_found", `no ${kind} is named ${JSON.stringify(target)}`);
    }
    return toId(id, kind);
  }

  #withBallId<Given extends { ball?: Types.Target }>(options: Given): Given {
    const { ball } = toObject(options, "options");
    return ball === undefined ? options : { ...options, ball: Number(this.#idOf("ball", ball)) };
  }

  /** Puts a thing's object into the record that the engine gave, unless it has been given a number since. */
  #withData<Whole extends Types.Label>(
    kind: KindName,
    id: bigint | number,
    record: Whole,
  ): Omit<Whole, "userData"> & Types.Label<Data> {
    const data = record.userData === 0n ? this.#objects.get(kind, Number(id)) : undefined;
    return data === undefined ? record : { ...record, userData: data as Data };
  }

  /**
   * Makes a change that may put a ball into another or into a wall, and warns if it did. Some games do so in every
   * frame, so only a table's warning is repeated.
   */
  #placing<Result>(change: () => Result): Result {
    const before = readTotal(this.#world, "separations");
    const result = change();
    if (readTotal(this.#world, "separations") > before && (!this.#warnedOfOverlap || this.getTable())) {
      this.#warnedOfOverlap = true;
      warn(SEPARATED);
    }
    return result;
  }

  #warnOfLostEvents(): void {
    const lost = readTotal(this.#world, "eventsDropped") - this.#eventsDropped;
    this.#eventsDropped += lost;
    if (lost > 0) {
      warn(`${lost} events did not fit the buffer; take them more often, raise eventCapacity or narrow eventMask`);
    }
  }

  /** Frees the world's memory now, rather than when it is collected. Calling it again does nothing. */
  dispose(): void {
    forgotten.unregister(this);
    calls.carom_destroy_world(this.#address);
    this.#address = 0;
    this.#objects = new UserObjects();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  get disposed(): boolean {
    return this.#address === 0;
  }

  // Copies

  /** A world that goes on bit for bit as this one does, with the same ids and no unread events. */
  clone(): World<Data> {
    return heap.borrow((scratch) => {
      const result = scratch.reserve(4);
      check(calls.carom_clone_world(this.#world, result));
      return new World(heap.word(result), this.info, this.#objects.copy());
    });
  }

  /** All that decides the future, as the bytes of a `.carom` file. */
  snapshot(): Uint8Array {
    const snapshot = writeSnapshot(this.#world);
    this.#objects.rememberFor(snapshot);
    return snapshot;
  }

  /**
   * Takes on the state of a snapshot, and loses its unread events. The array that `snapshot()` returned brings back the
   * user data of that moment. With any other bytes, each ball or wall keeps the object that its id has now.
   */
  restore(snapshot: Types.Bytes): void {
    const bytes = toBytes(snapshot);
    perform((scratch) => calls.carom_restore_snapshot(this.#world, scratch.copy(bytes), bytes.length));
    this.#eventsDropped = readTotal(this.#world, "eventsDropped");
    const objects = UserObjects.of(bytes);
    if (objects) {
      this.#objects = objects;
    } else {
      this.#objects.sweep(this.#world, true);
    }
  }

  /** JSON that goes on from the present state, with every number exact. Balls and walls are numbered afresh. */
  async toSceneText(info: Types.InfoOptions = {}): Promise<string> {
    const whole = capture({ ...this.info, ...toObject(info, "info") });
    if (sceneLibrary) {
      return formatScene(this.#world, whole);
    }
    // This world may move on while the library loads.
    const copy = this.clone();
    try {
      await needScenes();
      return formatScene(copy.#world, whole);
    } finally {
      copy.dispose();
    }
  }

  /** The same as an object. */
  async toScene(info: Types.InfoOptions = {}): Promise<Record<string, unknown>> {
    return JSON.parse(await this.toSceneText(info)) as Record<string, unknown>;
  }

  // Time

  get time(): number {
    return calls.carom_time(this.#world);
  }

  /** Carries out every impact and action up to, but not at, `time`. How the calls are sliced changes nothing. */
  advanceTo(time: number): void {
    check(calls.carom_advance_to(this.#world, toNumber(time, "time")));
    this.#objects.sweep(this.#world);
  }

  /** The sum rounds, so many small steps may end at a slightly different time than one large one. */
  advanceBy(duration: number): void {
    this.advanceTo(this.time + toNumber(duration, "duration"));
  }

  /** As `advanceTo()`, but it may stop earlier, and says why it stopped. Stopping never changes the result. */
  advanceUntil(time: number, stop: Types.StopOptions): Types.StopReason {
    return heap.borrow((scratch) => {
      const def = make(scratch, "stop_def", calls.carom_stop_defaults, this.#withBallId(stop), "stop");
      const reason = scratch.reserve(4);
      check(calls.carom_advance_until(this.#world, toNumber(time, "time"), def, reason));
      this.#objects.sweep(this.#world);
      return nameOf(ENUMS.stop_reason, heap.word(reason));
    });
  }

  // Settings and totals

  /** Of the exact state, as `carom run --json` prints it: 16 hexadecimal digits. */
  get hash(): string {
    return BigInt.asUintN(64, calls.carom_hash(this.#world)).toString(16).padStart(16, "0");
  }

  /** True if nothing moves, and nothing will until the world is changed or an action fires. */
  get atRest(): boolean {
    return calls.carom_at_rest(this.#world) !== 0;
  }

  getSettings(): Types.Settings {
    return get("world_def", (result) => calls.carom_get_world(this.#world, result));
  }

  /** Changes the given settings. */
  setSettings(changes: Types.Options<Types.Settings>): void {
    const before = this.getSettings();
    refuseIgnored("world_def", changes, "settings", ["time"], "cannot be set; use advanceTo()");
    const present = (address: number): void => check(calls.carom_get_world(this.#world, address));
    this.#placing(() =>
      perform((scratch) => calls.carom_set_world(this.#world, makeSettings(scratch, present, changes))),
    );
    const { restitution = before.restitution, friction = before.friction } = changes;
    if ((restitution !== before.restitution || friction !== before.friction) && this.getTable()) {
      warn(MATERIAL_ON_A_TABLE);
    }
  }

  /** Wakes every ball. */
  setGravity(gravity: Point): void {
    check(calls.carom_set_gravity(this.#world, ...toPair(gravity, "gravity")));
  }

  /** Running totals, in constant time. */
  stats(): Types.Stats {
    return get("stats", (result) => calls.carom_get_stats(this.#world, result));
  }

  /** Sums over the balls, in one pass. */
  measure(): Types.Measures {
    return get("measures", (result) => calls.carom_measure(this.#world, result));
  }

  /** The deepest overlap of two balls, as a share of the smaller radius. */
  maxOverlap(): number {
    return calls.carom_max_overlap(this.#world);
  }

  // Gases and packings

  /** Keeps what `unwrappedPositions` and `stress()` need from now on. A later call starts only the stress afresh. */
  startMeasuring(): void {
    check(calls.carom_start_measuring(this.#world));
  }

  /** The mean since the last `startMeasuring()`. */
  stress(): Types.Stress {
    return get("stress", (result) => calls.carom_measure_stress(this.#world, result));
  }

  /** The pairs of balls, on any layers, whose surfaces are at most `maxGap` apart at the time of the call. */
  async pairs(maxGap: number): Promise<Types.Pairs> {
    if (sceneLibrary) {
      return findPairs(this.#world, maxGap);
    }
    const copy = this.clone();
    try {
      await needScenes();
      return findPairs(copy.#world, maxGap);
    } finally {
      copy.dispose();
    }
  }

  /**
   * Grows all balls in proportion until they jam, and leaves them at rest and with no overlap. The world must have
   * bounds, and no walls or tethers. No simulated time passes.
   */
  async pack(): Promise<Types.Packing> {
    await needScenes();
    return pack(this.#world);
  }

  // Balls

  get ballCount(): number {
    return calls.carom_ball_count(this.#world);
  }

  get nextBallId(): number {
    return Number(calls.carom_next_ball_id(this.#world));
  }

  /**
   * Returns its id, which no other ball of this world will ever have. On a table with a preset, a ball that is given no
   * radius has the preset's, and its mass unless that is given.
   */
  addBall(ball: Types.BallOptions<Data> = {}): number {
    const added = this.#placing(() =>
      getId((scratch, id) => calls.carom_add_ball(this.#world, makeNewBall(scratch, this.#world, forEngine(ball)), id)),
    );
    return this.#objects.take("ball", added, ball);
  }

  /** Adds all or none, and settles their overlaps together. */
  addBalls(balls: readonly Types.BallOptions<Data>[]): number[] {
    const defs = Array.isArray(balls) ? balls.map(forEngine) : (balls as Types.BallOptions[]);
    const first = this.#placing(() =>
      getId((scratch, id) =>
        calls.carom_add_balls(this.#world, makeNewBalls(scratch, this.#world, defs), defs.length, id),
      ),
    );
    return balls.map((ball, index) => this.#objects.take("ball", first + index, ball));
  }

  /** Adds balls at random places where they overlap nothing. */
  spawn(options: Types.SpawnOptions<Data>): number[] {
    const { like = {} } = toObject(options, "options");
    const def = { ...options, like: forEngine(like) };
    const first = getId((scratch, id) => calls.carom_spawn(this.#world, makeSpawn(scratch, this.#world, def), id));
    return consecutive(first, options.count).map((id) => this.#objects.take("ball", id, like));
  }

  removeBall(ball: Types.Target): void {
    const id = this.#idOf("ball", ball);
    check(calls.carom_remove_ball(this.#world, id));
    this.#objects.drop("ball", Number(id));
    this.#objects.sweep(this.#world); // for its tethers
  }

  findBall(name: string): number | null {
    return fromId(heap.borrow((scratch) => calls.carom_find_ball(this.#world, scratch.text(name, "name"))));
  }

  getBall(ball: Types.Target): Types.Ball<Data> {
    const id = this.#idOf("ball", ball);
    return this.#withData(
      "ball",
      id,
      get("ball_def", (result) => calls.carom_get_ball(this.#world, id, result)),
    );
  }

  /** A ball as a pocket took it or it left the table. It is kept until the world advances with no unread events. */
  getPocketedBall(id: number): Types.Ball<Data> {
    const ball = get("ball_def", (result) => calls.carom_get_pocketed_ball(this.#world, toId(id, "id"), result));
    return this.#withData("ball", id, ball);
  }

  /** Changes the given fields, which cannot include `state`. All that `getBall()` returned may be given back. */
  setBall(ball: Types.Target, changes: Types.BallOptions<Data>): void {
    const id = this.#idOf("ball", ball);
    this.#placing(() =>
      perform((scratch) =>
        calls.carom_set_ball(this.#world, id, ...makeBallChange(scratch, this.#world, forEngine(changes))),
      ),
    );
    this.#objects.take("ball", Number(id), changes);
  }

  setPosition(ball: Types.Target, position: Point): void {
    this.#placing(() =>
      perform((scratch) => {
        const [id, place] = [this.#idOf("ball", ball), toPair(position, "position")];
        check(calls.carom_check_on_table(this.#world, makePoints(scratch, [place], "position"), 1));
        return calls.carom_set_ball_position(this.#world, id, ...place);
      }),
    );
  }

  setVelocity(ball: Types.Target, velocity: Point): void {
    check(calls.carom_set_ball_velocity(this.#world, this.#idOf("ball", ball), ...toPair(velocity, "velocity")));
  }

  /** Adds impulse / mass to the velocity. */
  applyImpulse(ball: Types.Target, impulse: Point): void {
    check(calls.carom_apply_impulse(this.#world, this.#idOf("ball", ball), ...toPair(impulse, "impulse")));
  }

  /** Takes away its velocity and all of its spin. Forces go on acting on it. */
  stopBall(ball: Types.Target): void {
    check(calls.carom_stop_ball(this.#world, this.#idOf("ball", ball)));
  }

  /** New arrays, which hold every ball in the order of their ids: `readBalls("positions", "radii")`. */
  readBalls<Name extends keyof Types.BallArrays>(...names: Name[]): Pick<Types.BallArrays, Name> {
    const arrays = newBallArrays(names, this.ballCount);
    this.readBallsInto(arrays);
    return arrays;
  }

  /** The same into arrays of your own, which may be longer than needed. Returns the number of balls. */
  readBallsInto(arrays: Partial<Types.BallArrays>): number {
    return readBalls(this.#world, arrays);
  }

  /** Changes all of the balls in `ids` or none; without `ids`, the first ones. `states` and `unwrappedPositions` are ignored. */
  writeBalls(arrays: Partial<Types.BallArrays>): void {
    this.#placing(() => writeBalls(this.#world, arrays));
  }

  // Walls

  get wallCount(): number {
    return calls.carom_wall_count(this.#world);
  }

  get nextWallId(): number {
    return Number(calls.carom_next_wall_id(this.#world));
  }

  /** It needs the keys of its `shape`, and takes none of another's. */
  addWall(wall: Types.WallOptions<Data>): number {
    const added = this.#placing(() =>
      getId((scratch, id) => calls.carom_add_wall(this.#world, makeCheckedWall(scratch, forEngine(wall), true), id)),
    );
    return this.#objects.take("wall", added, wall);
  }

  removeWall(wall: Types.Target): void {
    const id = this.#idOf("wall", wall);
    check(calls.carom_remove_wall(this.#world, id));
    this.#objects.drop("wall", Number(id));
  }

  findWall(name: string): number | null {
    return fromId(heap.borrow((scratch) => calls.carom_find_wall(this.#world, scratch.text(name, "name"))));
  }

  /** In rising order, with parts, zones and attractors. */
  wallIds(): number[] {
    return listIds(calls.carom_list_walls, this.#world, this.wallCount);
  }

  /** Its shape as it was given, with its present pose and motion. */
  getWall(wall: Types.Target): Types.Wall<Data> {
    const id = this.#idOf("wall", wall);
    return this.#withData("wall", id, this.#readWall(id));
  }

  #readWall(id: bigint): Types.Wall {
    return inspect("wall_def", (result) => calls.carom_get_wall(this.#world, id, result), readWall);
  }

  /** Where a wall's present pose puts points of its shape. */
  posePoints(wall: Types.Target, points: readonly Point[]): Types.Vector2[] {
    return heap.borrow((scratch) => {
      const address = makePoints(scratch, points, "points");
      check(
        calls.carom_pose_points(makeWall(scratch, this.#readWall(this.#idOf("wall", wall))), address, points.length),
      );
      return readPoints(address, points.length);
    });
  }

  /**
   * Changes the given fields. A `shape` that comes with all that it needs replaces the old one as a whole, `thickness`
   * included, as in a scene. So does a route, and a hinge that comes with its `inertia`. A new shape or pose is a jump,
   * which hits nothing on its way.
   */
  setWall(wall: Types.Target, changes: Types.WallOptions<Data>): void {
    const id = this.#idOf("wall", wall);
    const present = (): Types.Wall => this.#readWall(id);
    const whole = withWholeHinge(withWholeShape(forEngine(changes), present), present);
    this.#placing(() =>
      perform((scratch) =>
        calls.carom_set_wall(this.#world, id, makeCheckedWall(scratch, whole, false), wallFieldsOf(whole)),
      ),
    );
    this.#objects.take("wall", Number(id), changes);
  }

  /** Sets its motion from now on. It may be called every frame, and starts a jammed wall again. */
  steerWall(wall: Types.Target, velocity: Point, spin = 0): void {
    const id = this.#idOf("wall", wall);
    check(calls.carom_steer_wall(this.#world, id, ...toPair(velocity, "velocity"), toNumber(spin, "spin")));
  }

  /**
   * Sends a wall or a zone to an offset. It bats the balls on its way, and jams before it crushes one. Call it every
   * frame for a paddle that follows a pointer.
   */
  moveWall(wall: Types.Target, offset: Point, options: Types.MoveOptions): void {
    refuseKeys(toObject(options, "options"), "options", ["duration", "maxSpeed"]);
    const { duration = 0, maxSpeed = 0 } = options;
    const limits = [toNumber(duration, "options.duration"), toNumber(maxSpeed, "options.maxSpeed")] as const;
    check(calls.carom_move_wall(this.#world, this.#idOf("wall", wall), ...toPair(offset, "offset"), ...limits));
  }

  // Zones and attractors, which share their ids and names with walls

  /** Adds a filled area, which acts on each ball whose centre is inside it. It needs `points`, or `center` and `radius`. */
  addZone(zone: Types.ZoneOptions<Data>): number {
    return this.apply({ type: "add_zone", zone }) as number;
  }

  removeZone(zone: Types.Target): void {
    this.getZone(zone); // which refuses a plain wall
    this.removeWall(zone);
  }

  /** In rising order, without those of `attractorIds()`. */
  zoneIds(): number[] {
    return this.#listZones(false);
  }

  #listZones(attractors: boolean): number[] {
    return this.wallIds().filter((id) => {
      const zone = inspect("wall_def", (result) => calls.carom_get_wall(this.#world, BigInt(id), result), readIfZone);
      return zone && onlyAttracts(zone) === attractors;
    });
  }

  getZone(zone: Types.Target): Types.Zone<Data> {
    const record = zoneAt(this.#world, zone, undefined, 0);
    return this.#withData("wall", this.#idOf("wall", zone), record);
  }

  /** Changes the given fields. */
  setZone(zone: Types.Target, changes: Types.ZoneOptions<Data>): void {
    this.apply({ type: "set_zone", target: zone, zone: changes });
  }

  /** Adds an acceleration of strength / distance² towards a point. */
  addAttractor(attractor: Types.AttractorOptions<Data>): number {
    return this.addZone(asZone(attractor, true));
  }

  removeAttractor(attractor: Types.Target): void {
    this.removeZone(attractor);
  }

  /** Of the zones that do nothing but attract, in rising order. */
  attractorIds(): number[] {
    return this.#listZones(true);
  }

  getAttractor(attractor: Types.Target): Types.Attractor<Data> {
    return asAttractor(this.getZone(attractor));
  }

  /** Changes the given fields. */
  setAttractor(attractor: Types.Target, changes: Types.AttractorChanges<Data>): void {
    this.setZone(attractor, asZone(changes, false));
  }

  // Tethers

  get tetherCount(): number {
    return calls.carom_tether_count(this.#world);
  }

  get nextTetherId(): number {
    return Number(calls.carom_next_tether_id(this.#world));
  }

  /** Ties a ball to an `anchor` or to an `other` ball. Ends that do not fit its `length` are drawn into place. */
  addTether(tether: Types.TetherOptions<Data>): number {
    const idOf = (ball: Types.Target): number => Number(this.#idOf("ball", ball));
    const added = getId((scratch, id) =>
      calls.carom_add_tether(this.#world, makeNewTether(scratch, forEngine(tether), idOf), id),
    );
    return this.#objects.take("tether", added, tether);
  }

  /** Cuts it. A tether also goes when either of its balls does. */
  removeTether(tether: Types.Target): void {
    const id = this.#idOf("tether", tether);
    check(calls.carom_remove_tether(this.#world, id));
    this.#objects.drop("tether", Number(id));
  }

  findTether(name: string): number | null {
    return fromId(heap.borrow((scratch) => calls.carom_find_tether(this.#world, scratch.text(name, "name"))));
  }

  tetherIds(): number[] {
    return listIds(calls.carom_list_tethers, this.#world, this.tetherCount);
  }

  getTether(tether: Types.Target): Types.Tether<Data> {
    const id = this.#idOf("tether", tether);
    const record = inspect("tether_def", (result) => calls.carom_get_tether(this.#world, id, result), readTether);
    return this.#withData("tether", id, record);
  }

  /** Changes the given fields, which cannot include its balls. All that `getTether()` returned may be given back. */
  setTether(tether: Types.Target, changes: Types.TetherChanges<Data>): void {
    const id = this.#idOf("tether", tether);
    perform((scratch) => calls.carom_set_tether(this.#world, id, ...makeTetherChange(scratch, forEngine(changes))));
    this.#objects.take("tether", Number(id), changes);
  }

  // Events

  get eventCount(): number {
    return calls.carom_event_count(this.#world);
  }

  /** The unread events, in time order. It warns on the console if some did not fit the buffer. */
  takeEvents(): Types.CaromEvent[] {
    this.#warnOfLostEvents();
    const { size } = STRUCTS.event;
    const count = this.eventCount;
    return heap.borrow((scratch) => {
      const address = scratch.reserve(count * size);
      return readAll("event", address, calls.carom_take_events(this.#world, address, count));
    });
  }

  /** The same as arrays, which is far faster for thousands: `takeEventArrays("times", "impulses")`. */
  takeEventArrays<Name extends keyof Types.EventArrays>(...names: Name[]): Pick<Types.EventArrays, Name> {
    this.#warnOfLostEvents();
    return takeEventArrays(this.#world, names);
  }

  // Queries

  /** The ball whose surface is nearest, if the point is inside it or within `reach` of it. */
  ballAt(point: Point, reach = 0): number | null {
    return fromId(calls.carom_ball_at(this.#world, ...toPair(point, "point"), toNumber(reach, "reach")));
  }

  wallAt(point: Point, reach = 0): number | null {
    return fromId(calls.carom_wall_at(this.#world, ...toPair(point, "point"), toNumber(reach, "reach")));
  }

  /** The balls that touch a region, in the order of their ids. */
  queryBalls(region: Types.Region): number[] {
    return query(calls.carom_query_balls, this.#world, region);
  }

  queryWalls(region: Types.Region): number[] {
    return query(calls.carom_query_walls, this.#world, region);
  }

  /**
   * The first thing that a ray or a ball hits, going straight through the world as it stands now. What it touches or
   * overlaps at its start is hit only if it heads further in, and a graze is no hit.
   */
  cast(options: Types.CastOptions): Types.CastHit | null {
    return cast(this.#world, options, (ball) => this.#idOf("ball", ball));
  }

  /** What a ball touches now. Forces are exact if it rides a wall, and else those of the solver's last step. */
  getContacts(ball: Types.Target): Types.Contact[] {
    return getContacts(this.#world, this.#idOf("ball", ball));
  }

  /** Whether a ball touches ground that it is not leaving: a wall, or a ball that is not itself falling freely. */
  isGrounded(ball: Types.Target, options: Types.GroundOptions = {}): boolean {
    return isGrounded(this.#world, this.#idOf("ball", ball), options);
  }

  /** A ball's path from now on, bit for bit as the world would give it. The world is not changed. */
  predict(options: Types.PredictOptions<Data>): Types.Path {
    const { action, ...rest } = this.#withBallId(options);
    return predict(this.#world, action === undefined ? rest : { ...rest, action: actionForEngine(action) });
  }

  // Actions

  /** Carries out an action now. Returns the ball, wall or tether that it added or targeted. */
  apply(action: Types.Action<Data>): number | null {
    const def = actionForEngine(action);
    const target = this.#placing(() =>
      getId((scratch, id) => calls.carom_apply_action(this.#world, makeAction(scratch, this.#world, def), id)),
    );
    const subject = subjectOf(action);
    if (subject) {
      this.#objects.take(subject[0], target, subject[1]);
    }
    this.#objects.sweep(this.#world);
    return fromId(target);
  }

  /** Has an action fire at its time. If it fails then, that advance stops there and throws "action_failed". */
  schedule(action: Types.ScheduledAction): void {
    toNumber(toObject(action, "action").time, "action.time");
    refuseObjects(action);
    perform((scratch) => calls.carom_schedule(this.#world, makeAction(scratch, this.#world, action, true)));
  }

  get actionCount(): number {
    return calls.carom_action_count(this.#world);
  }

  /** Those still to come, in firing order. */
  getActions(): Types.ScheduledAction[] {
    return Array.from({ length: this.actionCount }, (_, index) =>
      inspect("action", (result) => calls.carom_get_action(this.#world, index, result), readAction),
    );
  }

  cancelActions(): void {
    check(calls.carom_cancel_actions(this.#world));
  }

  // Billiards

  /**
   * Makes the plane a cloth, and the walls cushions; null takes it away. What is left out comes from `preset`; with no
   * preset, from the table that the world has, or else from "custom".
   */
  setTable(table: Types.TableOptions | null): void {
    if (table === null) {
      return check(calls.carom_set_table(this.#world, 0));
    }
    const hadTable = this.getTable() !== null;
    const { preset, rollFriction, cushionRestitution } = toObject(table, "table");
    const given = { ...table };
    if (rollFriction !== undefined && given.rollFrictionRise === undefined) {
      given.rollFrictionRise = 0;
    }
    if (cushionRestitution !== undefined && given.cushionRestitutionFalloff === undefined) {
      given.cushionRestitutionFalloff = 0;
    }
    const defaults = (address: number): void =>
      preset === undefined && hadTable
        ? check(calls.carom_get_table(this.#world, address))
        : calls.carom_table_defaults(address, toEnum(ENUMS.table_preset, preset ?? "custom", "table.preset"));
    perform((scratch) => calls.carom_set_table(this.#world, make(scratch, "table_def", defaults, given, "table")));
    const { restitution, friction } = this.getSettings();
    if (!hadTable && (restitution !== 1 || friction !== 0)) {
      warn(MATERIAL_ON_A_TABLE);
    }
  }

  getTable(): Types.Table | null {
    return unlessAbsent(() => get("table_def", (result) => calls.carom_get_table(this.#world, result)));
  }

  /** Adds the cushions, jaws and pockets of the table's preset, as walls. */
  addRails(): number[] {
    const first = this.#placing(() => getId((_, id) => calls.carom_add_rails(this.#world, id)));
    return consecutive(first, this.nextWallId - first);
  }

  /** Sets up a game on a table with a preset. The first id is the cue ball's. */
  rack(options: Types.RackOptions = {}): number[] {
    const first = this.#placing(() =>
      getId((scratch, id) =>
        calls.carom_rack(this.#world, make(scratch, "rack_def", calls.carom_rack_defaults, options, "options"), id),
      ),
    );
    return consecutive(first, this.nextBallId - first);
  }

  /** Throws as `strike()` would for any ball: without a table, for a value out of range, or for a miscue. */
  checkStrike(strike: Types.Strike): void {
    perform((scratch) => calls.carom_check_strike(this.#world, makeStrike(scratch, strike)));
  }

  strike(ball: Types.Target, strike: Types.Strike): void {
    perform((scratch) => calls.carom_strike_ball(this.#world, this.#idOf("ball", ball), makeStrike(scratch, strike)));
  }

  /** The least elevation at which a real cue clears the rails and the other balls; null if no elevation does. */
  leastElevation(ball: Types.Target, strike: Partial<Types.Strike> & { aim: number }): number | null {
    return heap.borrow((scratch) => {
      const cue = makeStrike(scratch, { speed: 1, ...toObject(strike, "strike") });
      const elevation = scratch.reserve(8);
      const status = calls.carom_least_elevation(this.#world, this.#idOf("ball", ball), cue, elevation);
      if (status === ENUMS.status.no_room) {
        return null;
      }
      check(status);
      return heap.view.getFloat64(elevation, true);
    });
  }

  /** Plays each strike on a copy of the world, until all is at rest. */
  playShots(strikes: readonly Types.Strike[], options: Types.ShotOptions = {}): Types.Shots {
    return playShots(this.#world, strikes, this.#withBallId(options));
  }

  // Pinball

  /**
   * Makes the plane a sloping board, on which balls slide and roll; null takes it away. If the world has a playfield
   * already, only the given fields change.
   */
  setPlayfield(playfield: Types.Options<Types.Playfield> | null = {}): void {
    const defaults = (address: number): void =>
      this.getPlayfield()
        ? check(calls.carom_get_playfield(this.#world, address))
        : calls.carom_playfield_defaults(address);
    perform((scratch) =>
      calls.carom_set_playfield(
        this.#world,
        playfield === null ? 0 : make(scratch, "playfield_def", defaults, playfield, "playfield"),
      ),
    );
  }

  getPlayfield(): Types.Playfield | null {
    return unlessAbsent(() => get("playfield_def", (result) => calls.carom_get_playfield(this.#world, result)));
  }

  /**
   * Adds a wall with a mechanism, and returns its wall id. It needs its `center`, or its `from` and `to`, and takes only
   * the keys that its type uses. What is left out suits a 27 mm ball.
   */
  addPart(part: Types.PartOptions<Data>): number {
    const def = forEngine(part);
    const added = this.#placing(() => {
      checkPart(def);
      const defaults = (address: number): void => calls.carom_part_defaults(address, ENUMS.part_type[part.type]);
      return getId((scratch, id) =>
        calls.carom_add_part(this.#world, make(scratch, "part_def", defaults, def, "part"), id),
      );
    });
    return this.#objects.take("wall", added, part);
  }

  getPart(part: Types.Target): Types.Part<Data> {
    const id = this.#idOf("wall", part);
    return this.#withData(
      "wall",
      id,
      get("part_def", (result) => calls.carom_get_part(this.#world, id, result)),
    );
  }

  /** Adds a ramp, and returns its wall id. The world needs a playfield. */
  addRamp(ramp: Types.RampOptions<Data>): number {
    const def = forEngine(ramp);
    const added = getId((scratch, id) => calls.carom_add_ramp(this.#world, makeRamp(scratch, def), id));
    return this.#objects.take("wall", added, ramp);
  }

  getRamp(ramp: Types.Target): Types.Ramp<Data> {
    const id = this.#idOf("wall", ramp);
    return this.#withData(
      "wall",
      id,
      inspect("ramp_def", (result) => calls.carom_get_ramp(this.#world, id, result), readRamp),
    );
  }

  /** Points along a ramp's middle with its corners rounded, for drawing. */
  traceRamp(ramp: Types.Target): Types.Vector3[] {
    return traceRamp(this.#world, this.#idOf("wall", ramp));
  }

  /**
   * A flipper or a diverter goes up, a plunger is drawn back, a kickback or a magnet is turned on, a kicker or a lock
   * ejects one ball, or a drop target rises.
   */
  press(part: Types.Target): void {
    check(calls.carom_press(this.#world, this.#idOf("wall", part)));
  }

  /** Lets a flipper or a diverter fall or a plunger fly, or turns a kickback or a magnet off. */
  release(part: Types.Target): void {
    check(calls.carom_release(this.#world, this.#idOf("wall", part)));
  }

  /** Shoves the cabinet. A vector of length 1 is a firm nudge, and 4 is the most. */
  nudge(shove: Point): void {
    check(calls.carom_nudge(this.#world, ...toPair(shove, "nudge")));
  }

  clearTilt(): void {
    check(calls.carom_clear_tilt(this.#world));
  }

  /** How far nudges have moved the cabinet from its place, for drawing. */
  cabinetOffset(): Types.Vector2 {
    return heap.borrow((scratch) => {
      const address = scratch.reserve(16);
      check(calls.carom_get_cabinet_offset(this.#world, address));
      return CONVERSIONS.pair.read(address);
    });
  }
}

function unlessAbsent<Result>(find: () => Result): Result | null {
  try {
    return find();
  } catch (error) {
    if (error instanceof CaromError && error.code === "not_found") {
      return null;
    }
    throw error;
  }
}
