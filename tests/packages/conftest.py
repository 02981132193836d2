import json
import os
import subprocess
from pathlib import Path

import pytest

SCENE = {
    "bounds": {"min": [0, 0], "max": [60, 60]},
    "gravity": [0, -9],
    "material": {"restitution": 0.7, "friction": 0.2},
    "spawn": [{"count": 100, "radius": [1, 2], "speed": 9}],
}


def call(*command, fails=False, **environment):
    """Runs a program as a user would, with nothing in its environment that leads to the checkout."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("CAROM", "PYTHONPATH", "MAKE"))}
    environment = kept | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    assert (done.returncode != 0) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr if fails else done.stdout


@pytest.fixture
def run():
    return call


@pytest.fixture
def package():
    def find(pattern):
        (path,) = Path(os.environ["CAROM_BUILD"], "packages").glob(pattern)
        return path

    return find


@pytest.fixture
def expected_hash(tmp_path, monkeypatch):
    """Of scene.json, in an otherwise empty working folder, after 3 s."""
    monkeypatch.chdir(tmp_path)
    Path("scene.json").write_text(json.dumps(SCENE))
    return json.loads(call(os.environ["CAROM"], "run", "scene.json", "--time", 3, "--json"))["hash"]
