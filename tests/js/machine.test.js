// Games of pinball with no window.
import assert from "node:assert/strict";
import { test } from "node:test";
import { builtinSceneText, Machine, World } from "carom";

test("the automatic player finishes a game, whose counts are those of its events", async () => {
  const machine = await Machine.create(await World.fromBuiltin("pinball"), { control: "automatic", players: 2 });
  const { over, scores, headline } = machine.playGame();
  assert.deepEqual([over, scores.length, headline], [true, 2, "GAME OVER"]);
  const drops = machine.takeEvents().filter(({ type }) => type === "drop");
  assert.ok(drops.length > 0 && scores[0] + scores[1] > 500 * drops.length);
  assert.equal(machine.things.get("targets").count, drops.length);
});

test("the buttons reach rules of your own", async () => {
  const world = await World.fromBuiltin("pinball");
  const rules = await Machine.defaultRules(world);
  rules.on.push({ when: "ball launched", do: [{ score: 3 }] });
  const machine = await Machine.create(world, { rules });
  machine.hold("plunger");
  machine.advanceTo(1);
  assert.ok(machine.state.waiting);
  machine.hold("plunger", false);
  assert.deepEqual([machine.state.score, machine.things.get("kickers").worth], [3, 1500]);
  world.dispose();
  assert.throws(() => machine.advanceTo(2), { code: "disposed" });
});

test("rules stay with the scene, and mistakes are named", async () => {
  const scene = JSON.parse(await builtinSceneText("pinball"));
  const world = await World.fromScene(scene);
  assert.deepEqual(JSON.parse(world.info.rules), scene.rules);
  assert.equal((await World.fromScene(await world.toScene())).info.rules, world.info.rules);
  await assert.rejects(Machine.create(world, { rules: { on: [{ when: "kickr", do: [] }] } }), {
    message: /^rules\.on\[0\]\.when names "kickr".*did you mean "kicker"/,
  });
  await assert.rejects(Machine.create(world, { players: 5 }), { message: "players must be from 1 to 4" });
});
