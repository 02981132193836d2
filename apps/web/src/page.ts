// Small help with the document. Text goes into it only as text nodes, never as markup.

export function part<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Shows a problem until it is dismissed; null takes it away. */
export function complain(problem: unknown): void {
  part("problem").hidden = problem === null;
  part("problem-text").textContent =
    problem instanceof Error ? problem.message : typeof problem === "string" ? problem : "";
}

export function download(text: string, title: string): string {
  const stem = title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const link = Object.assign(document.createElement("a"), { href, download: `${stem || "scene"}.json` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return link.download;
}

/** A press outside the dialog or on its cross closes it, and the keys go back to the stage. */
export function prepareDialog(dialog: HTMLDialogElement): HTMLDialogElement {
  // Only a press that began there: the tap that opened the dialog ends on it too.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => (beganOutside = target === dialog));
  dialog.addEventListener("click", ({ target }) => {
    if ((target === dialog && beganOutside) || (target as Element).closest(".close")) {
      dialog.close();
    }
  });
  dialog.addEventListener("close", () => {
    beganOutside = false;
    part("stage").focus();
  });
  return dialog;
}
