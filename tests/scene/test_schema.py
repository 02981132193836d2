"""docs/scene.schema.json agrees with the loader."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "docs/scene.schema.json").read_text())
KINDS = SCHEMA["definitions"]
VALIDATOR = Draft7Validator(SCHEMA)
SCENES = sorted([*ROOT.glob("scenes/*.json"), *ROOT.glob("tests/*/samples/*.json")])
STRANGER = {"zzzzzzzzzzzz": 1}
BALL = {"name": "cue", "position": [0.5, 0.5], "radius": 0.03}
DISC = {"center": [0, 0], "radius": 1}
FLIPPER = {"name": "left", "pivot": [0, 0], "rest_deg": 0, "up_deg": 50}


def run(scene, *words):
    command = [os.environ["CAROM"], "run", "-", *words]
    return subprocess.run(command, input=json.dumps(scene), capture_output=True, text=True, check=False)


def keys_of_loader(scene):
    """Those that it lists on meeting the stranger."""
    assert not VALIDATOR.is_valid(scene)
    return set(re.search("the keys here are (.*)", run(scene).stderr)[1].split(", "))


def keys_by_type(kind):
    return [(case["if"]["properties"]["type"]["const"], case["then"]) for case in KINDS[kind]["allOf"]]


def test_the_schema_is_one():
    Draft7Validator.check_schema(SCHEMA)


@pytest.mark.parametrize("path", SCENES, ids=lambda path: path.stem)
def test_a_scene_fits_before_and_after_a_run(path):
    scene = {"$schema": "scene.schema.json", **json.loads(path.read_text())}
    VALIDATOR.validate(scene)
    saved = json.loads(run(scene, "--time", "0.1", "--out", "-").stdout)
    VALIDATOR.validate({**saved, "balls": saved["balls"][:50]})


@pytest.mark.parametrize(
    ("kind", "scene"),
    [
        (SCHEMA, STRANGER),
        *((KINDS[key], {key: STRANGER}) for key in ("bounds", "material", "thermostat", "table", "playfield")),
        (KINDS["cue"], {"table": {"cue": STRANGER}}),
        (KINDS["rack"], {"table": {"preset": "snooker"}, "rack": STRANGER}),
        (KINDS["ball"], {"balls": [STRANGER]}),
        (KINDS["spawn"], {"spawn": [STRANGER]}),
        *((KINDS[kind], {f"{kind}s": [STRANGER]}) for kind in ("zone", "attractor", "tether", "ramp")),
        *((KINDS[key], {"zones": [{**DISC, key: STRANGER}]}) for key in ("oscillate", "path")),
        (KINDS["wall_target"], {"zones": [{**DISC, "target": STRANGER}]}),
        (KINDS["strike"], {"balls": [BALL], "actions": [{"time": 0, "strike": "cue", **STRANGER}]}),
    ],
)
def test_an_object_has_the_loaders_keys(kind, scene):
    assert set(kind["properties"]) == keys_of_loader(scene)


@pytest.mark.parametrize(("kind", "key"), [("wall", "walls"), ("part", "parts")])
def test_each_type_has_the_loaders_keys(kind, key):
    types = re.findall(r'"(\w+)"', run({key: [{}]}).stderr)
    assert types == [name for name, _ in keys_by_type(kind)]
    for name, rules in keys_by_type(kind):
        keys = keys_of_loader({key: [{"type": name, **STRANGER}]})
        assert set(rules["propertyNames"]["enum"]) == keys <= set(KINDS[f"{kind}_keys"]["properties"])


@pytest.mark.parametrize("verb", ["set_zone", "set_tether"])
def test_an_action_that_sets_has_the_loaders_keys(verb):
    scene = {"balls": [BALL], "zones": [DISC], "tethers": [{"ball": 0, "anchor": [0, 0]}]}
    (rules,) = (case["then"] for case in KINDS["action"]["allOf"] if case["if"]["required"] == [verb])
    keys = keys_of_loader({**scene, "actions": [{"time": 0, verb: 0, **STRANGER}]})
    assert set(rules["propertyNames"]["enum"]) == keys


def test_actions_have_the_loaders_verbs():
    verbs = re.search("one of the keys (.*)", run({"actions": [{"time": 0}]}).stderr)[1].split(", ")
    assert verbs == [case["if"]["required"][0] for case in KINDS["action"]["allOf"]]


@pytest.mark.parametrize(
    "scene",
    [
        {"gravity": [0]},
        {"thermostat": {"interval": 1}},
        {"spawn": [{"count": 0, "speed": 1, "temperature": 1}]},
        {"balls": [{"radius": 1}]},
        {"balls": [{**BALL, "mass": 0}]},
        {"balls": [{**BALL, "restitution": 2}]},
        {"balls": [{**BALL, "layers": [32]}]},
        {"walls": [{"type": "circle", "center": [0, 0]}]},
        {"zones": [{"center": [0, 0]}]},
        {"zones": [{**DISC, "points": [[0, 0], [1, 0], [0, 1]]}]},
        {"zones": [{**DISC, "target": {"offset": [1, 1]}}]},
        {"attractors": [{"center": [0, 0], "strength": 1, "range": 0}]},
        {"balls": [BALL], "tethers": [{"ball": "cue"}]},
        {"material": {"friction_combine": "mean"}},
        {"table": {"preset": "pool"}},
        {"flippers": [{**FLIPPER, "speed": 1}]},
        {"flippers": [{"pivot": [0, 0]}]},
        {"actions": [{"time": 0}]},
        {"flippers": [FLIPPER], "actions": [{"time": 0, "press": "left", "release": "left"}]},
        {"table": {}, "balls": [BALL], "actions": [{"time": 0, "strike": "cue", "speed": 1}]},
    ],
)
def test_both_refuse_a_mistake(scene):
    assert not VALIDATOR.is_valid(scene)
    assert run(scene).returncode == 1
