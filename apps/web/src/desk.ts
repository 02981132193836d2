// The scene in hand: where it comes from, its text, and keeping the viewer, the editor and the address in step.
import { Checker, type Verdict } from "./checker.js";
import type { Editor } from "./editor.js";
import { MOST_SCENE_BYTES, TOO_LARGE } from "./limits.js";
import { carriesScene, pack, unpack } from "./link.js";
import { complain, part } from "./page.js";
import type { Viewer } from "./viewer.js";

const FIRST_SCENE = "crowd";

/** The fragment for the text that was last edited, which the browser keeps. No built-in scene has such a name. */
const DRAFT = "/mine";
const DRAFT_KEY = "carom-draft";
const TYPING_MILLISECONDS = 250;

let draft: string | null = null;

/** A browser may refuse storage, or have no room. The draft then lasts as long as the page. */
function keepDraft(text?: string): void {
  try {
    draft = text ?? localStorage.getItem(DRAFT_KEY);
    if (text !== undefined) {
      localStorage.setItem(DRAFT_KEY, text);
    }
  } catch {
    draft = text ?? draft;
  }
  part("draft").hidden = draft === null;
}

/** Null for a snapshot, and for text in another encoding. */
function asUtf8(bytes: Uint8Array): string | null {
  try {
    return bytes.includes(0) ? null : new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

export class Desk {
  text = "";
  /** While the text is that of a built-in scene. */
  builtinName: string | undefined;

  readonly #checker = new Checker();
  #editor: Editor | undefined;
  #verdict: Verdict | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** Rises with each new wish, so that the late answer to an earlier one is dropped. */
  #turn = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly onShow: (listedAs: string | undefined) => void,
    private readonly openEditor: () => void,
  ) {
    keepDraft();
    this.#takeBuiltin(FIRST_SCENE);
  }

  attach(editor: Editor): void {
    this.#editor = editor;
    editor.open(this.text);
    editor.report(this.#verdict);
  }

  #nextTurn(): number {
    clearTimeout(this.#timer);
    this.#checker.cancel();
    return ++this.#turn;
  }

  #take(text: string, verdict?: Verdict, builtinName?: string): void {
    this.text = text;
    this.builtinName = builtinName;
    this.#verdict = verdict;
    if (this.#editor) {
      this.attach(this.#editor);
    }
  }

  #takeBuiltin(name: string): void {
    const text = this.viewer.builtinText(name);
    this.viewer.show(text);
    this.#take(text, undefined, name);
  }

  /** Shows a scene if it passes its check. Null if something else has been asked for meanwhile. */
  async #try(scene: string | Uint8Array, turn: number, reloaded = false): Promise<Verdict | null> {
    const verdict = turn === this.#turn ? await this.#checker.check(scene) : null;
    if (!verdict || turn !== this.#turn) {
      return null;
    }
    try {
      if (!("error" in verdict)) {
        this.viewer.show(scene, reloaded);
      }
      return verdict;
    } catch (error) {
      return { error: (error as Error).message };
    }
  }

  /** Text with a mistake goes to the editor, to be mended. */
  async #takeText(text: string, turn: number, listedAs?: string): Promise<void> {
    const verdict = await this.#try(text, turn);
    if (verdict) {
      this.#take(text, verdict);
      this.onShow(listedAs);
      if ("error" in verdict) {
        this.openEditor();
      }
    }
  }

  /** Opens what the address names. */
  async follow(): Promise<void> {
    const turn = this.#nextTurn();
    const fragment = location.hash.slice(1) || FIRST_SCENE;
    complain(null);
    try {
      if (fragment === DRAFT) {
        if (draft === null) {
          throw new Error("This address stands for a scene that was edited in another browser. Share it from there.");
        }
        await this.#takeText(draft, turn, DRAFT);
      } else if (carriesScene(fragment)) {
        await this.#takeText(await unpack(fragment), turn);
      } else {
        this.#takeBuiltin(fragment);
        this.onShow(fragment);
      }
    } catch (error) {
      complain(error);
    }
  }

  async openFile(file: File): Promise<void> {
    const turn = this.#nextTurn();
    complain(null);
    try {
      if (file.size > MOST_SCENE_BYTES) {
        throw new Error(TOO_LARGE);
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const text = asUtf8(bytes);
      if (text !== null) {
        await this.#takeText(text, turn);
      } else {
        const verdict = await this.#try(bytes, turn);
        if (verdict && "error" in verdict) {
          throw new Error(verdict.error);
        }
        if (verdict) {
          this.#take(this.viewer.format("present"), verdict);
          this.onShow(undefined);
        }
      }
      await this.#pushAddress(turn, true);
    } catch (error) {
      complain(`${file.name}: ${(error as Error).message}`);
    }
  }

  /** Puts the text into the address, so that a reload and the way back find it. */
  async #pushAddress(turn: number, isNewEntry: boolean): Promise<void> {
    const fragment = await pack(this.text).catch(() => (this.text === draft ? DRAFT : ""));
    if (turn === this.#turn) {
      history[isNewEntry ? "pushState" : "replaceState"]({ isEdited: this.text === draft }, "", `#${fragment}`);
    }
  }

  /** The editor's text has changed. */
  edit(text: string): void {
    const turn = this.#nextTurn();
    this.text = text;
    this.builtinName = undefined;
    keepDraft(text);
    this.#timer = setTimeout(() => void this.#applyEdit(turn), TYPING_MILLISECONDS);
  }

  async #applyEdit(turn: number): Promise<void> {
    await this.#pushAddress(turn, !(history.state as { isEdited?: boolean } | null)?.isEdited);
    const verdict = await this.#try(this.text, turn, true);
    if (verdict) {
      this.#verdict = verdict;
      this.#editor?.report(verdict);
      this.onShow(DRAFT);
    }
  }
}
