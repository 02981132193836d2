"""The structs that describe a ball, a wall, a strike and a world, to and from keywords."""

from collections.abc import Iterable, Mapping
from typing import Any

from carom._convert import as_vector, check_keywords, field_names, fill, from_c, put_points, read, read_points, to_c
from carom._handle import Handle
from carom._native import Struct, c, defaults, lib
from carom._routes import HINGE_FIELDS, ROUTE_FIELDS, fields_of_route, put_hinge, put_route, read_hinge, read_route
from carom._variants import SHAPE_FIELDS, checked_shape
from carom.errors import InvalidError
from carom.records import Ball, Point, Settings, Wall

STRIKE_FIELDS = ("speed", "aim", "elevation", "side", "top")

# The keywords of a wall that the engine sets together, and the field that they make.
_WALL_GROUPS = {
    **dict.fromkeys(SHAPE_FIELDS, "shape"),
    **dict.fromkeys(ROUTE_FIELDS, "route"),
    **dict.fromkeys(HINGE_FIELDS, "hinge"),
}


def check_one_mass(struct: Struct, has_mass: bool) -> None:
    if has_mass and struct.density > 0:
        raise InvalidError("give mass or density, not both")


def _fill_ball(struct: Struct, values: Mapping[str, Any]) -> Struct:
    check_keywords(values, field_names(Ball))
    fill(struct, values)
    # A record that a world returned has the mass that its density gives it.
    check_one_mass(struct, "mass" in values and not values.keys() >= field_names(Ball) - {"name", "state"})
    return struct


def ball_def(values: Mapping[str, Any]) -> Struct:
    return _fill_ball(defaults("carom_ball_def"), values)


def usual_ball(world: Handle, has_radius: bool) -> Struct:
    """As in a scene, a ball that is given no radius has the size and the mass of a preset table's."""
    struct = defaults("carom_ball_def")
    if not has_radius:
        world._call(lib.carom_fit_ball_to_table, struct)
    return struct


def new_ball_def(world: Handle, values: Mapping[str, Any]) -> Struct:
    return _fill_ball(usual_ball(world, "radius" in values), values)


def check_on_table(world: Handle, ball: Struct) -> None:
    """A ball in the air may be over a rail."""
    if ball.height == 0:
        world._call(lib.carom_check_on_table, ball.position, 1)


def wall_def(values: Mapping[str, Any]) -> Struct:
    check_keywords(values, field_names(Wall))
    if values.get("part") is not None:
        raise InvalidError(f"a wall cannot be made a {values['part']}; use add_part")
    if values.get("ramp"):
        raise InvalidError("a wall cannot be made a ramp; use add_ramp")
    if values.get("is_zone"):
        raise InvalidError("a wall cannot be made a zone; use add_zone")
    rest = checked_shape(values) if "shape" in values else values
    rest = {name: rest[name] for name in rest if name not in (*ROUTE_FIELDS, *HINGE_FIELDS, "is_zone")}
    struct = defaults("carom_wall_def")
    put_points(struct, rest.pop("points", ()))
    if (pivot := rest.pop("pivot", None)) is not None:
        rest.update(pivot=pivot, has_pivot=True)
    fill(struct, rest)
    put_route(struct, values)
    put_hinge(struct, values)
    return struct


def wall_change(values: Mapping[str, Any]) -> tuple[Struct, int]:
    """The def and the bits of its fields that count."""
    struct = wall_def(values)
    return struct, field_mask("wall", values) & ~fields_of_route(struct)


def read_wall(struct: Struct) -> Wall:
    motion = read_route(struct) | read_hinge(struct)
    return read(Wall, struct, points=read_points(struct), is_zone=bool(struct.zone), **motion)


def strike_def(values: Mapping[str, Any]) -> Struct:
    check_keywords(values, STRIKE_FIELDS)
    return fill(defaults("carom_strike"), values)


def field_bit(thing: str, name: str) -> int:
    """The bit by which carom_set_ball() or its like is told to take a field; 0 if it cannot be set."""
    name = _WALL_GROUPS.get(name, name) if thing == "wall" else name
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
