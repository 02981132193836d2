"""Matches of 8-ball, 9-ball, snooker and three-cushion under a referee, as values that never change."""

import ctypes
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias

from carom._convert import as_integer, field_names, fill, from_c, read, to_c, words
from carom._defs import STRIKE_FIELDS, strike_def
from carom._handle import Pointer
from carom._native import Struct, c, c_type, defaults, fetch, lib
from carom.errors import InvalidError
from carom.fields import Preset
from carom.records import Point, SceneInfo
from carom.world import World

MatchGame: TypeAlias = Literal["8-ball", "9-ball", "snooker", "three-cushion"]
Phase: TypeAlias = Literal["shoot", "choose", "over"]
Hand: TypeAlias = Literal["anywhere", "behind_head_string", "in_d"]
Group: TypeAlias = Literal["open", "solids", "stripes"]
Choice: TypeAlias = Literal["play", "pass_back", "ball_in_hand", "break", "pass_break", "replace", "spot", "concede"]
Ruling: TypeAlias = Literal[
    "scored",
    "no_score",
    "foul",
    "illegal_break",
    "eight_on_break",
    "push_out",
    "eight_early",
    "eight_uncalled",
    "third_foul",
    "choice",
]
Foul: TypeAlias = Literal[
    "scratch",
    "off_table",
    "no_hit",
    "wrong_ball_first",
    "no_rail",
    "weak_break",
    "behind_head_string",
    "wrong_ball_potted",
    "push",
    "jump",
    "snooker_by_free_ball",
    "cushion_first",
]

_DEF_FIELDS = tuple(c.STRUCTS["carom_match_def"])


def read_index(number: int) -> int | None:
    """A ball, a pocket or a player."""
    return None if number == c.CAROM_NONE else number


def _index(number: int | None) -> int:
    return int(c.CAROM_NONE) if number is None else number


def _read_balls(bits: int) -> frozenset[int]:
    return frozenset(ball for ball in range(c.CAROM_MATCH_BALLS) if bits >> ball & 1)


def _ball_bits(name: str, balls: Iterable[int]) -> int:
    indices = {as_integer(name, ball) for ball in balls}
    if strays := indices - set(range(c.CAROM_MATCH_BALLS)):
        raise InvalidError(f"{name}: no game has a ball {min(strays)}")
    return sum(1 << ball for ball in indices)


def _ball_names(game: int) -> tuple[str, ...]:
    names = (lib.carom_match_ball_name(game, ball) for ball in range(c.CAROM_MATCH_BALLS))
    return tuple(name.decode() for name in names if name)


@dataclass(frozen=True, kw_only=True)
class Move:
    """A `choice`, or else a stroke, whose strike is as for `World.strike`."""

    choice: Choice | None = None
    speed: float = 0
    aim: float = 0
    elevation: float = 0
    side: float = 0
    top: float = 0
    place: Point | None = None
    """Where the ball in hand goes first."""
    ball: int | None = None
    """The call: at 8-ball the ball to pot, and at snooker the colour or the free ball."""
    pocket: int | None = None
    """At 8-ball, an index into `Match.pockets`. A stroke with no call is a safety."""
    push_out: bool = False


def move_struct(move: Move) -> Struct:
    if not isinstance(move, Move):
        raise TypeError(f"a move must be a Move, not {move!r}")
    struct = fill(defaults("carom_move"), {"choice": move.choice})
    if move.place is not None:
        fill(struct, {"places": True, "place": move.place})
    fill(struct.call, {"ball": _index(move.ball), "pocket": _index(move.pocket), "push_out": move.push_out})
    struct.strike = strike_def({name: getattr(move, name) for name in STRIKE_FIELDS})
    return struct


