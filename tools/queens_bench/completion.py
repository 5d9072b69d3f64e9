"""Completing boards that have fixed queens or blocked squares, beside a SAT solver."""

import json
import shlex
import time
from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations, product
from pathlib import Path

from queenstone import Client

from .processes import HOST, Server, run, serve
from .solutions import Squares, solves

CPU_LIMITS = (1, 10)  # seconds
WALL_LIMIT_MS = 120_000  # room for the larger limit on a busy machine
SAT_STATUSES = {10: True, 20: False}
SATISFIABLE: dict[str | None, bool] = {"solved": True, "impossible": False}


@dataclass(frozen=True)
class Verdict:
    satisfiable: bool | None  # None if undecided
    cpu_seconds: float


def lines_through(row: int, column: int) -> list[tuple[str, int]]:
    return [("row", row), ("column", column), ("falling", column - row), ("rising", column + row)]


def encode(n: int, fixed: Squares, blocked: Squares) -> str:
    """DIMACS with a variable for each square that the fixed queens leave safe."""
    taken = {line for row, column in fixed for line in lines_through(row, column)}
    closed = set(map(tuple, blocked))
    safe = [
        square
        for square in product(range(n), repeat=2)
        if square not in closed and taken.isdisjoint(lines_through(*square))
    ]
    on_line = defaultdict(list)
    for variable, square in enumerate(safe, 1):
        for line in lines_through(*square):
            on_line[line].append(variable)
    clauses = [on_line[line] for line in product(["row", "column"], range(n)) if line not in taken]
    clauses += [[-a, -b] for variables in on_line.values() for a, b in combinations(variables, 2)]
    body = "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses)
    return f"p cnf {len(safe)} {len(clauses)}\n{body}"


def ask_peer(peer: str, limit: int, n: int, fixed: Squares, blocked: Squares) -> Verdict:
    result = run(shlex.split(peer), encode(n, fixed, blocked), limit)
    if result.status >= 0 and result.status not in SAT_STATUSES:
        raise SystemExit(f"{peer} ended with status {result.status} and no verdict.")
    return Verdict(SAT_STATUSES.get(result.status), result.cpu_seconds)


def ask_ours(server: Server, client: Client, n: int, fixed: Squares, blocked: Squares) -> Verdict:
    before = server.cpu_seconds()
    answer = client.solve_queens(n, fixed=fixed, blocked=blocked, time_ms=WALL_LIMIT_MS)
    spent = server.cpu_seconds() - before
    if answer.result == "solved" and not solves(answer.solution, n, fixed, blocked):
        raise SystemExit(f"The solution for n={n}, fixed={fixed} is wrong.")
    return Verdict(SATISFIABLE.get(answer.result), spent)


def summary(verdicts: list[Verdict]) -> str:
    decided = [verdict for verdict in verdicts if verdict.satisfiable is not None]
    within = [
        f"{sum(verdict.cpu_seconds <= limit for verdict in decided)} in {limit} s"
        for limit in CPU_LIMITS
    ]
    return (
        f"of {len(verdicts)}, decided {' and '.join(within)}; "
        f"{sum(not verdict.satisfiable for verdict in decided)} impossible; "
        f"slowest {max(verdict.cpu_seconds for verdict in verdicts):.3f} s, "
        f"all {sum(verdict.cpu_seconds for verdict in verdicts):.3f} s"
    )


def compare(build: Path, path: Path, peer: str | None, peer_seconds: int) -> None:
    verdicts = defaultdict(list)
    longest_wait = 0.0
    with serve(build) as server, Client(HOST, server.port) as client:
        for number, case in enumerate(map(json.loads, path.read_text().splitlines()), 1):
            board = case["n"], case.get("fixed", []), case.get("blocked", [])
            started = time.perf_counter()
            latest = {"ours": ask_ours(server, client, *board)}
            longest_wait = max(longest_wait, time.perf_counter() - started)
            if peer:
                latest["peer"] = ask_peer(peer, peer_seconds, *board)
            known = case.get("satisfiable", SATISFIABLE.get(case.get("result")))
            claims = {known, *(each.satisfiable for each in latest.values())}
            if {True, False} <= claims:
                raise SystemExit(f"The answers to case {number} disagree: {latest}")
            for name, verdict in latest.items():
                verdicts[name].append(verdict)
    for name, all_of_them in verdicts.items():
        print(f"{name}: {summary(all_of_them)}")
    print(f"the client's longest wait for ours: {longest_wait:.3f} s")
