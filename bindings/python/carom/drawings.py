"""Walls and scenes from an SVG drawing. apps/web/src/drawing/scene.ts does the same for the site."""

import cmath
import importlib.util
import itertools
import math
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from carom._biarcs import Piece, as_circle, fit_path, merge_arcs
from carom._convert import as_number, check_choice, check_keywords
from carom._curves import Line
from carom.errors import BadDataError, FileError, InvalidError, LimitError

if TYPE_CHECKING:
    from carom._svg import Shape

_MOST_BYTES = 40_000_000
_MOST_PIECES = 15_000
_TOLERANCE = 1e-4  # of the page's longer side
_FINEST_TOLERANCE = 1e-8  # likewise
_PAGE_SIZES = (1e-12, 1e12)  # in the scene's units

Source = str | bytes | os.PathLike[str]
Entry = dict[str, Any]


class DrawingOptions(TypedDict, total=False):
    unit: Literal["px", "pt", "pc", "mm", "cm", "m", "in"] | None
    scale: float
    tolerance: float | None
    thickness: float | None


def _tidy(number: float) -> float:
    """Drops the last bits, so that 297 - 100.1 reads as 196.9. Any coarser, and joints would not be smooth."""
    return float(f"{number:.15g}") + 0.0


def _pair(point: complex) -> list[float]:
    return [_tidy(point.real), _tidy(point.imag)]


def _arc(piece: Piece) -> Entry:
    first = cmath.phase((piece.start if piece.sweep > 0 else piece.end) - piece.center)
    angles = {"from_angle": _tidy(first), "to_angle": _tidy(first + abs(piece.sweep))}
    return {"type": "arc", "center": _pair(piece.center), "radius": _tidy(piece.radius), **angles}


def _straight(pieces: Sequence[Piece]) -> Entry:
    points = [_pair(piece.start) for piece in pieces]
    if len(pieces) == 1:
        return {"type": "segment", "from": points[0], "to": _pair(pieces[0].end)}
    if len(pieces) > 2 and pieces[0].start == pieces[-1].end:
        return {"type": "chain", "points": points, "closed": True}
    return {"type": "chain", "points": [*points, _pair(pieces[-1].end)]}


def _extremes(piece: Piece) -> list[complex]:
    sides = [side for side in (1, 1j, -1, -1j) if piece.sweep and piece.spans(side)]
    return [piece.start, piece.end, *(piece.center + piece.radius * side for side in sides)]


class _Level:
    """The walls so far, and the points that the bounds must hold."""

    def __init__(self, page: complex, tolerance: float, thickness: float | None) -> None:
        self.walls: list[Entry] = []
        self._page, self._tolerance, self._thickness = page, tolerance, thickness
        self._corners = [0j, page]
        self._piece_count = 0
        self._last_numbers: dict[str, int] = {}  # of every name in use

    def _unique(self, name: str) -> str:
        unique = name
        while unique in self._last_numbers:
            self._last_numbers[name] += 1
            unique = f"{name}.{self._last_numbers[name]}"
        self._last_numbers[unique] = 1
        return unique

    def _add_wall(self, name: str, outline: Entry, thickness: float, color: str | None) -> None:
        extras = {"thickness": _tidy(thickness), "color": color}
        named = {"name": self._unique(name)} if name else {}
        self.walls.append(named | outline | {key: value for key, value in extras.items() if value})

    def _fit(self, shape: "Shape") -> Iterator[list[Piece]]:
        for path in shape.paths:
            closing = [] if shape.stroke_width else [Line(path[-1].end, path[0].start)]
            room = _MOST_PIECES - self._piece_count
            pieces = list(itertools.islice(fit_path([*path, *closing], self._tolerance), room + 1))
            if len(pieces) > room:
                raise LimitError(f"needs more than {_MOST_PIECES:,} segments and arcs: simplify its paths")
            self._piece_count += len(pieces)
            if pieces:
                yield pieces

    def add(self, shape: "Shape") -> None:
        thickness = shape.stroke_width if self._thickness is None else self._thickness
        color = shape.stroke if shape.stroke_width else shape.fill
        for pieces in self._fit(shape):
            self._corners += [point for piece in pieces for point in _extremes(piece)]
            if circle := as_circle(pieces, self._tolerance):
                center, radius = circle
                # One circle of several in a path may be the edge of a hole.
                if shape.is_filled and len(shape.paths) == 1:
                    peg = {"type": "circle", "center": _pair(center), "radius": _tidy(radius + thickness / 2)}
                    self._add_wall(shape.name, peg, 0, shape.fill)
                else:
                    ring = {"type": "arc", "center": _pair(center), "radius": _tidy(radius)}
                    self._add_wall(shape.name, ring, thickness, color)
                continue
            for is_arc, run in itertools.groupby(merge_arcs(pieces, self._tolerance), lambda piece: piece.sweep != 0):
                for outline in map(_arc, run) if is_arc else [_straight(list(run))]:
                    self._add_wall(shape.name, outline, thickness, color)

    def scene(self) -> Entry:
        xs, ys = [point.real for point in self._corners], [point.imag for point in self._corners]
        return {
            "bounds": {"min": _pair(complex(min(xs), min(ys))), "max": _pair(complex(max(xs), max(ys)))},
            "gravity": [0, _tidy(-2 * self._page.imag)],  # a ball falls down the page in a second
            "material": {"restitution": 0.5, "friction": 0.2},
            "walls": self.walls,
        }


