"""Runs the command named by $CAROM in an empty folder."""

import contextlib
import json
import os
import subprocess
import time
from pathlib import Path

import pytest

STAGE = {
    "bounds": {"min": [0, 0], "max": [500, 400]},
    "spawn": [{"count": 50, "radius": [8, 15], "mass": [1, 5], "speed": [30, 170], "seed": 1}],
}


class Carom:
    def __init__(self):
        self.program = str(Path(os.environ["CAROM"]).resolve())

    def __call__(self, *words, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([self.program, *map(str, words)], text=True, timeout=120, check=False, **options)
        assert done.returncode == status, done.stderr
        return done

    def scene(self, content, name="scene.json"):
        Path(name).write_text(json.dumps(content))
        return name

    def wait_for_output(self, process, files=1):
        """Waits until it has written to this many files, which have no names as yet."""
        begun = 0
        while process.poll() is None and begun < files:
            time.sleep(0.01)
            with contextlib.suppress(FileNotFoundError):
                opened = [path.stat() for path in Path(f"/proc/{process.pid}/fd").iterdir() if int(path.name) > 2]
                begun = sum(file.st_nlink == 0 and file.st_size > 0 for file in opened)

    def summary(self, *words):
        return json.loads(self("run", *words, "--json").stdout, parse_constant=pytest.fail)


@pytest.fixture
def carom(tmp_path, monkeypatch):
    """The folder starts with one scene in it, stage.json."""
    command = Carom()
    monkeypatch.chdir(tmp_path)
    command.scene(STAGE, "stage.json")
    return command
