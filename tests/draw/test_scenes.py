"""The built-in scenes do what their descriptions say."""

import json
import math
import os
import subprocess

import pytest


@pytest.fixture
def run(tmp_path):
    def final_state(scene, *options):
        command = [os.environ["CAROM"], "run", scene, "--json", "--out", tmp_path / "end.json", *map(str, options)]
        summary = json.loads(subprocess.check_output(command))
        return summary, json.loads((tmp_path / "end.json").read_text())

    return final_state


def test_pi_has_counted_its_digits_by_the_end_and_is_still_in_view(run):
    summary, end = run("pi")
    assert summary["ball_hits"] + summary["wall_hits"] == 3141
    assert all(ball["position"][0] + ball["radius"] < end["view"]["max"][0] for ball in end["balls"])


@pytest.mark.parametrize("swings", [0.5, 100.5, 101])
def test_as_many_balls_swing_out_of_each_cradle_as_struck_it(run, swings):
    # The period of a pendulum that swings out as far as acos(0.8), by the arithmetic-geometric mean.
    high, low = 1.0, math.cos(math.acos(0.8) / 2)
    for _ in range(5):
        high, low = (high + low) / 2, math.sqrt(high * low)
    _, end = run("cradle", "--time", swings * 2 * math.pi * math.sqrt(25 / 250) / high)
    aside = [ball["position"][0] - rope["anchor"][0] for ball, rope in zip(end["balls"], end["tethers"], strict=True)]
    wanted = [0, 0, 0, 0, 15, 0, 0, 0, 15, 15] if swings % 1 else [-15, 0, 0, 0, 0, -15, -15, 0, 0, 0]
    assert aside == pytest.approx(wanted, abs=0.03)


def test_planets_and_comets_keep_their_orbits(run):
    _, end = run("orbits", "--time", 120)
    energies = [math.hypot(*ball["velocity"]) ** 2 / 2 - 200 / math.hypot(*ball["position"]) for ball in end["balls"]]
    assert [-100 / energy for energy in energies] == pytest.approx([2.2, 3.6, 5.2, 6.8, 8.6, 6.8, 6], rel=0.01)


def test_the_pendulums_go_on_once_the_rope_is_cut(run):
    summary, end = run("pendulums")
    assert summary["tethers"] == 9
    assert math.dist(end["balls"][-1]["position"], (4.6, 3.6)) == pytest.approx(2.1, abs=1e-3)


def test_each_marble_comes_round_in_every_minute_of_ten(run, tmp_path):
    run("marble-run", "--time", 600, "--events", tmp_path / "events.jsonl")
    laps = [json.loads(line) for line in (tmp_path / "events.jsonl").read_text().splitlines() if '"portal"' in line]
    assert len({(lap["a"], lap["time"] // 60) for lap in laps}) == 20 * 10


def test_the_spinner_keeps_turning_and_keeps_its_balls(run):
    summary, end = run("spinner", "--time", 60)
    assert [wall["spin"] for wall in end["walls"]] == [0.8, -2]
    assert all(sum(side**2 for side in ball["position"]) < 2.4**2 for ball in end["balls"])
    assert summary["kinetic_energy"] > 10


def test_the_hourglass_drains_and_turns_over_with_its_grains(run):
    _, end = run("hourglass", "--time", 16.2)
    heights = [ball["position"][1] for ball in end["balls"]]
    assert sum(height > 0 for height in heights) > 0.95 * len(heights)
    assert all(abs(ball["position"][0]) < 26 and abs(ball["position"][1]) < 52 for ball in end["balls"])
