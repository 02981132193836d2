"""The keywords that make and change things. Each may be left out. `carom.records` says what they mean."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom.events import Events

Vector: TypeAlias = Sequence[float] | NDArray[Any]
Box: TypeAlias = Sequence[Vector] | NDArray[Any]
"""The lower left and the upper right corner."""
Target: TypeAlias = int | np.integer[Any] | str
"""The id or the name of a ball or a wall."""

BallState: TypeAlias = Literal["free", "supported", "asleep"]
CushionModel: TypeAlias = Literal["mathavan", "han"]
Game: TypeAlias = Literal["8-ball", "9-ball", "snooker", "three-cushion", "auto"]
OverlapPolicy: TypeAlias = Literal["separate", "error"]
PartType: TypeAlias = Literal[
    "flipper", "plunger", "bumper", "slingshot", "gate", "spinner", "rollover", "drop_target", "kicker", "drain"
]
Preset: TypeAlias = Literal["custom", "pool-7ft", "pool-9ft", "snooker", "three-cushion"]
Shape: TypeAlias = Literal["segment", "chain", "circle", "arc", "ring", "capsule"]


class HostFields(TypedDict, total=False):
    """The settings that never change a result, and that scenes and snapshots leave out."""

    event_mask: Events
    event_capacity: int
    threads: int
    simd: bool


class WorldFields(HostFields, total=False):
    bounds: Box | None
    periodic: bool
    gravity: Vector
    restitution: float
    friction: float
    rolling_resistance: float
    bounds_restitution: float | None
    bounds_friction: float | None
    bounds_rolling_resistance: float | None
    on_overlap: OverlapPolicy
    tick: float
    speed_limit: float


class _Surface(TypedDict, total=False):
    restitution: float | None
    friction: float | None
    layers: int
    collides_with: int
    color: int | str
    user_data: int


class SpawnFields(_Surface, total=False):
    rolling_resistance: float | None
    spin: float | Vector
    inertia: float
    puck: bool


class BallFields(SpawnFields, total=False):
    position: Vector
    velocity: Vector
    radius: float
    mass: float
    angle: float
    orientation: Vector
    state: BallState
    name: str | None


class BallArrays(TypedDict, total=False):
    """Each has a row for every ball, or one row for all."""

    positions: ArrayLike
    velocities: ArrayLike
    spins: ArrayLike
    angles: ArrayLike
    orientations: ArrayLike
    radii: ArrayLike
    masses: ArrayLike
    colors: ArrayLike
    user_data: ArrayLike


class NewBalls(BallFields, total=False):
    """The fields of a ball hold for all of the new balls. Their plurals have a row for each."""

    velocities: ArrayLike
    spins: ArrayLike
    angles: ArrayLike
    orientations: ArrayLike
    radii: ArrayLike
    masses: ArrayLike
    colors: ArrayLike
    names: Sequence[str | None]


class _Outline(_Surface, total=False):
    name: str | None
    start: Vector
    end: Vector
    center: Vector
    radius: float
    tip_radius: float
    thickness: float
    one_way: bool


class WallFields(_Outline, total=False):
    points: ArrayLike
    closed: bool
    from_angle: float
    to_angle: float
    pivot: Vector | None
    offset: Vector
    angle: float
    velocity: Vector
    spin: float
    rolling_resistance: float | None
    kick: float
    sensor: bool
    pocket: bool


class PartFields(_Outline, total=False):
    speed: float
    threshold: float
    direction: float
    delay: float
    stroke: float
    mass: float
    vane_length: float
    damping: float
    length: float
    rest_angle: float
    up_angle: float
    inertia: float
    coil_torque: float
    coil_rise: float
    hold_share: float
    fade_angle: float
    spring_torque: float
    stop_restitution: float
    restitution_falloff: float
    pressed: bool
    down: bool
    travel: float
    travel_rate: float
    coil: float


class TableFields(TypedDict, total=False):
    cushion_model: CushionModel
    gravity: float
    slide_friction: float
    roll_friction: float
    spin_decay: float
    ball_restitution: float
    ball_friction: float | Vector
    cushion_height: float
    cushion_restitution: float
    cushion_friction: float
    cue_mass: float
    tip_restitution: float
    cue_end_mass: float
    max_tip_offset: float


class PlayfieldFields(TypedDict, total=False):
    slope: float
    gravity: float
    friction: float
    roll_friction: float
    spin_decay: float
    tilt_limit: float
    sway: float
    tilted: bool
