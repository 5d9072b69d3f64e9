"""Where everything goes on the full-screen board. It draws nothing, and knows no curses."""

import itertools
import textwrap
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from string import ascii_lowercase
from typing import NamedTuple

from ..gomoku import Color, DueStone, GameState, State
from ..points import point_name, point_xy
from . import words

MARGIN = 4  # columns of board left of the first line, with the row numbers
PANEL_GAP, PANEL_WIDTH, NARROWEST_PANEL = 2, 30, 22
BELOW = 2  # rows under the board, for the status and the keys
LOW_CLOCK_MS = 10_000


class Ink(Enum):
    TEXT = auto()
    FAINT = auto()
    STRONG = auto()
    ALERT = auto()
    GRID = auto()
    LABEL = auto()
    BLACK = auto()
    WHITE = auto()
    MARK = auto()
    HINT = auto()


class Paper(Enum):
    SCREEN = auto()
    WOOD = auto()
    ZONE = auto()
    CURSOR = auto()
    WINNING = auto()


class Span(NamedTuple):
    row: int
    column: int
    text: str
    ink: Ink = Ink.TEXT
    paper: Paper = Paper.SCREEN


class Signs(NamedTuple):
    black: str
    white: str
    forbidden: str
    hint: str
    across: str
    down: str
    crossings: tuple[str, str, str]  # top, middle and bottom rows, each left to right


# Both stones are discs only where their colours tell them apart.
COLOURED = Signs("●", "●", "×", "◆", "─", "│", ("┌┬┐", "├┼┤", "└┴┘"))
PLAIN = Signs("X", "O", "!", "?", " ", " ", ("...", "...", "..."))


@dataclass
class View:
    """What is on show, beyond the game's state."""

    state: GameState
    cursor: tuple[int, int]
    invitation: str | None = None
    state_time: float = field(default_factory=time.monotonic)
    placed: list[str] = field(default_factory=list)  # stones that the server has not yet confirmed
    hint: str | None = None
    note: str = ""
    alert: str = ""
    typed: str | None = None  # the point or the count being typed, if one is

    @property
    def points_due(self) -> int:
        """How many points the player may give this turn."""
        step = self.state.step
        return len(step.moves) + step.fifths + bool(step.fifth) if step else 1

    @property
    def next_stone(self) -> DueStone | None:
        """The opening stone that the player is about to place."""
        stones = self.state.step.moves if self.state.step and self.state.your_turn else []
        return next(iter(stones[len(self.placed) :]), None)

    @property
    def awaits_count(self) -> bool:
        step = self.state.step
        return bool(step and step.count) and len(self.placed) == self.points_due


