"""What a world tells about itself. Each record is a copy, made at the time of asking.

Units are any consistent set, and SI where a table or a part has defaults. y is up; angles are radians, anticlockwise.
"""

from dataclasses import dataclass
from typing import TypeAlias

from carom.events import EventType
from carom.fields import BallState, Combine, CushionModel, OverlapPolicy, PartType, Preset, Shape

Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Settings:
    bounds: tuple[Point, Point] | None
    """The lower left and the upper right corner of a box; None for an open plane."""
    periodic: bool
    """The box wraps round."""
    gravity: Point
    drag: float
    """An acceleration of -drag v. Balls inherit this and the next."""
    air_drag: float
    """An acceleration of -air_drag |v| v."""
    restitution: float
    """Balls, walls and the bounds inherit this, `friction` and `rolling_resistance` where theirs is None."""
    friction: float
    rolling_resistance: float
    restitution_combine: Combine | None
    """How the restitutions of two things that meet make one. Of two rules the later in `Combine` wins. With None, a
    value that one side sets beats an inherited one, and of two the lower restitution and the higher friction count."""
    friction_combine: Combine | None
    bounds_restitution: float | None
    bounds_friction: float | None
    bounds_rolling_resistance: float | None
    on_overlap: OverlapPolicy
    """Whether a ball that is put into another or into a wall is moved apart from it, or refused."""
    tick: float
    """The longest step that the solver for lasting contact may choose; 0 for any."""
    speed_limit: float
    """0 for none."""
    thermostat_temperature: float
    """The kinetic energy a ball, about the centre of mass, to which velocities are scaled now and then; 0 for none."""
    thermostat_interval: float
    """Between two scalings; with 0, each changes the energy by about 1%."""
    event_mask: EventType
    """The types of event to record."""
    event_capacity: int
    """How many unread events to keep."""
    threads: int
    simd: bool


@dataclass(frozen=True, kw_only=True)
class SceneInfo:
    """What a scene says besides its world."""

    title: str | None = None
    description: str | None = None
    game: str | None = None
    rules: str | None = None
    """The JSON of a pinball table's rules."""
    view: tuple[Point, Point] | None = None
    """The part of the plane to draw."""
    duration: float = 0.0
    """A good length for a run; 0 for none."""


@dataclass(frozen=True, kw_only=True)
class Stats:
    """Totals since the world was made, but for `supported`, `asleep`, `memory` and `tick`, which are of now."""

    ball_hits: int
    wall_hits: int
    pocketed: int
    off_table: int
    stalls: int
    jams: int
    ticks: int
    """Steps of the solver for lasting contact; 0 means that every ball flew or rode."""
    events_dropped: int
    supported: int
    asleep: int
    memory: int
    virial: float
    """The sum, over contacts of balls, of normal impulse times distance of centres."""
    bounds_impulse: float
    work: int
    """The steps that `max_work` counts."""
    separations: int
    """Changes to this copy of the world after which balls were moved to end an overlap."""
    tick: float
    """The solver's present step; 0 until time first passes."""
    measuring: bool
    """`start_measuring` has been called."""


@dataclass(frozen=True, kw_only=True)
class Measures:
    """Sums over the balls."""

    kinetic_energy: float
    """Of travel and spin."""
    spin_energy: float
    energy: float
    """Kinetic and potential: of attractors, and of gravity and steady forces, which is zero at the origin."""
    momentum: Point
    angular_momentum: float
    max_speed: float


@dataclass(frozen=True, kw_only=True)
class Thing:
    """What balls, walls, parts, zones and attractors have in common."""

    name: str | None
    layers: int
    """A bit for each layer that it is on. Two things meet if each is on a layer that the other collides with."""
    collides_with: int
    color: int
    """0xAARRGGBB; 0 leaves it to the renderer. It may be given as in a scene: "#f80" or "orange"."""
    user_data: int


@dataclass(frozen=True, kw_only=True)
class Body(Thing):
    """A thing with a surface."""

    restitution: float | None
    """None takes the world's, as for `friction` and `rolling_resistance`."""
    friction: float | None


