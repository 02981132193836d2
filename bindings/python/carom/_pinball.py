"""A world's playfield, its parts and its ramps."""

from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._convert import as_vector, check_keywords, field_names, fill, put_points, read, to_c
from carom._handle import Handle
from carom._native import c_type, defaults, lib, pointer_to
from carom._notices import warns_of_overlap
from carom._variants import check_part
from carom.errors import NotFoundError
from carom.fields import PartFields, PartType, PlayfieldFields, RampFields, Target, Vector
from carom.records import Part, Playfield, Point, Ramp


class Pinball(Handle):
    def set_playfield(self, **fields: Unpack[PlayfieldFields]) -> None:
        """Makes the plane a sloping board seen from above, in place of any table.

        If the world has a playfield already, only the fields given change.
        """
        check_keywords(fields, field_names(Playfield))
        with self.lock:
            struct = self._fetch(lib.carom_get_playfield) if self.playfield else defaults("carom_playfield_def")
            self._call(lib.carom_set_playfield, fill(struct, fields))

    def remove_playfield(self) -> None:
        self._call(lib.carom_set_playfield, None)

    @property
    def playfield(self) -> Playfield | None:
        try:
            return read(Playfield, self._fetch(lib.carom_get_playfield))
        except NotFoundError:
            return None

    @warns_of_overlap
    def add_part(self, type: PartType, **fields: Unpack[PartFields]) -> int:
        """Adds a part, by default of the usual size and strength for a 27 mm ball, and returns its id as a wall.

        It needs its `center`, or its `start` and `end`, and takes only the fields that its type uses.
        """
        check_keywords(fields, field_names(Part))
        check_part(type, fields)
        struct = defaults("carom_part_def", to_c("type", "carom_part_type", type))
        return self._answer(lib.carom_add_part, fill(struct, {name: v for name, v in fields.items() if name != "held"}))

    def part(self, part: Target) -> Part:
        """The part as it is now. `wall` gives its outline."""
        with self.lock:
            return read(Part, self._fetch(lib.carom_get_part, self.wall_id(part)))

    def add_ramp(self, points: ArrayLike, **fields: Unpack[RampFields]) -> int:
        """Adds a ramp through points (x, y, z), and returns its id as a wall. The world needs a playfield."""
        check_keywords(fields, field_names(Ramp))
        struct = fill(defaults("carom_ramp_def"), fields)
        put_points(struct, points, "carom_vec3")
        return self._answer(lib.carom_add_ramp, struct)

    def ramp(self, ramp: Target) -> Ramp:
        with self.lock:
            struct = self._fetch(lib.carom_get_ramp, self.wall_id(ramp))
            return read(Ramp, struct, points=tuple((at.x, at.y, at.z) for at in struct.points[: struct.point_count]))

    def trace_ramp(self, ramp: Target) -> NDArray[np.float64]:
        """Rows of (x, y, z) along the ramp's middle with its corners rounded, for drawing."""
        with self.lock:
            middle = np.empty((self._answer(lib.carom_trace_ramp, self.wall_id(ramp), None, 0), 3))
            self._answer(lib.carom_trace_ramp, self.wall_id(ramp), pointer_to(middle, "carom_vec3"), len(middle))
        return middle

    def press(self, part: Target) -> None:
        """A flipper or a diverter goes up, a plunger is drawn back, a kickback or a magnet is turned on, a kicker or a
        lock ejects one ball, or a drop target rises."""
        self._call(lib.carom_press, self.wall_id(part))

    def release(self, part: Target) -> None:
        """Lets a flipper or a diverter fall or a plunger fly, or turns a kickback or a magnet off."""
        self._call(lib.carom_release, self.wall_id(part))

    def nudge(self, shove: Vector) -> None:
        """Shoves the cabinet. A vector of length 1 is a firm nudge, and 4 is the most."""
        self._call(lib.carom_nudge, *as_vector("shove", shove))

    def clear_tilt(self) -> None:
        """Brings the coils back to life after a tilt, and stills the sway."""
        self._call(lib.carom_clear_tilt)

    @property
    def cabinet_offset(self) -> Point:
        """How far nudges have moved the cabinet from its place, for drawing."""
        offset = c_type("carom_vec2")()
        self._call(lib.carom_get_cabinet_offset, offset)
        return offset.x, offset.y
