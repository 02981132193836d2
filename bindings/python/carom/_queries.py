"""What is at a point or in a region, and where a ball will go. None of this changes the world."""

import ctypes
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from carom._convert import as_integer, as_number, as_vector, fill, word_for
from carom._defs import as_box
from carom._handle import Handle
from carom._native import c, c_type, defaults, lib, numpy_type, packed, pointer_to
from carom.action import Action, action_def
from carom.fields import Box, Target, Vector


@dataclass(frozen=True, eq=False)
class Prediction:
    points: NDArray[np.void]
    """In time order, with the fields time, position, velocity, event (an `EventType`, or 0), other, wall, height and
    vertical_speed.

    A point whose event is PORTAL is where the ball goes in, and the next is where it comes out: draw no line between.
    """
    end: Literal["duration", "max_hits", "max_work", "max_points", "removal", "pocket", "off_table"]
    """What ended the path."""


class Queries(Handle):
    def ball_at(self, point: Vector, reach: float = 0) -> int | None:
        """The ball whose surface is nearest to the point, if the point is inside it or within `reach` of it."""
        return self._nearest(lib.carom_ball_at, point, reach)

    def wall_at(self, point: Vector, reach: float = 0) -> int | None:
        """The same for walls, sensors included."""
        return self._nearest(lib.carom_wall_at, point, reach)

    def balls_in(self, region: Box | Vector, reach: float = 0) -> NDArray[np.int64]:
        """The ids of the balls that are within `reach` of a box or of a point."""
        return self._touching(lib.carom_query_balls, region, reach)

    def walls_in(self, region: Box | Vector, reach: float = 0) -> NDArray[np.int64]:
        """The same for walls, sensors included."""
        return self._touching(lib.carom_query_walls, region, reach)

    def _nearest(self, function: Any, point: Vector, reach: float) -> int | None:
        found = self._call(function, *as_vector("point", point), as_number("reach", reach))
        return None if found == c.CAROM_NO_ID else int(found)

    def _touching(self, function: Any, region: Any, reach: float) -> NDArray[np.int64]:
        low, high = (region, region) if np.ndim(region) == 1 else as_box("region", region)
        struct = c_type("carom_region")()
        fill(struct, {"min": low, "max": high, "radius": reach})
        with self.lock:
            ids = np.empty(self._answer(function, struct, None, 0), np.int64)
            self._answer(function, struct, pointer_to(ids, "int64_t"), len(ids))
        return ids

    def predict(
        self,
        ball: Target | None = None,
        *,
        action: Action | None = None,
        duration: float = 1,
        interval: float = 0,
        max_hits: int = 0,
        max_work: int = 0,
        max_points: int = 100_000,
    ) -> Prediction:
        """A ball's path from now on, bit for bit as it will be, with a point at each impact and every `interval`.

        `action` is a change to suppose first. Without `ball`, the path is of the ball that it adds, sets or strikes.
        An `interval`, `max_hits` or `max_work` of 0 means none.
        """
        limits = {"duration": duration, "interval": interval, "max_hits": max_hits, "max_work": max_work}
        struct = fill(defaults("carom_predict_def"), limits)
        if ball is not None:
            struct.ball = self.ball_id(ball)
        if action is not None:
            struct.action = ctypes.pointer(action_def(action, self))
        points = np.empty(as_integer("max_points", max_points, "size_t"), numpy_type("carom_path_point"))
        count, end = ctypes.c_size_t(), ctypes.c_int()
        buffer = pointer_to(points, "carom_path_point")
        self._call(lib.carom_predict, struct, buffer, len(points), count, end)
        reason = word_for("carom_path_end", end.value).removeprefix("at_").replace("capacity", "max_points")
        return Prediction(packed(points[: count.value]), reason)
