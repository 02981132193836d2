"""Exact ball physics: gases, piles, billiards and pinball.

>>> import carom
>>> world = carom.World.load("stage")
>>> world.advance_to(10)
>>> world.positions.shape
(3, 2)
"""

from carom._billiards import table_layout
from carom._casts import CastHit
from carom._contacts import Contact
from carom._native import lib as _lib
from carom._queries import Prediction
from carom._research import Packing, Pairs, Stress
from carom._scenes import builtin_scene, builtin_scenes
from carom.action import Action
from carom.batches import Batch, play_batch
from carom.drawings import scene_from_svg, walls_from_svg
from carom.errors import (
    ActionError,
    BadDataError,
    CaromError,
    CaromWarning,
    FileError,
    InvalidError,
    LimitError,
    NoMemoryError,
    NoRoomError,
    NotFoundError,
    OverlapError,
    SceneNotFoundError,
)
from carom.events import EventType, Side
from carom.fitting import StrikeFit, TableFit, fit_strike, fit_table
from carom.machines import GameState, Machine, RuleThing, default_rules
from carom.matches import Match, Move, Verdict
from carom.picture import Picture
from carom.players import Plan, Player, Search
from carom.records import (
    Attractor,
    Ball,
    Measures,
    Oscillation,
    Part,
    Playfield,
    Ramp,
    SceneInfo,
    Settings,
    Stats,
    Table,
    TableLayout,
    Tether,
    Wall,
    WallPath,
    WallTarget,
    Zone,
)
from carom.shots import OFF_TABLE, Shots, play_shots
from carom.sweeps import sweep
from carom.tracks import Track, read_track
from carom.world import World

__version__: str = _lib.carom_version().decode()

PHYSICS_REVISION: int = _lib.carom_physics_revision()
"""Releases with the same physics revision compute the same trajectories, bit for bit."""

__all__ = [
    "OFF_TABLE",
    "PHYSICS_REVISION",
    "Action",
    "ActionError",
    "Attractor",
    "BadDataError",
    "Ball",
    "Batch",
    "CaromError",
    "CaromWarning",
    "CastHit",
    "Contact",
    "EventType",
    "FileError",
    "GameState",
    "InvalidError",
    "LimitError",
    "Machine",
    "Match",
    "Measures",
    "Move",
    "NoMemoryError",
    "NoRoomError",
    "NotFoundError",
    "Oscillation",
    "OverlapError",
    "Packing",
    "Pairs",
    "Part",
    "Picture",
    "Plan",
    "Player",
    "Playfield",
    "Prediction",
    "Ramp",
    "RuleThing",
    "SceneInfo",
    "SceneNotFoundError",
    "Search",
    "Settings",
    "Shots",
    "Side",
    "Stats",
    "Stress",
    "StrikeFit",
    "Table",
    "TableFit",
    "TableLayout",
    "Tether",
    "Track",
    "Verdict",
    "Wall",
    "WallPath",
    "WallTarget",
    "World",
    "Zone",
    "builtin_scene",
    "builtin_scenes",
    "default_rules",
    "fit_strike",
    "fit_table",
    "play_batch",
    "play_shots",
    "read_track",
    "scene_from_svg",
    "sweep",
    "table_layout",
    "walls_from_svg",
]
