"""Gymnasium environments: gomoku against a level of the server. Needs `queenstone[gym]`.

Importing this registers `Queenstone/Gomoku-v0` for `gymnasium.make` and `gymnasium.make_vec`.

An action is `y * size + x`, with (0, 0) at a1. An observation is three planes of 0 and 1, indexed
[plane, y, x]: the agent's stones, the opponent's, and all ones if the agent is black. The reward is
1 for a win, -1 for a loss or an illegal action, and otherwise 0.
"""

import functools
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium
except ImportError as error:
    raise ImportError("queenstone.gym needs Gymnasium: pip install 'queenstone[gym]'") from error

from gymnasium import spaces
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._flow import Flow
from .blocking import Client, Game
from .gomoku import Color, GameState, Rule
from .points import PASS, point_name

Array = NDArray[Any]
Side = Color | Literal["random"]
_Verdict = tuple[float, bool, bool]  # reward, ended, illegal

_NO_NEWS: _Verdict = (0.0, False, False)
_SEEDS = 2**31


@functools.cache
def _actions(size: int) -> dict[str, int]:
    return {point_name(x, y): y * size + x for y in range(size) for x in range(size)}


class _Table:
    """One game, kept as arrays. Its steps are flows, so that many can share a round trip."""

    def __init__(self, game: Game, color: Side) -> None:
        size = game.state.width
        self.game = game
        self.planes = np.zeros((3, size, size), np.int8)
        self.mask = np.ones(size * size, np.int8)
        self._color = color
        self._actions = _actions(size)
        self._drawn = 0  # how many moves the arrays show
        self._forbidden: list[int] = []

    def restart(self, dice: np.random.Generator) -> Flow[_Verdict]:
        seed, toss = int(dice.integers(_SEEDS)), ("black", "white")[dice.integers(2)]
        color = toss if self._color == "random" else self._color
        state = yield from self.game._restart({"seed": seed, "color": color})
        self.planes[:2], self.planes[2] = 0, state.you == "black"
        self.mask[:] = 1
        self._drawn = 0
        self._draw(state)
        return _NO_NEWS

    def step(self, action: int) -> Flow[_Verdict]:
        size = self.planes.shape[-1]
        if self.mask[action]:
            move = point_name(action % size, action // size)
        elif self.mask.any() or self.game.state.over:
            return -1.0, True, True
        else:
            move = PASS  # every empty point is forbidden
        state = yield from self.game._move(move, {})
        self._draw(state)
        reward = 0.0 if state.winner is None else 1.0 if state.winner == state.you else -1.0
        return reward, state.over, False

    def _draw(self, state: GameState) -> None:
        for action in self._forbidden:
            self.mask[action] = 1
        for index in range(self._drawn, len(state.moves)):
            if (move := state.moves[index]) != PASS:
                action = self._actions[move]
                self.planes[int(state.color_of_move(index) != state.you)].flat[action] = 1
                self.mask[action] = 0
        self._drawn = len(state.moves)
        forbidden = state.forbidden if state.you == "black" else []
        self._forbidden = [self._actions[point] for point in forbidden]
        for action in self._forbidden:
            self.mask[action] = 0


class _Hall:
    """Tables on a connection of their own."""

    def __init__(
        self, count: int, level: int, color: Side, rule: Rule, size: int, connection: dict[str, Any]
    ) -> None:
        self._client = Client(**connection)
        self.tables: list[_Table] = []
        try:
            for _ in range(count):
                game = self._client.new_game(level=level, color=color, rule=rule, size=size)
                self.tables.append(_Table(game, color))
        except BaseException:
            self.close()
            raise
        self.observation_space = spaces.Box(0, 1, (3, size, size), np.int8)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(size * size)

    def play(self, flows: Sequence[Flow[_Verdict]]) -> list[_Verdict]:
        return self._client._link.run_all(flows)

    def close(self) -> None:
        tables, self.tables = self.tables, []
        with self._client as client:
            if tables and client.connected:
                client._link.run_all(table.game._close() for table in tables)


class GomokuEnv(gymnasium.Env[Array, Any]):
    """One game. `connection` is `host`, `port` and whatever else Client takes."""

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012 - Gymnasium's own form

    def __init__(
        self,
        level: int = 1,
        color: Side = "black",
        rule: Rule = "freestyle",
        size: int = 15,
        render_mode: str | None = None,
        **connection: Any,
    ) -> None:
        self._hall = _Hall(1, level, color, rule, size, connection)
        self._table = self._hall.tables[0]
        self.observation_space = self._hall.observation_space
        self.action_space = self._hall.action_space
        self.render_mode = render_mode

    @property
    def state(self) -> GameState:
        return self._table.game.state

    def action_masks(self) -> Array:
        """True for each legal action, under the name that maskable learners look for."""
        return self._table.mask.astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._hall.play([self._table.restart(self.np_random)])
        return self._table.planes.copy(), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self._table.mask):
            raise ValueError(f"action {action!r} is not in {self.action_space}")
        [(reward, ended, illegal)] = self._hall.play([self._table.step(int(action))])
        return self._table.planes.copy(), reward, ended, False, self._info(illegal)

    def render(self) -> Any:
        return str(self.state) if self.render_mode == "ansi" else None

    def close(self) -> None:
        self._hall.close()

    def _info(self, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self._table.mask.copy(), "illegal": illegal}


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
        **connection: Any,
    ) -> None:
        self._hall = _Hall(num_envs, level, color, rule, size, connection)
        self._dice = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ended = np.zeros(num_envs, bool)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.single_observation_space = self._hall.observation_space
        self.single_action_space = self._hall.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def action_masks(self) -> Array:
        return np.array([table.mask for table in self._hall.tables], bool)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """With one seed, game i is that of a GomokuEnv reset with `seed + i`."""
        if seed is not None:
            seeds = range(seed, seed + self.num_envs) if isinstance(seed, int) else seed
            self._dice = [
                dice if own is None else seeding.np_random(own)[0]
                for dice, own in zip(self._dice, seeds, strict=True)
            ]
        self._hall.play(list(map(_Table.restart, self._hall.tables, self._dice)))
        self._ended = np.zeros(self.num_envs, bool)
        return self._observations(), self._infos(np.zeros(self.num_envs, bool))

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        chosen = np.asarray(actions)
        if not self.action_space.contains(chosen):
            raise ValueError(f"the actions are not in {self.action_space}")
        turns = zip(self._hall.tables, self._dice, self._ended, chosen.tolist(), strict=True)
        verdicts = self._hall.play(
            [
                table.restart(dice) if ended else table.step(action)
                for table, dice, ended, action in turns
            ]
        )
        rewards, self._ended, illegal = map(np.array, zip(*verdicts, strict=True))
        truncated = np.zeros(self.num_envs, bool)
        return self._observations(), rewards, self._ended.copy(), truncated, self._infos(illegal)

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        return tuple(str(table.game) for table in self._hall.tables)

    def close_extras(self, **_: Any) -> None:
        self._hall.close()

    def _observations(self) -> Array:
        return np.array([table.planes for table in self._hall.tables])

    def _infos(self, illegal: Array) -> dict[str, Any]:
        infos = {
            "action_mask": np.array([table.mask for table in self._hall.tables]),
            "illegal": illegal,
        }
        # Gymnasium pairs each key with one that says which games have it.
        return infos | {f"_{key}": np.ones(self.num_envs, bool) for key in infos}


gymnasium.register(
    "Queenstone/Gomoku-v0",
    entry_point=f"{__name__}:GomokuEnv",
    vector_entry_point=f"{__name__}:GomokuVectorEnv",
)