def _option(name: str, value: float | None, least: float) -> float | None:
    if value is not None and not least <= as_number(name, value) < math.inf:
        raise InvalidError(f"{name} must be finite and at least {least:g}, not {value}")
    return value


def _convert(content: str | bytes, options: DrawingOptions) -> Entry:
    if importlib.util.find_spec("svgelements") is None:
        advice = "pip install 'carom[svg]', or install Debian's python3-svgelements"
        raise ModuleNotFoundError(f"reading an SVG file needs svgelements: {advice}", name="svgelements")
    from carom._svg import read_shapes
    from carom._svg_copy import PIXELS, PlainCopy

    if len(content) > _MOST_BYTES:
        raise LimitError(f"is larger than the limit of {_MOST_BYTES // 10**6} MB")
    if content[:2] == b"\x1f\x8b":
        raise BadDataError("is compressed: save it as Inkscape SVG or Plain SVG")
    copy = PlainCopy(content)
    units = {**PIXELS, "m": 1000 * PIXELS["mm"]}
    check_choice("unit", unit := options.get("unit") or copy.unit, units)
    if not 0 < (scale := as_number("scale", options.get("scale", 1))) < math.inf:
        raise InvalidError(f"scale must be finite and more than 0, not {scale}")
    scale *= units[copy.unit] / units[unit]
    longer_side = max(copy.size) * scale
    if not _PAGE_SIZES[0] <= longer_side <= _PAGE_SIZES[1]:
        raise LimitError(f"the page must be from 1e-12 to 1e12 units across, not {longer_side:g}")
    tolerance = _option("tolerance", options.get("tolerance"), _FINEST_TOLERANCE * longer_side)
    thickness = _option("thickness", options.get("thickness"), 0)
    level = _Level(complex(*copy.size) * scale, tolerance or _TOLERANCE * longer_side, thickness)
    for shape in read_shapes(copy, scale):
        level.add(shape)
    if not level.walls:
        raise BadDataError("has no shape that shows. Text and images make no walls: use Path > Object to Path")
    return level.scene()


def scene_from_svg(source: Source, **options: Unpack[DrawingOptions]) -> Entry:
    """A scene for `World.from_scene`, as the site makes it: the walls of `walls_from_svg`, bounds that hold them and
    the page, gravity and a material."""
    check_keywords(options, DrawingOptions.__annotations__)
    content: str | bytes
    if isinstance(source, bytes) or (isinstance(source, str) and source.lstrip().startswith("<")):
        name, title, content = "drawing", "Drawing", source
    else:
        name, title = os.fspath(source), Path(source).stem
        try:
            with open(source, "rb") as file:
                content = file.read(_MOST_BYTES + 1)
        except OSError as error:
            raise FileError(error.errno, error.strerror, name) from None
    try:
        return {"version": 1, "title": title, **_convert(content, options)}
    except (BadDataError, LimitError) as error:
        raise type(error)(f"{name}: {error}") from None


def walls_from_svg(source: Source, **options: Unpack[DrawingOptions]) -> list[Entry]:
    """The shapes of an SVG drawing as entries of a scene's "walls", which `World.add_walls` takes too.

    `source` is the path of a file, or its text or bytes. The origin is the lower left corner of the page, and y is up.
    Curves become tangent arcs. It needs the package svgelements.

    unit       what 1 stands for in the scene; by default the unit of the page's size
    scale      multiplies every length
    tolerance  how far an arc may be from its curve, in the scene's units; by default 1e-4 of the page's longer side
    thickness  of every wall, in place of the width of its stroke
    """
    return list(scene_from_svg(source, **options)["walls"])
