"""Fits a strike to a tracked shot, and a table to many. It needs SciPy, and Matplotlib for a plot."""

import importlib.util
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom._tracked_shot import Array, TrackedShot
from carom.errors import InvalidError
from carom.fields import Preset
from carom.tracks import Track
from carom.world import World

USUAL_VALUES = (
    "slide_friction",
    "roll_friction",
    "roll_friction_rise",
    "spin_decay",
    "ball_restitution",
    "cushion_restitution",
    "cushion_restitution_falloff",
    "cushion_friction",
)


def _require(package: str, purpose: str) -> None:
    if importlib.util.find_spec(package) is None:
        advice = f"pip install 'carom[fit]', or install Debian's python3-{package}"
        raise ModuleNotFoundError(f"{purpose} needs {package}: {advice}", name=package)


@dataclass(frozen=True, kw_only=True, eq=False)
class StrikeFit:
    """`world.strike(**strike)` plays the shot again."""

    strike: dict[str, Any]
    """The ball, and the cue's speed, aim, elevation, side and top."""
    time: float
    """Of the strike, on the track's clock."""
    error: float
    """The RMS distance between the simulated and the tracked centres at equal times, of the balls that move."""
    track: Track = field(repr=False)
    positions: NDArray[np.float64] = field(repr=False)
    """The simulated centres, in the shape of the track's."""
    world: World = field(repr=False)
    """The table and the balls before the strike."""

    def plot(self) -> Any:
        """A Matplotlib figure of the track against the fit: on the table, and as a distance in time."""
        _require("matplotlib", "a plot")
        from carom._fit_plot import plot_fit

        return plot_fit(self)


@dataclass(frozen=True, kw_only=True, eq=False)
class TableFit:
    """`world.set_table(**values)` makes the fitted table of the one that the fit began with."""

    values: dict[str, Any]
    error: float
    """The median of the shots' errors. Shots that were not fitted are the fairer test."""
    shots: tuple[StrikeFit, ...] = field(repr=False)
    world: World = field(repr=False)
    """The fitted table, with no balls."""


def _bare_table(table: Preset | World) -> World:
    if isinstance(table, World):
        if table.table is None:
            raise InvalidError("the world has no table; call set_table() first")
        world = table.copy()
        world.cancel_actions()
        for ball in world.ids:
            world.remove_ball(ball)
        return world
    world = World()
    world.set_table(table)
    world.add_rails()
    return world


def _shots(
    tracks: Iterable[Track], world: World, ball: str | None, radius: float | None, mass: float | None, effort: float
) -> list[TrackedShot]:
    _require("scipy", "a fit")
    if not 0 < effort < math.inf:
        raise InvalidError(f"effort must be positive, not {effort}")
    if radius is None and world.table is not None and world.table.preset == "custom":
        raise InvalidError("a table with no preset needs the radius and the mass of its balls")
    size = {name: value for name, value in (("radius", radius), ("mass", mass)) if value is not None}
    shots = []
    for track in tracks:
        if not isinstance(track, Track):
            raise TypeError(f"a track must be a Track, as read_track() gives, not {type(track).__name__}")
        shots.append(TrackedShot(track, world, ball, size))
    return shots


def _describe(shot: TrackedShot, unknowns: Array) -> StrikeFit:
    (strike,), (time,) = shot.strikes(unknowns[None])
    values = {name: float(strike[name]) for name in ("speed", "aim", "elevation", "side", "top")}
    return StrikeFit(
        strike={"ball": shot.track.balls[shot.struck], **values, "aim": values["aim"] % math.tau},
        time=float(time),
        error=shot.error(unknowns),
        track=shot.track,
        positions=shot.paths(unknowns[None], shot.track.times)[0],
        world=shot.world,
    )


def fit_strike(
    track: Track,
    table: Preset | World,
    *,
    ball: str | None = None,
    radius: float | None = None,
    mass: float | None = None,
    effort: float = 1,
    seed: int = 0,
) -> StrikeFit:
    """Finds the strike whose shot comes nearest to a track.

    `table` is a preset, or a world whose table and walls are used. `ball` names the one that is struck; by default it
    is the first to move. `radius` and `mass` are of all the balls, if not the preset's. `effort` scales the search.
    """
    (shot,) = _shots([track], _bare_table(table), ball, radius, mass, effort)
    from carom._strike_search import search

    return _describe(shot, search(shot, seed, effort)[1])


def fit_table(
    tracks: Iterable[Track],
    table: Preset | World,
    *,
    vary: Sequence[str] = USUAL_VALUES,
    ball: str | None = None,
    radius: float | None = None,
    mass: float | None = None,
    effort: float = 1,
    seed: int = 0,
) -> TableFit:
    """Finds the values of a table, and a strike for each track, that together come nearest to the tracks.

    It starts from `table`, and changes the values that `vary` names. The other arguments are as for `fit_strike`.
    """
    world = _bare_table(table)
    shots = _shots(tracks, world, ball, radius, mass, effort)
    from carom._table_search import RANGES, TableSearch

    wanted = dict.fromkeys([vary] if isinstance(vary, str) else vary)
    names = [name for name in RANGES if name in wanted or name.partition("[")[0] in wanted]
    for name in wanted:
        if name not in RANGES and name != "ball_friction":
            raise InvalidError(f'"{name}" cannot be fitted; vary takes {", ".join(RANGES)} and ball_friction')
    if not shots or not names:
        raise InvalidError("a table's fit needs at least one track, and one value to vary")
    found = TableSearch(shots, names)
    found.run(seed, effort)
    values = found.values(found.shares)
    world.set_table(**values)
    fits = tuple(map(_describe, found.moved(found.shares), found.strikes))
    return TableFit(values=values, error=float(np.median([fit.error for fit in fits])), shots=fits, world=world)
