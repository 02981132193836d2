// A link or a file of the scene, of the present moment, or of all that the player did.
import type { Desk } from "./desk.js";
import { count, MOST_LINK_CHARACTERS } from "./limits.js";
import { pack } from "./link.js";
import { download, part, prepareDialog } from "./page.js";
import type { Viewer } from "./viewer.js";

export class ShareDialog {
  readonly #dialog = prepareDialog(part<HTMLDialogElement>("share"));
  readonly #link = part<HTMLInputElement>("link");
  readonly #note = part("link-note");
  readonly #copy = part<HTMLButtonElement>("copy");
  #text = "";
  #turn = 0;

  constructor(
    private readonly viewer: Viewer,
    private readonly desk: Desk,
  ) {
    part("share-choice").addEventListener("change", () => void this.#refresh());
    part("download").addEventListener("click", () => download(this.#text, viewer.title));
    this.#link.addEventListener("focus", () => this.#link.select());
    this.#copy.addEventListener("click", () => void this.#copyLink());
  }

  open(): void {
    void this.#refresh();
    this.#dialog.showModal();
  }

  #tell(note: string, isProblem = false): void {
    this.#note.textContent = note;
    this.#note.classList.toggle("alarm", isProblem);
  }

  async #refresh(): Promise<void> {
    const turn = ++this.#turn;
    const choice = this.#dialog.querySelector<HTMLInputElement>(":checked")?.value;
    this.#link.value = this.#text = "";
    this.#copy.disabled = true;
    try {
      const isAsWritten = choice !== "present" && choice !== "replay";
      this.#text = isAsWritten ? this.desk.text : this.viewer.format(choice);
      const name = isAsWritten ? this.desk.builtinName : undefined;
      const fragment = name ?? (await pack(this.#text));
      if (turn === this.#turn) {
        this.#link.value = new URL(`#${fragment}`, location.href).href;
        this.#copy.disabled = false;
        const size = `${count(fragment.length)} of at most ${count(MOST_LINK_CHARACTERS)} characters`;
        this.#tell(
          name
            ? "This scene is built in, so its name is enough."
            : `The link holds it all, in ${size}. Nothing is uploaded.`,
        );
      }
    } catch (error) {
      if (turn === this.#turn) {
        this.#tell((error as Error).message, true);
      }
    }
    part<HTMLButtonElement>("download").disabled = this.#text === "";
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
