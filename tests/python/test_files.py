"""Scenes, snapshots, copies and pictures."""

import copy
import math
import pickle
import re
import resource
import signal
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import carom


@pytest.mark.parametrize("name", carom.builtin_scenes())
def test_a_built_in_scene_runs_as_in_the_command(name, summary):
    expected = summary(name, "--time", 0.5)["hash"]
    loaded = carom.World.load(name)
    assert loaded.info == carom.builtin_scenes()[name] and loaded.info.title
    for world in (carom.World.from_scene(loaded.to_scene()), carom.World.from_scene(carom.builtin_scene(name)), loaded):
        world.advance_by(0.5)
        assert world.hash == expected


def test_files_go_to_and_from_the_command(gas, summary):
    gas.info = carom.SceneInfo(title="Gäs", view=((0, 0), (5, 5)), duration=3)
    gas.save("gås.json")
    assert carom.World.load("gås.json").info == gas.info
    gas.advance_to(1)
    gas.save(Path("half.carom"))
    gas.advance_to(2)
    assert summary("gås.json", "--time", 2, "--out", "end.carom")["hash"] == gas.hash
    assert summary("half.carom", "--time", 1)["hash"] == carom.World.load(Path("end.carom")).hash == gas.hash


def test_a_failed_save_keeps_the_earlier_file(gas):
    Path("state.carom").write_text("earlier")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        with pytest.raises(OSError, match=r"state\.carom"):
            gas.save("state.carom")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with pytest.raises(ValueError, match=r"must end in \.json"):
        gas.save("state.txt")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("state.carom", "earlier")]


@pytest.mark.parametrize("name", ["state.carom", "state.json", "state.svg"])
def test_a_save_keeps_to_the_mode_of_the_earlier_file(gas, name):
    saved, path = gas.picture() if name.endswith(".svg") else gas, Path(name)
    path.write_text("earlier")
    path.chmod(0o444)
    Path(f"link-{name}").symlink_to(name)
    for given in (name, f"link-{name}"):
        with pytest.raises(PermissionError, match=given):
            saved.save(given)
    assert path.read_text() == "earlier" and len(list(Path().iterdir())) == 2
    path.chmod(0o640)
    saved.save(f"link-{name}")
    assert path.stat().st_size > 1000 and path.stat().st_mode & 0o777 == 0o640


def test_a_scene_may_hold_numpy_values_and_take_a_table():
    Path("more.csv").write_text("x;y\n7,5;0\n")
    scene = {"balls": [{"position": np.array([-0.0, 0.1]), "radius": np.float32(2), "user_data": np.int64(3)}]}
    world = carom.World.from_scene(scene, balls="more.csv", event_capacity=5)
    assert world.positions.tolist() == [[0, 0.1], [7.5, 0]] and world.settings.event_capacity == 5
    assert carom.World.from_scene(world.to_scene()).hash == world.hash


def test_another_encoding_is_read_once_it_is_named():
    Path("balls.csv").write_text("name,x,y\nШар,1,2\n", "cp1251")
    Path("scene.json").write_text('{"title": "Стол"}', "cp1251")
    with pytest.raises(carom.BadDataError, match=r'balls\.csv: line 2 is not UTF-8.*"encoding"'):
        carom.World.from_scene({}, balls="balls.csv")
    for world in (
        carom.World.load("scene.json", balls="balls.csv", encoding="cp1251"),
        carom.World.from_scene({"title": "Стол"}, balls="balls.csv", encoding="cp1251"),
    ):
        assert (world.info.title, world.to_scene()["balls"][0]["name"]) == ("Стол", "Шар")


def test_a_warning_of_the_loader_points_at_the_caller():
    with pytest.warns(carom.CaromWarning, match="overlap") as caught:
        carom.World.from_scene({"balls": [{"position": [0, 0], "radius": 1}] * 2})
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: carom.World.load("stge"), FileNotFoundError, 'did you mean "stage"'),
        (lambda: carom.builtin_scene("stge"), carom.NotFoundError, 'did you mean "stage"'),
        (lambda: carom.World.load("."), OSError, "directory"),
        (lambda: carom.World.load("stage\0.json"), ValueError, "null byte"),
        (lambda: carom.World.from_scene({"gravty": [0, 1]}), carom.BadDataError, 'did you mean "gravity"'),
        (lambda: carom.World.from_scene("{"), carom.BadDataError, "line 1"),
        (lambda: carom.World.from_scene({"balls": [{"radius": math.inf}]}), ValueError, "balls[0].radius must be fin"),
        (lambda: carom.World.from_scene({"title": {1}}), TypeError, "a scene cannot hold {1}"),
        (lambda: carom.World.from_snapshot(b""), carom.BadDataError, "snapshot"),
        (lambda: carom.World().picture(width=1e9), ValueError, "width must be from 16"),
        (lambda: carom.World().picture(view=((1, 1), (0, 0))), ValueError, "view must be a finite box"),
        (lambda: carom.World().picture().save("it.png"), ValueError, "saved as .svg"),
    ],
)
def test_bad_input_is_named(call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call()


def restored(world):
    other = world.copy()
    other.advance_by(1)
    other.restore(bytearray(world.snapshot()))
    return other


@pytest.mark.parametrize("make", [copy.copy, copy.deepcopy, lambda world: pickle.loads(pickle.dumps(world)), restored])
def test_a_copy_goes_on_as_the_original_does(make):
    world = carom.World.load("pit", event_mask="wall", event_capacity=10**6, simd=False)
    world.notes = ["mine"]
    world.advance_to(0.7)
    other = make(world)
    assert (other.settings, other.info, other.notes, other.event_count) == (world.settings, world.info, ["mine"], 0)
    world.advance_to(1.5)
    assert other.time == 0.7
    other.advance_to(1.5)
    assert other.hash == world.hash and other.stats.ticks > 0


def test_a_picture_keeps_names_as_text_and_leaves_the_events(pair):
    name, title = '<b id="x">&', "</text><script>alert(1)</script>"
    pair.set_ball("heavy", name=name)
    pair.info = carom.SceneInfo(title=title)
    pair.advance_to(1)
    for svg in (pair._repr_svg_(), pair.picture(width=700, labels=True, arrows=True).svg):
        root = ElementTree.fromstring(svg)
        assert {name, title} <= {element.text for element in root.iter()}
        assert set(re.findall(r"url\(#(.*?)\)", svg)) <= {element.get("id") for element in root.iter()}
        assert not any(element.tag.endswith(("script", "}b")) for element in root.iter())
    assert root.get("width") == "700" and pair.event_count == 1
    pair.picture().save("pair.svg")
    assert Path("pair.svg").read_text() == pair.picture().svg


def test_a_notebook_is_not_flooded():
    world = carom.World(bounds=((0, 0), (500, 500)))
    world.spawn(20_000)
    assert world._repr_svg_() is None and repr(world) == "<World: 20000 balls, 0 walls, time 0>"
