"""Balls off the cloth."""

import math

import pytest
from pytest import approx

import carom
from carom import EventType


def pool() -> carom.World:
    world = carom.World()
    world.set_table("pool-9ft", slate_restitution=0.5)
    world.add_rails()
    world.add_ball(name="cue", position=(0.6, 0.5))
    return world


def test_a_dropped_ball_lands_as_predicted():
    world = pool()
    world.heights = 0.1
    speed = math.sqrt(2 * 9.81 * 0.1)
    path = world.predict("cue", duration=0.2)
    assert path.end == "duration"
    assert path.points[:2][["event", "height", "vertical_speed"]].tolist() == [
        (0, 0.1, 0),
        (EventType.LAND, 0, approx(speed / 2)),
    ]
    world.advance_to(0.1)
    assert (world.ball("cue").height, world.vertical_speeds[0]) == approx((0.1 - 9.81 * 0.01 / 2, -0.981))
    world.advance_to(0.2)
    assert world.take_events()[["type", "speed"]].tolist() == [(EventType.LAND, approx(speed))]


def test_only_a_ball_in_the_air_may_be_over_a_rail():
    world = pool()
    world.add_ball(position=(-0.05, 0.5), height=0.1)
    world.add_balls([(-0.05, 0.7), (0.3, 0.7)], heights=[0.1, 0], vertical_speeds=[1, 0])
    world.set_balls([0], positions=[(-0.05, 0.9)], heights=[0.2])
    assert world.heights.tolist() == [0.2, 0.1, 0.1, 0]
    with pytest.raises(carom.InvalidError, match="off the table"):
        world.add_balls([(0.3, 1), (-0.05, 1.1)], heights=[0.1, 0])
    world.set_table(jumps=False)
    with pytest.raises(carom.InvalidError, match="height must be 0"):
        world.add_ball(position=(1, 1), height=0.1)


def test_a_ball_that_leaves_the_table_shows_in_paths_shots_and_totals():
    world = pool()
    assert world.predict(action=carom.Action.strike(9, 0, elevation=0.6), duration=5).end == "off_table"
    shots = carom.play_shots(world, [9, 0.1], 0, elevation=0.6)
    assert shots.off_table.tolist() == [1, 0]
    assert shots.pockets[:, 0].tolist() == [carom.OFF_TABLE, -1]
    world.strike(9, 0, elevation=0.6)
    assert world.advance_until(5, events="off_table") == "event"
    assert (world.stats.off_table, world.pocketed_ball(0).name) == (1, "cue")


def test_the_cue_is_raised_over_a_ball_behind_or_does_not_fit():
    world = pool()
    assert world.least_elevation(-math.pi / 2) == 0
    world.add_ball(position=(0.6, 0.8))
    assert world.least_elevation(-math.pi / 2) == approx(math.asin((0.028575 + 0.0081) / 0.3), rel=0.01)
    world.add_ball(position=(0.6, 0.55), height=0.03)
    world.add_ball(position=(0.6, 0.5), height=0.1)
    assert world.least_elevation(-math.pi / 2, top=-0.4) is None
