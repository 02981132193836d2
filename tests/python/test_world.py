"""Balls, walls, time, events, queries and actions."""

import dataclasses
import math
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import carom
from carom import Action, EventType


def test_a_head_on_hit(pair):
    pair.advance_to(2)
    (hit,) = pair.take_events()
    assert (hit["type"], hit["time"], hit["ball"], hit["other"], hit["wall"]) == (EventType.BALL, 0.75, 0, 1, -1)
    assert (*hit["point"], *hit["normal"], hit["speed"], hit["impulse"]) == (4, 0, 1, 0, 4, 6)
    assert_array_equal(pair.velocities, [(2, 0), (6, 0)])
    assert_array_equal(pair.positions, [(5.5, 0), (12.5, 0)])
    assert (pair.time, pair.event_count, pair.stats.ball_hits, pair.at_rest, pair.max_overlap()) == (2, 0, 1, False, 0)
    assert (pair.measure().energy, pair.measure().momentum) == (24, (12, 0))


def test_slicing_changes_nothing(gas):
    sliced = gas.copy()
    gas.advance_to(4)
    for _ in range(64):
        sliced.advance_by(1 / 16)
    assert sliced.hash == gas.hash
    assert_array_equal(sliced.take_events(), gas.take_events())


def test_stopping_early(pair, gas):
    assert (pair.advance_until(9, events="ball"), pair.time) == ("event", 0.75)
    assert (pair.advance_until(9, events=["ball", EventType.WALL]), pair.time) == ("time", 9)

    assert gas.advance_until(1e6, events="wall", ball=7) == "event"
    last = gas.take_events()[-1]
    assert (last["type"], last["ball"], last["time"]) == (EventType.WALL, 7, gas.time)
    assert last["wall"] in list(carom.Side)

    for work in (1000, 450_000):
        before = gas.stats.work
        assert gas.advance_until(1e6, max_work=work) == "max_work"
        assert work <= gas.stats.work - before < 1.2 * work + 5000

    drop = carom.World(bounds=((0, 0), (10, 10)), gravity=(0, -10), restitution=0.5)
    drop.add_ball(position=(5, 6))
    assert drop.advance_until(100, at_rest=True) == "rest"
    assert drop.at_rest and drop.time < 10 and drop.ball(0).state == "asleep" and list(drop.states) == [2]


def test_lost_events_are_reported_once(gas, recwarn):
    gas.configure(event_capacity=10, event_mask="ball")
    gas.advance_to(1)
    with pytest.warns(carom.CaromWarning, match=f"^{gas.stats.ball_hits - 10} events did not fit"):
        assert list(gas.take_events()["type"]) == [EventType.BALL] * 10
    assert len(gas.take_events()) == 0 and len(recwarn) == 0


def test_settings_come_back_and_change():
    given = {"bounds": ((0, 1), (20, 30)), "periodic": True, "gravity": (1, 2), "friction": 0.5, "simd": False}
    world = carom.World(time=5, **given)
    assert world.time == 5 and given.items() <= vars(world.settings).items()
    assert carom.World(**vars(world.settings)).settings == world.settings
    world.configure(bounds=((0, 0), (9, 9)), bounds_restitution=0.25)
    assert (world.settings.periodic, world.settings.bounds_restitution, world.settings.friction) == (True, 0.25, 0.5)
    world.configure(bounds=None)
    world.set_gravity((0, -1))
    assert (world.settings.bounds, world.settings.periodic, world.settings.gravity) == (None, False, (0, -1))


def test_a_ball_comes_back_and_changes():
    world = carom.World()
    given = {"position": (1, 2), "spin": (1, 2, 3), "friction": 0.5, "name": "bål 🎱", "user_data": 2**64 - 1}
    world.add_ball(color="tomato", **given)
    ball = world.ball("bål 🎱")
    assert given.items() <= vars(ball).items() and (ball.color, ball.restitution) == (0xFFFF6347, None)
    other = carom.World()
    assert other.ball(other.add_ball(**vars(ball))) == ball

    world.set_ball(np.int64(0), mass=np.float32(2), spin=4, friction=None, name=None)
    world.apply_impulse(0, np.array([2, 4]))
    assert world.ball(0) == dataclasses.replace(ball, mass=2, spin=(0, 0, 4), friction=None, name=None, velocity=(1, 2))
    world.remove_ball(0)
    assert (world.ball_count, world.next_ball_id, world.positions.shape) == (0, 1, (0, 2))


