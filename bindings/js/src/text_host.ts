// Serves snprintf() and strtod(): the other side of wasm/text_host.c.
import type { Heap } from "./heap.js";

const CONVERSION = /%([-+0]*)(\*|\d*)(?:\.(\*|\d*))?(ll|[hlzjt]*)(.)/g;
const NUMERAL = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i;

/** A va_list, which holds each argument at the next multiple of its size. */
class Arguments {
  constructor(
    private readonly heap: Heap,
    private address: number,
  ) {}

  #take(size: number): number {
    this.address = Math.ceil(this.address / size) * size + size;
    return this.address - size;
  }

  whole(isWide = false): bigint {
    const { view } = this.heap;
    return isWide ? view.getBigInt64(this.#take(8), true) : BigInt(view.getInt32(this.#take(4), true));
  }

  double(): number {
    return this.heap.view.getFloat64(this.#take(8), true);
  }
}

function exponential(size: number, decimals: number): string {
  return size.toExponential(decimals).replace(/(e.)(\d)$/, (_, sign: string, digit: string) => `${sign}0${digit}`);
}

function fixed(size: number, decimals: number): string {
  return size < 1e21 ? size.toFixed(decimals) : `${BigInt(size)}${(0).toFixed(decimals).slice(1)}`;
}

function general(size: number, digits: number): string {
  const power = Number(size.toExponential(digits - 1).split("e")[1]);
  const text = power < -4 || power >= digits ? exponential(size, digits - 1) : fixed(size, digits - 1 - power);
  return text.replace(/(?:\.0*|(\.\d*?)0+)(?=e|$)/, "$1");
}

/** As C prints it, but that a value exactly halfway between two results is rounded away from zero. */
function doubleText(value: number, type: string, precision = 6): string {
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const size = Math.abs(value);
  if (!Number.isFinite(size)) {
    return sign + (Number.isNaN(size) ? "nan" : "inf");
  }
  return (
    sign +
    (type === "e" ? exponential : type === "f" ? fixed : general)(size, type === "g" ? precision || 1 : precision)
  );
}

/** The bytes of C text, one to a character, since widths count bytes and a cut may fall inside a letter. */
function bytesAt(heap: Heap, address: number, most = Infinity): string {
  const bytes = heap.bytes(address, 2 ** 32 - 1);
  let text = "";
  for (let index = 0; index < most && bytes[index]; index++) {
    text += String.fromCharCode(bytes[index] ?? 0);
  }
  return text;
}

/** A precision is the least number of digits, and so 0 has none at "%.0d". */
function wholeText(value: bigint, base: number, precision = 1): string {
  const digits = value === 0n ? "" : (value < 0n ? -value : value).toString(base);
  return (value < 0n ? "-" : "") + digits.padStart(precision, "0");
}

function convert(heap: Heap, given: Arguments, type: string, isWide: boolean, precision?: number): string {
  switch (type) {
    case "%":
      return "%";
    case "s":
      return bytesAt(heap, Number(given.whole()), precision);
    case "c":
      return String.fromCharCode(Number(given.whole()) & 0xff);
    case "d":
    case "i":
      return wholeText(given.whole(isWide), 10, precision);
    case "u":
    case "x":
      return wholeText(BigInt.asUintN(isWide ? 64 : 32, given.whole(isWide)), type === "x" ? 16 : 10, precision);
    case "e":
    case "f":
    case "g":
      return doubleText(given.double(), type, precision);
    default:
      throw new Error(`there is no conversion %${type}`);
  }
}

function format(heap: Heap, pattern: string, given: Arguments): string {
  const amount = (text: string): number => (text === "*" ? Number(given.whole()) : Number(text));
  return pattern.replace(CONVERSION, (_, flags: string, least: string, most?: string, ...[size, type]: string[]) => {
    const width = amount(least);
    const plain = convert(heap, given, type ?? "", size === "ll", most === undefined ? undefined : amount(most));
    const sign = plain.startsWith("-") ? "-" : flags.includes("+") ? "+" : "";
    const digits = sign === "-" ? plain.slice(1) : plain;
    if (flags.includes("-")) {
      return (sign + digits).padEnd(width);
    }
    return flags.includes("0") ? sign + digits.padStart(width - sign.length, "0") : (sign + digits).padStart(width);
  });
}

export function textImports(heapOf: () => Heap): WebAssembly.ModuleImports {
  return {
    format(address: number, capacity: number, pattern: number, list: number): number {
      const heap = heapOf();
      const text = format(heap, bytesAt(heap, pattern), new Arguments(heap, list >>> 0));
      const room = heap.bytes(address, Math.min(capacity >>> 0, text.length + 1));
      for (let index = 0; index < room.length; index++) {
        room[index] = index + 1 < room.length ? text.charCodeAt(index) : 0;
      }
      return text.length;
    },
    parse(address: number, end: number): number {
      const heap = heapOf();
      const numeral = NUMERAL.exec(bytesAt(heap, address))?.[0] ?? "";
      if (end !== 0) {
        heap.setWord(end, address + numeral.length);
      }
      return Number(numeral);
    },
  };
}
