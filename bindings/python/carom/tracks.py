"""The positions of the balls in one shot, as a camera tracked them, and the files that hold them."""

import csv
import itertools
import math
import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom.errors import BadDataError, InvalidError

_DELIMITERS = "\t;,| "
_SECONDS = {"": 1, "s": 1, "sec": 1, "seconds": 1, "ms": 1e-3}
_METRES = {"": 1, "m": 1, "cm": 1e-2, "mm": 1e-3, "in": 0.0254, "ft": 0.3048}
_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
_UNIT = re.compile(r"(.*?)(?:\s*[(\[]\s*(.*?)\s*[)\]]|[_ /]+(ms|s|mm|cm|m|in|ft|px))?")
_AXIS = re.compile(r"(?P<ball>.*?)[\s_.-]*(?P<axis>[xy])|(?P<first>[xy])[\s_.-]*(?P<after>.+)")


class Track:
    """One shot: `positions[frame, ball]` is a centre at `times[frame]`, or NaN where the ball was not seen.

    All balls are at rest in the first frame. `balls` names them, and `name` the shot.
    """

    def __init__(
        self, times: ArrayLike, positions: ArrayLike, balls: Sequence[str] | None = None, name: str = "the track"
    ) -> None:
        self.times: NDArray[np.float64] = np.array(times, np.float64)
        self.positions: NDArray[np.float64] = np.array(positions, np.float64)
        self.name = name
        shape = self.positions.shape
        if self.times.ndim != 1 or len(shape) != 3 or shape[::2] != (len(self.times), 2) or 0 in shape:
            raise InvalidError(
                f"{name}: positions must have the shape ({self.times.size} times, balls, 2), not {shape}"
            )
        self.balls = tuple(f"ball {i}" for i in range(shape[1])) if balls is None else tuple(balls)
        if not len(self.balls) == len(set(self.balls)) == shape[1]:
            raise InvalidError(f"{name}: balls must be {shape[1]} different names, not {self.balls}")
        if not np.isfinite(self.times).all() or np.isinf(self.positions).any():
            raise InvalidError(f"{name}: times must be finite, and positions finite or NaN")
        for frame in np.flatnonzero(np.diff(self.times) <= 0)[:1]:
            raise InvalidError(f"{name}: times must rise, but {self.times[frame + 1]:g} follows {self.times[frame]:g}")
        self.positions[np.isnan(self.positions).any(axis=2)] = np.nan

    def __repr__(self) -> str:
        return f"<Track {self.name!r}: {len(self.times)} frames of {', '.join(self.balls)}>"


def _split_unit(heading: str) -> tuple[str, str]:
    match = _UNIT.fullmatch(" ".join(heading.lower().split()))
    assert match is not None
    return match[1], match[2] or match[3] or ""


def _find_columns(headings: list[str]) -> tuple[int, dict[str, list[int]]] | None:
    """The column of the time, and those of each ball's x and y. None if this row is no header."""
    names = [_split_unit(heading)[0] for heading in headings]
    axes: dict[str, list[tuple[str, int]]] = {"x": [], "y": []}
    for column, name in enumerate(names):
        if match := _AXIS.fullmatch(name):
            axes[match["axis"] or match["first"]].append((match["ball"] or match["after"] or "cue", column))
    times = [column for column, name in enumerate(names) if name in ("t", "time")]
    balls = {ball: [x, y] for ball, x in axes["x"] for other, y in axes["y"] if ball == other}
    if not times or not balls:
        return None
    for ball, column in axes["x"] + axes["y"]:
        if ball in balls and column not in balls[ball]:
            raise BadDataError(f'two columns are named "{headings[column]}"')
        if ball not in balls and re.search(r"(^|[\s_.-])[xy]($|[\s_.\d-])", names[column]):
            raise BadDataError(f'the column "{headings[column]}" has no partner: a ball needs both x and y')
    return times[0], balls


def _scale(heading: str, units: dict[str, float]) -> float:
    unit = _split_unit(heading)[1]
    if unit not in units:
        raise BadDataError(f'the unit of "{heading}" must be one of {", ".join(filter(None, units))}')
    return units[unit]


def _number(cell: str, heading: str) -> float:
    cell = cell.strip()
    if cell.lower() in _MISSING:
        return math.nan
    try:
        return float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        raise BadDataError(f'"{heading}" must be a number, not "{cell}"') from None


def _read_lines(lines: list[str], name: str) -> Track:
    headings: list[str]
    for line_number, delimiter in itertools.product(range(len(lines)), _DELIMITERS):
        headings = next(
            csv.reader([lines[line_number].removeprefix("#")], delimiter=delimiter, skipinitialspace=True), []
        )
        if columns := _find_columns(headings):
            break
    else:
        raise BadDataError('no line names a time and a ball\'s position, as "t,cue_x,cue_y" does')
    time, balls = columns
    wanted = [time, *itertools.chain(*balls.values())]
    rows = csv.reader(lines[line_number + 1 :], delimiter=delimiter, skipinitialspace=True)
    frames: list[list[float]] = []
    for row in rows:
        if not "".join(row).strip() or row[0].partition(" ")[0] == "#" or row == headings:
            continue
        if (
            not frames
            and row[time:]
            and row[time].strip("()[] ").lower() in _SECONDS
            and not re.search(r"\d", str(row))
        ):
            units = [cell.strip("()[] ") for cell in row] + [""] * len(headings)
            headings = [
                f"{heading} ({unit})" if unit else heading for heading, unit in zip(headings, units, strict=False)
            ]
            continue
        try:
            if "".join(row[len(headings) :]).strip():
                raise BadDataError(f"there are {len(row)} values under {len(headings)} headings")
            frames.append([_number(row[column] if column < len(row) else "", headings[column]) for column in wanted])
            if math.isnan(frames[-1][0]):
                raise BadDataError("the time is missing")
        except BadDataError as error:
            raise BadDataError(f"line {line_number + 1 + rows.line_num}: {error}") from None
    if not frames:
        raise BadDataError("there are no rows under the header")
    values = np.array(frames) * [_scale(headings[i], _SECONDS if i == time else _METRES) for i in wanted]
    return Track(values[:, 0], values[:, 1:].reshape(len(values), -1, 2), list(balls), name)


def read_track(path: str | os.PathLike[str], *, encoding: str = "utf-8-sig") -> Track:
    """Reads a table with the column `t`, and for each ball two such as `cue_x` and `cue_y`.

    Values are in seconds and metres, unless a heading has a unit, as `cue_x (mm)` does. An empty cell is a ball that
    was not seen.
    """
    try:
        return _read_lines(Path(path).read_text(encoding).splitlines(), Path(path).stem)
    except UnicodeDecodeError:
        raise BadDataError(f"{path} is not {encoding.removesuffix('-sig')}: name its encoding") from None
    except (BadDataError, InvalidError, csv.Error) as error:
        raise BadDataError(f"{path}: {str(error).removeprefix(f'{Path(path).stem}: ')}") from None
