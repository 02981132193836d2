"""Checks that includes point down the table of folders in docs/architecture.md, and that the files of the games, the
viewer and the drawing form no circle of includes or calls.

usage: includes.py FILE...
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

# It has a JSON parser of its own, which it puts behind the loader's seam.
EXCEPTIONS = {("bindings/js", "src/scene")}

# The form in which the scene library hands a table's rules to the game.
SHARED_HEADERS = {"src/scene/rules/program.h"}

WITHOUT_CIRCLES = ("games", "apps/draw", "apps/viewer")

COMMENT_OR_STRING = re.compile(r"""/\*.*?\*/|//[^\n]*|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*\"""", re.DOTALL)
FUNCTION = re.compile(r"^(static )?\w[^\n(=;]*?\b(\w+)\([^;{]*\)\n\{", re.MULTILINE)
CALL = re.compile(r"(?<![\w.])(?<!->)(\w+)\(")


def read_rows() -> dict[str, int]:
    """Each folder's row, from the top."""
    cells = re.findall(r"^\| (`[^|]*) \|", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE)
    return {folder: row for row, cell in enumerate(cells) for folder in re.findall(r"`([\w/]+)`", cell)}


def is_core(folder: str) -> bool:
    return folder.startswith("src/") and folder != "src/scene"


def folder_of(path: str, rows: dict[str, int]) -> str | None:
    return next((folder for folder in rows if path.startswith(f"{folder}/")), None)


def included_files(path: str) -> Iterator[str]:
    """The project's files that this one includes, as paths from the root."""
    for name in re.findall(r'^#\s*include ["<]([^">]+)', (ROOT / path).read_text(), re.MULTILINE):
        places = (folder / name for folder in ((ROOT / path).parent, ROOT / "apps", ROOT / "src", ROOT))
        if found := next((place for place in places if place.is_file()), None):
            yield found.resolve().relative_to(ROOT).as_posix()


def layer_faults(path: str, rows: dict[str, int]) -> Iterator[str]:
    home = folder_of(path, rows)
    if home is None:
        yield "its folder is not in docs/architecture.md"
        return
    for included in included_files(path):
        other = folder_of(included, rows) or home
        if other == home or (home, other) in EXCEPTIONS or included in SHARED_HEADERS:
            continue
        if rows[other] <= rows[home]:
            yield f"it includes from {other}, which is not below {home}"
        elif other.startswith("src/") and not is_core(home):
            yield f"it includes from {other}, and may use only the public headers"


def module_of(path: str) -> str:
    """A source and its header count as one."""
    return path.removesuffix(".c").removesuffix(".h")


def dependencies(paths: list[str]) -> dict[str, set[str]]:
    """For each module, the others that it includes or calls. A call through a pointer is not a dependency."""
    code = {path: COMMENT_OR_STRING.sub("", (ROOT / path).read_text()) for path in paths}
    sources = {path: FUNCTION.findall(code[path]) for path in paths if path.endswith(".c")}
    homes = {name: path for path, functions in sources.items() for static, name in functions if not static}
    needs: dict[str, set[str]] = {module_of(path): set() for path in paths}
    for path in paths:
        used = set(included_files(path))
        if path in sources:
            called = set(CALL.findall(code[path])) - {name for _, name in sources[path]}
            used |= {homes[name] for name in called & homes.keys()}
        needs[module_of(path)] |= set(map(module_of, used)) - {module_of(path)}
    return needs


def circle_faults() -> Iterator[str]:
    files = (file for folder in WITHOUT_CIRCLES for file in sorted((ROOT / folder).rglob("*.[ch]")))
    try:
        TopologicalSorter(dependencies([file.relative_to(ROOT).as_posix() for file in files])).prepare()
    except CycleError as error:
        yield "these include or call one another in a circle: " + " -> ".join(reversed(error.args[1]))


if __name__ == "__main__":
    table = read_rows()
    given = [path for path in sys.argv[1:] if not path.startswith(("include/", "tests/"))]
    faults = [f"{path}: {fault}" for path in given for fault in layer_faults(path, table)]
    sys.exit("\n".join([*faults, *circle_faults()]) or 0)
