"""Fits tangent arcs to curves. apps/web/src/drawing/biarcs.ts does the same for the site."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from carom._curves import Cubic, Curve, EllipticArc, Line

_KINK = 2e-5  # radians. Four of these still make a joint that the engine takes as smooth
_SMOOTH_NODE = math.radians(1)  # a slighter corner beside a curve is the rounding of a smooth node
_SAMPLES = 16  # stretches into which a curve is cut to measure a fit
_SAME_CIRCLE = 1e-6  # radii between the centres of two arcs that are one

# Shares of the tolerance.
_FIT = 0.8  # for the samples; the rest is for what lies between them, and for the two below
_ROUND = 0.1  # by which a loop may differ from a circle, and become one
_GAP = 0.02  # a shorter curve is the rounding of a point

_FIRMNESS = {Cubic: 0, EllipticArc: 1, Line: 2}  # at a smooth node, the firmer curve keeps its direction


@dataclass(frozen=True)
class Piece:
    """An arc that turns anticlockwise by `sweep`, or a segment if that is 0."""

    start: complex
    end: complex
    sweep: float

    @property
    def center(self) -> complex:
        return (self.start + self.end) / 2 + 0.5j * (self.end - self.start) / math.tan(self.sweep / 2)

    @property
    def radius(self) -> float:
        return abs((self.end - self.start) / (2 * math.sin(self.sweep / 2)))

    def spans(self, outwards: complex) -> bool:
        """Whether a ray from the arc's centre meets it."""
        turn = _angle(self.start - self.center, outwards) * math.copysign(1, self.sweep)
        return turn % math.tau <= abs(self.sweep)

    def distance(self, point: complex) -> float:
        if self.sweep == 0:
            chord = self.end - self.start
            return abs(self.start + min(max(((point - self.start) / chord).real, 0), 1) * chord - point)
        outwards = point - self.center
        if self.spans(outwards):
            return abs(abs(outwards) - self.radius)
        return min(abs(point - self.start), abs(point - self.end))


@dataclass(frozen=True)
class _Node:
    """A place on a curve, and the direction that the fit must have there."""

    t: float
    point: complex
    direction: complex


def _angle(first: complex, second: complex) -> float:
    return cmath.phase(second * first.conjugate())


def _piece(start: complex, end: complex, sweep: float) -> Piece:
    return Piece(start, end, sweep if abs(sweep) > 2 * _KINK else 0)


def _join(first: _Node, last: _Node) -> list[Piece]:
    """One arc if that has both directions, or else two with equal chords; none if they would double back."""
    chord = last.point - first.point
    leaving, arriving = _angle(chord, first.direction), _angle(chord, last.direction)
    if chord == 0 or abs(arriving - leaving) > math.tau - _KINK:
        return []
    if abs(leaving + arriving) <= _KINK:
        return [_piece(first.point, last.point, arriving - leaving)]
    if max(abs(leaving), abs(arriving)) > 2:
        return []
    joint = first.point + chord * complex(0.5, 0.5 * math.tan((leaving - arriving) / 4))
    return [
        _piece(first.point, joint, -(3 * leaving + arriving) / 2),
        _piece(joint, last.point, (leaving + 3 * arriving) / 2),
    ]


def _fit(curve: Curve, first: _Node, last: _Node, tolerance: float) -> Iterator[Piece]:
    samples = [curve.point(first.t + (last.t - first.t) * i / _SAMPLES) for i in range(1, _SAMPLES)]
    pieces = _join(first, last)
    if pieces and all(any(piece.distance(each) <= _FIT * tolerance for piece in pieces) for each in samples):
        yield from pieces
    elif all(abs(each - samples[0]) <= _FIT * tolerance / 2 for each in samples):  # a cusp, which stays a corner
        if first.point != last.point:
            yield Piece(first.point, last.point, 0)
    else:
        t = (first.t + last.t) / 2
        yield from _fit(curve, first, _Node(t, curve.point(t), curve.direction(t, -1)), tolerance)
        yield from _fit(curve, _Node(t, curve.point(t), curve.direction(t, 1)), last, tolerance)


def _welded(curves: Sequence[Curve], gap: float) -> list[Curve]:
    """Without the specks that rounding leaves, as where a path closes, and with no gap in their place."""
    kept: list[Curve] = []
    for curve in curves:
        start = kept[-1].end if kept else curves[0].start
        if any(abs(curve.point(t) - start) > gap for t in (0.25, 0.5, 1)):
            kept.append(replace(curve, start=start))
    if kept and abs(kept[-1].end - kept[0].start) <= 2 * gap and kept[-1].start != kept[0].start:
        kept[-1] = replace(kept[-1], end=kept[0].start)
    return kept


def _directions_at_node(before: Curve, after: Curve) -> tuple[complex, complex]:
    arriving, leaving = before.direction(1, -1), after.direction(0, 1)
    kink = _angle(arriving, leaving)
    if not _KINK < abs(kink) < _SMOOTH_NODE:
        return arriving, leaving
    firmer = _FIRMNESS[type(before)] - _FIRMNESS[type(after)]
    shared = arriving if firmer > 0 else leaving if firmer < 0 else arriving * cmath.rect(1, kink / 2)
    return shared, shared


def fit_path(curves: Sequence[Curve], tolerance: float) -> Iterator[Piece]:
    """Pieces that follow a run of curves, end to end, and are tangent wherever it is smooth."""
    curves = _welded(curves, _GAP * tolerance)
    for index, curve in enumerate(curves):
        if isinstance(curve, Line):
            yield Piece(curve.start, curve.end, 0)
            continue
        before, after = curves[index - 1], curves[(index + 1) % len(curves)]
        leaving = _directions_at_node(before, curve)[1] if before.end == curve.start else curve.direction(0, 1)
        arriving = _directions_at_node(curve, after)[0] if curve.end == after.start else curve.direction(1, -1)
        yield from _fit(curve, _Node(0, curve.start, leaving), _Node(1, curve.end, arriving), tolerance)


def as_circle(pieces: Sequence[Piece], tolerance: float) -> tuple[complex, float] | None:
    """The centre and the radius, if the pieces go once round a circle."""
    if not all(piece.sweep for piece in pieces) or pieces[0].start != pieces[-1].end:
        return None
    center = sum(piece.center for piece in pieces) / len(pieces)
    radius = sum(piece.radius for piece in pieces) / len(pieces)
    error = max(abs(piece.center - center) + abs(piece.radius - radius) for piece in pieces)
    turns = round(abs(sum(piece.sweep for piece in pieces)) / math.tau)
    return (center, radius) if turns == 1 and error <= _ROUND * tolerance else None


def merge_arcs(pieces: Sequence[Piece], tolerance: float) -> list[Piece]:
    """Makes one arc of neighbours on one circle: Inkscape writes an arc in quarters."""
    merged = list(pieces[:1])
    for piece in pieces[1:]:
        last = merged[-1]
        sweep = last.sweep + piece.sweep
        if (
            last.sweep * piece.sweep > 0
            and abs(sweep) < math.tau - 0.1  # beyond this, its ends no longer fix its centre well
            and abs(last.center - piece.center) <= min(_SAME_CIRCLE * piece.radius, _GAP * tolerance)
        ):
            merged[-1] = Piece(last.start, piece.end, sweep)
        else:
            merged.append(piece)
    return merged
