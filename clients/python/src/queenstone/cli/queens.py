"""`qstone queens` and `qstone job`."""

import argparse
import itertools
import json
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from .. import drawing
from ..blocking import Client, Job
from ..errors import TooLarge
from ..queens import QueensCount, QueensForecast, QueensSolution, QueensStep
from . import words
from .common import (
    Args,
    Commands,
    Parser,
    command_line,
    connect,
    decode,
    duration,
    print_json,
    read_file,
    whole_number,
)
from .progress import ProgressBar

T = TypeVar("T")

MAX_DRAWN = 40  # rows of a board that is printed as well as its columns
PAGE = 500
MAX_FILE_BYTES = 16 << 20
_FORECAST_PATIENCE_SECONDS = 10
_COLUMNS_A_WRITE = 100_000
_EMPTY_ROW = ("-", "_", ".", "null", "none")


def register(commands: Commands) -> None:
    queens = Commands(commands.add("queens", None, "count, list, solve or check N-queens boards"))

    parser = queens.add(
        "count", count, "count the solutions; `queens N` is short for it", json=True
    )
    _add_board(parser)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--detach", action="store_true", help="leave it running on the server")
    instead.add_argument("--estimate", action="store_true", help="only sample its total and time")
    parser.add_argument("--time", type=duration, help="with --estimate: how long to sample (3s)")

    parser = queens.add("list", list_solutions, "list solutions in order", json=True)
    _add_board(parser)
    amount = parser.add_mutually_exclusive_group()
    amount.add_argument("--limit", type=whole_number, default=100, help="how many (100)")
    amount.add_argument("--all", action="store_true", help="every one")
    parser.add_argument("--after", metavar="COLUMNS", help="start after this solution")
    parser.add_argument("--unique", action="store_true", help="one of each symmetry class")
    parser.add_argument("--boards", action="store_true", help="draw each solution")

    parser = queens.add("solve", solve, "find one solution", json=True)
    _add_board(parser)
    methods = ("auto", "backtrack", "best-first", "min-conflicts", "complete")
    parser.add_argument("--method", type=str.lower, choices=methods)
    parser.add_argument("--heuristic", type=str.lower, choices=("classic", "improved"))
    parser.add_argument("--no-backtrack", action="store_true", help="best-first: never step back")
    parser.add_argument("--trace", action="store_true", help="print each step of the search")
    parser.add_argument("--max-nodes", type=whole_number, metavar="N")
    parser.add_argument("--time", type=duration, help="give up after this long, such as 10s")
    parser.add_argument("--seed", type=int)
    parser.add_argument("--svg", metavar="FILE", help="also draw the board in this file")

    parser = queens.add("check", check, "name the queens that attack each other", json=True)
    parser.add_argument("columns", nargs="+", help="each row's column from 0, or a file of them")
    parser.add_argument("--svg", metavar="FILE", help="also draw the board in this file")

    parser = commands.add("job", job, "wait for a detached job", json=True)
    parser.add_argument("job")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--status", action="store_true", help="say how far it is, without waiting")
    action.add_argument("--cancel", action="store_true")


def spell_out(argv: list[str]) -> list[str]:
    """`queens 8` becomes `queens count 8`."""
    if "queens" not in argv:
        return argv
    index = argv.index("queens") + 1
    ahead, rest = argv[: index - 1], argv[index:]
    is_command = all(
        word.startswith("-") or was.startswith("-")
        for was, word in itertools.pairwise(["", *ahead])
    )
    has_size = any(re.match(r"-?\d", word) for word in rest)
    if is_command and has_size and not {"count", "list", "solve", "check"} & set(rest):
        return [*ahead, "queens", "count", *rest]
    return argv


def count(args: Args) -> None:
    if args.time is not None and not args.estimate:
        raise ValueError("--time goes with --estimate; an exact count runs until it is cancelled")
    with connect(args) as client:
        if args.estimate:
            _print_forecast(
                args, client.estimate_queens(args.n, time_ms=args.time, **_squares(args))
            )
            return
        started = client.start.count_queens(args.n, detach=args.detach, **_squares(args))
        if args.detach:
            print(json.dumps({"job": started.id}) if args.json else started.id)
            print(f"For the count: {command_line(args, 'job', str(started.id))}", file=sys.stderr)
            _say_how_long(client, str(started.id))
        else:
            _print_count(args, _follow(started, f"Counting n={args.n}"))