def test_arrays_in_and_out():
    world = carom.World()
    grid = np.mgrid[:2, :3].reshape(2, -1).T * 10  # whole numbers, in Fortran's order
    names = [None, *"bcdef"]
    assert world.add_balls(grid, radii=np.arange(1, 7) / 2, velocities=(1, 0), mass=2, names=names) == range(6)
    assert_array_equal(world.positions, grid)
    assert (world.ball("f").radius, world.ball(0).name, set(world.masses)) == (3, None, {2})

    world.remove_ball(1)
    world.velocities = world.velocities * 3
    world.set_balls([5, 0], masses=[7, 8], user_data=[1, 2**64 - 1], colors=0xFF000000)
    assert_array_equal(world.ids, [0, 2, 3, 4, 5])
    assert_array_equal(world.velocities, [(3, 0)] * 5)
    assert world.masses.tolist() == [8, 2, 2, 2, 7] and world.user_data.tolist() == [2**64 - 1, 0, 0, 0, 1]
    assert world.add_balls([]) == range(6, 6)
    with pytest.raises(ValueError, match="read-only"):
        world.positions[0] = 1
    with pytest.raises(AttributeError, match="ids can only be read"):
        world.ids = world.ids


def test_spawning_is_that_of_a_scene():
    world = carom.World()
    keys = {"radius": [1, 2], "speed": 3, "seed": 9, "friction": 0.5, "color": "red"}
    assert world.spawn(40, region=((0, 0), (50, 50)), **keys) == range(40)
    scene = carom.World.from_scene({"spawn": [{"count": 40, "region": {"min": [0, 0], "max": [50, 50]}, **keys}]})
    assert world.hash == scene.hash and world.ball(39) == scene.ball(39)


@pytest.mark.parametrize(
    ("shape", "fields", "hit_at"),
    [
        ("segment", {"start": (5, -1), "end": (5, 1), "thickness": 2}, 3),
        ("chain", {"points": ((5, 5), (6, 0), (6, -5)), "closed": False, "offset": (0, 3)}, 5),
        ("circle", {"center": (9, 0), "radius": 2}, 6),
        ("arc", {"center": (0, 0), "radius": 8, "from_angle": -1, "to_angle": 1}, 7),
        ("ring", {"center": (0, 0), "radius": 9}, 8),
    ],
)
def test_each_shape_of_wall(shape, fields, hit_at):
    world = carom.World()
    world.add_ball(velocity=(1, 0))
    wall = world.wall(world.add_wall(shape, name="it", **fields))
    assert wall.shape == shape and wall.part is None and fields.items() <= vars(wall).items()
    assert world.advance_until(20, events="wall") == "event" and world.time == pytest.approx(hit_at)
    other = carom.World()
    assert other.wall(other.add_wall(**vars(wall))) == wall


def test_walls_change_and_move():
    world = carom.World()
    world.add_wall("circle", center=(9, 0), radius=2, thickness=1, name="peg")
    world.add_wall("chain", points=np.array([(1, 0), (2, 0)]), pivot=(0, 0), name="arm")
    world.set_wall("peg", radius=3)
    assert (world.wall("peg").center, world.wall("peg").radius, world.wall("peg").thickness) == ((9, 0), 3, 1)
    world.set_wall("arm", spin=math.pi / 2)
    world.advance_to(1)
    assert_allclose(world.pose_points("arm", world.wall("arm").points), [(0, 1), (0, 2)], atol=1e-15)
    world.remove_wall("peg")
    assert (world.wall_ids.tolist(), world.wall_count, world.next_wall_id) == ([1], 1, 2)


