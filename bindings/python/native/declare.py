"""Turns C headers into the tables from which the package makes its ctypes structs and prototypes.

usage: declare.py OUT.py HEADER...

It reads the plain style of carom's own headers, not C at large. A test holds the result against the compiler.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from pprint import pformat


def split_declaration(declaration: str) -> tuple[str, str]:
    """'const double *radii' gives ('double*', 'radii'), and 'double ends[2]' gives ('double[2]', 'ends')."""
    match = re.fullmatch(r"\s*(\w+)([\s*]+)(\w+)(\[\d+\])?\s*", re.sub(r"\bconst\b", "", declaration))
    if not match:
        sys.exit(f"declare.py: cannot read the declaration '{declaration.strip()}'")
    base, stars, name, length = match.groups("")
    return base + "*" * stars.count("*") + length, name


def members(body: str) -> Iterator[tuple[str, str]]:
    for statement in body.split(";")[:-1]:
        first, *others = statement.split(",")
        base = re.split(r"[*\[]", split_declaration(first)[0])[0]
        for declaration in [first, *(f"{base} {other}" for other in others)]:
            kind, name = split_declaration(declaration)
            yield name, kind


def enumerators(body: str) -> Iterator[tuple[str, str]]:
    """Each name, with its value as an expression."""
    following = "0"
    for item in filter(str.strip, body.split(",")):
        name, _, value = (part.strip() for part in item.partition("="))
        yield name, value or following
        following = f"{name} + 1"


def declare(source: str) -> str:
    source = re.sub(r"/\*.*?\*/|\\\n", " ", source, flags=re.DOTALL)
    lengths = dict(re.findall(r"^#define (CAROM_\w+) +(\d+) *$", source, re.MULTILINE))
    source = re.sub(r"\[(CAROM_\w+)\]", lambda found: f"[{lengths[found[1]]}]", source)
    enums = re.findall(r"\benum (\w*) ?\{(.*?)\}", source, re.DOTALL)
    structs = re.findall(r"\btypedef struct (\w+) \{(.*?)\}", source, re.DOTALL)
    macros = re.findall(r"^#define (CAROM_\w+) +([(\d\"].*)", source, re.MULTILINE)
    functions = {}
    for head, parameters in re.findall(r"^CAROM_API ([^(]+)\((.*?)\);", source, re.MULTILINE | re.DOTALL):
        result, name = split_declaration(head)
        functions[name] = (result, [split_declaration(one)[0] for one in parameters.split(",") if one != "void"])

    constants = [pair for _, body in enums for pair in enumerators(body)]
    constants += [(name, re.sub(r"\b(0x[0-9a-f]+)U\b", r"\1", " ".join(value.split()))) for name, value in macros]
    tables = {
        "ALIASES": {name: kind for kind, name in re.findall(r"^typedef (\w+) (\w+);", source, re.MULTILINE)},
        "ENUMS": {name: list(dict(enumerators(body))) for name, body in enums if name},
        "STRUCTS": {name: dict(members(body)) for name, body in structs},
        "FUNCTIONS": functions,
    }
    constants += [(name, pformat(table, width=120, sort_dicts=False)) for name, table in tables.items()]
    return '"""Generated from the C headers."""\n\n' + "".join(f"{name} = {value}\n" for name, value in constants)


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(declare("\n".join(Path(header).read_text("utf-8") for header in sys.argv[2:])))
