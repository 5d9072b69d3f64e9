"""Training positions, as the `samples` program writes them from self-play games."""

import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# These mirror engine/gomoku/board/pattern_values.h.
SIDES = ("FREESTYLE", "STANDARD", "RENJU_BLACK", "CARO", "RENJU_WHITE")
KINDS = 14
COMBOS = 2380
TERMS = 117
SCORE_PER_LOGIT = 200
VALUE_PER_SCORE = 16
MOVE_SCORE_PER_LOGIT = 64

HELD_OUT_EVERY = 25  # games

SAMPLE = np.dtype(
    [
        ("game", "i4"),
        ("board_side", "i2"),
        ("turn", "i2"),
        ("mover", "i2"),  # an index into SIDES
        ("waiter", "i2"),
        ("point_count", "i2"),
        ("candidate_count", "i2"),  # the best move comes first; 0 if there is none to learn
        ("pattern_score", "i2"),
        ("target", "f4"),  # the mover's expected result
    ],
    align=True,
)


def starts(counts: Array) -> Array:
    """Where each run begins, when runs of these lengths lie end to end."""
    return np.asarray(np.cumsum(counts, dtype=np.int64) - counts)


class Samples:
    """The positions of some games. Those of every 25th game are held out from training."""

    def __init__(self, program: Path, model: str, games: list[Path], folder: Path) -> None:
        text = b"\n".join(line for path in games for line in path.read_bytes().splitlines())
        subprocess.run([program.resolve(), model], input=text, cwd=folder, check=True)

        def load(name: str, dtype: Any) -> Array:
            """Maps a file, which stays readable after its folder has gone."""
            if (folder / name).stat().st_size == 0:
                return np.empty(0, dtype)
            return np.asarray(np.memmap(folder / name, dtype, mode="r"))

        self.rows = load("samples.bin", SAMPLE)
        # The four line shapes of each empty point, a position's candidates first.
        self.shapes = load("shapes.bin", np.uint16).reshape(-1, 4)
        # Each candidate's combination for the mover and for the waiter, and its pattern score.
        self.candidates = load("candidates.bin", np.int16).reshape(-1, 3)
        # The terms of each side's combinations.
        self.terms = load("terms.bin", np.int32).reshape(len(SIDES), COMBOS, -1)
        if model == "patterns":
            # How often each term counts in each position, for the mover and for the waiter.
            self.counts = load("counts.bin", np.int16).reshape(-1, 2, TERMS)
        # Each line shape's nine cells, then its kind for black and for white.
        self.lines = load("lines.bin", np.uint8).reshape(-1, 11)

        self.first_point = starts(self.rows["point_count"])
        self.first_candidate = starts(self.rows["candidate_count"])
        held_out = self.rows["game"] % HELD_OUT_EVERY == 0
        self.training = np.flatnonzero(~held_out)
        self.held_out = np.flatnonzero(held_out)

    def batches(self, count: int, size: int) -> Iterator[Array]:
        """`count` batches of training positions, going through them all before any repeats."""
        random = np.random.default_rng(0)
        order = self.training[:0]
        for _ in range(count):
            if len(order) < size:
                order = random.permutation(self.training)
            yield order[:size]
            order = order[size:]

    def padded_candidates(self, batch: Array) -> tuple[Array, Array]:
        """Indexes into `candidates`, a row for each position, and which of them are real."""
        counts = self.rows["candidate_count"][batch]
        columns = np.arange(max(counts.max(), 1))
        real = columns < counts[:, None]
        return (self.first_candidate[batch, None] + columns) * real, real
