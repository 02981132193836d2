// Writes the same code in fewer different ways, so that gzip finds more repeats. Each function here takes and returns
// text as Binaryen prints it, in which an instruction's operands follow it, one space further in.

export const FUNCTION = /^ \(func .*?^ \)\n/gms;
const LOCAL = /^ {2}\(local (\S+) (\w+)\)\n/gm;
const NEW_FRAME = /\(global\.set \$__stack_pointer\s+\(local\.tee (\S+)\s+\(i32\.sub/;
const WIDE_CONSTANT = /\((f64|v128)\.const [^)]*\)/g;
const ACCESS_AT_A_SUM =
  /^( +)\((\w+\.(?:load|store)\w*)(?: offset=(\d+))?(.*)\n\1 \(i32\.add\n((?:\1 {2}.*\n)+?)\1 {2}\(i32\.const (\d+)\)\n\1 \)\n/gm;

/** No address below this is used: it is the far end of a stack. */
const UNUSED_BYTES = 16384;
/** A constant that is used this often is worth a global. */
const LEAST_USES = 3;
const WIDE_TYPES = ["f64", "v128", "f32", "i64"];
/** The number of the first local that is not an i32. This and the next two are the commonest bytes of any code. */
const FIRST_WIDE_LOCAL = 32;
/** The number of the local that points to a function's frame on the stack. */
const FRAME_LOCAL = 11;

/** An alignment is only a hint, which hosts with vector instructions ignore. */
function dropAlignments(module: string): string {
  return module.replace(/^( +\(\w+\.(?:load|store).*) align=\d+/gm, "$1");
}

/** Moves a constant term of an address into the instruction. Binaryen does so only below 1,024. */
function foldOffsets(module: string): string {
  return module.replace(ACCESS_AT_A_SUM, (whole, ...parts: (string | undefined)[]) => {
    const [indent = "", access = "", offset = "0", rest = "", base = "", term] = parts;
    const sum = Number(offset) + Number(term);
    return sum < UNUSED_BYTES ? `${indent}(${access} offset=${String(sum)}${rest}\n${base}` : whole;
  });
}

/** A use of a constant global takes 2 bytes, in place of 9 or 18. */
function shareConstants(module: string): string {
  const uses = new Map<string, number>();
  for (const [constant] of module.matchAll(WIDE_CONSTANT)) {
    uses.set(constant, (uses.get(constant) ?? 0) + 1);
  }
  const common = [...uses].filter(([, count]) => count >= LEAST_USES).sort(([, a], [, b]) => b - a);
  const names = new Map(common.map(([constant], place) => [constant, `$constant${String(place)}`]));
  const globals = [...names].map(
    ([constant, name]) => ` (global ${name} ${constant.split(/[(.]/)[1] ?? ""} ${constant})\n`,
  );
  return module
    .replace(WIDE_CONSTANT, (constant) =>
      names.has(constant) ? `(global.get ${names.get(constant) ?? ""})` : constant,
    )
    .replace(/^ \(global .*\n/m, (stackPointer) => stackPointer + globals.join(""));
}

/** Gives the frame and the busiest doubles the same numbers in every function, by way of integers that are not used. */
function numberLocals(code: string): string {
  const declared = Array.from(code.matchAll(LOCAL), ([, name = "", type = ""]) => ({ name, type }));
  const parameters = Array.from(code.matchAll(/\(param (\S+)/g), ([, name]) => name);
  const frame = NEW_FRAME.exec(code)?.[1];
  const frames = declared.filter(({ name }) => name === frame);
  const locals = declared.filter(({ name, type }) => type === "i32" && name !== frame);
  const wide = WIDE_TYPES.flatMap((wanted) => declared.filter(({ type }) => type === wanted));
  const fillUpTo = (number: number): void => {
    while (parameters.length + locals.length < number) {
      locals.push({ name: "", type: "i32" });
    }
  };
  fillUpTo(frames.length > 0 ? FRAME_LOCAL : 0);
  locals.splice(Math.max(FRAME_LOCAL - parameters.length, 0), 0, ...frames);
  fillUpTo(wide.length > 0 ? FIRST_WIDE_LOCAL : 0);
  locals.push(...wide);
  const numbers = new Map([...parameters, ...locals.map(({ name }) => name)].map((name, place) => [name, place]));
  const declarations = locals.map(({ type }, place) => `  (local $${String(parameters.length + place)} ${type})\n`);
  return code
    .replace(/(?<=\((?:param|local\.\w+) )[^\s)]+/g, (name) => `$${String(numbers.get(name))}`)
    .replace(/(^ {2}\(local .*\n)+/m, () => declarations.join(""));
}

export function respell(module: string): string {
  return shareConstants(foldOffsets(dropAlignments(module))).replace(FUNCTION, numberLocals);
}
