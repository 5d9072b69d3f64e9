"""The ops that the server runs as jobs, for both clients and for their `start`."""

import secrets
from collections.abc import Mapping, Sequence
from typing import TypeVar, Unpack

from ._flow import Flow, Request, operation
from ._game_ops import GameOperations
from ._model import Json
from .errors import Cancelled, ServerError
from .gomoku import Analysis, Proof, RecordedGame, Result, Review, State
from .jobs import JobResult
from .options import (
    AnalysisOptions,
    ProofOptions,
    QueensEstimateOptions,
    QueensListOptions,
    QueensOptions,
    QueensSolveOptions,
    ReviewOptions,
)
from .queens import QueensCount, QueensForecast, QueensPage, QueensSolution

R = TypeVar("R", bound=JobResult)

Position = State | GameOperations | str | Sequence[str] | None


def stated_result(position: Position) -> Result | None:
    """How a game ended, where its board does not show it."""
    if isinstance(position, GameOperations):
        position = position.state
    if not isinstance(position, State):
        return None
    if position.reason in ("resign", "time", "agreed", "forfeit", "adjudicated"):
        return position.winner or "draw"
    return position.result if isinstance(position, RecordedGame) else None


def _opening_of(position: Position) -> Json:
    if isinstance(position, GameOperations):
        position = position.state
    if not isinstance(position, State):
        return {}
    choices = position.raw.get("choices", [])
    placed = sum(len(each.get("moves", [])) + ("fifth" in each) for each in choices)
    return {"opening": position.raw.get("opening"), "placed": placed or None}


def position_fields(position: Position, options: Mapping[str, object]) -> Json:
    """Keyword arguments override what a state says."""
    given = {name: value for name, value in options.items() if value is not None}
    if isinstance(position, GameOperations):
        position = position.state
    if not isinstance(position, State):
        return {"moves": position, **given}
    fields = position.position()
    if "size" in given:
        del fields["width"], fields["height"]
    return fields | given


def wait_for_job(job: str, result: type[R]) -> Flow[R]:
    reply = yield Request("job.wait", {"job": job}, job=job)
    if reply["status"] == "failed":
        raise ServerError.from_json(reply.get("error") or {"message": f"job {job} failed"})
    if reply["status"] == "cancelled" and "move" not in reply:  # an analysis keeps its best move
        raise Cancelled(f"job {job} was cancelled")
    return result.from_json(reply)


def _run_job(op: str, fields: Json, result: type[R]) -> Flow[R]:
    if not fields.get("detach"):
        return result.from_json((yield Request(op, fields)))
    reply = yield Request(op, {**fields, "retry_key": fields.get("retry_key") or new_secret()})
    return (yield from wait_for_job(reply["job"], result))


def new_secret() -> str:
    return secrets.token_hex(16)


class JobOperations:
    @operation
    def analyze(
        self, position: Position = None, **options: Unpack[AnalysisOptions]
    ) -> Flow[Analysis]:
        """Finds the best moves. A position is a state, a game, or moves such as "h8 i9"."""
        return _run_job("position.analyze", position_fields(position, options), Analysis)

    @operation
    def prove(self, position: Position = None, **options: Unpack[ProofOptions]) -> Flow[Proof]:
        """Looks for a forced win for the side to move."""
        return _run_job("position.solve", position_fields(position, options), Proof)

    @operation
    def review(self, position: Position = None, **options: Unpack[ReviewOptions]) -> Flow[Review]:
        """Judges every move of a game. A game brings its opening, and a result off the board."""
        result = None if "moves" in options else stated_result(position)
        fields = {"result": result, **_opening_of(position), **position_fields(position, options)}
        return _run_job("record.review", fields, Review)

    @operation
    def count_queens(self, n: int, **options: Unpack[QueensOptions]) -> Flow[QueensCount]:
        return _run_job("queens.count", {"n": n, **options}, QueensCount)

    @operation
    def estimate_queens(
        self, n: int, **options: Unpack[QueensEstimateOptions]
    ) -> Flow[QueensForecast]:
        """Samples a count's total and its time, for `time_ms`."""
        return _run_job("queens.count", {"n": n, "estimate": True, **options}, QueensForecast)

    @operation
    def list_queens(self, n: int, **options: Unpack[QueensListOptions]) -> Flow[QueensPage]:
        """One page of solutions, in lexicographic order."""
        return _run_job("queens.list", {"n": n, **options}, QueensPage)

    @operation
    def solve_queens(self, n: int, **options: Unpack[QueensSolveOptions]) -> Flow[QueensSolution]:
        """Finds one solution, or proves that there is none."""
        return _run_job("queens.solve", {"n": n, **options}, QueensSolution)
