// The scene's text, with the loader's messages at their places. This is loaded only when it is opened.
// Undo is the viewer's, for the text and the stage alike.
import { defaultKeymap } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Verdict } from "./checker.js";
import { count } from "./limits.js";
import { locate, type Span } from "./locate.js";

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warm)" },
  { tag: [tags.punctuation, tags.bracket], color: "var(--faint)" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "var(--code)" },
    ".cm-content": { padding: "10px 0" },
    ".cm-line": { paddingLeft: "calc(5ch + 8px)", textIndent: "-5ch" },
    ".cm-gutters": { background: "var(--panel)", color: "var(--dim)", border: "none", paddingLeft: "6px" },
    ".cm-activeLine": { background: "#ffffff08" },
    ".cm-lintRange-error": { background: "#ff6b6b33", borderBottom: "2px solid var(--alarm)" },
    ".cm-lintRange-warning": { background: "#ffb84d22", borderBottom: "2px solid var(--warm)" },
    ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--rim)", maxWidth: "min(90vw, 420px)" },
  },
  { dark: true },
);

/** Marks a change that was not typed. */
const IS_SHOWN = Annotation.define<boolean>();

function plural(number: number, thing: string): string {
  return `${count(number)} ${thing}${number === 1 ? "" : "s"}`;
}

export class Editor {
  readonly #view: EditorView;
  #blamed: Span | null = null;

  constructor(
    parent: HTMLElement,
    private readonly status: HTMLElement,
    onChange: (text: string) => void,
  ) {
    const extensions = [
      [lineNumbers(), highlightActiveLine(), highlightSpecialChars(), EditorView.lineWrapping, THEME],
      [json(), syntaxHighlighting(COLORS), bracketMatching(), indentOnInput()],
      keymap.of(defaultKeymap),
      EditorView.contentAttributes.of({ "aria-label": "The scene, as JSON" }),
      EditorView.updateListener.of(
        ({ docChanged, state, transactions }) =>
          docChanged && !transactions[0]?.annotation(IS_SHOWN) && onChange(state.doc.toString()),
      ),
    ];
    this.#view = new EditorView({ parent, extensions });
    status.addEventListener("click", () => this.#goToMistake());
  }

  /** Changes only what differs, so that the cursor and the scrolling stay. */
  show(text: string): void {
    const { state } = this.#view;
    const [old, next] = [state.doc.toString(), state.toText(text).toString()];
    const shorter = Math.min(old.length, next.length);
    let [from, tail] = [0, 0];
    while (from < shorter && old[from] === next[from]) {
      from++;
    }
    while (from + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) {
      tail++;
    }
    const changes = { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
    this.#view.dispatch({ changes, annotations: IS_SHOWN.of(true) });
  }

  #goToMistake(): void {
    if (this.#blamed) {
      this.#view.dispatch({
        selection: { anchor: Math.min(this.#blamed.from, this.#view.state.doc.length) },
        scrollIntoView: true,
      });
      this.#view.focus();
    }
  }

  /** With no verdict, it says only that edits act at once. */
  report(verdict: Verdict | undefined): void {
    const severity = verdict && "error" in verdict ? "error" : "warning";
    const messages = !verdict ? [] : "error" in verdict ? [verdict.error] : verdict.warnings;
    const diagnostics = messages.flatMap((message): Diagnostic[] => {
      const span = locate(this.#view.state.doc, message);
      return span ? [{ ...span, severity, message }] : [];
    });
    this.#blamed = diagnostics[0] ?? null;
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
    const summary =
      verdict && "ballCount" in verdict
        ? `The scene starts with ${plural(verdict.ballCount, "ball")} and ${plural(verdict.wallCount, "wall")}`
        : "Change anything, and the scene follows as you type";
    this.status.dataset.state = messages.length > 0 ? severity : "good";
    this.status.textContent = messages.length > 0 ? messages.join("\n") : summary;
  }
}
