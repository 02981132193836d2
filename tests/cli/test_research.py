"""GSD traces, which the gsd package reads, and the options --stress and --pack."""

import math
import os
from pathlib import Path

import gsd.hoomd
import numpy as np
import pytest
from numpy.testing import assert_allclose

BOX = {"min": [2, -4], "max": [22, 8], "periodic": True}
GAS = {"bounds": BOX, "spawn": [{"count": 90, "radius": [0.4, 0.6], "mass": [1, 2], "temperature": 3}]}


def frames_of(path):
    with gsd.hoomd.open(path, "rb") as trace:
        return list(trace)


def test_a_gsd_trace_has_what_a_csv_trace_has_and_the_images(carom):
    words = (carom.scene(GAS), "--time", 20, "--fps", 10, "--trace")
    assert carom.summary(*words, "gas.gsd")["hash"] == carom.summary(*words, "gas.csv")["hash"]
    table = np.genfromtxt("gas.csv", delimiter=",", skip_header=1).reshape(201, 90, 10)
    frames, size = frames_of("gas.gsd"), np.array([20, 12])
    followed = table[0, :, 3:5] - (12, 2)
    for step, (frame, rows) in enumerate(zip(frames, table, strict=True)):
        frame.validate()
        balls, box = frame.particles, frame.configuration
        assert (box.step, box.dimensions, list(box.box), balls.N) == (step, 2, [20, 12, 0, 0, 0, 0], 90)
        assert frame.log["time"] == rows[0, 0] and list(frame.log["particles/id"]) == list(rows[:, 1])
        assert_allclose(balls.position, np.pad(rows[:, 3:5] - (12, 2), ((0, 0), (0, 1))), atol=2e-6)
        assert_allclose(balls.velocity, np.pad(rows[:, 5:7], ((0, 0), (0, 1))), rtol=1e-7)
        assert_allclose(np.column_stack([balls.diameter / 2, balls.mass]), rows[:, 8:], rtol=1e-7)
        followed += (balls.position[:, :2] - followed + size / 2) % size - size / 2
        assert_allclose(balls.position[:, :2] + balls.image[:, :2] * size, followed, atol=1e-5)
    assert np.any(frames[-1].particles.image)


def test_a_gsd_trace_of_balls_that_come_and_go_on_an_open_plane(carom):
    late = {"position": [30, -2], "radius": 2}
    actions = [{"time": 0.5, "add": late}, {"time": 1.5, "remove": 0}, {"time": 2.5, "add": late}]
    carom("run", carom.scene({"actions": actions}), "--time", 3, "--fps", 1, "--trace", "open.gsd")
    frames = frames_of("open.gsd")
    assert [frame.particles.N for frame in frames] == [0, 1, 0, 1]
    assert frames[3].particles.position.tolist() == [[30, -2, 0]] and frames[3].configuration.box[0] == 64


def test_a_ball_on_the_far_edge_stays_inside_the_box(carom):
    scene = {"bounds": BOX, "balls": [{"position": [22 - 1e-12, -4], "radius": 1}]}
    carom("run", carom.scene(scene), "--time", 0, "--trace", "edge.gsd")
    x, y, _ = frames_of("edge.gsd")[0].particles.position[0]
    assert 9.9999 < x < 10 and y == -6


def test_a_gsd_trace_cannot_go_down_a_pipe(carom):
    os.mkfifo("pipe.gsd")
    reader = os.open("pipe.gsd", os.O_RDONLY | os.O_NONBLOCK)
    assert "needs a regular file" in carom("run", "stage.json", "--trace", "pipe.gsd", status=1).stderr
    os.close(reader)


def test_the_stress_of_a_gas_is_its_pressure_all_round(carom):
    summary = carom.summary(carom.scene(GAS), "--time", 500, "--stress")
    assert np.trace(summary["stress"]) / 2 == pytest.approx(summary["pressure"], rel=1e-10)
    assert_allclose(summary["stress"], summary["pressure"] * np.eye(2), atol=0.03 * summary["pressure"])
    assert "stress    xx" in carom("run", "stage.json", "--stress").stdout
    assert "needs bounds" in carom("run", carom.scene({}), "--stress", status=1).stderr


def test_a_packing_is_saved_and_opens_as_it_is(carom):
    summary = carom.summary(carom.scene(GAS), "--pack", "--out", "packed.json", "--trace", "packed.gsd")
    (frame,) = frames_of("packed.gsd")
    fraction = math.pi / 4 * np.sum(frame.particles.diameter**2) / 240
    assert summary["packing"]["area_fraction"] == pytest.approx(fraction) and 0.82 < fraction < 0.87
    assert (summary["time"], summary["max_overlap"], summary["at_rest"]) == (0, 0, True)
    assert carom.summary("packed.json", "--time", 0)["hash"] == summary["hash"]
    assert carom("run", "packed.json").stderr == ""
    assert "no walls" in carom("run", "galton", "--pack", "--trace", "no.csv", "--checkpoint", "no", status=1).stderr
    assert not list(Path().glob("no*"))
