"""The same words give the same world in a scene and in calls, or an error."""

import typing
import warnings

import numpy as np
import pytest

import carom
from carom import Action
from carom.fields import PartFields, PartType, Preset

PRESETS = [preset for preset in typing.get_args(Preset) if preset != "custom"]
BOX = {"min": [-20, -20], "max": [20, 20]}
GAS = {"count": 30, "radius": [0.5, 1], "speed": [5, 20], "seed": 2}
SHAPE_VALUES = {
    "start": [-3, 1],
    "end": [4, 2],
    "points": [[0, 0], [5, 0], [5, 5]],
    "closed": True,
    "center": [1, 1],
    "radius": 3,
    "tip_radius": 1,
    "from_angle": 1,
    "to_angle": 4,
}


def in_a_scene(fields, **renamed):
    names = {"start": "from", "end": "to", "shape": "type", **renamed}
    return {names.get(name, name): value for name, value in fields.items()}


def assert_same(called, scene, duration=1):
    loaded = carom.World.from_scene(scene)
    assert called.to_scene() == loaded.to_scene()
    for world in (called, loaded):
        world.advance_by(duration)
    assert called.hash == loaded.hash


def outcome(make):
    """The world as a scene, or None if it is refused."""
    try:
        return make().to_scene()
    except (carom.InvalidError, carom.BadDataError):
        return None


def after(call, *arguments, **fields):
    world = carom.World()
    call(world, *arguments, **fields)
    return world


def add_part_to_a_playfield(world, kind, **fields):
    world.set_playfield()
    world.add_part(kind, **fields)


def table(preset):
    world = carom.World()
    world.set_table(preset)
    world.add_rails()
    return world


@pytest.mark.parametrize("shape", ["segment", "chain", "circle", "arc", "capsule"])
def test_a_shape_takes_and_refuses_every_choice_of_keys_as_a_scene_does(shape):
    accepted = 0
    for chosen in range(2 ** len(SHAPE_VALUES) - 1):
        fields = {name: value for bit, (name, value) in enumerate(SHAPE_VALUES.items()) if chosen >> bit & 1}
        scene = {"walls": [in_a_scene({"shape": shape, **fields})]}
        expected = outcome(lambda scene=scene: carom.World.from_scene(scene))
        assert outcome(lambda fields=fields: after(carom.World.add_wall, shape, **fields)) == expected, fields
        applied = outcome(lambda fields=fields: after(carom.World.apply, Action.add_wall(shape, **fields)))
        assert applied == expected, fields
        accepted += expected is not None
    assert accepted > 0


@pytest.mark.parametrize("kind", typing.get_args(PartType))
def test_a_part_takes_and_refuses_each_key_as_a_scene_does(kind):
    is_round = kind in ("flipper", "bumper", "rollover", "kicker", "diverter", "lock", "kickback", "magnet")
    place = {"center": [1, 1]} if is_round else {"start": [0, 0], "end": [0.05, 0]}
    stops = {"rest_angle": -0.5, "up_angle": 0.5} if kind in ("flipper", "diverter") else {}
    special = {"name": "it", "color": "red", "user_data": 7, "center": [2, 2], "start": [0, 1], "end": [1, 0]}
    values = {
        name: {bool: True, int: 2}.get(hint, 0.015) for name, hint in PartFields.__annotations__.items()
    } | special
    del values["layers"], values["collides_with"]  # a scene lists the layers, and a call gives their bits
    choices = [place | {name: value} for name, value in values.items()]
    choices += [{name: place[name] for name in place if name != left_out} for left_out in place]
    accepted = 0
    for fields in (stops | choice for choice in choices):
        scene = {"parts": [{"type": kind, **in_a_scene(fields, center="pivot" if stops else "center")}]}
        expected = outcome(lambda scene=scene: carom.World.from_scene({"playfield": {}} | scene))
        assert outcome(lambda fields=fields: after(add_part_to_a_playfield, kind, **fields)) == expected, fields
        accepted += expected is not None
    assert 4 <= accepted < len(choices)


def test_a_box_of_walls_balls_and_actions():
    walls = [
        {"shape": "capsule", "start": [-9, 9], "end": [-3, 12], "radius": 1, "spin": 1, "name": "bat"},
        {"shape": "chain", "points": [[5, 5], [12, 5], [12, 12]], "closed": True, "thickness": 1, "name": "rock"},
        {"shape": "arc", "center": [-9, -9], "radius": 4, "kick": 1},
    ]
    ball = {"position": [0, 0], "radius": 2, "velocity": [9, 3], "spin": 4, "color": "tomato", "name": "big"}
    late = {"position": [0, 17], "radius": 0.5}
    reshaped = {"shape": "chain", "points": [[6, 6], [11, 6], [11, 11]]}
    world = carom.World(bounds=(BOX["min"], BOX["max"]), gravity=(0, -9), restitution=0.9, friction=0.1)
    for wall in walls:
        world.add_wall(**wall)
    world.add_ball(**ball)
    world.spawn(**GAS)
    world.schedule(0.2, Action.add_ball(**late))
    world.schedule(0.4, Action.set_ball("big", mass=5))
    world.schedule(0.6, Action.set_wall("rock", **reshaped))
    scene = {
        "bounds": BOX,
        "gravity": [0, -9],
        "material": {"restitution": 0.9, "friction": 0.1},
        "walls": [in_a_scene(wall) for wall in walls],
        "balls": [ball],
        "spawn": [GAS],
        "actions": [
            {"time": 0.2, "add": late},
            {"time": 0.4, "set": "big", "mass": 5},
            {"time": 0.6, "set": "rock", **in_a_scene(reshaped)},
        ],
    }
    at_once = world.copy()
    at_once.set_wall("rock", **reshaped)
    assert_same(world, scene, 3)
    assert at_once.wall("rock") == world.wall("rock") and world.stats.wall_hits > 10


