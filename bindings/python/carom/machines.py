"""Games of pinball with no window, by the rules of the table."""

import ctypes
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from carom._convert import as_number, as_text, as_vector, fill, read, to_c
from carom._native import answer, c, defaults, fetch, lib, numpy_type, packed, pointer_to, take_text
from carom._scenes import scene_bytes
from carom.fields import Vector
from carom.records import Point
from carom.sweeps import stop_if_abandoned
from carom.world import World

Control: TypeAlias = Literal["manual", "automatic", "none"]
Button: TypeAlias = Literal["left", "right", "plunger"]
ThingKind: TypeAlias = Literal["switch", "shot", "lamp", "group", "counter", "timer", "mode", "award"]

_SECONDS_PER_SLICE = 10.0  # of play: some hundredths of a second, by which it delays Ctrl-C
_EVENTS_AT_A_TIME = 1024


@dataclass(frozen=True, kw_only=True)
class GameState:
    players: int
    player: int
    """Whose turn it is, from 1."""
    balls: int
    ball: int
    """From 1."""
    score: int
    """Of the player whose turn it is."""
    scores: tuple[int, ...]
    bonus: int
    multiplier: int
    extra_balls: int
    in_play: int
    locked: int
    saver: float
    """The time for which a lost ball is yet served again."""
    waiting: bool
    """A ball lies on the plunger, for the player to launch."""
    multiball: bool
    tilted: bool
    over: bool
    overruns: int
    """Times that rules set each other off without end, and were cut short."""
    headline: str
    advice: str


@dataclass(frozen=True, kw_only=True)
class RuleThing:
    """Something that the rules declare, or a part that they name, for the player whose turn it is."""

    name: str
    kind: ThingKind
    value: float
    """As a formula reads it."""
    count: int
    """Times, over all games and players, that it was closed, made, lit, completed, started or given."""
    lit: bool
    """A lamp is on or flashes; a lamp that is for a switch or a shot flashes."""
    worth: int
    """What a switch or a shot would score now, with all that it leads to."""
    wall: int | None
    """The first part of a switch, or of a shot's first switch."""
    position: Point
    """Of a lamp, or of that part."""


class _MachinePointer(ctypes.c_void_p):
    def __del__(self, destroy: Any = lib.carom_destroy_machine) -> None:
        destroy(self)


def default_rules(world: World) -> dict[str, Any]:
    """The rules of a table that gives none, to change and give to `Machine`."""
    with world.lock:
        return dict(json.loads(take_text(lib.carom_format_default_rules, world._pointer)))


class Machine:
    """Plays pinball on a world. Read the world freely, but advance and change it only through the machine.

    rules    as a dict or as JSON; by default those of the world's scene, or else the default ones
    control  who has the buttons: you or the world's actions, the automatic player, or nobody. But for "none", with
             which the rules only keep the score, it clears the table and serves the first ball
    players  who take turns, up to 4
    seed     of the automatic player
    """

    def __init__(
        self,
        world: World,
        rules: Mapping[str, Any] | str | None = None,
        *,
        control: Control = "manual",
        players: int = 1,
        seed: int = 0,
    ) -> None:
        given = world.info.rules if rules is None else rules
        text = None if given is None else as_text("rules", given) if isinstance(given, str) else scene_bytes(given)
        settings = fill(defaults("carom_machine_def"), {"control": control, "players": players, "seed": seed})
        self._world = world
        self._table = world._pointer  # which must outlast the machine
        self._pointer = _MachinePointer()
        self._events: list[NDArray[np.void]] = []
        read_rules = ctypes.c_void_p()
        with world.lock:
            try:
                lib.carom_read_rules(text, self._table, read_rules)
                lib.carom_create_machine(self._table, read_rules, settings, self._pointer)
            finally:
                lib.carom_destroy_rules(read_rules)

    @property
    def world(self) -> World:
        return self._world

    def _call(self, function: Any, *arguments: object) -> Any:
        with self._world.lock:
            return function(self._pointer, *arguments)

    def _keep_events(self, most: int) -> None:
        while True:
            events = np.empty(_EVENTS_AT_A_TIME, numpy_type("carom_event"))
            count = self._call(lib.carom_take_machine_events, pointer_to(events, "carom_event"), len(events))
            if count == 0:
                break
            self._events.append(events[:count].copy())
        while sum(map(len, self._events[1:])) > most:
            del self._events[0]

    def advance_to(self, time: float) -> None:
        """Plays up to `time`, or to the instant at which the game ends if that is sooner."""
        time = as_number("time", time)
        with self._world.lock:
            self._events = []
            while True:
                stop_if_abandoned()
                goal = self._world.time + _SECONDS_PER_SLICE
                goal = goal if self._world.time < goal < time else time
                reason = answer(lib.carom_advance_machine_until, self._pointer, goal, None)
                if goal == time or reason != c.CAROM_STOPPED_AT_TIME:
                    return
                self._keep_events(fetch(lib.carom_get_world, self._table).event_capacity)

    def play_game(self, patience: float = 3600) -> GameState:
        """Plays until the game is over, or for `patience` seconds. If it is over already, it starts another first."""
        with self._world.lock:
            if self.state.over:
                self.new_game()
            self.advance_to(self._world.time + as_number("patience", patience))
            return self.state

    def new_game(self) -> None:
        """Clears the table and starts another game."""
        self._call(lib.carom_new_game)

    def hold(self, button: Button, held: bool = True) -> None:
        """Holds a button down from now on, or lets it go."""
        self._call(lib.carom_hold_button, to_c("button", "carom_button", button), to_c("held", "bool", held))

    def nudge(self, shove: Vector) -> None:
        """As `World.nudge`."""
        self._call(lib.carom_nudge_machine, *as_vector("shove", shove))

    def take_events(self) -> NDArray[np.void]:
        """As `World.take_events`, for those of the last advance and of the calls since."""
        with self._world.lock:
            self._keep_events(fetch(lib.carom_get_world, self._table).event_capacity)
            taken, self._events = self._events, []
        return np.concatenate([packed(part) for part in [np.empty(0, numpy_type("carom_event")), *taken]])

    @property
    def state(self) -> GameState:
        with self._world.lock:
            state = fetch(lib.carom_get_game, self._pointer)
        scores = tuple(state.scores[: state.players])
        return read(GameState, state, scores=scores, headline=state.headline.decode(), advice=state.advice.decode())

    @property
    def things(self) -> dict[str, RuleThing]:
        """All that have a name."""
        with self._world.lock:
            count = self._call(lib.carom_thing_count)
            things = [read(RuleThing, fetch(lib.carom_get_thing, self._pointer, index)) for index in range(count)]
        return {thing.name: thing for thing in things if thing.name}
