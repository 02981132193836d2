"""What a run computes and reports."""

import csv
import json
import math
import shlex
from pathlib import Path

import ase.io
import pytest

HEAD_ON = {
    "bounds": {"min": [0, 0], "max": [20, 10]},
    "balls": [
        {"name": "=cue", "position": [2, 5], "velocity": [2, 0], "radius": 1, "mass": 3},
        {"name": 'red, "one"', "position": [6, 5], "radius": 1, "mass": 3},
    ],
}
DROP = {
    "bounds": {"min": [0, 0], "max": [10, 10]},
    "gravity": [0, -10],
    "material": {"restitution": 0.5},
    "balls": [{"name": "a", "position": [5, 6], "radius": 1}],
}


def rows(name):
    with Path(name).open(newline="") as file:
        return list(csv.DictReader(file))


def lines(name):
    return [json.loads(line) for line in Path(name).read_text().splitlines()]


def test_the_summary_of_a_known_run(carom):
    summary = carom.summary(carom.scene(HEAD_ON), "--time", 10)
    assert len(summary.pop("hash")) == 16
    assert summary.pop("cpu_seconds") >= 0
    assert summary.pop("pressure") == pytest.approx(12 / 10 / 60)
    assert summary == {
        "time": 10,
        "balls": 2,
        "zones": 0,
        "attractors": 0,
        "tethers": 0,
        "ball_hits": 1,
        "wall_hits": 1,
        "pocketed": 0,
        "off_table": 0,
        "kinetic_energy": 6,
        "energy": 6,
        "momentum": [-6, 0],
        "max_overlap": 0,
        "at_rest": False,
        "stalls": 0,
        "jams": 0,
        "ticks": 0,
        "interrupted": False,
    }
    text = carom("run", "scene.json").stdout
    assert "scene.json: 2 balls, from 0 to 10 s" in text
    assert "1 between balls, 1 on walls" in text


def test_pressure_in_a_periodic_box_leaves_out_spin(carom):
    scene = {**HEAD_ON, "bounds": {**HEAD_ON["bounds"], "periodic": True}}
    scene["balls"] = [{**ball, "spin": 5} for ball in scene["balls"]]
    assert carom.summary(carom.scene(scene), "--time", 0)["pressure"] == pytest.approx(6 / 200)
    assert carom.summary("scene.json", "--time", 2)["pressure"] == pytest.approx((6 + 6 * 2 / 4) / 200)


def test_an_empty_scene_runs(carom):
    summary = carom.summary(carom.scene({"duration": 3}), "--out", "end.json")
    assert (summary["time"], summary["balls"], summary["pressure"], summary["at_rest"]) == (3, 0, 0, True)
    assert json.loads(Path("end.json").read_text())["balls"] == []


def test_no_option_changes_the_result(carom):
    whole = carom.summary("stage.json", "--time", 4)
    for words in ("--fps 144", "--fps 0.3", "--threads 2", "--events e.csv --trace t.xyz --fps 7", "--until-rest"):
        assert carom.summary("stage.json", "--time", 4, *words.split())["hash"] == whole["hash"]
    first = carom.summary("stage.json", "--time", 1.5, "--out", "half.carom")
    second = carom.summary("half.carom", "--time", 2.5)
    assert second["hash"] == whole["hash"]
    assert first["ball_hits"] + second["ball_hits"] == whole["ball_hits"]


def test_events_as_json_lines_and_csv(carom):
    carom("run", carom.scene(HEAD_ON), "--events", "e.jsonl")
    assert lines("e.jsonl") == [
        {
            "time": 1,
            "type": "ball",
            "a": 0,
            "a_name": "=cue",
            "b": 1,
            "b_name": 'red, "one"',
            "b_type": "ball",
            "point": [5, 5],
            "normal": [1, 0],
            "speed": 2,
            "impulse": 6,
            "friction_impulse": 0,
        },
        {
            "time": 7.5,
            "type": "wall",
            "a": 1,
            "a_name": 'red, "one"',
            "b": -3,
            "b_name": "bounds.right",
            "b_type": "wall",
            "point": [20, 5],
            "normal": [1, 0],
            "speed": 2,
            "impulse": 12,
            "friction_impulse": 0,
        },
    ]
    carom("run", "scene.json", "--events", "e.CSV", "--event-types", "ball")
    [hit] = rows("e.CSV")
    assert (hit["a_name"], hit["b_name"], hit["point_x"], hit["impulse"]) == ("'=cue", 'red, "one"', "5", "6")


