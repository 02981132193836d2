"""Potting balls, as a Gymnasium environment. Importing this module registers "carom/Pot-v0"."""

import math
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carom._billiards import table_layout
from carom._convert import as_integer, as_number, check_choice, check_keywords
from carom.batches import play_batch
from carom.errors import CaromError, InvalidError
from carom.fields import Preset
from carom.sweeps import thread_count
from carom.world import World

try:
    import gymnasium
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError:
    raise ImportError("carom.gym needs Gymnasium 1.1 or later: pip install 'carom[gym]'") from None

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]

MOST_BALLS = 21
_ACTION_SIZE = 4
_TIP_SHARE = 0.999  # of the offset at which the cue miscues, so that rounding never makes it one
_SCATTER_GAP = 0.1  # radii that a new position leaves round each ball


class PotVectorEnv(VectorEnv):
    """Tables on which a cue ball and `balls` others are scattered. One batch plays a shot on each.

    An observation has a row for each ball, the cue ball's first: x and y as shares of the table's length, and 1 if it
    is on the table; or else zeros. An action is four numbers from -1 to 1: the aim in half turns from +x, the speed
    from 0 to `max_speed`, and the side and the top as shares of the most that the cue allows.

    The reward is the number of balls potted, or -1 if the cue ball drops or any ball leaves the table. That ends the
    episode, as clearing the table does. It is truncated after `max_shots`. The next step then resets that table.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        balls: int = 1,
        preset: Preset = "pool-7ft",
        max_shots: int = 10,
        max_speed: float = 4,
        threads: int | None = None,
    ) -> None:
        for name, value in {"num_envs": num_envs, "balls": balls, "max_shots": max_shots}.items():
            if as_integer(name, value) < 1:
                raise InvalidError(f"{name} must be at least 1, not {value}")
        if balls > MOST_BALLS:
            raise InvalidError(f"balls must be at most {MOST_BALLS}, not {balls}")
        if not 0 < as_number("max_speed", max_speed) < math.inf:
            raise InvalidError(f"max_speed must be positive and finite, not {max_speed}")
        check_choice("preset", preset, ("pool-7ft", "pool-9ft", "snooker"))
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs, self.max_shots, self.max_speed = num_envs, max_shots, max_speed
        self.layout = table_layout(preset)
        self._threads = thread_count(None, threads)

        self._world = World()
        self._world.set_table(preset)
        self._world.add_rails()
        for ball in range(balls + 1):
            place = (self.layout.play_area[0] / 2, 3 * (ball + 1) * self.layout.ball_radius)
            self._world.add_ball(name=str(ball or "cue"), position=place)
        table = self._world.table
        assert table is not None
        self._tip_limit = _TIP_SHARE * table.max_tip_offset

        # A ball may come to rest in the jaws of a pocket, beyond the line of the cushions.
        margin = 2 * self.layout.cushion_width / self.layout.play_area[1]
        low, high = (
            np.tile(np.array(row, np.float32), (balls + 1, 1))
            for row in ([-margin, -margin, 0], [1 + margin, 1 + margin, 1])
        )
        self.single_observation_space = gymnasium.spaces.Box(low, high)
        self.single_action_space = gymnasium.spaces.Box(-1, 1, (_ACTION_SIZE,))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

        self._positions = np.zeros((num_envs, balls + 1, 2))
        self._on_table = np.zeros((num_envs, balls + 1), bool)
        self._shots = np.zeros(num_envs, int)
        self._has_ended: Flags | None = None

    def _scatter(self, tables: NDArray[np.intp]) -> None:
        """Each ball is drawn evenly, and again for as long as it lies on an earlier one."""
        radius = self.layout.ball_radius
        edge = (1 + _SCATTER_GAP) * radius
        for ball in range(self._positions.shape[1]):
            left = tables
            while len(left):
                places = self.np_random.uniform(edge, np.subtract(self.layout.play_area, edge), (len(left), 2))
                self._positions[left, ball] = places
                distances = np.linalg.norm(self._positions[left, :ball] - places[:, np.newaxis], axis=2)
                left = left[(distances < edge + radius).any(axis=1)]
        self._on_table[tables], self._shots[tables] = True, 0

    def _observe(self) -> Floats:
        present = self._on_table[..., np.newaxis]
        places = present * self._positions / self.layout.play_area[1]
        rows: Floats = np.concatenate([places, present], axis=2).astype(np.float32)
        return rows

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        check_keywords(options or {}, ())
        super().reset(seed=seed)
        self._scatter(np.arange(self.num_envs))
        self._has_ended = np.zeros(self.num_envs, bool)
        return self._observe(), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, NDArray[np.float64], Flags, Flags, Info]:
        """Actions outside the space are clipped to it."""
        if self._has_ended is None:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        given = np.asarray(actions, np.float64)
        if given.shape != (self.num_envs, _ACTION_SIZE):
            raise InvalidError(f"actions must have the shape {(self.num_envs, _ACTION_SIZE)}, not {given.shape}")
        if np.isnan(given).any():
            raise InvalidError("actions must not hold NaN")
        playing = np.flatnonzero(~self._has_ended)
        aim, speed, side, top = given[playing].clip(-1, 1).T
        reach = self._tip_limit / np.maximum(1, np.hypot(side, top))
        batch = play_batch(
            self._world,
            self.max_speed * (speed + 1) / 2,
            np.pi * aim,
            side=side * reach,
            top=top * reach,
            positions=self._positions[playing],
            on_table=self._on_table[playing],
            threads=self._threads,
        )
        for shot, message in batch.errors.items():
            raise CaromError(f"table {playing[shot]}: {message}")
        self._positions[playing], self._on_table[playing] = batch.positions, batch.on_table
        self._shots[playing] += 1
        self._scatter(np.flatnonzero(self._has_ended))

        rewards, terminated = np.zeros(self.num_envs), np.zeros(self.num_envs, bool)
        is_foul = ~batch.on_table[:, 0] | (batch.off_table > 0)
        rewards[playing] = np.where(is_foul, -1.0, batch.pocketed)
        terminated[playing] = is_foul | ~batch.on_table[:, 1:].any(axis=1)
        truncated = ~terminated & (self._shots >= self.max_shots)
        self._has_ended = terminated | truncated
        return self._observe(), rewards, terminated, truncated, {}


class PotEnv(gymnasium.Env):
    """One table of `PotVectorEnv`, for a library that wants a plain environment."""

    def __init__(
        self, *, balls: int = 1, preset: Preset = "pool-7ft", max_shots: int = 10, max_speed: float = 4
    ) -> None:
        self._tables = PotVectorEnv(balls=balls, preset=preset, max_shots=max_shots, max_speed=max_speed, threads=1)
        self.layout = self._tables.layout
        self.observation_space = self._tables.single_observation_space
        self.action_space = self._tables.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self._tables.np_random = self.np_random
        observations, info = self._tables.reset(options=options)
        return observations[0], info

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, info = self._tables.step(np.asarray(action)[np.newaxis])
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info


gymnasium.register("carom/Pot-v0", entry_point="carom.gym:PotEnv", vector_entry_point="carom.gym:PotVectorEnv")
