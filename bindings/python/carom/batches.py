"""Many billiard shots, each from a position of its own."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._convert import as_array, fill, words
from carom._defs import STRIKE_FIELDS
from carom._native import c, c_type, defaults, lib, numpy_type, packed, pointer_to, repeated
from carom.errors import InvalidError
from carom.fields import Target
from carom.matches import Match, Verdict, read_verdict
from carom.shots import Shots
from carom.sweeps import results_in_order, thread_count
from carom.world import World

if TYPE_CHECKING:
    from distributed import Client

Arrays: TypeAlias = dict[str, NDArray[Any]]
Record = TypeVar("Record")

# A task takes some hundredths of a second here, and some tenths on a cluster. A smaller one is not worth a thread.
_SHOTS_PER_LOCAL_TASK = 2048
_SHOTS_PER_CLUSTER_TASK = 8192
_LEAST_SHOTS_PER_TASK = 128
_USUAL_EVENTS_PER_SHOT = 128  # a piece that has more is played again
_KINDS = {name: kind.removesuffix("*") for name, kind in c.STRUCTS["carom_batch_def"].items()}


class Records(Sequence[Record]):
    """A record for each shot, made when it is asked for. `array` has the fields of all at once, as C has them."""

    def __init__(self, array: NDArray[np.void], kind: str, read: Callable[[Any], Record]) -> None:
        self.array = array
        self._kind, self._read = kind, read

    def __len__(self) -> int:
        return len(self.array)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> "Records[Record]": ...
    def __getitem__(self, index: int | slice) -> "Record | Records[Record]":
        if isinstance(index, slice):
            return Records(self.array[index], self._kind, self._read)
        return self._read(c_type(self._kind).from_buffer_copy(self.array[index].tobytes()))


@dataclass(frozen=True, eq=False, kw_only=True)
class Batch(Shots):
    """What came of each shot, along the first axis. One that failed is given as if nothing had moved."""

    status: NDArray[np.str_]
    """Either "ok", or why the shot failed: "invalid", "not_found", "overlap", "no_room", "limit" or "no_memory"."""
    errors: dict[int, str]
    """The message for each shot that failed, by its index."""
    on_table: NDArray[np.bool_]
    """With a further axis for `balls`. With `positions`, it can start the next batch."""
    paths: NDArray[np.float64] | None
    """With further axes for `times`, for `balls`, and for x and y: as `positions` was then."""
    events: NDArray[np.void] | None
    """One shot's after another's, with the fields of `World.take_events`."""
    event_starts: NDArray[np.int64] | None
    """Shot i has `events[event_starts[i] : event_starts[i + 1]]`."""
    verdicts: Records[Verdict] | None
    matches: Records[Match] | None
    """After the verdicts. They can start the next batch."""

    @property
    def ok(self) -> NDArray[np.bool_]:
        played: NDArray[np.bool_] = self.status == "ok"
        return played


def _play(world: World, options: dict[str, Any], times: NDArray[Any] | None, events: bool, given: Arrays) -> Arrays:
    count, balls = len(given["strikes"]), world.ball_count
    shapes = dict.fromkeys(["positions", "on_table", "pockets"], (count, balls)) | {
        "statuses": (count,),
        "results": (count,),
        "messages": (count, c.CAROM_MESSAGE_BYTES),
        **({"paths": (count, len(times), balls)} if times is not None else {}),
        **({"events": (count * _USUAL_EVENTS_PER_SHOT,), "event_counts": (count,)} if events else {}),
        **({"verdicts": (count,)} if "matches" in given else {}),
    }
    answers: Arrays = {name: np.empty(shape, numpy_type(_KINDS[name])) for name, shape in shapes.items()}
    struct = fill(defaults("carom_batch_def"), {**options, "count": count})
    if times is not None:
        struct.times, struct.time_count = pointer_to(times, "double"), len(times)
    while True:
        if "matches" in given:
            answers["matches"] = given["matches"].copy()
        for name, array in (given | answers).items():
            setattr(struct, name, pointer_to(array, _KINDS[name]))
        struct.event_capacity = len(answers.get("events", ()))
        world._call(lib.carom_play_batch, struct)
        if not events or (total := int(answers["event_counts"].sum())) <= struct.event_capacity:
            break
        answers["events"] = np.empty(total, answers["events"].dtype)
    if events:
        answers["events"] = packed(answers["events"][:total])
    messages = answers["messages"][answers["statuses"] != c.CAROM_OK]
    return answers | {"messages": messages.view(f"S{c.CAROM_MESSAGE_BYTES}")[:, 0]}


def _as_bytes(array: NDArray[np.void]) -> NDArray[np.void]:
    """Structs as opaque blocks, which NumPy copies whole and fast, with the gaps between their fields."""
    return array.view(f"V{array.dtype.itemsize}")


def _match_array(start: Match | Sequence[Match]) -> NDArray[np.void]:
    if isinstance(start, Records) and start.array.dtype == numpy_type("carom_match"):
        return start.array
    matches = [start] if isinstance(start, Match) else start
    if not isinstance(matches, Sequence) or not matches or not all(isinstance(one, Match) for one in matches):
        raise TypeError("a batch starts from a World, a Match, or a sequence of one or more of Match")
    return np.frombuffer(b"".join(bytes(one._struct()) for one in matches), numpy_type("carom_match"))


def _table_of(matches: NDArray[np.void]) -> World:
    if len(matches) == 0:
        raise InvalidError("there must be at least one match")
    if any((matches["def"][name] != matches["def"][name][0]).any() for name in ("game", "preset")):
        raise InvalidError("the matches of a batch must all have one game and one table")
    first = Records(matches, "carom_match", Match._read)[0]
    return Match.begin(first.game, preset=first.preset).world()


def _by_shot(name: str, value: ArrayLike, kinds: str, shape: tuple[int, ...] = ()) -> NDArray[Any]:
    """With an axis for the shots in front of `shape`, which has the length 1 if one value stands for all."""
    array = np.asarray(value)
    if array.dtype.kind not in kinds:
        wanted = {"b": "True or False", "iu": "whole numbers", "iuf": "numbers"}[kinds]
        raise TypeError(f"{name} must hold {wanted}, not {array.dtype}")
    if shape not in (array.shape, array.shape[1:]):
        wanted = str(("n", *shape)).replace("'", "")
        raise InvalidError(f"{name} must have the shape {wanted}, not {array.shape}")
    return array[np.newaxis] if array.shape == shape else array


def _shot_count(columns: Arrays) -> int:
    lengths = {name: len(column) for name, column in columns.items() if len(column) != 1}
    if len(set(lengths.values())) > 1:
        found = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise InvalidError(f"the arrays must have one number of shots, but {found}")
    return next(iter(lengths.values()), 1)


def _pieces(columns: Arrays, count: int, length: int) -> Iterator[Arrays]:
    """The arrays that C reads, a few shots at a time. There is a piece even for no shots, to check the options."""
    whole = {name: np.broadcast_to(column, (count, *column.shape[1:])) for name, column in columns.items()}
    for start in range(0, max(count, 1), length):
        part = {name: column[start : start + length] for name, column in whole.items()}
        piece = {
            "strikes": repeated(defaults("carom_strike"), len(part["aim"])),
            "start_positions": np.ascontiguousarray(part["positions"], np.float64),
            "start_on_table": np.ascontiguousarray(part["on_table"]),
        }
        for name in STRIKE_FIELDS:
            piece["strikes"][name] = part[name]
        if "matches" in part:
            piece["matches"] = np.ascontiguousarray(part["matches"])
            piece["calls"] = calls = np.zeros(len(part["aim"]), numpy_type("carom_call"))
            calls["ball"] = as_array("call_ball", part["call_ball"], "int32_t")
            calls["pocket"] = as_array("call_pocket", part["call_pocket"], "int32_t")
            calls["push_out"] = part["push_out"]
        yield piece


def _gather(pieces: list[Arrays], balls: NDArray[np.int64]) -> Batch:
    def joined(name: str) -> Any:
        if name not in pieces[0]:
            return None
        parts = [piece[name] for piece in pieces]
        if parts[0].dtype.kind != "V":
            return np.concatenate(parts)
        return np.concatenate([_as_bytes(part) for part in parts]).view(parts[0].dtype)

    results, statuses, counts = joined("results"), joined("statuses"), joined("event_counts")
    messages = (message.decode(errors="replace") for message in joined("messages"))
    is_judged = "matches" in pieces[0]
    return Batch(
        balls=balls,
        status=np.array(list(words("carom_status")))[statuses],
        errors=dict(zip(np.flatnonzero(statuses).tolist(), messages, strict=True)),
        event_starts=None if counts is None else np.concatenate([[0], np.cumsum(counts, dtype=np.int64)]),
        verdicts=Records(joined("verdicts"), "carom_verdict", read_verdict) if is_judged else None,
        matches=Records(joined("matches").view(numpy_type("carom_match")), "carom_match", Match._read)
        if is_judged
        else None,
        **{name: joined(name) for name in ("positions", "on_table", "pockets", "paths", "events")},
        **{name: results[name].copy() for name in c.STRUCTS["carom_shot_result"]},
    )


def play_batch(
    start: World | Match | Sequence[Match],
    speed: ArrayLike,
    aim: ArrayLike,
    *,
    elevation: ArrayLike = 0,
    side: ArrayLike = 0,
    top: ArrayLike = 0,
    positions: ArrayLike | None = None,
    on_table: ArrayLike | None = None,
    ball: Target = "cue",
    call_ball: ArrayLike = -1,
    call_pocket: ArrayLike = -1,
    push_out: ArrayLike = False,
    times: ArrayLike | None = None,
    events: bool = False,
    max_duration: float = 600,
    client: "Client | None" = None,
    threads: int | None = None,
) -> Batch:
    """Plays each strike from a position of its own until all is at rest. A shot that fails does not stop the others.

    `positions` has the shape (shots, balls, 2), and `on_table` (shots, balls); by default they are those of `start`.
    Wherever there is an axis for the shots, it may be left out to give all the same. The answers are bit for bit those
    of a copy of the world, once the absent balls are removed, its positions are set and the ball is struck.

    From a match, or one for each shot, a referee decides which ball is struck, hears the calls, and gives verdicts.
    `times` after the strike ask for paths. `client` and `threads` are as for `sweep`, and never change the answers.
    """
    strike = zip(STRIKE_FIELDS, (speed, aim, elevation, side, top), strict=True)
    columns = {name: _by_shot(name, value, "iuf") for name, value in strike}
    calls = {
        "call_ball": _by_shot("call_ball", call_ball, "iu"),
        "call_pocket": _by_shot("call_pocket", call_pocket, "iu"),
        "push_out": _by_shot("push_out", push_out, "b"),
    }
    if isinstance(start, World):
        if (calls["call_ball"] != -1).any() or (calls["call_pocket"] != -1).any() or calls["push_out"].any():
            raise InvalidError("a call needs a referee: start the batch from a Match")
        world = start.copy()
        usual_positions, usual_on_table = world.positions, np.ones(world.ball_count, bool)
    else:
        if ball != "cue":
            raise InvalidError("a match decides which ball is struck, so leave `ball` out")
        matches = _match_array(start)
        world = _table_of(matches)
        columns |= calls | {"matches": _as_bytes(matches)}
        usual_positions = matches["positions"][:, : world.ball_count]
        usual_on_table = (matches["on_table"][:, np.newaxis] >> np.arange(world.ball_count) & 1).astype(bool)
    balls = world.ball_count
    columns["positions"] = _by_shot("positions", usual_positions if positions is None else positions, "iuf", (balls, 2))
    columns["on_table"] = _by_shot("on_table", usual_on_table if on_table is None else on_table, "b", (balls,))
    count = _shot_count(columns)

    options = {"ball": world.ball_id(ball), "max_duration": max_duration}
    play = functools.partial(
        _play, world, options, None if times is None else as_array("times", times, "double"), events
    )
    workers = thread_count(client, threads)
    most = _SHOTS_PER_LOCAL_TASK if client is None else _SHOTS_PER_CLUSTER_TASK
    length = most if workers == 1 else min(most, max(_LEAST_SHOTS_PER_TASK, count // (4 * workers) + 1))
    pieces = _pieces(columns, count, length)
    if client is None and (workers == 1 or count <= length):
        return _gather([play(piece) for piece in pieces], world.ids)
    with contextlib.closing(results_in_order(play, pieces, client, workers)) as results:
        return _gather(list(results), world.ids)
