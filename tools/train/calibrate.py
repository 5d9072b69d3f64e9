#!/usr/bin/python3
"""Compares the scores in games from `tune` with their results, and fits `win_rate` to them."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from samples import Array

MAX_ESTIMATE = 4000  # mirrors engine/gomoku/eval/score.h
SCALES = range(100, 400, 5)
BANDS = 10
LEAST_GAMES = 100  # with fewer, the fit is mostly chance


def scores_and_results(game: str) -> Iterator[tuple[int, float]]:
    """Each estimate in a game, with what the side that made it got."""
    _rule, _side, winner, *moves = game.split()
    for ply, move in enumerate(moves):
        if ":" in move and abs(score := int(move.split(":")[2])) <= MAX_ESTIMATE:
            yield score, 0.5 if winner == "none" else winner == ("black", "white")[ply % 2]


def read_games(path: Path) -> list[list[tuple[int, float]]]:
    """Leaves out a last line that an interruption cut short."""
    *whole_lines, _cut = path.read_text().split("\n")
    return [list(scores_and_results(line)) for line in whole_lines if line.strip()]


def win_rates(scores: Array, scale: int) -> Array:
    return np.asarray(1 / (1 + np.exp(-scores / scale)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, nargs="+")
    games: list[list[tuple[int, float]]] = []
    for path in parser.parse_args().games:
        try:
            games += filter(None, read_games(path))
        except OSError as error:
            parser.error(f"{path}: {error.strerror}")
        except (ValueError, IndexError):
            parser.error(f"{path}: not the games that `tune` writes to its standard output")
    if len(games) < LEAST_GAMES:
        parser.error(f"{len(games)} games have scores, and a fit needs {LEAST_GAMES}")
    scores, results = np.concatenate(games).T

    scale = min(SCALES, key=lambda scale: np.mean((win_rates(scores, scale) - results) ** 2))
    print(f"{len(games)} games, {len(scores)} scores: SCORE_PER_WIN_LOGIT = {scale}")
    rates = win_rates(scores, scale)
    bands = np.minimum(rates * BANDS, BANDS - 1).astype(int)
    for band in np.unique(bands):
        inside = bands == band
        print(f"win_rate {rates[inside].mean():.2f}: scored {results[inside].mean():.2f}")


if __name__ == "__main__":
    main()
