"""A world's playfield and its parts."""

from typing import Unpack

from carom._convert import as_vector, check_keywords, field_names, fill, read, to_c
from carom._handle import Handle
from carom._native import c_type, defaults, lib
from carom._notices import warns_of_overlap
from carom._variants import check_part
from carom.errors import NotFoundError
from carom.fields import PartFields, PartType, PlayfieldFields, Target, Vector
from carom.records import Part, Playfield, Point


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

    def press(self, part: Target) -> None:
        """A flipper goes up, a plunger is drawn back, a kicker ejects its ball, or a drop target rises."""
        self._call(lib.carom_press, self.wall_id(part))

    def release(self, part: Target) -> None:
        """Lets a flipper fall or a plunger fly."""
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
