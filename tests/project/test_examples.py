"""The examples do what they say."""

import itertools
import math
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def output_of(example):
    program = Path(os.environ["CAROM_BUILD"]) / "examples" / example
    return subprocess.run([program], check=True, capture_output=True, text=True, timeout=60).stdout


def test_each_example_is_short():
    assert max(len(path.read_text().splitlines()) for path in (ROOT / "examples").glob("*.c")) < 100


def test_the_readme_shows_hello():
    assert (ROOT / "examples/hello.c").read_text() in re.findall(
        r"```c\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL
    )


def test_hello_finds_the_hit():
    # A gap of 3 closes at speed 4, and the impulse is 2 * (3 * 1 / 4) * 4.
    assert output_of("hello") == "hit at 0.75 s, at (4, 0), with impulse 6\n"


def test_breakout_clears_every_brick_once_and_never_misses():
    output = output_of("breakout")
    hits = re.findall(r"brick (\d+) at (\S+) s", output)
    assert sorted(int(brick) for brick, _ in hits) == list(range(1, 25))
    assert float(hits[0][1]) == pytest.approx((210 - 7 - 6 - 60) / 290, abs=1e-4)
    assert re.search(r"^0 bricks left, [1-9]\d* returns, 0 misses$", output, re.MULTILINE)


def test_merge_keeps_the_mass_and_leaves_no_equal_pair_touching():
    output = output_of("merge")
    found = re.findall(r"rank (\d+) at \((\S+), (\S+)\)", output)
    balls = [(2 ** int(rank), (float(x), float(y))) for rank, x, y in found]
    assert sum(mass for mass, _ in balls) == 20 * (1 + 2 + 4)
    assert max(mass for mass, _ in balls) >= 16
    assert output.endswith(f"{len(balls)} balls, at rest\n")
    for mass, (x, y) in balls:
        assert min(x, 10 - x, y) > 0.9 * 0.4 * math.sqrt(mass)
    for (mass, place), (other_mass, other_place) in itertools.combinations(balls, 2):
        radii = [0.4 * math.sqrt(value) for value in (mass, other_mass)]
        overlap = (sum(radii) - math.dist(place, other_place)) / min(radii)
        assert overlap < (0.001 if mass == other_mass else 0.1)


def test_pot_finds_a_shot_and_it_pots_a_ball():
    search, after = output_of("pot").split("give or take ")
    assert re.search(r"aim at \S+ degrees, $", search)
    assert float(after.split()[0]) > 0.1
    assert re.search(r"^ball \d drops into the \w+ \w+ pocket$", after, re.MULTILINE)
    assert "cue" not in after
