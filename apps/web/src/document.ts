// A document: a scene's text, and a record of what was done to it. docs/web.md gives the format.
import { applyEdits, getNodeValue, modify, parseTree } from "jsonc-parser";
import type { Tree } from "./archive.js";

export interface CaromDocument {
  kind: "moment" | "replay";
  /** The text that the record starts from. */
  scene: string;
  /** The same with what was built by hand, if that differs. */
  built?: string;
  /** What was typed since and is not the scene yet, as it may have a mistake. */
  typed?: string;
  /** While `scene` is that of a built-in scene. */
  name?: string;
  record?: Tree;
}

export function isTree(value: unknown): value is Tree {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Throws if what came from a link, a file or the browser's store is no document. */
export function asDocument(value: unknown): CaromDocument {
  const { kind, scene, built, typed, name, record } = isTree(value) ? value : ({} as Tree);
  if ((kind !== "moment" && kind !== "replay") || typeof scene !== "string") {
    throw new Error("This is damaged, or was made by a later release of carom.");
  }
  const asText = (found: unknown): string | undefined => (typeof found === "string" ? found : undefined);
  return {
    kind,
    scene,
    built: asText(built),
    typed: asText(typed),
    name: asText(name),
    record: isTree(record) ? record : undefined,
  };
}

/**
 * A file is a scene that any part of carom runs, with the document under its key "viewer". `hash` is that of the scene's
 * world, and shows whether the two still belong together.
 */
export function joinFile(scene: string, held: CaromDocument, hash: string): string {
  return `${scene.trimEnd().slice(0, -1).trimEnd()},\n  "viewer": ${JSON.stringify({ ...held, hash })}\n}\n`;
}

/** `held` is missing from a plain scene, and from text that is no JSON. */
export function splitFile(text: string): { scene: string; held?: Tree } {
  const tree = parseTree(text);
  const node =
    tree?.type === "object" ? tree.children?.find(({ children }) => children?.[0]?.value === "viewer") : null;
  const value = node?.children?.[1];
  if (!value || value.type !== "object") {
    return { scene: text };
  }
  return { scene: applyEdits(text, modify(text, ["viewer"], undefined, {})), held: getNodeValue(value) as Tree };
}
