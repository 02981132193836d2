"""How a wall moves by itself, on a route or about a hinge: the keywords of a scene, to and from the structs."""

import ctypes
from collections.abc import Mapping
from typing import Any

from carom._convert import as_number, as_vector, check_keywords, field_names, fill, put_points, read, read_points
from carom._native import Struct, c, defaults
from carom.errors import InvalidError
from carom.records import Oscillation, WallPath, WallTarget

ROUTE_FIELDS = ("oscillate", "path", "target")
HINGE_FIELDS = ("inertia", "damping", "min_angle", "max_angle")

_RECORDS = {"oscillate": Oscillation, "path": WallPath, "target": WallTarget}
_NEEDS = {"oscillate": ("amplitude", "frequency"), "path": ("points", "speed"), "target": ("offset",)}
_LONG_AGO = -c.CAROM_MAX_MAGNITUDE  # the arrival of a wall that goes to its target at its top speed


def _route_def(kind: str, given: Any, offset: Any) -> Struct:
    if not isinstance(given, Mapping) and not isinstance(given, _RECORDS[kind]):
        raise TypeError(f"{kind} must be a dict with {' and '.join(_NEEDS[kind])}, not {given!r}")
    values = dict(given if isinstance(given, Mapping) else vars(given))
    check_keywords(values, sorted(field_names(_RECORDS[kind])))
    if missing := [name for name in _NEEDS[kind] if name not in values]:
        raise InvalidError(f"{kind} needs {' and '.join(missing)}")
    struct = defaults("carom_route")
    if kind == "target":
        time, speed = values.get("time"), as_number("max_speed", values.get("max_speed", 0))
        if time is None and speed == 0:
            raise InvalidError("target needs a time, a max_speed or both")
        struct.arrival = _LONG_AGO if time is None else as_number("time", time)
        return fill(struct, {"type": "target", "target": as_vector("offset", values["offset"]), "speed": speed})
    put_points(struct, values.pop("points", ()))
    return fill(struct, {"type": "loop" if kind == "path" else kind, "origin": offset, **values})


def put_route(wall: Struct, values: Mapping[str, Any]) -> None:
    """The `offset` of `wall` is the origin of a route that names none."""
    given = [name for name in ROUTE_FIELDS if values.get(name) is not None]
    if not given:
        return
    # A record that a world returned has every route, and the velocity that its own gives it.
    rivals = [*given, "velocity"] if "velocity" in values and not values.keys() >= {*ROUTE_FIELDS} else given
    if len(rivals) > 1:
        raise InvalidError(f"give {rivals[0]} or {rivals[1]}, not both")
    wall.route = ctypes.pointer(_route_def(given[0], values[given[0]], (wall.offset.x, wall.offset.y)))


def fields_of_route(wall: Struct) -> int:
    """The bits of the fields that the wall's route decides."""
    if not wall.route:
        return 0
    return int(c.CAROM_WALL_VELOCITY | (0 if wall.route[0].type == c.CAROM_ROUTE_TARGET else c.CAROM_WALL_OFFSET))


def read_route(wall: Struct) -> dict[str, Any]:
    values: dict[str, Any] = dict.fromkeys(ROUTE_FIELDS)
    route = wall.route[0] if wall.route else None
    if route is None:
        return values
    if route.type == c.CAROM_ROUTE_OSCILLATE:
        return values | {"oscillate": read(Oscillation, route)}
    if route.type == c.CAROM_ROUTE_LOOP:
        return values | {"path": read(WallPath, route, points=read_points(route))}
    time = None if route.arrival == _LONG_AGO else route.arrival
    return values | {"target": WallTarget(offset=(route.target.x, route.target.y), time=time, max_speed=route.speed)}


def put_hinge(wall: Struct, values: Mapping[str, Any]) -> None:
    given = {name: values[name] for name in HINGE_FIELDS if values.get(name) is not None}
    if "inertia" in given:
        if ("min_angle" in given) != ("max_angle" in given):
            raise InvalidError("give both min_angle and max_angle, or neither")
        wall.hinge = ctypes.pointer(fill(defaults("carom_hinge"), {**given, "has_stops": "min_angle" in given}))
    elif stray := [name for name in HINGE_FIELDS if name in values and (given.get(name) or "inertia" not in values)]:
        raise InvalidError(f"{stray[0]} belongs to a hinge, so it needs inertia beside it")


def read_hinge(wall: Struct) -> dict[str, Any]:
    if not wall.hinge:
        return {**dict.fromkeys(HINGE_FIELDS), "damping": 0.0}
    hinge = wall.hinge[0]
    low, high = (hinge.min_angle, hinge.max_angle) if hinge.has_stops else (None, None)
    return {"inertia": hinge.inertia, "damping": hinge.damping, "min_angle": low, "max_angle": high}
