"""Rates an agent by playing it against the server's levels, whose Elo is known."""

import bisect
import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from ._game_ops import Move
from .blocking import Client, Game
from .errors import BadArgument, ForbiddenMove, Occupied
from .gomoku import Color, GameState, Rule
from .levels import LEVEL_ELO
from .points import point_name

Agent = Callable[[GameState], Move]

_REACH = 800  # how far beyond the weakest and strongest level a rating may lie
_ELOS = range(min(LEVEL_ELO.values()) - _REACH, max(LEVEL_ELO.values()) + _REACH + 1, 2)
_TAIL = 0.025  # of the likelihood, left out at each end of the interval
_COLORS: tuple[Color, Color] = ("black", "white")

_OPENING_STONES = (4, 5, 6)
_OPENING_SPREAD = 3  # points from the centre
_OPENING_CANDIDATES = 8
_OPENING_NODES = 20_000


@dataclass(frozen=True)
class Outcome:
    level: int
    score: float  # the agent's: 1, 0.5 or 0
    forfeit: str | None = None  # why its move was refused, which lost it the game


@dataclass(frozen=True)
class Rating:
    """An Elo and its 95% interval. An end is None where the games set no bound on that side."""

    elo: int
    low: int | None
    high: int | None
    games: list[Outcome]

    def __str__(self) -> str:
        played = f"{len(self.games)} games"
        if self.low is None:
            return f"Elo below {self.high} (lost all {played})"
        if self.high is None:
            return f"Elo above {self.low} (won all {played})"
        return f"Elo {self.elo}, 95% interval {self.low} to {self.high} ({played})"


def estimate(games: list[Outcome]) -> Rating:
    """The median and quantiles of the Elo model's likelihood, with the levels taken as exact."""
    played: dict[int, list[float]] = {}
    for game in games:
        played.setdefault(LEVEL_ELO[game.level], []).append(game.score)
    totals = [(rival, sum(scores), len(scores)) for rival, scores in played.items()]

    def log_likelihood(elo: int) -> float:
        return -sum(
            won * math.log1p(10 ** ((rival - elo) / 400))
            + (count - won) * math.log1p(10 ** ((elo - rival) / 400))
            for rival, won, count in totals
        )

    logs = [log_likelihood(elo) for elo in _ELOS]
    peak = max(logs)
    mass = list(itertools.accumulate(math.exp(value - peak) for value in logs))
    low, elo, high = (_ELOS[bisect.bisect(mass, q * mass[-1])] for q in (_TAIL, 0.5, 1 - _TAIL))
    scored = sum(game.score for game in games)
    return Rating(elo, low if scored > 0 else None, high if scored < len(games) else None, games)


def rate(
    client: Client,
    agent: Agent,
    games: int = 200,
    *,
    rule: Rule = "freestyle",
    size: int = 15,
    seed: int | None = None,
    on_game: Callable[[Rating], object] | None = None,
) -> Rating:
    """Plays pairs of games, an opening with each colour, against the levels nearest the agent.

    `agent` is given the state and returns its move; one that is refused loses that game.
    `on_game` is given the rating so far after each.
    """
    if games < 1:
        raise BadArgument("a rating needs at least one game")
    dice = random.Random(seed)
    rating = estimate([])
    while len(rating.games) < games:
        level = _rival(rating.elo, dice)
        opening = _even_opening(client, rule, size, dice)
        for color in _COLORS[: games - len(rating.games)]:
            with client.new_game(
                opening, rule=rule, size=size, color=color, level=level, seed=dice.getrandbits(31)
            ) as game:
                rating = estimate([*rating.games, _play(game, agent, level)])
            if on_game:
                on_game(rating)
    return rating


def _rival(elo: int, dice: random.Random) -> int:
    """One of the two nearest levels, the closer more often: an even game tells the most."""
    near, far = sorted(LEVEL_ELO, key=lambda level: abs(LEVEL_ELO[level] - elo))[:2]
    if not min(LEVEL_ELO.values()) < elo < max(LEVEL_ELO.values()):
        return near
    weights = [abs(LEVEL_ELO[level] - elo) for level in (far, near)]
    return dice.choices([near, far], weights)[0]


def _even_opening(client: Client, rule: Rule, size: int, dice: random.Random) -> list[str]:
    """The most even of a few random ones. From an empty board, black would win too often."""
    client.position(rule=rule, size=size)  # a bad board is refused in the server's words
    near = range(max(0, size // 2 - _OPENING_SPREAD), min(size, size // 2 + _OPENING_SPREAD + 1))
    points = [point_name(x, y) for x in near for y in near]
    openings = [
        dice.sample(points, dice.choice(_OPENING_STONES)) for _ in range(_OPENING_CANDIDATES)
    ]

    def bias(moves: list[str]) -> int:
        return abs(client.analyze(moves, rule=rule, size=size, nodes=_OPENING_NODES, seed=1).score)

    return min(openings, key=bias)


def _play(game: Game, agent: Agent, level: int) -> Outcome:
    state = game.state
    while not state.over:
        move = agent(state)
        try:
            state = game.move(move)
        except (ForbiddenMove, Occupied, ValueError, TypeError) as refusal:
            return Outcome(level, 0, f"{move!r}: {refusal}")
    return Outcome(level, 0.5 if state.winner is None else float(state.winner == state.you))
