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
    world, other = (carom.World.from_scene({"playfield": {}}) for _ in range(2))
    is_round = kind in ("flipper", "bumper", "rollover", "kicker", "diverter", "lock", "kickback", "magnet")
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


def test_a_lock_counts_its_balls_and_a_target_reports_a_strike():
    world = carom.World()
    world.add_part("lock", name="lock", center=(0, 0), capacity=2)
    world.add_part("target", start=(-0.1, -0.5), end=(0.1, -0.5))
    world.add_balls([(0, -0.1), (0, -0.2)], velocity=(0, 1), radius=0.0135)
    world.advance_to(1)
    assert (world.part("lock").count, world.part("lock").held) == (2, 1)
    world = carom.World.from_scene(world.to_scene())
    world.press("lock")
    assert world.advance_until(2, events="strike") == "event"
    assert world.part("lock").count == 1 and world.velocities[1] == pytest.approx((0, 1))


def test_a_ramp_comes_back_and_carries_a_ball_up():
    world = carom.World()
    with pytest.raises(carom.InvalidError, match="playfield"):
        world.add_ramp([(0, 0, 0), (0, 0.3, 0.05)])
    world.set_playfield(restitution=0.1)
    points = ((0, 0, 0), (0, 0.3, 0.05), (0.2, 0.5, 0.05))
    ramp = world.ramp(world.add_ramp(points, name="up", width=0.05, restitution=0))
    assert (ramp.points, ramp.width, ramp.wall_height, world.wall("up").ramp) == (points, 0.05, None, True)
    middle = world.trace_ramp("up")
    assert len(middle) > 9 and middle[0] == pytest.approx(points[0]) and middle[-1] == pytest.approx(points[-1])
    world.add_zone(name="deck", center=(1, 1), radius=0.2, elevation=0.05, floor=True)
    other = carom.World.from_scene(world.to_scene())
    assert (other.ramp("up"), other.zone("deck"), other.playfield) == (ramp, world.zone("deck"), world.playfield)
    other.remove_wall("up")
    assert other.ramp(other.add_ramp(**vars(ramp))) == ramp
    world.add_ball(position=(0, -0.05), velocity=(0, 2), radius=0.0135, mass=0.08)
    world.advance_to(0.15)
    ball = world.ball(0)
    assert ball.position[1] > 0.1 and ball.height == pytest.approx(ball.position[1] / 6 + 0.0135 * (37**0.5 / 6 - 1))
    with pytest.raises(carom.InvalidError, match=r"shape \(n, 3\)"):
        world.add_ramp([(0, 0), (1, 1)])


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
