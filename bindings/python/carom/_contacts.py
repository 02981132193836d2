"""What a ball touches, and how hard. None of this changes the world."""

import ctypes
import math
from dataclasses import dataclass

from carom._convert import fill, read
from carom._handle import Handle
from carom._native import c_type, defaults, lib
from carom.fields import Target, Vector
from carom.records import Point


@dataclass(frozen=True, kw_only=True)
class Contact:
    other: int | None
    """The ball that is touched."""
    wall: int | None
    """Or else the wall or the `Side`."""
    point: Point
    normal: Point
    """Unit, from the ball towards what it touches."""
    speed: float
    """Of approach along the normal; negative if they are parting."""
    normal_force: float
    """The ball receives -normal_force * normal; 0 for a mere touch."""
    friction_force: float
    """And -friction_force times the normal turned a quarter turn anticlockwise."""
    force: Point
    """The sum of those two."""


class Contacts(Handle):
    def contacts(self, ball: Target) -> list[Contact]:
        """What a ball touches now. Forces are exact if it rides a wall, and else those of the solver's last step."""
        with self.lock:
            ball = self.ball_id(ball)
            found = (c_type("carom_contact") * self._answer(lib.carom_query_contacts, ball, None, 0))()
            self._answer(lib.carom_query_contacts, ball, found, len(found))
        return [read(Contact, contact) for contact in found]

    def is_grounded(self, ball: Target, *, up: Vector | None = None, max_slope: float = math.pi / 4) -> bool:
        """Whether a ball touches ground that it is not leaving: a wall, or a ball that is not itself falling freely.

        By default `up` is against gravity, and with no gravity nothing is ground.
        """
        struct = fill(defaults("carom_ground_def"), {"up": (0, 0) if up is None else up, "max_slope": max_slope})
        grounded = ctypes.c_bool()
        self._call(lib.carom_is_grounded, self.ball_id(ball), struct, grounded)
        return grounded.value