@dataclass(frozen=True, kw_only=True)
class Ball(Body):
    position: Point
    velocity: Point
    spin: tuple[float, float, float]
    """z is the spin in the plane, and may be given alone."""
    radius: float
    mass: float
    inertia: float
    """I / (mass radius²): 0.4 for a sphere, 0.5 for a disc."""
    rolling_resistance: float | None
    puck: bool
    """On a table or a playfield it slides and never rolls."""
    state: BallState
    angle: float
    orientation: tuple[float, float, float, float]
    """A quaternion (w, x, y, z), which follows the spin on a table or a playfield."""
    restitution_combine: Combine | None
    friction_combine: Combine | None
    density: float
    """In place of `mass`, which is then density π radius², also as the ball grows; 0 for none."""
    drag: float | None
    """None takes the world's, as for `air_drag`."""
    air_drag: float | None
    gravity_scale: float
    force: Point
    """Steady, on its centre."""
    growth: float
    """The rate at which its radius grows, while there is room."""
    max_radius: float
    """At which it stops growing; 0 for none."""
    height: float
    """Of its lowest point over a playfield, or over the cloth of a table with `jumps`. Elsewhere it is 0."""
    vertical_speed: float


@dataclass(frozen=True, kw_only=True)
class Oscillation:
    """The offset is origin + amplitude sin(2π frequency (time - delay))."""

    amplitude: Point
    frequency: float
    delay: float
    origin: Point
    """By default the `offset` that is given beside the route."""


@dataclass(frozen=True, kw_only=True)
class WallPath:
    """The offset goes round origin + each point and back to the first, where it is at the time `delay`."""

    points: tuple[Point, ...]
    speed: float
    delay: float
    origin: Point
    """By default the `offset` that is given beside the route."""


@dataclass(frozen=True, kw_only=True)
class WallTarget:
    """The wall goes straight to an offset, and stays."""

    offset: Point
    time: float | None
    """On the world's clock, at which it is to be there; None for as soon as it can."""
    max_speed: float
    """0 for none. Read back, it is the speed that the wall has taken."""


@dataclass(frozen=True, kw_only=True)
class Wall(Body):
    """The shape is as it was given. It is turned by `angle` about `pivot`, and then moved by `offset`."""

    shape: Shape
    start: Point
    """Of a segment or a capsule, as is `end`."""
    end: Point
    points: tuple[Point, ...]
    """Of a chain."""
    closed: bool
    center: Point
    """Of a circle, which is a solid peg, an arc or a hollow ring."""
    radius: float
    tip_radius: float
    """Of a capsule, at its `end`."""
    from_angle: float
    to_angle: float
    thickness: float
    pivot: Point
    offset: Point
    angle: float
    velocity: Point
    spin: float
    rolling_resistance: float | None
    kick: float
    """Added to the rebound speed."""
    sensor: bool
    """It never deflects, and reports when a ball first and last touches it."""
    one_way: bool
    """It blocks only balls on its left, or inside an arc or a ring."""
    pocket: bool
    """It removes a ball whose centre reaches it."""
    part: PartType | None
    jammed: bool
    """It stands still so as not to crush a ball, and goes on with its velocity and spin once the way is clear."""
    restitution_combine: Combine | None
    friction_combine: Combine | None
    surface_speed: float
    """Of a conveyor: its faces move along it, from `start` to `end`, or anticlockwise."""
    oscillate: Oscillation | None
    """This, `path` or `target` is a route, which decides `offset` and `velocity`. Each may be given as a dict."""
    path: WallPath | None
    target: WallTarget | None
    inertia: float | None
    """With this moment about its pivot it is hinged, and balls turn it."""
    damping: float
    """The rate at which a hinged wall's spin dies away."""
    min_angle: float | None
    """This and `max_angle` are the stops of a hinge, within half a turn of zero."""
    max_angle: float | None
    elevation: float
    """Of its foot over a playfield. It acts on the balls at its own height."""
    height: float
    """From its foot to its top; 0 for the diameter of the ball that meets it."""
    ramp: bool
    """It is the middle of a ramp, seen from above."""
    is_zone: bool
    """It is the edge of a zone or an attractor."""


