"""A check that shares nothing with the solvers."""

from collections.abc import Sequence

Squares = Sequence[Sequence[int]]


def solves(columns: Sequence[int] | None, n: int, fixed: Squares, blocked: Squares = ()) -> bool:
    if columns is None or len(columns) != n:
        return False
    taken = bytearray(5 * n)
    for row, column in enumerate(columns):
        if not 0 <= column < n:
            return False
        taken[column] = taken[2 * n + column - row] = taken[3 * n + column + row] = 1
    if any(columns[row] == column for row, column in blocked):
        return False
    return taken.count(1) == 3 * n and all(columns[row] == column for row, column in fixed)
