"""Answers for the queens tests that share nothing with the server."""


def all_solutions(n, fixed=(), blocked=()):
    """In lexicographic order."""
    placements = [[]]
    for row in range(n):
        placements = [
            [*above, column]
            for above in placements
            for column in range(n)
            if [row, column] not in blocked
            and all(abs(column - other) not in (0, row - at) for at, other in enumerate(above))
        ]
    return [one for one in placements if all(one[row] == column for row, column in fixed)]


def assert_solves(columns, n, fixed=(), blocked=()):
    assert (len(columns), len(set(columns)), min(columns), max(columns)) == (n, n, 0, n - 1)
    assert len({column - row for row, column in enumerate(columns)}) == n
    assert len({column + row for row, column in enumerate(columns)}) == n
    assert all(columns[row] == column for row, column in fixed)
    assert all(columns[row] != column for row, column in blocked)


def drawing(columns):
    return "\n".join("*" * column + "Q" + "*" * (len(columns) - 1 - column) for column in columns)
