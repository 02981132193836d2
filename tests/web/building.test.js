import assert from "node:assert/strict";
import { after, test } from "node:test";
import { documentIn, editorText, goTo, hasTitle, linkOf, press, retype, shows, stroke, typeAtEnd } from "./page.js";
import { DESKTOP, linkTo, play, shared, startSite } from "./site.js";
import { line, lines, overhear } from "./words.js";

const { visit, stop } = await startSite();
after(stop);

const THREE_BALLS = {
  bounds: { min: [0, 0], max: [100, 60] },
  balls: [20, 50, 80].map((x) => ({ position: [x, 50], velocity: [1, 0], radius: 2 })),
};

/** Waits until the editor's text has so many balls and walls. */
function editorHas(page, balls, walls) {
  return page.waitForFunction((wanted) => {
    const scene = JSON.parse(document.querySelector(".cm-content")?.textContent ?? "{}");
    return [scene.balls?.length ?? 0, scene.walls?.length ?? 0].join() === wanted;
  }, [balls, walls].join());
}

async function setField(page, label, value) {
  await page.locator("#panel").getByLabel(label, { exact: true }).first().focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type(value);
  await page.keyboard.press("Tab");
}

test("what is built by hand is in the text, and one undo serves both", async () => {
  await visit(linkTo(THREE_BALLS), { viewport: { width: 1100, height: 800 } }, async (page) => {
    await stroke(page, [0.3, 0.5]);
    await stroke(page, [0.6, 0.5]);
    await press(page, "w");
    await stroke(page, [0.3, 0.6], [0.6, 0.6]);
    await page.click("#editor-button");
    await editorHas(page, 5, 1);
    await typeAtEnd(page, " ");
    await shows(page, "#verdict", "The scene starts with 5 balls and 1 wall");
    await retype(page, JSON.stringify({ ...THREE_BALLS, balls: [] }));
    await shows(page, "#description", "0 balls");

    const steps = [
      [5, 1],
      [5, 1],
      [5, 0],
      [4, 0],
      [3, 0],
    ];
    for (const counts of steps) {
      await page.keyboard.press("ControlOrMeta+z");
      await editorHas(page, ...counts);
    }
    await press(page, "y", "y", "y");
    await editorHas(page, 5, 1);
    assert.equal((await shared(page, "present")).balls.length, 5);
  });
});

test("a ramp is dragged twice, set in the panel and deleted, and keeps its heights and its other keys", async () => {
  const ramp = {
    name: "up",
    points: [
      [50, 5, 0],
      [50, 55, 9],
    ],
    width: 40,
    covered: true,
  };
  const parts = [{ type: "lock", center: [5, 50], capacity: 2 }];
  await visit(linkTo({ bounds: THREE_BALLS.bounds, playfield: {}, parts, ramps: [ramp] }), DESKTOP, async (page) => {
    const built = async () => (await shared(page, "present")).ramps?.[0];
    await press(page, "a");
    await stroke(page, [0.5, 0.5], [0.52, 0.5]);
    const step = (await built()).points[0][0] - 50;
    await stroke(page, [0.5, 0.5], [0.52, 0.5]);
    await setField(page, "Width", "30");
    await page.click("#editor-button");
    await page.waitForFunction(() => /"width": 30/.test(document.querySelector(".cm-content")?.textContent));
    const { points, ...rest } = await built();
    assert.ok(step > 1 && points.every(([x]) => Math.abs(x - 50 - 2 * step) < 1e-6));
    assert.deepEqual([points.map(([, , z]) => z), rest], [[0, 9], { name: "up", width: 30, covered: true }]);
    await stroke(page, [0.52, 0.5]);
    await press(page, "Delete");
    assert.deepEqual([await built(), (await shared(page, "present")).parts], [undefined, parts]);
  });
});

test("a set-up outlasts a step back and Reset", async () => {
  await visit(linkTo(THREE_BALLS), DESKTOP, async (page) => {
    await press(page, "Space", "r");
    await stroke(page, [0.3, 0.5]);
    await stroke(page, [0.6, 0.5], [0.7, 0.5]);
    const built = await shared(page, "present");
    assert.equal(built.balls.length, 5);
    for (const keys of [
      ["ArrowRight", "ArrowLeft"],
      ["n", "n", "r"],
    ]) {
      await press(page, ...keys);
      const { time = 0, balls } = await shared(page, "present");
      assert.deepEqual([time, balls], [0, built.balls]);
    }
  });
});

