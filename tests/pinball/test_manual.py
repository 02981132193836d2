"""The steps of the manual's table do what it says, and add up to the example."""

import json
import math
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples/small_table.json"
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


def test_the_steps_add_up_to_the_example():
    assert merged(*STEPS) == json.loads(EXAMPLE.read_text())


def test_the_example_survives_the_soak():
    soak = Path(os.environ["CAROM_BUILD"]) / "tests/pinball/test_pinball_soak"
    printed = subprocess.check_output([soak, "200", "1", EXAMPLE], text=True)
    assert re.search(r"^[1-9]\d* multiballs", printed, re.MULTILINE)
