import json
import os
import subprocess

import pytest

import carom


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def summary():
    """What `carom run --json` prints."""

    def run(*words):
        command = [os.environ["CAROM"], "run", *map(str, words), "--json"]
        return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)

    return run


@pytest.fixture
def gas():
    world = carom.World(bounds=((0, 0), (100, 100)))
    world.spawn(200, radius=(1, 2), mass=(1, 3), speed=(5, 30), seed=1)
    return world


@pytest.fixture
def pair():
    """They meet at 0.75 s at (4, 0), and part with the speeds 2 and 6."""
    world = carom.World()
    world.add_ball(name="heavy", mass=3, velocity=(4, 0))
    world.add_ball(name="light", position=(5, 0))
    return world


@pytest.fixture
def pool():
    world = carom.World()
    world.set_table("pool-7ft")
    world.add_rails()
    world.rack("9-ball", seed=1)
    return world
