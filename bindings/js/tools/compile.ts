// Drives the WebAssembly project, in build-wasm at the top of the checkout.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { describeAbi } from "./describe_abi.js";
import { orderFunctions } from "./order_functions.js";
import { respell } from "./respell.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const BUILD = join(ROOT, "build-wasm");

export function run(program: string, ...options: string[]): void {
  // Flags that are meant for the native compiler would break this one.
  execFileSync(program, options, { stdio: "inherit", env: { ...process.env, CFLAGS: "", LDFLAGS: "" } });
}

/** Leaves a file alone if it has this text already, so that nothing is built again on its account. */
function update(path: string, text: string): void {
  if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

/** Writes src/generated and configures the build folder. */
export function configure(): void {
  for (const [name, text] of Object.entries(describeAbi(ROOT))) {
    update(join(ROOT, "bindings/js/src/generated", name), text);
  }
  const project = ["-S", join(ROOT, "bindings/js/wasm"), "-B", BUILD];
  const toolchain = `-DCMAKE_TOOLCHAIN_FILE=${join(ROOT, "cmake/wasm_toolchain.cmake")}`;
  const options = [
    "-DCMAKE_RULE_MESSAGES=OFF",
    ...(process.env.WERROR ? [`-DCAROM_WERROR=${process.env.WERROR}`] : []),
  ];
  run("cmake", ...project, "--log-level=WARNING", ...(existsSync(BUILD) ? [] : [toolchain]), ...options);
}

const FEATURES = ["simd", "sign-ext", "nontrapping-float-to-int", "bulk-memory"].map((name) => `--enable-${name}`);

/** Writes a module as small as it can be, by way of its text. */
function shrink(source: string, target: string): void {
  const text = source.replace(/\.wasm$/, ".wat");
  // The lowest addresses are the far end of a stack, which is never reached.
  run(
    "wasm-opt",
    "--traps-never-happen",
    "--low-memory-unused",
    "--strip",
    "--strip-producers",
    "--strip-target-features",
    "--one-caller-inline-max-function-size=60", // huge functions are slow for the host to compile
    "-Oz",
    "-Oz", // a second round finds more
    source,
    "--emit-text",
    "-o",
    text,
  );
  writeFileSync(text, orderFunctions(respell(readFileSync(text, "utf8"))));
  const stackCode = ["--optimize-level=2", "--shrink-level=2", "--generate-stack-ir", "--optimize-stack-ir"];
  run("wasm-opt", ...FEATURES, ...stackCode, text, "-o", target);
}

/** Builds a module into a folder. */
export function compile(
  name: "carom" | "carom-scene" | "carom-match" | "carom-pinball" | "viewer",
  folder: string,
): void {
  run("cmake", "--build", BUILD, "--parallel", String(availableParallelism()), "--target", name);
  const path = join(folder, `${name}.wasm`);
  mkdirSync(folder, { recursive: true });
  shrink(join(BUILD, `${name}.wasm`), path);
  const needs = WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(path)));
  const system = needs.filter((need) => need.module.startsWith("wasi")).map((need) => need.name);
  if (system.length > 0) {
    throw new Error(`${name}.wasm must run without WASI, but it calls ${system.join(", ")}`);
  }
}