test("a 3:1 collision is set up with no JSON, and its numbers follow the arrows", async () => {
  const use = async (page) => {
    await page.click("#new-button");
    await shows(page, "#description", "Paused. 0 balls");
    await stroke(page, [0.45, 0.5]);
    await stroke(page, [0.25, 0.5]);
    await stroke(page, [0.25, 0.5]);
    await setField(page, "Mass", "3");
    await setField(page, "Velocity x", "4");
    await press(page, "n");
    await line(page, "4 → 2");
    await line(page, "0 → 6");
    const { balls } = await shared(page, "present");
    assert.deepEqual(
      balls.map(({ mass = 1, velocity }) => [mass, velocity[0]]),
      [
        [1, 6],
        [3, 2],
      ],
    );
  };
  await visit("stage", { viewport: { width: 1280, height: 720 } }, use, overhear);
});

test("segments, arcs and pegs snap, and are picked, dragged and set", async () => {
  await visit(linkTo({ bounds: THREE_BALLS.bounds }), { viewport: { width: 1280, height: 720 } }, async (page) => {
    await press(page, "a", "w");
    await stroke(page, [0.15, 0.4], [0.3, 0.6]);
    await press(page, "w");
    await stroke(page, [0.304, 0.606], [0.4, 0.6]);
    await press(page, "d");
    await stroke(page, [0.45, 0.6], [0.5, 0.7], [0.55, 0.6]);
    await press(page, "i");
    await stroke(page, [0.4, 0.3]);
    const [first, second, arc, peg] = (await shared(page, "scene")).walls;
    assert.deepEqual([second.from, arc.type, peg.type], [first.to, "arc", "circle"]);
    assert.ok(peg.center.every((place) => Number.isInteger(2 * place)));

    await press(page, "a");
    await stroke(page, [0.4, 0.3], [0.5, 0.3]);
    await setField(page, "Radius", "-1");
    await shows(page, "#panel-problem", "radius must be");
    await setField(page, "Radius", "5");
    await setField(page, "Restitution", "0.25");
    const moved = (await shared(page, "scene")).walls[3];
    assert.deepEqual([moved.radius, moved.restitution, moved.center[1]], [5, 0.25, peg.center[1]]);
    assert.ok(moved.center[0] > peg.center[0] + 5);
  });
});

const WIDE = { viewport: { width: 1280, height: 720 } };

/** Large balls lie near [20, 30], [50, 30] and [80, 30], and small ones above them. */
const SPAWNING = {
  title: "Spawning",
  bounds: THREE_BALLS.bounds,
  balls: [{ position: [50, 30], radius: 5 }],
  spawn: [
    { count: 1, radius: 6, mass: 50, region: { min: [13, 23], max: [27, 37] } },
    { count: 1, radius: 6, mass: 2, region: { min: [73, 23], max: [87, 37] } },
    { count: 20, radius: 1, region: { min: [0, 45], max: [100, 60] } },
  ],
};

/** Returns a function that gives a place in SPAWNING as shares of the stage. It leaves the Ball tool in hand. */
async function placesOn(page) {
  await press(page, "a", "b");
  await stroke(page, [0.4, 0.5]);
  await stroke(page, [0.6, 0.7]);
  const [first, second] = (await shared(page, "present")).balls.slice(-2).map(({ position }) => position);
  await press(page, "z", "z");
  const share = (value, axis, from) => from + (0.2 * (value - first[axis])) / (second[axis] - first[axis]);
  return (x, y) => [share(x, 0, 0.4), share(y, 1, 0.5)];
}

const field = (page, label) => page.locator("#panel").getByLabel(label, { exact: true }).first();

/** Waits until the scene passes. */
async function written(page, passes) {
  for (let tries = 20; !passes(await shared(page, "scene")); tries--) {
    assert.ok(tries > 0, `the scene never passed ${passes}`);
    await play(page, 0.1);
  }
}

test("nothing is built while the text has a mistake, and a message says why", async () => {
  await visit(linkTo(THREE_BALLS), WIDE, async (page) => {
    await page.click("#editor-button");
    await stroke(page, [0.3, 0.5]);
    await typeAtEnd(page, "x");
    await shows(page, "#verdict[data-state=error]", "line");
    await stroke(page, [0.6, 0.5]);
    await shows(page, "#announcer", "The text has a mistake");
    assert.equal((await shared(page, "present")).balls.length, 4);
    await typeAtEnd(page, "");
    await page.keyboard.press("Backspace");
    await shows(page, "#verdict", "starts with 4 balls");
    await stroke(page, [0.6, 0.5]);
    await editorHas(page, 5, 0);
  });
});

