// viewer.wasm: the logic and the draw list of `carom play`, behind the shell in ../wasm.
import { encoder } from "../../../bindings/js/src/heap.js";
import { compile, start, type Started } from "../../../bindings/js/src/module.js";
import { Archive, type Tree } from "./archive.js";
import { Brush, contextOf } from "./canvas.js";
import type { SetupEdit } from "./entries.js";
import type { Thing } from "./fold.js";
import { NOT_DOWNLOADED } from "./limits.js";
import { Speaker } from "./speaker.js";

/** Places are in CSS pixels, and times in seconds. A flag comes back as 0 or 1. */
export interface ViewerCalls {
  begin(): void;
  list_scenes(): void;
  show(data: number, size: number, reloaded: boolean): number;
  title(): number;
  is_game(): number;
  /** Otherwise a second finger is free to pinch. */
  needs_both_thumbs(): number;
  message(): number;
  say(text: number, seconds: number): void;
  format_present(): number;
  format_replay(): number;
  resize(width: number, height: number): void;
  toolbar_height(): number;
  /** Keeps the stage clear of a column on its right, or else of a row below it. */
  lend_room(width: number, height: number): void;
  /** Moves on and paints. False if the picture will not change until there is input. */
  frame(elapsed: number, scale: number): number;
  play_sounds(): void;
  serve_requests(): void;
  paint_portrait(name: number, width: number, height: number, scale: number): void;
  /** Plays up to this long after the last frame, so that the next input acts at its own time. */
  catch_up(seconds: number): void;
  /** True if the key means something. */
  key_down(key: number, isRepeat: boolean): number;
  key_up(key: number): void;
  release_keys(): void;
  mouse_move(x: number, y: number): void;
  mouse_down(button: number, withShift: boolean, withControl: boolean): void;
  mouse_up(button: number, isCancelled: boolean): void;
  /** `type` is that of the PointerEvent. */
  touch(finger: number, type: number, x: number, y: number): void;
  /** Zooms about one place, and moves it to another. */
  zoom(fromX: number, fromY: number, toX: number, toY: number, factor: number): void;
  list_controls(): void;
  press_control(command: number): void;
  /** The score and the advice, or how the stage stands, for a screen reader. */
  describe(): number;
  speak_of_touch(isTouch: boolean): void;
  /** These three go through the `Archive`. The world at the end is left out if it is larger. */
  write_record(mostEndBytes: number): number;
  write_setup(): number;
  open_record(isReplay: boolean, resumes: boolean): number;
  is_replay(): number;
  is_opening(): number;
  /** The timeline no longer starts from its scene's text. */
  is_branch(): number;
  /** Whether the player has done anything, and has built anything at the start. */
  has_deeds(): number;
  has_setup(): number;
  /** A count that goes up with each change that is worth saving. */
  changes(): number;
  /** The page's number for the text that is shown, which Undo brings back. */
  source(): number;
  set_source(source: number): void;
  /** Makes the present a step of Undo, and drops all such steps. */
  remember(): void;
  forget(): void;
  best(): number;
  set_best(best: number): void;
  high_score(place: number): number;
  clear_high_scores(): void;
  add_high_score(score: number): void;
  starting_ball_count(): number;
  starting_wall_count(): number;
  /** While either is true, a change by hand is refused with a message. A game goes on. */
  hold_building(hasMistake: boolean, isTrying: boolean): void;
  start_building(): void;
  shows_settings(): number;
  is_dragging(): number;
  picked_id(): number;
  picked_kind(): number;
  pick(id: number, kind: number): void;
  close_settings(): void;
  holds_ball_tool(): number;
  carom_builtin_scene_text(name: number): number;
  carom_error_message(): number;
  carom_free_text(text: number): void;
}

export interface BuiltinScene {
  name: string;
  title: string;
  description: string;
  isGame: boolean;
}

export interface Control {
  command: number;
  key: string;
  help: string;
  canBePressed: boolean;
  isOn: boolean;
  /** It is done with a pointer, and has no key. */
  isGesture: boolean;
}

export type Request = "save" | "send" | "next" | "previous" | "fullScreen" | "help";

export class Viewer {
  readonly #context: CanvasRenderingContext2D;
  readonly #brush: Brush;
  readonly #speaker = new Speaker();
  readonly #archive = new Archive(() => this.#module.heap);
  #module!: Started<ViewerCalls>;
  /** What the module has told of during the present call. */
  #listed: unknown[] = [];

  private constructor(canvas: HTMLCanvasElement) {
    this.#context = contextOf(canvas);
    this.#brush = new Brush(this.#context);
  }

  static async start(canvas: HTMLCanvasElement): Promise<Viewer> {
    const viewer = new Viewer(canvas);
    const code = await compile(new URL("viewer.wasm", document.baseURI)).catch((cause: unknown) => {
      throw new Error(NOT_DOWNLOADED, { cause });
    });
    viewer.#module = await start<ViewerCalls>(code, viewer.#imports());
    viewer.calls.begin();
    return viewer;
  }

