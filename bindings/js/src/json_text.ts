// JSON text as values, through the host's JSON.parse().

/** Text, with the colon after it if it is a key; a brace; or a number. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]|-?\d[\d.eE+-]*/g;

/** Columns count characters, as those of the native reader do. */
function mistakeAt(text: string, index: number, cause: string): SyntaxError {
  const lines = text.slice(0, index).split(/\r\n?|\n/);
  const column = (lines.at(-1) ?? "").replace(/[\udc00-\udfff]/g, "").length + 1;
  return new SyntaxError(`line ${lines.length}, column ${column}: ${cause}`);
}

/** Refuses what JSON.parse() loses without a word: the first value of a key that comes twice, and a huge number. */
function refuseLosses(text: string): void {
  const openObjects: Set<unknown>[] = [];
  for (const { 0: token, 1: quoted = "", 2: colon, index } of text.matchAll(TOKEN)) {
    if (token === "{") {
      openObjects.push(new Set());
    } else if (token === "}") {
      openObjects.pop();
    } else if (colon) {
      const key: unknown = JSON.parse(quoted);
      if (openObjects.at(-1)?.has(key)) {
        throw mistakeAt(text, index, `duplicate key ${quoted}`);
      }
      openObjects.at(-1)?.add(key);
    } else if (!quoted && !Number.isFinite(Number(token))) {
      throw mistakeAt(text, index, `the number ${token.slice(0, 60)} is too large`);
    }
  }
}

/** Throws a SyntaxError in the host's own words, which starts with the line and the column if the host tells them. */
export function parseJson(text: string): unknown {
  if (!/[^ \t\r\n]/.test(text)) {
    throw new SyntaxError("is empty; the smallest scene is {}");
  }
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const [, cause, position] =
      /^(.*?)(?: in JSON)? at position (\d+)(?: \(line \d+ column \d+\))?$/s.exec(message) ?? [];
    const [, firefoxCause, line, column] = /^JSON\.parse: (.*) at line (\d+) column (\d+) of/s.exec(message) ?? [];
    if (firefoxCause) {
      const linesBefore = text.split(/(?<=\n|\r(?!\n))/, Number(line) - 1).join("");
      throw mistakeAt(text, linesBefore.length + Number(column) - 1, firefoxCause);
    }
    throw cause ? mistakeAt(text, Number(position), cause) : new SyntaxError(`is not JSON: ${message}`);
  }
  refuseLosses(text);
  return value;
}
