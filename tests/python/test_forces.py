"""Forces, zones, attractors, tethers and walls that move by themselves, against closed forms and against scenes."""

import json
import math
from pathlib import Path

import pytest
from pytest import approx

import carom
from carom import Action, EventType, World

SAMPLE = Path(__file__).parents[1] / "release/samples/forces-1.json"
SQUARE = [(0, -5), (10, -5), (10, 5), (0, 5)]
PATH_ERROR = 1e-3  # in radii, for a path that is no parabola


def test_drag_slows_a_ball_and_a_ball_may_have_its_own():
    world = World(drag=0.5)
    world.add_ball(velocity=(8, 0))
    world.add_ball(position=(0, 5), velocity=(8, 0), drag=0, air_drag=0.1)
    world.advance_to(2)
    assert world.positions[:, 0] == approx([16 * (1 - math.exp(-1)), 10 * math.log(2.6)], abs=PATH_ERROR)
    assert (world.settings.drag, world.ball(0).drag, world.ball(1).drag) == (0.5, None, 0)


def test_a_force_and_scaled_gravity_act_on_the_mass_that_density_gives():
    world = World(gravity=(0, -10))
    world.add_ball(radius=2, density=1 / math.pi, force=(8, 0), gravity_scale=0.5)
    world.advance_to(2)
    assert world.ball(0).position == approx((4, -10))


def test_spawned_balls_grow_to_their_limit():
    world = World(bounds=((0, 0), (100, 100)))
    world.spawn(3, radius=1, growth=0.5, max_radius=2, density=3)
    world.advance_to(1)
    assert world.radii == approx([1.5] * 3)
    world.advance_to(5)
    assert world.masses == approx([12 * math.pi] * 3)


@pytest.mark.parametrize(("rule", "expected"), [(None, 0.2), ("average", 0.5), ("multiply", 0.16), ("max", 0.8)])
def test_restitutions_combine(rule, expected):
    world = World()
    world.add_wall("segment", start=(2, -5), end=(2, 5), restitution=0.8, restitution_combine=rule)
    world.add_ball(velocity=(1, 0), restitution=0.2)
    world.advance_to(2)
    assert world.velocities[0] == approx((-expected, 0))
    assert world.wall(0).restitution_combine == rule


def test_a_zone_acts_inside_its_edge_and_keeps_what_a_change_leaves_out():
    world = World()
    zone = world.add_zone(name="boost", points=[*SQUARE, SQUARE[0]], acceleration=(1, 0), sensor=True)
    world.set_zone("boost", air_drag=0, color="red")
    world.add_ball(position=(-4, 0), velocity=(4, 0))
    world.advance_to(4)
    assert world.velocities[0] == approx((6, 0))
    events = world.take_events()
    assert list(events["type"]) == [EventType.ENTER, EventType.EXIT]
    assert events["time"] == approx([1, 3])
    assert (world.zone(zone).points, world.wall(zone).is_zone) == (tuple(SQUARE), True)
    world.remove_zone(zone)
    assert len(world.zone_ids) == 0


def test_a_path_goes_through_a_portal():
    world = World()
    entrance = world.add_zone(center=(5, 0), radius=1, portal="out")
    world.add_zone(name="out", center=(20, 20), radius=1, angle=math.pi / 2)
    world.add_ball(velocity=(2, 0), radius=0.1)
    points = world.predict(0, duration=5).points
    assert list(points["event"]) == [0, EventType.PORTAL, 0, 0]
    assert points["position"].ravel() == approx([0, 0, 4, 0, 20, 19, 20, 25])
    assert world.advance_until(5, events="portal") == "event"
    assert world.take_events()[["time", "wall"]].tolist() == [(approx(2), entrance)]