  #imports(): WebAssembly.Imports {
    const text = (address: number): string => this.#module.heap.text(address);
    const page = {
      clock: () => performance.now() / 1000,
      serve: (request: number) => this.#listed.push(text(request)),
      listScene: (name: number, title: number, description: number, isGame: number) =>
        this.#listed.push({
          name: text(name),
          title: text(title),
          description: text(description),
          isGame: !!isGame,
        } satisfies BuiltinScene),
      listControl: (
        command: number,
        key: number,
        help: number,
        canBePressed: number,
        isOn: number,
        isGesture: number,
      ) =>
        this.#listed.push({
          command,
          key: text(key),
          help: text(help),
          canBePressed: !!canBePressed,
          isOn: !!isOn,
          isGesture: !!isGesture,
        } satisfies Control),
      play: (address: number, frames: number, sampleRate: number) => {
        const bytes = this.#module.heap.bytes(address, 8 * frames);
        this.#speaker.play(new Float32Array(bytes.buffer, bytes.byteOffset, 2 * frames), sampleRate);
      },
    };
    return { page, archive: this.#archive.imports(), canvas: this.#brush.imports(text) };
  }

  get calls(): ViewerCalls {
    return this.#module.calls;
  }

  withText<Result>(text: string, use: (address: number) => Result): Result {
    return this.#module.heap.borrow((scratch) => use(scratch.text(text, "text")));
  }

  #list<Entry>(call: () => void): Entry[] {
    this.#listed = [];
    this.#module.json.load(undefined, call);
    return this.#listed as Entry[];
  }

  #failure(): Error {
    return new Error(this.#module.heap.text(this.calls.carom_error_message()));
  }

  builtinScenes(): BuiltinScene[] {
    return this.#list(this.calls.list_scenes);
  }

  builtinText(name: string): string {
    const text = this.withText(name, this.calls.carom_builtin_scene_text);
    if (text === 0) {
      throw this.#failure();
    }
    return this.#module.heap.text(text);
  }

  controls(): Control[] {
    return this.#list(this.calls.list_controls);
  }

  takeRequests(): Request[] {
    return this.#list(this.calls.serve_requests);
  }

  /** With `reloaded`, the view and the style are kept, and Undo brings the last scene back. If it throws, the last scene goes on. */
  show(scene: string | Uint8Array, reloaded = false): void {
    const { heap, json } = this.#module;
    const bytes = typeof scene === "string" ? encoder.encode(scene) : scene;
    if (
      !heap.borrow((scratch) =>
        json.load(undefined, () => this.calls.show(scratch.copy(bytes), bytes.length, reloaded)),
      )
    ) {
      throw this.#failure();
    }
  }

  get title(): string {
    return this.#module.heap.text(this.calls.title());
  }

  get isGame(): boolean {
    return this.calls.is_game() !== 0;
  }

  get isReplay(): boolean {
    return this.calls.is_replay() !== 0;
  }

  get picked(): Thing | undefined {
    const id = this.calls.picked_id();
    return id < 0 ? undefined : { id, kind: this.calls.picked_kind() };
  }

  set picked(thing: Thing | undefined) {
    this.calls.pick(thing?.id ?? -1, thing?.kind ?? 0);
  }

  #exchange(tree: Tree, reads: boolean, call: () => number): Tree {
    if (!this.#archive.use(tree, reads, call)) {
      throw this.#failure();
    }
    return tree;
  }

  record(mostEndBytes: number): Tree {
    return this.#exchange({}, false, () => this.calls.write_record(mostEndBytes));
  }

  /** The edits that built something. Of a replay, also those that are yet to be reached. */
  setup(): SetupEdit[] {
    return this.#exchange({}, false, this.calls.write_setup).setup as SetupEdit[];
  }

  /** Call it right after `show()` of the record's scene. One that `resumes` goes on if it was playing. */
  openRecord(record: Tree, isReplay: boolean, resumes: boolean): void {
    this.#exchange(record, true, () => this.calls.open_record(isReplay, resumes));
  }

  get description(): string {
    return this.#module.heap.text(this.calls.describe());
  }

  /** What the picture says to the player now. */
  get message(): string {
    return this.#module.heap.text(this.calls.message());
  }

  say(text: string, seconds = 3): void {
    this.withText(text, (address) => this.calls.say(address, seconds));
  }

  /** A scene that goes on from the present, or one that replays all that the player did. */
  format(which: "present" | "replay"): string {
    const address = which === "present" ? this.calls.format_present() : this.calls.format_replay();
    if (address === 0) {
      throw this.#failure();
    }
    const text = this.#module.heap.text(address);
    this.calls.carom_free_text(address);
    return text;
  }

  frame(elapsed: number, scale: number): boolean {
    const isLively = this.calls.frame(elapsed, scale) !== 0;
    if (this.#speaker.isAwake) {
      this.calls.play_sounds();
    }
    return isLively;
  }

  /** Draws a moment of a built-in scene on another canvas. */
  paintPortrait(name: string, canvas: HTMLCanvasElement, scale: number): void {
    this.#brush.context = contextOf(canvas);
    try {
      const paint = (address: number): void =>
        this.calls.paint_portrait(address, canvas.width / scale, canvas.height / scale, scale);
      this.#module.json.load(undefined, () => this.withText(name, paint));
    } finally {
      this.#brush.context = this.#context;
    }
  }
}
