"""carom shots, and what carom run says of pockets."""

import csv
import json
import os
import random
import signal
import subprocess
from pathlib import Path

import pytest

# The red lies on the line from the cue ball to the pocket at the origin.
BALLS = [{"name": "cue", "position": [0.5, 0.5]}, {"name": "=red", "position": [0.25, 0.25]}, {"position": [1, 2]}]
POSITION = {"table": {"preset": "pool-9ft"}, "balls": BALLS}


def rows_of(path):
    with Path(path).open(newline="") as file:
        return list(csv.DictReader(file))


def write_random_shots(count):
    rng = random.Random(1)
    shots = [(rng.uniform(1, 5), rng.uniform(0, 360), rng.uniform(-0.3, 0.3)) for _ in range(count)]
    Path("shots.csv").write_text("speed,aim_deg,side\n" + "".join("{:.4f},{:.4f},{:.4f}\n".format(*s) for s in shots))


def test_a_pot_a_scratch_and_a_miss(carom):
    Path("shots.csv").write_text("speed,aim_deg,top\n1.5,225,-0.4\n1.5,225,0.4\n0.5,0,0\n")
    summary = json.loads(carom("shots", carom.scene(POSITION), "shots.csv", "--out", "out.csv", "--json").stdout)
    assert [summary[key] for key in ("shots", "pots", "scratches", "misses", "cut_off")] == [3, 1, 1, 1, 0]
    assert summary["cpu_seconds"] > 0 < summary["wall_seconds"]
    pot, scratch, miss = rows_of("out.csv")
    assert (pot["shot"], pot["speed"], pot["aim_deg"], pot["top"]) == ("1", "1.5", "225", "-0.4")
    assert (pot["first_ball"], pot["pocketed_balls"], pot["cue_pocket"]) == ("'=red", "'=red", "")
    assert pot["'=red_pocket"] == scratch["cue_pocket"] == "bottom left pocket"
    assert (scratch["pocketed"], scratch["pocketed_balls"]) == ("2", "cue|=red")
    assert (miss["first_ball"], miss["cushions"], miss["ball_2_x"], miss["at_rest"]) == ("", "1", "1", "true")


def test_no_two_balls_share_a_column(carom):
    names = ["cue", None, "ball_1", "ball_1_", "=a", "'=a", "a\n", "a\\n", "a\\\n", "a\\b"]
    balls = [{"name": name, "position": [0.5, 0.2 + index / 10]} for index, name in enumerate(names)]
    Path("shots.csv").write_text("speed,aim_deg\n1,90\n")
    carom("shots", carom.scene({**POSITION, "balls": balls}), "shots.csv", "--out", "out.csv")
    (row,) = rows_of("out.csv")
    labels = ["cue", "ball_1__", "ball_1", "ball_1_", "'=a", "''=a", r"a\n", r"a\\n", r"a\\\n", r"a\b"]
    assert [key.removesuffix("_x") for key in row if key.endswith("_x")] == labels
    assert row["first_ball"] == "ball_1__"


def test_each_row_is_what_a_run_gives(carom):
    write_random_shots(8)
    carom("shots", carom.scene(POSITION), "shots.csv", "--out", "out.csv")
    for row in rows_of("out.csv"):
        strike = {"time": 0, "strike": "cue", **{key: float(row[key]) for key in ("speed", "aim_deg", "side")}}
        summary = carom.summary(carom.scene({**POSITION, "actions": [strike]}), "--until-rest", "--out", "end.json")
        assert all(summary[key] == int(row[key]) for key in ("ball_hits", "wall_hits", "pocketed"))
        for ball in json.loads(Path("end.json").read_text())["balls"]:
            name = ball.get("name", "ball_2").replace("=", "'=")
            assert ball["position"] == [float(row[f"{name}_x"]), float(row[f"{name}_y"])]


