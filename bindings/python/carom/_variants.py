"""The keywords that each shape of wall and each type of part needs and takes. The rules are those of a scene."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from carom._convert import check_choice
from carom.errors import InvalidError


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

_SOLID = "restitution friction"
_MOVING = f"{_SOLID} travel travel_rate"
PARTS = {
    "flipper": _variant(
        "center",
        "rest_angle up_angle length radius tip_radius inertia coil_torque coil_rise hold_share fade_angle "
        f"spring_torque stop_restitution restitution_falloff pressed coil {_MOVING}",
    ),
    "plunger": _variant("start end", f"thickness speed stroke delay mass pressed {_MOVING}"),
    "bumper": _variant("center", f"radius speed threshold {_SOLID}"),
    "slingshot": _variant("start end", f"thickness speed threshold {_SOLID}"),
    "gate": _variant("start end", f"one_way mass vane_length damping {_MOVING}"),
    "spinner": _variant("start end", f"mass vane_length damping {_MOVING}"),
    "rollover": _variant("center", "radius"),
    "drop_target": _variant("start end", f"thickness threshold down pressed {_SOLID}"),
    "kicker": _variant("center", "radius speed direction delay down travel pressed"),
    "drain": _variant("start end"),
}

_OF_SOME_SHAPE = frozenset(name for shape in SHAPES.values() for name in shape.takes)
_OF_SOME_PART = frozenset(name for part in PARTS.values() for name in part.takes) | {"held"}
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
    check_choice("type", kind, PARTS)
    _check(kind, PARTS[kind], _OF_SOME_PART, values)
