// The names that users' code relies on. A line may be added to the list, but never changed or removed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ENTRY = fileURLToPath(new URL("../../bindings/js/dist/index.d.ts", import.meta.url));
const LIST = new URL("../release/js.txt", import.meta.url);

function* publicNames() {
  const program = ts.createProgram([ENTRY], { module: ts.ModuleKind.NodeNext, strict: true, types: [] });
  const checker = program.getTypeChecker();
  const cases = (type) => (type.isUnion() ? type.types : [type]);
  const words = (type) => cases(type).flatMap((one) => (one.isStringLiteral() ? [one.value] : []));
  const isOurs = ({ name, declarations }) =>
    /^[a-z]/.test(name) && declarations?.some((place) => !program.isSourceFileDefaultLibrary(place.getSourceFile()));

  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(ENTRY)))) {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const types = [checker.getDeclaredTypeOfSymbol(symbol), checker.getTypeOfSymbol(symbol)];
    yield exported.name;
    yield* types.flatMap(words).map((word) => `${exported.name} "${word}"`);
    for (const member of types.flatMap(cases).flatMap((type) => type.getProperties().filter(isOurs))) {
      yield `${exported.name}.${member.name}`;
      yield* words(checker.getTypeOfSymbol(member)).map((word) => `${exported.name}.${member.name} "${word}"`);
    }
  }
}

test("the package has the names that it has promised, and all of its names are listed", () => {
  const names = new Set(publicNames());
  const listed = new Set(readFileSync(LIST, "utf8").split("\n").filter(Boolean));
  const gone = [...listed].filter((name) => !names.has(name));
  const added = [...names].filter((name) => !listed.has(name)).sort();
  assert.ok(gone.length === 0, `these were promised and are gone:\n${gone.join("\n")}`);
  assert.ok(added.length === 0, `add these to tests/release/js.txt:\n${added.join("\n")}`);
});
