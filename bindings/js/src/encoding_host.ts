// Serves text encodings to the scene loader: the other side of wasm/encoding_host.c.
import { ENUMS } from "./generated/abi.js";
import { encoder, type Heap } from "./heap.js";

const STATUS = ENUMS.status;

/** The text, or as much of it as comes before a bad byte; and a status. */
function decode(encoding: string, bytes: Uint8Array): [text: string, status: number] {
  try {
    return [new TextDecoder(encoding, { fatal: true }).decode(bytes), STATUS.ok];
  } catch (error) {
    return error instanceof RangeError
      ? ["", STATUS.not_found]
      : [new TextDecoder(encoding).decode(bytes).split("\ufffd", 1).join(""), STATUS.bad_data];
  }
}

export function encodingImports(heapOf: () => Heap): WebAssembly.ModuleImports {
  return {
    isUtf8: (address: number, length: number): boolean =>
      decode("utf-8", heapOf().bytes(address, length))[1] === STATUS.ok,
    convert(encoding: number, address: number, length: number, textAddress: number, lengthAddress: number): number {
      const heap = heapOf();
      // An exception must not pass through C, which could not clean up.
      try {
        const [text, status] = decode(heap.text(encoding), heap.bytes(address, length));
        const bytes = encoder.encode(text);
        heap.setWord(textAddress, heap.store(bytes));
        heap.setWord(lengthAddress, bytes.length);
        return status;
      } catch {
        return STATUS.no_memory;
      }
    },
  };
}
