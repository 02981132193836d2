"""Reads the shapes of an SVG file with svgelements. Only `drawings` imports this, once it is needed."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import svgelements

from carom._curves import Cubic, Curve, EllipticArc, Line
from carom._svg_copy import PIXELS, Original, PlainCopy
from carom.errors import BadDataError, CaromError, LimitError

MOST_PATH_CHARACTERS = 1_000_000
_FARTHEST = 1e4  # pages from the origin
_DARK = 0x33  # a colour with no channel above this would not show on a dark stage
# Where the library would stop reading path data, with no error.
_STRAY = re.compile(
    r"^\s*[^\sm]|[^-+0-9\s.,emzlhvcsqta]|(?<!\d)e|e(?![-+]?\d)|\.(?!\d)|[-+](?![\d.])|z[\s,]*[-+\d.]", re.I | re.A
)
_LIBRARY_ERRORS = (ValueError, TypeError, AttributeError, IndexError, ArithmeticError)  # its ways to refuse bad data


@dataclass(frozen=True)
class Shape:
    """In the scene's coordinates."""

    name: str
    paths: list[list[Curve]]
    is_filled: bool
    stroke_width: float
    fill: str | None
    stroke: str | None


def _is_paint(paint: Any) -> bool:
    return paint is not None and paint.value is not None


def _color(paint: Any) -> str | None:
    """The library takes a gradient or a pattern as black."""
    if not _is_paint(paint) or max(paint.red, paint.green, paint.blue) <= _DARK:
        return None
    return f"#{paint.red:02x}{paint.green:02x}{paint.blue:02x}"


def _curve(segment: Any, matrix: Any, farthest: float) -> Curve:
    def place(point: Any) -> complex:
        placed = complex(matrix.point_in_matrix_space(point))
        if not abs(placed) <= farthest:
            raise LimitError(f"reaches more than {_FARTHEST:,.0f} pages away")
        return placed

    start, end = place(segment.start), place(segment.end)
    if isinstance(segment, svgelements.CubicBezier):
        return Cubic(start, place(segment.control1), place(segment.control2), end)
    if isinstance(segment, svgelements.QuadraticBezier):
        handle = place(segment.control)
        return Cubic(start, (start + 2 * handle) / 3, (end + 2 * handle) / 3, end)
    if isinstance(segment, svgelements.Arc) and segment.sweep != 0:
        arm, u, v = (complex(point) - complex(segment.center) for point in (segment.start, segment.prx, segment.pry))
        angle = math.atan2((arm / v).real, (arm / u).real)
        center = place(segment.center)
        return EllipticArc(
            start, end, center, place(segment.prx) - center, place(segment.pry) - center, angle, segment.sweep
        )
    return Line(start, end)


def _segments(path_data: str) -> Iterator[Any]:
    """One close at a time, since for each the library searches back through all that it has read."""
    if _STRAY.search(path_data):
        raise ValueError
    here = (0, 0)
    for stretch in re.findall("[^Zz]+[Zz]?", path_data):
        path = svgelements.Path()
        path.move(here)
        path.parse(stretch)
        here = path.current_point
        yield from path


def _paths(element: Any, original: Original, matrix: Any, farthest: float) -> list[list[Curve]]:
    segments = element.segments(transformed=False) if original.path_data is None else _segments(original.path_data)
    paths: list[list[Curve]] = [[]]
    for segment in segments:
        if not isinstance(segment, svgelements.Move):
            paths[-1].append(_curve(segment, matrix, farthest))
        if isinstance(segment, svgelements.Move):
            paths.append([])
    return [path for path in paths if path]


def _shape(element: Any, original: Original, copy: PlainCopy, scale: float) -> Shape:
    width, height = (side * scale for side in copy.size)
    matrix = element.transform * svgelements.Matrix(scale, 0, 0, -scale, 0, height)
    is_unscaled = element.values["attributes"].get("vector-effect") == "non-scaling-stroke"
    stretch = scale / PIXELS[copy.unit] if is_unscaled else math.sqrt(abs(matrix.determinant))
    stroke_width = element.stroke_width * stretch if _is_paint(element.stroke) else 0
    if not 0 <= stroke_width < math.inf:
        raise ValueError
    paths = _paths(element, original, matrix, _FARTHEST * max(width, height)) if matrix.determinant else []
    is_filled = _is_paint(element.fill) and not isinstance(element, svgelements.SimpleLine)
    stroke = _color(element.stroke) if stroke_width else None
    return Shape(original.name, paths, is_filled, stroke_width, _color(element.fill), stroke)


def read_shapes(copy: PlainCopy, scale: float) -> Iterator[Shape]:
    """Those that show, with y up from the foot of the page, and `scale` units of the scene to one of the page."""
    try:
        document = svgelements.SVG.parse(io.BytesIO(ElementTree.tostring(copy.tree)), reify=False)
    except _LIBRARY_ERRORS as error:
        raise BadDataError(f"has a transform or a style that cannot be read: {error}") from None
    characters = 0
    for element in document.elements():
        if not isinstance(element, svgelements.Shape) or element.values.get("visibility") in ("hidden", "collapse"):
            continue
        original = copy.originals[int(element.values["original"])]
        characters += len(original.path_data or "")
        if characters > MOST_PATH_CHARACTERS:
            raise LimitError(f"has more than {MOST_PATH_CHARACTERS:,} characters of path data: simplify its paths")
        try:
            shape = _shape(element, original, copy, scale)
        except CaromError as error:
            raise type(error)(f"{original.description} {error}") from None
        except _LIBRARY_ERRORS:
            raise BadDataError(f"{original.description} has a mistake in its points or its stroke") from None
        if shape.is_filled or shape.stroke_width:
            yield shape
