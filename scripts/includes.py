"""Checks that includes point down the table of folders in docs/architecture.md.

usage: includes.py FILE...
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# It has a JSON parser of its own, which it puts behind the loader's seam.
EXCEPTIONS = {("bindings/js", "src/scene")}


def read_rows() -> dict[str, int]:
    """Each folder's row, from the top."""
    cells = re.findall(r"^\| (`[^|]*) \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    return {folder: row for row, cell in enumerate(cells) for folder in re.findall(r"`([\w/]+)`", cell)}


def is_core(folder: str) -> bool:
    return folder.startswith("src/") and folder != "src/scene"


def faults(path: str, rows: dict[str, int]) -> Iterator[str]:
    home = next((folder for folder in rows if path.startswith(f"{folder}/")), None)
    if home is None:
        yield "its folder is not in docs/architecture.md"
        return
    for name in re.findall(r'^#include "(\w+)/', (ROOT / path).read_text(), re.MULTILINE):
        other = next((folder for folder in (f"src/{name}", f"apps/{name}") if folder in rows), home)
        if other == home or (home, other) in EXCEPTIONS:
            continue
        if rows[other] <= rows[home]:
            yield f"it includes from {other}, which is not below {home}"
        elif other.startswith("src/") and not is_core(home):
            yield f"it includes from {other}, and may use only the public headers"


if __name__ == "__main__":
    table = read_rows()
    paths = [path for path in sys.argv[1:] if not path.startswith(("include/", "tests/"))]
    sys.exit("\n".join(f"{path}: {fault}" for path in paths for fault in faults(path, table)) or 0)
