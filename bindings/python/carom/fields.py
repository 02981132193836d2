"""The keywords that make and change things. Each may be left out. `carom.records` says what they mean."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom.events import Events

if TYPE_CHECKING:
    from carom.records import Oscillation, WallPath, WallTarget

Vector: TypeAlias = Sequence[float] | NDArray[Any]
Box: TypeAlias = Sequence[Vector] | NDArray[Any]
"""The lower left and the upper right corner."""
Target: TypeAlias = int | np.integer[Any] | str
"""The id or the name of a ball, a wall, a zone or a tether."""

BallState: TypeAlias = Literal["free", "supported", "asleep"]
Combine: TypeAlias = Literal["average", "min", "multiply", "max"]
CushionModel: TypeAlias = Literal["mathavan", "han"]
Game: TypeAlias = Literal["8-ball", "9-ball", "snooker", "three-cushion", "auto"]
OverlapPolicy: TypeAlias = Literal["separate", "error"]
PartType: TypeAlias = Literal[
    "flipper",
    "plunger",
    "bumper",
    "slingshot",
    "gate",
    "spinner",
    "rollover",
    "drop_target",
    "kicker",
    "drain",
    "diverter",
    "lock",
    "captive",
    "target",
    "kickback",
    "magnet",
]
Preset: TypeAlias = Literal["custom", "pool-7ft", "pool-9ft", "snooker", "three-cushion"]
Shape: TypeAlias = Literal["segment", "chain", "circle", "arc", "ring", "capsule"]


class HostFields(TypedDict, total=False):
    """The settings that never change a result, and that scenes and snapshots leave out."""

    event_mask: Events
    event_capacity: int
    threads: int
    simd: bool


class _Rules(TypedDict, total=False):
    restitution_combine: Combine | None
    friction_combine: Combine | None


class WorldFields(HostFields, _Rules, total=False):
    bounds: Box | None
    periodic: bool
    gravity: Vector
    drag: float
    air_drag: float
    restitution: float
    friction: float
    rolling_resistance: float
    bounds_restitution: float | None
    bounds_friction: float | None
    bounds_rolling_resistance: float | None
    on_overlap: OverlapPolicy
    tick: float
    speed_limit: float
    thermostat_temperature: float
    thermostat_interval: float


class _Marks(TypedDict, total=False):
    layers: int
    collides_with: int
    color: int | str
    user_data: int


class _Surface(_Marks, total=False):
    restitution: float | None
    friction: float | None


class SpawnFields(_Surface, _Rules, total=False):
    rolling_resistance: float | None
    spin: float | Vector
    inertia: float
    puck: bool
    density: float
    drag: float | None
    air_drag: float | None
    gravity_scale: float
    force: Vector
    growth: float
    max_radius: float


class BallFields(SpawnFields, total=False):
    position: Vector
    velocity: Vector
    radius: float
    mass: float
    angle: float
    orientation: Vector
    height: float
    vertical_speed: float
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
    heights: ArrayLike
    vertical_speeds: ArrayLike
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
    heights: ArrayLike
    vertical_speeds: ArrayLike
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
    elevation: float


class OscillationFields(TypedDict):
    amplitude: Vector
    frequency: float
    delay: NotRequired[float]
    origin: NotRequired[Vector]


class PathFields(TypedDict):
    points: ArrayLike
    speed: float
    delay: NotRequired[float]
    origin: NotRequired[Vector]


class TargetFields(TypedDict):
    offset: Vector
    time: NotRequired[float | None]
    max_speed: NotRequired[float]


class _Placed(TypedDict, total=False):
    pivot: Vector | None
    offset: Vector
    angle: float
    velocity: Vector
    oscillate: "OscillationFields | Oscillation | None"
    path: "PathFields | WallPath | None"
    target: "TargetFields | WallTarget | None"
    sensor: bool
    pocket: bool


class WallFields(_Outline, _Placed, _Rules, total=False):
    points: ArrayLike
    closed: bool
    from_angle: float
    to_angle: float
    spin: float
    rolling_resistance: float | None
    kick: float
    surface_speed: float
    height: float
    inertia: float | None
    damping: float
    min_angle: float | None
    max_angle: float | None


class ZoneFields(_Marks, _Placed, total=False):
    name: str | None
    points: ArrayLike | None
    center: Vector | None
    radius: float | None
    acceleration: Vector
    drag: float | None
    air_drag: float | None
    slide_friction: float | None
    roll_friction: float | None
    max_speed: float
    portal: str | None
    strength: float
    elevation: float
    height: float
    floor: bool
    hole: bool


class AttractorFields(_Marks, total=False):
    name: str | None
    range: float | None
    offset: Vector


class TetherFields(TypedDict, total=False):
    anchor: Vector | None
    length: float
    rigid: bool
    restitution: float | None
    name: str | None
    color: int | str
    user_data: int


class PartFields(_Outline, total=False):
    speed: float
    threshold: float
    direction: float
    lift: float
    strength: float
    capacity: int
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
    count: int


class RampFields(_Surface, total=False):
    name: str | None
    width: float
    bend: float
    wall_height: float | None
    wire_spacing: float
    wire_diameter: float
    covered: bool


class TableFields(TypedDict, total=False):
    jumps: bool
    slate_restitution: float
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
    roll_friction_rise: float
    cushion_restitution_falloff: float


class PlayfieldFields(TypedDict, total=False):
    slope: float
    gravity: float
    friction: float
    roll_friction: float
    spin_decay: float
    tilt_limit: float
    sway: float
    tilted: bool
    restitution: float
