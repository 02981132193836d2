// A link or a file of the scene, of the present moment, or of a replay. The stage stands still while it is open.
import { Checker } from "./checker.js";
import type { Desk } from "./desk.js";
import { type CaromDocument, joinFile } from "./document.js";
import { count, MOST_KEPT_WORLD_BYTES, MOST_LINK_CHARACTERS, MOST_LINKED_WORLD_BYTES } from "./limits.js";
import { linkToDocument, linkToScene } from "./link.js";
import { download, part, prepareDialog } from "./page.js";
import type { Viewer } from "./viewer.js";

export type Choice = "scene" | "present" | "replay";

const NAME_ENDINGS = { scene: "", present: " moment", replay: " replay" };

export class ShareDialog {
  readonly #dialog = prepareDialog(part<HTMLDialogElement>("share"));
  readonly #link = part<HTMLInputElement>("link");
  readonly #note = part("link-note");
  readonly #copy = part<HTMLButtonElement>("copy");
  readonly #checker = new Checker();
  #turn = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly desk: Desk,
  ) {
    part("share-choice").addEventListener("change", () => void this.#refresh());
    part("download").addEventListener("click", () => {
      this.download(this.#choice).catch((error: Error) => this.#tell(error.message, true));
    });
    this.#link.addEventListener("focus", () => this.#link.select());
    this.#copy.addEventListener("click", () => void this.#copyLink());
  }

  open(choice?: Choice): void {
    for (const input of this.#dialog.querySelectorAll<HTMLInputElement>(`input[value="${choice}"]`)) {
      input.checked = true;
    }
    this.#dialog.showModal();
    void this.#refresh();
  }

  get #choice(): Choice {
    return this.#dialog.querySelector<HTMLInputElement>(":checked")?.value as Choice;
  }

  #tell(note: string, isProblem = false): void {
    this.#note.textContent = note;
    this.#note.classList.toggle("alarm", isProblem);
  }

  /** A mistake that is being typed stays with its writer. */
  #document(choice: Choice, mostWorldBytes: number): CaromDocument {
    return { ...this.desk.document(choice === "replay" ? "replay" : "moment", mostWorldBytes), typed: undefined };
  }

  /** Returns the file's name. */
  async download(choice: Choice): Promise<string> {
    let text = this.desk.text;
    if (choice !== "scene") {
      text = this.viewer.format(choice);
      const held = this.#document(choice, MOST_KEPT_WORLD_BYTES);
      const verdict = await this.#checker.check(text);
      text = verdict && "hash" in verdict ? joinFile(text, held, verdict.hash) : text;
    }
    return download(text, this.viewer.title + NAME_ENDINGS[choice]);
  }

  async #fragment(choice: Choice): Promise<string> {
    const { desk } = this;
    await desk.finishTyping();
    if (choice === "scene" && desk.hasMistake) {
      throw new Error(
        "The text has a mistake, so a link to it would not run. Mend it in Edit, or download it as it is.",
      );
    }
    if (choice === "scene") {
      return desk.builtinName ?? linkToScene(desk.text);
    }
    // The end goes along where there is room, so that a later release can still show it.
    const held = this.#document(choice, MOST_LINKED_WORLD_BYTES);
    return linkToDocument(held).catch(() =>
      linkToDocument({ ...held, built: undefined, record: { ...held.record, end: undefined } }),
    );
  }

  async #refresh(): Promise<void> {
    const turn = ++this.#turn;
    this.#link.value = "";
    this.#copy.disabled = true;
    try {
      const fragment = await this.#fragment(this.#choice);
      if (turn === this.#turn) {
        this.#link.value = new URL(`#${fragment}`, location.href).href;
        this.#copy.disabled = false;
        const size = `${count(fragment.length)} of at most ${count(MOST_LINK_CHARACTERS)} characters`;
        this.#tell(
          fragment === this.desk.builtinName
            ? "This scene is built in, so its name is enough."
            : `The link holds it all, in ${size}. Nothing is uploaded.`,
        );
      }
    } catch (error) {
      if (turn === this.#turn) {
        this.#tell((error as Error).message, true);
      }
    }
  }

  async #copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(this.#link.value);
      this.#tell("The link is copied.");
    } catch {
      this.#link.focus();
      this.#tell("The browser does not let the page copy. The link is selected, for you to copy.", true);
    }
  }
}
