"""A world's balls, one at a time and as arrays."""

import ctypes
from collections.abc import Mapping
from typing import Any, Generic, Self, TypeVar, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._convert import as_array, as_text, as_vector, check_keywords, field_names, fill, read
from carom._defs import as_box, ball_def, check_on_table, check_one_mass, field_mask, new_ball_def, usual_ball
from carom._handle import Handle
from carom._native import Struct, c, defaults, lib, numpy_type, pointer_to, repeated
from carom._notices import warns_of_overlap
from carom.errors import InvalidError
from carom.fields import BallArrays, BallFields, Box, NewBalls, SpawnFields, Target, Vector
from carom.records import Ball

Element = TypeVar("Element", bound=np.generic)
Range = float | tuple[float, float]

_SINGULARS = {
    "positions": "position",
    "velocities": "velocity",
    "spins": "spin",
    "angles": "angle",
    "orientations": "orientation",
    "radii": "radius",
    "masses": "mass",
    "colors": "color",
    "heights": "height",
    "vertical_speeds": "vertical_speed",
}


def _element_kind(column: str) -> str:
    return c.STRUCTS["carom_ball_arrays"][column].removesuffix("*")


def _arrays_def(columns: Mapping[str, NDArray[Any]], count: int) -> Struct:
    struct = defaults("carom_ball_arrays")
    struct.capacity = count
    for name, array in columns.items():
        setattr(struct, name, pointer_to(array, _element_kind(name)))
    return struct


