"""`qstone analyze --each-line` and `--each-move`: many positions in, JSON Lines out.

Results are written in the order of the input, each led by what was asked. So a run that was cut
short is a prefix of the whole, and the same command can check it and go on from its end.
"""

import asyncio
import contextlib
import fcntl
import json
import sys
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO

from .._model import Json
from ..aio import AsyncClient
from ..blocking import Client
from ..errors import BadArgument, ForbiddenMove, GameOver, Occupied, ServerError
from . import words
from .common import Args, board_options, connect, connection, decode, read_file
from .progress import ProgressBar
from .records import in_flags

MAX_FILE_BYTES = 256 << 20
AHEAD_PER_CORE = 16  # results that may wait for a slower one before them

_BAD_POSITION = (BadArgument, ForbiddenMove, GameOver, Occupied)
_FIRST_MOVES = ("only", "exclude", "distinct", "balance")
_POSITION_FIELDS = ("rule", "size", "width", "height", "black", "white", "first", "moves")


@dataclass(frozen=True, slots=True)
class Question:
    source: Json  # where it came from
    position: Json
    ply: int | None = None  # how many of the position's moves to keep

    def asked(self) -> Json:
        if self.ply is None:
            return {**self.source, "position": self.position}
        moves = self.position["moves"]
        position = self.position | {"moves": moves[: self.ply]}
        return {**self.source, "ply": self.ply, "played": moves[self.ply], "position": position}


