"""Gomoku results: positions, games, searches and reviews."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from . import drawing
from ._model import Json, Model
from .jobs import JobResult
from .points import PASS, point_name, point_xy
from .trees import Tree

Color = Literal["black", "white"]
Result = Literal["black", "white", "draw"]
Reason = Literal["five", "full", "resign", "time", "agreed", "aborted", "forfeit", "adjudicated"]
Rule = Literal["freestyle", "standard", "renju", "caro", "caro-overline"]
Opening = Literal[
    "swap2",
    "swap",
    "swap1",
    "pro",
    "long-pro",
    "rif",
    "yamaguchi",
    "soosyrv8",
    "tarannikov",
    "taraguchi10",
    "balanced",
]


def other(color: Color) -> Color:
    return "white" if color == "black" else "black"


@dataclass(frozen=True, kw_only=True)
class Line(Model):
    """A move and what follows. `score` is for the side that plays it."""

    move: str
    score: int
    pv: list[str] = field(default_factory=list)
    win_in: int | None = None  # plies to the five, only when proven; negative for a loss
    win_rate: float | None = None  # the score as a share of the game, from 0 to 1


@dataclass(frozen=True, kw_only=True)
class ClassicStep(Model):
    """A node of the classic engine's tree. A bound that is None is infinite."""

    ply: int
    move: str
    stone_score: int
    alpha: int | None = None
    beta: int | None = None
    value: int
    cutoff: bool = False


