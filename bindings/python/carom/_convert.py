"""Python values into C structs and back, with checks: ctypes would wrap an integer or cut a string in silence."""

import ctypes
import dataclasses
import difflib
import functools
import json
import numbers
import operator
import os
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._native import Struct, c, c_type, fetch, lib, numpy_type, vector_length
from carom.errors import CaromError, InvalidError
from carom.events import EventType, event_mask

Record = TypeVar("Record")

C_NAMES = {"start": "from", "end": "to"}  # `from` is a word of Python's
_NAMED_IN_SCENES = ("carom_game", "carom_table_preset")  # as "8-ball", which no C name can spell
_INHERITABLE = ("restitution", "friction", "rolling_resistance", "drag", "wall_height")
_NO_CHOICE = ("none", "default")  # the words of enums that are None to Python


@functools.cache
def words(enum: str) -> dict[str, int]:
    """The values of a C enum by the ends of their names, as in {"segment": 0, "chain": 1, ...}."""
    prefix = os.path.commonprefix(c.ENUMS[enum]).rpartition("_")[0] + "_"
    namer = getattr(lib, f"{enum}_name") if enum in _NAMED_IN_SCENES else None
    result = {}
    for name in c.ENUMS[enum]:
        own_name = namer and namer(getattr(c, name))
        result[own_name.decode() if own_name else name.removeprefix(prefix).lower()] = getattr(c, name)
    return result


def word_for(enum: str, value: int) -> Any:
    return next(word for word, number in words(enum).items() if number == value)


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InvalidError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    for keyword in given:
        if keyword not in known:
            nearest = difflib.get_close_matches(keyword, known, 1)
            advice = f"did you mean {nearest[0]!r}?" if nearest else f"there are {', '.join(known) or 'none'}"
            raise TypeError(f"unexpected keyword {keyword!r}; {advice}")


def as_number(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, float | numbers.Real):
        raise TypeError(f"{name} must be a number, not {value!r}")
    return float(value)


