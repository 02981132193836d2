"""Changes to a world as data."""

import copy
import ctypes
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
    wall_def,
)
from carom._handle import Handle
from carom._native import Struct, c, defaults
from carom.errors import InvalidError
from carom.fields import BallFields, Shape, Target, Vector, WallFields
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
]

_TARGETED = ("remove_ball", "set_ball", "remove_wall", "set_wall", "strike", "press", "release")
_NEEDED_VALUES = {"add_wall": ["shape"], "set_gravity": ["gravity"], "strike": ["speed", "aim"], "nudge": ["nudge"]}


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
        """A shape is set as a whole: give `shape` and all that describes it, `thickness` included."""
        return cls("set_wall", wall, dict(fields) if shape is None else {"shape": shape, **fields})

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


def _plain_def(action: Action) -> Struct:
    """Without what depends on a world."""
    struct = fill(defaults("carom_action"), {"type": action.type})
    if (action.target is None) == (action.type in _TARGETED):
        raise InvalidError(f"{action.type} {'needs a' if action.target is None else 'takes no'} target")
    needed = _NEEDED_VALUES.get(action.type, [])
    if missing := [name for name in needed if name not in action.values]:
        raise InvalidError(f"{action.type} needs {' and '.join(missing)}")
    if action.target is not None:
        fill(struct, {"name" if isinstance(action.target, str) else "id": action.target})
    verb, _, thing = action.type.partition("_")
    if verb in ("add", "set") and thing in ("ball", "wall"):
        setattr(struct, thing, ctypes.pointer((ball_def if thing == "ball" else wall_def)(action.values)))
        struct.fields = field_mask(thing, action.values) if verb == "set" else 0
        if thing == "wall" and struct.fields & c.CAROM_WALL_SHAPE and "shape" not in action.values:
            raise TypeError("an action sets a wall's shape as a whole, so it needs `shape` too")
    elif verb == "strike":
        struct.strike = ctypes.pointer(strike_def(action.values))
    else:
        check_keywords(action.values, needed)
        fill(struct, action.values)
    return struct


def action_def(action: Action, world: Handle) -> Struct:
    if not isinstance(action, Action):
        raise TypeError(f"action must be an Action, not {action!r}")
    struct = _plain_def(action)
    if action.type == "add_ball":
        struct.ball = ctypes.pointer(new_ball_def(world, action.values))
    if action.type == "add_ball" or "position" in action.values:
        check_on_table(world, struct.ball[0])
    return struct


def read_action(struct: Struct) -> Action:
    kind = word_for("carom_action_type", struct.type)
    verb, _, thing = kind.partition("_")
    target = struct.name.decode() if struct.name else from_c("id", "carom_ball_id", struct.id)
    values: dict[str, Any] = {}
    if verb in ("add", "set") and thing in ("ball", "wall"):
        whole = dict(vars(read(Ball, struct.ball[0]) if thing == "ball" else read_wall(struct.wall[0])))
        if thing == "wall" and not struct.wall[0].has_pivot:
            whole["pivot"] = None
        values = {name: whole[name] for name in whole if verb == "add" or field_bit(thing, name) & struct.fields}
    elif kind == "strike":
        values = {name: getattr(struct.strike[0], name) for name in STRIKE_FIELDS}
    elif kind in ("set_gravity", "nudge"):
        name = thing or verb
        values = {name: from_c(name, "carom_vec2", getattr(struct, name))}
    return Action(kind, target, values)
