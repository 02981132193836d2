"""Temperature, unwrapped positions, stress, pairs and packing, against closed forms and brute force."""

import math
import subprocess
import sys
from pathlib import Path

import gsd.hoomd
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

import carom

EXAMPLES = Path(__file__).parents[2] / "bindings/python/examples"


def box(width, height=None, periodic=True, **settings):
    return carom.World(bounds=((-3, 1), (width - 3, (height or width) + 1)), periodic=periodic, **settings)


def gas(count=100, side=20, **settings):
    world = box(side, **settings)
    world.spawn(count, radius=(0.4, 0.6), mass=(1, 3), temperature=2, seed=1)
    return world


def temperature(world):
    masses, velocities = world.masses[:, None], world.velocities
    return np.sum(masses * (velocities - (masses * velocities).sum(axis=0) / masses.sum()) ** 2) / 2 / len(masses)


def shortest(offsets, period):
    return offsets - period * np.round(offsets / period)


@pytest.mark.parametrize("size", [{"mass": (1, 50)}, {"density": 3}])
def test_a_temperature_gives_maxwells_velocities_with_no_drift(size):
    world = box(400)
    world.spawn(20000, radius=(0.2, 0.8), temperature=2.5, **size)
    assert world.measure().kinetic_energy == pytest.approx(20000 * 2.5, rel=1e-13)
    assert_allclose(world.measure().momentum, 0, atol=1e-9)
    for component in (world.velocities * np.sqrt(world.masses / 2.5)[:, None]).T:
        assert stats.kstest(component, "norm").pvalue > 0.01


@pytest.mark.parametrize(
    "wrong", [{"count": 1}, {"speed": 1}, {"temperature": -1}, {"temperature": math.nan}, {"temperature": math.inf}]
)
def test_a_temperature_that_cannot_be_is_refused(wrong):
    world = box(20)
    with pytest.raises(carom.InvalidError, match="temperature"):
        world.spawn(**{"count": 5, "temperature": 1, **wrong})
    assert world.ball_count == 0


def test_a_thermostat_scales_about_the_drift_at_its_times():
    world = gas(restitution=0.7, thermostat_temperature=5, thermostat_interval=0.5)
    world.velocities = np.add(world.velocities, (3, -1))
    momentum = world.measure().momentum
    for turn in range(1, 20):
        world.advance_to(turn / 2)
        assert temperature(world) < 4.9
        world.advance_to(turn / 2 + 1e-9)
        assert temperature(world) == pytest.approx(5, rel=1e-12)
    assert_allclose(world.measure().momentum, momentum, rtol=1e-12)


@pytest.mark.parametrize("settings", [{"restitution": 0.9}, {"drag": 1}])
@pytest.mark.parametrize("wanted", [1e-6, 1e6])
def test_a_thermostat_with_no_interval_holds_its_temperature_in_any_units(settings, wanted):
    world = gas(400, 32, thermostat_temperature=wanted, **settings)
    for _ in range(40):
        world.advance_by(0.05 / math.sqrt(wanted) if "restitution" in settings else min(0.05, 0.05 / math.sqrt(wanted)))
        assert temperature(world) == pytest.approx(wanted, rel=0.03)


@pytest.mark.parametrize("interval", [0, 0.1])
def test_a_thermostat_and_measures_do_not_depend_on_frames_clones_or_snapshots(interval):
    whole = gas(restitution=0.8, friction=0.2, thermostat_temperature=1, thermostat_interval=interval)
    whole.start_measuring()
    sliced = whole.copy()
    whole.advance_to(6)
    for frame in range(1, 61):
        while sliced.advance_until(frame / 10, max_work=300) != "time":
            pass
        sliced = carom.World.from_snapshot(sliced.snapshot()) if frame % 2 else sliced.copy()
    assert sliced.hash == whole.hash
    assert_array_equal(sliced.unwrapped_positions, whole.unwrapped_positions)
    assert_array_equal(sliced.stress().total, whole.stress().total)


