"""A world's ropes and rods."""

from collections.abc import Mapping
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from carom._convert import check_keywords, field_names, fill, read
from carom._defs import field_mask
from carom._handle import Handle
from carom._native import Struct, c, defaults, lib, pointer_to
from carom.errors import InvalidError
from carom.fields import Target, TetherFields
from carom.records import Tether


def tether_def(values: Mapping[str, Any]) -> Struct:
    """Its balls are given by their ids."""
    check_keywords(values, field_names(Tether))
    given = {name: value for name, value in values.items() if value is not None or name not in ("anchor", "other")}
    return fill(defaults("carom_tether_def"), given)


def check_ends(values: Mapping[str, Any]) -> None:
    if (values.get("anchor") is None) == (values.get("other") is None):
        raise InvalidError("a tether needs either an anchor or an other ball")


def tether_change(values: Mapping[str, Any]) -> tuple[Struct, int]:
    """The def and the bits of its fields that count."""
    check_keywords(values, field_names(Tether))
    fields = field_mask("tether", values)
    return fill(defaults("carom_tether_def"), values), fields


def read_tether(struct: Struct) -> Tether:
    return read(Tether, struct) if struct.other == c.CAROM_NO_ID else read(Tether, struct, anchor=None)


class Tethers(Handle):
    @property
    def tether_count(self) -> int:
        return int(self._call(lib.carom_tether_count))

    @property
    def next_tether_id(self) -> int:
        return int(self._call(lib.carom_next_tether_id))

    @property
    def tether_ids(self) -> NDArray[np.int64]:
        """In rising order."""
        with self.lock:
            ids = np.empty(self.tether_count, np.int64)
            self._answer(lib.carom_list_tethers, pointer_to(ids, "carom_tether_id"), len(ids))
        return ids

    def tether_id(self, tether: Target) -> int:
        """The id of the tether with this name. An id is returned as it is."""
        return self._find("tether", lib.carom_find_tether, tether)

    def add_tether(self, ball: Target, other: Target | None = None, **fields: Unpack[TetherFields]) -> int:
        """Ties a ball to an `anchor` or to another ball, with a rope or a `rigid` rod, and returns the tether's id.

        Its `length` is by default the present distance. Ends that do not fit it are drawn into place.
        """
        with self.lock:
            values: dict[str, Any] = {
                "ball": self.ball_id(ball),
                "other": None if other is None else self.ball_id(other),
                **fields,
            }
            struct = tether_def(values)
            check_ends(values)
            return self._answer(lib.carom_add_tether, struct)

    def tether(self, tether: Target) -> Tether:
        """The tether as it is now. `add_tether(**vars(tether))` adds one like it."""
        with self.lock:
            return read_tether(self._fetch(lib.carom_get_tether, self.tether_id(tether)))

    def set_tether(self, tether: Target, **fields: Unpack[TetherFields]) -> None:
        """Changes the fields given. Its balls cannot be changed."""
        self._call(lib.carom_set_tether, self.tether_id(tether), *tether_change(fields))

    def remove_tether(self, tether: Target) -> None:
        """Cuts it. A tether also goes when either of its balls does."""
        self._call(lib.carom_remove_tether, self.tether_id(tether))
