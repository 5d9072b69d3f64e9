"""An agent that takes the free point nearest to the last move.

Run this file to rate it over a few games, or: qstone rate own_agent.py:choose
"""

import math

from queenstone import Client, GameState, point_xy
from queenstone.rating import rate


def choose(state: GameState) -> str:
    target = point_xy(state.last_move or "h8")
    return min(state.legal_moves(), key=lambda point: math.dist(point_xy(point), target))


if __name__ == "__main__":
    with Client() as client:
        print(rate(client, choose, games=6))