def as_integer(name: str, value: Any, kind: str = "int64_t") -> int:
    if isinstance(value, bool) or not isinstance(value, int | numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if c_type(kind)(operator.index(value)).value != value:
        limits = np.iinfo(numpy_type(kind))
        raise InvalidError(f"{name} must be from {limits.min} to {limits.max}, not {value}")
    return int(value)


def as_vector(name: str, value: Any, length: int = 2) -> tuple[float, ...]:
    try:
        vector = tuple(as_number(name, element) for element in value)
    except TypeError:
        vector = ()
    if len(vector) != length:
        raise TypeError(f"{name} must be {length} numbers, not {value!r}")
    return vector


def as_text(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {value!r}")
    if "\0" in value:
        raise InvalidError(f"{name} must not hold a null character")
    return value.encode()


def as_array(name: str, value: ArrayLike, kind: str, count: int | None = None) -> NDArray[Any]:
    """A new array of a C type. With a count, one element may stand for all."""
    element = numpy_type(kind)
    array = np.asarray(value)
    is_whole = element.base.kind in "iu"
    if is_whole and array.dtype.kind in "fO" and isinstance(value, list | tuple):
        # NumPy makes floats of a list that has integers on both sides of 2^63.
        array = np.array([as_integer(name, item, kind) for item in value], element)
    if array.size == 0 and array.ndim == 1:
        array = np.empty(0, element)
    if array.dtype.kind not in ("iu" if is_whole else "iuf"):
        raise TypeError(f"{name} must hold {'whole ' if is_whole else ''}numbers, not {array.dtype}")
    if is_whole and array.size > 0:
        as_integer(name, array.min(), kind)
        as_integer(name, array.max(), kind)
    shape = (array.shape[0] if count is None and array.ndim > 0 else count, *element.shape)
    if array.shape != shape and (count is None or array.shape != element.shape):
        wanted = str(("n" if count is None else count, *element.shape)).replace("'", "")
        raise InvalidError(f"{name} must have the shape {wanted}, not {array.shape}")
    return np.array(np.broadcast_to(array, (shape[0] or 0, *element.shape)), element.base, order="C")


@functools.lru_cache(maxsize=1024)
def _parse_color(text: str) -> int:
    """The scene reader knows the forms of a colour."""
    scene = json.dumps({"balls": [{"position": [0, 0], "radius": 1, "color": text}]}).encode()
    world = ctypes.c_void_p()
    try:
        lib.carom_parse_scene(scene, len(scene), None, None, world, None)
        return int(fetch(lib.carom_get_ball, world, 0).color)
    except CaromError as error:
        raise InvalidError(str(error).removeprefix("scene: balls[0].")) from None
    finally:
        lib.carom_destroy_world(world)


def _expand(name: str, kind: str, value: Any) -> Any:
    """The short forms that a caller may use."""
    if value is None and name.endswith(_INHERITABLE):
        return c.CAROM_INHERIT
    if name == "ball_friction" and isinstance(value, numbers.Real):
        return value, 0, 0
    if name == "color" and isinstance(value, str):
        return _parse_color(value)
    if name == "event_mask":
        return event_mask(value)
    if kind == "carom_range" and isinstance(value, numbers.Real):
        return value, value
    if kind == "carom_vec3" and isinstance(value, numbers.Real):
        return 0, 0, value
    return value


def to_c(name: str, kind: str, value: Any) -> Any:
    if name.endswith(_INHERITABLE) and isinstance(value, numbers.Real) and value == c.CAROM_INHERIT:
        raise InvalidError(f"{name} must be zero or more, not {value}")
    value = _expand(name, kind, value)
    if kind == "double":
        return as_number(name, value)
    if kind == "char*":
        return None if value is None else as_text(name, value)
    if kind == "bool":
        if not isinstance(value, bool | np.bool_):
            raise TypeError(f"{name} must be True or False, not {value!r}")
        return bool(value)
    if kind in c.ENUMS:
        value = next((word for word in _NO_CHOICE if word in words(kind)), None) if value is None else value
        check_choice(name, value, words(kind))
        return words(kind)[value]
    if length := vector_length(kind):
        return c_type(kind)(*as_vector(name, value, length))
    return as_integer(name, value, kind)


def from_c(name: str, kind: str, value: Any) -> Any:
    if kind == "char*":
        return None if value is None else value.decode(errors="replace")
    if kind in c.ENUMS:
        word = word_for(kind, value)
        return None if word in _NO_CHOICE else word
    if vector_length(kind):
        return tuple(memoryview(bytes(value)).cast("d"))
    if name == "event_mask":
        return EventType(value & EventType.ALL)
    if (kind in c.ALIASES and value == c.CAROM_NO_ID) or (name.endswith(_INHERITABLE) and value == c.CAROM_INHERIT):
        return None
    return value


def fill(struct: Struct, values: Mapping[str, Any]) -> Struct:
    """Sets fields of a struct, and returns it."""
    kinds = c.STRUCTS[type(struct).__name__]
    for name, value in values.items():
        field = C_NAMES.get(name, name)
        setattr(struct, field, to_c(name, kinds[field], value))
    return struct


def put_points(struct: Struct, points: ArrayLike, kind: str = "carom_vec2") -> None:
    """Sets `points` and `point_count`. The struct keeps its copy alive."""
    array = as_array("points", points, kind)
    struct.points = (c_type(kind) * len(array)).from_buffer(array)
    struct.point_count = len(array)


def read_points(struct: Struct) -> tuple[tuple[float, float], ...]:
    return tuple((point.x, point.y) for point in struct.points[: struct.point_count]) if struct.points else ()


@functools.cache
def field_names(record: Any) -> frozenset[str]:
    return frozenset(field.name for field in dataclasses.fields(record))


def read(record: type[Record], struct: Struct, **others: object) -> Record:
    """Makes a dataclass from the fields of a struct that have the same names, and from the others given."""
    kinds = c.STRUCTS[type(struct).__name__]
    for name in field_names(cast(Hashable, record)) - others.keys():
        field = C_NAMES.get(name, name)
        others[name] = from_c(name, kinds[field], getattr(struct, field))
    return record(**others)