def test_an_orbit_closes_and_an_attractor_can_be_changed():
    world = World()
    sun = world.add_attractor((0, 0), 1000, name="sun")
    world.add_ball(position=(10, 0), velocity=(0, 10))
    world.advance_to(2 * math.pi)
    assert world.positions[0] == approx((10, 0), abs=PATH_ERROR)
    world.set_attractor("sun", center=(1, 0))
    assert (world.attractor(sun).range, list(world.attractor_ids), list(world.zone_ids)) == (None, [sun], [])
    world.set_attractor("sun", range=2)
    world.advance_by(1)
    assert world.velocities[0] == approx((0, 10), abs=PATH_ERROR)
    assert vars(world.attractor(sun)).items() >= {"center": (1, 0), "strength": 1000, "range": 2}.items()
    world.remove_attractor(sun)
    assert world.wall_count == 0


def test_a_rope_snaps_taut_and_can_be_cut():
    world = World()
    world.add_ball(name="bob", velocity=(2, 0))
    rope = world.add_tether("bob", anchor=(0, 0), length=6, name="rope")
    world.set_tether("rope", length=4, restitution=0.5)
    world.advance_to(3)
    assert world.take_events()[["type", "time"]].tolist() == [(EventType.TAUT, approx(2))]
    assert world.velocities[0] == approx((-1, 0))
    assert (list(world.tether_ids), world.next_tether_id, world.tether(rope).other) == ([rope], 1, None)
    world.remove_tether(rope)
    world.advance_to(20)
    assert world.positions[0] == approx((-14, 0))


def test_walls_follow_their_routes():
    world = World()
    peg = {"center": (0, 0), "radius": 1}
    shaker = world.add_wall("circle", **peg, offset=(5, 0), oscillate={"amplitude": (0, 2), "frequency": 0.25})
    lift = world.add_wall("circle", **peg, path={"points": [(0, 0), (4, 0)], "speed": 6})
    paddle = world.add_wall("circle", **peg)
    world.move_wall(paddle, (30, 40), duration=0.1, max_speed=5)
    world.advance_to(1)
    assert [world.wall(wall).offset for wall in (shaker, lift, paddle)] == [
        approx((5, 2), abs=PATH_ERROR),
        approx((2, 0)),
        approx((3, 4)),
    ]
    world.set_wall(lift, path=None)
    world.advance_to(20)
    assert [world.wall(wall).offset for wall in (lift, paddle)] == [approx((2, 0)), approx((30, 40))]


def test_a_ball_turns_a_hinged_wall_as_far_as_its_stop():
    world = World()
    door = world.add_wall("segment", start=(-3, 0), end=(3, 0), inertia=4, damping=1)
    world.set_wall(door, damping=0, min_angle=-0.5, max_angle=0.5)
    world.add_ball(position=(2, -1.5), velocity=(0, 1), radius=0.5)
    world.advance_to(1.1)
    assert world.wall(door).spin == approx(0.5)  # the wall's mass at the hit, 4 / 2², is the ball's
    world.advance_to(5)
    assert world.wall(door).angle == approx(0.5)


def test_a_conveyor_brings_a_ball_to_roll():
    world = World(gravity=(0, -10), friction=1)
    world.add_wall("segment", start=(-50, 0), end=(50, 0), surface_speed=7)
    world.add_ball(position=(0, 1))
    world.advance_to(2)
    assert world.velocities[0] == approx((2, 0))  # 2/7 of the belt's speed


def test_a_picture_shows_zones_and_tethers():
    world = World(bounds=((-10, -10), (20, 10)))
    world.add_ball()
    world.add_zone(points=SQUARE, color="#123456")
    world.add_tether(0, anchor=(0, 8), color="#abcdef")
    svg = world.picture().svg
    assert "#123456" in svg and "#abcdef" in svg


def test_all_that_a_world_returns_can_be_given_to_another():
    source = World.load(SAMPLE)
    world = World(time=source.time, **vars(source.settings))
    world.set_playfield(**vars(source.playfield))
    for wall in source.wall_ids:
        if wall in source.attractor_ids:
            world.add_attractor(**vars(source.attractor(wall)))
        elif wall in source.zone_ids:
            world.add_zone(**vars(source.zone(wall)))
        else:
            world.add_wall(**vars(source.wall(wall)))
    for ball in source.ids:
        world.add_ball(**vars(source.ball(ball)))
    for tether in source.tether_ids:
        world.add_tether(**vars(source.tether(tether)))
    for time, action in source.actions:
        world.schedule(time, action)
    assert (len(world.zone_ids), len(world.attractor_ids), world.actions) == (8, 2, source.actions)
    for each in (source, world):
        each.advance_to(4)
    assert world.hash == source.hash


