// The list of scenes, each with a picture that the viewer draws when it first comes into sight.
import { element, part } from "./page.js";
import type { BuiltinScene, Viewer } from "./viewer.js";

const PORTRAIT = { width: 216, height: 144, scale: 2 };

const FEATURED = ["pool", "pinball", "lighthouse", "crowd"];

/** Games come first, and the featured scenes lead their groups. */
function rankOf({ name, isGame }: BuiltinScene): number {
  return 2 * Number(isGame) + Number(FEATURED.includes(name));
}

export class Gallery {
  readonly scenes: BuiltinScene[];
  readonly #unpainted: HTMLCanvasElement[] = [];
  readonly #watcher = new IntersectionObserver((entries) => this.#notice(entries));

  constructor(private readonly viewer: Viewer) {
    this.scenes = viewer.builtinScenes().sort((first, second) => rankOf(second) - rankOf(first));
    for (const scene of this.scenes) {
      part(scene.isGame ? "games" : "sandboxes").append(this.#card(scene));
    }
  }

  #card({ name, title, description }: BuiltinScene): HTMLElement {
    const picture = Object.assign(element("canvas", ""), {
      width: PORTRAIT.width * PORTRAIT.scale,
      height: PORTRAIT.height * PORTRAIT.scale,
    });
    picture.dataset.scene = name;
    this.#watcher.observe(picture);
    return Object.assign(element("a", "card", picture, element("span", "", title)), {
      href: `#${name}`,
      title: description,
    });
  }

  #notice(entries: IntersectionObserverEntry[]): void {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      this.#watcher.unobserve(target);
      if (this.#unpainted.push(target as HTMLCanvasElement) === 1) {
        setTimeout(() => this.#paintNext());
      }
    }
  }

  /** One at a time, with frames of the stage between them. */
  #paintNext(): void {
    const picture = this.#unpainted.shift();
    if (picture) {
      this.viewer.paintPortrait(picture.dataset.scene ?? "", picture, PORTRAIT.scale);
      picture.classList.add("painted");
    }
    if (this.#unpainted.length > 0) {
      requestAnimationFrame(() => setTimeout(() => this.#paintNext()));
    }
  }

  /** The name of the scene that is `step` places on from one, or from the start if that is not built in. */
  neighbour(name: string | undefined, step: 1 | -1): string {
    const index = this.scenes.findIndex((scene) => scene.name === name);
    return this.scenes.at((index < 0 ? Math.min(step, 0) : index + step) % this.scenes.length)?.name ?? "";
  }

  mark(name: string | undefined): void {
    for (const card of part("scenes").querySelectorAll<HTMLAnchorElement>("a.card")) {
      card.ariaCurrent = card.hash === `#${name}` ? "page" : null;
    }
  }
}
