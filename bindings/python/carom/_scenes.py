"""Scenes: the built-in ones, what a scene says besides its world, and dicts as JSON."""

import itertools
import json
import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from carom._convert import as_text, fill, read
from carom._defs import as_box, read_box
from carom._native import Struct, c, c_type, defaults, error_message, lib
from carom._notices import warn
from carom.errors import BadDataError, InvalidError, NotFoundError
from carom.fields import Box
from carom.records import SceneInfo


def take_info(function: Any, *arguments: object) -> SceneInfo:
    """Calls a function that ends by making a carom_scene_info, gives its warnings, and frees it."""
    pointer = c_type("carom_scene_info*")()
    try:
        function(*arguments, pointer)
        info = pointer[0]
        for index in range(info.warning_count):
            warn(info.warnings[index].decode(errors="replace"))
        return read(SceneInfo, info, view=read_box(info.view_min, info.view_max) if info.has_view else None)
    finally:
        lib.carom_destroy_scene_info(pointer)


def info_def(info: SceneInfo, view: Box | None = None) -> Struct:
    """`view` takes the place of the info's own."""
    values = {name: value for name, value in vars(info).items() if name != "view"}
    view = info.view if view is None else view
    if view is not None:
        values["has_view"] = True
        low, high = values["view_min"], values["view_max"] = as_box("view", view)
        if not (np.all(np.less(low, high)) and np.all(np.abs([low, high]) <= c.CAROM_MAX_MAGNITUDE)):
            raise InvalidError(f"view must be a finite box, with its lower left corner first, not {view!r}")
    return fill(defaults("carom_scene_info"), values)


def builtin_scenes() -> dict[str, SceneInfo]:
    """The scenes that `World.load` knows by name."""
    names = itertools.takewhile(bool, map(lib.carom_builtin_scene_name, itertools.count()))
    return {name.decode(): take_info(lib.carom_builtin_scene_info, name) for name in names}


def builtin_scene(name: str) -> dict[str, Any]:
    """A built-in scene as it was written, to change and give to `World.from_scene`."""
    text = lib.carom_builtin_scene_text(as_text("name", name))
    if text is None:
        raise NotFoundError(error_message())
    return dict(json.loads(text))


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a scene cannot hold {value!r}")


def _refuse_not_finite(value: object, place: str) -> None:
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, float) and not math.isfinite(value):
        raise BadDataError(f"scene: {place.lstrip('.')} must be finite, not {value}") from None
    if isinstance(value, Mapping):
        for key, member in value.items():
            _refuse_not_finite(member, f"{place}.{key}")
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            _refuse_not_finite(item, f"{place}[{index}]")


def scene_bytes(scene: Mapping[str, Any] | str | bytes) -> bytes:
    if isinstance(scene, str | bytes):
        return scene.encode() if isinstance(scene, str) else scene
    try:
        return json.dumps(scene, allow_nan=False, default=_plain).encode()
    except ValueError as error:
        if "float" in str(error):  # which json reports without its place
            _refuse_not_finite(scene, "")
        raise


def path_bytes(path: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError("embedded null byte")
    return encoded
