// Builds the package into dist. With --configure it only writes what the linters need.
import { copyFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { compile, configure, ROOT, run } from "./compile.js";

const PACKAGE = join(ROOT, "bindings/js");
const DIST = join(PACKAGE, "dist");

function build(): void {
  rmSync(DIST, { recursive: true, force: true });
  compile("carom", DIST);
  compile("carom-scene", DIST);
  compile("carom-match", DIST);
  compile("carom-pinball", DIST);
  run(process.execPath, createRequire(import.meta.url).resolve("typescript/bin/tsc"), "--project", PACKAGE);
  buildSync({
    entryPoints: ["src/index.ts", "src/embedded.ts"],
    outdir: DIST,
    bundle: true,
    format: "esm",
    target: "es2022",
    loader: { ".wasm": "binary" },
    absWorkingDir: PACKAGE,
  });
  copyFileSync(join(ROOT, "LICENSE"), join(PACKAGE, "LICENSE"));
}

configure();
if (!process.argv.includes("--configure")) {
  build();
}
