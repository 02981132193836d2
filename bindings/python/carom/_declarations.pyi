# The build generates this module from the C headers: these tables, and every CAROM_* constant.

from typing import Any

ALIASES: dict[str, str]
ENUMS: dict[str, list[str]]
STRUCTS: dict[str, dict[str, str]]
FUNCTIONS: dict[str, tuple[str, list[str]]]

def __getattr__(name: str) -> Any: ...
