"""Zones and attractors, to and from keywords. To the engine each is a wall that has a `zone`."""

import ctypes
from collections.abc import Callable, Mapping
from typing import Any

from carom._convert import as_array, check_keywords, field_names, fill, from_c
from carom._defs import read_wall, wall_change, wall_def
from carom._handle import Handle
from carom._native import Struct, c, defaults, lib
from carom.errors import InvalidError, NotFoundError
from carom.fields import Target
from carom.records import Attractor, Zone

OUTLINE = ("points", "center", "radius")
EFFECTS = tuple(name for name in c.STRUCTS["carom_zone"] if name != "endless")


def as_zone(attractor: Mapping[str, Any], is_new: bool) -> dict[str, Any]:
    """An attractor is a disc whose radius is its range."""
    check_keywords(attractor, field_names(Attractor))
    values = {"range": None, **attractor} if is_new else attractor
    return {"radius" if name == "range" else name: value for name, value in values.items()}


def _is_endless(values: Mapping[str, Any]) -> bool:
    return values.get("points") is None and values.get("radius", 0) is None


def _shape(values: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of the wall that is a zone's edge."""
    points, center, radius = (values.get(name) for name in OUTLINE)
    if points is not None:
        if center is not None or radius is not None:
            raise InvalidError("give points, or center and radius, not both")
        corners = as_array("points", points, "carom_vec2")
        repeats_first = len(corners) > 1 and (corners[0] == corners[-1]).all()
        return {"shape": "chain", "points": corners[:-1] if repeats_first else corners, "closed": True}
    if center is None or "radius" not in values:
        raise InvalidError("a zone needs points, or center and radius")
    return {"shape": "circle", "center": center, "radius": c.CAROM_MIN_MAGNITUDE if radius is None else radius}


def _effects_def(values: Mapping[str, Any], endless: bool) -> Struct:
    return fill(
        defaults("carom_zone"), {name: values[name] for name in EFFECTS if name in values} | {"endless": endless}
    )


def _of_any_wall(values: Mapping[str, Any]) -> dict[str, Any]:
    check_keywords(values, field_names(Zone))
    return {name: value for name, value in values.items() if name not in OUTLINE and name not in EFFECTS}


def check_zone(values: Mapping[str, Any]) -> None:
    """Checks what can be checked of a change without the zone."""
    wall_def(_of_any_wall(values))
    _effects_def(values, False)


def zone_def(values: Mapping[str, Any]) -> Struct:
    struct = wall_def(_of_any_wall(values) | _shape(values))
    struct.zone = ctypes.pointer(_effects_def(values, _is_endless(values)))
    if _is_endless(values) and "strength" not in values:
        raise InvalidError("a zone needs a radius, unless it is an attractor and has a strength")
    if struct.zone[0].max_speed > 0 and "pocket" not in values:
        raise InvalidError("max_speed is that of the fastest ball that a pocket takes, so it needs pocket=True")
    return struct


def zone_change(values: Mapping[str, Any], before: Callable[[int], Struct]) -> tuple[Struct, int]:
    """The def and the bits of its fields that count. The engine sets a shape and the effects each as a whole, so the
    rest of them comes from `before`, which gives a wall's def in which the field of this bit is as it will be."""
    changes = _of_any_wall(values)
    old = read_zone(before(c.CAROM_WALL_ZONE))
    endless = _is_endless(old)
    if outline := {name: values[name] for name in OUTLINE if name in values}:
        if outline.get("points") is None and not outline.keys() >= {"center", "radius"}:
            disc = read_zone(before(c.CAROM_WALL_SHAPE)) | ({"radius": None} if endless else {})
            outline = ({} if disc["points"] else {"center": disc["center"], "radius": disc["radius"]}) | outline
        changes |= _shape(outline)
        endless = _is_endless(outline)
    struct, fields = wall_change(changes)
    if values.keys() & {*EFFECTS} or endless != _is_endless(old):
        struct.zone = ctypes.pointer(_effects_def(old | dict(values), endless))
        fields |= c.CAROM_WALL_ZONE
    return struct, fields


def read_zone(struct: Struct) -> dict[str, Any]:
    """The fields of a `Zone`."""
    effects = struct.zone[0] if struct.zone else defaults("carom_zone")
    values = {name: value for name, value in vars(read_wall(struct)).items() if name in field_names(Zone)}
    values |= {name: from_c(name, c.STRUCTS["carom_zone"][name], getattr(effects, name)) for name in EFFECTS}
    if struct.shape == c.CAROM_WALL_CHAIN:
        return values | {"center": None, "radius": None}
    return values | {"points": None, "radius": None if effects.endless else struct.radius}


def fetch_zone(world: Handle, zone: Target) -> Struct:
    """The caller holds the lock for as long as it uses the struct."""
    if isinstance(zone, str):
        world._find("zone or attractor", lib.carom_find_wall, zone)
    struct = world._fetch(lib.carom_get_wall, world.wall_id(zone))
    if not struct.zone:
        raise NotFoundError(f"{zone!r} is a wall, not a zone or an attractor")
    return struct


def zone_at(world: Handle, zone: Target, time: float | None, bit: int) -> Struct:
    """The def of the last waiting action that sets a field of a zone by this time, or else the zone as it is now."""
    try:
        present = fetch_zone(world, zone)
    except NotFoundError:
        present = None
    name = zone.encode() if isinstance(zone, str) else present and present.name
    number = world.wall_id(zone) if present or not isinstance(zone, str) else None
    for index in reversed(range(0 if time is None else world._call(lib.carom_action_count))):
        action = world._fetch(lib.carom_get_action, index)
        if action.time > time or not action.wall:
            continue
        if action.type == c.CAROM_ACTION_ADD_WALL:
            if name and action.wall[0].name == name and action.wall[0].zone:
                return action.wall[0]
        elif action.fields & bit and (action.name == name if action.name else action.id == number):
            return action.wall[0]
    return fetch_zone(world, zone)


def check_friction(world: Handle, values: Mapping[str, Any]) -> None:
    """As in a scene, a friction that could have no effect is refused."""
    given = [name for name in ("slide_friction", "roll_friction") if values.get(name) is not None]
    for function in (lib.carom_get_table, lib.carom_get_playfield) if given else ():
        try:
            world._fetch(function)
            return
        except NotFoundError:
            continue
    if given:
        raise InvalidError(f"{given[0]} needs a table or a playfield; call set_table first, or use drag")