def test_actions_do_what_those_of_a_scene_do():
    scene = json.loads(SAMPLE.read_text())
    scene["actions"] += [
        {"time": 3, "set_zone": "water", "drag": 0.1},
        {"time": 3, "set_zone": "fan", "center": [30, 16]},
        {"time": 3, "add_tether": {"ball": "seed", "other": "weight"}},
    ]
    source, world = World.from_scene(scene), World.from_scene({**scene, "actions": []})
    for time, action in [
        (1.5, Action.set_zone("water", acceleration=(-0.5, 1))),
        (1.5, Action.set_ball("seed", density=4, force=(0, 0.125))),
        (2, Action.add_zone(name="ice", points=[(22, 14), (26, 14), (24, 18)], slide_friction=0)),
        (2, Action.add_attractor((10, 18), 2, range=4)),
        (2, Action.add_tether("seed", anchor=(5, 13), name="leash")),
        (2.25, Action.set_tether("rope", length=2.75)),
        (2.25, Action.set_attractor("fan", range=None)),
        (2.5, Action.set_wall("paddle", target={"offset": (0, 0), "max_speed": 2})),
        (2.5, Action.set_wall("wheel", inertia=None)),
        (2.75, Action.remove_tether("leash")),
        (2.75, Action.remove_zone("ice")),
        (3, Action.set_zone("water", drag=0.1)),
        (3, Action.set_attractor("fan", center=(30, 16))),
        (3, Action.add_tether("seed", "weight")),
    ]:
        world.schedule(time, action)
    assert world.actions[-1][1].values.items() >= {"ball": "seed", "other": "weight", "anchor": None}.items()
    for each in (source, world):
        each.advance_to(4)
    assert (world.hash, world.to_scene()) == (source.hash, source.to_scene())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda world: world.add_ball(mass=2, density=1), "mass or density"),
        (lambda world: world.spawn(1, mass=2, density=1), "mass or density"),
        (lambda world: world.set_ball(0, friction_combine="most"), "friction_combine must be one of"),
        (lambda world: world.add_zone(center=(0, 0)), "needs points, or center and radius"),
        (lambda world: world.add_zone(points=SQUARE, radius=1), "not both"),
        (lambda world: world.add_zone(points=[(0, 0), (1, 1), (1, 0), (0, 1)]), "cross"),
        (lambda world: world.add_zone(points=SQUARE, max_speed=1), "needs pocket=True"),
        (lambda world: world.add_zone(points=SQUARE, roll_friction=1), "needs a table or a playfield"),
        (lambda world: world.set_zone("pond", radius=1), "needs points, or center and radius"),
        (lambda world: world.remove_zone("peg"), "is a wall, not a zone"),
        (lambda world: world.attractor("pond"), "not an attractor"),
        (lambda world: world.schedule(1, Action.set_zone("lake", drag=1)), "no zone or attractor is named 'lake'"),
        (lambda world: world.add_wall(**vars(world.wall("pond"))), "use add_zone"),
        (lambda world: world.add_tether(0), "either an anchor or an other"),
        (lambda world: world.set_wall("peg", damping=1), "needs inertia"),
        (lambda world: world.set_wall("peg", inertia=1, min_angle=0), "both min_angle and max_angle"),
        (lambda world: world.set_wall("peg", oscillate={"amplitude": (1, 0)}), "oscillate needs frequency"),
        (lambda world: world.set_wall("peg", velocity=(1, 0), target={"offset": (1, 0)}), "target or velocity"),
        (lambda world: world.move_wall("peg", (1, 0)), "top speed"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(call, message):
    world = World()
    world.add_ball()
    world.add_wall("circle", name="peg", center=(9, 9), radius=1)
    world.add_zone(name="pond", points=SQUARE)
    before = world.snapshot()
    with pytest.raises(carom.CaromError, match=message):
        call(world)
    assert world.snapshot() == before
