// Serves apps/viewer/archive.h with plain objects and arrays. Bytes are text in base64.
import { encoder, type Heap } from "../../../bindings/js/src/heap.js";
import { fromBase64, toBase64 } from "./base64.js";

export type Tree = Record<string, unknown>;

interface Level {
  holder: Tree | unknown[];
  /** The index of a list's next item. */
  next: number;
}

export class Archive {
  #levels: Level[] = [];
  #reads = false;
  #lent: number[] = [];

  constructor(private readonly heapOf: () => Heap) {}

  /** The module writes into `root`, or reads from it, for as long as the call lasts. */
  use<Result>(root: Tree, reads: boolean, call: () => Result): Result {
    this.#levels = [{ holder: root, next: 0 }];
    this.#reads = reads;
    try {
      return call();
    } finally {
      this.#lent.splice(0).forEach((address) => this.heapOf().free(address));
    }
  }

  /** Writes a value, or reads one if it passes a test. A list moves on only past a value that has passed. */
  #exchange<Value>(key: number, make: () => Value, fits: (found: unknown) => boolean): Value | undefined {
    const level = this.#levels.at(-1) as Level;
    const holder = level.holder as Tree;
    const name = key === 0 ? String(level.next) : this.heapOf().text(key);
    if (!this.#reads) {
      holder[name] = make();
    } else if (!Object.hasOwn(holder, name) || !fits(holder[name])) {
      return undefined;
    }
    level.next++;
    return holder[name] as Value;
  }

  #lend(bytes: Uint8Array, address: number): void {
    const copy = this.heapOf().store(bytes);
    this.#lent.push(copy);
    this.heapOf().setWord(address, copy);
  }

  imports(): WebAssembly.ModuleImports {
    const heap = this.heapOf;
    const isText = (found: unknown): boolean => typeof found === "string";
    return {
      number: (_: number, key: number, address: number) => {
        const value = this.#exchange(key, () => heap().view.getFloat64(address, true), Number.isFinite);
        if (value !== undefined) {
          heap().view.setFloat64(address, value, true);
        }
        return value !== undefined;
      },
      text: (_: number, key: number, address: number) => {
        const text = this.#exchange(key, () => heap().text(heap().word(address)), isText);
        if (text !== undefined && this.#reads) {
          this.#lend(encoder.encode(`${text}\0`), address);
        }
        return text !== undefined;
      },
      bytes: (_: number, key: number, address: number, size: number) => {
        const text = this.#exchange(key, () => toBase64(heap().bytes(heap().word(address), heap().word(size))), isText);
        const bytes = text !== undefined && this.#reads ? fromBase64(text) : null;
        if (bytes) {
          this.#lend(bytes, address);
          heap().setWord(size, bytes.length);
        }
        return !this.#reads || bytes !== null;
      },
      open: (_: number, key: number, isList: number) => {
        const holder = this.#exchange<Level["holder"]>(
          key,
          () => (isList ? [] : {}),
          (found) => typeof found === "object" && found !== null && Array.isArray(found) === !!isList,
        );
        return holder !== undefined && this.#levels.push({ holder, next: 0 }) > 0;
      },
      close: () => this.#levels.pop(),
    };
  }
}