def test_events_keep_the_names_of_balls_that_are_removed_later(carom):
    scene = {**HEAD_ON, "actions": [{"time": 1.5, "remove": "=cue"}]}
    carom("run", carom.scene(scene), "--time", 2, "--events", "e.csv", "--event-types", "all")
    hit, touch, action = rows("e.csv")
    assert hit["a_name"] == touch["a_name"] == "'=cue"
    assert (action["type"], action["a"], action["b"], action["friction_impulse"]) == ("action", "0", "", "")


def test_no_event_is_lost(carom):
    summary = carom.summary("stage.json", "--time", 1200, "--events", "e.csv")
    times = [float(line.partition(",")[0]) for line in Path("e.csv").read_text().splitlines()[1:]]
    assert len(times) == summary["ball_hits"] + summary["wall_hits"] > 65536
    assert times == sorted(times)


def test_a_trace_has_its_frames_at_absolute_times(carom):
    carom("run", carom.scene({**HEAD_ON, "time": 0.1}), "--time", 0.75, "--fps", 10, "--trace", "t.csv")
    cue = [row for row in rows("t.csv") if row["id"] == "0"]
    assert [float(row["time"]) for row in cue] == [0.1 + k / 10 for k in range(8)] + [0.1 + 0.75]
    assert [float(row["x"]) for row in cue] == pytest.approx([2 + 2 * (float(row["time"]) - 0.1) for row in cue])
    assert cue[0]["name"] == "'=cue"


def test_a_trace_as_extended_xyz(carom):
    carom("run", carom.scene(HEAD_ON), "--time", 1, "--fps", 2, "--trace", "t.xyz")
    text = Path("t.xyz").read_text().splitlines()
    assert text[::4] == ["2"] * 3
    assert dict(pair.split("=") for pair in shlex.split(text[5])) == {
        "Lattice": "20 0 0 0 10 0 0 0 2",
        "Origin": "0 0 -1",
        "Properties": "species:S:1:pos:R:3:velo:R:3:radius:R:1:mass:R:1:spin:R:1:id:I:1:masses:R:1:momenta:R:3",
        "Time": "0.5",
        "pbc": "F F F",
    }
    assert text[6] == "X 3 5 0 2 0 0 1 3 0 0 3 6 0 0"


def test_ase_reads_the_masses_and_velocities_of_a_trace(carom):
    carom("run", "stage.json", "--time", 1, "--fps", 2, "--trace", "t.xyz", "--out", "end.json")
    balls = json.loads(Path("end.json").read_text())["balls"]
    frames = ase.io.read("t.xyz", ":")
    assert [frame.info["Time"] for frame in frames] == [0, 0.5, 1]
    assert frames[-1].get_masses().tolist() == [ball["mass"] for ball in balls]
    assert frames[-1].get_positions().tolist() == [[*ball["position"], 0] for ball in balls]
    velocities = [part for ball in balls for part in (*ball["velocity"], 0)]
    assert frames[-1].get_velocities().ravel().tolist() == pytest.approx(velocities, rel=1e-15)
    assert frames[-1].get_kinetic_energy() == pytest.approx(carom.summary("end.json", "--time", 0)["kinetic_energy"])


def test_a_trace_is_a_table_of_balls_only_if_it_has_one_frame(carom):
    empty = carom.scene({})
    start = carom.summary("stage.json", "--time", 0, "--trace", "one.csv")
    assert carom.summary(empty, "--balls", "one.csv", "--time", 0)["kinetic_energy"] == start["kinetic_energy"]
    carom("run", "stage.json", "--time", 1, "--fps", 2, "--trace", "three.csv")
    assert "line 52: time changes from 0 to 0.5" in carom("run", empty, "--balls", "three.csv", status=1).stderr