def list_solutions(args: Args) -> None:
    wanted = None if args.all else args.limit
    options: dict[str, Any] = {"unique": args.unique or None, **_squares(args)}
    options["after"] = parse_columns(args.after) if args.after else None
    number = 0
    with connect(args) as client, ProgressBar(f"Listing n={args.n}") as bar:
        page = min(wanted or PAGE, PAGE)
        solutions = client.iter_queens(args.n, limit=page, on_progress=bar, **options)
        for number, solution in enumerate(itertools.islice(solutions, wanted), 1):
            bar.wipe()
            if args.json:
                print(json.dumps(solution))
            elif args.boards:
                print(f"Solution {number}\n{drawing.queens_text(solution, args.blocked)}\n")
            else:
                print(*solution)
    if number == wanted:
        print(f"Stopped at {number:,}; --limit or --all lists any more.", file=sys.stderr)
    elif not number:
        print("No solution.", file=sys.stderr)


def solve(args: Args) -> None:
    if args.svg and args.n > drawing.MAX_SVG_QUEENS:
        raise ValueError(f"--svg draws up to {drawing.MAX_SVG_QUEENS:,} rows")
    if args.heuristic or args.no_backtrack:
        args.method = args.method or "best-first"
    if args.trace:
        args.method = args.method or "backtrack"
    with connect(args) as client:
        started = client.start.solve_queens(
            args.n,
            method=args.method,
            heuristic=args.heuristic,
            backtrack=False if args.no_backtrack else None,
            trace=args.trace or None,
            max_nodes=args.max_nodes,
            time_ms=args.time,
            seed=args.seed,
            **_squares(args),
        )
        found = _follow(started, f"Solving n={args.n:,}")
    placement = found.solution or found.partial
    if args.svg and placement:
        Path(args.svg).write_text(drawing.queens_svg(placement, args.fixed, args.blocked))
    if args.json:
        print_json(found)
    else:
        _print_solution(args, found)


def check(args: Args) -> int:
    text = " ".join(args.columns)
    if text == "-" or (len(args.columns) == 1 and re.search(r"[a-zA-Z/]", _bare(text))):
        text = decode(read_file(text, MAX_FILE_BYTES))
    columns = parse_columns(text)
    with connect(args) as client:
        try:
            verdict = client.check_queens(columns)
        except TooLarge as error:
            advice = "`queenstone serve --max-line-bytes` allows more"
            raise ValueError(f"{len(columns):,} rows are too many: {error}; {advice}") from None
    if args.svg:
        Path(args.svg).write_text(drawing.queens_svg(columns))
    if args.json:
        print_json(verdict)
    else:
        for first, second in verdict.conflicts:
            print("{},{} attacks {},{}".format(*first, *second))
        if unnamed := verdict.conflict_count - len(verdict.conflicts):
            print(f"and {unnamed:,} more")
        empty = columns.count(None)
        if not verdict.conflicts:
            print(f"No attacks; {words.plural(empty, 'row')} empty." if empty else "A solution.")
    return 0 if verdict.valid else 1


def job(args: Args) -> None:
    with connect(args) as client:
        if args.cancel or args.status:
            info = client.cancel_job(args.job) if args.cancel else client.get_job(args.job)
        else:
            info = _follow(client.job(args.job), "Waiting")
    if "count" in info.raw:
        _print_count(args, QueensCount.from_json(info.raw))
    elif "cpu_ms" in info.raw:
        _print_forecast(args, QueensForecast.from_json(info.raw))
    elif args.json or info.status == "done":
        print_json(info)
    else:
        notes = [
            info.status,
            info.done and f"{info.done:.1%} done",
            info.eta_ms and f"{words.span(info.eta_ms)} left",
            info.estimate and words.estimate(info.estimate),
        ]
        print(*filter(None, notes), sep=", ")


def parse_columns(text: str) -> list[int | None]:
    """A solution as people write one: columns with anything between, or a board of Q and *."""
    if reply := re.search(r'"(?:solution|partial)"\s*:\s*(\[[^]]*])', text):
        text = reply[1]
    rows = ["".join(line.split()) for line in text.splitlines()]
    board = [row.upper() for row in rows if re.fullmatch(r"[Qq*.#_-]+", row)]
    if any("Q" in row for row in board):
        for number, row in enumerate(board):
            if len(row) != len(board) or row.count("Q") > 1:
                raise ValueError(f"row {number} needs {len(board)} squares and at most one queen")
        return [row.index("Q") if "Q" in row else None for row in board]
    items = re.findall(r"[^\s,;\[\]()\"']+", text)
    for number, item in enumerate(items):
        if not item.isdecimal() and item.lower() not in _EMPTY_ROW:
            raise ValueError(f"row {number} has {item[:20]!r}, not a column from 0 or - for none")
    if not items:
        raise ValueError("no columns were given")
    return [int(item) if item.isdecimal() else None for item in items]


