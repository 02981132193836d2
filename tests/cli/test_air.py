"""Balls off the cloth in scenes, tables of balls, traces, event logs and the results of shots."""

import csv
import json
import math
import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

SAMPLE = Path(__file__).parents[1] / "release/samples/jumps-1.json"
DROP = {"table": {"preset": "pool-9ft"}, "balls": [{"name": "cue", "position": [0.6, 0.5], "height": 0.1}]}
FLAT = {"table": {"preset": "pool-9ft", "jumps": False}, "balls": [{"name": "cue", "position": [0.6, 0.5]}]}


def carom(*words: str | Path, scene: object = None) -> subprocess.CompletedProcess[str]:
    command = [os.environ["CAROM"], *map(str, words)]
    return subprocess.run(command, input=json.dumps(scene), capture_output=True, text=True, check=False)


def rows_of(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(text.splitlines()))


def test_a_trace_has_heights_only_where_the_table_jumps(tmp_path: Path) -> None:
    last = rows_of(carom("run", "-", "--time", "0.1", "--trace", "-", scene=DROP).stdout)[-1]
    expected = pytest.approx([0.1 - 9.81 * 0.01 / 2, -0.981])
    assert [float(last["height"]), float(last["vertical_speed"])] == expected
    carom("run", "-", "--time", "0.1", "--trace", tmp_path / "drop.xyz", scene=DROP)
    words = (tmp_path / "drop.xyz").read_text().splitlines()[-1].split()
    assert [float(words[3]), float(words[6])] == expected
    assert list(rows_of(carom("run", "-", "--time", "0", "--trace", "-", scene=FLAT).stdout)[0])[-1] == "mass"


def test_the_log_and_the_summary_have_landings_and_balls_that_leave() -> None:
    land = json.loads(carom("run", "-", "--time", "0.2", "--events", "-", scene=DROP).stdout)
    speed = math.sqrt(2 * 9.81 * 0.1)
    assert land.keys() == {"time", "type", "a", "a_name", "point", "speed", "impulse"}
    assert land["type"] == "land"
    assert [land["time"], land["speed"], land["impulse"]] == pytest.approx(
        [speed / 9.81, speed, 1.6 * speed * 0.170097]
    )

    gone = json.loads(carom("run", SAMPLE, "--time", "1", "--events", "-", "--event-types", "off_table").stdout)
    assert (gone["type"], gone["a_name"], gone["speed"]) == ("off_table", "leaving", 2)
    summary = json.loads(carom("run", SAMPLE, "--time", "1", "--json").stdout)
    assert (summary["off_table"], summary["pocketed"]) == (1, 0)
    assert "off table 1 ball\n" in carom("run", SAMPLE, "--time", "1").stdout


def test_balls_above_a_rail_and_a_ball_are_saved_and_loaded_unchanged() -> None:
    first = carom("run", SAMPLE, "--time", "0", "--out", "-")
    saved: dict[str, Any] = json.loads(first.stdout)
    given = json.loads(SAMPLE.read_text())
    assert all(ours.items() <= theirs.items() for ours, theirs in zip(given["balls"], saved["balls"], strict=True))
    second = carom("run", "-", "--time", "0", "--out", "-", scene=saved)
    assert json.loads(second.stdout) == saved
    assert "warning" not in first.stderr + second.stderr


def test_a_snapshot_in_mid_air_goes_on_with_its_actions(tmp_path: Path) -> None:
    carom("run", SAMPLE, "--time", "0.1875", "--out", tmp_path / "half.carom")
    rest = json.loads(carom("run", tmp_path / "half.carom", "--time", "1.8125", "--json").stdout)
    assert rest["hash"] == json.loads(carom("run", SAMPLE, "--time", "2", "--json").stdout)["hash"]


def test_a_height_needs_a_table_that_jumps() -> None:
    done = carom("run", "-", scene={**DROP, "table": FLAT["table"]})
    assert done.returncode == 1
    assert "balls[0].height must be 0" in done.stderr


def test_a_table_of_balls_gives_heights_in_any_unit_where_they_count(tmp_path: Path) -> None:
    path = tmp_path / "balls.csv"
    path.write_text("x,y,Height (mm),Vertical speed (cm/s)\n0.3,0.3,125,-50\n")
    ball = json.loads(carom("run", "-", "--balls", path, "--time", "0", "--out", "-", scene=DROP).stdout)["balls"][-1]
    assert (ball["height"], ball["vertical_speed"]) == (0.125, -0.5)
    flat = carom("run", "-", "--balls", path, "--time", "0", "--out", "-", scene=FLAT)
    assert "height" not in json.loads(flat.stdout)["balls"][-1]
    assert "ignoring height" in flat.stderr


def test_shots_tell_a_ball_that_left_the_table_from_a_pocketed_one(tmp_path: Path) -> None:
    shots, results = tmp_path / "shots.csv", tmp_path / "results.csv"
    shots.write_text("speed,aim_deg,elevation_deg\n9,0,35\n0.1,0,0\n")
    summary = json.loads(carom("shots", "pool", shots, "--out", results, "--json").stdout)
    assert (summary["off_table"], summary["scratches"], summary["pots"]) == (1, 1, 0)
    columns = ("off_table", "pocketed", "pocketed_balls", "cue_pocket")
    assert [[row[name] for name in columns] for row in rows_of(results.read_text())] == [
        ["1", "0", "", "off_table"],
        ["0", "0", "", ""],
    ]
    carom("shots", "-", shots, "--out", results, scene=FLAT)
    assert "off_table" not in results.read_text()
