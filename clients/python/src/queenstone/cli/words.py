"""Results as a person reads them."""

import time
import unicodedata
from collections.abc import Iterable, Sequence

from ..club import Side, Terms
from ..gomoku import Color, DueStone, GameState, Hint, Line, Player, Result, State, Step, other
from ..jobs import CountEstimate, Progress

_SHOWN_PLIES = 12
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")  # control, format, surrogate, line and paragraph breaks
_STONES = {1: "a stone", 2: "two stones", 3: "three stones"}
_OFFERS = {"draw": "a draw", "undo": "a takeback", "rematch": "a rematch"}


def printable(text: str) -> str:
    """Text from someone else, with nothing in it that a terminal would obey."""
    return "".join("?" if unicodedata.category(sign) in _UNSAFE else sign for sign in text)


def span(ms: float) -> str:
    seconds = round(ms / 1000)
    if ms < 1000:
        return f"{ms:.0f} ms"
    if seconds < 60:
        return f"{ms / 1000:.1f} s"
    if seconds < 3600:
        return f"{seconds // 60} min {seconds % 60} s"
    if seconds < 48 * 3600:
        return f"{seconds // 3600} h {seconds // 60 % 60} min"
    return f"{seconds / 86400:,.0f} days"


def clock_face(ms: float) -> str:
    seconds = max(0.0, ms / 1000)
    if seconds < 10:
        return f"0:{int(seconds * 10) / 10:04.1f}"
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def evaluation(line: Line | Progress) -> str:
    if line.win_in:
        moves = (abs(line.win_in) + 1) // 2
        return f"{'wins' if line.win_in > 0 else 'loses'} in {plural(moves, 'move')}"
    chance = "" if line.win_rate is None else f", {line.win_rate:.0%} to win"
    return f"{line.score or 0:+}{chance}"


def variation(moves: list[str]) -> str:
    return " ".join(moves[:_SHOWN_PLIES]) + (" ..." if len(moves) > _SHOWN_PLIES else "")


def date(ms: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(ms / 1000))


def table(rows: Iterable[Sequence[object]], align: str) -> str:
    """Columns of anyone's text, in any script. `align` has a `<` or a `>` for each."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(_columns, column)) for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int, side: str) -> str:
        gap = " " * (width - _columns(cell))
        return cell + gap if side == "<" else gap + cell

    return "\n".join("  ".join(map(padded, row, widths, align)).rstrip() for row in cells)


def _columns(text: str) -> int:
    spacing = (sign for sign in text if unicodedata.category(sign) not in ("Mn", "Me"))
    return sum(1 + (unicodedata.east_asian_width(sign) in "WF") for sign in spacing)


def terms(given: Terms) -> str:
    pace = given.clock
    clock = f"{pace.initial_ms / 60_000:g}+{pace.increment_ms / 1000:g}" if pace else None
    board = f"{given.rule} {given.width}x{given.height}"
    start = "from a position" if given.moves or given.black or given.white else None
    parts = (board, given.opening, start, clock, "rated" if given.rated else "casual")
    return ", ".join(filter(None, parts))


def score(result: Result | None) -> str:
    return {"black": "1-0", "white": "0-1", "draw": "draw", None: "-"}[result]


def seat_name(seat: Player | Side, nameless: str) -> str:
    """A name that a guest typed is quoted, so that it is never taken for a player's."""
    if not seat.name:
        return nameless
    return printable(seat.name if seat.player or seat.ai else f'"{seat.name}"')


def player(state: GameState, color: Color) -> str:
    seated = state.players[color]
    if color == state.you:
        return "You"
    if seated and seated.name:
        return seat_name(seated, "")
    if state.opponent == "ai" and state.you:
        return "AI"
    return color.capitalize()


def ending(state: State) -> str:
    if state.winner is None:
        return {
            "full": "Drawn: the board is full.",
            "aborted": "Aborted: a side made no first move.",
            "adjudicated": "Drawn by the organiser's decision.",
        }.get(state.reason or "", "Drawn by agreement.")
    how = {
        "five": " with five in a row",
        "time": " on time",
        "forfeit": " by forfeit",
        "adjudicated": " by the organiser's decision",
        "resign": f": {other(state.winner)} resigned",
    }.get(state.reason or "", "")
    yours = isinstance(state, GameState) and state.you == state.winner
    return f"{'You win' if yours else f'{state.winner.capitalize()} wins'}{how}."


def due_stone(stone: DueStone) -> str:
    if stone.outside:
        return f"{stone.color} outside {'-'.join(stone.outside)}"
    if stone.inside:
        low, high = stone.inside
        return f"{stone.color} on {low}" if low == high else f"{stone.color} in {low}-{high}"
    return stone.color


def step_due(step: Step) -> str:
    ways = ["take a colour"] if step.color else []
    if step.moves:
        stones = f"place {_STONES[len(step.moves)]} ({', '.join(map(due_stone, step.moves))})"
        ways.append(stones + (f", declare 1-{step.count.max} fifths" if step.count else ""))
    if step.fifths:
        ways.append(f"offer {plural(step.fifths, 'fifth move')}")
    if step.fifth:
        ways.append("pick the fifth move (*) that stays")
    return ", or ".join(ways)


def advice(hint: Hint) -> str:
    choice = hint.choice
    if not choice:
        return f"{hint.move} ({evaluation(hint)})"
    count = f", and {plural(choice.count, 'fifth')}" if choice.count else ""
    return (choice.color or choice.fifth or " ".join(choice.moves or choice.fifths)) + count


def opening_title(rule: str) -> str:
    """As people write it: RIF, Soosyrv-8, Swap2."""
    titles = {"rif": "RIF", "soosyrv8": "Soosyrv-8", "taraguchi10": "Taraguchi-10"}
    return titles.get(rule, rule.title())


def opening_name(state: State) -> str:
    named = state.opening_name
    return f"{named.name} ({named.code})" if named else ""


def opening_news(state: GameState) -> str:
    """What the AI has just chosen, and how many fifths a player who may swap is to expect."""
    deeds = []
    if choice := state.ai_choice:
        deeds += [f"took {choice.color}"] if choice.color else []
        deeds += [f"placed {' '.join(choice.moves)}"] if choice.moves else []
        deeds += [f"offered {' '.join(choice.fifths)}"] if choice.fifths else []
        deeds += [f"picked {choice.fifth}"] if choice.fifth else []
    news = [f"The AI {' and '.join(deeds)}."] if deeds else []
    if state.step and state.declared and not state.fifths:
        news.append(f"Black is to offer {plural(state.declared, 'fifth')}.")
    return " ".join(news)


def situation(state: GameState) -> str:
    """What the game is waiting for."""
    if state.offer:
        what = _OFFERS.get(state.offer.kind, state.offer.kind)
        if state.offer.by == state.you:
            return f"You have offered {what}."
        return f"{player(state, state.offer.by)} offers {what}."
    if state.over:
        return ending(state)
    if state.status == "waiting" or state.turn is None:
        return "Waiting for an opponent."
    if not state.your_turn:
        return f"{player(state, state.turn)} to {'choose' if state.step else 'move'}."
    if not state.step:
        return f"Your move, as {state.you}."
    return f"{opening_title(state.opening or 'opening')}: {step_due(state.step)}."


def estimate(total: CountEstimate) -> str:
    if total.low is not None:
        return (
            f"about {total.count:.4g} solutions (95% sure of {total.low:.4g} to {total.high:.4g})"
        )
    return (
        f"very roughly {total.count:.1g} solutions" if total.count else "no solution in the sample"
    )
