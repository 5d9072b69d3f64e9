"""Gymnasium environments: gomoku against a level or a function. Needs `queenstone[gym]`.

Importing this registers `Queenstone/Gomoku-v0` for `gymnasium.make` and `gymnasium.make_vec`.

An action is `y * size + x`, with (0, 0) at a1. An observation is three planes of 0 and 1, indexed
[plane, y, x]: the agent's stones, the opponent's, and all ones if the agent is black. The reward is
1 for a win, -1 for a loss or an illegal action, and otherwise 0.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

try:
    import gymnasium
except ImportError as error:
    raise ImportError("queenstone.gym needs Gymnasium: pip install 'queenstone[gym]'") from error

from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._flow import Flow
from ._gym_tables import (
    POSITION_FIELDS,
    Array,
    LevelTable,
    Opening,
    Policy,
    PolicyTable,
    Side,
    Table,
    Verdict,
)
from .blocking import Client
from .errors import BadArgument
from .gomoku import Rule


class _Hall:
    """Tables on a connection of their own."""

    def __init__(
        self,
        count: int,
        opponent: int | Policy,
        color: Side,
        rule: Rule,
        size: int,
        connection: dict[str, Any],
    ) -> None:
        self._client = client = Client(**connection)
        self.tables: list[Table] = []
        try:
            for _ in range(count):
                self.tables.append(
                    PolicyTable(client, opponent, color, rule, size)
                    if callable(opponent)
                    else LevelTable(client, opponent, color, rule, size)
                )
        except BaseException:
            self.close()
            raise
        self.observation_space = spaces.Box(0, 1, (3, size, size), np.int8)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(size * size)

    def play(self, flows: Iterable[Flow[Verdict]]) -> list[Verdict]:
        return self._client._link.run_all(flows)

    def close(self) -> None:
        tables, self.tables = self.tables, []
        with self._client as client:
            if tables and client.connected:
                client._link.run_all(table.close() for table in tables)


def _opening_in(options: Mapping[str, Any] | None, usual: Opening) -> Opening:
    """What `reset` was asked to start from."""
    options = options or {}
    if unknown := options.keys() - {*POSITION_FIELDS, "opening", "reset_mask"}:
        known = ", ".join(POSITION_FIELDS)
        warnings.warn(f"reset ignores {sorted(unknown)}; it takes opening, {known}", stacklevel=3)
    position = {name: options[name] for name in POSITION_FIELDS if name in options}
    if position and "opening" in options:
        raise BadArgument(f"give reset either opening or {', '.join(position)}")
    opening: Opening = position or options.get("opening", usual)
    return opening


class GomokuEnv(gymnasium.Env[Array, Any]):
    """One game, against `level` or else `opponent`.

    `opponent(observation, action_mask)` sees the game from its own side, and returns an action.
    `opening` is where each episode starts: moves, a position, "swap2" for three stones that the AI
    finds even, or a function from the environment's generator to one of those. `connection` is
    `host`, `port` and whatever else Client takes.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012 - Gymnasium's own form

    def __init__(
        self,
        level: int = 1,
        color: Side = "black",
        rule: Rule = "freestyle",
        size: int = 15,
        render_mode: str | None = None,
        *,
        opponent: Policy | None = None,
        opening: Opening = None,
        **connection: Any,
    ) -> None:
        self._hall = _Hall(1, opponent or level, color, rule, size, connection)
        self._opening = opening
        self._table = self._hall.tables[0]
        self.observation_space = self._hall.observation_space
        self.action_space = self._hall.action_space
        self.render_mode = render_mode

    @property
    def state(self) -> Any:
        """A GameState against a level, and a State against a function."""
        return self._table.state

    def action_masks(self) -> Array:
        """True for each legal action, under the name that maskable learners look for."""
        return self._table.view.mask.astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """`options` may give this episode an `opening`, or a position's fields such as `moves`."""
        super().reset(seed=None if seed is None else int(seed))
        self._hall.play([self._table.restart(self.np_random, _opening_in(options, self._opening))])
        return self._table.view.planes.copy(), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self._table.view.mask):
            raise BadArgument(f"action {action!r} is not in {self.action_space}")
        [(reward, ended, illegal)] = self._hall.play([self._table.step(int(action))])
        return self._table.view.planes.copy(), reward, ended, False, self._info(illegal)

    def render(self) -> Any:
        return str(self.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._hall.close()

    def _info(self, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._table.view.mask.copy(), "illegal": illegal}


class GomokuVectorEnv(VectorEnv[Array, Any, Array]):
    """Many games, stepped in one round trip. One that has ended is reset by the next step."""

    metadata = GomokuEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 64,
        level: int = 1,
        color: Side = "black",
        rule: Rule = "freestyle",
        size: int = 15,
        render_mode: str | None = None,
        *,
        opponent: Policy | None = None,
        opening: Opening = None,
        max_episode_steps: int | None = None,
        **connection: Any,
    ) -> None:
        self._hall = _Hall(num_envs, opponent or level, color, rule, size, connection)
        self._opening = opening
        self._most_steps = max_episode_steps if (max_episode_steps or 0) > 0 else None
        self._dice = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ended = np.zeros(num_envs, bool)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._hall.observation_space
        self.single_action_space = self._hall.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def action_masks(self) -> Array:
        return np.array([table.view.mask for table in self._hall.tables], bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """With one seed, game i is that of a GomokuEnv reset with `seed + i`.

        `options` are those of a GomokuEnv, and `reset_mask`, which is true for the games to reset.
        """
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise BadArgument(f"reset_mask must be {self.num_envs} booleans")
        seeds = self._seeds(seed)
        opening = _opening_in(options, self._opening)
        games = np.flatnonzero(chosen).tolist()
        for game in games:
            if (own := seeds[game]) is not None:
                self._dice[game] = seeding.np_random(int(own))[0]
        self._hall.play(self._hall.tables[i].restart(self._dice[i], opening) for i in games)
        self._ended[chosen] = False
        return self._observations(), self._infos(np.zeros(self.num_envs, bool))

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        chosen = np.asarray(actions)
        if not self.action_space.contains(chosen):
            raise BadArgument(f"the actions are not in {self.action_space}")
        turns = zip(self._hall.tables, self._dice, self._ended, chosen.tolist(), strict=True)
        verdicts = self._hall.play(
            [
                table.restart(dice, self._opening) if ended else table.step(action)
                for table, dice, ended, action in turns
            ]
        )
        rewards, terminated, illegal = map(np.array, zip(*verdicts, strict=True))
        steps = np.array([table.steps for table in self._hall.tables])
        truncated = steps >= (self._most_steps or np.inf)
        self._ended = terminated | truncated
        return self._observations(), rewards, terminated, truncated, self._infos(illegal)

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        return tuple(str(table.state) for table in self._hall.tables)

    def close_extras(self, **_: Any) -> None:
        self._hall.close()

    def _seeds(self, seed: Any) -> Sequence[SupportsIndex | None]:
        if seed is None:
            return [None] * self.num_envs
        seeds = range(seed, int(seed) + self.num_envs) if np.ndim(seed) == 0 else list(seed)
        if len(seeds) != self.num_envs:
            raise BadArgument(f"give one seed or {self.num_envs}, not {len(seeds)}")
        return seeds

    def _observations(self) -> Array:
        return np.array([table.view.planes for table in self._hall.tables])

    def _infos(self, illegal: Array) -> dict[str, Any]:
        infos = {
            "action_mask": np.array([table.view.mask for table in self._hall.tables]),
            "illegal": illegal,
        }
        # Gymnasium pairs each key with one that says which games have it.
        return infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}


gymnasium.register(
    "Queenstone/Gomoku-v0",
    entry_point=f"{__name__}:GomokuEnv",
    vector_entry_point=f"{__name__}:GomokuVectorEnv",
)
