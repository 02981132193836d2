"""The curves that a drawing is made of. A point is a complex number, and t runs from 0 to 1 along a curve."""

import math
from dataclasses import dataclass

# Share of a Bézier curve's length: a shorter handle is the rounding of one that was retracted, and points nowhere.
_NO_HANDLE = 1e-4


@dataclass(frozen=True)
class Line:
    start: complex
    end: complex

    def point(self, t: float) -> complex:
        return self.start + t * (self.end - self.start)

    def direction(self, t: float, side: int) -> complex:
        return self.end - self.start


@dataclass(frozen=True)
class Cubic:
    start: complex
    first_handle: complex
    second_handle: complex
    end: complex

    def point(self, t: float) -> complex:
        s = 1 - t
        return s**3 * self.start + 3 * s * t * (s * self.first_handle + t * self.second_handle) + t**3 * self.end

    def direction(self, t: float, side: int) -> complex:
        """Just after t if `side` is 1, and just before it if -1. The two differ at a cusp."""
        a, b, c = self.first_handle - self.start, self.second_handle - self.first_handle, self.end - self.second_handle
        s = 1 - t
        derivatives = (s * s * a + 2 * s * t * b + t * t * c, side * (s * (b - a) + t * (c - b)))
        least = _NO_HANDLE * (abs(a) + abs(b) + abs(c))
        return next((each for each in derivatives if abs(each) > least), a - 2 * b + c)


@dataclass(frozen=True)
class EllipticArc:
    """center + u cos(angle) + v sin(angle), which keeps its form under any transform."""

    start: complex
    end: complex
    center: complex
    u: complex
    v: complex
    first_angle: float
    sweep: float

    def point(self, t: float) -> complex:
        angle = self.first_angle + t * self.sweep
        return self.center + self.u * math.cos(angle) + self.v * math.sin(angle)

    def direction(self, t: float, side: int) -> complex:
        angle = self.first_angle + t * self.sweep
        return self.sweep * (self.v * math.cos(angle) - self.u * math.sin(angle))


Curve = Line | Cubic | EllipticArc
