"""Results as a person reads them."""

import unicodedata

from ..gomoku import Color, GameState, Line, State, other
from ..jobs import Progress

_SHOWN_PLIES = 12
_UNSAFE = ("Cc", "Cf", "Cs", "Zl", "Zp")  # control, format, surrogate, line and paragraph breaks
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


def player(state: GameState, color: Color) -> str:
    seated = state.players[color]
    if color == state.you:
        return "You"
    if seated and seated.name:
        return printable(seated.name)
    if state.opponent == "ai" and state.you:
        return "AI"
    return color.capitalize()


def ending(state: State) -> str:
    if state.winner is None:
        return "Drawn: the board is full." if state.reason == "full" else "Drawn by agreement."
    how = {
        "five": " with five in a row",
        "time": " on time",
        "resign": f": {other(state.winner)} resigned",
    }.get(state.reason or "", "")
    yours = isinstance(state, GameState) and state.you == state.winner
    return f"{'You win' if yours else f'{state.winner.capitalize()} wins'}{how}."


def stones_due(state: GameState) -> int:
    """How many stones the player may place at once in a swap2 opening."""
    return {0: 3, 3: 2}.get(len(state.moves), 0) if state.phase else 0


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
        return f"{player(state, state.turn)} to {'choose' if state.phase else 'move'}."
    if not state.phase:
        return f"Your move, as {state.you}."
    return {
        3: "Swap2: place three stones (black, white, black).",
        2: "Swap2: take a colour, or place two stones (white, black).",
        0: "Swap2: take a colour.",
    }[stones_due(state)]
