"""One game of a Gymnasium environment, kept as arrays. Needs NumPy.

A table's steps are flows, so that many tables can share a round trip.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ._flow import Flow, Request
from ._job_ops import position_fields
from ._model import Json
from .blocking import Client, Game
from .errors import BadArgument
from .gomoku import Color, Rule, State, other
from .points import PASS, point_name

Array = NDArray[Any]
Side = Color | Literal["random"]
Start = State | Mapping[str, Any] | str | Sequence[str] | None
Opening = Start | Callable[[np.random.Generator], Start]
Policy = Callable[[Array, Array], SupportsIndex]
Verdict = tuple[float, bool, bool]  # reward, ended, illegal

NO_NEWS: Verdict = (0.0, False, False)
POSITION_FIELDS = ("moves", "black", "white", "first")
_SEEDS = 2**31


@functools.cache
def _actions(size: int) -> dict[str, int]:
    return {point_name(x, y): y * size + x for y in range(size) for x in range(size)}


class View:
    """A game as one side sees it."""

    def __init__(self, state: State, color: Color) -> None:
        self.color = color
        self.planes = np.zeros((3, state.width, state.width), np.int8)
        self.planes[2] = color == "black"
        self.mask = np.ones(state.width**2, np.int8)
        self._actions = _actions(state.width)
        self._drawn = 0  # how many moves the arrays show
        self._forbidden: list[int] = []
        for point in state.black:
            self._put(point, "black")
        for point in state.white:
            self._put(point, "white")
        self.catch_up(state)

    def catch_up(self, state: State) -> None:
        for action in self._forbidden:
            self.mask[action] = 1
        for index in range(self._drawn, len(state.moves)):
            if (move := state.moves[index]) != PASS:
                self._put(move, state.color_of_move(index))
        self._drawn = len(state.moves)
        forbidden = state.forbidden if self.color == "black" else []
        self._forbidden = [self._actions[point] for point in forbidden]
        for action in self._forbidden:
            self.mask[action] = 0

    def move_for(self, action: int) -> str | None:
        """None if the action is illegal. Where every empty point is forbidden, any is a pass."""
        size = self.planes.shape[-1]
        if 0 <= action < len(self.mask) and self.mask[action]:
            return point_name(action % size, action // size)
        return None if self.mask.any() else PASS

    def _put(self, point: str, color: Color) -> None:
        action = self._actions[point]
        self.planes[int(color != self.color)].flat[action] = 1
        self.mask[action] = 0


class Table(ABC):
    state: State
    view: View

    def __init__(self, color: Side, rule: Rule, size: int) -> None:
        self.steps = 0
        self._color = color
        self._board: Json = {"rule": rule, "size": size}

    @abstractmethod
    def _begin(self, start: Json, color: Color, seed: int) -> Flow[State]:
        """Sets the position up, and has the opponent move if it is to."""

    @abstractmethod
    def _play(self, move: str) -> Flow[State]:
        """Plays the move, and the opponent's answer."""

    def close(self) -> Flow[None]:
        yield from ()

    def restart(self, dice: np.random.Generator, opening: Opening) -> Flow[Verdict]:
        seed = int(dice.integers(_SEEDS))
        toss: Color = "white" if dice.integers(2) else "black"
        color = toss if self._color == "random" else self._color
        start = yield from self._start_for(opening(dice) if callable(opening) else opening, seed)
        self.state = yield from self._begin(start, color, seed)
        self.view = View(self.state, color)
        self.steps = 0
        return NO_NEWS

    def step(self, action: int) -> Flow[Verdict]:
        self.steps += 1
        if not self.state.over:  # as it is if the opponent's first move won
            if not (move := self.view.move_for(action)):
                return -1.0, True, True
            self.state = yield from self._play(move)
            self.view.catch_up(self.state)
        winner = self.state.winner
        reward = 0.0 if winner is None else 1.0 if winner == self.view.color else -1.0
        return reward, self.state.over, False

    def _start_for(self, start: Start, seed: int) -> Flow[Json]:
        if start is None:
            return self._board
        if isinstance(start, str) and start == "swap2":
            fields = {**self._board, "opening": start, "color": "white", "seed": seed}
            offered = yield Request("game.new", fields)
            yield Request("game.close", {"game": offered["game"], "token": offered["token"]})
            return {**self._board, "moves": offered["moves"]}

        given = dict(start) if isinstance(start, Mapping) else position_fields(start, {})
        state = State.from_json((yield Request("position.get", self._board | given)))
        if (state.rule, state.width) != (self._board["rule"], self._board["size"]):
            raise BadArgument(f"the opening is not for the environment's board, {self._board}")
        if state.over:
            raise BadArgument("the game is over in the opening")
        return state.position()


class LevelTable(Table):
    """Against the server's AI."""

    def __init__(self, client: Client, level: int, color: Side, rule: Rule, size: int) -> None:
        super().__init__(color, rule, size)
        self._client = client
        self._level = level
        self._start = self._board
        self._game: Game = client.new_game(level=level, color=color, rule=rule, size=size)
        self.state = self._game.state
        self.view = View(self.state, self._game.state.you or "black")

    def close(self) -> Flow[None]:
        return self._game._close()

    def _begin(self, start: Json, color: Color, seed: int) -> Flow[State]:
        if start == self._start:
            return (yield from self._game._restart({"seed": seed, "color": color}))
        yield from self.close()
        fields = {**start, "level": self._level, "seed": seed, "color": color}
        self._game = yield from self._client._sit("game.new", fields)
        self._start = start
        return self._game.state

    def _play(self, move: str) -> Flow[State]:
        return (yield from self._game._move(move, {}))


class PolicyTable(Table):
    """Against a function. The server only referees, and keeps nothing."""

    def __init__(self, client: Client, policy: Policy, color: Side, rule: Rule, size: int) -> None:
        super().__init__(color, rule, size)
        self._policy = policy
        self.state = client.position(rule=rule, size=size)
        self.view = View(self.state, "black")
        self._other_view = View(self.state, "white")

    def _begin(self, start: Json, color: Color, seed: int) -> Flow[State]:
        state = State.from_json((yield Request("position.get", start)))
        self._other_view = View(state, other(color))
        return (yield from self._answer(state))

    def _play(self, move: str) -> Flow[State]:
        return (yield from self._answer((yield from _after(self.state, move))))

    def _answer(self, state: State) -> Flow[State]:
        view = self._other_view
        if state.turn != view.color:
            return state
        view.catch_up(state)
        action = int(self._policy(view.planes.copy(), view.mask.copy()))
        if not (move := view.move_for(action)):
            raise BadArgument(f"the opponent chose action {action}, which its mask rules out")
        return (yield from _after(state, move))


def _after(state: State, move: str) -> Flow[State]:
    fields = state.position() | {"moves": [*state.moves, move]}
    return State.from_json((yield Request("position.get", fields)))
