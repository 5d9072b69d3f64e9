"""The keyword arguments that methods take, for type checkers and editors.

Apart from `timeout` and `on_progress` they go to the server as they are, which checks them.
One that is None is left out.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypedDict

from .gomoku import Color, Opening, Reason, Result, Rule
from .jobs import Progress

Square = Sequence[int]
ReadFormat = Literal[
    "sgf", "psq", "moves", "lib", "pos", "sav", "rec", "c5", "openings", "link", "tree"
]


class CallOptions(TypedDict, total=False):
    timeout: float | None  # seconds, in place of the client's


class ChangeOptions(CallOptions, total=False):
    rev: int | None  # raise Conflict unless the game is at this revision


class UndoOptions(ChangeOptions, total=False):
    turns: int | None


class JobOptions(CallOptions, total=False):
    on_progress: Callable[[Progress], object] | None
    detach: bool
    retry_key: str | None


class BoardOptions(CallOptions, total=False):
    rule: Rule | None
    size: int | None
    width: int | None
    height: int | None


class PositionOptions(BoardOptions, total=False):
    black: str | Sequence[str] | None
    white: str | Sequence[str] | None
    first: Color | None
    moves: str | Sequence[str] | None


class RefereeOptions(PositionOptions, total=False):
    stone_scores: bool | None


class SearchOptions(CallOptions, total=False):
    engine: Literal["main", "classic"] | None
    level: int | None
    time_ms: int | None
    nodes: int | None
    depth: int | None
    seed: int | None
    pruning: bool | None
    trace: bool | None


class ClockOptions(TypedDict, total=False):
    initial_ms: int
    increment_ms: int


class GameOptions(PositionOptions, SearchOptions, total=False):
    color: Color | Literal["random"] | None
    opponent: Literal["ai", "human"] | None
    clock: ClockOptions | None
    opening: Opening | None
    name: str | None
    public: bool | None
    rated: bool | None
    hints: bool | None
    token: str | None


class ListOptions(CallOptions, total=False):
    limit: int | None  # games fetched at a time


class JoinOptions(CallOptions, total=False):
    name: str | None
    token: str | None


class RestartOptions(ChangeOptions, total=False):
    seed: int | None
    color: Color | Literal["random"] | None


class HintOptions(SearchOptions, total=False):
    only: str | Sequence[str] | None  # first moves to consider
    exclude: str | Sequence[str] | None
    distinct: bool | None  # one line for each set of symmetric moves
    balance: bool | None  # the most even lines, not the best


class AnalysisOptions(PositionOptions, HintOptions, JobOptions, total=False):
    lines: int | None
    threads: int | None


class ProofOptions(PositionOptions, JobOptions, total=False):
    method: Literal["vcf", "vct", "full"] | None
    time_ms: int | None
    nodes: int | None


class SourceOptions(BoardOptions, total=False):
    format: ReadFormat | None
    encoding: str | None


class ReadOptions(SourceOptions, total=False):
    tree: bool | None


class ConvertOptions(SourceOptions, total=False):
    number: int | None


class WriteOptions(PositionOptions, total=False):
    black_name: str | None
    white_name: str | None
    result: Result | None
    reason: Reason | None
    opening: Opening | None
    fifths: str | Sequence[str] | None
    info: dict[str, str] | None
    move_ms: Sequence[int | None] | None
    entry: str | None


class ReviewOptions(PositionOptions, SearchOptions, JobOptions, total=False):
    result: Result | None
    opening: Opening | None
    placed: int | None
    entry: str | None


class QueensOptions(JobOptions, total=False):
    fixed: Iterable[Square] | None
    blocked: Iterable[Square] | None


class QueensEstimateOptions(QueensOptions, total=False):
    time_ms: int | None


class QueensListOptions(QueensOptions, total=False):
    limit: int | None
    after: Sequence[int] | None
    unique: bool | None
    diagram: bool | None


class QueensSolveOptions(QueensOptions, total=False):
    method: Literal["auto", "backtrack", "best-first", "min-conflicts", "complete"] | None
    seed: int | None
    time_ms: int | None
    diagram: bool | None
    max_nodes: int | None
    trace: bool | None
    heuristic: Literal["classic", "improved"] | None
    backtrack: bool | None
