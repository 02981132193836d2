"""Fits are held to shots that the engine itself has played. CAROM_TEST_SEEDS asks for more of them."""

import math
import os
import sys
from pathlib import Path

import numpy as np
import pytest

import carom
from carom import BadDataError, InvalidError, Track, World

SHOTS = int(os.environ.get("CAROM_TEST_SEEDS", "2"))
NOISE = 0.0005  # of a tracked coordinate, in metres


def table_of(preset, **values):
    world = World()
    world.set_table(preset, **values)
    world.add_rails()
    return world


def film(world, strike, start, duration, noise, random):
    """At 50 frames a second. A ball that a pocket has taken is no longer seen."""
    world = world.copy()
    times = np.arange(0, duration, 0.02)
    positions = np.full((len(times), world.ball_count, 2), np.nan)
    world.strike(**strike)
    for frame, time in enumerate(times):
        world.advance_to(max(time - start, 0))
        positions[frame, world.ids] = world.positions
    return Track(times, positions + random.normal(0, noise, positions.shape), ["cue", "a", "b"])


def any_shot(seed, preset="three-cushion", duration=10, noise=NOISE, **values):
    """Three balls anywhere, and a strike with any spin that is aimed to hit one of them."""
    random = np.random.default_rng(seed)
    layout = carom.table_layout(preset)
    places = np.zeros((3, 2))
    while min(math.dist(places[i], places[i - 1]) for i in range(3)) < 0.15:
        places = random.uniform(0.06, np.subtract(layout.play_area, 0.06), (3, 2))
    world = table_of(preset, **values)
    for name, place in zip(("cue", "a", "b"), places, strict=True):
        world.add_ball(name=name, position=place)
    line = complex(*(places[1] - places[0]))
    tip = 0.45 * math.sqrt(random.uniform()) * np.exp(1j * random.uniform(0, math.tau))
    strike = {
        "speed": random.uniform(1.5, 4.5),
        "aim": np.angle(line) + random.uniform(-1.6, 1.6) * layout.ball_radius / abs(line),
        "elevation": random.uniform(0, 0.25),
        "side": tip.real,
        "top": tip.imag,
    }
    return film(world, strike, random.uniform(0, 0.02), duration, noise, random), strike


def is_same_strike(found, true):
    return (
        abs(found["speed"] / true["speed"] - 1) < 0.02
        and abs(math.remainder(found["aim"] - true["aim"], math.tau)) < math.radians(0.25)
        and math.hypot(found["side"] - true["side"], found["top"] - true["top"]) < 0.03
        and abs(found["elevation"] - true["elevation"]) < math.radians(3)
    )


def fits_of(noise):
    for seed in range(SHOTS):
        preset = ("three-cushion", "pool-9ft")[seed % 2]
        track, strike = any_shot(seed, preset, noise=noise)
        yield carom.fit_strike(track, preset), strike


def test_the_search_finds_the_true_strike():
    found = sum(is_same_strike(fit.strike, strike) and fit.error < 0.001 for fit, strike in fits_of(noise=0))
    print(f"{found} of {SHOTS} are the true strike")
    assert found >= 0.95 * SHOTS


def test_a_noisy_track_is_fitted_to_its_noise():
    fits = list(fits_of(NOISE))
    near = sum(fit.error < 4 * NOISE for fit, _ in fits)
    print(
        f"{near} of {SHOTS} are near; {sum(is_same_strike(fit.strike, true) for fit, true in fits)} are the true strike"
    )
    assert near >= 0.9 * SHOTS


def test_a_fit_plays_again_and_is_drawn():
    track, strike = any_shot(1, duration=3)
    hidden = track.positions[:, ::-1].copy()
    hidden[20:30, 1:] = np.nan
    early = np.arange(-1, 0, 0.02)
    track = Track([*early, *track.times], [*[hidden[0]] * len(early), *hidden], ["b", "a", "white"])
    world = table_of("three-cushion")
    world.rack()
    fit = carom.fit_strike(track, world)
    assert fit.strike["ball"] == "white"
    assert is_same_strike(fit.strike, strike)
    again = fit.world.copy()
    again.strike(**fit.strike)
    again.advance_to(track.times[-1] - fit.time)
    assert again.positions == pytest.approx(fit.positions[-1], abs=1e-12)
    assert again.positions == pytest.approx(track.positions[-1], abs=10 * NOISE)
    table, misses = fit.plot().axes
    assert len(table.lines) == world.wall_count + 2 * 3
    assert np.nanmax(misses.lines[2].get_ydata()) < 1000 * 10 * NOISE


