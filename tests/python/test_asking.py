"""Casts, contacts, being grounded and stopping a ball."""

import math

import pytest

import carom


@pytest.fixture
def world():
    world = carom.World(bounds=((0, 0), (20, 20)), gravity=(0, -10), friction=0.5, restitution=0)
    world.add_ball(name="hero", position=(5, 1), mass=3)
    world.add_ball(name="rock", position=(15, 1), layers=2)
    world.add_wall("segment", name="line", start=(10, 0), end=(10, 5), sensor=True)
    world.advance_to(1)
    return world


def test_a_cast_goes_to_an_end_or_along_a_direction(world):
    hit = carom.CastHit(ball=1, wall=None, distance=8, fraction=0.5, point=(14, 1), normal=(-1, 0), center=(13, 1))
    assert world.cast((5, 1), (21, 1), radius=1) == hit
    assert world.cast((5, 1), direction=(3, 0), max_distance=16, radius=1) == hit
    assert world.cast((5, 1), (13, 1)) is None
    assert world.cast((5, 1), direction=(0, 0)) is None
    assert world.cast((1, 1), direction=(1, 0)).ball == 0
    assert world.cast((1, 1), direction=(1, 0), ignore="hero", sensors=True).wall == world.wall_id("line")
    assert world.cast((1, 1), direction=(1, 0), ignore=0, collides_with=1).wall == carom.Side.RIGHT


def test_a_cast_that_makes_no_sense_is_refused(world):
    for way in ({}, {"end": (1, 1), "direction": (1, 0)}, {"end": (1, 1), "max_distance": 1}):
        with pytest.raises(TypeError, match="either end"):
            world.cast((0, 0), **way)
    with pytest.raises(carom.InvalidError, match="radius"):
        world.cast((0, 0), (1, 1), radius=-1)
    with pytest.raises(carom.InvalidError, match="end must be finite"):
        world.cast((0, 0), (math.nan, 1))
    with pytest.raises(carom.NotFoundError):
        world.cast((0, 0), (1, 1), ignore="nobody")


def test_a_ball_is_held_by_the_floor_until_it_jumps(world):
    (contact,) = world.contacts("hero")
    assert (contact.other, contact.wall, contact.point, contact.normal) == (None, carom.Side.BOTTOM, (5, 0), (0, -1))
    assert (contact.normal_force, contact.friction_force, contact.force) == (30, 0, (0, 30))
    assert world.is_grounded("hero") is True
    assert not world.is_grounded("hero", up=(1, 0))
    assert world.is_grounded("hero", up=(1, 0), max_slope=math.pi / 2)
    world.set_ball("hero", velocity=(0, 5), spin=(1, 2, 3))
    assert not world.is_grounded("hero")
    world.advance_to(1.2)
    assert world.contacts("hero") == []
    world.stop_ball("hero")
    assert (world.ball("hero").velocity, world.ball("hero").spin) == ((0, 0), (0, 0, 0))
