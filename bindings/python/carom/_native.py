"""The C library, with the structs and prototypes of its headers. ctypes releases the GIL for every call."""

import ctypes
import functools
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from carom import errors

try:
    import carom._declarations
except ModuleNotFoundError:
    raise ImportError("this is carom's source, which is not built: run `pip install .` in the repository") from None

c = carom._declarations

Struct = Any
"""An instance of one of the structs, whose fields are known only once the package is built."""

_SCALARS: dict[str, Any] = {
    "void": None,
    "bool": ctypes.c_bool,
    "int": ctypes.c_int,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "char": ctypes.c_char,
    "char*": ctypes.c_char_p,
    "carom_allocator": ctypes.c_void_p,
    **dict.fromkeys(
        ["void*", "carom_world*", "carom_search*", "carom_rules*", "carom_machine*", "FILE*"], ctypes.c_void_p
    ),
    **{f"{sign}int{bits}_t": getattr(ctypes, f"c_{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)},
}

_EXCEPTIONS = {
    c.CAROM_INVALID: errors.InvalidError,
    c.CAROM_NOT_FOUND: errors.NotFoundError,
    c.CAROM_OVERLAP: errors.OverlapError,
    c.CAROM_NO_ROOM: errors.NoRoomError,
    c.CAROM_LIMIT: errors.LimitError,
    c.CAROM_NO_MEMORY: errors.NoMemoryError,
    c.CAROM_BAD_DATA: errors.BadDataError,
    c.CAROM_IO_ERROR: errors.FileError,
    c.CAROM_ACTION_FAILED: errors.ActionError,
}


@functools.cache
def c_type(kind: str) -> Any:
    """The ctypes type for a C type, as the declarations spell it."""
    if kind in _SCALARS:
        return _SCALARS[kind]
    if kind in c.ALIASES:
        return c_type(c.ALIASES[kind])
    if kind in c.ENUMS:
        return ctypes.c_int
    if kind.endswith("*"):
        return ctypes.POINTER(c_type(kind[:-1]))
    if kind.endswith("]"):
        element, length = kind[:-1].split("[")
        return c_type(element) * int(length)
    fields = [(name, c_type(member)) for name, member in c.STRUCTS[kind].items()]
    return type(kind, (ctypes.Structure,), {"_fields_": fields})


@functools.cache
def vector_length(kind: str) -> int:
    """How many doubles a vector, a quaternion, a range or a fixed array has; 0 for any other type."""
    is_vector = kind.startswith("double[") or kind in ("carom_vec2", "carom_vec3", "carom_quat", "carom_range")
    return ctypes.sizeof(c_type(kind)) // ctypes.sizeof(ctypes.c_double) if is_vector else 0


@functools.cache
def numpy_type(kind: str) -> np.dtype[Any]:
    """The NumPy type with the layout of a C type."""
    if vector_length(kind):
        return np.dtype((np.float64, vector_length(kind)))
    if kind.endswith("]"):
        element, length = kind[:-1].split("[")
        return np.dtype(f"S{length}") if element == "char" else np.dtype((numpy_type(element), int(length)))
    if kind not in c.STRUCTS:
        return np.dtype(np.uintp if kind.endswith("*") else c_type(kind))
    members = c.STRUCTS[kind]
    layout: Any = {
        "names": list(members),
        "formats": [numpy_type(member) for member in members.values()],
        "offsets": [getattr(c_type(kind), name).offset for name in members],
        "itemsize": ctypes.sizeof(c_type(kind)),
    }
    record: np.dtype[Any] = np.dtype(layout)
    return record


def pointer_to(array: NDArray[Any], kind: str) -> Any:
    """The caller keeps the array alive for as long as C may use the pointer."""
    return array.ctypes.data_as(c_type(f"{kind}*"))


def repeated(struct: Struct, count: int) -> NDArray[np.void]:
    """An array of copies of a struct."""
    return np.frombuffer(bytearray(struct) * count, numpy_type(type(struct).__name__))


def packed(structs: NDArray[np.void]) -> NDArray[np.void]:
    """A copy of an array of structs without the gaps that C leaves between their fields."""
    return structs.astype([(name, structs.dtype[name]) for name in structs.dtype.names or ()])


def error_message() -> str:
    return str(lib.carom_error_message().decode(errors="replace"))


def _raise_on_failure(status: int, *_: object) -> int:
    if status != c.CAROM_OK:
        raise _EXCEPTIONS.get(status, errors.CaromError)(error_message())
    return status


class _Library:
    """Gives each function its prototype on first use. One that returns a status raises an exception instead."""

    def __init__(self) -> None:
        try:
            self._file = ctypes.CDLL(str(Path(__file__).with_name("libcarom-python.so")))
        except OSError as error:
            raise ImportError(f"carom's engine cannot be loaded: {error}. Install the package again.") from None

    def __reduce__(self) -> str:
        """By name. Dask sends a class method such as `World.load` as code, with the globals that it uses."""
        return "lib"

    def __getattr__(self, name: str) -> Any:
        if name not in c.FUNCTIONS:
            raise AttributeError(name)
        function: Any = self._file[name]
        result, parameters = c.FUNCTIONS[name]
        function.restype = c_type(result)
        function.argtypes = [c_type(parameter) for parameter in parameters]
        if result == "carom_status":
            function.errcheck = _raise_on_failure
        setattr(self, name, function)
        return function


lib = _Library()

# Made now, since two threads that came to a struct at once would each make a class for it.
for _kind in c.STRUCTS:
    c_type(f"{_kind}*")


def defaults(kind: str, *variant: int) -> Struct:
    """A struct from its *_defaults function. That of a table or a part is told first which one is meant."""
    return getattr(lib, f"{kind.removesuffix('_def')}_defaults")(*variant)


def fetch(function: Any, *arguments: object) -> Struct:
    """Calls a function that ends in a pointer to a struct, and returns the struct that it fills."""
    struct = function.argtypes[-1]._type_()
    function(*arguments, struct)
    return struct


def answer(function: Any, *arguments: object) -> int:
    """Calls a function that ends in a pointer to an id, a count or a reason, and returns what it writes there."""
    number = function.argtypes[-1]._type_()
    function(*arguments, number)
    return int(number.value)


def take_text(function: Any, *arguments: object, after: tuple[object, ...] = ()) -> str:
    """Calls a function that makes a string, and frees it."""
    text = ctypes.c_char_p()
    try:
        function(*arguments, text, *after)
        return (text.value or b"").decode()
    finally:
        lib.carom_free_text(text)
