"""Takes an opening's steps for an agent that knows only how to move.

It follows `state.step`, so it knows no rule by name, and it never asks the server for advice.
"""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ._game_ops import Move
from .gomoku import GameState
from .points import point_name, point_xy

_SPREAD = 3  # points from the centre, within which stones are scattered
_XY = tuple[int, int]


def take_step(state: GameState, agent: Callable[[GameState], Move]) -> dict[str, Any]:
    """The fields of `choose` for the step that is due.

    It takes black, declares the fewest fifths and picks the remotest. The agent places a single
    stone and the first fifth; several stones are scattered, since the best ones would be swapped.
    """
    step = state.step
    assert step
    if step.color:
        return {"color": "black"}
    if step.fifth:
        return {"fifth": max(step.fifth, key=lambda point: _remoteness(point, state))}
    if step.fifths:
        return {"fifths": _fifths(replace(state, step=None), step.fifths, agent)}
    moves = _nearest_to_wish(state, agent)[:1] if len(step.moves) == 1 else _scattered(state)
    return {"moves": moves, "count": step.count and step.count.min}


def _remoteness(point: str, state: GameState) -> float:
    return sum(math.dist(point_xy(point), point_xy(stone)) for stone in state.stones())


def _nearest_to_wish(state: GameState, agent: Callable[[GameState], Move]) -> list[str]:
    """The legal points, from the agent's own move outwards. A brain knows nothing of zones."""
    wish = agent(state)
    if wish == "pass":
        wish = (state.width // 2, state.height // 2)
    target = point_xy(wish) if isinstance(wish, str) else wish
    return sorted(state.legal_moves(), key=lambda point: math.dist(point_xy(point), target))


def _scattered(state: GameState) -> list[str]:
    assert state.step
    free = replace(state, step=None).legal_moves()
    random.shuffle(free)
    centre = (state.width // 2, state.height // 2)
    free.sort(key=lambda point: max(_SPREAD, math.dist(point_xy(point), centre)))
    moves: list[str] = []
    for stone in state.step.moves:
        moves.append(next(point for point in free if point not in moves and stone.allows(point)))
    return moves


def _fifths(state: GameState, count: int, agent: Callable[[GameState], Move]) -> list[str]:
    stones = {point_xy(point): color for point, color in state.stones().items()}
    symmetries = [
        turn
        for turn in _board_symmetries(state.width - 1, state.height - 1)
        if {turn(point): color for point, color in stones.items()} == stones
    ]
    fifths: list[str] = []
    for point in _nearest_to_wish(state, agent):
        if all(point_name(*turn(point_xy(point))) not in fifths for turn in symmetries):
            fifths.append(point)
    return fifths[:count]


def _board_symmetries(right: int, top: int) -> Iterator[Callable[[_XY], _XY]]:
    def symmetry(across: bool, down: bool, transposed: bool) -> Callable[[_XY], _XY]:
        def turn(point: _XY) -> _XY:
            x, y = reversed(point) if transposed else point
            return right - x if across else x, top - y if down else y

        return turn

    for transposed in {False, right == top}:
        yield from (symmetry(a, d, transposed) for a in (False, True) for d in (False, True))
