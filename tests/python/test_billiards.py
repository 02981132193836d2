"""Tables, racks, strikes and shot batches."""

import dataclasses
import math
import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import carom
from carom import Action, EventType


def test_a_table_comes_back_and_goes():
    world = carom.World()
    assert world.table is None
    world.set_table("snooker", cushion_model="han", ball_friction=(0.1, 0.2, 3))
    assert (world.table.preset, world.table.cushion_model, world.table.ball_friction) == (
        "snooker",
        "han",
        (0.1, 0.2, 3),
    )
    other = carom.World()
    other.set_table(**vars(world.table))
    assert other.table == world.table
    assert sum(world.wall(wall).pocket for wall in world.add_rails()) == 6
    assert world.rack("snooker", gap=0) == range(22)
    layout = carom.table_layout("snooker")
    assert (world.ball("pink").position, world.ball("cue").radius) == (layout.foot_spot, layout.ball_radius)
    world.remove_table()
    assert world.table is None


def test_a_stun_shot_ends_up_rolling_at_five_sevenths_of_its_speed():
    world = carom.World()
    world.set_table(roll_friction=0)
    world.add_ball(name="cue", radius=0.03, mass=0.17)
    world.strike(1, math.pi / 2)
    start = world.velocities[0, 1]
    world.advance_to(5)
    assert world.velocities[0] == pytest.approx((0, start * 5 / 7))


def test_a_strike_is_the_same_now_scheduled_and_supposed(pool):
    strike = {"speed": 5, "aim": 1.6, "elevation": 0.1, "side": 0.2, "top": -0.3}
    path = pool.predict(action=Action.strike(**strike), max_hits=1)
    scheduled = pool.copy()
    scheduled.schedule(0, Action.strike(**strike))
    assert scheduled.actions == [(0, Action.strike(**strike))]
    pool.strike(**strike)
    for world in (pool, scheduled):
        world.advance_to(60)
    assert pool.at_rest and pool.hash == scheduled.hash
    hits = [event for event in pool.take_events() if event["type"] != carom.EventType.LAND]
    assert hits[0]["time"] == path.points["time"][-1]


def test_a_batch_gives_what_the_world_itself_would(pool):
    speeds, aims = np.array([[3], [8]]), np.linspace(1.45, 1.7, 20)
    shots = carom.play_shots(pool, speeds, aims, top=0.2, threads=2)
    assert shots.positions.shape == (2, 20, 10, 2) and shots.at_rest.all() and shots.pocketed.any()
    for row, column in np.ndindex(2, 20):
        world = pool.copy()
        world.strike(speeds[row, 0], aims[column], top=0.2)
        assert world.advance_until(600, at_rest=True) == "rest"
        events = world.take_events()
        potted = events[events["type"] == EventType.POCKET]
        assert_array_equal(shots.positions[row, column, world.ids], world.positions)
        assert_array_equal(shots.pockets[row, column, potted["ball"]], potted["wall"])
        assert (shots.ball_hits[row, column], shots.pocketed[row, column]) == (world.stats.ball_hits, len(potted))
        for ball in potted["ball"]:
            assert world.pocketed_ball(ball).name == pool.ball(ball).name

    few = carom.play_shots(pool, speeds, aims, top=0.2, follow=["9", 0], threads=1)
    assert few.balls.tolist() == [pool.ball_id("9"), 0]
    assert_array_equal(few.positions, shots.positions[:, :, few.balls])


def test_batches_of_one_and_none(pool):
    assert not carom.play_shots(pool, 5, 1.5, max_duration=0.1).at_rest
    none = carom.play_shots(pool, [], 1.5)
    assert {len(getattr(none, field.name)) for field in dataclasses.fields(none) if field.name != "balls"} == {0}


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda w: w.strike(1, 0, side=0.9), carom.InvalidError, "miscue"),
        (lambda w: w.rack("10-ball"), ValueError, "game must be one of '8-ball', '9-ball'"),
        (lambda w: carom.play_shots(w, [[1], [-1]], np.zeros(100_000)), ValueError, "shot [1, 0]: speed must not"),
        (lambda w: carom.play_shots(w, 1, 0, follow=[99]), LookupError, "99"),
        (lambda w: carom.play_shots(w, 1, 0, ball="x"), LookupError, "no ball is named 'x'"),
        (lambda w: carom.play_shots(w, "fast", 0), TypeError, "speed must hold numbers"),
        (lambda w: carom.play_shots(w, 1, 0, threads=0), ValueError, "threads must be from 1"),
    ],
)
def test_a_mistake_is_named(pool, call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call(pool)


def test_a_friction_or_a_restitution_given_alone_holds_at_all_speeds():
    def changes(**values):
        """The rise and the falloff. A scene must give the same, and keep them when it is saved."""
        world = carom.World()
        world.set_table("three-cushion", **values)
        assert carom.World.from_scene({"table": {"preset": "three-cushion", **values}}).table == world.table
        assert carom.World.from_scene(world.to_scene()).table == world.table
        return world.table.roll_friction_rise, world.table.cushion_restitution_falloff

    rise, falloff = changes()
    assert min(rise, falloff) > 0
    assert changes(roll_friction=0.01) == (0, falloff)
    assert changes(cushion_restitution=0.85) == (rise, 0)
    assert changes(roll_friction=0.01, roll_friction_rise=rise) == (rise, falloff)
    assert changes(roll_friction_rise=0, cushion_restitution_falloff=0.1) == (0, 0.1)