@dataclass(frozen=True, kw_only=True)
class SearchResult(Line):
    depth: int = 0
    nodes: int = 0
    ms: int = field(default=0, compare=False)
    steps: list[ClassicStep] | None = field(default=None, repr=False)
    steps_truncated: bool = field(default=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Analysis(SearchResult, JobResult):
    lines: list[Line] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Proof(JobResult):
    result: Literal["win", "none", "unknown"]
    method: Literal["vcf", "vct", "full"] = "full"
    color: Color | None = None  # the side to move, whose win was sought
    move: str | None = None
    pv: list[str] = field(default_factory=list)
    win_in: int | None = None
    limit: Literal["time", "nodes", "depth"] | None = None  # what ran out, if unknown
    nodes: int = 0


@dataclass(frozen=True, kw_only=True)
class OpeningName(Model):
    """One of renju's 26 openings."""

    code: str
    name: str
    kanji: str


@dataclass(frozen=True, kw_only=True)
class DueStone(Model):
    """A stone to be placed. Each square is given by its lower left and upper right points."""

    color: Color
    inside: list[str] | None = None
    outside: list[str] | None = None

    def allows(self, point: str) -> bool:
        def within(corners: list[str]) -> bool:
            (left, bottom), (right, top), (x, y) = map(point_xy, (*corners, point))
            return left <= x <= right and bottom <= y <= top

        barred = self.outside is not None and within(self.outside)
        return not barred and (self.inside is None or within(self.inside))


@dataclass(frozen=True, kw_only=True)
class CountRange(Model):
    min: int
    max: int


@dataclass(frozen=True, kw_only=True)
class Step(Model):
    """What is due in an opening. Each true field after `by` is one that `choose` takes now."""

    by: Color
    color: list[Color] = field(default_factory=list)
    moves: list[DueStone] = field(default_factory=list)
    count: CountRange | None = None  # of fifths, to be declared with the moves
    fifths: int = 0  # how many to offer
    fifth: list[str] = field(default_factory=list)  # those to pick from
    swap_follows: bool = False


@dataclass(frozen=True, kw_only=True)
class Choice(Model):
    """What a player did in an opening."""

    by: Color | None = None  # the colour then held; None in `ai_choice`
    color: Color | None = None
    moves: list[str] = field(default_factory=list)
    count: int | None = None
    fifths: list[str] = field(default_factory=list)
    fifth: str | None = None


@dataclass(frozen=True, kw_only=True)
class Hint(SearchResult):
    choice: Choice | None = None  # in an opening, where `choose` is due


@dataclass(frozen=True, kw_only=True)
class State(Model):
    """A position. It prints as a board, and draws itself in Jupyter."""

    rule: Rule
    width: int
    height: int
    black: list[str] = field(default_factory=list)  # set up before the first move
    white: list[str] = field(default_factory=list)
    first: Color = "black"
    moves: list[str] = field(default_factory=list)
    turn: Color | None = None
    status: Literal["waiting", "playing", "over"]
    winner: Color | None = None
    reason: Reason | None = None
    line: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    opening_name: OpeningName | None = None
    stone_scores: list[int] | None = field(default=None, repr=False)

    @property
    def over(self) -> bool:
        return self.status == "over"

    @property
    def last_move(self) -> str | None:
        return self.moves[-1] if self.moves else None

    def color_of_move(self, index: int) -> Color:
        return other(self.first) if index % 2 else self.first

    def stones(self) -> dict[str, Color]:
        """Every stone on the board, by its point, in the order placed."""
        stones: dict[str, Color] = dict.fromkeys(self.black, "black")
        stones.update(dict.fromkeys(self.white, "white"))
        for index, move in enumerate(self.moves):
            if move != PASS:
                stones[move] = self.color_of_move(index)
        return stones

    def legal_moves(self) -> list[str]:
        """The points that the side to move may take. Passing is allowed too."""
        if self.over:
            return []
        taken = {*self.stones(), *(self.forbidden if self.turn == "black" else ())}
        points = (point_name(x, y) for y in range(self.height) for x in range(self.width))
        return [point for point in points if point not in taken]

    def offered(self) -> list[str]:
        """The fifth moves that stand on the board until one is picked."""
        return []

    def position(self) -> Json:
        """The fields that describe this position in a request."""
        names = ("rule", "width", "height", "black", "white", "first", "moves")
        return {name: getattr(self, name) for name in names}

    def svg(self) -> str:
        return drawing.gomoku_svg(self)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return drawing.gomoku_text(self)


@dataclass(frozen=True, kw_only=True)
class Player(Model):
    name: str | None = None
    player: str | None = None  # for a player of the club; a guest's `name` is whatever it typed
    ai: bool = False
    connected: bool = False
    left: bool = False  # has given up the seat for good


@dataclass(frozen=True, kw_only=True)
class Players(Model):
    black: Player | None = None
    white: Player | None = None

    def __getitem__(self, color: Color) -> Player | None:
        return self.black if color == "black" else self.white


@dataclass(frozen=True, kw_only=True)
class Clock(Model):
    """The time left as of this state."""

    initial_ms: int = 0
    increment_ms: int = 0
    black_ms: int
    white_ms: int
    running: Color | None = None


@dataclass(frozen=True, kw_only=True)
class Offer(Model):
    kind: Literal["draw", "undo", "rematch"]
    by: Color


@dataclass(frozen=True, kw_only=True)
class GameState(State):
    game: str
    rev: int
    you: Color | None = None
    opponent: Literal["ai", "human"] = "ai"
    settings: dict[str, Any] = field(default_factory=dict)
    players: Players = field(default_factory=Players)
    clock: Clock | None = None
    offer: Offer | None = None
    public: bool = False
    opening: Opening | None = None
    step: Step | None = None  # while the opening lasts
    phase: str | None = None  # swap2's name for the step
    choices: list[Choice] = field(default_factory=list)
    declared: int | None = None  # the number of fifths
    fifths: list[str] = field(default_factory=list)
    rated: bool = False
    hints: bool = True
    tournament: str | None = None
    challenge: str | None = None  # in the first state of a challenge's game
    grace_ms: int | None = None  # the time left for a first action, before the clock starts
    entry: str | None = None  # once it is over, its name in the archive
    opener: Color | None = None
    given_moves: int = 0  # those that cannot be taken back
    ai_choice: Choice | None = None  # like `ai`, for its steps in an opening
    ai: SearchResult | None = None  # the AI's answer, in the reply to the move that it answers
    stone_score: int | None = None
    taken_back: list[str] | None = None  # in the reply to an undo

    @property
    def your_turn(self) -> bool:
        return self.status == "playing" and self.turn == self.you

    def legal_moves(self) -> list[str]:
        """In an opening, the points that the step's first stone may take."""
        points = super().legal_moves()
        if not self.step:
            return points
        return [point for point in points if self.step.moves and self.step.moves[0].allows(point)]

    def offered(self) -> list[str]:
        return self.step.fifth if self.step else []


@dataclass(frozen=True, kw_only=True)
class GameSummary(Model):
    """One entry of the list of games."""

    game: str
    status: Literal["waiting", "playing", "over"]
    rule: Rule = "freestyle"
    width: int = 0
    height: int = 0
    you: Color | None = None
    opponent: Literal["ai", "human"] = "ai"
    public: bool = False
    players: Players = field(default_factory=Players)
    move_count: int = 0
    turn: Color | None = None
    winner: Color | None = None
    clock: Clock | None = None
    opening: Opening | None = None
    rev: int = 0
    settings: dict[str, Any] = field(default_factory=dict)
    rated: bool = False
    hints: bool = True
    tournament: str | None = None
    grace_ms: int | None = None
    entry: str | None = None


@dataclass(frozen=True, kw_only=True)
class RecordedGame(State):
    players: Players = field(default_factory=Players)
    result: Result | None = None  # as the record states it, where the board decides nothing
    opening: Opening | None = None
    fifths: list[str] = field(default_factory=list)
    rule_guessed: bool = False
    notes: list[str] = field(default_factory=list)  # what was odd about the record
    info: dict[str, str] = field(default_factory=dict)  # its date, event and so on

    @cached_property
    def tree(self) -> Tree | None:
        """Its variations and comments, if it was read with `tree=True`."""
        return Tree.from_json(self.raw["tree"]) if "tree" in self.raw else None


@dataclass(frozen=True, kw_only=True)
class Record(Model):
    format: str
    games: list[RecordedGame]


@dataclass(frozen=True, kw_only=True)
class Ply(Model):
    """One move of a review. Its scores, and those of the best move, are for the side that moved."""

    ply: int  # from 1
    color: Color
    move: str
    score: int
    win_rate: float | None = None
    win_in: int | None = None
    verdict: Literal["best", "good", "mistake", "blunder", "missed_win"]
    placed: bool = False  # by the opening, and so not judged
    best: str
    best_score: int | None = None
    best_win_rate: float | None = None
    best_win_in: int | None = None
    pv: list[str] = field(default_factory=list)  # from `best` on


@dataclass(frozen=True, kw_only=True)
class Review(JobResult):
    plies: list[Ply]
    lost_at: int | None = None  # the ply that lost the game
    loser: Color | None = None
    decided: Literal["board", "off_board"] | None = None

    def save_into(self, tree: Tree) -> None:
        """Gives each fault on its main line a glyph, a comment and the better line."""
        for ply in self.plies:
            if ply.verdict in ("best", "good"):
                continue
            lost = ", and the move that lost" if ply.ply == self.lost_at else ""
            comment = f"A {ply.verdict.replace('_', ' ')}{lost}. Better was {ply.best}."
            tree.add_fault(ply.move, "?" if ply.verdict == "mistake" else "??", comment, ply.pv)
