"""The playfield and its parts."""

import typing

import pytest

import carom
from carom import Action, EventType
from carom.fields import PartType


@pytest.fixture
def machine():
    world = carom.World()
    world.set_playfield(tilt_limit=1.5)
    world.add_part("flipper", name="left", center=(0, 0))
    world.add_ball(name="ball", position=(0.05, 0.02), radius=0.0135, mass=0.08)
    return world


@pytest.mark.parametrize("kind", typing.get_args(PartType))
def test_a_part_comes_back(kind):
    world, other = carom.World(), carom.World()
    is_round = kind in ("flipper", "bumper", "rollover", "kicker")
    place = {"center": (1, 1)} if is_round else {"start": (0, 0), "end": (0.05, 0)}
    part = world.part(world.add_part(kind, name="it", **place))
    assert (part.type, part.name, part.held, world.wall("it").part) == (kind, "it", None, kind)
    assert other.part(other.add_part(**vars(part))) == part


def test_a_flipper_bats_the_ball_alike_now_and_scheduled(machine):
    scheduled = machine.copy()
    script = [(0.1, "press", ("left",)), (0.2, "nudge", ((0.5, 0),)), (0.3, "release", (0,)), (0.4, "clear_tilt", ())]
    for time, name, arguments in script:
        scheduled.schedule(time, getattr(Action, name)(*arguments))
        machine.advance_to(time)
        getattr(machine, name)(*arguments)
        assert machine.part("left").pressed == (time < 0.3)
    assert scheduled.actions == [(time, getattr(Action, name)(*arguments)) for time, name, arguments in script]
    for world in (machine, scheduled):
        world.advance_to(0.5)
    assert machine.hash == scheduled.hash and machine.ball("ball").position[1] > 0.2


def test_nudges_tilt_the_machine(machine):
    machine.nudge((1, 0))
    machine.advance_by(0.01)
    assert machine.cabinet_offset[0] != 0 and not machine.playfield.tilted
    machine.nudge((1, 0))
    assert machine.playfield.tilted and EventType.TILT in machine.take_events()["type"]
    machine.clear_tilt()
    assert not machine.playfield.tilted
    machine.remove_playfield()
    assert machine.playfield is None
