// Puts the page together.
import { FONT_FAMILY } from "./canvas.js";
import { ControlList } from "./controls.js";
import { Desk } from "./desk.js";
import { Gallery } from "./gallery.js";
import { listenToInput } from "./input.js";
import { complain, download, part } from "./page.js";
import { ShareDialog } from "./share.js";
import { Stage } from "./stage.js";
import { type Request, Viewer } from "./viewer.js";

const HINT_SECONDS = 5;
const ROOMY = matchMedia("(min-width: 900px) and (min-height: 500px)");
const WIDE = matchMedia("(min-width: 1500px)");

function isOpen(panel: "scenes" | "editor"): boolean {
  return !part(panel).hidden;
}

function setOpen(panel: "scenes" | "editor", open: boolean): void {
  part(panel).hidden = !open;
  part(`${panel}-button`).ariaExpanded = String(open);
  if (open && !WIDE.matches) {
    setOpen(panel === "scenes" ? "editor" : "scenes", false);
  }
}

function toggleFullScreen(): void {
  if (document.fullscreenEnabled) {
    (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(
      complain,
    );
  }
}

class Site {
  readonly #viewer: Viewer;
  readonly #gallery: Gallery;
  readonly #desk: Desk;
  readonly #stage: Stage;
  readonly #controls: ControlList;
  #hasEditor = false;
  #hasHinted = false;

  constructor(viewer: Viewer, canvas: HTMLCanvasElement) {
    this.#viewer = viewer;
    this.#gallery = new Gallery(viewer);
    this.#desk = new Desk(
      viewer,
      (listedAs) => this.#onShow(listedAs),
      () => this.#openEditor(),
    );
    this.#stage = new Stage(viewer, canvas, part("announcer"), (request) => this.#serve(request));
    this.#controls = new ControlList(this.#stage);
    listenToInput(this.#stage);
    this.#listenToButtons();
    this.#listenToFiles();
    addEventListener("popstate", () => void this.#desk.follow());
  }

  start(): Promise<void> {
    return this.#desk.follow();
  }

  #onShow(listedAs: string | undefined): void {
    const { title, isGame, message } = this.#viewer;
    document.title = `${title} · carom`;
    this.#stage.canvas.ariaLabel = title;
    this.#gallery.mark(listedAs);
    if (!this.#hasHinted && !isGame && !message) {
      this.#hasHinted = true;
      const verb = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
      this.#viewer.say(`${verb} to add a ball, and drag to fling one.`, HINT_SECONDS);
    }
    this.#stage.wake();
  }

  #openEditor(): void {
    setOpen("editor", true);
    if (this.#hasEditor) {
      return;
    }
    this.#hasEditor = true;
    import("./editor.js").then(
      ({ Editor }) => this.#desk.attach(new Editor(part("code"), part("verdict"), (text) => this.#desk.edit(text))),
      () => {
        this.#hasEditor = false;
        complain("The editor could not be loaded. Check the connection, and reload the page.");
      },
    );
  }

  #serve(request: Request): void {
    if (request === "help") {
      this.#controls.open();
    } else if (request === "fullScreen") {
      toggleFullScreen();
    } else if (request === "save") {
      try {
        this.#viewer.say(`Saved ${download(this.#viewer.format("present"), this.#viewer.title)}`);
      } catch (error) {
        complain(error);
      }
    } else {
      location.hash = this.#gallery.neighbour(this.#desk.builtinName, request === "next" ? 1 : -1);
    }
  }

  #listenToButtons(): void {
    const share = new ShareDialog(this.#viewer, this.#desk);
    const deeds: Record<string, () => void> = {
      "scenes-button": () => setOpen("scenes", !isOpen("scenes")),
      "editor-button": () => (isOpen("editor") ? setOpen("editor", false) : this.#openEditor()),
      "share-button": () => share.open(),
      "controls-button": () => this.#controls.open(),
      "full-screen-button": toggleFullScreen,
      "open-button": () => part("file").click(),
      "problem-button": () => complain(null),
    };
    for (const [id, deed] of Object.entries(deeds)) {
      part(id).addEventListener("click", ({ detail }) => {
        // After a click, Space is for the stage and not for the button again.
        if (detail > 0) {
          this.#stage.canvas.focus();
        }
        deed();
      });
    }
    part("scenes").addEventListener("click", ({ target }) => {
      if ((target as Element).closest("a")) {
        setOpen("scenes", ROOMY.matches);
        this.#stage.canvas.focus();
      }
    });
    ROOMY.addEventListener("change", () => !isOpen("editor") && setOpen("scenes", ROOMY.matches));
  }

  #listenToFiles(): void {
    const chooser = part<HTMLInputElement>("file");
    const open = (file: File | undefined): void => {
      if (file) {
        setOpen("scenes", isOpen("scenes") && ROOMY.matches);
        void this.#desk.openFile(file);
      }
    };
    chooser.addEventListener("change", () => {
      open(chooser.files?.[0]);
      chooser.value = "";
    });
    for (const type of ["dragover", "drop"] as const) {
      const take = (event: DragEvent): void => {
        if (event.dataTransfer?.types.includes("Files")) {
          event.preventDefault();
          event.stopPropagation();
          open(type === "drop" ? event.dataTransfer.files[0] : undefined);
        }
      };
      addEventListener(type, take, { capture: true });
    }
  }
}

async function main(): Promise<void> {
  setOpen("scenes", ROOMY.matches);
  part("full-screen-button").hidden = !document.fullscreenEnabled;
  const canvas = part<HTMLCanvasElement>("stage");
  const font = document.fonts.load(`13px ${FONT_FAMILY}`).catch(() => undefined);
  const [viewer] = await Promise.all([Viewer.start(canvas), font]);
  await new Site(viewer, canvas).start();
  document.body.classList.add("ready");
}

main().catch((error: unknown) => complain(`carom could not start: ${(error as Error).message}`));
