"""The terminal under curses: spans out, keys and clicks in. It is put back however we leave."""

import contextlib
import curses
import locale
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .layout import COLOURED, PLAIN, Ink, Paper, Span

_ESCAPE_MS = 25
_DEFAULT = -1

# Of the 256 colours that every modern terminal has.
_INKS = {
    Ink.ALERT: 203,
    Ink.GRID: 94,
    Ink.LABEL: 236,
    Ink.BLACK: 16,
    Ink.WHITE: 231,
    Ink.MARK: 124,
    Ink.HINT: 21,
}
_PAPERS = {Paper.WOOD: 137, Paper.ZONE: 180, Paper.CURSOR: 74, Paper.WINNING: 71}
_WEIGHTS = {Ink.FAINT: curses.A_DIM, Ink.STRONG: curses.A_BOLD, Ink.ALERT: curses.A_BOLD}

_KEY_NAMES: dict[int | str, str] = {
    curses.KEY_UP: "up",
    curses.KEY_DOWN: "down",
    curses.KEY_LEFT: "left",
    curses.KEY_RIGHT: "right",
    curses.KEY_ENTER: "enter",
    curses.KEY_BACKSPACE: "backspace",
    "\n": "enter",
    "\r": "enter",
    "\b": "backspace",
    "\x7f": "backspace",
    "\x1b": "escape",
}


class Click(NamedTuple):
    row: int
    column: int


def can_draw() -> bool:
    try:
        curses.setupterm()
    except curses.error:
        return False
    return curses.tigetstr("cup") is not None


def _clicks() -> list[Click]:
    """A tap's press and release arrive together, as one key, and are read latest first."""
    clicks = []
    with contextlib.suppress(curses.error):
        while True:
            _, column, row, _, buttons = curses.getmouse()
            if buttons & curses.BUTTON1_PRESSED:
                clicks.append(Click(row, column))
    return clicks[::-1]


class Terminal:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._pairs: dict[tuple[Ink, Paper], int] = {}
        self._coloured = curses.has_colors() and curses.COLORS >= 256 and not os.getenv("NO_COLOR")
        unicode = locale.getencoding().upper().replace("-", "") == "UTF8"
        self.signs = COLOURED if self._coloured and unicode else PLAIN

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = self._window.getmaxyx()
        return columns, rows

    def resize(self) -> None:
        columns, rows = os.get_terminal_size()
        curses.resizeterm(rows, columns)

    def paint(self, spans: Iterable[Span]) -> None:
        self._window.erase()
        for span in spans:
            with contextlib.suppress(curses.error):  # it ran off the screen
                self._window.addstr(span.row, span.column, span.text, self._style(span))
        self._window.refresh()

    def events(self) -> Iterator[str | Click]:
        """What has been typed or clicked so far. A key is its character, or a name like "up"."""
        while True:
            try:
                key = self._window.get_wch()
            except curses.error:
                return
            if key == curses.KEY_MOUSE:
                yield from _clicks()
            elif key in _KEY_NAMES:
                yield _KEY_NAMES[key]
            elif isinstance(key, str):
                yield key.lower()

    def _style(self, span: Span) -> int:
        weight = _WEIGHTS.get(span.ink, curses.A_NORMAL)
        if not self._coloured:
            marked = span.paper in (Paper.CURSOR, Paper.WINNING)
            return weight | (curses.A_REVERSE if marked else curses.A_NORMAL)
        look = (span.ink, span.paper)
        if look not in self._pairs:
            number = self._pairs[look] = len(self._pairs) + 1
            curses.init_pair(
                number, _INKS.get(span.ink, _DEFAULT), _PAPERS.get(span.paper, _DEFAULT)
            )
        return weight | curses.color_pair(self._pairs[look])


@contextlib.contextmanager
def full_screen() -> Iterator[Terminal]:
    window = curses.initscr()
    try:
        curses.noecho()
        curses.cbreak()
        curses.set_escdelay(_ESCAPE_MS)
        window.keypad(True)
        window.nodelay(True)
        curses.mousemask(curses.BUTTON1_PRESSED | curses.BUTTON1_RELEASED)
        curses.mouseinterval(0)
        with contextlib.suppress(curses.error):
            curses.curs_set(0)
        with contextlib.suppress(curses.error):
            curses.start_color()
            curses.use_default_colors()
        yield Terminal(window)
    finally:
        with contextlib.suppress(curses.error):  # the terminal itself may have gone
            curses.endwin()
