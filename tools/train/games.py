"""Files of self-play games, read a piece at a time, so that memory does not grow with them."""

import json
import zlib
from array import array
from collections.abc import Iterator
from pathlib import Path

import numpy as np

HELD_OUT_EVERY = 25
GAMES_PER_PIECE = 3000  # about 250 MB as samples
MATCH_SIDE = 15

Stones = frozenset[tuple[int, int, int]]  # colour, column and row


def stones_of(names: list[str]) -> Stones:
    return frozenset((i % 2, ord(n[0]) - ord("a"), int(n[1:]) - 1) for i, n in enumerate(names))


def images(stones: Stones) -> Iterator[Stones]:
    """A position on the match board, turned and reflected in every way."""
    for _ in range(4):
        stones = frozenset((color, MATCH_SIDE - 1 - y, x) for color, x, y in stones)
        yield stones
        yield frozenset((color, y, x) for color, x, y in stones)


def opening_of(line: bytes) -> list[str]:
    """The moves that have no label."""
    return line.decode(errors="replace").partition(":")[0].split()[3:-1]


class Games:
    """Where each game lies. Those that start from a match's opening are left out.

    One opening in 25 is held out. Its text decides which, so a game that one generation held out
    stays held out in the next, and so does the other game of a pair.
    """

    def __init__(self, paths: list[Path], match_openings: Path) -> None:
        rows = map(json.loads, match_openings.read_text().splitlines())
        barred = {image for row in rows for image in images(stones_of(row["moves"]))}
        self.paths = paths
        self.training, self.held_out = array("q"), array("q")
        for number, path in enumerate(paths):
            offset = 0
            with path.open("rb") as file:
                for line in file:
                    opening = opening_of(line)
                    is_held_out = zlib.crc32(" ".join(opening).encode()) % HELD_OUT_EVERY == 0
                    if line.endswith(b"\n") and not starts_from(opening, barred):
                        places = self.held_out if is_held_out else self.training
                        places.append(offset * len(paths) + number)
                    offset += len(line)

    def pieces(self, places: "array[int]", seed: int) -> Iterator[bytes]:
        """The text of these games, shuffled and cut into pieces of like size."""
        order = np.random.default_rng(seed).permutation(places)
        for piece in np.array_split(order, len(order) // GAMES_PER_PIECE + 1):
            offsets, numbers = np.divmod(piece, len(self.paths))
            lines = []
            for number in np.unique(numbers):
                with self.paths[number].open("rb") as file:
                    for offset in np.sort(offsets[numbers == number]):
                        file.seek(offset)
                        lines.append(file.readline())
            yield b"".join(lines)


def starts_from(opening: list[str], barred: set[Stones]) -> bool:
    try:
        return any(stones_of(opening[: count + 1]) in barred for count in range(len(opening)))
    except ValueError:  # no game, as the samples program will say
        return False