def read_move(struct: Struct) -> Move:
    return read(
        Move,
        struct,
        place=(struct.place.x, struct.place.y) if struct.places else None,
        ball=read_index(struct.call.ball),
        pocket=read_index(struct.call.pocket),
        push_out=struct.call.push_out,
        **{name: getattr(struct.strike, name) for name in STRIKE_FIELDS},
    )


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What the referee made of a move."""

    player: int
    """Who moved."""
    ruling: Ruling
    foul: Foul | None
    ball: int | None
    """That the foul concerns."""
    points: int
    """For the player. At pool, the balls that count."""
    penalty: int
    """For the opponent."""
    miss: bool
    """Snooker: a foul and a miss."""
    warning: bool
    """One more such foul loses."""
    pocketed: frozenset[int]
    spotted: frozenset[int]
    reason: str
    """What happened and what follows, in sentences that name no player."""


def read_verdict(struct: Struct) -> Verdict:
    sets = {name: _read_balls(getattr(struct, name)) for name in ("pocketed", "spotted")}
    return read(Verdict, struct, ball=read_index(struct.ball), reason=struct.reason.decode(), **sets)


@dataclass(frozen=True, kw_only=True)
class Match:
    """One rack, frame or game for players 0 and 1. A ball keeps its index in `ball_names` when it is off the table.

    It is plain data: compare it, hash it, pickle it, or set up a position with `dataclasses.replace`.
    """

    game: MatchGame
    preset: Preset
    seed: int
    breaker: int
    target: int
    called_shots: bool
    phase: Phase
    player: int
    """Who is to shoot or choose."""
    winner: int | None
    """None until it is over, and after a draw."""
    choices: tuple[Choice, ...]
    """That `player` may take now, and in the phase "choose" must."""
    hand: Hand | None
    """Where the cue ball may be placed."""
    on_table: frozenset[int]
    positions: tuple[Point, ...]
    is_break: bool
    may_push_out: bool
    colour_is_on: bool
    """Snooker: the player has just potted a red."""
    free_ball: bool
    is_last_inning: bool
    """Three-cushion: the breaker is out, and the other may still draw level."""
    groups: tuple[Group, Group]
    scores: tuple[int, int]
    fouls: tuple[int, int]
    """In a row."""
    run: int
    """Points in this visit, or at pool balls."""
    shots: int
    visits: int
    racks: int
    missed_positions: tuple[Point, ...]
    """With the other `missed_` fields, what the choice "replace" goes back to."""
    missed_on_table: frozenset[int]
    missed_hand: Hand | None
    missed_colour_was_on: bool
    missed_free_ball: bool

    @classmethod
    def begin(
        cls,
        game: MatchGame = "8-ball",
        *,
        preset: Preset = "custom",
        seed: int = 0,
        breaker: int = 0,
        target: int = 15,
        called_shots: bool = True,
    ) -> Self:
        """Racks the balls, by default on the game's own table. `target` is the points that win at three-cushion."""
        given = dict(zip(_DEF_FIELDS, (game, preset, seed, breaker, target, called_shots), strict=True))
        return cls._read(fetch(lib.carom_begin_match, fill(defaults("carom_match_def"), given)))

    @classmethod
    def _read(cls, struct: Struct) -> Self:
        rules, kinds = getattr(struct, "def"), c.STRUCTS["carom_match_def"]
        count = len(_ball_names(rules.game))
        values = {name: from_c(name, kinds[name], getattr(rules, name)) for name in _DEF_FIELDS}
        for prefix in ("", "missed_"):
            places = getattr(struct, f"{prefix}positions")[:count]
            values[f"{prefix}positions"] = tuple((place.x, place.y) for place in places)
            values[f"{prefix}on_table"] = _read_balls(getattr(struct, f"{prefix}on_table"))
        return read(
            cls,
            struct,
            winner=read_index(struct.winner),
            choices=tuple(word for word, bit in words("carom_choice").items() if struct.choices & bit),
            groups=tuple(from_c("groups", "carom_group", group) for group in struct.groups),
            scores=tuple(struct.scores),
            fouls=tuple(struct.fouls),
            **values,
        )

    def _struct(self) -> Struct:
        """Checked, since the fields may have been set by hand."""
        struct = c_type("carom_match")()
        values: dict[str, Any] = {name: getattr(self, name) for name in field_names(Match)}
        rules = fill(getattr(struct, "def"), {name: values.pop(name) for name in _DEF_FIELDS})
        balls = len(_ball_names(rules.game))
        for name, length in {
            "positions": balls,
            "missed_positions": balls,
            "groups": 2,
            "scores": 2,
            "fouls": 2,
        }.items():
            items, kind = values.pop(name), c.STRUCTS["carom_match"][name].partition("[")[0]
            if length and len(items) != length:
                raise InvalidError(f"{name} must have {length} elements, not {len(items)}")
            getattr(struct, name)[:length] = [to_c(name, kind, item) for item in items[:length]]
        values |= {name: _ball_bits(name, values[name]) for name in ("on_table", "missed_on_table")}
        values["choices"] = sum({to_c("choices", "carom_choice", choice) for choice in self.choices})
        lib.carom_check_match(fill(struct, values | {"winner": _index(self.winner)}))
        return struct

    @property
    def ball_names(self) -> tuple[str, ...]:
        """By index, as a world names them."""
        return _ball_names(to_c("game", "carom_game", self.game))

    @property
    def cue_ball(self) -> int:
        """The ball that `player` strikes."""
        return int(lib.carom_match_cue_ball(self._struct()))

    @property
    def balls_on(self) -> frozenset[int]:
        """The balls that `player` may hit first, leaving aside a free ball or a push-out."""
        return _read_balls(lib.carom_balls_on(self._struct()))

    @property
    def pockets(self) -> tuple[Point, ...]:
        """The middles of their mouths, anticlockwise from the origin."""
        struct, count = self._struct(), 0 if self.game == "three-cushion" else c.CAROM_MATCH_POCKETS
        mouths = (lib.carom_pocket_position(struct, pocket) for pocket in range(count))
        return tuple((mouth.x, mouth.y) for mouth in mouths)

    def check(self, move: Move) -> None:
        """Raises `InvalidError`, which says why, if the rules do not allow the choice, the place or the call."""
        lib.carom_check_move(self._struct(), move_struct(move))

    def play(self, move: Move) -> tuple[Self, Verdict]:
        """The match after the move, and the verdict. They follow from the match and the move alone, bit for bit."""
        struct = self._struct()
        verdict = fetch(lib.carom_play_move, struct, None, move_struct(move))
        return self._read(struct), read_verdict(verdict)

    def replay(self, moves: Iterable[Move]) -> Self:
        """The match after all of the moves."""
        struct = self._struct()
        for move in moves:
            lib.carom_play_move(struct, None, move_struct(move), None)
        return self._read(struct)

    def world(self, move: Move | None = None) -> World:
        """A new world with the table and the balls. With a stroke, it is just struck, and will run as `play` judged."""
        struct, pointer = self._struct(), Pointer()
        lib.carom_create_match_world(struct, pointer)
        world = World._around(pointer, SceneInfo())
        if move is not None:
            self.check(move)
        if move is not None and move.choice is None:
            stroke = move_struct(move)
            if stroke.places:
                lib.carom_place_cue_ball(struct, stroke.place)
                lib.carom_arrange_balls(struct, pointer)
            lib.carom_strike_ball(pointer, world.ball_id(self.ball_names[self.cue_ball]), stroke.strike)
        return world

    def to_bytes(self, moves: Iterable[Move] = ()) -> bytes:
        """The match, and any moves that are to follow it, as C and JavaScript save them too."""
        structs = [move_struct(move) for move in moves]
        given = (self._struct(), (c_type("carom_move") * len(structs))(*structs), len(structs))
        size = fetch(lib.carom_save_match, *given, None, 0).value
        buffer = ctypes.create_string_buffer(size)
        fetch(lib.carom_save_match, *given, buffer, size)
        return buffer.raw

    @classmethod
    def from_bytes(cls, data: bytes | bytearray | memoryview) -> tuple[Self, list[Move]]:
        """The match and the moves of `to_bytes`. The moves are yet to be played."""
        saved, struct = memoryview(data).tobytes(), c_type("carom_match")()
        count = fetch(lib.carom_load_match, saved, len(saved), struct, None, 0).value
        moves = (c_type("carom_move") * count)()
        fetch(lib.carom_load_match, saved, len(saved), struct, moves, count)
        return cls._read(struct), [read_move(move) for move in moves]