def test_a_table_adds_to_a_snapshot(carom):
    carom("run", carom.scene(HEAD_ON), "--time", 0, "--out", "start.carom")
    Path("more.csv").write_text("X\tY\r\n15,5\t2\r\n", encoding="utf-16")
    carom("run", "start.carom", "--balls", "more.csv", "--encoding", "utf-16", "--time", 0, "--out", "end.json")
    assert json.loads(Path("end.json").read_text())["balls"][2]["position"] == [15.5, 2]


def test_until_rest_stops_at_the_same_time_however_sliced(carom):
    summary = carom.summary(carom.scene(DROP), "--until-rest")
    assert summary["at_rest"]
    assert 2 < summary["time"] < 6
    assert carom.summary("scene.json", "--until-rest", "--fps", 7)["hash"] == summary["hash"]
    assert carom.summary("scene.json", "--until-rest", "--time", 0.5)["time"] == 0.5


def test_until_rest_waits_for_the_last_action(carom):
    carom.scene({**DROP, "actions": [{"time": 2000, "set": "a", "velocity": [0, 5]}]})
    assert 2001 < carom.summary("scene.json", "--until-rest", "--fps", 1)["time"] < 2006
    assert carom.summary("scene.json", "--until-rest", "--time", 2000)["time"] < 6


def test_until_rest_gives_up_aloud(carom):
    done = carom("run", carom.scene(HEAD_ON), "--until-rest", "--json")
    assert "still not at rest after 1000 s" in done.stderr
    assert json.loads(done.stdout)["time"] == 1000


def test_an_action_at_the_end_is_saved_and_not_fired(carom):
    carom.scene({**HEAD_ON, "actions": [{"time": 0, "set": 1, "mass": 2}, {"time": 0.5, "remove": "=cue"}]})
    assert carom.summary("scene.json", "--time", 0.5, "--out", "scene.json")["balls"] == 2
    assert json.loads(Path("scene.json").read_text())["actions"] == [{"time": 0.5, "remove": "=cue"}]
    assert carom.summary("scene.json", "--time", 0.5)["balls"] == 1


def test_overlaps_and_jams_are_warned_of(carom):
    twins = {"balls": [{"position": [0, 0], "radius": 1}] * 2}
    assert "balls[0], balls[1]" in carom("run", carom.scene(twins), "--out", "end.json").stderr
    a, b = json.loads(Path("end.json").read_text())["balls"]
    assert math.dist(a["position"], b["position"]) > 2 - 1e-9
    press = {**DROP, "walls": [{"type": "segment", "from": [1, 9], "to": [9, 9], "velocity": [0, -1]}]}
    assert "1 jam: a moving wall paused" in carom("run", carom.scene(press), "--time", 12).stderr


def test_each_pinball_event_has_its_own_fields(carom):
    parts = [
        {"name": "spinner", "type": "spinner", "from": [-0.02, 0.1], "to": [0.02, 0.1]},
        {"name": "target", "type": "drop_target", "from": [0.18, 0.1], "to": [0.22, 0.1]},
        {"name": "hole", "type": "kicker", "center": [0.4, 0.1], "delay": 0.1, "speed": 2},
    ]
    scene = {
        "playfield": {},
        "flippers": [{"name": "left", "pivot": [1, 1], "rest_deg": -31, "up_deg": 20}],
        "parts": parts,
        "balls": [{"position": [x, 0], "velocity": [0, 2], "radius": 0.0135, "mass": 0.08} for x in (0, 0.2, 0.4)],
        "actions": [{"time": 0, "press": "left"}, {"time": 0.9, "nudge": [3, 0]}],
    }
    carom("run", carom.scene(scene), "--time", 1, "--events", "events.jsonl")
    events = {event["type"]: event for event in map(json.loads, Path("events.jsonl").read_text().splitlines())}
    of_part = {"time", "type", "b", "b_name", "b_type", "point", "speed"}
    assert set(events["tilt"]) == {"time", "type"}
    assert set(events["stop"]) == set(events["turn"]) == of_part
    assert set(events["catch"]) == of_part | {"a"}
    assert set(events["kick"]) == set(events["drop"]) == set(events["swing"]) == of_part | {"a", "normal", "impulse"}
    assert (events["kick"]["b_name"], events["kick"]["impulse"]) == ("hole", pytest.approx(0.16))
