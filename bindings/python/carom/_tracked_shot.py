"""A track beside a world: the unknowns of its strike, and how far any strike leaves the balls from it."""

import copy
import math
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from carom._native import lib, numpy_type, pointer_to
from carom.errors import CaromError, CaromWarning, InvalidError
from carom.tracks import Track
from carom.world import World

Array = NDArray[np.float64]

UNKNOWNS = 6
"""The ball's speed and direction, the tip's two offsets, the elevation and the instant of the strike.

Each is free of bounds, is 0 at the first guess, and changes by about 1 over its usual range. The ball's speed and
direction stand for the cue's, since a track shows those whatever the tip's place.
"""

ELEVATION = 4  # its place among them

NUDGE = 1e-5  # of an unknown, for a derivative

_SPEED_RANGE = 0.15  # as a share
_DIRECTION_RANGE = 0.015  # radians
_USUAL_ELEVATION = 0.1
_HIGHEST_ELEVATION = 1.4
_MOVED = 0.25  # radii from its place, past which a ball is taken to have moved
_OUTLIER = 2  # radii, past which a miss counts by its size and no longer by its square
_NEAR_NOISE = 1.06  # a fit whose squared misses are within this factor of the noise cannot be bettered
_EXACT = 1e-4  # radii: nor can one that is this near
_FRAMES = 100
_LEAST_FRAMES = 5


