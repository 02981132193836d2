// Fetches and starts WebAssembly modules.
import { encodingImports } from "./encoding_host.js";
import { CaromError } from "./error.js";
import { Heap, type HeapExports } from "./heap.js";
import { JsonHost } from "./json_host.js";
import { textImports } from "./text_host.js";
import type { ModuleSource } from "./types.js";

export interface Started<Calls> {
  calls: Calls;
  heap: Heap;
  json: JsonHost;
}

async function bytesAt(place: string | URL): Promise<BufferSource> {
  const isNode = Boolean((globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node);
  const href = String(place);
  if (isNode && !/^(https?|data|blob):/.test(href)) {
    // The name is in pieces, so that a bundler for the browser does not look for it.
    const name = ["node", "fs/promises"].join(":");
    const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as {
      readFile(path: string | URL): Promise<BufferSource>;
    };
    return files.readFile(href.startsWith("file:") ? new URL(href) : href);
  }
  const response = await fetch(place);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status}`);
  }
  return response.arrayBuffer();
}

export async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) {
    return source;
  }
  const isPlace = typeof source === "string" || source instanceof URL;
  try {
    return await WebAssembly.compile(isPlace ? await bytesAt(source) : (source as BufferSource));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const advice = "It needs WebAssembly with SIMD; if your bundler did not copy it, give its address to init()";
    throw new CaromError("io_error", `cannot load ${isPlace ? String(source) : "the engine"}: ${reason}. ${advice}`, {
      cause,
    });
  }
}

async function instantiate<Calls>(
  module: WebAssembly.Module,
  heapOf: () => Heap,
  imports: WebAssembly.Imports,
): Promise<[Calls, JsonHost]> {
  const json = new JsonHost(heapOf);
  const { exports } = await WebAssembly.instantiate(module, {
    ...imports,
    json: json.imports,
    text: textImports(heapOf),
    encoding: encodingImports(heapOf),
  });
  (exports._initialize as () => void)();
  return [exports as Calls, json];
}

/** A module with a memory of its own. */
export async function start<Calls>(
  module: WebAssembly.Module,
  imports: WebAssembly.Imports = {},
): Promise<Started<Calls>> {
  const [calls, json] = await instantiate<Calls & HeapExports>(module, () => heap, imports);
  const heap: Heap = new Heap(calls);
  return { calls, heap, json };
}

/** A module that lives in the memory of another, and calls its functions. */
export async function attach<Calls>(module: WebAssembly.Module, host: object, heap: Heap): Promise<Started<Calls>> {
  const [calls, json] = await instantiate<Calls>(module, () => heap, { env: host as WebAssembly.ModuleImports });
  return { calls, heap, json };
}
