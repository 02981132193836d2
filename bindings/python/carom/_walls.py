"""A world's walls."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._convert import as_array, as_number, as_vector
from carom._defs import read_wall, wall_change, wall_def
from carom._handle import Handle
from carom._native import lib, pointer_to
from carom._notices import warns_of_overlap
from carom._routes import HINGE_FIELDS
from carom._variants import SHAPE_FIELDS, with_whole_shape
from carom.fields import Shape, Target, Vector, WallFields
from carom.records import Wall


class Walls(Handle):
    @property
    def wall_count(self) -> int:
        return int(self._call(lib.carom_wall_count))

    @property
    def next_wall_id(self) -> int:
        return int(self._call(lib.carom_next_wall_id))

    @property
    def wall_ids(self) -> NDArray[np.int64]:
        """In rising order, with parts, zones and attractors."""
        with self.lock:
            ids = np.empty(self.wall_count, np.int64)
            self._answer(lib.carom_list_walls, pointer_to(ids, "carom_wall_id"), len(ids))
        return ids

    @warns_of_overlap
    def add_wall(self, shape: Shape, **fields: Unpack[WallFields]) -> int:
        """Adds a wall and returns its id. Each shape takes these fields, and `thickness`:

        segment  start, end
        chain    points, closed
        circle   center, radius (a solid peg)
        arc      center, radius, from_angle anticlockwise to to_angle; with no angles it is a ring
        ring     center, radius (hollow)
        capsule  start, radius, end, and tip_radius if that differs
        """
        return self._answer(lib.carom_add_wall, wall_def({"shape": shape, **fields}))

    def wall(self, wall: Target) -> Wall:
        """The wall's shape as it was given, with its present pose and motion."""
        with self.lock:
            return read_wall(self._fetch(lib.carom_get_wall, self.wall_id(wall)))

    def pose_points(self, wall: Target, points: ArrayLike) -> NDArray[np.float64]:
        """Where the wall's present pose puts some points of its shape."""
        posed = as_array("points", points, "carom_vec2")
        with self.lock:
            struct = self._fetch(lib.carom_get_wall, self.wall_id(wall))
            lib.carom_pose_points(struct, pointer_to(posed, "carom_vec2"), len(posed))
        return posed

    @warns_of_overlap
    def set_wall(self, wall: Target, shape: Shape | None = None, **fields: Unpack[WallFields]) -> None:
        """Changes the fields given. A `shape` that comes with all that it needs replaces the old one as a whole,
        `thickness` included, as in a scene. So does a route, and a hinge that comes with its `inertia`.

        A new shape or pose is a jump, which hits nothing: to bat balls, set `velocity` or `spin`.
        """
        values: dict[str, Any] = dict(fields) if shape is None else {"shape": shape, **fields}
        if SHAPE_FIELDS & values.keys():
            values = with_whole_shape(values, vars(self.wall(wall)))
        if "inertia" not in values and values.keys() & {*HINGE_FIELDS}:
            values = {name: getattr(self.wall(wall), name) for name in HINGE_FIELDS} | values
        self._call(lib.carom_set_wall, self.wall_id(wall), *wall_change(values))

    def move_wall(self, wall: Target, offset: Vector, *, duration: float = 0, max_speed: float = 0) -> None:
        """Sends a wall or a zone to an offset, to be there after `duration` but no faster than `max_speed`.

        Give either or both. It bats the balls on its way, and jams before it crushes one. Call it every frame for a
        paddle that follows a pointer.
        """
        limits = as_number("duration", duration), as_number("max_speed", max_speed)
        self._call(lib.carom_move_wall, self.wall_id(wall), *as_vector("offset", offset), *limits)

    def remove_wall(self, wall: Target) -> None:
        self._call(lib.carom_remove_wall, self.wall_id(wall))
