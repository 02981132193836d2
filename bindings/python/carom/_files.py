"""Writing a file without harm to the one that is there."""

import contextlib
import errno
import os
import stat
from pathlib import Path

_ANY_WRITER = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def _check_writable(target: Path, earlier: os.stat_result) -> None:
    """A rename would get round the file's own protection. Root may open any file, so the mode is asked too."""
    if not earlier.st_mode & _ANY_WRITER:
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    os.close(os.open(target, os.O_WRONLY))


def _take_on_owner_and_mode(descriptor: int, earlier: os.stat_result) -> None:
    """Only root may give a file away, and some file systems have no modes: neither is worth failing for."""
    for owner in (-1, earlier.st_uid):
        with contextlib.suppress(OSError):
            os.fchown(descriptor, owner, earlier.st_gid)
    same_group = os.fstat(descriptor).st_gid == earlier.st_gid
    with contextlib.suppress(OSError):
        os.fchmod(descriptor, earlier.st_mode & (0o777 if same_group else 0o707))


def _replace(target: Path, content: bytes) -> None:
    earlier = target.stat() if target.exists() else None
    if earlier is not None and not stat.S_ISREG(earlier.st_mode):
        target.write_bytes(content)
        return
    if earlier is not None:
        _check_writable(target, earlier)
    partial = target.with_name(f".carom-{os.urandom(8).hex()}")
    descriptor = os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666 if earlier is None else 0o600)
    try:
        with open(descriptor, "wb") as file:
            if earlier is not None:
                _take_on_owner_and_mode(descriptor, earlier)
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def replace_file(path: str | os.PathLike[str], content: bytes) -> None:
    """A write that fails leaves an earlier file as it was."""
    try:
        _replace(Path(path).resolve(), content)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