def test_threads_and_pipes_change_nothing(carom):
    write_random_shots(300)
    scene = carom.scene({"table": {"preset": "pool-7ft"}, "rack": {"game": "9-ball"}})
    carom("shots", scene, "shots.csv", "--threads", 1, "--out", "one.csv")
    piped = carom("shots", scene, "-", "--threads", 3, "--out", "-", input=Path("shots.csv").read_text())
    assert piped.stdout == Path("one.csv").read_text()
    assert "300 shots" in piped.stderr
    assert [row["shot"] for row in rows_of("one.csv")] == [str(number) for number in range(1, 301)]


def test_another_ball_and_a_time_limit(carom):
    Path("shots.csv").write_text("speed,aim_deg\n1,90\n")
    done = carom("shots", carom.scene(POSITION), "shots.csv", "--ball", "=red", "--time", 0.1, "--out", "out.csv")
    assert "1 shot was not at rest after 0.1 s" in done.stderr
    (row,) = rows_of("out.csv")
    assert (row["at_rest"], row["duration"], row["cue_y"]) == ("false", "0.1", "0.5")
    assert float(row["'=red_y"]) > 0.3


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("scene.json", 2, "SHOTS is missing"),
        ("scene.json shots.csv out.csv", 2, "unexpected 'out.csv' after 'shots.csv'"),
        ("scene.json shots.csv --out ./shots.csv", 2, "would overwrite the table of shots"),
        ("scene.json shots.csv --out scene.json", 2, "must end in .csv"),
        ("- -", 2, "cannot both be standard input"),
        ("stage.json shots.csv --out out.csv", 1, 'stage.json: the scene has no "table"'),
        ("scene.json shots.csv --out out.csv --ball white", 1, 'no ball is named "white"'),
        ("scene.json absent.csv --out out.csv", 1, "absent.csv: cannot read"),
        ("scene.json bad.csv --out out.csv", 1, "bad.csv: line 102: speed must"),
        ("scene.json shots.csv --out /dev/full", 1, "/dev/full: cannot write"),
    ],
)
def test_a_failure_says_why_and_keeps_the_earlier_results(carom, words, status, message):
    carom.scene(POSITION)
    write_random_shots(100)
    Path("bad.csv").write_text(Path("shots.csv").read_text() + "-1,0,0\n")
    Path("out.csv").write_text("earlier")
    assert message in carom("shots", *words.split(), status=status).stderr
    assert Path("out.csv").read_text() == "earlier"
    assert len(os.listdir()) == 5


def test_an_interrupt_keeps_the_rows_so_far(carom):
    Path("shots.csv").write_text("speed,aim_deg\n" + "7,90\n" * 200_000)
    scene = carom.scene({"table": {"preset": "pool-9ft"}, "rack": {}})
    words = [carom.program, "shots", scene, "shots.csv", "--threads", "1", "--out", "out.csv", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        carom.wait_for_output(process)
        process.send_signal(signal.SIGINT)
        summary = json.loads(process.communicate(timeout=60)[0])
    assert (process.returncode, summary["interrupted"]) == (130, True)
    assert 0 < summary["shots"] == len(rows_of("out.csv")) < 200_000


def test_a_run_names_the_balls_that_it_pockets(carom):
    strike = {"time": 0, "strike": "cue", "speed": 1.5, "aim_deg": 225, "top": 0.4}
    scene = carom.scene({**POSITION, "actions": [strike]})
    assert "pocketed  2 balls" in carom("run", scene, "--events", "events.jsonl").stdout
    events = [json.loads(line) for line in Path("events.jsonl").read_text().splitlines()]
    assert (events[0]["a_name"], events[0]["b_name"]) == ("cue", "=red")
    pockets = [event for event in events if event["type"] == "pocket"]
    assert [(event["a_name"], event["b_name"]) for event in pockets] == [
        (name, "bottom left pocket") for name in ("=red", "cue")
    ]
    carom("run", scene, "--events", "events.csv")
    rows = [row for row in rows_of("events.csv") if row["type"] == "pocket"]
    assert [float(row["speed"]) for row in rows] == [event["speed"] for event in pockets]
    assert all(event["speed"] > 0 for event in pockets)
