// Puts functions that look alike next to each other. Gzip finds a repeat only within the last 32 KB, and a near one
// takes fewer bits, so this makes a module's download smaller and changes nothing that it does.
import { FUNCTION } from "./respell.js";

/** Lines of text in a phrase. */
const PHRASE_LINES = 3;
/** A phrase that more functions have is always near, whatever the order. */
const MOST_SHARERS = 100;
/** The lines after which a function counts half as much as a neighbour. */
const HALF_LIFE = 8000;

interface Item {
  text: string;
  lines: number;
  /** The functions that have each of its phrases. */
  phrases: Item[][];
  /** How much it has in common with the functions that were placed last. */
  pull: number;
}

function describe(functions: string[]): Item[] {
  const sharers = new Map<string, Item[]>();
  return functions.map((text) => {
    const lines = text
      .split("\n")
      .map((line) => line.trim().replace(/\$label\$\d+/, ""))
      .filter((line) => line !== ")");
    const item: Item = { text, lines: lines.length, phrases: [], pull: 0 };
    for (const phrase of new Set(lines.map((_, start) => lines.slice(start, start + PHRASE_LINES).join()))) {
      const items = sharers.get(phrase) ?? [];
      sharers.set(phrase, items);
      items.push(item);
      item.phrases.push(items);
    }
    return item;
  });
}

/** Each next function is the one that has the most in common, for its length, with those just before it. */
function inOrder(functions: string[]): string[] {
  const left = new Set(describe(functions));
  return functions.map(() => {
    const next = [...left].reduce((best, item) => (item.pull / item.lines > best.pull / best.lines ? item : best));
    left.delete(next);
    const fade = 0.5 ** (next.lines / HALF_LIFE);
    left.forEach((item) => (item.pull *= fade));
    for (const items of next.phrases.filter(({ length }) => length <= MOST_SHARERS)) {
      items.forEach((item) => (item.pull += 1 / items.length));
    }
    return next.text;
  });
}

/** Takes and returns a module as Binaryen prints it. */
export function orderFunctions(module: string): string {
  const ordered = inOrder(module.match(FUNCTION) ?? []);
  let place = 0;
  return module.replace(FUNCTION, () => ordered[place++] ?? "");
}
