"""Changes to a world as data."""

import copy
import ctypes
import functools
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias, Unpack

from carom._convert import check_keywords, fill, from_c, read, word_for
from carom._defs import (
    STRIKE_FIELDS,
    ball_def,
    check_on_table,
    field_bit,
    field_mask,
    new_ball_def,
    read_wall,
    strike_def,
    wall_change,
    wall_def,
)
from carom._handle import Handle
from carom._native import Struct, c, defaults
from carom._tethers import check_ends, read_tether, tether_change, tether_def
from carom._zone_defs import EFFECTS, as_zone, check_friction, check_zone, read_zone, zone_at, zone_change, zone_def
from carom.errors import InvalidError
from carom.fields import AttractorFields, BallFields, Shape, Target, TetherFields, Vector, WallFields, ZoneFields
from carom.records import Ball

ActionType: TypeAlias = Literal[
    "add_ball",
    "remove_ball",
    "set_ball",
    "add_wall",
    "remove_wall",
    "set_wall",
    "set_gravity",
    "strike",
    "press",
    "release",
    "nudge",
    "clear_tilt",
    "add_tether",
    "remove_tether",
    "set_tether",
    "add_zone",
    "set_zone",
]

_UNTARGETED = ("add_ball", "add_wall", "add_zone", "add_tether", "set_gravity", "nudge", "clear_tilt")
_NAMES_OF_ENDS = {"ball": "name", "other": "other_name"}  # the fields of the struct that name a new tether's balls
_NEEDED_VALUES = {
    "add_wall": ["shape"],
    "add_tether": ["ball"],
    "set_gravity": ["gravity"],
    "strike": ["speed", "aim"],
    "nudge": ["nudge"],
}


@dataclass(frozen=True)
class Action:
    """A change, for `World.schedule`, `World.apply` or `World.predict`.

    Each constructor takes what the world's method of the same name does. A name is looked up when the action fires.
    """

    type: ActionType
    target: Target | None = None
    values: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _plain_def(self)  # so that a mistake shows where it is made
        # The caller may go on to change an array or a list that it gave.
        object.__setattr__(self, "values", copy.deepcopy(self.values))

    @classmethod
    def add_ball(cls, **fields: Unpack[BallFields]) -> Self:
        return cls("add_ball", None, dict(fields))

    @classmethod
    def remove_ball(cls, ball: Target) -> Self:
        return cls("remove_ball", ball)

    @classmethod
    def set_ball(cls, ball: Target, **fields: Unpack[BallFields]) -> Self:
        return cls("set_ball", ball, dict(fields))

    @classmethod
    def add_wall(cls, shape: Shape, **fields: Unpack[WallFields]) -> Self:
        return cls("add_wall", None, {"shape": shape, **fields})

    @classmethod
    def remove_wall(cls, wall: Target) -> Self:
        return cls("remove_wall", wall)

    @classmethod
    def set_wall(cls, wall: Target, shape: Shape | None = None, **fields: Unpack[WallFields]) -> Self:
        """A shape, a route and a hinge are each set as a whole. A shape's `thickness` is a part of it."""
        return cls("set_wall", wall, dict(fields) if shape is None else {"shape": shape, **fields})

    @classmethod
    def add_zone(cls, **fields: Unpack[ZoneFields]) -> Self:
        return cls("add_zone", None, dict(fields))

    @classmethod
    def remove_zone(cls, zone: Target) -> Self:
        return cls.remove_wall(zone)

    @classmethod
    def set_zone(cls, zone: Target, **fields: Unpack[ZoneFields]) -> Self:
        """The effects that it leaves out are settled when it is scheduled, from the zone and the actions before it."""
        return cls("set_zone", zone, dict(fields))

    @classmethod
    def add_attractor(cls, center: Vector, strength: float, **fields: Unpack[AttractorFields]) -> Self:
        return cls.add_zone(**as_zone({"center": center, "strength": strength, **fields}, is_new=True))

    @classmethod
    def remove_attractor(cls, attractor: Target) -> Self:
        return cls.remove_wall(attractor)

    @classmethod
    def set_attractor(
        cls,
        attractor: Target,
        center: Vector | None = None,
        strength: float | None = None,
        **fields: Unpack[AttractorFields],
    ) -> Self:
        given = {name: value for name, value in (("center", center), ("strength", strength)) if value is not None}
        return cls.set_zone(attractor, **as_zone({**given, **fields}, is_new=False))

    @classmethod
    def add_tether(cls, ball: Target, other: Target | None = None, **fields: Unpack[TetherFields]) -> Self:
        return cls("add_tether", None, {"ball": ball, "other": other, **fields})

    @classmethod
    def remove_tether(cls, tether: Target) -> Self:
        return cls("remove_tether", tether)

    @classmethod
    def set_tether(cls, tether: Target, **fields: Unpack[TetherFields]) -> Self:
        return cls("set_tether", tether, dict(fields))

    @classmethod
    def set_gravity(cls, gravity: Vector) -> Self:
        return cls("set_gravity", None, {"gravity": gravity})

    @classmethod
    def strike(
        cls, speed: float, aim: float, *, elevation: float = 0, side: float = 0, top: float = 0, ball: Target = "cue"
    ) -> Self:
        return cls("strike", ball, {"speed": speed, "aim": aim, "elevation": elevation, "side": side, "top": top})

    @classmethod
    def press(cls, part: Target) -> Self:
        return cls("press", part)

    @classmethod
    def release(cls, part: Target) -> Self:
        return cls("release", part)

    @classmethod
    def nudge(cls, shove: Vector) -> Self:
        return cls("nudge", None, {"nudge": shove})

    @classmethod
    def clear_tilt(cls) -> Self:
        return cls("clear_tilt")


