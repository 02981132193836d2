"""Changes to a world as data."""

import ctypes
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias, Unpack

from carom._convert import fill, from_c, read, word_for
from carom._defs import STRIKE_FIELDS, ball_def, field_bit, field_mask, read_wall, strike_def, wall_def
from carom._native import Struct, c, defaults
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


@dataclass(frozen=True)
class Action:
    """A change, for `World.schedule`, `World.apply` or `World.predict`.

    Each constructor takes what the world's method of the same name does. A name is looked up when the action fires.
    """

    type: ActionType
    target: Target | None = None
    values: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        action_def(self)  # so that a mistake shows where it is made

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
        if shape is None and field_mask("wall", fields) & c.CAROM_WALL_SHAPE:
            raise TypeError("an action sets a wall's shape as a whole, so it needs `shape` too")
        return cls("set_wall", wall, {"shape": shape, **fields} if shape else dict(fields))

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


def action_def(action: Action) -> Struct:
    if not isinstance(action, Action):
        raise TypeError(f"action must be an Action, not {action!r}")
    struct = fill(defaults("carom_action"), {"type": action.type})
    if action.target is not None:
        fill(struct, {"name" if isinstance(action.target, str) else "id": action.target})
    verb, _, thing = action.type.partition("_")
    if verb in ("add", "set") and thing in ("ball", "wall"):
        setattr(struct, thing, ctypes.pointer((ball_def if thing == "ball" else wall_def)(action.values)))
        struct.fields = field_mask(thing, action.values) if verb == "set" else 0
    elif verb == "strike":
        struct.strike = ctypes.pointer(strike_def(action.values))
    else:
        fill(struct, action.values)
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
