// The list of the player's own scenes.
import { complain, element, part } from "./page.js";
import type { Listing, Shelf } from "./shelf.js";

const WHEN = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export class OwnList {
  #current = "";

  constructor(
    private readonly shelf: Shelf,
    private readonly onRemove: (address: string) => void,
  ) {
    // Another tab may have added to it.
    addEventListener("focus", () => void this.refresh(this.#current));
  }

  #row({ address, title, saved }: Listing): HTMLElement {
    const link = element("a", "", element("b", "", title), element("small", "", saved ? WHEN.format(saved) : ""));
    const remover = Object.assign(element("button", "close", "×"), { ariaLabel: `Delete ${title}` });
    remover.addEventListener("click", () => {
      if (confirm(`Delete "${title}" for good?`)) {
        this.onRemove(address);
        this.shelf.remove(address).then(() => this.refresh(this.#current), complain);
      }
    });
    const ariaCurrent = address === this.#current ? "page" : null;
    return element("li", "", Object.assign(link, { href: `#${address}`, ariaCurrent }), remover);
  }

  async refresh(current: string): Promise<void> {
    this.#current = current;
    const rows = (await this.shelf.list()).map((listing) => this.#row(listing));
    const list = element("ul", "", ...rows);
    // A row that was made again under a finger would lose its press.
    if (list.innerHTML !== part("own").innerHTML) {
      part("own").replaceChildren(...rows);
    }
  }
}
