"""The structs that describe a ball, a wall, a strike and a world, to and from keywords."""

from collections.abc import Iterable, Mapping
from typing import Any

from carom._convert import as_array, as_vector, check_keywords, field_names, fill, from_c, read, to_c
from carom._handle import Handle
from carom._native import Struct, c, c_type, defaults, lib
from carom._variants import SHAPE_FIELDS, checked_shape
from carom.errors import InvalidError
from carom.records import Ball, Point, Settings, Wall

STRIKE_FIELDS = ("speed", "aim", "elevation", "side", "top")


def ball_def(values: Mapping[str, Any]) -> Struct:
    check_keywords(values, field_names(Ball))
    return fill(defaults("carom_ball_def"), values)


def usual_ball(world: Handle, has_radius: bool) -> Struct:
    """As in a scene, a ball that is given no radius has the size and the mass of a preset table's."""
    struct = defaults("carom_ball_def")
    if not has_radius:
        world._call(lib.carom_fit_ball_to_table, struct)
    return struct


def new_ball_def(world: Handle, values: Mapping[str, Any]) -> Struct:
    check_keywords(values, field_names(Ball))
    return fill(usual_ball(world, "radius" in values), values)


def check_on_table(world: Handle, ball: Struct) -> None:
    world._call(lib.carom_check_on_table, ball.position, 1)


def wall_def(values: Mapping[str, Any]) -> Struct:
    check_keywords(values, field_names(Wall))
    if values.get("part") is not None:
        raise InvalidError(f"a wall cannot be made a {values['part']}; use add_part")
    rest = checked_shape(values) if "shape" in values else dict(values)
    struct = defaults("carom_wall_def")
    points = as_array("points", rest.pop("points", ()), "carom_vec2")
    struct.points = (c_type("carom_vec2") * len(points)).from_buffer(points)
    struct.point_count = len(points)
    if (pivot := rest.pop("pivot", None)) is not None:
        rest.update(pivot=pivot, has_pivot=True)
    return fill(struct, rest)


def read_wall(struct: Struct) -> Wall:
    points = tuple((point.x, point.y) for point in struct.points[: struct.point_count]) if struct.points else ()
    return read(Wall, struct, points=points)


def strike_def(values: Mapping[str, Any]) -> Struct:
    check_keywords(values, STRIKE_FIELDS)
    return fill(defaults("carom_strike"), values)


def field_bit(thing: str, name: str) -> int:
    """The bit by which carom_set_ball() or carom_set_wall() is told to take a field; 0 if it cannot be set."""
    name = "shape" if thing == "wall" and name in SHAPE_FIELDS else name
    return int(getattr(c, f"CAROM_{thing}_{name}".upper(), 0))


def field_mask(thing: str, names: Iterable[str]) -> int:
    mask = 0
    for name in names:
        if not field_bit(thing, name):
            raise InvalidError(f"{name} cannot be changed once a {thing} is added")
        mask |= field_bit(thing, name)
    return mask


def as_box(name: str, value: Any) -> tuple[Any, Any]:
    try:
        low, high = (as_vector(name, corner) for corner in value)
    except (TypeError, ValueError):
        raise InvalidError(f"{name} must be two corners, as in ((0, 0), (500, 400)), not {value!r}") from None
    return low, high


def read_box(low: Struct, high: Struct) -> tuple[Point, Point]:
    return (low.x, low.y), (high.x, high.y)


def change_settings(struct: Struct, values: Mapping[str, Any]) -> Struct:
    check_keywords(values, field_names(Settings))
    rest = dict(values)
    has_box = struct.bounds != c.CAROM_BOUNDS_OPEN
    if "bounds" in rest:
        has_box = (box := rest.pop("bounds")) is not None
        if has_box:
            rest["bounds_min"], rest["bounds_max"] = as_box("bounds", box)
    periodic = to_c("periodic", "bool", rest.pop("periodic", has_box and struct.bounds == c.CAROM_BOUNDS_PERIODIC))
    if periodic and not has_box:
        raise InvalidError("periodic needs bounds")
    return fill(struct, {**rest, "bounds": "periodic" if periodic else "box" if has_box else "open"})


def read_settings(struct: Struct) -> Settings:
    kind = from_c("bounds", "carom_bounds", struct.bounds)
    box = None if kind == "open" else read_box(struct.bounds_min, struct.bounds_max)
    return read(Settings, struct, bounds=box, periodic=kind == "periodic")