test("a replay's text has its set-up, and typing keeps it", async () => {
  await visit(linkTo({ title: "Three", ...THREE_BALLS }), WIDE, async (page) => {
    await press(page, "a", "b");
    await stroke(page, [0.3, 0.5]);
    await press(page, "Space");
    await play(page, 0.2);
    await goTo(page, await linkOf(page, "replay"));
    await hasTitle(page, "Three, a replay");
    await page.click("#editor-button");
    await editorHas(page, 4, 0);
    await typeAtEnd(page, " ");
    await shows(page, "#verdict", "starts with 4 balls");
  });
});

test("the text of a scene that spawns makes what was built on the stage", async () => {
  await visit(linkTo(SPAWNING), WIDE, async (page) => {
    await page.click("#editor-button");
    const at = await placesOn(page);
    await stroke(page, at(35, 40));
    await press(page, "w");
    await stroke(page, at(5, 44), at(95, 50));
    await press(page, "a");
    await stroke(page, at(50, 30), at(50, 20));
    await stroke(page, at(35, 40), at(35, 15));
    const stateOf = ({ balls, walls }) =>
      JSON.stringify([balls, walls], (_, value) => (typeof value === "number" ? Number(value.toFixed(6)) : value));
    const built = await shared(page, "present");
    await typeAtEnd(page, " ");
    await shows(page, "#verdict", "starts with 24 balls and 1 wall");
    assert.equal(stateOf(await shared(page, "present")), stateOf(built));
    await press(page, "ArrowRight", "ArrowLeft", "ArrowLeft");
    assert.equal(stateOf(await shared(page, "present")), stateOf(built));

    await stroke(page, at(35, 15));
    await setField(page, "Mass", "9");
    await stroke(page, at(50, 20));
    assert.equal(Number(await field(page, "Position y").inputValue()), built.balls[0].position[1]);
    await setField(page, "Position y", "10");
    const { balls } = await shared(page, "present");
    assert.deepEqual([balls[0].position[1], balls[23].mass], [10, 9]);
    assert.deepEqual(balls.slice(1, 23), built.balls.slice(1, 23));

    await press(page, "e");
    await stroke(page, at(50, 10));
    await stroke(page, at(35, 15));
    const { actions } = JSON.parse(await editorText(page));
    assert.deepEqual([actions.length, actions[1]], [2, { time: 0, remove: 0 }]);
  });
});

test("a group's panel keeps what is typed into it", async () => {
  await visit(linkTo(SPAWNING), WIDE, async (page) => {
    const at = await placesOn(page);
    await stroke(page, at(20, 30));
    await field(page, "Mass").waitFor();
    // The second change, and a frame, come while the first is being checked.
    await page.evaluate(() => {
      for (const [label, value] of [
        ["Mass", "7"],
        ["Radius", "5"],
      ]) {
        Object.assign(document.querySelector(`#panel [aria-label=${label}]`), { value }).onchange();
      }
      document.getElementById("stage").dispatchEvent(new KeyboardEvent("keydown", { key: "v", bubbles: true }));
    });
    await page.waitForFunction(() => location.hash.startsWith("#/mine"));
    await written(page, ({ spawn }) => spawn[0].radius === 5);
    assert.equal((await shared(page, "scene")).spawn[0].mass, 7);
    assert.deepEqual([await field(page, "Mass").inputValue(), await field(page, "Radius").inputValue()], ["7", "5"]);
  });
});

test("an erased ball stays erased when another group's count changes, and is not counted", async () => {
  await visit(linkTo(SPAWNING), WIDE, async (page) => {
    await page.click("#editor-button");
    const at = await placesOn(page);
    await press(page, "e");
    await stroke(page, at(80, 30));
    await typeAtEnd(page, " ");
    await shows(page, "#verdict", "starts with 22 balls");
    await press(page, "a");
    await page.click("#panel-close"); // the scene's settings lie over that ball
    await stroke(page, at(20, 30));
    await setField(page, "Count", "0");
    await shows(page, "#verdict", "starts with 21 balls");
    assert.ok((await shared(page, "present")).balls.every(({ radius }) => radius < 6));
  });
});

