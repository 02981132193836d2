"""Warnings of what the engine did besides what it was asked."""

import functools
import inspect
import warnings
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from carom._handle import Handle
from carom._native import lib
from carom.errors import CaromWarning

Arguments = ParamSpec("Arguments")
Owner = TypeVar("Owner", bound=Handle)
Result = TypeVar("Result")

MATERIAL_ON_A_TABLE = (
    "the world's restitution and friction have no effect on a table; give set_table ball_restitution, ball_friction, "
    "cushion_restitution or cushion_friction"
)
_SEPARATED = 'balls were moved to end an overlap, with no speed added; on_overlap="error" refuses such a change'


def warn(message: str) -> None:
    """The warning names the line that called into the package, however deep in it this is."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, CaromWarning, stacklevel=level)


def warns_of_overlap(
    method: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """For a method that may put a ball into another or into a wall. It holds the world's lock throughout."""

    @functools.wraps(method)
    def watched(world: Owner, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        with world.lock:
            before = world._fetch(lib.carom_get_stats).separations
            result = method(world, *arguments, **keywords)
            separated = world._fetch(lib.carom_get_stats).separations > before
        if separated:
            warn(_SEPARATED)
        return result

    return watched