def test_queries_agree_with_brute_force(gas):
    gaps = np.hypot(*(gas.positions - (40, 60)).T) - gas.radii
    assert_array_equal(gas.balls_in((40, 60), 20), np.flatnonzero(gaps <= 20))
    assert gas.ball_at((40, 60), 50) == gaps.argmin() and gas.ball_at((-50, -50)) is None
    assert_array_equal(gas.balls_in(((-9, -9), (50, 200))), np.flatnonzero(gas.positions[:, 0] - gas.radii <= 50))
    wall = gas.add_wall("circle", center=(50, 50), radius=5, sensor=True)
    assert (gas.wall_at((50, 56), 2), gas.walls_in((50, 56), 2).tolist(), gas.wall_at((0, 0))) == (wall, [wall], None)


def test_a_prediction_comes_true(gas):
    before = gas.hash
    fling = Action.set_ball(3, velocity=(40, 9))
    path = gas.predict(action=fling, duration=50, max_hits=5)
    assert gas.hash == before and path.end == "max_hits" and np.count_nonzero(path.points["event"]) == 5
    assert gas.predict(3, interval=0.01, max_points=4).end == "max_points"
    assert gas.apply(fling) == 3
    gas.advance_to(path.points["time"][-1])
    assert gas.ball(3).position == tuple(path.points["position"][-1])


def test_scheduled_actions_are_the_calls_of_the_same_name(pair):
    calls = [
        ("add_ball", (), {"position": (0, 9), "name": "new"}),
        ("set_ball", ("new",), {"velocity": (0, -3)}),
        ("add_wall", ("chain",), {"points": [(-9, -3), (99, -3)], "name": "floor"}),
        ("set_wall", ("floor",), {"kick": 1}),
        ("set_gravity", ((0, -1),), {}),
        ("remove_ball", (1,), {}),
        ("set_wall", (0, "segment"), {"start": (-9, -4), "end": (99, -4)}),
        ("remove_wall", (0,), {}),
    ]
    scheduled, copied = pair.copy(), pair.copy()
    for time, (name, arguments, fields) in enumerate(calls):
        scheduled.schedule(time, getattr(Action, name)(*arguments, **fields))
        pair.advance_to(time)
        getattr(pair, name)(*arguments, **fields)
    assert scheduled.actions[1] == (1, Action.set_ball("new", velocity=(0, -3)))
    for time, action in scheduled.actions:
        copied.schedule(time, action)
    assert copied.snapshot() == scheduled.snapshot()
    for world in (pair, scheduled):
        world.advance_to(20)
    assert scheduled.hash == pair.hash and pair.stats.wall_hits > 0 and scheduled.actions == []
    copied.cancel_actions()
    assert copied.actions == []


def test_an_action_keeps_the_values_that_it_was_made_with(pair):
    velocity = np.array([0.0, 1.0])
    action = Action.set_ball("light", velocity=velocity)
    velocity *= 9
    pair.apply(action)
    assert pair.ball("light").velocity == (0, 1)


