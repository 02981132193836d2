"""Rays and balls that are sent in a straight line through a world. None of this changes the world."""

import math
from dataclasses import dataclass

from carom._convert import as_vector, fill, read
from carom._handle import Handle
from carom._native import c, defaults, lib
from carom.errors import InvalidError
from carom.fields import Target, Vector
from carom.records import Point


@dataclass(frozen=True, kw_only=True)
class CastHit:
    ball: int | None
    wall: int | None
    """A wall or a `Side`, unless a ball is hit."""
    distance: float
    fraction: float
    """The distance over the length of the cast; 0 if that is endless."""
    point: Point
    normal: Point
    """Unit, out of the surface that is hit."""
    center: Point
    """Of the cast ball, as it hits."""


def _as_place(name: str, value: Vector) -> tuple[float, ...]:
    """The engine would refuse it too, but under the name of another field."""
    place = as_vector(name, value)
    if not all(map(math.isfinite, place)):
        raise InvalidError(f"{name} must be finite, not {value!r}")
    return place


class Casts(Handle):
    def cast(
        self,
        start: Vector,
        end: Vector | None = None,
        *,
        direction: Vector | None = None,
        max_distance: float = math.inf,
        radius: float = 0,
        layers: int = c.CAROM_ALL_LAYERS,
        collides_with: int = c.CAROM_ALL_LAYERS,
        ignore: Target | None = None,
        sensors: bool = False,
    ) -> CastHit | None:
        """The first thing that a ray, or a ball of this radius, hits on its way to `end` or along `direction`.

        The world stands as it is now. What the cast touches or overlaps at its start is hit only if it heads further
        in, and a graze is no hit. It passes through the ball `ignore`.
        """
        origin = _as_place("start", start)
        if end is None and direction is not None:
            way = {"start": origin, "direction": direction, "max_distance": max_distance}
            struct = fill(defaults("carom_cast_def"), way)
        elif end is not None and direction is None and max_distance == math.inf:
            struct = lib.carom_cast_between(*origin, *_as_place("end", end))
        else:
            raise TypeError("give either end, or direction and perhaps max_distance")
        fill(struct, {"radius": radius, "layers": layers, "collides_with": collides_with, "sensors": sensors})
        if ignore is not None:
            struct.ignore = self.ball_id(ignore)
        hit = self._fetch(lib.carom_cast, struct)
        return read(CastHit, hit) if hit.found else None
