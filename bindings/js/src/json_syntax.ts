// Finds the first mistake in JSON text. JSON.parse() accepts a key that comes twice, and its messages give no place
// in some hosts. The depth has been limited before this runs.

export class JsonMistake extends Error {
  constructor(
    readonly index: number,
    cause: string,
  ) {
    super(cause);
  }
}

const SPACE = /[ \t\r\n]*/y;
const NUMBER = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?(?![\w.])/y;
const WORD = /(?:true|false|null)\b/y;
// eslint-disable-next-line no-control-regex -- these are what JSON forbids in text
const PLAIN_TEXT = /[^"\\\u0000-\u001f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u(?!0000)[\da-fA-F]{4})/y;
const TOKEN = /[\w.+-]{1,24}|[^]/uy;

const HINTS: [RegExp, string][] = [
  [/^[/#]/, "JSON has no comments"],
  [/^`/, "remove the code fence round the JSON"],
  [/^['“”]/, "text goes in straight double quotes"],
  [/^−/, "write a minus sign as -"],
  [/^\u00a0/, "that is a no-break space"],
  [/^-?\.\d/, "a number starts with a digit, as in 0.5"],
  [/^(NaN|-?Infinity)/, "numbers must be finite"],
  [/^(True|False|None)/, "write true, false or null"],
  [/^\(/, "a list goes in square brackets"],
];

class Checker {
  #at = 0;

  constructor(readonly text: string) {}

  #match(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    const found = pattern.test(this.text);
    this.#at = found ? pattern.lastIndex : this.#at;
    return found;
  }

  #peek(): string | undefined {
    this.#match(SPACE);
    return this.text[this.#at];
  }

  #accept(sign: string): boolean {
    const found = this.#peek() === sign;
    this.#at += Number(found);
    return found;
  }

  #expected(wanted: string): JsonMistake {
    const start = this.#at;
    if (!this.#match(TOKEN)) {
      return new JsonMistake(start, "the file ends too soon: it is cut short, or a bracket is missing");
    }
    const token = this.text.slice(start, this.#at);
    const hint = HINTS.find(([pattern]) => pattern.test(token))?.[1];
    return new JsonMistake(start, `${wanted} expected near '${token}'${hint ? `; ${hint}` : ""}`);
  }

  #string(): void {
    while (this.#match(PLAIN_TEXT) && this.#match(ESCAPE)) {
      // In pieces, since one pattern for a long text would overflow the host's stack.
    }
    if (this.text[this.#at] === "\\") {
      const isZero = this.text.startsWith("\\u0000", this.#at);
      throw new JsonMistake(
        this.#at,
        isZero ? "text cannot hold \\u0000" : "invalid escape; write a backslash as \\\\",
      );
    }
    if (this.text[this.#at++] !== '"') {
      throw new JsonMistake(this.#at - 1, "text must end in a double quote, with no tab or new line before it");
    }
  }

  #member(keys: Set<string>): void {
    if (!this.#accept('"')) {
      throw this.#expected("a key in double quotes");
    }
    const start = this.#at - 1;
    this.#string();
    const quoted = this.text.slice(start, this.#at);
    const key = quoted.includes("\\") ? JSON.stringify(JSON.parse(quoted)) : quoted;
    if (keys.has(key)) {
      throw new JsonMistake(start, `duplicate key ${quoted}`);
    }
    keys.add(key);
    if (!this.#accept(":")) {
      throw this.#expected("':'");
    }
    this.#value();
  }

  #entries(closing: string, entry: () => void): void {
    if (this.#accept(closing)) {
      return;
    }
    do {
      if (this.#peek() === closing) {
        throw new JsonMistake(this.#at, "JSON allows no comma after the last item");
      }
      entry();
    } while (this.#accept(","));
    if (!this.#accept(closing)) {
      throw this.#expected(`',' or '${closing}'`);
    }
  }

  #value(): void {
    if (this.#accept("{")) {
      const keys = new Set<string>();
      this.#entries("}", () => this.#member(keys));
    } else if (this.#accept("[")) {
      this.#entries("]", () => this.#value());
    } else if (this.#accept('"')) {
      this.#string();
    } else if (!this.#match(WORD)) {
      const start = this.#at;
      if (!this.#match(NUMBER)) {
        throw this.#expected("a value");
      }
      const number = this.text.slice(start, this.#at);
      if (!Number.isFinite(Number(number))) {
        throw new JsonMistake(start, `the number ${number.slice(0, 60)} is too large`);
      }
    }
  }

  check(): void {
    this.#value();
    if (this.#peek() !== undefined) {
      throw this.#expected("the end of the file");
    }
  }
}

/** As JSON.parse(), but as strict as the native reader. Throws a JsonMistake. */
export function parseJson(text: string): unknown {
  new Checker(text).check();
  return JSON.parse(text);
}
