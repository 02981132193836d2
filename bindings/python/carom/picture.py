"""A drawing of a world."""

import os
import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from carom._files import replace_file
from carom.errors import InvalidError


@dataclass(frozen=True)
class Picture:
    """A notebook shows it."""

    svg: str = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes an .svg file."""
        if Path(path).suffix.lower() != ".svg":
            raise InvalidError(f"{os.fspath(path)}: a picture is saved as .svg")
        replace_file(path, self.svg.encode())

    def _repr_svg_(self) -> str:
        # The pictures of a notebook may share one page, and with it the ids of their gradients and clips.
        own = f"c{zlib.crc32(self.svg.encode()):x}-"
        return re.sub(r"<[^<>]*>", lambda tag: re.sub(r' id="|url\(#', rf"\g<0>{own}", tag[0]), self.svg)
