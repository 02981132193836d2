"""Zones and tethers in the summary and in the log of events."""

import json
import os
import subprocess
from typing import Any

import pytest

SCENE = {
    "zones": [
        {"name": "in", "center": [3, 0], "radius": 1, "portal": "out"},
        {"name": "out", "center": [3, 20], "radius": 1},
    ],
    "attractors": [{"center": [50, 50], "strength": 1, "range": 1}],
    "balls": [
        {"position": [0, 0], "velocity": [2, 0], "radius": 0.1},
        {"name": "dog", "position": [0, -10], "velocity": [-2, 0], "radius": 0.1, "mass": 3},
    ],
    "tethers": [{"ball": "dog", "anchor": [0, -10], "length": 3}],
}


def run(*words: str) -> str:
    command = [os.environ["CAROM"], "run", "-", "--time", "2", *words]
    return subprocess.run(command, input=json.dumps(SCENE), capture_output=True, text=True, check=True).stdout


def test_the_summary_counts_zones_and_tethers_apart_from_walls() -> None:
    summary = json.loads(run("--json"))
    assert [summary[key] for key in ("zones", "attractors", "tethers", "wall_hits")] == [2, 1, 1, 0]
    assert "2 zones, 1 attractor, 1 tether\n" in run()


def test_the_log_has_portals_and_ropes_that_snap_taut() -> None:
    events: list[dict[str, Any]] = [json.loads(line) for line in run("--events", "-").splitlines()]
    portal, taut = events
    assert (portal["type"], portal["b_type"], portal["b_name"]) == ("portal", "zone", "in")
    assert [portal["time"], portal["speed"]] == pytest.approx([1, 2])
    assert "normal" not in portal
    assert (taut["type"], taut["a_name"]) == ("taut", "dog")
    assert "b" not in taut
    assert [taut["time"], taut["speed"], taut["impulse"]] == pytest.approx([1.5, 2, 12])
