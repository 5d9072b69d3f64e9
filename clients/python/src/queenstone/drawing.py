"""Boards as text and as SVG, drawn without asking the server."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import TYPE_CHECKING

from .errors import BadArgument
from .points import point_name, point_xy

if TYPE_CHECKING:
    from .gomoku import State

MAX_SVG_QUEENS = 100_000

_CELL = 32  # pixels
_MAX_QUEENS_PIXELS = 800
_MAX_CHEQUERED = 100  # above this, squares are too small for a pattern or a crown
_WOOD, _INK, _MARK = "#e3b96f", "#2b2118", "#d62f2f"
_STONE_FILL = {"black": "#1b1b1b", "white": "#fafafa"}
_CROWN = "M.2 .72L.12 .28L.34 .48L.5 .18L.66 .48L.88 .28L.8 .72ZM.2 .77H.8V.86H.2Z"


def gomoku_text(state: "State") -> str:
    """X is black, O white, ! forbidden and * an offered fifth. The last move is in brackets."""
    signs = dict.fromkeys(state.forbidden, "!") | dict.fromkeys(state.offered(), "*")
    signs |= {point: "X" if color == "black" else "O" for point, color in state.stones().items()}
    letters = "   " + " ".join(ascii_lowercase[: state.width])
    rows = [letters]
    for y in reversed(range(state.height)):
        cells = [" "] * (2 * state.width + 1)
        for x in range(state.width):
            point = point_name(x, y)
            cells[2 * x + 1] = signs.get(point, ".")
            if point == state.last_move:
                cells[2 * x], cells[2 * x + 2] = "(", ")"
        rows.append(f"{y + 1:2}{''.join(cells)}{y + 1}")
    return "\n".join([*rows, letters])


def gomoku_svg(state: "State") -> str:
    """The stones are numbered; the last move and a winning line are marked in red."""

    def centre(point: str) -> tuple[int, int]:
        x, y = point_xy(point)
        return x + 1, state.height - y

    parts = _grid(state.width, state.height)
    numbers = {move: number for number, move in enumerate(state.moves, 1)}
    for point, color in state.stones().items():
        x, y = centre(point)
        marked = point == state.last_move or point in state.line
        outline = f'stroke="{_MARK if marked else _INK}" stroke-width="{0.09 if marked else 0.03}"'
        parts.append(f'<circle cx="{x}" cy="{y}" r=".45" fill="{_STONE_FILL[color]}" {outline}/>')
        if point in numbers:
            parts.append(_label(x, y, numbers[point], "#fff" if color == "black" else _INK))
    for x, y in map(centre, state.offered()):
        parts.append(f'<circle cx="{x}" cy="{y}" r=".25" fill="{_STONE_FILL["black"]}"/>')
    for x, y in map(centre, state.forbidden):
        parts.append(_cross(x, y, _MARK))
    return _svg(state.width + 1, state.height + 1, _CELL, _WOOD, parts)


def queens_text(columns: Sequence[int | None], blocked: Iterable[Sequence[int]] = ()) -> str:
    """Q is a queen, * an empty square and # a blocked one."""
    rows = [["Q" if at == column else "*" for at in range(len(columns))] for column in columns]
    for row, column in blocked:
        rows[row][column] = "#"
    return "\n".join(" ".join(row) for row in rows)


def queens_svg(
    columns: Sequence[int | None],
    fixed: Iterable[Sequence[int]] = (),
    blocked: Iterable[Sequence[int]] = (),
) -> str:
    """Queens that were fixed in advance are red, and blocked squares are crossed out."""
    n = len(columns)
    if not 0 < n <= MAX_SVG_QUEENS:
        raise BadArgument(f"a drawing has 1 to {MAX_SVG_QUEENS:,} rows, not {n:,}")
    cell = min(1.5 * _CELL, _MAX_QUEENS_PIXELS / n)
    given = {(row, column) for row, column in fixed}
    parts = []
    if n <= _MAX_CHEQUERED:
        dark = (f"M{x} {y}h1v1h-1z" for y in range(n) for x in range(1 - y % 2, n, 2))
        parts.append(f'<path d="{"".join(dark)}" fill="#c9a173"/>')
    parts += [_cross(column + 0.5, row + 0.5, _INK) for row, column in blocked]
    for row, column in enumerate(columns):
        if column is None:
            continue
        fill = f'fill="{_MARK if (row, column) in given else _INK}"'
        if n <= _MAX_CHEQUERED:
            parts.append(f'<path transform="translate({column} {row})" d="{_CROWN}" {fill}/>')
        else:
            radius = max(0.5, 1 / cell)
            parts.append(f'<circle cx="{column}.5" cy="{row}.5" r="{radius:g}" {fill}/>')
    return _svg(n, n, cell, "#f2e2c4", parts)


def _grid(width: int, height: int) -> list[str]:
    lines = [f"M{x} 1V{height}" for x in range(1, width + 1)]
    lines += [f"M1 {y}H{width}" for y in range(1, height + 1)]
    return [
        f'<path d="{"".join(lines)}" stroke="{_INK}" stroke-width=".03"/>',
        *(_label(x + 1, height + 0.72, ascii_lowercase[x], _INK) for x in range(width)),
        *(_label(0.3, height - y, y + 1, _INK) for y in range(height)),
    ]


def _label(x: float, y: float, text: str | int, fill: str) -> str:
    # Browsers mangle type that is a fraction of a unit high, so it is set large and scaled down.
    place = f'transform="translate({x:g} {y:g}) scale(.03)" y="4.5"'
    return f'<text {place} font-size="13" text-anchor="middle" fill="{fill}">{text}</text>'


def _cross(x: float, y: float, color: str) -> str:
    strokes = f"M{x} {y}m-.22 -.22l.44 .44m0 -.44l-.44 .44"
    return f'<path d="{strokes}" stroke="{color}" stroke-width=".09"/>'


def _svg(width: int, height: int, cell: float, background: str, parts: list[str]) -> str:
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * cell:.0f}" '
        f'height="{height * cell:.0f}" viewBox="0 0 {width} {height}" font-family="sans-serif">'
    )
    backdrop = f'<rect width="{width}" height="{height}" fill="{background}"/>'
    return "\n".join([opening, backdrop, *parts, "</svg>\n"])
