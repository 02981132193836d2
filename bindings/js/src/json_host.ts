// Serves JavaScript values to the scene loader: the other side of wasm/json_host.c.
import { colorText, packColor } from "./colors.js";
import { mismatch } from "./error.js";
import { ENUMS } from "./generated/abi.js";
import type { Heap } from "./heap.js";
import { parseJson } from "./json_text.js";
import { looksLikeVector, WXYZ, XY, XYZ } from "./vectors.js";

const KINDS = ENUMS.node_kind;

/** Typed arrays count. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function kindOf(value: unknown): number {
  switch (typeof value) {
    case "undefined":
      return KINDS.null;
    case "boolean":
      return KINDS.flag;
    case "number":
      // As text, NaN and Infinity are refused by name wherever a number is wanted.
      return Number.isFinite(value) ? KINDS.number : KINDS.text;
    case "string":
    case "bigint":
      return KINDS.text;
    default:
      if (value === null || isList(value)) {
        return value === null ? KINDS.null : KINDS.list;
      }
      // A promise or a Map has no keys, and would pass for an empty object.
      if (Object.prototype.toString.call(value) !== "[object Object]") {
        throw mismatch("every part of a scene", "plain data", value);
      }
      return KINDS.object;
  }
}

function keysOf(value: unknown): string[] {
  const object = Object(value) as Record<string, unknown>;
  return Object.keys(object).filter((key) => object[key] !== undefined);
}

/** A vector or a colour of an object, as a scene's text would have it. */
function asInText(value: unknown, key?: string): unknown {
  if (looksLikeVector(value)) {
    return (key === "spin" ? XYZ : key === "orientation" ? WXYZ : XY).map((axis) => value[axis]);
  }
  return key === "color" && typeof value === "number" && value >>> 0 === value
    ? colorText(packColor(value, key))
    : value;
}

export class JsonHost {
  readonly #heap: () => Heap;
  /** By handle, from 1. */
  readonly #values: unknown[] = [undefined];
  readonly #texts: { address: number; handle: number }[] = [];
  #root: object | undefined;
  #thrown: { error: unknown } | undefined;

  constructor(heap: () => Heap) {
    this.#heap = heap;
  }

  #handle(value: unknown): number {
    return this.#values.push(value) - 1;
  }

  /** Text is read as every other build reads it. */
  #child(value: unknown, key?: string): number {
    return this.#handle(this.#root ? asInText(value, key) : value);
  }

  #text(text: string): number {
    const address = this.#heap().storeText(text, "text in a scene");
    this.#texts.push({ address, handle: this.#handle(text) });
    return address;
  }

  #release(first: number): void {
    this.#values.length = first;
    for (let last = this.#texts.at(-1); last && last.handle >= first; last = this.#texts.at(-1)) {
      this.#heap().free(last.address);
      this.#texts.pop();
    }
  }

  #parse(address: number, length: number, causeAddress: number): number {
    const heap = this.#heap();
    const text = heap.text(address, length);
    try {
      return this.#handle(this.#root ?? parseJson(text));
    } catch (error) {
      if (!(error instanceof SyntaxError)) {
        throw error;
      }
      heap.setWord(causeAddress, this.#text(error.message));
      return 0;
    }
  }

  /** An exception must not pass through C, which could not clean up. It is kept for `load()` to throw. */
  #guarded<Given extends number[]>(serve: (...given: Given) => number, fallback = 0): (...given: Given) => number {
    return (...given) => {
      try {
        return serve(...given);
      } catch (error) {
        this.#thrown ??= { error };
        return fallback;
      }
    };
  }

  get imports(): WebAssembly.ModuleImports {
    const values = this.#values;
    return {
      parse: this.#guarded(this.#parse.bind(this)),
      kind: this.#guarded((node) => kindOf(values[node]), KINDS.null),
      number: this.#guarded((node) => Number(values[node])),
      // Address 0 is in the unused end of the stack, where it reads as empty text.
      text: this.#guarded((node) => this.#text(String(values[node]))),
      length: this.#guarded((node) => (isList(values[node]) ? values[node] : keysOf(values[node])).length),
      item: this.#guarded((list, index) => this.#child((values[list] as unknown[])[index])),
      member: this.#guarded((node, keyAddress) => {
        const object = values[node] as Record<string, unknown>;
        const key = this.#heap().text(keyAddress);
        return Object.hasOwn(object, key) && object[key] !== undefined ? this.#child(object[key], key) : 0;
      }),
      nextKey: this.#guarded((node, previous) => {
        const keys = keysOf(values[node]);
        const index = previous === 0 ? -1 : keys.indexOf(this.#heap().text(previous));
        const key = previous !== 0 && index < 0 ? undefined : keys[index + 1];
        return key === undefined ? 0 : this.#text(key);
      }),
      release: (first: number) => this.#release(first),
    };
  }

  /**
   * Runs a call that reads a scene, with `root` in place of whatever text it parses. If reading a value threw,
   * `discard` gets the call's result, and the exception goes on.
   */
  load<Result>(root: object | undefined, call: () => Result, discard?: (result: Result) => void): Result {
    this.#root = root;
    try {
      const result = call();
      if (this.#thrown) {
        discard?.(result);
        throw this.#thrown.error;
      }
      return result;
    } finally {
      this.#root = this.#thrown = undefined;
      this.#release(1);
    }
  }
}
