"""The benchmark gives every engine the same scene, and measures what it says. Nothing here is timed."""

import argparse
import array
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import engines
import matches
import measures
import rollback
import scenes

BUILD = Path(os.environ["CAROM_BUILD"])
INSTALLED = engines.installed(BUILD)


@pytest.mark.parametrize("name", INSTALLED)
def test_an_engine_gets_the_masses_and_the_restitution(name):
    balls = [scenes.Ball(8, 5, vx=2, mass=3), scenes.Ball(11, 5)]
    result = engines.run(INSTALLED[name], scenes.Scene(20, 10, 0.5, 0, balls), steps=90)
    assert [ball.vx for ball in result.balls] == pytest.approx([1.25, 2.25], abs=0.01)


@pytest.mark.parametrize("name", INSTALLED)
def test_an_engine_gets_gravity_the_floor_and_the_walls(name):
    balls = [scenes.Ball(2, 3), scenes.Ball(6, 3), scenes.Ball(12, 3)]
    walls = [scenes.Wall(5, 1, 7, 1), scenes.Wall(11.2, 1, 11.2, 1, 0.5), scenes.Wall(12.8, 1, 12.8, 1, 0.5)]
    result = engines.run(INSTALLED[name], scenes.Scene(20, 10, 0, 0.3, balls, -10, walls), steps=180)
    assert [ball.y for ball in result.balls] == pytest.approx([0.5, 1.5, 1.6], abs=0.02)


@pytest.mark.parametrize("name", INSTALLED)
def test_an_engine_reads_a_scene_larger_than_a_pipe_holds(name):
    assert len(engines.run(INSTALLED[name], scenes.gas(5000), steps=1).balls) == 5000


@pytest.mark.parametrize("name", INSTALLED)
def test_an_engine_lets_a_ball_at_rest_sleep(name):
    scene = scenes.Scene(20, 100, 0, 0.3, [scenes.Ball(2, 0.5), scenes.Ball(6, 99)], -10)
    assert engines.run(INSTALLED[name], scene, steps=180).asleep == 1  # the other is still falling


def test_overlap_is_a_share_of_the_smaller_radius():
    frames = [[(0, 0, 20), (-20.4, 0, 0.5), (30, 0, 0.5), (30.99, 0, 0.5)], [(0, 3 * i, 1) for i in range(4)]]
    numbers = array.array("d", [number for frame in frames for disc in frame for number in disc])
    depths = subprocess.check_output([BUILD / "bench/bench-overlap", "4"], input=numbers.tobytes())
    assert json.loads(depths) == pytest.approx([0.2, 0])


@pytest.mark.parametrize("name", INSTALLED)
def test_an_overlap_is_seen_after_every_step(name):
    """Two balls meet within a step. The peers find them 0.1 into each other, and carom parts them on time."""
    balls = [scenes.Ball(8, 5, vx=12), scenes.Ball(10.1, 5)]
    depths = measures.overlaps(INSTALLED[name], scenes.Scene(40, 10, 1, 0, balls), 30, BUILD)
    assert len(depths) == 30 and depths[0] == depths[-1] == 0
    assert max(depths) == pytest.approx(0 if "carom" in name else 0.2, abs=1e-4)


def test_the_report_compares_simd_with_portable_code():
    command = [sys.executable, Path(scenes.__file__).with_name("run.py"), "--build", BUILD, "--seconds", "0.1"]
    report = subprocess.run([*command, "--repeats", "1", "gas-1k"], check=True, capture_output=True, text=True).stdout
    assert "the same hash" in report and "final overlap | deepest overlap" in report
    assert all(f"| {name} " in report for name in INSTALLED)


def test_the_report_rates_the_computer_player_at_each_game(monkeypatch, capsys):
    call = engines.call
    monkeypatch.setattr(engines, "call", lambda command: call([*command, "--budget", "20"]))
    assert matches.measure_strength(argparse.Namespace(build=BUILD, seconds=0.1))
    report = capsys.readouterr().out
    assert report.count("breaks and runs") == 2 and "mean break" in report and "average" in report


def test_the_report_times_shots_clones_pinball_and_threads():
    command = [sys.executable, Path(scenes.__file__).with_name("run.py"), "--build", BUILD, "--seconds", "0.1"]
    jobs = ["--repeats", "1", "pool-break", "clone", "pinball", "lighthouse", "threads"]
    report = subprocess.run([*command, *jobs], check=True, capture_output=True, text=True).stdout
    assert "pool-break: 2,000 shots" in report
    assert "One thread and two ended with the same hash" in report
    assert "clone and destroy" in report
    assert report.count("times real time") == 2
    assert "slowest frame" in report


@pytest.mark.skipif(not rollback.is_installed(), reason="the npm packages are not built")
@pytest.mark.parametrize("name", rollback.PACKAGES)
def test_the_pile_that_is_rolled_back_has_landed_and_is_awake(name):
    result = rollback.run(name, "one", steps=1)
    assert result.asleep == 0 and measures.escaped(rollback.SCENE, result.balls) == 0
    # Packed as closely as discs can be, they would lie 11 deep.
    assert 5.4 < sum(ball.y for ball in result.balls) / len(result.balls) < 7.5


def test_every_growth_job_runs():
    program = str(BUILD / "bench/bench-growth")
    jobs = engines.call([program])
    assert len(jobs) > 10
    assert all(engines.call([program, job, "40"])["cpu_seconds"] >= 0 for job in jobs)
