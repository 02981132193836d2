"""`carom check`: its faults are where they were planted, its windows are those that `carom run` finds, and the built-in
tables flow."""

import json
import math
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
RADIUS = 0.0135


def carom(*words, scene=None, status=0):
    done = subprocess.run([os.environ["CAROM"], *words], input=json.dumps(scene), text=True, capture_output=True)
    assert done.returncode == status, done.stderr
    return done


def check(scene, *options, status=0):
    return json.loads(carom("check", "-", "--json", *options, scene=scene, status=status).stdout)


def table(name):
    return json.loads((ROOT / "scenes" / f"{name}.json").read_text())


def board(**more):
    """Its ball starts at the top, and with nothing in the way drains."""
    return {
        "bounds": {"min": [0, 0], "max": [0.4, 0.6]},
        "playfield": {},
        "material": {"restitution": 0.3, "friction": 0.1},
        "balls": [{"position": [0.19, 0.55], "radius": RADIUS, "mass": 0.08}],
        "parts": [{"type": "drain", "from": [0, 0.02], "to": [0.4, 0.02]}],
    } | more


CUP = {"name": '<cup> "\x1b', "type": "chain", "points": [[0.1, 0.4], [0.2, 0.3], [0.3, 0.4]]}


def test_a_sound_table_has_no_fault():
    report = check(board(), "--time", "60")
    assert report["faults"] == report["windows"] == []
    assert report["drained"] > 3 * report["games"] > 0


@pytest.mark.parametrize("height", [0, 0.05])
def test_a_trap_is_found_with_its_place_and_level(height):
    scene = board(walls=[CUP | {"elevation": height}])
    if height:
        corners = [[0.05, 0.25], [0.35, 0.25], [0.35, 0.59], [0.05, 0.59]]
        scene["zones"] = [{"name": "deck", "floor": True, "elevation": height, "points": corners}]
        scene["balls"][0]["height"] = height
    (fault,) = check(scene, "--time", "30", status=3)["faults"]
    assert (fault["kind"], fault["level"], fault["count"]) == ("stuck", "deck" if height else "playfield", 4)
    assert fault["against"] == CUP["name"]
    assert fault["position"] == pytest.approx([0.2, 0.3 + RADIUS * math.sqrt(2)], abs=1e-3)
    assert fault["height"] == pytest.approx(height)


def test_a_ball_that_bounces_for_ever_and_one_that_leaves_are_found():
    spring = {"type": "segment", "from": [0, 0.3], "to": [0.4, 0.3], "restitution": 0, "kick": 0.6}
    assert [fault["kind"] for fault in check(board(walls=[spring]), "--time", "70", status=3)["faults"]] == ["circling"]
    scene = board(parts=[], walls=[{"type": "segment", "from": [0, 0], "to": [0, 0.6]}, CUP | {"sensor": True}])
    del scene["bounds"]
    (fault,) = check(scene, "--time", "10", status=3)["faults"]
    assert (fault["kind"], fault["position"]) == ("lost", pytest.approx([0.19, 0]))


def test_the_report_and_the_map_show_a_fault_and_keep_names_as_text(tmp_path):
    picture = tmp_path / "map.svg"
    text = carom("check", "-", "--time", "30", "--map", picture, scene=board(walls=[CUP]), status=3).stdout
    assert "4 faults:\n  stuck    4 times at (0.2, 0.319" in text
    assert "against <cup>" in text
    assert "\x1b" not in text
    assert {"On the playfield", "4"} <= {item.text for item in ElementTree.parse(picture).iter()}


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["stage"], 1, "stage is no pinball table: it has no playfield"),
        (["pinball", "--map", "map.gif"], 2, "--map must end in .png or .svg"),
        (["pinball", "--map", "/no/such/folder/map.png"], 1, "/no/such/folder"),
        (["pinball", "--seed", "0.5"], 2, "--seed must be a whole number"),
        (["pinball", "--step", "0"], 2, "--step"),
    ],
)
def test_a_wrong_call_names_its_cause(words, status, message):
    assert message in carom("check", *words, status=status).stderr


@pytest.fixture(scope="module")
def windows():
    found = {}
    for name in ("pinball", "lighthouse"):
        report = check(table(name), "--time", "0")
        found[name] = {(window["from"], window["name"]): window for window in report["windows"]}
    return found


MAIN_SHOTS = {
    "pinball": {
        "left": ["kicker", "right loop", "target C", "target M"],
        "right": ["kicker", "left loop", "target M"],
    },
    "lighthouse": {
        "left": ["blowhole", "stairs", "harbour", "pier", "right wire", "right inlane", "right loop"],
        "right": ["blowhole", "stairs", "harbour", "pier", "left loop"],
        "upper": ["lens 1", "well", "lens 2", "left wire", "left inlane"],
    },
}


@pytest.mark.parametrize(("name", "lanes"), [("pinball", "123"), ("lighthouse", "SEA")])
def test_the_main_shots_and_the_skill_shots_can_be_learnt(windows, name, lanes):
    for flipper, shots in MAIN_SHOTS[name].items():
        for shot in shots:
            assert windows[name][flipper, shot]["width_ms"] >= 20
    for goal in [*(f"lane {lane}" for lane in lanes), "left orbit"]:
        assert windows[name]["plunger", goal]["width_ms"] >= 60


def first_reached(delay):
    """By the scene's own actions, from a cradle on the left flipper."""
    scene = table("pinball")
    scene["balls"][0]["position"] = [-0.084, 0.165]
    scene["flippers"][0] |= {"pressed": True, "travel": 1, "coil": 1}
    scene["actions"] = [{"time": 6, "release": "left"}, {"time": 6 + delay / 1000, "press": "left"}]
    printed = carom("run", "-", "--time", "8", "--events", "-", "--event-types", "catch,kick,drop,pocket", scene=scene)
    return next((json.loads(line)["b_name"] for line in printed.stdout.splitlines()), None)


def test_a_window_is_where_a_run_makes_the_shot(windows):
    window = windows["pinball"]["left", "kicker"]
    first, last = window["first_ms"], window["last_ms"]
    made = [first_reached(delay) == "kicker" for delay in (first - 4, first + 2, last - 2, last + 4)]
    assert made == [False, True, True, False]


def test_the_player_makes_more_of_the_lit_shots_when_it_aims():
    scene = json.loads((ROOT / "examples/ramp_table.json").read_text())
    scene["parts"] += [{"name": "goal", "type": "kicker", "center": [-0.06, 0.36], "direction_deg": -90}]
    counts = {}
    for lit in ("goal", "climb"):
        shots = [{"name": "climb", "switches": ["ramp foot", "ramp top"]}]
        scene["rules"] = {"shots": shots, "lamps": [{"for": lit, "flash": "1"}]}
        counts[lit] = {item["name"]: item["count"] for item in check(scene, "--time", "400", "--no-shots")["counts"]}
    unaimed = {
        item["name"]: item["count"] for item in check(scene, "--time", "400", "--no-shots", "--no-aim")["counts"]
    }
    assert counts["goal"]["goal"] > 1.3 * max(counts["climb"]["goal"], unaimed["goal"])
    assert counts["climb"]["climb"] > 1.3 * max(counts["goal"]["climb"], unaimed["climb"])
