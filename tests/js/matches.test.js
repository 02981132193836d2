// The referees and the computer player. The rules themselves are tested in C.
import assert from "node:assert/strict";
import { test } from "node:test";
import { builtinScenes, Player, Referee } from "carom";
import { failure } from "./support.js";

const referee = await Referee.load();
const quick = await Player.create({ noise: 1, budget: 20, seed: 3 });

test("a foul has its reason and gives ball in hand, and the match that was given stays as it was", () => {
  const start = referee.begin({ game: "9-ball" });
  const { match, verdict } = referee.play(start, { speed: 0.2, aim: -Math.PI / 2, place: { x: 0.5, y: 0.5 } });
  assert.deepEqual([verdict.ruling, verdict.foul, verdict.player], ["foul", "no_hit", 0]);
  assert.match(verdict.reason, /^Foul/);
  assert.deepEqual([match.player, match.hand, match.fouls, referee.ballsOn(match)], [1, "anywhere", [1, 0], [1]]);
  assert.deepEqual(start, referee.begin({ game: "9-ball" }));
  assert.equal(referee.play(match, { choice: "concede" }).match.winner, 0);
  assert.equal(referee.choiceLabel("play"), "Play from here");
});

test("a position is set up by editing a copy", () => {
  const match = { ...referee.begin({ game: "9-ball" }), onTable: [0, 9], isBreak: false, hand: null };
  const { name, position } = referee.pockets(match)[2];
  match.positions[0] = [position.x - 0.6, position.y];
  match.positions[9] = [position.x - 0.3, position.y];
  const { match: after, verdict } = referee.play(match, { speed: 1.5, aim: 0, top: -0.4 });
  assert.deepEqual([name, after.phase, after.winner, verdict.pocketed], ["right side pocket", "over", 0, [9]]);
});

for (const game of ["8-ball", "9-ball", "snooker", "three-cushion"]) {
  test(`${game} goes through JSON and bytes, replays, and its world runs as it was judged`, async () => {
    const start = referee.begin({ game, seed: 5 });
    const moves = [];
    let match = start;
    while (moves.length < 4 && match.phase !== "over") {
      const move = await quick.move(match);
      const world = await referee.createWorld(match, move);
      const result = referee.play(JSON.parse(JSON.stringify(match)), JSON.parse(JSON.stringify(move)));
      match = result.match;
      moves.push(move);
      world.advanceTo(600);
      const names = referee.ballNames(match);
      for (const ball of "choice" in move || result.verdict.spotted.length > 0 ? [] : match.onTable.slice(1)) {
        assert.deepEqual(world.getBall(names[ball]).position, match.positions[ball]);
      }
      world.dispose();
    }
    assert.deepEqual(referee.fromBytes(referee.toBytes(start, moves)), { match: start, moves });
    assert.deepEqual(referee.replay(start, moves), match);
  });
}

test("slices never change the plan, the page goes on between them, and a signal stops them", async () => {
  const match = referee.begin({ game: "three-cushion" });
  const player = await Player.create({ level: "beginner" });
  const search = player.search(match);
  const whole = search.think(1e6);
  search.dispose();
  assert.throws(() => search.progress, failure("disposed", /search/));

  const heard = [];
  const thinking = player.plan(match, { sliceMilliseconds: 0, onProgress: (progress) => heard.push(progress) });
  assert.equal(heard.length, 1);
  assert.ok((await builtinScenes()).length > 0); // the scene library shares the memory
  assert.deepEqual(await thinking, whole);
  assert.ok(heard.length > 5 && heard.at(-1) === 1);
  assert.notDeepEqual(player.addNoise(match, whole.move), whole.move);

  const stop = new AbortController();
  const options = { sliceMilliseconds: 0, signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(player.plan(match, options), { name: "AbortError" });
});

test("a refusal names its cause", async () => {
  const match = referee.begin();
  for (const [call, message] of [
    [() => referee.play(match, { speed: 1, aim: 0, place: [0.5, 2] }), /behind the head string/],
    [() => referee.play(match, { choice: "replace" }), /on offer/],
    [() => referee.play(match, { speed: 1, aim: 0, spin: 1 }), /unknown key "spin"/],
    [() => referee.play(match, { speed: 1 }), /move\.aim is missing/],
    [() => referee.check({ ...match, player: 2 }), /player/],
    [() => referee.check({ ...match, onTable: [0, 40] }), /match\.onTable/],
    [() => referee.check({ ...match, positions: [] }), /match\.positions must be a list of 16/],
    [() => referee.begin({ game: "chess" }), /8-ball/],
  ]) {
    assert.throws(call, failure("invalid", message));
  }
  assert.throws(() => referee.fromBytes(referee.toBytes(match).slice(0, -1)), failure("bad_data", /match/));
  await assert.rejects(Player.create({ level: "master" }), failure("invalid", /champion/));
});
