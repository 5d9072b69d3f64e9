"""N-queens results. A solution has the column of each row's queen, counting from 0."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from . import drawing
from ._model import Model
from .jobs import CountEstimate, JobResult

MAX_SHOWN = 100  # larger boards print and display as a line of text


@dataclass(frozen=True, kw_only=True)
class QueensCount(JobResult):
    n: int = 0
    count: int
    unique: int | None = None  # up to symmetry; known only for an empty board


@dataclass(frozen=True, kw_only=True)
class QueensForecast(JobResult):
    """What a count would come to, and cost. Nothing was counted."""

    n: int = 0
    exact: bool = False
    estimate: CountEstimate
    cpu_ms: int


@dataclass(frozen=True, kw_only=True)
class QueensPage(JobResult):
    n: int = 0
    solutions: list[list[int]]
    more: bool = False
    boards: list[str] | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class BestFirstChild(Model):
    column: int
    f: int
    terms: dict[str, int] = field(default_factory=dict)  # what f is made of


@dataclass(frozen=True, kw_only=True)
class QueensStep(Model):
    """Backtracking has an `action` at a `column`; best-first, a `placement` and its `children`."""

    row: int
    action: Literal["place", "remove"] | None = None
    column: int | None = None
    placement: list[int | None] | None = None
    children: list[BestFirstChild] = field(default_factory=list)  # best first
    dropped: list[dict[str, Any]] = field(default_factory=list)  # children that starve a line
    conflicts: int | None = None  # these three are min-conflicts'
    dealt: bool | None = None
    attacks: list[int | None] | None = None


@dataclass(frozen=True, kw_only=True)
class QueensSolution(JobResult):
    """It prints as a board, and draws itself in Jupyter."""

    n: int = 0
    result: Literal["solved", "impossible", "unknown"]
    # A list; above 100,000 rows an array.array, which takes a tenth of the memory.
    solution: Sequence[int] | None = field(default=None, repr=False)
    partial: list[int | None] | None = field(default=None, repr=False)
    method: str | None = None
    nodes: int = 0
    board: str | None = field(default=None, repr=False)
    steps: list[QueensStep] | None = field(default=None, repr=False)
    steps_truncated: bool = field(default=False, repr=False)

    def svg(self) -> str:
        return drawing.queens_svg(self._placement() or [None] * self.n)

    def _placement(self) -> Sequence[int | None]:
        return self.solution or self.partial or []

    def _repr_svg_(self) -> str | None:
        return self.svg() if 0 < len(self._placement()) <= MAX_SHOWN else None

    def __str__(self) -> str:
        placement = self._placement()
        return drawing.queens_text(placement) if 0 < len(placement) <= MAX_SHOWN else repr(self)


@dataclass(frozen=True, kw_only=True)
class QueensCheck(Model):
    n: int = 0
    valid: bool  # no queen attacks another
    complete: bool = True  # no row is empty
    conflicts: list[list[list[int]]] = field(default_factory=list)  # pairs of [row, column]
    conflict_count: int = 0  # of which `conflicts` may be only the first
