"""The keywords that each shape of wall and each type of part needs and takes. The rules are those of a scene."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple, get_args

from carom._convert import C_NAMES, check_choice, to_c, words
from carom._native import lib
from carom.errors import InvalidError
from carom.fields import PartType
from carom.records import Part


class Variant(NamedTuple):
    needs: tuple[str, ...]
    takes: tuple[str, ...]


def _variant(needs: str, takes: str = "") -> Variant:
    return Variant(tuple(needs.split()), (*needs.split(), *takes.split()))


SHAPES = {
    "segment": _variant("start end"),
    "chain": _variant("points", "closed"),
    "circle": _variant("center radius"),
    "arc": _variant("center radius from_angle to_angle"),
    "ring": _variant("center radius"),
    "capsule": _variant("start end radius", "tip_radius"),
}

_OF_SOME_SHAPE = frozenset(name for shape in SHAPES.values() for name in shape.takes)
_OF_EVERY_PART = ("id", "type", "name", "user_data", "color", "layers", "collides_with", "elevation")
_OF_SOME_PART = tuple(field.name for field in dataclasses.fields(Part) if field.name not in _OF_EVERY_PART)
SHAPE_FIELDS = _OF_SOME_SHAPE | {"shape", "thickness"}


def _check(kind: str, variant: Variant, of_some: frozenset[str], values: Mapping[str, Any]) -> None:
    """A record that a world returned has the fields of every variant, and may be given back as it is."""
    if values.keys() >= of_some:
        return
    one = f"an {kind}" if kind[0] in "aeiou" else f"a {kind}"
    for name in values:
        if name in of_some and name not in variant.takes:
            raise InvalidError(f"{name} does not apply to {one}, which takes {', '.join(variant.takes)}")
    if missing := [name for name in variant.needs if name not in values]:
        raise InvalidError(f"{one} needs {' and '.join(missing)}")


def _shape_meant(values: Mapping[str, Any]) -> str:
    shape: str = values["shape"]
    check_choice("shape", shape, SHAPES)
    return "ring" if shape == "arc" and not values.keys() & {"from_angle", "to_angle"} else shape


def checked_shape(values: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of a wall that has `shape`, with what a scene would take for granted."""
    shape = _shape_meant(values)
    _check(shape, SHAPES[shape], _OF_SOME_SHAPE, values)
    implied = {"tip_radius": values["radius"]} if shape == "capsule" else {}
    return {**implied, **values, "shape": shape}


def with_whole_shape(changes: Mapping[str, Any], present: Mapping[str, Any]) -> dict[str, Any]:
    """The engine sets a shape as a whole, so a change that describes only a part of one gets the rest from the wall."""
    if "shape" in changes and changes.keys() >= set(SHAPES[_shape_meant(changes)].needs):
        return dict(changes)
    shape = changes.get("shape", present["shape"])
    shared = set(SHAPES[shape].takes) & set(SHAPES[present["shape"]].takes)
    return {name: present[name] for name in ("shape", "thickness", *shared)} | dict(changes)


def check_part(kind: str, values: Mapping[str, Any]) -> None:
    """The engine knows which fields a type of part uses. All but its place have defaults."""
    check_choice("type", kind, get_args(PartType))
    code = to_c("type", "carom_part_type", kind)
    uses = {name: lib.carom_part_field_use(code, C_NAMES.get(name, name).encode()) for name in _OF_SOME_PART}
    takes = tuple(name for name, use in uses.items() if use != words("carom_field_use")["unused"])
    needs = tuple(name for name in takes if name in ("center", "start", "end"))
    _check(kind, Variant(needs, takes), frozenset(_OF_SOME_PART), values)
