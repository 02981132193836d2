// The document in hand: opening it, and keeping its text, the viewer and the editor in step.
import { parse } from "jsonc-parser";
import { Checker, type Verdict } from "./checker.js";
import { asDocument, type CaromDocument, isTree, splitFile } from "./document.js";
import type { Editor } from "./editor.js";
import { bytesOf } from "./file_bytes.js";
import { fold, type Folded, type Path } from "./fold.js";
import { type Keepable, Keeper } from "./keeper.js";
import { MOST_FILE_BYTES, MOST_KEPT_WORLD_BYTES, TOO_LARGE_A_FILE } from "./limits.js";
import { readLink } from "./link.js";
import { complain } from "./page.js";
import { meansTheSame } from "./scene_text.js";
import { OWN, type Shelf } from "./shelf.js";
import type { Viewer } from "./viewer.js";

const FIRST_SCENE = "crowd";
const TYPING_MILLISECONDS = 250;
const GAME_IS_KEPT = "The game so far is kept. The browser's Back returns to it";
const NOTICE_SECONDS = 6;
const EMPTY_SCENE = '{\n  "version": 1,\n  "title": "My scene",\n  "bounds": {"min": [0, 0], "max": [10, 6]}\n}\n';

/** A text that the viewer has shown. Its undo keeps the number of each. */
interface Source {
  scene: string;
  /** The name of the built-in scene that it is. */
  name?: string;
  /** What was typed since, which has a mistake. */
  mistaken?: string;
  verdict?: Verdict;
}

/** An address, and the stamp of what was found there. */
interface Place {
  address: string;
  stamp?: string;
}

const NOWHERE: Place = { address: "" };

export interface DeskListener {
  /** Another document is shown, or its title or address may have changed. */
  onShow(): void;
  openEditor(): void;
}

