// What the browser keeps: the player's own scenes, games in progress and best scores.
import { createStore, del, get, getMany, keys, set, update } from "idb-keyval";
import { asDocument, type CaromDocument } from "./document.js";

/** The address of one's own scene starts so. That of a game in progress is its scene's name. */
export const OWN = "/mine";

const LISTING = "list:";
const BEST = "carom-best:";
const HIGH_SCORES = "carom-high-scores:";
const LAST_WORDS = "carom-unsaved";
/** The one draft of release 0.1.0, which is the scene at the address OWN itself. */
const DRAFT = "carom-draft";

/** `stamp` is new with each save, so that a tab can tell when another has saved over what it opened. */
export interface Kept {
  held: CaromDocument;
  stamp: string;
}

export interface Listing {
  address: string;
  title: string;
  saved: number;
}

export function newStamp(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(36).padStart(2, "0")).join("");
}

export function newAddress(): string {
  return `${OWN}/${newStamp()}`;
}

/** A browser may refuse its small stores altogether. */
function tolerantly<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}

export class Shelf {
  readonly #store = createStore("carom", "documents");

  async open(address: string): Promise<Kept | null> {
    const kept = await get<Kept>(address, this.#store).catch(() => undefined);
    const draft = address === OWN ? tolerantly(() => localStorage.getItem(DRAFT)) : null;
    if (kept) {
      return { held: asDocument(kept.held), stamp: kept.stamp };
    }
    return draft === null ? null : { held: { kind: "moment", scene: draft }, stamp: "" };
  }

  /** False, with nothing saved, if what is there is not what had the stamp `over`. */
  async save(address: string, kept: Kept, title: string, over: string): Promise<boolean> {
    let isFree = true;
    const replace = (old: Kept | undefined): Kept => {
      isFree = !old || old.stamp === over;
      return old && !isFree ? old : kept;
    };
    await update(address, replace, this.#store);
    if (isFree && address.startsWith(OWN)) {
      await set(LISTING + address, { address, title, saved: Date.now() } satisfies Listing, this.#store);
    }
    return isFree;
  }

  /** With a stamp, only if no other tab has saved there since. */
  async remove(address: string, stamp?: string): Promise<void> {
    if (stamp === undefined || (await get<Kept>(address, this.#store))?.stamp === stamp) {
      await Promise.all([del(address, this.#store), del(LISTING + address, this.#store)]);
      tolerantly(() => address === OWN && localStorage.removeItem(DRAFT));
    }
  }

  /** The latest first. */
  async list(): Promise<Listing[]> {
    const names = await keys<string>(this.#store).catch(() => []);
    const listed = names.filter((name) => name.startsWith(LISTING));
    const found = (await getMany<Listing>(listed, this.#store).catch(() => [])).flatMap((listing) => listing ?? []);
    if (tolerantly(() => localStorage.getItem(DRAFT)) !== null && !found.some(({ address }) => address === OWN)) {
      found.push({ address: OWN, title: "Last edited", saved: 0 });
    }
    return found.sort((first, second) => second.saved - first.saved);
  }

  /** A page that is closing cannot wait for the store. This reaches the next page in its tab, if there is room. */
  leaveLastWords(words: unknown): void {
    tolerantly(() => sessionStorage.setItem(LAST_WORDS, JSON.stringify(words)));
  }

  takeLastWords(): unknown {
    const words = tolerantly((): unknown => JSON.parse(sessionStorage.getItem(LAST_WORDS) ?? "null"));
    tolerantly(() => sessionStorage.removeItem(LAST_WORDS));
    return words;
  }

  best(title: string): number {
    return Number(tolerantly(() => localStorage.getItem(BEST + title)) ?? NaN);
  }

  keepBest(title: string, best: number): void {
    tolerantly(() => localStorage.setItem(BEST + title, String(best)));
  }

  highScores(title: string): number[] {
    return (tolerantly(() => localStorage.getItem(HIGH_SCORES + title)) ?? "").split(",").map(Number);
  }

  keepHighScores(title: string, scores: number[]): void {
    tolerantly(() => localStorage.setItem(HIGH_SCORES + title, scores.join()));
  }
}