@dataclass(frozen=True)
class Grid:
    """The board's place on the screen."""

    width: int
    height: int
    step_x: int
    step_y: int

    @property
    def columns(self) -> int:
        return MARGIN + (self.width - 1) * self.step_x + 3

    @property
    def rows(self) -> int:
        return (self.height - 1) * self.step_y + 2

    def cell(self, x: int, y: int) -> tuple[int, int]:
        return 1 + (self.height - 1 - y) * self.step_y, MARGIN + x * self.step_x

    def point_at(self, row: int, column: int) -> tuple[int, int] | None:
        x = (column - MARGIN + (self.step_x - 1) // 2) // self.step_x
        y = self.height - 1 - (row - 1) // self.step_y
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None


def grid_for(state: State, columns: int, rows: int) -> Grid | None:
    """The largest board that leaves room for the panel."""
    for steps in ((4, 2), (2, 1)):
        grid = Grid(state.width, state.height, *steps)
        if grid.columns + PANEL_GAP + NARROWEST_PANEL <= columns and grid.rows + BELOW <= rows:
            return grid
    return None


def fits(state: State, columns: int, rows: int) -> bool:
    return grid_for(state, columns, rows) is not None


def compose(view: View, signs: Signs, columns: int, rows: int) -> Iterator[Span]:
    grid = grid_for(view.state, columns, rows)
    if not grid:
        yield Span(0, 0, "Enlarge the window, or press q.")
        return
    yield from _wood(grid, signs)
    yield from _zone(view, grid, signs)
    yield from _marks(view, grid, signs)
    status_row = grid.rows + (rows > grid.rows + BELOW)
    left = grid.columns + PANEL_GAP
    yield from _panel(view, signs, left, min(PANEL_WIDTH, columns - left), grid.rows)
    yield from _footer(view, status_row, columns, rows)


def _wood(grid: Grid, signs: Signs) -> Iterator[Span]:
    for row in range(grid.rows):
        yield Span(row, 0, " " * grid.columns, Ink.GRID, Paper.WOOD)
    letters = (" " * (grid.step_x - 1)).join(ascii_lowercase[: grid.width])
    yield Span(0, MARGIN, letters, Ink.LABEL, Paper.WOOD)
    for y in range(grid.height):
        row, column = grid.cell(0, y)
        left, middle, right = tuple(signs.crossings[0 if y == grid.height - 1 else 1 if y else 2])
        line = (signs.across * (grid.step_x - 1)).join(left + middle * (grid.width - 2) + right)
        yield Span(row, 0, f"{y + 1:3}", Ink.LABEL, Paper.WOOD)
        yield Span(row, column, line, Ink.GRID, Paper.WOOD)
        if y and grid.step_y > 1:
            uprights = (" " * (grid.step_x - 1)).join(signs.down * grid.width)
            yield Span(row + 1, column, uprights, Ink.GRID, Paper.WOOD)


def _in_zone(view: View, point: str) -> bool:
    stone = view.next_stone
    return bool(stone and (stone.inside or stone.outside) and stone.allows(point))


def _zone(view: View, grid: Grid, signs: Signs) -> Iterator[Span]:
    for x, y in itertools.product(range(grid.width), range(grid.height)):
        if _in_zone(view, point_name(x, y)):
            row, column = grid.cell(x, y)
            crossings = signs.crossings[0 if y == grid.height - 1 else 1 if y else 2]
            crossing = crossings[2 if x == grid.width - 1 else min(x, 1)]
            yield Span(
                row, column - 1, signs.across + crossing + signs.across, Ink.GRID, Paper.ZONE
            )


def _stone(color: Color, signs: Signs) -> tuple[str, Ink]:
    return (signs.black, Ink.BLACK) if color == "black" else (signs.white, Ink.WHITE)


def _marks(view: View, grid: Grid, signs: Signs) -> Iterator[Span]:
    state = view.state
    marks = dict.fromkeys(state.forbidden, (signs.forbidden, Ink.MARK))
    if view.hint:
        marks[view.hint] = (signs.hint, Ink.HINT)
    stones = state.stones()
    offering = bool(state.step and state.step.fifths)
    marks |= dict.fromkeys(view.placed if offering else state.offered(), ("*", Ink.BLACK))
    for index, point in enumerate([] if offering else view.placed, len(state.moves)):
        stones[point] = state.color_of_move(index)
    marks |= {point: _stone(color, signs) for point, color in stones.items()}

    cursor = point_name(*view.cursor) if state.you and not state.over else None
    if cursor:
        marks.setdefault(cursor, ("+", Ink.LABEL))
    for point, (sign, ink) in marks.items():
        row, column = grid.cell(*point_xy(point))
        paper = Paper.WINNING if point in state.line else Paper.WOOD
        if grid.step_x > 2:
            yield Span(row, column - 1, "   ", ink, paper)
        yield Span(row, column, sign, ink, Paper.CURSOR if point == cursor else paper)

    last = view.placed[-1] if view.placed else state.last_move
    for framed, pair, ink in ((last, "()", Ink.MARK), (cursor, "[]", Ink.BLACK)):
        if framed and framed in marks:
            row, column = grid.cell(*point_xy(framed))
            paper = Paper.CURSOR if pair == "[]" else Paper.WOOD
            yield Span(row, column - 1, pair[0], ink, paper)
            yield Span(row, column + 1, pair[1], ink, paper)


def _panel(view: View, signs: Signs, left: int, width: int, rows: int) -> Iterator[Span]:
    state = view.state
    title = f"{state.rule.capitalize()} {state.width}x{state.height}"
    yield Span(0, left, title, Ink.STRONG)
    yield Span(1, left, words.opening_name(state), Ink.FAINT)
    yield from _player(view, "black", signs, Span(2, left, ""), width)
    yield from _player(view, "white", signs, Span(3, left, ""), width)

    notes = textwrap.wrap(view.note, width)[: max(0, rows - 5)]
    for row, line in enumerate(notes, rows - len(notes)):
        yield Span(row, left, line)
    pairs = range(0, len(state.moves), 2)
    room = max(0, rows - 5 - max(len(notes), 2) - 1)
    for row, index in enumerate(pairs[max(0, len(pairs) - room) :], 5):
        yield Span(row, left, f"{index + 1:3}.", Ink.FAINT)
        yield Span(row, left + 5, "".join(f"{move:5}" for move in state.moves[index : index + 2]))


def _player(view: View, color: Color, signs: Signs, at: Span, width: int) -> Iterator[Span]:
    state, row, left = view.state, at.row, at.column
    seated = state.players[color]
    name = words.player(state, color)
    if state.opponent == "ai" and state.you not in (None, color):
        classic, level = state.settings.get("engine") == "classic", state.settings.get("level")
        name = "Classic AI" if classic else f"AI, level {level}" if level else "AI"
    elif state.opponent == "human" and color != state.you and not (seated and seated.connected):
        name = "(free seat)" if state.status == "waiting" else f"(away) {name}"
    to_move = state.turn == color and state.status == "playing"
    sign, ink = _stone(color, signs)
    yield Span(row, left, f" {sign} ", ink, Paper.WOOD)
    yield Span(row, left + 4, name[: width - 13], Ink.STRONG if to_move else Ink.TEXT)
    if clock := state.clock:
        left_ms: float = clock.black_ms if color == "black" else clock.white_ms
        if clock.running == color:
            left_ms -= 1000 * (time.monotonic() - view.state_time)
        ink = Ink.ALERT if left_ms < LOW_CLOCK_MS else Ink.STRONG if to_move else Ink.FAINT
        yield Span(row, left + width - 8, f"{words.clock_face(left_ms):>7}", ink)


def _footer(view: View, row: int, columns: int, rows: int) -> Iterator[Span]:
    state = view.state
    if view.typed is not None and view.awaits_count and state.step and state.step.count:
        yield Span(
            row, 1, f"How many fifths, 1 to {state.step.count.max}: {view.typed}_", Ink.STRONG
        )
    elif view.typed is not None:
        yield Span(row, 1, f"Point: {view.typed}_", Ink.STRONG)
    elif view.alert:
        yield Span(row, 1, view.alert, Ink.ALERT)
    elif view.placed and not state.step:
        yield Span(row, 1, "Thinking..." if state.opponent == "ai" else "")
    else:
        yield Span(row, 1, words.situation(state), Ink.STRONG)

    column = 1
    for key, action in _keys(state):
        if column + len(key) + len(action) + 1 >= columns:
            row, column = row + 1, 1
        yield Span(row + 1, column, key)
        yield Span(row + 1, column + len(key) + 1, action, Ink.FAINT)
        column += len(key) + len(action) + 3
    if view.invitation and state.status == "waiting":
        # Unbroken, so that the terminal wraps it and it can be copied whole.
        yield Span(min(row + 3, rows - 3), 0, f"To join: {view.invitation}")


def _keys(state: GameState) -> list[tuple[str, str]]:
    people = state.opponent == "human"
    if not state.you or state.status == "waiting":
        keys = []
    elif state.offer and state.offer.by != state.you:
        keys = [("y", "accept"), ("n", "decline")]
    elif state.over:
        keys = [("n", "rematch")] if people else [("n", "new game"), ("u", "undo")]
    elif step := state.step:
        gives_points = step.moves or step.fifths or step.fifth
        keys = (
            [("arrows", "move"), ("enter", "pick" if step.fifth else "place")]
            if gives_points
            else []
        )
        keys += [("b", "take black"), ("w", "take white")] if step.color else []
    else:
        keys = [("enter", "play"), (":", "type"), ("h", "hint"), ("u", "undo"), ("p", "pass")]
        keys += [("d", "draw"), ("r", "resign")] if people else [("r", "resign"), ("n", "new")]
    return [*keys, ("q", "quit")]