test("a group with another count is whole again", async () => {
  const group = { ...SPAWNING.spawn[0], count: 2, collides_with: [] };
  const erased = { ...SPAWNING, spawn: [group], actions: [{ time: 0, remove: 2 }] };
  await visit(linkTo(erased), WIDE, async (page) => {
    const at = await placesOn(page);
    await stroke(page, at(20, 30));
    await setField(page, "Count", "1");
    await written(page, ({ spawn, actions }) => spawn[0].count === 1 && !actions);
  });
});

test("Select puts the hint away, and stays in hand when its panel is closed", async () => {
  const use = async (page) => {
    await line(page, "Click to add a ball, and drag to fling one.");
    await press(page, "a");
    assert.ok((await lines(page)).every(({ text }) => !text.includes("add a ball")));
    await page.click("#panel-close");
    await stroke(page, [0.3, 0.6]);
    assert.deepEqual([await page.isVisible("#panel"), (await shared(page, "present")).balls.length], [false, 3]);
    await press(page, "a");
    assert.ok(await page.isVisible("#panel"));
  };
  await visit(linkTo(THREE_BALLS), WIDE, use, overhear);
});

/** The text, with what was built by hand. */
async function builtScene(page) {
  return JSON.parse(documentIn(await linkOf(page, "present")).built);
}

test("zones, attractors and ropes are drawn, set in the panel and erased with their balls", async () => {
  const balls = [20, 50, 80].map((x) => ({ position: [x, 30], radius: 6 }));
  const tethers = [0, 2].map((ball) => ({ ball, anchor: [balls[ball].position[0], 55] }));
  await visit(linkTo({ bounds: THREE_BALLS.bounds, balls, tethers }), DESKTOP, async (page) => {
    await press(page, "a", "3");
    await stroke(page, [0.6, 0.7]);
    await press(page, "1");
    await stroke(page, [0.3, 0.65], [0.45, 0.75]);
    await press(page, "2");
    await stroke(page, [0.5, 0.48], [0.5, 0.25]);
    await press(page, "e");
    await stroke(page, [0.21, 0.48]);
    await press(page, "a");
    await stroke(page, [0.5, 0.25]);
    await shows(page, "#panel-title", "Tether");
    await page.locator("#panel").getByLabel("Rod").check();
    await stroke(page, [0.38, 0.7]);
    await shows(page, "#panel-title", "Zone");
    await setField(page, "Acceleration x", "3");
    await page.click("#panel-more summary");
    await setField(page, "Amplitude x", "5");
    await setField(page, "Frequency", "2");
    await page.focus("#stage");

    const { zones, attractors, tethers: tied } = await shared(page, "present");
    assert.deepEqual(
      [zones[0].points.length, zones[0].acceleration, zones[0].oscillate.frequency, attractors.length],
      [4, [3, 0], 2, 1],
    );
    assert.deepEqual(
      tied.map(({ ball, rigid = false }) => [ball, rigid]),
      [
        [1, false],
        [0, true],
      ],
    );
  });
});

test("what is dragged is in the text as it is on the stage, with its route and its rope", async () => {
  const scene = {
    bounds: THREE_BALLS.bounds,
    balls: [{ name: "bob", position: [50, 30], radius: 6 }],
    tethers: [{ ball: "bob", anchor: [50, 55] }],
    zones: [
      {
        center: [10, 30],
        radius: 8,
        path: {
          points: [
            [10, 0],
            [10, 9],
          ],
          speed: 1,
        },
      },
    ],
    attractors: [{ center: [80, 30], strength: 5, range: 2 }],
  };
  await visit(linkTo(scene), DESKTOP, async (page) => {
    await press(page, "a");
    await stroke(page, [0.5, 0.48], [0.5, 0.4]);
    await stroke(page, [0.21, 0.48], [0.33, 0.6]);
    const { balls, tethers, zones } = await shared(page, "present");
    assert.ok(balls[0].position[1] > 32 && zones[0].offset[1] < -5);
    const built = await builtScene(page);
    await goTo(page, linkTo({ ...built, title: "Again" }));
    await hasTitle(page, "Again");
    await press(page, "a");
    const again = await shared(page, "present");
    assert.deepEqual([again.balls, again.tethers, again.zones], [balls, tethers, zones]);
  });
});
