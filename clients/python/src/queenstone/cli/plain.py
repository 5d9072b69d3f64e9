"""A game as typed lines and printed boards: for pipes, small terminals and screen readers."""

import contextlib
import re
import sys

from ..blocking import Game
from ..errors import ServerError
from ..gomoku import GameState
from . import words

HELP = """\
h8             play that point (pass plays none)
hint           ask for a good move
undo           take your move back, or ask to
board          draw the board again
resign, draw   give up, or offer a draw
restart        start again, or offer a rematch
yes, no        answer an offer
black, white   take a colour in an opening
h8 h9 i9, g7 3 place its stones, with any count of fifths; or offer or pick fifths
quit           leave; the game stays on the server"""


def play(game: Game) -> None:
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 - importing it gives input() editing and history
    print("Type a point such as h8, or help.")
    _show(game.state)
    while True:
        _await_turn(game)
        try:
            command = input("> " if sys.stdin.isatty() else "").strip().lstrip("\ufeff").lower()
        except EOFError:
            return
        if command in ("quit", "exit", "q"):
            return
        try:
            _obey(game, command)
        except ServerError as refusal:
            print(words.printable(refusal.message))


def watch(game: Game) -> None:
    _show(game.state)
    for state in game.updates():
        _show(state)


def _await_turn(game: Game) -> None:
    """Prints what the other player does, for as long as the game waits for them."""
    while True:
        state = game.state
        if state.offer.by != state.you if state.offer else state.over or state.your_turn:
            return
        _show(game.wait_change())


def _obey(game: Game, command: str) -> None:
    people = game.state.opponent == "human"
    match command:
        case "":
            pass
        case "help" | "?":
            print(HELP)
        case "hint":
            print(f"Try {words.advice(game.hint())}.")
        case "board":
            _show(game.refresh())
        case "undo":
            _show(game.offer("undo") if people else game.undo())
        case "restart" | "new" | "rematch":
            _show(game.offer("rematch") if people else game.restart())
        case "resign":
            _show(game.resign())
        case "draw":
            _show(game.offer("draw"))
        case "yes" | "no" | "accept" | "decline":
            _show(game.answer(command in ("yes", "accept")))
        case "black" | "white":
            _show(game.choose(command))
        case _ if command.isalpha() and command != "pass":
            print(f"{words.printable(command)!r} is not a point or a command; try help.")
        case _:
            _show(_give_points(game, command))


def _give_points(game: Game, typed: str) -> GameState:
    step = game.state.step
    if not step:
        return game.move(typed)
    typed = re.sub(r"^(choose|fifths|pick)\s+", "", typed)  # as the server's plain words have it
    if step.fifth:
        return game.choose(fifth=typed)
    if step.fifths:
        return game.choose(fifths=typed)
    if step.count and (counted := re.fullmatch(r"(.*\d)[\s,]+(?:count\s*)?(\d{1,9})", typed)):
        return game.choose(moves=counted[1], count=int(counted[2]))
    return game.choose(moves=typed)


def _show(state: GameState) -> None:
    print(f"\n{state}")
    if state.stone_score is not None and state.settings.get("engine") == "classic":
        print(f"Your stone scores {state.stone_score:,}.")
    if state.opening_name:
        print(f"Opening: {words.opening_name(state)}.")
    if news := words.opening_news(state):
        print(news)
    if state.ai:
        print(f"The AI plays {state.ai.move} ({words.evaluation(state.ai)}).")
    if clock := state.clock:
        print(
            f"Black {words.clock_face(clock.black_ms)}, white {words.clock_face(clock.white_ms)}."
        )
    if state.your_turn and state.step and state.step.count:
        print("Type the count after the points.")
    print(words.situation(state), flush=True)
