"""The search for the table on which many tracks were played. Only `fitting` imports this."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import least_squares

from carom._strike_search import descend, search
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

_ROUNDS = 6
_STEPS = 12
_ENOUGH_GAIN = 0.02  # a round that lowers the cost by a smaller share is the last
_TRUST = 0.03  # the share of its range by which a value may move in a first step


class TableSearch:
    """The table's values are searched as shares of their ranges. Each trial fits every strike to it again."""

    def __init__(self, shots: Sequence[TrackedShot], names: Sequence[str]) -> None:
        self.shots, self.names = shots, names
        self.table = table = shots[0].table
        given = vars(table) | {f"ball_friction[{i}]": value for i, value in enumerate(table.ball_friction)}
        start = np.array([given[name] for name in names])
        self.low = np.minimum([RANGES[name][0] for name in names], start)
        self.span = np.maximum([RANGES[name][1] for name in names], start) - self.low
        self.shares = np.clip((start - self.low) / self.span, 1e-3, 1 - 1e-3)
        self.frames = [shot.frames() for shot in shots]
        self.strikes: list[Array] = []
        self.typical_cost = 1.0
        self._trial: list[Array] = []

    def values(self, shares: Array) -> dict[str, Any]:
        """As keywords of `set_table`. A rise and a falloff are always among them, since they would else be dropped."""
        values: dict[str, Any] = dict(zip(self.names, (self.low + shares * self.span).tolist(), strict=True))
        curve = tuple(values.pop(f"ball_friction[{i}]", value) for i, value in enumerate(self.table.ball_friction))
        values |= {"ball_friction": curve} if any(name.startswith("ball_friction") for name in self.names) else {}
        return {name: vars(self.table)[name] for name in ("roll_friction_rise", "cushion_restitution_falloff")} | values

    def moved(self, shares: Array) -> list[TrackedShot]:
        return [shot.on_table(self.values(shares)) for shot in self.shots]

    def _soften(self, residuals: Array) -> Array:
        """A shot that fits far worse than most, through a kiss or a bad track, must not drag the table with it."""
        squares = np.square(residuals).sum(axis=-1, keepdims=True) / self.typical_cost + 1e-12
        return np.asarray(residuals * np.sqrt(np.log1p(squares) / squares))

    def _residuals(self, step: Array) -> Array:
        shots = zip(self.moved(self.shares + step), self.strikes, self.frames, strict=True)
        self._trial, rows = [], []
        for shot, strike, frames in shots:
            self._trial.append(descend(shot, strike, frames, 6)[1])
            rows.append(self._soften(shot.residuals(self._trial[-1][None], frames)[0]))
        return np.concatenate(rows)

    def _jacobian(self, step: Array) -> Array:
        """It is asked for after each trial that is accepted. What a change of strike could make up for is left out."""
        self.strikes = self._trial
        shares = self.shares + step
        nudges = np.diag(np.where(shares < 0.5, NUDGE, -NUDGE) / 10)
        tables = [self.moved(shares), *(self.moved(shares + nudge) for nudge in nudges)]
        blocks = []
        for (shot, *others), strike, frames in zip(zip(*tables, strict=True), self.strikes, self.frames, strict=True):
            nudged = self._soften(shot.residuals(strike + np.vstack([np.zeros(UNKNOWNS), NUDGE * np.eye(UNKNOWNS)]), frames))
            by_strike = (nudged[1:] - nudged[0]).T
            changed = self._soften(np.vstack([other.residuals(strike[None], frames) for other in others]))
            by_table = (changed - nudged[0]).T / nudges.diagonal()
            blocks.append(by_table - by_strike @ np.linalg.lstsq(by_strike, by_table, rcond=1e-3)[0])
        return np.vstack(blocks)

    def _find_strikes(self, seed: int, effort: float) -> Array:
        """Returns the cost of each."""
        shots = self.moved(self.shares)
        known: Sequence[Array | None] = self.strikes or [None] * len(shots)
        self.strikes = [search(shot, seed, effort, strike) for shot, strike in zip(shots, known, strict=True)]
        fits = zip(shots, self.strikes, self.frames, strict=True)
        return np.array([np.square(shot.residuals(strike[None], frames)).sum() for shot, strike, frames in fits]) + 1e-9

    def run(self, seed: int, effort: float) -> None:
        """Improves the table and searches for the strikes afresh, in turn."""
        costs = self._find_strikes(seed, effort / 3)
        for number in range(1, _ROUNDS + 1):
            self.typical_cost = float(np.median(costs))
            bounds = (-self.shares, 1 - self.shares)
            start = np.zeros(len(self.names))
            found = least_squares(
                self._residuals, start, self._jacobian, bounds, x_scale=_TRUST, ftol=1e-3, max_nfev=_STEPS
            )
            self.shares = np.clip(self.shares + found.x, 1e-6, 1 - 1e-6)
            before, costs = costs, self._find_strikes(seed + number, effort / 3)
            if np.log(before / costs).mean() < _ENOUGH_GAIN:
                break