@dataclass(frozen=True, kw_only=True)
class Zone(Thing):
    """A filled area. Where zones overlap, accelerations add up, and for the rest the latest that sets one counts."""

    points: tuple[Point, ...] | None
    """Of a polygon."""
    center: Point | None
    """Of a disc."""
    radius: float | None
    """None also for an attractor that reaches everywhere."""
    acceleration: Point
    """Added to gravity."""
    drag: float | None
    """In place of the ball's, as is `air_drag`."""
    air_drag: float | None
    slide_friction: float | None
    """In place of the table's or the playfield's, as is `roll_friction`."""
    roll_friction: float | None
    sensor: bool
    """It reports when a ball's centre crosses its edge."""
    pocket: bool
    """It removes a ball that is inside it and no faster than `max_speed`."""
    max_speed: float
    """0 for any."""
    portal: str | None
    """The name of the zone at which a ball comes out, turned by that zone's `angle` less this one's."""
    strength: float
    """A still disc also attracts."""
    floor: bool
    """It is an upper playfield at its `elevation`."""
    hole: bool
    """It is cut out of the floors at its `elevation`."""
    pivot: Point
    """This and the rest are as for a wall."""
    elevation: float
    height: float
    offset: Point
    angle: float
    velocity: Point
    oscillate: Oscillation | None
    path: WallPath | None
    target: WallTarget | None


@dataclass(frozen=True, kw_only=True)
class Attractor(Thing):
    center: Point
    strength: float
    """The acceleration is strength / distance². A negative one repels."""
    range: float | None
    """How far it reaches; None for everywhere."""
    offset: Point
    """Moves its centre."""


@dataclass(frozen=True, kw_only=True)
class Tether:
    """A rope or a rod with no mass, from a ball's centre to an `anchor` or to an `other` ball's. It meets nothing."""

    ball: int
    other: int | None
    anchor: Point | None
    length: float
    rigid: bool
    """It is a rod."""
    restitution: float | None
    """Of a rope that snaps taut; None takes the world's."""
    taut: bool
    """It is a rod, or a rope that pulls."""
    name: str | None
    color: int
    user_data: int


@dataclass(frozen=True, kw_only=True)
class Part(Body):
    """A wall with a mechanism. <carom/pinball.h> says which fields each type uses."""

    type: PartType
    elevation: float
    center: Point
    radius: float
    start: Point
    end: Point
    thickness: float
    one_way: bool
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
    tip_radius: float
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
    """Of a flipper, a diverter, a plunger or a captive ball, from 0 at rest to 1; the angle of a vane."""
    travel_rate: float
    coil: float
    count: int
    """Of the balls in a lock."""
    held: int | None
    """The ball in a kicker, or the next to leave a lock."""


@dataclass(frozen=True, kw_only=True)
class Ramp(Body):
    """A floor or two wires that carry a ball over a playfield."""

    points: tuple[tuple[float, float, float], ...]
    """Along the middle of its floor or wires, with z up from the playfield."""
    width: float
    """Between its side walls, or the axes of its guard wires."""
    bend: float
    """The radius to which its corners are rounded, where there is room; 0 for its width."""
    wall_height: float | None
    """Of its side walls or guard wires; 0 for none. None is its width, or 0.4 of that for wires."""
    wire_spacing: float
    """Above 0 it has two wires in place of a floor, with their axes this far apart."""
    wire_diameter: float
    covered: bool
    """It has a lid on its walls, or two more wires above its guards."""


@dataclass(frozen=True, kw_only=True)
class Table:
    preset: Preset
    jumps: bool
    """Balls may leave the cloth; the default with a preset. Walls are then as high as a cushion's nose."""
    slate_restitution: float
    cushion_model: CushionModel
    gravity: float
    slide_friction: float
    roll_friction: float
    spin_decay: float
    ball_restitution: float
    ball_friction: tuple[float, float, float]
    """a, b and c of a + b exp(-c slip); a may be given alone."""
    cushion_height: float
    cushion_restitution: float
    cushion_friction: float
    cue_mass: float
    tip_restitution: float
    cue_end_mass: float
    max_tip_offset: float
    """In radii. A strike further from the centre is refused as a miscue."""
    roll_friction_rise: float
    """At the speed v, `roll_friction` is 1 + rise v times as great, to the nearest eighth and at most twice."""
    cushion_restitution_falloff: float
    """At the speed of approach v, `cushion_restitution` is divided by 1 + falloff v."""


@dataclass(frozen=True, kw_only=True)
class TableLayout:
    """The origin is a corner, the long side is along y, and play starts at the low end."""

    play_area: Point
    cushion_width: float
    ball_radius: float
    ball_mass: float
    head_string: float
    d_radius: float
    foot_spot: Point


@dataclass(frozen=True, kw_only=True)
class Playfield:
    slope: float
    """It falls towards -y by this angle."""
    gravity: float
    friction: float
    roll_friction: float
    spin_decay: float
    tilt_limit: float
    """The sway past which the machine tilts; 0 for never."""
    sway: float
    tilted: bool
    restitution: float
    """Of a ball that lands on it or on an upper floor."""
