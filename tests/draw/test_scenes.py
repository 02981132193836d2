"""The built-in scenes do what their descriptions say."""

import json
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


@pytest.mark.parametrize("seconds", [0.5, 600.4])
def test_as_many_balls_move_in_each_row_of_the_cradle_as_struck_it(run, seconds):
    _, end = run("cradle", "--time", seconds)
    speeds = [round(abs(ball.get("velocity", [0])[0]), 6) for ball in end["balls"]]
    assert [sorted(speeds[5 * row : 5 * row + 5]) for row in range(3)] == [[0] * (5 - n) + [320] * n for n in (1, 2, 3)]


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
