"""Owning a C world, and letting one thread at a time use it."""

import ctypes
import threading
from typing import Any

from carom._convert import as_integer, as_text
from carom._native import Struct, answer, c, fetch, lib
from carom.errors import NotFoundError
from carom.fields import Target


class Pointer(ctypes.c_void_p):
    """Destroys its world when it is dropped. A call holds it as an argument, so that cannot happen in mid-call."""

    def __del__(self, destroy: Any = lib.carom_destroy_world) -> None:
        destroy(self)


class Handle:
    _pointer: Pointer
    _events_dropped: int

    lock: threading.RLock
    """Every method holds this. Hold it yourself to make several calls one step for other threads."""

    def _adopt(self, pointer: Pointer) -> None:
        self._pointer = pointer
        self._events_dropped = 0
        self.lock = threading.RLock()

    def _call(self, function: Any, *arguments: object) -> Any:
        with self.lock:
            return function(self._pointer, *arguments)

    def _fetch(self, function: Any, *arguments: object) -> Struct:
        """The struct may point into the world: a caller that reads such a field holds the lock until it has."""
        with self.lock:
            return fetch(function, self._pointer, *arguments)

    def _answer(self, function: Any, *arguments: object) -> int:
        with self.lock:
            return answer(function, self._pointer, *arguments)

    def _find(self, thing: str, function: Any, target: Target) -> int:
        if not isinstance(target, str):
            return as_integer(thing, target)
        found: int = self._call(function, as_text(thing, target))
        if found == c.CAROM_NO_ID:
            raise NotFoundError(f"no {thing} is named {target!r}")
        return found

    def ball_id(self, ball: Target) -> int:
        """The id of the ball with this name. An id is returned as it is."""
        return self._find("ball", lib.carom_find_ball, ball)

    def wall_id(self, wall: Target) -> int:
        """The id of the wall, part, zone or attractor with this name. An id is returned as it is."""
        return self._find("wall", lib.carom_find_wall, wall)
