"""An exception for each way in which the engine can refuse a call. The world is then as it was.

OSError and MemoryError have a `__new__` of their own, which Python finds safe only for a class that has them as its
first base. Dask calls it to bring an exception back from a worker.
"""


class CaromError(Exception):
    """The base of the engine's exceptions."""


class InvalidError(CaromError, ValueError):
    """An argument is not finite or is out of range."""


class NotFoundError(CaromError, LookupError):
    """No ball, wall or scene has this id or name, or the world has no such thing."""


class SceneNotFoundError(FileNotFoundError, NotFoundError):
    """`World.load` finds neither a file nor a built-in scene."""


class OverlapError(CaromError):
    """A ball overlaps something, and the world's `on_overlap` is "error"."""


class NoRoomError(CaromError):
    """The balls do not fit."""


class LimitError(CaromError, ValueError):
    """The input is past a stated limit."""


class NoMemoryError(MemoryError, CaromError):
    """An allocation failed. The world still works."""


class BadDataError(CaromError, ValueError):
    """A snapshot, scene or ball table is damaged, malformed or from a later release."""


class FileError(OSError, CaromError):
    """A file could not be read or written."""


class ActionError(CaromError):
    """A scheduled action could not be carried out. It is dropped, and the world stands at its time."""


class CaromWarning(UserWarning):
    """Something was moved, guessed or ignored, or events were lost to a full buffer."""
