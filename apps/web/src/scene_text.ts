// Changes a scene's text, and leaves all that does not change as it was typed.
import { type Node, parseTree } from "jsonc-parser";
import type { Tree } from "./archive.js";
import { isTree } from "./document.js";

/** On one line, as the built-in scenes are written. */
function inline(value: unknown): string {
  if (Array.isArray(value)) {
    return `[${value.map(inline).join(", ")}]`;
  }
  if (typeof value === "object" && value !== null) {
    return `{${Object.entries(value)
      .map(([key, member]) => `${JSON.stringify(key)}: ${inline(member)}`)
      .join(", ")}}`;
  }
  return JSON.stringify(value);
}

function inOrder(text: string): string {
  const sorted = (_: string, value: unknown): unknown =>
    isTree(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(JSON.parse(text), sorted);
}

/** Whether two JSON texts differ only in their layout, the order of their keys and the spelling of their values. */
export function meansTheSame(first: string, second: string): boolean {
  return inOrder(first) === inOrder(second);
}

/** `text` must be a JSON object. Returns it with the values of `scene`. */
export function rewrite(text: string, scene: Tree): string {
  const before = JSON.parse(text) as Tree;
  const textOf = (node: Node): string => text.slice(node.offset, node.offset + node.length);
  const written = new Map((parseTree(text)?.children ?? []).map((node) => [node.children?.[0]?.value as string, node]));
  let isSame = written.size === Object.keys(scene).length;
  const sections = Object.entries(scene).map(([key, value]) => {
    const node = written.get(key);
    if (node && JSON.stringify(before[key]) === JSON.stringify(value)) {
      return textOf(node);
    }
    isSame = false;
    if (!Array.isArray(value) || typeof value[0] !== "object") {
      return `${JSON.stringify(key)}: ${inline(value)}`;
    }
    const old = Array.isArray(before[key]) ? (before[key] as unknown[]) : [];
    const known = new Map(node?.children?.[1]?.children?.map((item, i) => [JSON.stringify(old[i]), textOf(item)]));
    const items = value.map((item) => known.get(JSON.stringify(item)) ?? inline(item));
    return `${JSON.stringify(key)}: [\n    ${items.join(",\n    ")}\n  ]`;
  });
  return isSame ? text : `{\n  ${sections.join(",\n  ")}\n}\n`;
}