def test_an_action_that_fails_stops_the_advance(pair):
    pair.schedule(1, Action.remove_ball("nobody"))
    with pytest.raises(carom.ActionError, match="nobody"):
        pair.advance_to(2)
    assert pair.time == 1


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda w: w.add_ball(radius=-1), carom.InvalidError, "radius must be positive, not -1"),
        (lambda w: w.add_ball(velocity=(math.nan, 0)), ValueError, "velocity"),
        (lambda w: w.add_ball(radiuss=1), TypeError, "did you mean 'radius'?"),
        (lambda w: w.add_ball(size=1), TypeError, "unexpected keyword 'size'"),
        (lambda w: w.add_ball(radius="1"), TypeError, "radius must be a number, not '1'"),
        (lambda w: w.add_ball(position=(1, 2, 3)), TypeError, "position must be 2 numbers"),
        (lambda w: w.add_ball(layers=-1), ValueError, "layers must be from 0 to 4294967295, not -1"),
        (lambda w: w.add_ball(name="a\0b"), ValueError, "name must not hold a null"),
        (lambda w: w.add_ball(name="heavy", position=(0, 9)), ValueError, "heavy"),
        (lambda w: w.add_ball(color="blurple"), ValueError, "color must be a colour such as"),
        (lambda w: w.add_ball(state="gone"), ValueError, "state must be one of 'free', 'supported', 'asleep'"),
        (lambda w: w.add_balls([(9, 9), (20, 9)], radii=[1, -1]), ValueError, "balls[1].radius must be positive"),
        (lambda w: w.add_balls([1, 2]), ValueError, "positions must have the shape (n, 2), not (2,)"),
        (lambda w: w.add_balls([(9, 9)], names=["a", "b"]), ValueError, "names must be a list of 1"),
        (lambda w: w.set_balls(velocities=np.ones((3, 2))), ValueError, "must have the shape (2, 2), not (3, 2)"),
        (lambda w: w.set_balls(masses=[1j, 2]), TypeError, "masses must hold numbers"),
        (lambda w: w.set_balls(colors=[-1, 0]), ValueError, "colors must be from 0"),
        (lambda w: w.set_balls([0, 7], masses=5), LookupError, "7"),
        (lambda w: w.set_ball(0, state="asleep"), ValueError, "state cannot be changed"),
        (lambda w: w.remove_ball(2**64), ValueError, "ball must be from"),
        (lambda w: w.remove_ball(0.0), TypeError, "ball must be a whole number"),
        (lambda w: w.ball("cue"), carom.NotFoundError, "no ball is named 'cue'"),
        (lambda w: w.add_wall("square"), ValueError, "shape must be one of 'segment'"),
        (lambda w: w.add_wall("chain"), ValueError, "point"),
        (lambda w: w.add_wall("circle", center=(9, 9), radius=1, part="bumper"), ValueError, "use add_part"),
        (lambda w: w.add_part("bumper", center=(9, 9), length=1), ValueError, "length does not apply to a bumper"),
        (lambda w: w.add_ball(restitution=-1), ValueError, "restitution must be zero or more, not -1"),
        (lambda w: w.add_ball(radius=True), TypeError, "radius must be a number, not True"),
        (lambda w: w.add_balls([(9, 9)], position=(1, 1)), TypeError, "give positions or position, not both"),
        (lambda w: w.add_balls([(9, 9)], radii=[1], radius=2), TypeError, "give radii or radius, not both"),
        (lambda w: w.advance_until(1, at_rest="no"), TypeError, "at_rest must be True or False"),
        (lambda w: Action("set_gravity"), ValueError, "set_gravity needs gravity"),
        (lambda w: Action("remove_ball"), ValueError, "remove_ball needs a target"),
        (lambda w: Action("clear_tilt", None, {"time": 3}), TypeError, "unexpected keyword 'time'"),
        (lambda w: w.spawn(50, region=((9, 9), (14, 14))), carom.NoRoomError, "fit"),
        (lambda w: w.spawn(10**12, region=((9, 9), (14, 14))), carom.LimitError, "50000000"),
        (lambda w: w.advance_to(-1), ValueError, "in the past"),
        (lambda w: w.advance_until(1, events="bang"), ValueError, "no type of event is named 'bang'"),
        (lambda w: w.configure(periodic=True), ValueError, "periodic needs bounds"),
        (lambda w: w.configure(bounds=(500, 400)), ValueError, "bounds must be two corners"),
        (lambda w: w.restore(w.snapshot()[:-1]), carom.BadDataError, "snapshot"),
        (lambda w: w.schedule(1, "jump"), TypeError, "must be an Action"),
        (lambda w: Action.set_wall(0, radius=2), TypeError, "needs `shape` too"),
        (lambda w: carom.World.from_scene(w.to_scene(), on_overlap="error"), TypeError, "unexpected keyword"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(pair, call, error, message):
    before = pair.snapshot()
    with pytest.raises(error, match=re.escape(message)):
        call(pair)
    assert pair.snapshot() == before


def test_overlap_can_be_an_error(pair):
    pair.configure(on_overlap="error")
    with pytest.raises(carom.OverlapError):
        pair.add_ball(position=(0.5, 0))
