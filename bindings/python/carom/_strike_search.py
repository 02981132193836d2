"""The search for the strike behind a track. Only `fitting` imports this, once it knows that SciPy is there.

A shot's later path is very sensitive to the strike, so a fit of the whole track has many false minima. The search
therefore fits the first moments from many starts, and then ever longer stretches from the best that remain.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import least_squares

from carom._tracked_shot import ELEVATION, NUDGE, UNKNOWNS, Array, TrackedShot

_FIRST_STRETCH = 0.3  # seconds
_STRETCH_GROWTH = 1.7
_FRAMES_IN_A_STRETCH = 30
_DRAWS = 300  # random strikes, of which the best become starts
_STARTS = 6  # kept from one stretch to the next
_STEPS = 10  # of a descent, and four times as many for the last
_SAME = 0.02  # two starts whose unknowns are this close have met
_ROUNDS = 6
_CLOSE = 0.25  # radii of error, within which the hops can show
_SCAN_STEP = 0.025  # radians of elevation
_SCAN_STEPS = 9  # each way
_SCAN_STRETCH = 1.5


def descend(
    shot: TrackedShot, start: Array, frames: NDArray[np.intp], steps: int, held: int | None = None
) -> tuple[float, Array]:
    """The nearest minimum, by Levenberg and Marquardt's method, after its cost. The unknown `held` does not change."""
    axes = np.eye(UNKNOWNS)[[index != held for index in range(UNKNOWNS)]]

    def jacobian(step: Array) -> Array:
        nudged = shot.residuals(start + step @ axes + np.vstack([np.zeros(UNKNOWNS), NUDGE * axes]), frames)
        return np.asarray((nudged[1:] - nudged[0]).T / NUDGE)

    found = least_squares(
        lambda step: shot.residuals((start + step @ axes)[None], frames)[0],
        np.zeros(len(axes)),
        jacobian,
        method="lm",
        x_scale=np.full(len(axes), 0.01),  # which makes the first step at most 1
        ftol=3e-3,
        max_nfev=steps,
    )
    return 2 * float(found.cost), start + found.x @ axes


def _best_of(shot: TrackedShot, draws: Array, frames: NDArray[np.intp], count: int) -> list[Array]:
    return list(draws[np.argsort(np.square(shot.residuals(draws, frames)).sum(axis=1))[:count]])


def _distinct(found: list[tuple[float, Array]]) -> list[Array]:
    """The best first, without those that have met a better one."""
    kept: list[Array] = []
    for _, unknowns in sorted(found, key=lambda each: each[0]):
        if all(np.abs(unknowns - other).max() > _SAME for other in kept):
            kept.append(unknowns)
    return kept


def _scatter_round(centre: Array, random: np.random.Generator, count: int) -> Array:
    """Draws at all distances from a fit, from a hundredth of the usual range of each unknown up to all of it."""
    return np.asarray(centre + random.normal(size=(count, UNKNOWNS)) * 10 ** random.uniform(-2, 0, (count, 1)))


def _follow(shot: TrackedShot, random: np.random.Generator, first_stretch: float) -> tuple[float, Array]:
    """One pass from the first moments to the whole track."""
    stretch = first_stretch
    starts = _best_of(shot, shot.draw(random, _DRAWS), shot.frames(stretch, _FRAMES_IN_A_STRETCH), _STARTS)
    while stretch < shot.duration:
        frames = shot.frames(stretch, _FRAMES_IN_A_STRETCH)
        starts = _distinct([descend(shot, start, frames, _STEPS) for start in starts])[: _STARTS // 2]
        stretch *= _STRETCH_GROWTH
        frames = shot.frames(stretch, _FRAMES_IN_A_STRETCH)
        starts += _best_of(shot, _scatter_round(starts[0], random, _DRAWS // 8), frames, 1)
    return min((descend(shot, start, shot.frames(), _STEPS) for start in starts), key=lambda each: each[0])


def recover(shot: TrackedShot, near: Array, random: np.random.Generator) -> tuple[float, Array]:
    """The minimum by an earlier one, which a small change of the table may have pushed over a cliff."""
    frames = shot.frames()
    draws = np.vstack([near, near + 0.01 * random.normal(size=(10, UNKNOWNS))])
    return descend(shot, _best_of(shot, draws, frames, 1)[0], frames, _STEPS)


def _scan_elevations(shot: TrackedShot, best: Array, random: np.random.Generator) -> tuple[float, Array]:
    """A raised cue sends a ball much as a level one with more top does. Only the hops tell them apart, and each
    number of hops before a hit has a minimum of its own. So this walks along all elevations, and gives the best."""
    frames = shot.close_frames()
    found = [descend(shot, best, frames, _STEPS)]
    if shot.is_within_noise(found[0][1]):
        return found[0]
    found += [descend(shot, start, frames, _STEPS) for start in _scatter_round(best, random, 4)]
    for way in (-1, 1):
        here = best.copy()
        elevation = shot.strikes(best[None])[0]["elevation"][0]
        for _ in range(_SCAN_STEPS):
            elevation += way * _SCAN_STEP * random.uniform(0.5, 1.5)
            if elevation < 0:
                break
            here = shot.with_elevation(here, elevation)
            here = descend(shot, here, shot.frames(_SCAN_STRETCH, _FRAMES_IN_A_STRETCH), 4, ELEVATION)[1]
            found.append(descend(shot, here, frames, 4))
    return min((descend(shot, start, frames, 3 * _STEPS) for start in _distinct(found)[:4]), key=lambda each: each[0])


def search(shot: TrackedShot, seed: int, effort: float = 1, known: Array | None = None) -> tuple[float, Array]:
    """The unknowns that fit best, after their cost. `known` is an earlier answer, which a better one replaces."""
    random = np.random.default_rng(seed)
    frames = shot.frames()
    found = [] if known is None else [descend(shot, known, frames, _STEPS)]
    close: list[tuple[float, Array]] = []
    rounds = max(round(_ROUNDS * effort), 1)
    for number in range(2 * rounds):
        if number >= rounds and not close:  # a close fit is worth twice the rounds
            break
        found.append(_follow(shot, random, _FIRST_STRETCH * _STRETCH_GROWTH ** (number % 3)))
        hops = _best_of(shot, _scatter_round(_distinct(found)[0], random, 12), frames, 12)[::4]
        found += [descend(shot, start, frames, _STEPS) for start in hops]
        if shot.error(_distinct(found)[0]) < _CLOSE * shot.ball.radius:
            close.append(_scan_elevations(shot, _distinct(found)[0], random))
            found.append(descend(shot, close[-1][1], frames, _STEPS))
            if shot.is_within_noise(_distinct(close)[0]):
                break
    best = _distinct(close)[0] if close else descend(shot, _distinct(found)[0], frames, 4 * _STEPS)[1]
    return float(np.square(shot.residuals(best[None], frames)).sum()), best
