"""The computer player. Its move follows from its settings and the match alone, however the thinking is sliced."""

import ctypes
import threading
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

from carom._convert import as_integer, fill, read, to_c
from carom._native import Struct, c_type, defaults, fetch, lib
from carom.matches import Match, Move, move_struct, read_index, read_move
from carom.sweeps import stop_if_abandoned

Level: TypeAlias = Literal["beginner", "amateur", "club", "expert", "champion"]
PlanKind: TypeAlias = Literal["choice", "break", "pot", "bank", "kick", "combination", "safety", "push_out", "carom"]

_SHOTS_PER_SLICE = 1000  # some hundredths of a second, by which it delays Ctrl-C


@dataclass(frozen=True, kw_only=True)
class Plan:
    move: Move
    """As it is meant, which suits a hint. `Player.add_noise` makes it the move that the player's hand plays."""
    kind: PlanKind
    ball: int | None
    """That it means to pot, in `pocket`."""
    pocket: int | None
    chance: float
    """The share of its trials that scored, or for a safety or a push-out that were no foul."""
    shots_tried: int


class _SearchPointer(ctypes.c_void_p):
    def __del__(self, destroy: Any = lib.carom_destroy_search) -> None:
        destroy(self)


class Search:
    """The thinking about one move, for a program that has other work between the slices."""

    def __init__(self, player: "Player", match: Match) -> None:
        self._pointer = _SearchPointer()
        self._lock = threading.Lock()
        lib.carom_begin_search(player._struct(), match._struct(), None, self._pointer)

    def think(self, shots: int = _SHOTS_PER_SLICE) -> Plan | None:
        """Tries about this many more shots, each of some tens of microseconds. Returns the plan once it is ready."""
        with self._lock:
            if not fetch(lib.carom_continue_search, self._pointer, as_integer("shots", shots, "int32_t")).value:
                return None
            plan = fetch(lib.carom_get_plan, self._pointer)
        return read(Plan, plan, move=read_move(plan.move), ball=read_index(plan.ball), pocket=read_index(plan.pocket))

    @property
    def progress(self) -> float:
        """From 0 to 1, and never falling."""
        with self._lock:
            return float(lib.carom_search_progress(self._pointer))


@dataclass(frozen=True, kw_only=True)
class Player:
    """A computer player for all four games. `Player.at_level` gives the usual ones."""

    noise: float
    """The errors of its hand, which it allows for: 1 is a tournament's, and 0 none."""
    budget: int
    """The shots that it tries for a usual stroke."""
    seed: int = 0

    @classmethod
    def at_level(cls, level: Level, *, seed: int = 0) -> Self:
        return read(cls, defaults("carom_player_def", to_c("level", "carom_level", level)), seed=seed)

    def _struct(self) -> Struct:
        return fill(c_type("carom_player_def")(), {"noise": self.noise, "budget": self.budget, "seed": self.seed})

    def search(self, match: Match) -> Search:
        """Starts to think for the player whose turn it is."""
        return Search(self, match)

    def plan(self, match: Match) -> Plan:
        """A whole search in one call."""
        search = self.search(match)
        while (plan := search.think()) is None:
            stop_if_abandoned()
        return plan

    def add_noise(self, match: Match, move: Move) -> Move:
        """The move as this player's hand plays it. The errors are drawn by `seed` and the match's count of shots."""
        if move.choice is not None:
            return move
        struct, own = move_struct(move), self._struct()
        seed = (own.seed << 32 | own.seed >> 32) % 2**64 ^ match.shots
        struct.strike = lib.carom_add_noise(match._struct(), struct.strike, own.noise, seed)
        return read_move(struct)

    def move(self, match: Match) -> Move:
        """Plans, and adds the noise."""
        return self.add_noise(match, self.plan(match).move)
