"""The world: making, copying, saving and drawing one. Its other methods are in the classes that it inherits."""

import copy
import ctypes
import json
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, Self, Unpack

from carom._balls import Balls
from carom._billiards import Billiards
from carom._casts import Casts
from carom._clock import Clock
from carom._contacts import Contacts
from carom._convert import as_number, as_text, as_vector, check_choice, check_keywords, fill, read
from carom._defs import change_settings, read_settings
from carom._files import replace_file
from carom._handle import Pointer
from carom._native import Struct, c_type, defaults, lib, take_text
from carom._notices import MATERIAL_ON_A_TABLE, warn, warns_of_overlap
from carom._pinball import Pinball
from carom._queries import Queries
from carom._research import Research
from carom._scenes import info_def, path_bytes, scene_bytes, take_info
from carom._tethers import Tethers
from carom._zones import Zones
from carom.errors import InvalidError, NotFoundError, SceneNotFoundError
from carom.fields import Box, HostFields, Vector, WallFields, WorldFields
from carom.picture import Picture
from carom.records import Measures, SceneInfo, Settings, Stats

_MOST_BALLS_SHOWN = 10_000  # without being asked; each adds some 200 bytes to a notebook
_WIDTHS = (16, 16384)


def _host_def(host: Mapping[str, Any]) -> Struct:
    check_keywords(host, HostFields.__annotations__)
    return fill(defaults("carom_world_def"), host)


