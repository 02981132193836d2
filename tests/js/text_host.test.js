import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { tsImport } from "tsx/esm/api";

const { Heap } = await tsImport("../../bindings/js/src/heap.ts", import.meta.url);
const { textImports } = await tsImport("../../bindings/js/src/text_host.ts", import.meta.url);

let blocks = 0;
const malloc = () => 64 * ++blocks;
const heap = new Heap({ memory: new WebAssembly.Memory({ initial: 1 }), malloc, free() {} });
const host = textImports(() => heap);

function snprintf(capacity, pattern, value) {
  const [text, list] = [heap.allocate(capacity), heap.allocate(8)];
  if (/[efg]$/.test(pattern)) {
    heap.view.setFloat64(list, value, true);
  } else {
    heap.view.setBigInt64(list, BigInt(typeof value === "string" ? heap.storeText(value) : value), true);
  }
  return [host.format(text, capacity, heap.storeText(pattern), list), heap.text(text)];
}

test("the host's snprintf() prints what the system's printf does", () => {
  const doubles = [0, 1, -120, 0.1, 1 / 3, 1e-5, 0.00012345678, 999999.7, 1e6, 2 ** 80, -1.7e-300];
  const cases = [
    ...["%g", "%.3g", "%.17g", "%.0f", "%.2f", "%+.14e", "%08.1f"].map((pattern) => [pattern, doubles]),
    ...["%d", "%.0d", "%5d", "%-5d", "%+03d", "%.3d"].map((pattern) => [pattern, [0, 7, -42, 123456]]),
    ...["%zu", "%08x", "%.0u"].map((pattern) => [pattern, [0, 255, 2 ** 32 - 1]]),
    ...["%lld", "%llu", "%016llx"].map((pattern) => [pattern, [0n, 2n ** 62n + 1n]]),
    ...["%s", "100%% %.2s", "%6s"].map((pattern) => [pattern, ["", "π is 3"]]),
  ];
  for (const [pattern, values] of cases) {
    // With so many digits, printf's longer type holds the very double.
    const words = values.map((value) => (values === doubles ? value.toPrecision(40) : String(value)));
    const printed = execFileSync("printf", [`${pattern}\\n`, ...words], {
      encoding: "utf8",
      env: { ...process.env, LC_ALL: "C" },
    });
    assert.equal(values.map((value) => `${snprintf(64, pattern, value)[1]}\n`).join(""), printed, pattern);
  }
  assert.deepEqual(snprintf(4, "%d", 123456), [6, "123"]);
});
