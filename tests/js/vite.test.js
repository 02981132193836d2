// The packed package in a project of Vite 5, whose development server pre-bundles it. All listens on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { launchChromium } from "../web/site.js";
import { ROOT, runNatively, scratchFolder as root } from "./support.js";

const PAGE = `<script type="module">
  import { World } from "carom";
  window.hash = World.fromBuiltin("stage").then((world) => {
    world.advanceTo(3);
    return world.hash;
  });
</script>`;

function npm(...words) {
  return execFileSync("npm", [...words, "--silent", "--cache", join(root, "cache")], { cwd: root, encoding: "utf8" });
}

writeFileSync(join(root, "package.json"), "{}");
writeFileSync(join(root, "index.html"), PAGE);
npm("install", "--offline", "--no-audit", npm("pack", "--ignore-scripts", join(ROOT, "bindings/js")).trim());

const loopback = { host: "127.0.0.1", port: 0 };
const config = { root, configFile: false, logLevel: "error", server: loopback, preview: loopback };
const { hash } = runNatively("stage", "--time", 3);
const browser = await launchChromium();
after(() => browser.close());

async function assertRuns(context, server) {
  context.after(() => server.close());
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  assert.equal(await page.evaluate("window.hash"), hash);
  await page.close();
}

test("the package runs from Vite's development server", async (context) => {
  await assertRuns(context, await (await createServer(config)).listen());
  assert.ok(readdirSync(join(root, "node_modules/.vite/deps")).includes("carom.js"));
});

test("Vite's build has the modules as files, and no copy of them in its script", async (context) => {
  process.env.NODE_ENV = "production"; // the server of the other test has set it
  await build(config);
  const assets = join(root, "dist/assets");
  const named = (ending) => readdirSync(assets).filter((name) => name.endsWith(ending));
  assert.equal(named(".wasm").length, 4);
  assert.ok(named(".js").every((name) => statSync(join(assets, name)).size < 100_000));
  await assertRuns(context, await preview(config));
});