def test_a_thermostat_can_be_changed_and_leaves_alone_what_has_no_heat():
    world = gas(thermostat_temperature=1, thermostat_interval=100)
    plain = gas().snapshot()
    world.advance_to(1)
    world.configure(thermostat_temperature=7)
    world.advance_to(1.001)
    assert temperature(world) == pytest.approx(7)
    assert carom.World.from_scene(world.to_scene()).settings == world.settings
    world.velocities = (0.1, 0.3)
    world.advance_to(300)
    assert_allclose(world.velocities, np.tile((0.1, 0.3), (100, 1)))
    world.restore(plain)
    assert world.settings.thermostat_temperature == 0
    with pytest.raises(carom.InvalidError, match="thermostat_interval"):
        world.configure(thermostat_interval=-1)
    with pytest.raises(carom.LimitError, match=r"too often|too fast"):
        gas(2, thermostat_temperature=1, thermostat_interval=1e-25).advance_to(1)


def pile():
    world = box(10, restitution=0.3, friction=0.3, gravity=(1.5, -4))
    world.add_wall("segment", start=(-3, 1), end=(7, 1), surface_speed=2)
    world.spawn(60, radius=(0.4, 0.6), temperature=2)
    return world


def dumbbells():
    world = box(12)
    for row in range(4):
        ends = [world.add_ball(position=(x, 2 + 3 * row), radius=0.4, velocity=(3 + row, x)) for x in (0, 1.5)]
        world.add_tether(ends[0], other=ends[1], rigid=True)
    return world


KINDS = {
    "gas": gas,
    "falling": lambda: gas(gravity=(0.5, -1)),
    "drag": lambda: gas(drag=0.2),
    "pile": pile,
    "dumbbells": dumbbells,
}


@pytest.mark.parametrize("kind", KINDS)
def test_unwrapped_positions_add_up_short_steps_and_change_nothing(kind):
    world, twin = KINDS[kind](), KINDS[kind]()
    period = np.subtract(*world.settings.bounds[::-1])
    world.advance_to(1.3)
    world.start_measuring()
    followed = world.positions.copy()
    assert_allclose(world.unwrapped_positions, followed, atol=1e-12)
    for frame in range(1, 201):
        world.advance_to(1.3 + frame / 20)
        followed += shortest(world.positions - followed, period)
    assert_allclose(world.unwrapped_positions, followed, atol=1e-9)
    assert np.abs(followed - world.positions).max() >= period.min() - 1e-9
    twin.advance_to(world.time)
    assert twin.hash == world.hash and (kind != "pile" or world.stats.ticks > 100)


def test_unwrapping_outlasts_many_laps_edits_and_removals():
    world = box(10)
    world.add_balls([(x, 9) for x in (-1, 2, 5)])
    runner = world.add_ball(position=(0, 3), velocity=(1000.5, 0))
    with pytest.raises(carom.InvalidError, match="start measuring"):
        _ = world.unwrapped_positions
    world.start_measuring()
    world.advance_to(2)
    for _ in range(100):  # enough to close up the holes
        world.remove_ball(world.add_ball(position=(0, 6), radius=0.1))
    world.remove_ball(0)
    world.start_measuring()
    assert_allclose(world.unwrapped_positions, [(2, 9), (5, 9), (2001, 3)])
    world.set_ball(runner, position=(5, 3))
    world.set_ball(runner, position=(-2, 3))  # the shortest way is over the edge
    assert_allclose(world.unwrapped_positions[-1], (2008, 3))


