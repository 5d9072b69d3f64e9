"""Training positions, as the `samples` program writes them from self-play games."""

import subprocess
import tempfile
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

# This mirrors samples.h.
SAMPLE = np.dtype(
    [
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
    """The positions of some games."""

    def __init__(self, program: Path, model: str, games: bytes) -> None:
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([program.resolve(), model], input=games, cwd=folder, check=True)
            self.read(Path(folder), model)
        self.first_point = starts(self.rows["point_count"])
        self.first_candidate = starts(self.rows["candidate_count"])

    def read(self, folder: Path, model: str) -> None:
        def load(name: str, dtype: Any) -> Array:
            """Maps a file, which stays readable after its folder has gone."""
            if (folder / name).stat().st_size == 0:
                return np.empty(0, dtype)
            return np.asarray(np.memmap(folder / name, dtype, mode="r"))

        self.rows = load("samples.bin", SAMPLE)
        # The four line shapes of each empty point, then the point; a position's candidates first.
        self.points = load("points.bin", np.uint16).reshape(-1, 5)
        # The same for each board without stones, from the smallest up.
        self.bare_points = load("bare.bin", np.uint16).reshape(-1, 5)
        # Each candidate's combination for the mover and the waiter, its pattern score, their kinds.
        self.candidates = load("candidates.bin", np.int16).reshape(-1, 5)
        # The terms of each side's combinations.
        self.terms = load("terms.bin", np.int32).reshape(len(SIDES), COMBOS, -1)
        if model == "patterns":
            # How often each term counts in each position, for the mover and for the waiter.
            self.counts = load("counts.bin", np.int16).reshape(-1, 2, TERMS)
        # Each line shape's nine cells, then its kind for black and for white.
        self.lines = load("lines.bin", np.uint8).reshape(-1, 11)

    def padded_candidates(self, batch: Array) -> tuple[Array, Array]:
        """Indexes into `candidates`, a row for each position, and which of them are real."""
        counts = self.rows["candidate_count"][batch]
        columns = np.arange(max(counts.max(), 1))
        real = columns < counts[:, None]
        return (self.first_candidate[batch, None] + columns) * real, real
