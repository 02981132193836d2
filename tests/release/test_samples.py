"""The sample scenes of format 1 use every key, and the snapshot that was taken of each at its start still holds all
that the scene says. Other tests check what the scenes mean, and go on from snapshots taken in mid-run."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLES = Path(__file__).with_name("samples")
SCENES = sorted([*ROOT.glob("tests/scene/samples/*.json"), *SAMPLES.glob("*.json")])
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text())
KINDS = SCHEMA["definitions"]


def objects_by_kind(scene):
    """Each object of a scene, with the name of its definition in the schema."""
    yield "scene", scene
    yield from ((key, scene[key]) for key in ("bounds", "material", "table", "rack", "playfield") if key in scene)
    yield "cue", scene.get("table", {}).get("cue", {})
    lists = {"balls": "ball", "spawn": "spawn", "walls": "wall_keys", "parts": "part_keys", "flippers": "part_keys"}
    lists |= {f"{kind}s": kind for kind in ("zone", "attractor", "tether", "ramp")}
    for key, kind in {**lists, "actions": "action"}.items():
        yield from ((kind, item) for item in scene.get(key, []))
    routes = {"oscillate": "oscillate", "path": "path", "target": "wall_target"}
    yield from ((kind, wall[key]) for wall in scene.get("walls", []) for key, kind in routes.items() if key in wall)
    yield from (("strike", action) for action in scene.get("actions", []) if "strike" in action)


def test_the_samples_use_every_key_and_every_type():
    objects = [pair for path in SCENES for pair in objects_by_kind(json.loads(path.read_text()))]
    used = {(kind, key) for kind, item in objects for key in item}
    known = {(kind, key) for kind in dict(objects) for key in KINDS.get(kind, SCHEMA)["properties"]}
    assert len(known) > 150
    assert sorted(known - used) == []
    types = {case["if"]["properties"]["type"]["const"] for kind in ("wall", "part") for case in KINDS[kind]["allOf"]}
    assert types <= {item.get("type") for _, item in objects}


def saved_scene(path):
    command = [os.environ["CAROM"], "run", path, "--time", "0", "--out", "-"]
    scene = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    return {key: scene[key] for key in scene.keys() - {"title", "description", "game", "rules", "view", "duration"}}


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_a_snapshot_holds_all_that_its_scene_says(path):
    """A new sample's is written by: carom run NAME.json --time 0 --out tests/release/samples/NAME.carom"""
    snapshot = SAMPLES / f"{path.stem}.carom"
    expected = saved_scene(path)
    if snapshot.read_bytes()[8] < 3 and "preset" in expected.get("table", {}):
        expected["table"]["jumps"] = False  # before format 3 no table jumped
    assert saved_scene(snapshot) == expected
