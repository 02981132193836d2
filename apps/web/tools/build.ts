// Builds the static site into dist. The npm package must have been built.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { compile, ROOT } from "../../../bindings/js/tools/compile.js";

const SITE = join(ROOT, "apps/web");
const DIST = join(SITE, "dist");

/** The licences of carom and of each package that went into the bundle, which ask to go with it. */
function licences(inputs: string[]): string {
  const packages = new Set(inputs.flatMap((path) => /node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  return ["", ...packages]
    .flatMap((folder) => {
      const files = existsSync(join(ROOT, folder))
        ? readdirSync(join(ROOT, folder)).filter((name) => /^licen[cs]e/i.test(name))
        : [];
      return files.map(
        (name) =>
          `${folder.replace("node_modules/", "") || "carom"}\n\n${readFileSync(join(ROOT, folder, name), "utf8")}`,
      );
    })
    .join("\n\n");
}

rmSync(DIST, { recursive: true, force: true });
compile("viewer", DIST);
cpSync(join(SITE, "public"), DIST, { recursive: true });
for (const name of ["carom.wasm", "carom-scene.wasm"]) {
  cpSync(join(ROOT, "bindings/js/dist", name), join(DIST, name));
}
const { metafile } = buildSync({
  entryPoints: ["main.ts", "check_worker.ts", "site.css"].map((name) => join(SITE, "src", name)),
  absWorkingDir: ROOT,
  outdir: DIST,
  bundle: true,
  splitting: true,
  mainFields: ["browser", "module", "main"],
  minify: true,
  metafile: true,
  format: "esm",
  target: "es2022",
  loader: { ".woff2": "file" },
});
writeFileSync(join(DIST, "licences.txt"), licences(Object.keys(metafile.inputs)));
