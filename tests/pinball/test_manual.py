"""The steps of the manual's table do what it says, and add up to the example."""

import json
import math
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BLOCKS = re.findall(r"```json\n(.*?)```", (ROOT / "docs/pinball.md").read_text(), re.DOTALL)
*STEPS, BUTTONS = map(json.loads, BLOCKS)


def merged(*steps):
    scene = {}
    for step in steps:
        for key, value in step.items():
            scene[key] = scene.get(key, []) + value if isinstance(value, list) else value
    return scene


@pytest.fixture
def events(tmp_path):
    def run(scene, seconds):
        (tmp_path / "table.json").write_text(json.dumps(scene))
        command = [os.environ["CAROM"], "run", "table.json", "--time", str(seconds), "--events", "events.jsonl"]
        assert not subprocess.run(command, cwd=tmp_path, check=True, capture_output=True).stderr
        return [json.loads(line) for line in (tmp_path / "events.jsonl").read_text().splitlines()]

    return run


def test_the_ball_rolls_down_the_bare_board(events):
    (drained,) = events(STEPS[0], 1)
    pull = 5 / 7 * 9.81 * math.sin(math.radians(6.5))
    assert drained["point"][1] == pytest.approx(0.02, abs=1e-7)
    assert drained["time"] == pytest.approx(math.sqrt(2 * (0.0935 - drained["point"][1]) / pull), abs=1e-9)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_guide_feeds_its_flipper_without_a_bump(events, side):
    scene = merged(*STEPS[:2])
    scene["balls"] = [scene["balls"][0] | {"position": [side * 0.15, 0.1717]}]
    *hits, drained = events(scene, 3)
    assert drained["type"] == "pocket"
    # It arrives at 0.3 m/s.
    assert 0 < max(hit["speed"] for hit in hits if side * hit["point"][0] > 0) < 0.02


def test_the_plunger_sends_the_ball_through_the_gate(events):
    assert events(merged(*STEPS[:3]), 5) == []
    for count in (3, 4):
        kinds = [event["type"] for event in events(merged(*STEPS[:count], BUTTONS), 60)]
        assert kinds.index("swing") < kinds.index("pocket")


def test_the_steps_add_up_to_the_examples():
    assert merged(*STEPS[:4]) == json.loads((ROOT / "examples/small_table.json").read_text())
    assert merged(*STEPS) == json.loads((ROOT / "examples/ramp_table.json").read_text())


def check(scene, *options):
    command = [os.environ["CAROM"], "check", "-", "--json", "--time", "300", *options]
    return json.loads(subprocess.run(command, input=json.dumps(scene), text=True, capture_output=True).stdout)


def test_the_flat_table_plays_by_the_default_rules():
    report = check(merged(*STEPS[:4]), "--no-shots")
    assert report["faults"] == []
    assert {item["name"]: item["count"] for item in report["counts"]}["bank"] > 0


def test_both_flippers_make_the_ramp_and_the_mode_pays():
    report = check(merged(*STEPS), "--step", "8")
    assert report["faults"] == []
    assert {item["name"]: item["count"] for item in report["counts"]}["jackpot"] > 0
    climbs = {w["from"]: w["width_ms"] for w in report["windows"] if (w["name"], w["feed"]) == ("climb", "cradle")}
    assert min(climbs["left"], climbs["right"]) >= 32


def test_without_its_guard_the_ramp_traps_a_ball():
    scene = merged(*STEPS)
    scene["walls"] = [wall for wall in scene["walls"] if wall.get("name") != "guard"]
    fault = check(scene, "--no-shots")["faults"][0]
    assert (fault["kind"], fault["level"]) == ("stuck", "playfield")
    assert math.dist(fault["position"], [0.01, 0.405]) < 0.03