class Column(Generic[Element]):
    """One value of every ball, in the order of their ids. Assigning to the attribute changes the balls.

    What is read is a copy. It is read-only, so that `world.positions[0] = ...` is an error rather than a lost change.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, world: None, owner: type) -> Self: ...

    @overload
    def __get__(self, world: "Balls", owner: type) -> NDArray[Element]: ...

    def __get__(self, world: "Balls | None", owner: type) -> Self | NDArray[Element]:
        if world is None:
            return self
        with world.lock:
            array = np.empty(world.ball_count, numpy_type(_element_kind(self._name)))
            world._answer(lib.carom_read_balls, _arrays_def({self._name: array}, len(array)))
        array.flags.writeable = False
        return array

    def __set__(self, world: "Balls", rows: ArrayLike) -> None:
        if self._name not in BallArrays.__annotations__:
            raise AttributeError(f"{self._name} can only be read")
        columns: Any = {self._name: rows}
        world.set_balls(**columns)


class Balls(Handle):
    ids = Column[np.int64]()
    positions = Column[np.float64]()
    unwrapped_positions = Column[np.float64]()
    """As if periodic bounds had not wrapped them since `start_measuring`."""
    velocities = Column[np.float64]()
    spins = Column[np.float64]()
    angles = Column[np.float64]()
    orientations = Column[np.float64]()
    radii = Column[np.float64]()
    masses = Column[np.float64]()
    heights = Column[np.float64]()
    vertical_speeds = Column[np.float64]()
    colors = Column[np.uint32]()
    user_data = Column[np.uint64]()
    states = Column[np.uint8]()
    """0 for free, 1 for supported and 2 for asleep."""

    @property
    def ball_count(self) -> int:
        return int(self._call(lib.carom_ball_count))

    @property
    def next_ball_id(self) -> int:
        """The id that the next ball will get. An id is never used twice."""
        return int(self._call(lib.carom_next_ball_id))

    @warns_of_overlap
    def add_ball(self, **fields: Unpack[BallFields]) -> int:
        """Adds a ball and returns its id. By default it has radius 1 and mass 1, and rests at the origin.

        On a table with a preset, a ball that is given no radius has the preset's, and its mass unless that is given.
        """
        struct = new_ball_def(self, fields)
        check_on_table(self, struct)
        return self._answer(lib.carom_add_ball, struct)

    @warns_of_overlap
    def add_balls(self, positions: ArrayLike, **fields: Unpack[NewBalls]) -> range:
        """Adds a ball for each position, or none, settles their overlaps together, and returns their ids."""
        check_keywords(fields, {*field_names(Ball), *_SINGULARS, "names"})
        shared: dict[str, Any] = {"positions": as_array("positions", positions, "carom_vec2"), **fields}
        count = len(shared["positions"])
        for plural, singular in {**_SINGULARS, "names": "name"}.items():
            if plural in shared and singular in shared:
                raise TypeError(f"give {plural} or {singular}, not both")
        columns = {name: shared.pop(name) for name in _SINGULARS if name in shared}
        names = shared.pop("names", None)
        like = ball_def(shared) if "radii" in columns else new_ball_def(self, shared)
        check_one_mass(like, "masses" in columns)
        balls = repeated(like, count)
        for name, rows in columns.items():
            balls[_SINGULARS[name]] = as_array(name, rows, _element_kind(name), count)
        self._check_on_table(balls["position"], balls["height"])
        if names is not None:
            if isinstance(names, str) or len(names) != count:
                raise InvalidError(f"names must be a list of {count}, one for each position")
            texts = (ctypes.c_char_p * count)(*(name if name is None else as_text("names", name) for name in names))
            balls["name"] = np.frombuffer(bytes(texts), np.uintp)
        first = self._answer(lib.carom_add_balls, pointer_to(balls, "carom_ball_def"), count)
        return range(first, first + count)

    def spawn(
        self,
        count: int,
        *,
        radius: Range | None = None,
        mass: Range | None = None,
        speed: Range = 0,
        temperature: float = 0,
        region: Box | None = None,
        seed: int = 0,
        **fields: Unpack[SpawnFields],
    ) -> range:
        """Adds balls at random free places in `region`, by default the bounds, and returns their ids.

        A pair (low, high) is drawn evenly, and directions are random. A seed gives the same balls on every machine.
        The radius and the mass have the defaults of `add_ball`.
        A `temperature`, in place of `speed`, gives Maxwell's velocities, with no net momentum and exactly that kinetic
        energy a ball.
        """
        check_keywords(fields, SpawnFields.__annotations__)
        usual = usual_ball(self, radius is not None)
        values: dict[str, Any] = {"count": count, "speed": speed, "temperature": temperature, "seed": seed}
        values["radius"] = usual.radius if radius is None else radius
        values["mass"] = usual.mass if mass is None else mass
        if region is not None:
            values["region_min"], values["region_max"] = as_box("region", region)
        struct = fill(defaults("carom_spawn_def"), values)
        struct.like = ctypes.pointer(ball_def(fields))
        check_one_mass(struct.like[0], mass is not None)
        first = self._answer(lib.carom_spawn, struct)
        return range(first, first + count)

    def ball(self, ball: Target) -> Ball:
        """The ball as it is now. `add_ball(**vars(ball))` adds one like it."""
        with self.lock:
            return read(Ball, self._fetch(lib.carom_get_ball, self.ball_id(ball)))

    def pocketed_ball(self, ball: int) -> Ball:
        """A ball as a pocket took it or it left the table, until the world advances with no unread events."""
        with self.lock:
            return read(Ball, self._fetch(lib.carom_get_pocketed_ball, self.ball_id(ball)))

    @warns_of_overlap
    def set_ball(self, ball: Target, **fields: Unpack[BallFields]) -> None:
        """Changes the fields given."""
        struct = ball_def(fields)
        if "position" in fields:
            check_on_table(self, struct)
        self._call(lib.carom_set_ball, self.ball_id(ball), struct, field_mask("ball", fields))

    @warns_of_overlap
    def set_balls(self, ids: ArrayLike | None = None, **arrays: Unpack[BallArrays]) -> None:
        """Changes many balls at once, or none: those in `ids`, or all of them in the order of their ids."""
        check_keywords(arrays, BallArrays.__annotations__)
        given: dict[str, Any] = dict(arrays)
        columns = {} if ids is None else {"ids": as_array("ids", ids, "carom_ball_id")}
        count = self.ball_count if ids is None else len(columns["ids"])
        columns |= {name: as_array(name, rows, _element_kind(name), count) for name, rows in given.items()}
        if "positions" in columns:
            self._check_on_table(columns["positions"], columns.get("heights", np.zeros(count)))
        self._call(lib.carom_write_balls, _arrays_def(columns, count), count)

    def _check_on_table(self, positions: NDArray[np.float64], heights: NDArray[np.float64]) -> None:
        positions = positions[heights == 0]
        self._call(lib.carom_check_on_table, pointer_to(positions, "carom_vec2"), len(positions))

    def apply_impulse(self, ball: Target, impulse: Vector) -> None:
        """Adds impulse / mass to a ball's velocity."""
        self._call(lib.carom_apply_impulse, self.ball_id(ball), *as_vector("impulse", impulse))

    def stop_ball(self, ball: Target) -> None:
        """Takes away a ball's velocity and all of its spin. Forces go on acting on it."""
        self._call(lib.carom_stop_ball, self.ball_id(ball))

    def remove_ball(self, ball: Target) -> None:
        self._call(lib.carom_remove_ball, self.ball_id(ball))
