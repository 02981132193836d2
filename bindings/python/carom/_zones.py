"""A world's zones and attractors. They share their ids and names with its walls."""

from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from carom._convert import field_names
from carom._native import Struct, defaults, lib
from carom._walls import Walls
from carom._zone_defs import EFFECTS, as_zone, check_friction, fetch_zone, read_zone, zone_change, zone_def
from carom.errors import NotFoundError
from carom.fields import AttractorFields, Target, Vector, ZoneFields
from carom.records import Attractor, Zone


def _only_attracts(wall: Struct) -> bool:
    zone, plain = wall.zone[0], defaults("carom_zone")
    others = (name for name in EFFECTS if name not in ("strength", "acceleration"))
    does_more = zone.acceleration.x or zone.acceleration.y or any(getattr(zone, n) != getattr(plain, n) for n in others)
    return bool(zone.endless or (zone.strength and not (does_more or wall.sensor or wall.pocket)))


class Zones(Walls):
    def _list_zones(self, attractors: bool) -> NDArray[np.int64]:
        with self.lock:
            walls = ((wall, self._fetch(lib.carom_get_wall, int(wall))) for wall in self.wall_ids)
            return np.array([one for one, it in walls if it.zone and _only_attracts(it) == attractors], np.int64)

    @property
    def zone_ids(self) -> NDArray[np.int64]:
        """In rising order, without those in `attractor_ids`."""
        return self._list_zones(attractors=False)

    def add_zone(self, **fields: Unpack[ZoneFields]) -> int:
        """Adds a filled area, which acts on each ball whose centre is inside it, and returns its id as a wall.

        It needs `points`, or `center` and `radius`.
        """
        check_friction(self, fields)
        return self._answer(lib.carom_add_wall, zone_def(fields))

    def zone(self, zone: Target) -> Zone:
        """The zone as it is now. `add_zone(**vars(zone))` adds one like it."""
        with self.lock:
            return Zone(**read_zone(fetch_zone(self, zone)))

    def set_zone(self, zone: Target, **fields: Unpack[ZoneFields]) -> None:
        """Changes the fields given."""
        with self.lock:
            check_friction(self, fields)
            present = fetch_zone(self, zone)
            self._call(lib.carom_set_wall, self.wall_id(zone), *zone_change(fields, lambda _: present))

    def remove_zone(self, zone: Target) -> None:
        with self.lock:
            fetch_zone(self, zone)
            self.remove_wall(zone)

    @property
    def attractor_ids(self) -> NDArray[np.int64]:
        """Of the zones that do nothing but attract, in rising order."""
        return self._list_zones(attractors=True)

    def add_attractor(self, center: Vector, strength: float, **fields: Unpack[AttractorFields]) -> int:
        """Adds an acceleration of strength / distance² towards a point, and returns its id as a wall."""
        return self.add_zone(**as_zone({"center": center, "strength": strength, **fields}, is_new=True))

    def attractor(self, attractor: Target) -> Attractor:
        """The attractor as it is now. `add_attractor(**vars(attractor))` adds one like it."""
        zone = self.zone(attractor)
        if zone.points:
            raise NotFoundError(f"{attractor!r} is a polygon, not an attractor")
        values: dict[str, Any] = {**vars(zone), "range": zone.radius}
        return Attractor(**{name: values[name] for name in field_names(Attractor)})

    def set_attractor(
        self,
        attractor: Target,
        center: Vector | None = None,
        strength: float | None = None,
        **fields: Unpack[AttractorFields],
    ) -> None:
        """Changes the fields given."""
        given = {name: value for name, value in (("center", center), ("strength", strength)) if value is not None}
        self.set_zone(attractor, **as_zone({**given, **fields}, is_new=False))

    def remove_attractor(self, attractor: Target) -> None:
        self.remove_zone(attractor)