def analyze_many(args: Args) -> int:
    if not args.position or args.game or args.number is not None or args.ply is not None:
        raise ValueError("--each-line and --each-move take files, and no --game, --number or --ply")
    settings = {"time_ms": args.time, "depth": args.depth, "nodes": args.nodes}
    settings |= {"lines": args.lines, "threads": args.threads}
    settings |= {name: vars(args)[name] or None for name in _FIRST_MOVES}
    settings = _given(settings)
    with connect(args) as client:
        questions = [each for path in args.position for each in _read(client, path, args)]
        cores = max(1, client.hello().limits["threads"] // (args.threads or 1))
    if not questions:
        raise ValueError("there are no positions to analyse")

    with contextlib.ExitStack() as stack:
        output, done, failed = sys.stdout.buffer, 0, 0
        if args.output not in (None, "-"):
            output = stack.enter_context(open(args.output, "a+b"))
            done, failed = _resume(output, questions, settings)
        failed += asyncio.run(_answer_all(args, questions, done, settings, cores, output))
    if failed:
        count = f"{failed:,} of {words.plural(len(questions), 'position')}"
        print(
            f"qstone: {count} could not be analysed; each such line has an error", file=sys.stderr
        )
    return 1 if failed else 0


def _given(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value is not None}


def _read(client: Client, path: str, args: Args) -> Iterator[Question]:
    data = read_file(path, MAX_FILE_BYTES)
    board = _given(board_options(args))
    if not args.each_line:
        with _blaming(path):
            games = client.read_record(
                data, encoding=args.encoding, format=args.format, **board
            ).games
        for number, game in enumerate(games, 1):
            for note in game.notes:
                print(f"{words.printable(path)}, game {number}: {in_flags(note)}", file=sys.stderr)
            yield from _each_move({"file": path, "game": number}, game.position())
        return
    with _blaming(path):
        text = _decoded(data, args.encoding)
    for number, line in enumerate(map(str.strip, _lines_of(text)), 1):
        if not line or line.startswith("#"):
            continue
        with _blaming(f"{path}, line {number}"):
            label, position = _parse_line(line, board)
            source = {"file": path, "line": number, **label}
            if args.each_move:
                yield from _each_move(source, client.position(**position).position())
            else:
                yield Question(source, position)


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return data.decode(encoding, "replace").removeprefix("\ufeff") if encoding else decode(data)
    except LookupError:
        raise ValueError(f"--encoding {encoding} is no character set that is known here") from None


def _lines_of(text: str) -> list[str]:
    """Not `splitlines`, which also cuts at characters that a JSON string may hold."""
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


@contextlib.contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (ServerError, ValueError) as error:
        raise ValueError(f"{place}: {error}") from None


def _parse_line(line: str, board: Json) -> tuple[Json, Json]:
    """The line's `id`, if it has one, and its position."""
    if not line.startswith(("{", "[")):
        return {}, board | {"moves": line}
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        fault = f"{error.msg} at column {error.colno}"
        raise ValueError(f"{fault}; each line must be whole JSON, or moves") from None
    if isinstance(row, list):
        return {}, board | {"moves": row}
    position = _given({name: row.get(name) for name in _POSITION_FIELDS})
    if not position:
        raise ValueError(f"it has none of a position's fields: {', '.join(_POSITION_FIELDS)}")
    if position.keys() & {"size", "width", "height"}:
        board = _given({"rule": board.get("rule")})
    return _given({"id": row.get("id")}), board | position


def _each_move(source: Json, game: Json) -> Iterator[Question]:
    return (Question(source, game, ply) for ply in range(len(game["moves"])))


def _head(question: Question, settings: Json) -> bytes:
    """How the question's line begins."""
    return json.dumps(question.asked() | {"settings": settings}).encode().removesuffix(b"}") + b", "


def _resume(output: BinaryIO, questions: Sequence[Question], settings: Json) -> tuple[int, int]:
    """How many are answered already, and how many of those failed. Drops a half-written line."""
    try:
        fcntl.flock(output, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise ValueError(f"another run is writing to {output.name}") from None
    output.seek(0)
    done = failed = size = 0
    for line in output:
        head = _head(questions[done], settings) if done < len(questions) else None
        if head is None or not (line.startswith(head) or head.startswith(line)):
            raise ValueError(
                f"line {done + 1} of {output.name} is not from these files and options; "
                "name another output, or delete it"
            )
        if not line.endswith(b"\n"):
            output.truncate(size)
            break
        done, size = done + 1, size + len(line)
        failed += line.startswith(head + b'"error"')
    if done:
        print(f"{done:,} of {len(questions):,} are in {output.name} already.", file=sys.stderr)
    return done, failed


async def _answer_all(
    args: Args,
    questions: Sequence[Question],
    done: int,
    settings: Json,
    cores: int,
    output: BinaryIO,
) -> int:
    """Returns how many failed. A search's time counts from its arrival, so none may queue."""
    free_core = asyncio.Semaphore(cores)

    async def answer(question: Question) -> Json:
        async with free_core:
            return await _answer(client, question, settings)

    failed, started = 0, time.monotonic()
    under_way: deque[asyncio.Task[Json]] = deque()
    async with AsyncClient(**connection(args)) as client:
        try:
            with ProgressBar("Analysing") as bar:
                for index in range(done, len(questions)):
                    ahead = questions[index + len(under_way) : index + cores * AHEAD_PER_CORE]
                    under_way.extend(asyncio.create_task(answer(each)) for each in ahead)
                    result = await under_way.popleft()
                    failed += "error" in result
                    if output.isatty():
                        bar.wipe()
                    tail = json.dumps(result).encode().removeprefix(b"{")
                    output.write(_head(questions[index], settings) + tail + b"\n")
                    output.flush()
                    left = len(questions) - index - 1
                    ms_left = 1000 * (time.monotonic() - started) / (index + 1 - done) * left
                    note = f"{index + 1:,} of {len(questions):,}, {words.span(int(ms_left))} left"
                    bar.show((index + 1) / len(questions), note)
        finally:
            for task in under_way:
                task.cancel()
            await asyncio.gather(*under_way, return_exceptions=True)
    return failed


async def _answer(client: AsyncClient, question: Question, settings: Json) -> Json:
    try:
        reply: dict[str, Any] = (
            await client.analyze(**question.asked()["position"], **settings)
        ).raw
    except _BAD_POSITION as error:
        if isinstance(error, BadArgument) and error.field in settings:
            raise
        return {"error": _given({"code": error.code, "field": error.field, "message": str(error)})}
    if reply["status"] != "done":
        raise ValueError("an analysis was cancelled on the server; run this again to go on")
    return {"analysis": {k: v for k, v in reply.items() if k not in ("id", "ok", "job", "status")}}