def _put_change(struct: Struct, thing: str, values: dict[str, Any]) -> None:
    """For an action that sets a ball, a wall or a tether."""
    if thing == "ball":
        change, struct.fields = ball_def(values), field_mask(thing, values)
    else:
        change, struct.fields = (wall_change if thing == "wall" else tether_change)(values)
    setattr(struct, thing, ctypes.pointer(change))
    if thing == "wall" and struct.fields & c.CAROM_WALL_SHAPE and "shape" not in values:
        raise TypeError("an action sets a wall's shape as a whole, so it needs `shape` too")


def _put_new_tether(struct: Struct, values: dict[str, Any]) -> None:
    named = [end for end in _NAMES_OF_ENDS if isinstance(values.get(end), str)]
    fill(struct, {_NAMES_OF_ENDS[end]: values[end] for end in named})
    struct.tether = ctypes.pointer(tether_def({name: values[name] for name in values if name not in named}))
    check_ends(values)


def _plain_def(action: Action) -> Struct:
    """Without what depends on a world."""
    kind = {"add_zone": "add_wall", "set_zone": "set_wall"}.get(action.type, action.type)
    struct = fill(defaults("carom_action"), {"type": kind})
    if (action.target is None) != (action.type in _UNTARGETED):
        raise InvalidError(f"{action.type} {'needs a' if action.target is None else 'takes no'} target")
    needed = _NEEDED_VALUES.get(action.type, [])
    if missing := [name for name in needed if name not in action.values]:
        raise InvalidError(f"{action.type} needs {' and '.join(missing)}")
    if action.target is not None:
        fill(struct, {"name" if isinstance(action.target, str) else "id": action.target})
    match action.type:
        case "add_ball":
            struct.ball = ctypes.pointer(ball_def(action.values))
        case "add_wall":
            struct.wall = ctypes.pointer(wall_def(action.values))
        case "add_zone":
            struct.wall = ctypes.pointer(zone_def(action.values))
        case "add_tether":
            _put_new_tether(struct, action.values)
        case "set_ball" | "set_wall" | "set_tether":
            _put_change(struct, action.type.removeprefix("set_"), action.values)
        case "set_zone":
            check_zone(action.values)
        case "strike":
            struct.strike = ctypes.pointer(strike_def(action.values))
        case _:
            check_keywords(action.values, needed)
            fill(struct, action.values)
    return struct


def action_def(action: Action, world: Handle, time: float | None = None) -> Struct:
    """`time` is that for which it is to be scheduled."""
    if not isinstance(action, Action):
        raise TypeError(f"action must be an Action, not {action!r}")
    struct = _plain_def(action)
    if action.type == "add_ball":
        struct.ball = ctypes.pointer(new_ball_def(world, action.values))
    if action.type == "add_ball" or "position" in action.values:
        check_on_table(world, struct.ball[0])
    check_friction(world, action.values)
    if action.type == "set_zone" and action.target is not None:
        with world.lock:
            change, struct.fields = zone_change(action.values, functools.partial(zone_at, world, action.target, time))
        struct.wall = ctypes.pointer(change)
    return struct


def _read_subject(struct: Struct, thing: str) -> dict[str, Any]:
    """Every field of the thing that an action adds or sets."""
    if thing == "ball":
        return dict(vars(read(Ball, struct.ball[0])))
    if thing == "tether":
        names = {end: getattr(struct, name) for end, name in _NAMES_OF_ENDS.items()}
        values = vars(read_tether(struct.tether[0])) | {end: name.decode() for end, name in names.items() if name}
        return values | ({"anchor": None} if struct.other_name else {})
    wall = struct.wall[0]
    return (read_zone(wall) if thing == "zone" else vars(read_wall(wall))) | ({} if wall.has_pivot else {"pivot": None})


def _bit_of(thing: str, name: str) -> int:
    if thing != "zone":
        return field_bit(thing, name)
    return field_bit("wall", "zone" if name in EFFECTS else name)


def read_action(struct: Struct) -> Action:
    kind = word_for("carom_action_type", struct.type)
    if struct.wall and struct.wall[0].zone:
        kind = kind.replace("wall", "zone")
    verb, _, thing = kind.partition("_")
    target = struct.name.decode() if struct.name else from_c("id", "carom_ball_id", struct.id)
    values: dict[str, Any] = {}
    if verb in ("add", "set") and thing != "gravity":
        whole = _read_subject(struct, thing)
        values = {name: whole[name] for name in whole if verb == "add" or _bit_of(thing, name) & struct.fields}
    elif kind == "strike":
        values = {name: getattr(struct.strike[0], name) for name in STRIKE_FIELDS}
    elif kind in ("set_gravity", "nudge"):
        name = thing or verb
        values = {name: from_c(name, "carom_vec2", getattr(struct, name))}
    return Action(kind, None if kind in _UNTARGETED else target, values)