/** Null for a snapshot, and for text in another encoding. */
function asUtf8(bytes: Uint8Array): string | null {
  try {
    return bytes.includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

export class Desk implements Keepable {
  readonly keeper: Keeper;
  readonly #checker = new Checker();
  #sources: Source[] = [];
  #editor: Editor | undefined;
  #folded: Folded | undefined;
  /** The replay that is being watched, as it came. */
  #replay: CaromDocument | undefined;
  /** What is in the editor and has not been tried yet. */
  #typed: string | undefined;
  /** How many changes of settings are being checked. */
  #unchecked = 0;
  #wasReplay = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #changes = 0;
  #best = NaN;
  #highScores = "";
  /** Rises with each new wish, so that the late answer to an earlier one is dropped. */
  #turn = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly shelf: Shelf,
    private readonly listener: DeskListener,
  ) {
    this.keeper = new Keeper(shelf, this, () => listener.onShow());
    this.#show(viewer.builtinText(FIRST_SCENE), { name: FIRST_SCENE }, NOWHERE);
    addEventListener("storage", () => this.#fetchBest());
  }

  get #source(): Source {
    return this.#sources[this.viewer.calls.source()] as Source;
  }

  /** The scene with all that has been built in it by hand. */
  get folded(): Folded {
    const { viewer } = this;
    return (this.#folded ??= fold(
      this.#source.scene,
      viewer.setup(),
      viewer.calls.starting_ball_count(),
      viewer.calls.starting_wall_count(),
    ));
  }

  /** As the editor shows it. */
  get text(): string {
    return this.#typed ?? this.#source.mistaken ?? this.folded.text;
  }

  get hasMistake(): boolean {
    return this.#source.mistaken !== undefined;
  }

  /** While the text is that of a built-in scene. */
  get builtinName(): string | undefined {
    return this.text === this.#source.scene ? this.#source.name : undefined;
  }

  get title(): string {
    return this.viewer.title;
  }

  get isGame(): boolean {
    return this.viewer.isGame;
  }

  get playedScene(): string | undefined {
    const isRewritten = (this.#typed !== undefined || this.hasMistake) && !this.#isGameInProgress;
    return isRewritten || this.viewer.calls.has_setup() ? undefined : this.#source.name;
  }

  get #isGameInProgress(): boolean {
    return this.isGame && !this.viewer.isReplay && !this.isUntouched;
  }

  get isUntouched(): boolean {
    return !this.viewer.calls.has_deeds();
  }

  /** The document as it is now. Its world goes with it if that is no larger than so many bytes. */
  document(kind: CaromDocument["kind"], mostWorldBytes: number): CaromDocument {
    const { scene, name, mistaken } = this.#source;
    if (kind === "replay" && this.viewer.isReplay && this.#replay) {
      return { ...this.#replay, typed: this.#typed ?? mistaken };
    }
    const record = this.viewer.record(mostWorldBytes);
    this.#folded = undefined;
    const { text } = this.folded;
    return { kind, scene, name, built: text === scene ? undefined : text, typed: this.#typed ?? mistaken, record };
  }

  hold(): CaromDocument {
    return this.document(this.viewer.isReplay && this.#replay ? "replay" : "moment", MOST_KEPT_WORLD_BYTES);
  }

  attach(editor: Editor): void {
    this.#editor = editor;
    editor.show(this.text);
    editor.report(this.text === (this.#source.mistaken ?? this.#source.scene) ? this.#source.verdict : undefined);
  }

  /** Under other physics the edits give way to the world that they made, so the text must stand for them. */
  #standFor(built: string | undefined): void {
    const { viewer } = this;
    if (built !== undefined && viewer.calls.is_branch() && viewer.setup().length === 0 && isTree(parse(built))) {
      Object.assign(this.#source, { scene: built, name: undefined, verdict: undefined });
    }
  }

  #holdBuilding(): void {
    this.viewer.calls.hold_building(this.hasMistake, this.#typed !== undefined || this.#unchecked > 0);
  }

  #refresh(): void {
    if (this.#wasReplay && !this.viewer.isReplay) {
      this.#standFor(this.#replay?.built);
    }
    this.#wasReplay = this.viewer.isReplay;
    this.#holdBuilding();
    this.#changes = this.viewer.calls.changes();
    this.#folded = undefined;
    if (this.#editor && this.#typed === undefined) {
      this.attach(this.#editor);
    }
  }

  /** Call it after each frame and input. */
  follow(): void {
    const { calls } = this.viewer;
    if (calls.changes() !== this.#changes) {
      this.#refresh();
      this.keeper.touch();
    }
    if (!Object.is(calls.best(), this.#best)) {
      this.shelf.keepBest(this.title, (this.#best = calls.best()));
    }
    const scores = this.#listHighScores();
    if (scores.join() !== this.#highScores) {
      this.#highScores = scores.join();
      this.shelf.keepHighScores(this.title, scores);
    }
  }

  #listHighScores(): number[] {
    const scores: number[] = [];
    for (let score: number; (score = this.viewer.calls.high_score(scores.length)) > 0;) {
      scores.push(score);
    }
    return scores;
  }

  #fetchBest(): void {
    this.viewer.calls.set_best((this.#best = this.shelf.best(this.title)));
    this.viewer.calls.clear_high_scores();
    for (const score of this.shelf.highScores(this.title)) {
      this.viewer.calls.add_high_score(score);
    }
    this.#highScores = this.#listHighScores().join();
  }

  #nextTurn(): number {
    clearTimeout(this.#timer);
    this.#checker.cancel();
    return ++this.#turn;
  }

  #addSource(source: Source): void {
    this.viewer.calls.set_source(this.#sources.push(source) - 1);
    this.#refresh();
  }

  /** Puts the document in hand away, and shows another, with nothing to undo. */
  #show(scene: string | Uint8Array, source: Omit<Source, "scene">, { address, stamp }: Place): void {
    const { viewer } = this;
    void this.keeper.save(true);
    viewer.show(scene);
    this.keeper.begin(address, stamp);
    viewer.calls.forget();
    this.#sources = [];
    this.#typed = this.#replay = undefined;
    this.#fetchBest();
    this.#addSource({ ...source, scene: typeof scene === "string" ? scene : viewer.format("present") });
  }

  /** Null if something else has been asked for meanwhile. */
  async #check(scene: string | Uint8Array, turn: number): Promise<Verdict | null> {
    const verdict = turn === this.#turn ? await this.#checker.check(scene) : null;
    return turn === this.#turn ? verdict : null;
  }

  /** False if something else has been asked for meanwhile. Text with a mistake goes to the editor, to be mended. */
  async #open(held: CaromDocument, turn: number, place: Place): Promise<boolean> {
    const { viewer } = this;
    const { scene, built, typed, record, name } = held;
    const verdict = await this.#check(scene, turn);
    if (!verdict) {
      return false;
    }
    if ("error" in verdict) {
      this.#show(this.#source.scene, { mistaken: scene, verdict }, place);
      this.listener.openEditor();
      return true;
    }
    this.#show(scene, { name, verdict }, place);
    try {
      if (record) {
        viewer.openRecord(record, held.kind === "replay", place.stamp !== undefined);
        this.#replay = held;
      }
    } catch (error) {
      complain(`Only the scene could be opened: ${(error as Error).message}`);
    }
    this.#standFor(built);
    this.#refresh();
    if (typed !== undefined) {
      this.#typed = typed;
      this.#holdBuilding();
      this.listener.openEditor();
      await this.#tryTyped(turn);
    }
    return true;
  }

  /** Opens what the address names. */
  async go(): Promise<void> {
    const address = location.hash.slice(1) || FIRST_SCENE;
    const turn = this.#nextTurn();
    complain(null);
    if (address === this.keeper.address) {
      return this.finishTyping();
    }
    try {
      const kept = await this.keeper.fetch(address);
      const held = kept?.held ?? (await readLink(address));
      if (!held && address.startsWith(OWN)) {
        throw new Error("This address stands for a scene that is kept in another browser. Share it from there.");
      }
      if (held ? !(await this.#open(held, turn, { address, stamp: kept?.stamp })) : turn !== this.#turn) {
        return;
      }
      if (!held) {
        this.#show(this.viewer.builtinText(address), { name: address }, { address });
      }
      if (kept?.isChanged) {
        this.keeper.touch();
      }
      this.listener.onShow();
    } catch (error) {
      complain(error);
    }
  }

  /** What is in hand now is one's own scene, at an address of its own. */
  #adopt(): Promise<void> {
    this.keeper.touch();
    const saved = this.keeper.save();
    this.listener.onShow();
    return saved;
  }

  async openEmptyScene(): Promise<void> {
    this.#nextTurn();
    this.#show(EMPTY_SCENE, {}, NOWHERE);
    this.viewer.calls.start_building();
    await this.#adopt();
  }

  async openFile(file: File): Promise<void> {
    const turn = this.#nextTurn();
    complain(null);
    try {
      if (file.size > MOST_FILE_BYTES) {
        throw new Error(TOO_LARGE_A_FILE);
      }
      const bytes = await bytesOf(file);
      const text = asUtf8(bytes);
      const { scene = bytes, held } = text === null ? {} : splitFile(text);
      const verdict = held || text === null ? await this.#check(scene, turn) : undefined;
      if (verdict === null) {
        return;
      }
      if (typeof scene !== "string" && verdict && "error" in verdict) {
        throw new Error(verdict.error);
      }
      if (typeof scene === "string") {
        const isWhole = verdict && "hash" in verdict && verdict.hash === held?.hash;
        if (!(await this.#open(isWhole ? asDocument({ scene, ...held }) : { kind: "moment", scene }, turn, NOWHERE))) {
          return;
        }
      } else {
        this.#show(scene, { verdict }, NOWHERE);
      }
      await this.#adopt();
    } catch (error) {
      complain(`${file.name}: ${(error as Error).message}`);
    }
  }

  /** Makes a text the scene, in a step that can be undone. Throws, with nothing changed, if it has a mistake. */
  #apply(text: string, verdict?: Verdict): void {
    this.viewer.show(text, true);
    this.#addSource({ scene: text, verdict });
    this.#fetchBest();
    this.keeper.touch();
    this.listener.onShow();
  }

  /** The editor's text has changed. */
  edit(text: string): void {
    const turn = this.#nextTurn();
    this.#typed = text;
    this.#holdBuilding();
    this.keeper.touch();
    this.#timer = setTimeout(() => void this.#tryTyped(turn), TYPING_MILLISECONDS);
  }

  /** Tries what has been typed without waiting for more, so that Undo takes back just that. */
  finishTyping(): Promise<void> {
    return this.#typed === undefined ? Promise.resolve() : this.#tryTyped(this.#nextTurn());
  }

  async #tryTyped(turn: number): Promise<void> {
    const text = this.#typed ?? "";
    let verdict = await this.#check(text, turn);
    if (!verdict) {
      return;
    }
    this.#typed = undefined;
    try {
      if (!("error" in verdict)) {
        return this.#takeTyped(text, verdict);
      }
    } catch (error) {
      verdict = { error: (error as Error).message };
    }
    this.#amend({ mistaken: text, verdict });
  }

  /** Changes the text and leaves the stage as it is, in a step that can be undone. */
  #amend(changes: Partial<Source>): void {
    this.viewer.calls.remember();
    this.#addSource({ ...this.#source, ...changes });
    this.keeper.touch();
  }

  /** A game goes on under a text that means the same. Under any other it stays at its address, and the text gets a new one. */
  #takeTyped(text: string, verdict: Verdict): void {
    const isGameAtStake = this.#isGameInProgress;
    if (isGameAtStake && meansTheSame(text, this.#source.scene)) {
      return this.#amend({ scene: text, mistaken: undefined, verdict });
    }
    if (isGameAtStake || (this.viewer.isReplay && this.keeper.address.startsWith(OWN))) {
      // Kept with no text that waits to be tried, which would replace it whenever it was opened.
      const source = this.#source;
      const { mistaken } = source;
      source.mistaken = undefined;
      this.keeper.touch();
      void this.keeper.save(true);
      source.mistaken = mistaken;
      this.keeper.begin("");
    }
    this.#apply(text, verdict);
    if (isGameAtStake) {
      this.viewer.say(GAME_IS_KEPT, NOTICE_SECONDS);
    }
  }

  async #checkChange(text: string): Promise<Verdict | null> {
    this.#unchecked++;
    this.#holdBuilding();
    const verdict = await this.#check(text, this.#nextTurn());
    this.#unchecked--;
    this.#holdBuilding();
    return verdict;
  }

  /** A setting in the panel has changed. Returns the reason if the scene cannot have it. */
  async change(text: string, picked: Path | undefined): Promise<string | undefined> {
    // Only spawning can take long. All else is done at once, since the next press may already be on its way.
    const maySpawn = "spawn" in (JSON.parse(text) as object) && (picked === undefined || picked[0] === "spawn");
    if (this.#typed !== undefined) {
      return "What was typed in Edit is still being tried. Try again in a moment.";
    }
    const verdict = maySpawn ? await this.#checkChange(text) : undefined;
    if (verdict === null || (verdict && "error" in verdict)) {
      return verdict?.error;
    }
    try {
      this.#apply(text, verdict);
    } catch (error) {
      return (error as Error).message.replace(/^scene: /, "");
    }
    this.viewer.picked = picked && this.folded.thingOf(picked);
    return undefined;
  }
}
