// Puts the page together.
import { FONT_FAMILY } from "./canvas.js";
import { ControlList } from "./controls.js";
import { Desk } from "./desk.js";
import { Dock } from "./dock.js";
import { Gallery } from "./gallery.js";
import { listenToInput, nameOf } from "./input.js";
import { OwnList } from "./own_list.js";
import { complain, part } from "./page.js";
import { Panel } from "./panel.js";
import { ShareDialog } from "./share.js";
import { Shelf } from "./shelf.js";
import { Stage } from "./stage.js";
import { type Request, Viewer } from "./viewer.js";

const HINT_SECONDS = 5;
const ROOMY = matchMedia("(min-width: 900px) and (min-height: 500px)");
const TOUCH = matchMedia("(pointer: coarse)");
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
  readonly #share: ShareDialog;
  readonly #own: OwnList;
  readonly #panel: Panel;
  readonly #dock: Dock;
  #hasEditor = false;
  #hasHinted = false;

  constructor(viewer: Viewer, canvas: HTMLCanvasElement) {
    this.#viewer = viewer;
    this.#gallery = new Gallery(viewer);
    const shelf = new Shelf();
    viewer.calls.speak_of_touch(TOUCH.matches);
    this.#desk = new Desk(viewer, shelf, { onShow: () => this.#onShow(), openEditor: () => this.#openEditor() });
    this.#stage = new Stage(viewer, canvas, {
      serve: (request) => this.#serve(request),
      follow: () => {
        this.#desk.follow();
        this.#panel.follow();
        this.#dock.follow();
      },
      isCovered: () => document.querySelector("dialog[open]") !== null || (isOpen("scenes") && !ROOMY.matches),
    });
    this.#panel = new Panel(this.#stage, this.#desk);
    this.#dock = new Dock(this.#stage);
    this.#controls = new ControlList(this.#stage);
    this.#share = new ShareDialog(viewer, this.#desk);
    this.#own = new OwnList(shelf, (address) => address === this.#desk.keeper.address && this.#desk.keeper.begin(""));
    listenToInput(this.#stage);
    this.#listenToButtons();
    this.#listenToUndo();
    this.#listenToFiles();
    addEventListener("popstate", () => void this.#desk.go());
  }

  start(): Promise<void> {
    return this.#desk.go();
  }

  #onShow(): void {
    const { title, isGame, isReplay, message } = this.#viewer;
    const { address } = this.#desk.keeper;
    document.title = `${title}${isReplay ? ", a replay" : ""} · carom`;
    this.#stage.canvas.ariaLabel = title;
    this.#gallery.mark(address);
    void this.#own.refresh(address);
    const addsBalls = !isGame && !isReplay && this.#viewer.calls.holds_ball_tool();
    if (!this.#hasHinted && addsBalls && !message && !address.startsWith("doc=")) {
      this.#viewer.say(`${TOUCH.matches ? "Tap" : "Click"} to add a ball, and drag to fling one.`, HINT_SECONDS);
    }
    this.#hasHinted ||= !isGame;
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
    } else if (request === "send") {
      this.#share.open("present");
    } else if (request === "save") {
      this.#share
        .download("present")
        .then((name) => this.#stage.act(() => this.#viewer.say(`Saved ${name}`)), complain);
    } else {
      location.hash = this.#gallery.neighbour(this.#desk.keeper.address, request === "next" ? 1 : -1);
    }
  }

  #listenToButtons(): void {
    const deeds: Record<string, () => void> = {
      "scenes-button": () => setOpen("scenes", !isOpen("scenes")),
      "editor-button": () => (isOpen("editor") ? setOpen("editor", false) : this.#openEditor()),
      "share-button": () => this.#share.open(),
      "controls-button": () => this.#controls.open(),
      "full-screen-button": toggleFullScreen,
      "open-button": () => part("file").click(),
      "new-button": () => {
        setOpen("scenes", ROOMY.matches);
        void this.#desk.openEmptyScene();
      },
      "problem-button": () => complain(null),
    };
    for (const [id, deed] of Object.entries(deeds)) {
      part(id).addEventListener("click", ({ detail }) => {
        // After a click, Space is for the stage and not for the button again.
        if (detail > 0) {
          this.#stage.canvas.focus();
        }
        deed();
        this.#stage.wake();
      });
    }
    part("scenes").addEventListener("click", ({ target }) => {
      if ((target as Element).closest("a")) {
        setOpen("scenes", ROOMY.matches);
        this.#stage.canvas.focus();
        this.#stage.wake();
      }
    });
    ROOMY.addEventListener("change", () => !isOpen("editor") && setOpen("scenes", ROOMY.matches));
  }

  /** One undo serves the stage, the text and the panel. */
  #listenToUndo(): void {
    const press = async (name: string): Promise<void> => {
      await this.#desk.finishTyping();
      this.#stage.act(() => this.#viewer.withText(name, (key) => this.#viewer.calls.key_down(key, false)));
    };
    const take = (event: KeyboardEvent): void => {
      const letter = nameOf(event);
      if (
        (event.ctrlKey || event.metaKey) &&
        !event.altKey &&
        "zy".includes(letter) &&
        !document.querySelector("dialog[open]")
      ) {
        event.preventDefault();
        void press(letter === "y" || event.shiftKey ? "Ctrl+Y" : "Ctrl+Z");
      }
    };
    addEventListener("keydown", take, { capture: true });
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

main().catch(complain);