@pytest.mark.parametrize("settings", [{}, {"friction": 0.4, "restitution": 0.95}, {"gravity": (0.3, -1)}])
@pytest.mark.parametrize("general", [{}, {"drag": 1e-20}], ids=["plain", "clusters"])
def test_the_stress_is_the_sum_over_flights_and_hits(settings, general):
    world = gas(40, 10, **settings, **general)
    gravity = np.array(world.settings.gravity)
    world.advance_to(0.7)
    world.start_measuring()
    world.take_events()
    kinetic, contact = np.zeros((2, 2)), np.zeros((2, 2))
    for step in range(300):
        if step == 100:
            world.remove_ball(39)
        start, masses, before = world.time, world.masses, world.velocities
        world.advance_until(100, events="ball")
        lapse = world.time - start
        for weight, share in ((1, 0), (4, 0.5), (1, 1)):  # Simpson's rule is exact for a parabola
            velocities = before + gravity * lapse * share
            kinetic += (masses * velocities.T) @ velocities * lapse * weight / 6
        for hit in world.take_events():
            normal = hit["normal"]
            impulse = hit["impulse"] * normal + hit["friction_impulse"] * np.array([-normal[1], normal[0]])
            contact += np.outer(normal * (world.radii[hit["ball"]] + world.radii[hit["other"]]), impulse)
    stress = world.stress()
    assert stress.duration == pytest.approx(world.time - 0.7)
    assert_allclose(stress.kinetic * 100 * stress.duration, kinetic, atol=1e-7)
    assert_allclose(stress.contact * 100 * stress.duration, contact, atol=1e-7)


def test_the_stress_of_a_pile_is_that_of_its_contacts():
    world = gas(60, 10, periodic=False, restitution=0.2, friction=0.5, gravity=(3, -10))
    while world.stats.supported < 60 or world.measure().max_speed > 0.05:
        world.advance_by(0.05)
    world.start_measuring()
    virial, expected = world.stats.virial, np.zeros((2, 2))
    world.advance_by(world.stats.tick)
    for ball in world.ids:
        for touch in world.contacts(ball):
            if touch.other is not None:
                expected += np.outer(world.positions[ball] - world.positions[touch.other], touch.force) / 2 / 100
    stress = world.stress()
    assert np.trace(stress.contact) * 100 * stress.duration == pytest.approx(world.stats.virial - virial, rel=1e-5)
    assert_allclose(stress.contact, expected, atol=0.002 * np.trace(expected))


def test_the_stress_needs_measuring_and_bounds():
    world = carom.World()
    with pytest.raises(carom.InvalidError, match="start measuring"):
        world.stress()
    world.start_measuring()
    with pytest.raises(carom.InvalidError, match="bounds"):
        world.stress()
    world.configure(bounds=((0, 0), (1, 1)))
    assert world.stats.measuring and world.stress().pressure == 0


@pytest.mark.parametrize("periodic", [True, False])
@pytest.mark.parametrize("max_gap", [0, 0.5, 4, 100])
def test_pairs_are_those_of_brute_force(periodic, max_gap):
    world = box(30, 17, periodic)
    world.spawn(4, radius=2.5)
    world.spawn(250, radius=(0.05, 0.5), temperature=1)
    world.spawn(20, radius=1, collides_with=0)
    world.remove_ball(7)
    world.advance_to(0.5)
    rows = np.column_stack(np.triu_indices(world.ball_count, 1))
    offsets = world.positions[rows[:, 1]] - world.positions[rows[:, 0]]
    offsets = shortest(offsets, np.array([30, 17])) if periodic else offsets
    gaps = np.hypot(*offsets.T) - world.radii[rows].sum(axis=1)
    near, pairs = gaps <= max_gap, world.pairs(max_gap)
    assert near.any()
    assert_array_equal(pairs.ids, world.ids[rows[near]])
    assert_allclose(np.column_stack([pairs.offsets, pairs.gaps]), np.column_stack([offsets, gaps])[near], atol=1e-12)


def test_pairs_of_nothing_and_of_a_bad_gap():
    assert carom.World().pairs(1).ids.shape == (0, 2)
    for gap in (-1, math.nan):
        with pytest.raises(carom.InvalidError, match="max_gap"):
            gas().pairs(gap)


