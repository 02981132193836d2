"""The search for the table on which many tracks were played. Only `fitting` imports this."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import lsq_linear

from carom._strike_search import recover, search
from carom._tracked_shot import NUDGE, UNKNOWNS, Array, TrackedShot

RANGES = {
    "slide_friction": (0.05, 0.5),
    "roll_friction": (0.001, 0.03),
    "roll_friction_rise": (0, 2),
    "spin_decay": (0, 40),
    "ball_restitution": (0.6, 1),
    "ball_friction[0]": (0, 0.2),
    "ball_friction[1]": (0, 0.6),
    "ball_friction[2]": (0, 4),
    "cushion_height": (0.02, 0.05),
    "cushion_restitution": (0.5, 1),
    "cushion_restitution_falloff": (0, 0.3),
    "cushion_friction": (0, 0.6),
}
"""What can be fitted, and between which values, in SI units."""

_ROUNDS = 5
_STEPS = 8  # of the table in a round
_ENOUGH_GAIN = 0.02  # a round that lowers the typical cost by a smaller share is the last
_SETTLED_GAIN = 0.0005  # and a step that changes it by less is the last of its round
_FIRST_DAMPING = 3
_LEAST_COST = 1e-6


def _slopes(residuals: Array) -> Array:
    """A column for each nudge, from the rows for no nudge, each nudge up and each down.

    A best fit often lies at a cliff, where a ball just misses another. So each slope is taken on its gentler side.
    """
    up, down = np.split(residuals[1:] - residuals[0], 2)
    is_up = np.square(up).sum(axis=1) < np.square(down).sum(axis=1)
    is_up = (is_up & up.any(axis=1)) | ~down.any(axis=1)  # a value at the end of its range is not nudged past it
    return np.asarray(np.where(is_up, up.T, -down.T) / NUDGE)


def _nudged(centre: Array) -> Array:
    nudges = NUDGE * np.eye(len(centre))
    return np.vstack([centre, centre + nudges, centre - nudges])


class TableSearch:
    """Damped Gauss-Newton steps in the table's values, as shares of their ranges. The strikes follow each step.

    It lowers the sum of the logarithms of the shots' costs, so a shot that no strike explains has little say.
    """

    def __init__(self, shots: Sequence[TrackedShot], names: Sequence[str]) -> None:
        self.shots, self.names = shots, names
        self.table = table = shots[0].table
        given = vars(table) | {f"ball_friction[{i}]": value for i, value in enumerate(table.ball_friction)}
        start = np.array([given[name] for name in names])
        self.low = np.minimum([RANGES[name][0] for name in names], start)
        self.span = np.maximum([RANGES[name][1] for name in names], start) - self.low
        self.shares = (start - self.low) / self.span
        self.frames = [shot.frames() for shot in shots]
        self.strikes: list[Array] = []
        self.costs = np.ones(len(shots))

    def values(self, shares: Array) -> dict[str, Any]:
        """As keywords of `set_table`. The rise and the falloff are always among them, or it would drop them."""
        values = dict(zip(self.names, (self.low + np.clip(shares, 0, 1) * self.span).tolist(), strict=True))
        curve = tuple(values.pop(f"ball_friction[{i}]", value) for i, value in enumerate(self.table.ball_friction))
        values |= {"ball_friction": curve} if any(name.startswith("ball_friction") for name in self.names) else {}
        return {name: vars(self.table)[name] for name in ("roll_friction_rise", "cushion_restitution_falloff")} | values

    def moved(self, shares: Array) -> list[TrackedShot]:
        return [shot.on_table(self.values(shares)) for shot in self.shots]

    def _linearize(self) -> tuple[Array, Array, list[Array]]:
        """The weighted slopes and residuals that no strike can make up for, and how each strike would follow."""
        tables = zip(*map(self.moved, _nudged(self.shares)), strict=True)
        slopes, residuals, follows = [], [], []
        weights = (self.costs + np.median(self.costs)) ** -0.5
        for shots, strike, frames, weight in zip(tables, self.strikes, self.frames, weights, strict=True):
            by_strike = _slopes(shots[0].residuals(_nudged(strike), frames))
            rows = np.vstack([shot.residuals(strike[None], frames) for shot in shots])
            both = np.column_stack([_slopes(rows), rows[0]])
            normal = by_strike.T @ by_strike + (0.1 / weight**2) * np.eye(UNKNOWNS)
            follow = -np.linalg.solve(normal, by_strike.T @ both)
            left = weight * (both + by_strike @ follow)
            slopes.append(left[:, :-1])
            residuals.append(left[:, -1])
            follows.append(follow[:, :-1])
        return np.vstack(slopes), np.concatenate(residuals), follows

    def _gain(self, costs: Array) -> float:
        """The share by which these costs are typically lower than the present ones."""
        floor = np.median(self.costs)
        return float(np.log((self.costs + floor) / (costs + floor)).mean())

    def improve_table(self, seed: int) -> None:
        random = np.random.default_rng(seed)
        damping = _FIRST_DAMPING
        for _ in range(_STEPS):
            slopes, residuals, follows = self._linearize()
            system = np.vstack([slopes, damping * np.eye(len(self.names))])
            wanted = np.concatenate([-residuals, np.zeros(len(self.names))])
            step = lsq_linear(system, wanted, (-self.shares, 1 - self.shares), method="bvls").x
            shares = np.clip(self.shares + step, 0, 1)
            fits = zip(self.moved(shares), self.strikes, follows, strict=True)
            found = [recover(shot, strike + follow @ step, random) for shot, strike, follow in fits]
            costs = np.array([cost for cost, _ in found]) + _LEAST_COST
            gain = self._gain(costs)
            if gain > -_ENOUGH_GAIN:  # a fresh search wins back more than that
                self.shares, self.costs, self.strikes = shares, costs, [strike for _, strike in found]
            else:
                damping *= 4
            if abs(gain) < _SETTLED_GAIN:
                break

    def find_strikes(self, seed: int, effort: float) -> None:
        known = [self.strikes[i] if self.strikes else None for i in range(len(self.shots))]
        found = [
            search(shot, seed, effort, strike) for shot, strike in zip(self.moved(self.shares), known, strict=True)
        ]
        self.costs = np.array([cost for cost, _ in found]) + _LEAST_COST
        self.strikes = [strike for _, strike in found]

    def run(self, seed: int, effort: float) -> None:
        """Improves the table and searches for the strikes afresh, in turn."""
        self.find_strikes(seed, effort / 3)
        for number in range(1, _ROUNDS + 1):
            before = self.costs
            self.improve_table(seed + number)
            self.find_strikes(seed + number, effort / 3)
            if -self._gain(before) < _ENOUGH_GAIN:
                break
