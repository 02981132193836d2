// Saves the document in hand as it changes, at an address that brings it back.
import { asDocument, type CaromDocument, isTree } from "./document.js";
import { complain } from "./page.js";
import { type Kept, newAddress, newStamp, OWN, type Shelf } from "./shelf.js";

const SAVING_MILLISECONDS = 700;

/** What the keeper needs to know of the document. */
export interface Keepable {
  title: string;
  /** The built-in scene that this is only a game of, or a play with; none once it has been rebuilt. */
  playedScene: string | undefined;
  isUntouched: boolean;
  isGame: boolean;
  hold(): CaromDocument;
}

/** Where a document is kept. The stamp is that of what this tab last found or put there. */
interface Slot {
  address: string;
  stamp: string;
}

export class Keeper {
  /** What the page's address says. */
  #slot: Slot = { address: "", stamp: "" };
  /** False for a link or a file, until it is changed. */
  #isKept = false;
  #isChanged = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #saving: Promise<void> = Promise.resolve();
  #unfinished = 0;

  constructor(
    private readonly shelf: Shelf,
    private readonly subject: Keepable,
    private readonly onSave: () => void,
  ) {
    document.addEventListener("visibilitychange", () => document.hidden && void this.save());
    addEventListener("pagehide", () => {
      if (this.#isChanged || this.#unfinished > 0 || this.#isKept) {
        const { address, stamp } = this.#slot;
        shelf.leaveLastWords({
          address,
          stamp,
          isChanged: this.#isChanged || this.#unfinished > 0,
          held: subject.hold(),
        });
      }
    });
  }

  get address(): string {
    return this.#slot.address;
  }

  /** What is kept at an address, or else what this tab had there when it was reloaded, which is newer. */
  async fetch(address: string): Promise<(Kept & { isChanged?: boolean }) | null> {
    await this.#saving;
    const kept = await this.shelf.open(address);
    const words = this.shelf.takeLastWords();
    if (isTree(words) && words.address === address && (words.isChanged || words.stamp === kept?.stamp)) {
      return { held: asDocument(words.held), stamp: String(words.stamp), isChanged: words.isChanged === true };
    }
    return kept;
  }

  /** Another document is in hand. `stamp` is missing unless it came from the shelf. */
  begin(address: string, stamp?: string): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#slot = { address, stamp: stamp ?? "" };
    this.#isKept = stamp !== undefined;
    this.#isChanged = false;
  }

  /** The player has changed something. */
  touch(): void {
    this.#isChanged = true;
    this.#timer ??= setTimeout(() => void this.save(), SAVING_MILLISECONDS);
  }

  #move(slot: Slot, address: string, isNewEntry: boolean): void {
    const isShown = slot === this.#slot && (slot.address === "" || [slot.address, ""].includes(location.hash.slice(1)));
    Object.assign(slot, { address, stamp: "" });
    if (isShown) {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${address}`);
    }
  }

  /** Saves the present at once. With `isLeaving` the page's address is no longer this document's. */
  save(isLeaving = false): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { subject, shelf } = this;
    const [slot, isChanged] = [this.#slot, this.#isChanged];
    const left = { ...slot };
    if (isLeaving) {
      this.#slot = { address: "", stamp: "" };
    }
    if (!isChanged && !this.#isKept) {
      return this.#saving;
    }
    this.#isChanged = false;
    const isPlay = slot.address === subject.playedScene;
    const isDropped = isPlay && subject.isUntouched;
    const isMoved = !isPlay && !slot.address.startsWith(OWN);
    const dropsLeft = this.#isKept && (isDropped || (isMoved && !subject.isGame));
    this.#isKept = !isDropped && !isLeaving;
    if (isMoved) {
      this.#move(slot, newAddress(), true);
    }
    const held = isDropped ? null : subject.hold();
    const { title } = subject;
    this.#unfinished++;
    this.#saving = this.#saving
      .then(async () => {
        if (held) {
          await this.#put(slot, held, title, isChanged);
        }
        if (dropsLeft) {
          await shelf.remove(left.address, left.stamp);
        }
        if (slot.address.startsWith(OWN)) {
          this.onSave();
        }
      })
      .catch(() =>
        complain("This browser has no room for your work, or will not keep it. Share, then Download, saves it."),
      )
      .finally(() => this.#unfinished--);
    return this.#saving;
  }

  /** Where another tab has saved meanwhile both are kept, and this one becomes a copy. */
  async #put(slot: Slot, held: CaromDocument, title: string, isChanged: boolean): Promise<void> {
    const stamp = newStamp();
    let isSaved = await this.shelf.save(slot.address, { held, stamp }, title, slot.stamp);
    if (!isSaved && isChanged) {
      this.#move(slot, newAddress(), false);
      isSaved = await this.shelf.save(slot.address, { held, stamp }, title, "");
    }
    slot.stamp = isSaved ? stamp : slot.stamp;
  }
}
