"""Many billiard shots from one position."""

import contextlib
import functools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._convert import as_array, fill
from carom._defs import STRIKE_FIELDS
from carom._native import c, defaults, error_message, lib, numpy_type, pointer_to, repeated
from carom.errors import InvalidError
from carom.fields import Target
from carom.sweeps import results_in_order, thread_count
from carom.world import World

if TYPE_CHECKING:
    from distributed import Client

OFF_TABLE: int = c.CAROM_OFF_TABLE
"""In `Shots.pockets`, for a ball that left the table."""

# A task takes some tenths of a second here, where it delays Ctrl-C, and some seconds on a cluster.
_SHOTS_PER_LOCAL_TASK = 512
_SHOTS_PER_CLUSTER_TASK = 8192
_SHOTS_PER_CHECK = 65536


@dataclass(frozen=True, eq=False, kw_only=True)
class Shots:
    """What came of each shot. The arrays have the shape to which the strikes broadcast; -1 stands for no id."""

    first_ball: NDArray[np.int64]
    """The first ball that the struck ball hit."""
    second_ball: NDArray[np.int64]
    """The next other ball that it hit."""
    cushions: NDArray[np.uint32]
    """The cushions that the struck ball hit, in all."""
    cushions_before_first: NDArray[np.uint32]
    cushions_before_second: NDArray[np.uint32]
    ball_hits: NDArray[np.uint32]
    """Of all balls, as is `wall_hits`."""
    wall_hits: NDArray[np.uint32]
    pocketed: NDArray[np.uint32]
    """The number of balls pocketed, the struck one included."""
    off_table: NDArray[np.uint32]
    """The number that left the table, likewise."""
    duration: NDArray[np.float64]
    at_rest: NDArray[np.bool_]
    """False if the shot was cut off at `max_duration`."""
    pockets: NDArray[np.int64]
    """With a further axis for `balls`: the pocket that took each, or `OFF_TABLE`."""
    positions: NDArray[np.float64]
    """With further axes for `balls` and for x and y: where each ended, or where it left the cloth for good."""
    balls: NDArray[np.int64]
    """The ids of the balls that `pockets` and `positions` follow."""


def _strikes(rows: NDArray[np.float64]) -> NDArray[np.void]:
    strikes = repeated(defaults("carom_strike"), len(rows))
    for name, column in zip(STRIKE_FIELDS, rows.T, strict=True):
        strikes[name] = column
    return strikes


def _pieces(columns: list[NDArray[np.float64]], length: int) -> Iterator[NDArray[np.float64]]:
    """The strikes as rows, a few at a time, so that a broadcast grid is never written out whole."""
    for start in range(0, columns[0].size, length):
        yield np.column_stack([column.flat[start : start + length] for column in columns])


def _check_strikes(world: World, columns: list[NDArray[np.float64]]) -> None:
    for number, rows in enumerate(_pieces(columns, _SHOTS_PER_CHECK)):
        strikes = _strikes(rows)
        bad = world._call(lib.carom_python_find_bad_strike, pointer_to(strikes, "carom_strike"), len(strikes))
        if bad < len(strikes):
            index = np.unravel_index(number * _SHOTS_PER_CHECK + bad, columns[0].shape or (1,))
            raise InvalidError(f"shot [{', '.join(map(str, index))}]: {error_message()}")


def _play(
    world: World, options: dict[str, Any], followed: NDArray[np.intp], rows: NDArray[np.float64]
) -> dict[str, NDArray[Any]]:
    struct = fill(defaults("carom_shots_def"), {**options, "count": len(rows), "threads": 1})
    arrays: dict[str, NDArray[Any]] = {
        "strikes": _strikes(rows),
        "results": np.empty(len(rows), numpy_type("carom_shot_result")),
        "positions": np.empty((len(rows), world.ball_count, 2)),
        "pockets": np.empty((len(rows), world.ball_count), np.int64),
    }
    for name, array in arrays.items():
        setattr(struct, name, pointer_to(array, c.STRUCTS["carom_shots_def"][name].removesuffix("*")))
    world._call(lib.carom_play_shots, struct)
    results = {name: arrays["results"][name].copy() for name in c.STRUCTS["carom_shot_result"]}
    return results | {name: arrays[name][:, followed] for name in ("positions", "pockets")}


def play_shots(
    world: World,
    speed: ArrayLike,
    aim: ArrayLike,
    *,
    elevation: ArrayLike = 0,
    side: ArrayLike = 0,
    top: ArrayLike = 0,
    ball: Target = "cue",
    follow: list[Target] | None = None,
    max_duration: float = 600,
    client: "Client | None" = None,
    threads: int | None = None,
) -> Shots:
    """Plays each strike on a copy of the world, without its scheduled actions, until all is at rest.

    The arguments of `World.strike` broadcast against each other. `follow` names the balls whose pockets and final
    positions are wanted, at 24 bytes a ball and shot; by default all. `client` and `threads` are as for `sweep`, and
    never change the answers.
    """
    world = world.copy()
    given = zip(STRIKE_FIELDS, (speed, aim, elevation, side, top), strict=True)
    columns = list(
        np.broadcast_arrays(*(as_array(name, np.ravel(v), "double").reshape(np.shape(v)) for name, v in given))
    )
    shape, count = columns[0].shape, columns[0].size
    balls = world.ids if follow is None else np.array([world.ball_id(one) for one in follow], np.int64)
    for one in follow or ():
        world.ball(one)  # raises for an id that no ball has
    options = {"ball": world.ball_id(ball), "max_duration": max_duration}
    play = functools.partial(_play, world, options, np.searchsorted(world.ids, balls))

    # Playing no shots checks the options, and tells the types of the answers.
    answers = {name: np.empty((count, *no.shape[1:]), no.dtype) for name, no in play(np.empty((0, 5))).items()}
    _check_strikes(world, columns)
    workers = thread_count(client, threads)
    length = min(_SHOTS_PER_LOCAL_TASK if client is None else _SHOTS_PER_CLUSTER_TASK, count // (4 * workers) + 1)
    with contextlib.closing(results_in_order(play, _pieces(columns, length), client, workers)) as results:
        for number, piece in enumerate(results):
            for name, array in piece.items():
                answers[name][number * length : (number + 1) * length] = array
    return Shots(balls=balls, **{name: array.reshape((*shape, *array.shape[1:])) for name, array in answers.items()})