def test_a_change_of_shape_keeps_only_what_the_new_shape_has():
    world = carom.World()
    world.add_wall("circle", center=(1, 1), radius=2, thickness=0.5)
    with pytest.raises(carom.InvalidError, match="a segment needs start and end"):
        world.set_wall(0, "segment")
    with pytest.raises(carom.InvalidError, match="points does not apply to a circle"):
        world.set_wall(0, points=[(0, 0), (1, 1)])
    world.set_wall(0, "ring")
    assert world.wall(0) == after(carom.World.add_wall, "ring", center=(1, 1), radius=2, thickness=0.5).wall(0)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("game", [{}, {"game": "9-ball"}, {"game": "snooker"}])
def test_a_rack_on_a_table_that_is_changed_step_by_step(preset, game):
    world = table(preset)
    world.set_table(roll_friction=0.02)
    world.set_table(ball_friction=0.06)
    world.rack(**game)
    world.schedule(0, Action.strike(4, 1.6))
    scene = {
        "table": {"preset": preset, "roll_friction": 0.02, "ball_friction": 0.06},
        "rack": game,
        "actions": [{"time": 0, "strike": "cue", "speed": 4, "aim": 1.6}],
    }
    assert_same(world, scene)
    world.set_table(preset)
    assert world.table == table(preset).table


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("size", [{}, {"mass": 0.3}, {"radius": 0.02}])
def test_every_way_to_add_a_ball_to_a_preset(preset, size):
    balls = [{"position": [0.1 * place, 0.3], "velocity": [0, 1], **size} for place in (2, 3, 4, 5)]
    world = table(preset)
    world.add_ball(**balls[0])
    world.add_balls([balls[1]["position"]], velocity=(0, 1), **size)
    world.apply(Action.add_ball(**balls[2]))
    world.spawn(5, region=((0.1, 1), (0.8, 1.5)), **size)
    world.schedule(0.1, Action.add_ball(**balls[3]))
    path = table(preset).predict(action=Action.add_ball(**balls[0]), duration=0.1)
    alone = carom.World.from_scene({"table": {"preset": preset}, "balls": balls[:1]})
    assert np.array_equal(path.points, alone.predict(0, duration=0.1).points)
    spawn = {"count": 5, "region": {"min": [0.1, 1], "max": [0.8, 1.5]}, **size}
    actions = [{"time": 0.1, "add": balls[3]}]
    assert_same(world, {"table": {"preset": preset}, "balls": balls[:3], "spawn": [spawn], "actions": actions})


def test_a_playfield_that_is_changed_step_by_step():
    ball = {"position": [0.05, 0.02], "radius": 0.0135, "mass": 0.08}
    world = carom.World()
    world.set_playfield(slope=0.2)
    world.set_playfield(friction=0.1)
    world.add_part("flipper", center=(0, 0), rest_angle=-0.5, up_angle=0.4)
    world.add_ball(**ball)
    world.schedule(0.1, Action.press(0))
    scene = {
        "playfield": {"slope": 0.2, "friction": 0.1},
        "flippers": [{"pivot": [0, 0], "rest_angle": -0.5, "up_angle": 0.4}],
        "balls": [ball],
        "actions": [{"time": 0.1, "press": 0}],
    }
    assert_same(world, scene)


PLACINGS = [
    lambda world, place: world.set_ball("cue", position=place),
    lambda world, place: world.set_balls([0], positions=[place]),
    lambda world, place: setattr(world, "positions", [place, *world.positions[1:]]),
    lambda world, place: world.add_ball(position=place),
    lambda world, place: world.add_balls([(0.2, 0.2), place]),
    lambda world, place: world.apply(Action.set_ball("cue", position=place)),
    lambda world, place: world.apply(Action.add_ball(position=place)),
]


@pytest.mark.parametrize(
    "put",
    [
        *PLACINGS,
        lambda world, place: world.schedule(1, Action.set_ball("cue", position=place)),
        lambda world, place: world.predict(action=Action.add_ball(position=place)),
    ],
)
def test_a_ball_is_not_put_off_the_table(pool, put):
    before = pool.snapshot()
    with pytest.raises(carom.InvalidError, match=r"position \(1.5, 0.5\) is off the table"):
        put(pool, (1.5, 0.5))
    assert pool.snapshot() == before


@pytest.mark.parametrize("put", PLACINGS)
def test_a_ball_put_on_another_warns_at_the_line_that_did_it(pool, put):
    with warnings.catch_warnings(action="error"):
        put(pool, (0.4, 0.8))
    with pytest.warns(carom.CaromWarning, match="moved to end an overlap") as caught:
        put(pool, np.add(pool.ball("1").position, (0, -0.01)))
    assert [warning.filename for warning in caught] == [__file__] and pool.max_overlap() < 1e-9


def test_what_a_scene_warns_of_the_calls_do_too(pair):
    with pytest.warns(carom.CaromWarning, match="moved to end an overlap"):
        pair.add_wall("segment", start=(5.5, -9), end=(5.5, 9))
    with pytest.warns(carom.CaromWarning, match="no effect on a table"):
        carom.World(restitution=0.5).set_table()
    with pytest.warns(carom.CaromWarning, match="no effect on a table"):
        table("snooker").configure(friction=0.5)
    with pytest.warns(carom.CaromWarning, match=r"balls\[0\]: position \(5, 5\) is off the table"):
        carom.World.from_scene({"table": {"preset": "snooker"}, "balls": [{"position": [5, 5]}]})
