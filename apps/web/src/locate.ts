// From one of the loader's messages to the place in the text that it speaks of.
import { jsonLanguage } from "@codemirror/lang-json";
import type { Text } from "@codemirror/state";

type Node = ReturnType<typeof jsonLanguage.parser.parse>["topNode"];

export interface Span {
  from: number;
  to: number;
}

const VALUES = new Set(["Object", "Array", "String", "Number", "True", "False", "Null"]);

function valuesIn(node: Node): Node[] {
  const values = [];
  for (let child = node.firstChild; child; child = child.nextSibling) {
    values.push(child);
  }
  return values.filter(({ name }) => VALUES.has(name));
}

function propertyOf(object: Node, key: string, text: Text): Node | undefined {
  const isNamed = ({ firstChild: name }: Node): boolean =>
    !!name && text.sliceString(name.from, name.to) === `"${key}"`;
  return object.getChildren("Property").find(isNamed);
}

function tokenAt(text: Text, from: number): Span {
  const token = /^(?:"[^"]*"|[\w.+-]+|.)?/u.exec(text.sliceString(from, text.lineAt(from).to))?.[0] ?? "";
  return { from, to: from + token.length };
}

/** The loader counts columns in characters, and the editor in UTF-16 units. */
function atColumn(text: Text, lineNumber: number, column: number): Span {
  const line = text.line(Math.min(lineNumber, text.lines));
  return tokenAt(text, line.from + [...line.text].slice(0, column - 1).join("").length);
}

/** Browsers do not always say where JSON.parse() failed, but the editor's own parser can. */
function atSyntaxError(text: Text): Span | null {
  const cursor = jsonLanguage.parser.parse(text.toString()).cursor();
  while (cursor.next()) {
    if (cursor.type.isError) {
      return tokenAt(text, cursor.from);
    }
  }
  return null;
}

/** As far along a path such as `balls[3].radius` as the text goes. */
function alongPath(text: Text, message: string): Span | null {
  const root = valuesIn(jsonLanguage.parser.parse(text.toString()).topNode)[0];
  const steps = (/^[a-z_]+(?:\[\d+\]|\.[a-z_]+)*/.exec(message)?.[0] ?? "").match(/\w+/g) ?? [];
  let node = root;
  for (const step of steps) {
    const property = node && propertyOf(node, step, text);
    const next = node?.name === "Array" ? valuesIn(node)[Number(step)] : property && valuesIn(property)[0];
    if (!next) {
      break;
    }
    node = next;
  }
  const unknownKey = /unknown key "([^"]*)"/.exec(message)?.[1];
  const key = node && unknownKey !== undefined ? propertyOf(node, unknownKey, text)?.firstChild : undefined;
  const found = key ?? (node === root ? undefined : node);
  // A whole list or object is marked on its first line.
  return found ? { from: found.from, to: Math.min(found.to, text.lineAt(found.from).to) } : null;
}

export function locate(text: Text, message: string): Span | null {
  if (message.startsWith("is not JSON")) {
    return atSyntaxError(text);
  }
  const [, line, column] = /^line (\d+), column (\d+)/.exec(message) ?? [];
  return line ? atColumn(text, Number(line), Number(column)) : alongPath(text, message);
}
