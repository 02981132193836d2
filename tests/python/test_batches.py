"""A batch against the world itself, and against the referee's own move."""

import dataclasses

import numpy as np
import pytest

import carom

TIMES = [0, 0.05, 0.4, 1.5, 100]


def scattered(world, count):
    """Positions on a shaken grid, with about a third of the object balls gone, and strikes."""
    random = np.random.default_rng(1)
    grid = np.array([(x, y) for x in np.linspace(0.1, 0.9, 5) for y in np.linspace(0.1, 1.85, 9)])
    positions = np.array([random.permutation(grid)[: world.ball_count] for _ in range(count)])
    on_table = random.random(positions.shape[:2]) > 0.3
    on_table[:, 0] = True
    return {
        "positions": positions + random.uniform(-0.05, 0.05, positions.shape),
        "on_table": on_table,
        "speed": random.uniform(1, 6, count),
        "aim": random.uniform(-3, 3, count),
        "side": random.uniform(-0.3, 0.3, count),
        "elevation": random.uniform(0, 0.3, count),
    }


def assert_same(one, other):
    for field in dataclasses.fields(one):
        np.testing.assert_array_equal(getattr(one, field.name), getattr(other, field.name), field.name)


def test_the_answers_are_bit_for_bit_those_of_the_world(pool):
    shots = scattered(pool, 40)
    batch = carom.play_batch(pool, **shots, times=TIMES, events=True)
    plain = carom.play_batch(pool, **shots)
    assert batch.ok.all() and batch.pocketed.sum() > 5
    assert_same(plain, dataclasses.replace(batch, paths=None, events=None, event_starts=None))
    for shot, present in enumerate(shots["on_table"]):
        world = pool.copy()
        for ball in batch.balls[~present]:
            world.remove_ball(ball)
        world.positions = shots["positions"][shot, present]
        strike = {name: shots[name][shot] for name in ("speed", "aim", "side", "elevation")}
        alone = carom.play_shots(world, **strike)
        for name in ("first_ball", "cushions", "ball_hits", "pocketed", "duration", "at_rest"):
            assert getattr(batch, name)[shot] == getattr(alone, name)
        assert np.array_equal(batch.positions[shot, present], alone.positions)
        assert np.array_equal(batch.pockets[shot, present], alone.pockets)
        assert np.array_equal(batch.positions[shot, ~present], shots["positions"][shot, ~present])

        world.strike(**strike)
        for time, places in zip(TIMES, batch.paths[shot], strict=True):
            world.advance_to(time)
            assert np.array_equal(places[world.ids], world.positions)
        assert np.array_equal(batch.balls[batch.on_table[shot]], world.ids)
        assert np.array_equal(batch.events[slice(*batch.event_starts[shot : shot + 2])], world.take_events())


def test_a_shot_that_fails_has_its_own_status_and_leaves_the_rest_alone(pool):
    shots = scattered(pool, 6)
    shots["on_table"][:] = True
    good = carom.play_batch(pool, **shots, times=TIMES)
    shots["side"][1] = 0.9
    shots["positions"][2, 3] = (-1, 0.5)
    shots["on_table"][3, 0] = False
    shots["positions"][4, 1] = np.nan
    batch = carom.play_batch(pool, **shots, times=TIMES)
    assert batch.status.tolist() == ["ok", "invalid", "invalid", "not_found", "invalid", "ok"]
    for shot, words in {1: "miscue", 2: "off the table", 3: "not on the table", 4: "position"}.items():
        assert words in batch.errors[shot]
    assert np.array_equal(batch.paths[batch.ok], good.paths[batch.ok])
    assert (batch.paths[1] == shots["positions"][1]).all() and batch.duration[1] == 0


def test_more_events_than_usual_are_all_returned():
    world = carom.Match.begin("snooker").world()
    world.set_table(jumps=False, roll_friction=0.002, cushion_restitution=1)
    batch = carom.play_batch(world, 20, 1.62, events=True, max_duration=100)
    world.strike(20, 1.62)
    world.advance_to(100)
    assert len(batch.events) > 128 and np.array_equal(batch.events, world.take_events())


def test_threads_never_change_the_answers(pool):
    shots = scattered(pool, 300) | {"times": TIMES, "events": True}
    shots["side"][200] = 0.9
    alone = carom.play_batch(pool, **shots, threads=1)
    assert list(alone.errors) == [200]
    assert_same(alone, carom.play_batch(pool, **shots, threads=3))


@pytest.mark.parametrize("game", ["8-ball", "9-ball", "snooker", "three-cushion"])
def test_verdicts_are_those_of_the_referee(game):
    random = np.random.default_rng(2)
    matches, judged = [carom.Match.begin(game, seed=seed) for seed in range(6)], 0
    for spread in (0.02, 3, 3):
        aims = np.pi / 2 + random.uniform(-spread, spread, len(matches))
        batch = carom.play_batch(matches, 5, aims)
        for shot, match in enumerate(matches):
            if match.phase == "shoot":
                assert (batch.matches[shot], batch.verdicts[shot]) == match.play(carom.Move(speed=5, aim=aims[shot]))
                judged += 1
            else:
                assert not batch.ok[shot] and batch.matches[shot] == match
        matches = batch.matches
    assert judged > 6


def test_what_concerns_all_shots_is_raised(pool):
    assert carom.play_batch(pool, [], []).positions.shape == (0, 10, 2)
    for arguments, words in [
        ({"positions": np.zeros((3, 9, 2))}, r"positions must have the shape \(n, 10, 2\)"),
        ({"side": [0, 0], "top": [0, 0, 0]}, "side has 2, top has 3"),
        ({"times": [1, 0.5]}, r"times\[1\]"),
        ({"max_duration": 0}, "max_duration"),
        ({"call_ball": 1}, "needs a referee"),
    ]:
        with pytest.raises(carom.InvalidError, match=words):
            carom.play_batch(pool, 1, 0, **arguments)
    with pytest.raises(carom.InvalidError, match="one game"):
        carom.play_batch([carom.Match.begin("8-ball"), carom.Match.begin("9-ball")], 1, 0)
