"""Learns to pot a ball from the rewards of "carom/Pot-v0" alone, with NumPy.

The policy is told which corner needs the least turn of the ball's path, and nothing about how balls collide. It
gives the aim as an offset from the centre of the object ball, and the speed and the top. Each round it tries noisy
strokes, fits itself to those that potted, and narrows its noise to theirs: reward-weighted regression.
"""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import carom.gym

Array = NDArray[Any]

LAYOUT = carom.table_layout("pool-7ft")
WIDTH, LENGTH = LAYOUT.play_area
POCKETS = np.array([complex(x, y) for x in (0, WIDTH) for y in (0, LENGTH)])  # the corners
FIRST_NOISE = np.array([1.0, 0.5, 0.5])  # of the offset in diameters, and of the actions for speed and top
LEAST_NOISE = np.array([0.02, 0.1, 0.1])
RIDGE = 1e-3


def perceive(observations: Array) -> tuple[Array, Array]:
    """The line from the cue ball to the other, as a complex number, and what the policy sees of the position."""
    cue, ball = (LENGTH * (observations[:, :, 0] + 1j * observations[:, :, 1].astype(float))).T
    ways = POCKETS - ball[:, np.newaxis]
    turns = np.angle(ways / (ball - cue)[:, np.newaxis])
    chosen = np.arange(len(ball)), np.abs(turns).argmin(axis=1)
    turn, near, far = turns[chosen], LAYOUT.ball_radius / np.abs(ball - cue), np.abs(ways[chosen])
    terms = [turn**power * scale for power in range(6) for scale in (1, near, far)]
    return ball - cue, np.column_stack(terms)


def act(line: Array, strokes: Array) -> Array:
    offset, speed, top = strokes.T
    aim = np.angle(line * (1 + 2j * LAYOUT.ball_radius * offset / np.abs(line)))
    return np.column_stack([aim / np.pi, speed, np.zeros_like(aim), top])


def main() -> None:
    parser = argparse.ArgumentParser(description="Learns to pot a ball.")
    parser.add_argument("--rounds", type=int, default=30)
    parser.add_argument("--tables", type=int, default=8192)
    options = parser.parse_args()

    tables = gymnasium.make_vec("carom/Pot-v0", options.tables)
    random, start = np.random.default_rng(0), time.perf_counter()
    weights, noise = np.zeros((perceive(tables.reset(seed=0)[0])[1].shape[1], len(FIRST_NOISE))), FIRST_NOISE

    def report(rounds: int) -> None:
        """With no noise, on positions that it never trains on."""
        line, seen = perceive(tables.reset(seed=0)[0])
        share = np.mean(tables.step(act(line, seen @ weights))[1] > 0)
        print(f"{rounds * options.tables:9,} shots, {time.perf_counter() - start:5.1f} s: pots {share:.1%}", flush=True)

    report(0)
    for number in range(1, options.rounds + 1):
        line, seen = perceive(tables.reset(seed=number)[0])
        strokes = seen @ weights + noise * random.standard_normal((options.tables, len(noise)))
        potted = tables.step(act(line, strokes))[1] > 0
        if potted.sum() > len(weights):
            seen, strokes = seen[potted], strokes[potted]
            weights = np.linalg.solve(seen.T @ seen + RIDGE * np.eye(len(weights)), seen.T @ strokes)
            noise = np.maximum(LEAST_NOISE, (strokes - seen @ weights).std(axis=0))
        if number % 5 == 0 or number == options.rounds:
            report(number)


if __name__ == "__main__":
    main()
