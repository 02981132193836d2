"""Measuring a gas, packing it, and keeping a trace of it."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from carom._convert import as_number, read
from carom._handle import Handle
from carom._native import c, lib, numpy_type, pointer_to
from carom.errors import BadDataError, FileError, InvalidError

_TRACE_FORMATS = {".gsd": c.CAROM_FORMAT_GSD, ".xyz": c.CAROM_FORMAT_XYZ, ".csv": c.CAROM_FORMAT_CSV}
_USUAL_PAIRS = 4  # a ball


@dataclass(frozen=True, eq=False)
class Stress:
    """The mean stress within the bounds, positive in compression. Each tensor is 2 by 2."""

    duration: float
    """Of the mean; while it is 0, so are the tensors."""
    kinetic: NDArray[np.float64]
    """From the flight of the balls: the sum of mass v v, over the area."""
    contact: NDArray[np.float64]
    """From their contacts: the sum of (from a's centre to b's) (the force on b), over the area."""

    @property
    def total(self) -> NDArray[np.float64]:
        return self.kinetic + self.contact

    @property
    def pressure(self) -> float:
        return float(np.trace(self.total)) / 2


@dataclass(frozen=True, eq=False)
class Pairs:
    """Neighbours, with a row for each pair, in the order of their ids."""

    ids: NDArray[np.int64]
    """Of the two balls, the lower first."""
    offsets: NDArray[np.float64]
    """From the centre of the first to that of the second; in periodic bounds, the shortest."""
    gaps: NDArray[np.float64]
    """Between their surfaces; negative if they overlap."""


@dataclass(frozen=True, kw_only=True)
class Packing:
    scale: float
    """By which every radius was multiplied."""
    area_fraction: float
    rattlers: int
    """Balls that are loose in their cages."""
    contacts: int
    """Among the other balls, and between them and the sides of a closed box."""
    coordination: float
    """The mean number of contacts that one of those balls has."""
    contact_gap: float
    """No contact has a wider gap, so `pairs(contact_gap)` has them all."""


class Research(Handle):
    def start_measuring(self) -> None:
        """Keeps what `unwrapped_positions` and `stress` need from now on. A later call restarts only the stress."""
        self._call(lib.carom_start_measuring)

    def stress(self) -> Stress:
        """The mean since the last `start_measuring`."""
        found = self._fetch(lib.carom_measure_stress)
        return Stress(found.duration, np.reshape(found.kinetic[:], (2, 2)), np.reshape(found.contact[:], (2, 2)))

    def pairs(self, max_gap: float) -> Pairs:
        """The pairs of balls, on any layers, whose surfaces are at most `max_gap` apart."""
        max_gap = as_number("max_gap", max_gap)
        found = np.empty(0, numpy_type("carom_pair"))
        with self.lock:
            count = _USUAL_PAIRS * self._call(lib.carom_ball_count) + 1
            while count > len(found):
                found = np.empty(count, found.dtype)
                count = self._answer(lib.carom_find_pairs, max_gap, pointer_to(found, "carom_pair"), count)
        found = found[:count]
        return Pairs(np.column_stack([found["ball"], found["other"]]), found["offset"].copy(), found["gap"].copy())

    def pack(self) -> Packing:
        """Grows all balls in proportion until they jam, and leaves them at rest and with no overlap.

        The world must have bounds, and no walls or tethers. No simulated time passes.
        """
        return read(Packing, self._fetch(lib.carom_pack))

    def save_frame(self, path: str | os.PathLike[str], *, append: bool = True) -> None:
        """Adds the balls as they are now to a trace: .gsd, .xyz or .csv. Without `append` the trace begins anew.

        GSD has the images of periodic bounds if the world is measuring.
        """
        name = os.fspath(path)
        kind = _TRACE_FORMATS.get(Path(path).suffix.lower())
        if kind is None:
            raise InvalidError(f"{name}: the name must end in .gsd, .xyz or .csv")
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | (0 if append else os.O_TRUNC), 0o666)
        try:
            self._call(lib.carom_python_add_frame, kind, descriptor)
        except (BadDataError, FileError) as error:
            raise type(error)(f"{name}: {error}") from None
        finally:
            os.close(descriptor)
