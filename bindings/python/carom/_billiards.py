"""A world's billiard table, racks and cue."""

from typing import Unpack

from carom._convert import check_keywords, field_names, fill, read, to_c
from carom._defs import strike_def
from carom._handle import Handle
from carom._native import defaults, fetch, lib
from carom._notices import MATERIAL_ON_A_TABLE, warn, warns_of_overlap
from carom.errors import NoRoomError, NotFoundError
from carom.fields import Game, Preset, TableFields, Target
from carom.records import Table, TableLayout

_CHANGES_WITH_SPEED = {"roll_friction": "roll_friction_rise", "cushion_restitution": "cushion_restitution_falloff"}


def table_layout(preset: Preset) -> TableLayout:
    """The measures of a preset, in metres and kilograms."""
    return read(TableLayout, fetch(lib.carom_get_table_layout, to_c("preset", "carom_table_preset", preset)))


class Billiards(Handle):
    def set_table(self, preset: Preset | None = None, **fields: Unpack[TableFields]) -> None:
        """Makes the plane a cloth seen from above, and the bounds and walls cushions. It adds no wall.

        What is left out comes from `preset`; with no preset, from the table that the world has, or else from "custom".
        A `roll_friction` or a `cushion_restitution` that is given without its rise or falloff holds at all speeds.
        """
        check_keywords(fields, field_names(Table))
        constant = {change: 0 for name, change in _CHANGES_WITH_SPEED.items() if name in fields}
        with self.lock:
            had_table = self.table is not None
            if preset is None and had_table:
                struct = self._fetch(lib.carom_get_table)
            else:
                name = "custom" if preset is None else preset
                struct = defaults("carom_table_def", to_c("preset", "carom_table_preset", name))
            self._call(lib.carom_set_table, fill(struct, {**constant, **fields}))
            settings = self._fetch(lib.carom_get_world)
        if not had_table and (settings.restitution, settings.friction) != (1, 0):
            warn(MATERIAL_ON_A_TABLE)

    def remove_table(self) -> None:
        self._call(lib.carom_set_table, None)

    @property
    def table(self) -> Table | None:
        try:
            return read(Table, self._fetch(lib.carom_get_table))
        except NotFoundError:
            return None

    @warns_of_overlap
    def add_rails(self) -> range:
        """Adds the cushions, jaws and pockets of the table's preset as walls, and returns their ids."""
        return range(self._answer(lib.carom_add_rails), self._call(lib.carom_next_wall_id))

    @warns_of_overlap
    def rack(self, game: Game = "auto", *, seed: int = 0, gap: float | None = None) -> range:
        """Adds the named balls of a game, and returns their ids, that of "cue" first. "auto" is the table's own game.

        Neighbours lie up to `gap` radii apart. `seed` draws the gaps and the places that the rules leave free.
        """
        struct = fill(defaults("carom_rack_def"), {"game": game, "seed": seed} | ({} if gap is None else {"gap": gap}))
        return range(self._answer(lib.carom_rack, struct), self._call(lib.carom_next_ball_id))

    def strike(
        self, speed: float, aim: float, *, elevation: float = 0, side: float = 0, top: float = 0, ball: Target = "cue"
    ) -> None:
        """Strikes a ball with the cue, which moves at `speed` towards `aim`, anticlockwise from +x.

        `elevation` is the angle of the butt. The tip touches `side` radii to the right of the centre and `top` above.
        """
        struct = strike_def({"speed": speed, "aim": aim, "elevation": elevation, "side": side, "top": top})
        self._call(lib.carom_strike_ball, self.ball_id(ball), struct)

    def least_elevation(self, aim: float, *, side: float = 0, top: float = 0, ball: Target = "cue") -> float | None:
        """The least elevation at which a real cue clears the rails and the other balls; None if no elevation does."""
        struct = strike_def({"speed": 1, "aim": aim, "side": side, "top": top})
        try:
            return float(self._fetch(lib.carom_least_elevation, self.ball_id(ball), struct).value)
        except NoRoomError:
            return None