class TrackedShot:
    def __init__(self, track: Track, table: World, ball: str | None, size: dict[str, Any]) -> None:
        """`table` has no balls. `size` has the radius and the mass of the balls, if not the preset's."""
        self.track = track
        self.world = table.copy()
        first = track.positions[0]
        for name in np.array(track.balls)[np.isnan(first[:, 0])]:
            raise InvalidError(f'{track.name}: "{name}" is not in the first frame, which must show every ball at rest')
        if ball is not None and ball not in track.balls:
            raise InvalidError(f'{track.name} has no ball "{ball}", only {", ".join(track.balls)}')
        probe = table.copy()
        self.ball = probe.ball(self._place(probe, 0, first[0], size))
        travel = np.linalg.norm(track.positions - first, axis=2)
        has_left = travel > _MOVED * self.ball.radius
        leaves = np.where(has_left.any(axis=0), has_left.argmax(axis=0), len(travel))
        self.moves = has_left.any(axis=0)
        if ball is None:
            self.struck = int(np.nanargmax(travel[min(leaves.min(), len(travel) - 1)]))
        else:
            self.struck = track.balls.index(ball)
        self._first_frame = int(leaves[self.struck])
        if np.isfinite(travel[self._first_frame :, self.struck]).sum() < _LEAST_FRAMES:
            raise InvalidError(f"{track.name}: a fit needs {_LEAST_FRAMES} frames in which the struck ball has moved")
        places = [np.nanmedian(track.positions[: max(end - 1, 1), index], axis=0) for index, end in enumerate(leaves)]
        self.ids = [self._place(self.world, index, place, size) for index, place in enumerate(places)]
        self._guess(places[self.struck])
        self.duration = float(track.times[-1] - self._start)
        self._read_table()

    def _place(self, world: World, index: int, place: Array, size: dict[str, Any]) -> int:
        """A ball that the tracking has put a little into a cushion or another ball is moved clear."""
        name = self.track.balls[index]
        try:
            with warnings.catch_warnings(action="ignore", category=CaromWarning):
                return world.add_ball(name=name, position=place, **size)
        except CaromError as error:
            advice = "Positions are in metres, from a corner of the table, with its long side along y"
            raise InvalidError(f'{self.track.name}: "{name}" cannot start there: {error}. {advice}') from None

    def _read_table(self) -> None:
        table = self.world.table
        assert table is not None
        self.table = table

    def on_table(self, values: dict[str, Any]) -> Self:
        """The same shot, with some of the table's values changed."""
        other = copy.copy(self)
        other.world = self.world.copy()
        other.world.set_table(**values)
        other._read_table()
        return other

    def _guess(self, place: Array) -> None:
        """Reads the ball's speed and direction, and the instant of the strike, from its first straight run."""
        seen = self._first_frame + np.flatnonzero(
            np.isfinite(self.track.positions[self._first_frame :, self.struck, 0])
        )
        times = self.track.times[seen[:8]]
        offsets = (self.track.positions[seen[:8], self.struck] - place) @ [1, 1j]
        before = self.track.times[self._first_frame - 1]
        velocities = np.diff(offsets) / np.diff(times)
        run = 0
        while (
            run < len(velocities)
            and abs(np.angle(velocities[run] / offsets[run])) < 0.2
            and abs(velocities[run]) > 0.8 * abs(velocities[0])
        ):
            run += 1
        least_speed = abs(offsets[0]) / (times[0] - before + _MOVED * (times[1] - times[0]))
        self._speed = max(abs(offsets[run] - offsets[0]) / (times[run] - times[0]) if run else 0, 0.5 * least_speed)
        self._direction = float(np.angle(offsets[run]))
        self._start = times[0] - abs(offsets[0]) / self._speed
        self._frame_time = times[0] - before
        self._doubt = 1 if run >= 2 else 4  # a hit came before the run could be read

    def draw(self, random: np.random.Generator, count: int) -> Array:
        """Unknowns at random, round the first guess."""
        draws = random.normal(size=(count, UNKNOWNS)) * [0.5, 0.5, 0.7, 0.7, 1, 0.3]
        draws[:, [0, 1, 5]] *= self._doubt ** random.uniform(0, 1.5, (count, 1))
        return draws

    def strikes(self, unknowns: Array) -> tuple[NDArray[np.void], Array]:
        """The strike for each row of unknowns, and its time."""
        speed, direction, side, top, elevation, start = unknowns.T
        table, ball = self.table, self.ball
        strikes = np.zeros(len(unknowns), numpy_type("carom_strike"))
        reach = table.max_tip_offset * (1 - 1e-9) * np.sinc(np.hypot(side, top) / math.pi)
        strikes["side"] = side = side * reach
        strikes["top"] = top = top * reach
        elevation = _HIGHEST_ELEVATION * np.abs(np.sin((1 + elevation) * (_USUAL_ELEVATION / _HIGHEST_ELEVATION)))
        strikes["elevation"] = elevation
        # The cue's formulas of docs/billiards.md, backwards.
        gain = (1 + table.tip_restitution) / (1 + ball.mass / table.cue_mass + (side**2 + top**2) / ball.inertia)
        strikes["speed"] = self._speed * np.exp(np.clip(_SPEED_RANGE * speed, -3, 3)) / (gain * np.cos(elevation))
        end_ratio = ball.mass / table.cue_end_mass if table.cue_end_mass > 0 else 30
        squirt = np.arctan2(side * np.sqrt(1 - side**2), ball.inertia * (1 + end_ratio) + 1 - side**2)
        strikes["aim"] = self._direction + _DIRECTION_RANGE * direction - squirt
        return strikes, self._start + 2 * self._frame_time * np.sin(start / 2)

    def with_elevation(self, unknowns: Array, elevation: float) -> Array:
        """The slate's friction on the first bounces is made up for, as for a ball that slides forwards."""
        change = elevation - self.strikes(unknowns[None])[0]["elevation"][0]
        loss = self.table.slide_friction * change
        raised = unknowns + np.array([loss / _SPEED_RANGE, 0, 0, -loss / max(self.table.max_tip_offset, 0.1), 0, 0])
        raised[ELEVATION] = (
            math.asin(min(elevation / _HIGHEST_ELEVATION, 1)) * _HIGHEST_ELEVATION / _USUAL_ELEVATION - 1
        )
        return np.asarray(raised)

    def paths(self, unknowns: Array, times: Array) -> Array:
        """The centres at those times, for each row of unknowns: (strikes, times, balls, 2)."""
        strikes, starts = self.strikes(unknowns)
        centres = np.empty((len(strikes), len(times), self.ids[-1] + 1, 2))
        self.world._call(
            lib.carom_python_track_strikes,
            self.ids[self.struck],
            pointer_to(strikes, "carom_strike"),
            pointer_to(starts, "double"),
            len(strikes),
            pointer_to(times, "double"),
            len(times),
            pointer_to(centres, "carom_vec2"),
        )
        return centres[:, :, self.ids[0] :]

    def frames(self, stretch: float = math.inf, most: int = _FRAMES) -> NDArray[np.intp]:
        """Frames at about even times, from the strike on for so long."""
        times = self.track.times
        end = min(max(self._start + stretch, times[self._first_frame + _LEAST_FRAMES - 1]), times[-1])
        if np.searchsorted(times, end, "right") - self._first_frame <= 2 * _LEAST_FRAMES:
            return np.arange(self._first_frame, np.searchsorted(times, end, "right"))
        return np.asarray(np.unique(np.searchsorted(times, np.linspace(times[self._first_frame], end, most))))

    def close_frames(self) -> NDArray[np.intp]:
        """Many in the first second, where the ball hops, and fewer after it."""
        return np.asarray(np.unique(np.concatenate([self.frames(1, _FRAMES // 2), self.frames(most=_FRAMES // 2)])))

    def misses(self, unknowns: Array, frames: NDArray[np.intp]) -> Array:
        return self.paths(unknowns, self.track.times[frames]) - self.track.positions[frames]

    def residuals(self, unknowns: Array, frames: NDArray[np.intp]) -> Array:
        """For each row of unknowns, a row whose squares add up to the cost. A far miss counts less than its square."""
        misses = self.misses(unknowns, frames) / self.ball.radius
        misses[np.isnan(misses)] = 0
        squares = np.square(misses[..., :1]) + np.square(misses[..., 1:])
        softened = misses * np.sqrt(2 / (len(frames) * (1 + np.sqrt(1 + squares / _OUTLIER**2))))
        return np.asarray(softened.reshape(len(unknowns), -1))

    def error(self, unknowns: Array) -> float:
        """The RMS distance from the track at even times, of the balls that move in it or in the simulation."""
        frames = self.frames()
        path = self.paths(unknowns[None], self.track.times[frames])[0]
        counted = self.moves | (np.ptp(path, axis=0).max(axis=1) > _MOVED * self.ball.radius)
        return math.sqrt(np.nanmean(np.square(path - self.track.positions[frames]).sum(axis=2)[:, counted]))

    def is_within_noise(self, unknowns: Array) -> bool:
        """Whether the misses are no more than noise, which changes from one frame to the next as a bad fit does not."""
        misses = self.misses(unknowns[None], np.arange(self._first_frame, len(self.track.times)))[0]
        noise = np.nansum(np.square(np.diff(misses, axis=0))) / 2
        return bool(
            np.nansum(np.square(misses)) <= _NEAR_NOISE * noise + misses.size * (_EXACT * self.ball.radius) ** 2
        )