@pytest.mark.parametrize(("unit", "seed"), [(1, 0), (1e-9, 2), (1e9, 4)])
def test_a_mixture_jams_at_the_known_density_with_just_enough_contacts(unit, seed):
    world = carom.World(bounds=((0, 0), (40 * unit, 30 * unit)), periodic=True)
    world.spawn(128, radius=0.7 * unit, temperature=unit**2, seed=seed)
    world.spawn(128, radius=0.5 * unit, temperature=unit**2, seed=seed + 1)
    radii = world.radii
    packing = world.pack()
    assert_allclose(world.radii, radii * packing.scale)
    assert packing.area_fraction == pytest.approx(np.pi * np.sum(world.radii**2) / (1200 * unit**2))
    assert 0.835 < packing.area_fraction < 0.855
    assert world.max_overlap() == 0 and world.at_rest and world.time == 0

    assert packing.contact_gap < 1e-5 * unit
    contacts = world.pairs(packing.contact_gap).ids
    while not (is_held := np.bincount(contacts.ravel(), minlength=256) >= 3)[contacts].all():
        contacts = contacts[is_held[contacts].all(axis=1)]
    assert 0 < packing.rattlers == 256 - is_held.sum() < 26
    assert 2 * is_held.sum() - 1 <= packing.contacts <= len(contacts) <= 2 * is_held.sum() + 4
    assert packing.coordination == 2 * packing.contacts / is_held.sum()


@pytest.mark.parametrize(
    ("places", "radius"),
    [
        ([(0.3, 0.6)], 1 / 2),
        ([(0.3, 0.3), (0.6, 0.7)], 1 / (2 + math.sqrt(2))),
        ([(0.2, 0.2), (0.2, 0.8), (0.8, 0.2), (0.8, 0.8), (0.5, 0.5)], (math.sqrt(2) - 1) / 2),
    ],
)
def test_a_few_balls_fill_a_square_as_geometry_says(places, radius):
    world = carom.World(bounds=((0, 0), (1, 1)))
    world.add_balls(places, radius=0.01)
    world.pack()
    assert_allclose(world.radii, radius, rtol=1e-5)
    assert np.all(np.abs(world.positions - 0.5) <= 0.5 - world.radii[0])


def test_sizes_far_apart_pack_too():
    world = box(40)
    world.spawn(3, radius=3)
    world.spawn(150, radius=(0.1, 0.6))
    assert 0.84 < world.pack().area_fraction < 0.93 and world.max_overlap() == 0


def test_a_world_that_cannot_be_packed_stays_as_it_was():
    for world, cause in ((carom.World(), "bounds"), (box(9), "balls"), (pile(), "walls"), (gas(2), "too few")):
        before = world.snapshot()
        with pytest.raises(carom.CaromError, match=cause):
            world.pack()
        assert world.snapshot() == before


def test_frames_are_added_to_a_trace_of_each_format(tmp_path):
    world = gas(5)
    for frame in range(4):
        for suffix in ("gsd", "csv", "xyz"):
            world.save_frame(tmp_path / f"gas.{suffix}", append=frame != 1)
        world.advance_by(1)
    with gsd.hoomd.open(tmp_path / "gas.gsd", "rb") as trace:
        assert [frame.log["time"][0] for frame in trace] == [1, 2, 3]
    assert [len((tmp_path / name).read_text().splitlines()) for name in ("gas.csv", "gas.xyz")] == [16, 21]

    (tmp_path / "other.gsd").write_bytes(b"mine" * 100)
    with pytest.raises(carom.BadDataError, match=r"other\.gsd: it is not a GSD trace"):
        world.save_frame(tmp_path / "other.gsd")
    assert (tmp_path / "other.gsd").read_bytes() == b"mine" * 100
    with pytest.raises(carom.InvalidError, match="must end in"):
        world.save_frame(tmp_path / "gas.txt")


def test_the_sample_of_the_manual(tmp_path):
    program = (EXAMPLES.parents[2] / "docs/research.md").read_text().split("```python")[1].split("```")[0]
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True, capture_output=True, text=True)
    diffusion, pressure, fraction, contacts = map(float, done.stdout.split())
    covered = 128 * math.pi * (0.49 + 0.25) / 900
    assert pressure == pytest.approx(256 / 900 * (1 + covered**2 / 8) / (1 - covered) ** 2, rel=0.03)  # Henderson's
    assert 0.3 < diffusion < 1 and 0.835 < fraction < 0.855 and 460 < contacts < 512


def test_the_example_gets_the_published_pressure():
    command = [sys.executable, EXAMPLES / "pressure.py", "--time", "100", "--gases", "3"]
    words = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    assert float(words[1]) == pytest.approx(7.986779, abs=0.05) and 0 < float(words[3]) < 0.03