def test_a_table_is_found_from_its_shots():
    true = {"roll_friction": 0.007, "roll_friction_rise": 0.3, "cushion_friction": 0.17}
    tracks = [any_shot(seed, **true)[0] for seed in (0, 2)]
    fit = carom.fit_table(tracks, "three-cushion", vary=list(true), effort=0.5)
    assert {name: fit.values[name] for name in true} == pytest.approx(true, rel=0.03)
    assert fit.world.table == table_of("three-cushion", **fit.values).table
    assert fit.error < 4 * NOISE


def test_what_cannot_be_fitted_is_refused(monkeypatch):
    track = any_shot(0, duration=1)[0]
    unseen = track.positions.copy()
    unseen[0, 1] = np.nan
    for call, message in [
        (lambda: carom.fit_strike(Track(track.times, 1000 * track.positions), "snooker"), "Positions are in metres"),
        (lambda: carom.fit_strike(Track(track.times[:3], track.positions[:3]), "snooker"), "needs 5 frames"),
        (lambda: carom.fit_strike(Track(track.times, unseen), "snooker"), '"ball 1" is not in the first frame'),
        (lambda: carom.fit_strike(track, "snooker", ball="red"), 'no ball "red"'),
        (lambda: carom.fit_strike(track, World()), "no table"),
        (lambda: carom.fit_table([track], "snooker", vary=["gravity"]), '"gravity" cannot be fitted'),
        (lambda: carom.fit_table([], "snooker"), "at least one track"),
        (lambda: Track([0, 1], [[0, 0], [1, 1]]), "must have the shape"),
    ]:
        with pytest.raises(InvalidError, match=message):
            call()
    monkeypatch.setitem(sys.modules, "scipy", None)
    with pytest.raises(ModuleNotFoundError, match=r"carom\[fit\]"):
        carom.fit_strike(track, "snooker")


def read(text):
    Path("shot.csv").write_bytes(text.encode())
    return carom.read_track("shot.csv")


@pytest.mark.parametrize(
    "text",
    [
        "t,cue_x,cue_y,red_x,red_y\n0,0.5,1,1.25,2\n0.02,0.6,1,,\n",
        "\ufeffGame 1\r\n\r\nTime;Cue X;Cue Y;Red X;Red Y\r\n0;0,5;1;1,25;2\r\n0,02;0,6;1;NaN;NaN\r\n;;;;\r\n",
        "frame\tt (ms)\ty_cue [mm]\tx_cue [mm]\tred_x_cm\tred_y_cm\n1\t0\t1000\t500\t125\t200\n2\t20\t1000\t600\n",
        "t,cue_x,cue_y,red_x,red_y\nms,cm,cm,m,m\n0,50,100,1.25,2\n20,60,100,,\n",
        "# t  cue.x cue.y  red.x red.y\n  0  0.5 1  1.25 2\n  0.02  0.6 1  nan nan\n",
    ],
)
def test_a_track_is_read_as_people_save_it(text):
    track = read(text)
    assert (track.name, track.balls, track.times.tolist()) == ("shot", ("cue", "red"), [0, 0.02])
    np.testing.assert_allclose(track.positions, [[[0.5, 1], [1.25, 2]], [[0.6, 1], [np.nan, np.nan]]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1,2\n", "no line names a time"),
        ("t,x,y\n", "no rows"),
        ("t,x,y\n0,1,1\n1,far,1\n", 'line 3: "x" must be a number, not "far"'),
        ("t,x,y\n0,1,5,2,5\n", "line 2: there are 5 values under 3 headings"),
        ("t,x,y\n1,1,1\n0,1,1\n", "times must rise"),
        ("t,x (px),y (px)\n0,1,1\n", r'unit of "x \(px\)"'),
        ("t,cue_x,cue_y,red_x\n0,1,1,1\n", '"red_x" has no partner'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, message):
    with pytest.raises(BadDataError, match=f"shot.csv: .*{message}"):
        read(text)
