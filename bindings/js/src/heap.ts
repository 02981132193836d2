// A module's memory. Growing it kills every view, so none is kept across a call or handed to a user.
import { CaromError, mismatch } from "./error.js";

export interface HeapExports {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(address: number): void;
}

/** Zeroed memory that lasts until the end of `Heap.borrow()`. */
export interface Scratch {
  reserve(size: number): number;
  /** Not zeroed. */
  room(size: number): number;
  copy(bytes: Uint8Array): number;
  text(text: string, name: string): number;
}

const LARGEST_BLOCK = 2 ** 32 - 1;
const SHORT_TEXT = 32;
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
export const encoder = new TextEncoder();

/** Addresses may be passed as the module returned them: those past 2 GiB arrive negative. */
export class Heap {
  readonly #module: HeapExports;
  #bytes: Uint8Array;
  #view: DataView;

  constructor(module: HeapExports) {
    this.#module = module;
    this.#bytes = new Uint8Array(module.memory.buffer);
    this.#view = new DataView(module.memory.buffer);
  }

  #refresh(): void {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.#module.memory.buffer);
      this.#view = new DataView(this.#module.memory.buffer);
    }
  }

  get view(): DataView {
    this.#refresh();
    return this.#view;
  }

  bytes(address: number, length: number): Uint8Array {
    this.#refresh();
    return this.#bytes.subarray(address >>> 0, (address >>> 0) + (length >>> 0));
  }

  /** A pointer, a size or an enum. */
  word(address: number): number {
    return this.view.getUint32(address >>> 0, true);
  }

  setWord(address: number, value: number): void {
    this.view.setUint32(address >>> 0, value, true);
  }

  id(address: number): number {
    return Number(this.view.getBigInt64(address >>> 0, true));
  }

  text(address: number, length?: number): string {
    this.#refresh();
    const start = address >>> 0;
    if (length === undefined) {
      // Keys are short and plain, and are read far faster without the decoder.
      let text = "";
      for (let byte = this.#bytes[start] ?? 0; byte < 0x80 && text.length < SHORT_TEXT;) {
        if (byte === 0) {
          return text;
        }
        text += String.fromCharCode(byte);
        byte = this.#bytes[start + text.length] ?? 0;
      }
    }
    return decoder.decode(this.bytes(start, length ?? this.#bytes.indexOf(0, start) - start));
  }

  #room(size: number): number {
    const address = size <= LARGEST_BLOCK ? this.#module.malloc(Math.max(size, 1)) >>> 0 : 0;
    if (address === 0) {
      throw new CaromError("no_memory", "out of memory");
    }
    return address;
  }

  allocate(size: number): number {
    const address = this.#room(size);
    this.bytes(address, size).fill(0);
    return address;
  }

  /** A copy of the bytes with a zero after it, for the caller to free. */
  store(bytes: Uint8Array): number {
    const address = this.#room(bytes.length + 1);
    this.bytes(address, bytes.length).set(bytes);
    this.view.setUint8(address + bytes.length, 0);
    return address;
  }

  storeText(text: string, name: string): number {
    if (typeof text !== "string" || text.includes("\0")) {
      throw mismatch(name, "text with no \\u0000 in it", text);
    }
    return this.store(encoder.encode(text));
  }

  free(address: number): void {
    this.#module.free(address);
  }

  borrow<Result>(use: (scratch: Scratch) => Result): Result {
    const blocks: number[] = [];
    const keep = (address: number): number => {
      blocks.push(address);
      return address;
    };
    try {
      return use({
        reserve: (size) => keep(this.allocate(size)),
        room: (size) => keep(this.#room(size)),
        copy: (bytes) => keep(this.store(bytes)),
        text: (text, name) => keep(this.storeText(text, name)),
      });
    } finally {
      for (const address of blocks) {
        this.free(address);
      }
    }
  }
}