def _bare(text: str) -> str:
    return re.sub("null|none", "", text, flags=re.IGNORECASE)


def _square(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"[\s(\[]*(\d+)\s*[,:\s]\s*(\d+)[\s)\]]*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a row and a column from 0, such as 0,3")
    return int(match[1]), int(match[2])


def _add_board(parser: Parser) -> None:
    parser.add_argument("n", type=whole_number, help="the size of the board")
    for option, meaning in (
        ("--fixed", "queens already placed"),
        ("--blocked", "unusable squares"),
    ):
        parser.add_argument(
            option,
            type=_square,
            nargs="+",
            action="extend",
            default=[],
            metavar="ROW,COLUMN",
            help=f"{meaning}, counting from 0",
        )


def _squares(args: Args) -> dict[str, Any]:
    return {"fixed": args.fixed or None, "blocked": args.blocked or None}


def _follow(started: Job[T], label: str) -> T:
    with ProgressBar(label) as bar:
        for report in started:
            bar(report)
    return started.result()


def _say_how_long(client: Client, name: str) -> None:
    """The server samples a long count as it starts."""
    sys.stdout.flush()
    give_up = time.monotonic() + _FORECAST_PATIENCE_SECONDS
    while (info := client.get_job(name)).status in ("queued", "running"):
        if info.eta_ms is not None:
            print(f"It should take about {words.span(info.eta_ms)}.", file=sys.stderr)
        if info.eta_ms is not None or time.monotonic() > give_up:
            return
        time.sleep(0.05)


def _print_forecast(args: Args, forecast: QueensForecast) -> None:
    if args.json:
        print_json(forecast)
        return
    print(f"n={forecast.n}, estimated and not counted: {words.estimate(forecast.estimate)}.")
    print(f"Counting would take about {words.span(forecast.cpu_ms)} on one core.")


def _print_count(args: Args, total: QueensCount) -> None:
    if args.json:
        print_json(total)
        return
    unique = "" if total.unique is None else f", {total.unique} up to symmetry"
    noun = "solution" if total.count == 1 else "solutions"
    print(f"n={total.n}: {total.count} {noun}{unique} ({words.span(total.ms)})")


def _print_solution(args: Args, found: QueensSolution) -> None:
    for step in found.steps or []:
        print(_step_text(step))
    if found.steps_truncated:
        print("(The trace stops here.)")
    placement = found.solution or found.partial
    if placement and args.n <= MAX_DRAWN:
        print(drawing.queens_text(placement, args.blocked))
    if placement:
        _print_columns(placement)
    outcome = {"solved": "Solved", "impossible": "No solution exists", "unknown": "Gave up"}
    cost = f"{words.plural(found.nodes, 'node')}, {words.span(found.ms)}"
    sys.stdout.flush()
    print(f"{outcome[found.result]} ({cost}).", file=sys.stderr if found.solution else sys.stdout)


def _step_text(step: QueensStep) -> str:
    if step.placement is None:
        return f"{'  ' * step.row}{step.action} {step.row},{step.column}"
    queens = " ".join("-" if column is None else str(column) for column in step.placement)
    if step.conflicts is not None:
        dealt = "dealt at random, " if step.dealt else ""
        conflicts = words.plural(step.conflicts, "conflict")
        verb = "stays in" if step.placement[step.row] == step.column else "goes to"
        return f"[{queens}] {dealt}{conflicts}: row {step.row} {verb} column {step.column}"
    children = ", ".join(f"{child.column} (f={child.f})" for child in step.children)
    dropped = "".join(
        f"; {child['column']} would leave {child['starves']} {child['line']} no safe square"
        for child in step.dropped
    )
    return f"[{queens}] row {step.row}: {children or 'dead end'}{dropped}"


def _print_columns(columns: Sequence[int | None]) -> None:
    for start in range(0, len(columns), _COLUMNS_A_WRITE):
        text = " ".join(map(str, columns[start : start + _COLUMNS_A_WRITE])).replace("None", "-")
        print(text, end=" " if start + _COLUMNS_A_WRITE < len(columns) else "\n")