class World(Balls, Zones, Tethers, Clock, Queries, Casts, Contacts, Research, Billiards, Pinball):
    """Balls and walls in a plane.

    A call that fails raises a `CaromError` and leaves the world as it was. Worlds share nothing and release the GIL,
    so several run at once on threads; calls on one world take turns. A copy or a pickle goes on bit for bit as the
    original does, with the same ids and no unread events.
    """

    info: SceneInfo
    """The title, the view and so on of its scene. They are saved and drawn with it."""

    def __init__(self, *, time: float = 0, **settings: Unpack[WorldFields]) -> None:
        """An empty world: by default an open plane with no gravity, where balls are elastic and smooth."""
        pointer = Pointer()
        lib.carom_create_world(change_settings(fill(defaults("carom_world_def"), {"time": time}), settings), pointer)
        self._adopt(pointer)
        self.info = SceneInfo()

    @classmethod
    def _around(cls, pointer: Pointer, info: SceneInfo) -> Self:
        world = cls.__new__(cls)
        world._adopt(pointer)
        world.info = info
        return world

    @classmethod
    def _read(
        cls,
        function: Any,
        source: tuple[object, ...],
        balls: str | os.PathLike[str] | None,
        encoding: str | None,
        host: Mapping[str, Any],
    ) -> Self:
        options = defaults("carom_load_def")
        options.host = ctypes.pointer(_host_def(host))
        options.ball_table = None if balls is None else path_bytes(balls)
        options.encoding = None if encoding is None else as_text("encoding", encoding)
        pointer = Pointer()
        return cls._around(pointer, take_info(function, *source, options, pointer))

    @classmethod
    def load(
        cls,
        source: str | os.PathLike[str],
        *,
        balls: str | os.PathLike[str] | None = None,
        encoding: str | None = None,
        **host: Unpack[HostFields],
    ) -> Self:
        """Reads the file of a scene or a snapshot, or where there is no such file, the built-in scene of that name.

        `balls` is the path of a table of balls to add. `encoding` is that of a table or a scene that is not UTF-8, as
        iconv names it, such as "windows-1252". What the loader changed or doubted is a `CaromWarning`.
        """
        try:
            return cls._read(lib.carom_load_scene, (path_bytes(source),), balls, encoding, host)
        except NotFoundError as error:
            raise SceneNotFoundError(*error.args) from None

    @classmethod
    def from_scene(
        cls,
        scene: Mapping[str, Any] | str | bytes,
        *,
        balls: str | os.PathLike[str] | None = None,
        encoding: str | None = None,
        **host: Unpack[HostFields],
    ) -> Self:
        """As `load`, from a scene as a dict, which may hold NumPy arrays, or as JSON."""
        data = scene_bytes(scene)
        return cls._read(lib.carom_parse_scene, (data, len(data), None), balls, encoding, host)

    @classmethod
    def from_snapshot(cls, snapshot: bytes | bytearray | memoryview, **host: Unpack[HostFields]) -> Self:
        data, pointer = memoryview(snapshot).tobytes(), Pointer()
        lib.carom_create_world_from_snapshot(data, len(data), _host_def(host), pointer)
        return cls._around(pointer, SceneInfo())

    @warns_of_overlap
    def add_walls(self, /, entries: Iterable[Mapping[str, Any]], **fields: Unpack[WallFields]) -> list[int]:
        """Adds walls that are written as in a scene, such as those of `walls_from_svg`, and returns their ids.

        Each gets these `fields`, as in `friction=0.2`. If one wall is refused, none is added.
        """
        source = World.from_scene({"walls": list(entries)})
        walls = []
        for index in range(source.wall_count):
            if source.wall(index).part:
                raise InvalidError("add_walls takes no parts; use add_part")
            source.set_wall(index, **fields)
            walls.append(source._fetch(lib.carom_get_wall, index))
        trial = self.copy()
        for wall in walls:
            trial._answer(lib.carom_add_wall, wall)
        return [self._answer(lib.carom_add_wall, wall) for wall in walls]

    def _scene_text(self) -> str:
        with self.lock:
            return take_text(lib.carom_format_scene, self._pointer, info_def(self.info), after=(None,))

    def to_scene(self) -> dict[str, Any]:
        """A scene that goes on from the present state, with every double exact and the ids numbered afresh.

        Once a world has advanced, only a snapshot goes on bit for bit.
        """
        return dict(json.loads(self._scene_text()))

    def snapshot(self) -> bytes:
        """The world as bytes, from which it goes on bit for bit on any machine."""
        with self.lock:
            buffer = ctypes.create_string_buffer(self._call(lib.carom_snapshot_size))
            self._answer(lib.carom_write_snapshot, buffer, len(buffer))
        return buffer.raw

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes back, or on, to a snapshot. Unread events are lost."""
        data = memoryview(snapshot).tobytes()
        with self.lock:
            self._call(lib.carom_restore_snapshot, data, len(data))
            self._events_dropped = self.stats.events_dropped

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a snapshot to a .carom file, or a scene to a .json file. A read-only file is never replaced."""
        suffix = Path(path).suffix.lower()
        if suffix not in (".carom", ".json"):
            raise InvalidError(f"{os.fspath(path)}: the name must end in .json for a scene or .carom for a snapshot")
        replace_file(path, self.snapshot() if suffix == ".carom" else self._scene_text().encode())

    def _attributes(self) -> dict[str, Any]:
        """`info`, and whatever a subclass or the user has added."""
        return {
            name: value for name, value in vars(self).items() if name not in ("_pointer", "_events_dropped", "lock")
        }

    def copy(self) -> Self:
        pointer = Pointer()
        self._call(lib.carom_clone_world, pointer)
        world = self._around(pointer, self.info)
        vars(world).update(self._attributes())
        return world

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        world = memo[id(self)] = self.copy()
        vars(world).update(copy.deepcopy(self._attributes(), memo))
        return world

    def __getstate__(self) -> tuple[bytes, dict[str, Any], dict[str, Any]]:
        with self.lock:
            settings = self._fetch(lib.carom_get_world)
            host = {name: getattr(settings, name) for name in HostFields.__annotations__}
            return self.snapshot(), host, self._attributes()

    def __setstate__(self, state: tuple[bytes, dict[str, Any], dict[str, Any]]) -> None:
        snapshot, host, attributes = state
        self._adopt(World.from_snapshot(snapshot, **host)._pointer)
        vars(self).update(attributes)

    @property
    def settings(self) -> Settings:
        return read_settings(self._fetch(lib.carom_get_world))

    @warns_of_overlap
    def configure(self, **settings: Unpack[WorldFields]) -> None:
        """Changes the settings given. New bounds must hold every ball."""
        struct = self._fetch(lib.carom_get_world)
        material = struct.restitution, struct.friction
        self._call(lib.carom_set_world, change_settings(struct, settings))
        if (struct.restitution, struct.friction) != material and self.table is not None:
            warn(MATERIAL_ON_A_TABLE)

    def set_gravity(self, gravity: Vector) -> None:
        """Changes gravity from now on, and wakes every ball."""
        self._call(lib.carom_set_gravity, *as_vector("gravity", gravity))

    @property
    def stats(self) -> Stats:
        return read(Stats, self._fetch(lib.carom_get_stats))

    def measure(self) -> Measures:
        """Energy, momentum and the like, from one pass over the balls."""
        return read(Measures, self._fetch(lib.carom_measure))

    def max_overlap(self) -> float:
        """The deepest overlap of two balls, as a share of the smaller radius."""
        return float(self._call(lib.carom_max_overlap))

    @property
    def at_rest(self) -> bool:
        """Nothing moves, and nothing will until the world is changed or an action fires."""
        return bool(self._call(lib.carom_at_rest))

    @property
    def hash(self) -> str:
        """Of the exact state, as `carom run --json` prints it."""
        return f"{self._call(lib.carom_hash):016x}"

    def picture(
        self,
        *,
        width: float | None = None,
        view: Box | None = None,
        colors: Literal["ball", "mass", "speed"] | None = None,
        labels: bool | None = None,
        arrows: bool = False,
        bare: bool = False,
    ) -> Picture:
        """Draws the world as `carom render` does, but for the artwork of a game. What is None is chosen to suit it.

        `width` is in pixels, `view` the part of the plane to show. `labels` puts its name or mass on each ball, and
        `arrows` its velocity. `bare` leaves out the caption and the margin.
        """
        if colors is not None:
            check_choice("colors", colors, ("ball", "mass", "speed"))
        if width is not None and not _WIDTHS[0] <= as_number("width", width) <= _WIDTHS[1]:
            raise InvalidError(f"width must be from {_WIDTHS[0]} to {_WIDTHS[1]}, not {width}")
        wishes = {"width": width or 0, "colors": colors, "arrows": arrows, "bare": bare}
        look = fill(c_type("carom_python_look")(), wishes | {"labels": labels or False, "no_labels": labels is False})
        info = info_def(self.info, view)
        with self.lock:
            return Picture(take_text(lib.carom_python_draw_svg, self._pointer, info, look))

    def _repr_svg_(self) -> str | None:
        return self.picture()._repr_svg_() if self.ball_count <= _MOST_BALLS_SHOWN else None

    def __repr__(self) -> str:
        title = f" {self.info.title!r}" if self.info.title else ""
        return f"<{type(self).__name__}{title}: {self.ball_count} balls, {self.wall_count} walls, time {self.time:g}>"
