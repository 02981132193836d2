// The engine's malloc(), realloc() and free(), as the module exports them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support.js";

const MB = 2 ** 20;
const engine = new WebAssembly.Module(readFileSync(join(ROOT, "bindings/js/dist/carom.wasm")));

function newHeap() {
  const imports = {};
  for (const { module, name } of WebAssembly.Module.imports(engine)) {
    (imports[module] ??= {})[name] = () => assert.fail(`${name} was called`);
  }
  const { memory, malloc, realloc, free } = new WebAssembly.Instance(engine, imports).exports;
  return {
    malloc: (size) => malloc(size) >>> 0,
    realloc: (place, size) => realloc(place, size) >>> 0,
    free,
    bytes: (place, size) => Buffer.from(memory.buffer, place, size),
    size: () => memory.buffer.byteLength,
  };
}

test("blocks keep their bytes through any sequence of calls, and merge into one when they are freed", () => {
  const heap = newHeap();
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const first = heap.malloc(1);
  const blocks = Array.from({ length: 255 }, (_, index) => ({ place: 0, size: 0, mark: index + 1 }));
  const assertMarked = ({ place, size, mark }) => assert.ok(heap.bytes(place, size).equals(Buffer.alloc(size, mark)));
  let [used, peak] = [0, 0];
  const start = heap.size();
  for (let call = 0; call < 30_000; call++) {
    const block = blocks[below(blocks.length)];
    const size = below(2 ** below(18));
    assertMarked(block);
    used += size - block.size;
    peak = Math.max(peak, used);
    if (below(2) === 0) {
      heap.free(block.place);
      block.place = heap.malloc(size);
    } else {
      block.place = heap.realloc(block.place, size);
      assertMarked({ ...block, size: Math.min(size, block.size) });
    }
    assert.ok(block.place > 0 && block.place % 16 === 0);
    block.size = size;
    heap.bytes(block.place, size).fill(block.mark);
  }
  assert.ok(heap.size() - start < 1.5 * peak, `${heap.size() - start} bytes hold ${peak}`);

  blocks.forEach(assertMarked);
  [first, ...blocks.map(({ place }) => place)].forEach((place) => heap.free(place));
  const size = heap.size();
  assert.equal(heap.malloc(size - first - 8), first);
  assert.equal(heap.size(), size);
});

test("a block grows into the free room after it, and the memory grows by no more than is lacking", () => {
  const heap = newHeap();
  const [place, next] = [heap.malloc(MB), heap.malloc(MB)];
  heap.free(next);
  assert.equal(heap.realloc(place, 2 * MB), place);
  heap.free(place);
  const size = heap.size();
  assert.equal(heap.malloc(3 * MB), place);
  assert.ok(heap.size() <= size + MB);
});

test("a request that cannot be met gives null, and leaves the heap as it was", () => {
  const heap = newHeap();
  assert.equal(heap.malloc(-1), 0);
  const place = heap.malloc(100);
  heap.bytes(place, 100).fill(7);
  for (const size of [-1, -8, -65536, -100_000]) {
    assert.deepEqual([heap.malloc(size), heap.realloc(place, size)], [0, 0]);
  }
  assert.ok(heap.bytes(place, 100).every((byte) => byte === 7));
  assert.equal(heap.malloc(1), place + 112);
});
