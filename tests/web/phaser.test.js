// The example with Phaser, built by Vite and played in Chromium. All listens on loopback.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { build, preview } from "vite";
import { ROOT, scratchFolder } from "../js/support.js";
import { launchChromium } from "./site.js";

const config = {
  root: join(ROOT, "examples/phaser"),
  logLevel: "error",
  // Phaser is 10 MB of source, and making it smaller would take most of this test's time.
  build: { outDir: scratchFolder, emptyOutDir: true, minify: false, rollupOptions: { treeshake: false } },
  preview: { host: "127.0.0.1", port: 0 },
};

/** Runs in the page: plays frames of some length until the ball is gone. Gives its touches. */
function finishTurn(milliseconds) {
  const [scene] = window.game.scene.scenes;
  const { world } = scene;
  const touches = [];
  world.takeEvents = () => {
    const events = Object.getPrototypeOf(world).takeEvents.call(world);
    touches.push(...events.filter(({ type }) => type === "touch"));
    return events;
  };
  for (let frame = 0; scene.ball !== null && frame < 10_000; frame++) {
    scene.update(0, milliseconds);
  }
  return touches;
}

test("the ball of the Phaser example follows its aim line, and a game is played to its end", async (context) => {
  await build(config);
  const [server, browser] = await Promise.all([preview(config), launchChromium()]);
  context.after(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage({ viewport: { width: 800, height: 600 } });
  const faults = [];
  page.on("pageerror", (fault) => faults.push(fault.stack));
  page.on("console", (message) => /^carom/.test(message.text()) && faults.push(message.text()));
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.game?.scene.scenes[0]?.path);
  const scene = await page.evaluateHandle(() => window.game.scene.scenes[0]);
  const status = () => scene.evaluate(({ status }) => status.text);
  assert.equal(await status(), "Balls: 10    Orange pegs: 11");
  await page.evaluate(() => window.game.loop.sleep()); // from now on the test gives the frames

  for (let shot = 0; /^Balls/.test(await status()); shot++) {
    assert.ok(shot < 10);
    await page.mouse.move(130 + 61 * shot, 200);
    const { path, walls } = await scene.evaluate(({ path, world }) => ({ path, walls: world.wallCount }));
    await page.mouse.down();
    await page.mouse.up();
    const touches = await page.evaluate(finishTurn, 1000 / [30, 60, 144][shot % 3]);

    const foreseen = path.filter(({ event }) => event === "wall");
    assert.ok(shot > 0 || foreseen.length === 3);
    // A ball that hops along a peg hits it many times, and touches it once.
    const end = path.at(-1).time;
    for (const touch of touches.filter(({ time }) => time <= end)) {
      assert.ok(foreseen.some(({ wall, time }) => wall === touch.wall && time === touch.time));
    }
    assert.ok(foreseen.every((hit) => touches.some(({ wall, time }) => wall === hit.wall && time <= hit.time)));
    const pegs = new Set(touches.map(({ wall }) => wall).filter((wall) => wall >= 0));
    assert.equal(await scene.evaluate(({ world }) => world.wallCount), walls - pegs.size);
  }
  assert.match(await status(), /Click to play again/);

  await page.evaluate(() => window.game.loop.wake());
  await page.mouse.click(400, 300);
  await page.waitForFunction(({ status }) => status.text === "Balls: 10    Orange pegs: 11", scene);
  assert.deepEqual(faults, []);
});
