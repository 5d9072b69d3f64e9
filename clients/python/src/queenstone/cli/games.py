"""`qstone play`, `join`, `resume`, `watch` and `games`."""

import argparse
import asyncio
import importlib.util
import os
import re
import sys
from collections.abc import Callable
from typing import get_args

from ..blocking import Client, Game
from ..gomoku import Opening
from ..options import ClockOptions
from . import plain, words
from .common import (
    Args,
    Commands,
    Parser,
    add_board_options,
    board_options,
    command_line,
    connect,
    connection,
    duration,
    print_json,
)
from .layout import fits


def register(commands: Commands) -> None:
    parser = commands.add("play", play, "play gomoku against the AI or a friend")
    parser.add_argument("--level", type=int, help="1 to 10 (5)")
    parser.add_argument("--classic", action="store_true", help="the textbook minimax opponent")
    parser.add_argument("--depth", type=int, help="the most plies that the AI looks ahead")
    parser.add_argument("--time", type=duration, help="the longest that it thinks, such as 5s")
    parser.add_argument("--color", type=str.lower, choices=("black", "white", "random"))
    add_board_options(parser)
    parser.add_argument("--moves", nargs="+", help="start after these moves")
    parser.add_argument("--clock", type=_clock, help="minutes each + seconds a move, such as 5+3")
    opening = parser.add_mutually_exclusive_group()
    opening.add_argument(
        "--opening",
        type=str.lower,
        choices=get_args(Opening),
        metavar="RULE",
        help="one that is fair to both: %(choices)s",
    )
    opening.add_argument(
        "--swap2", dest="opening", action="store_const", const="swap2", help="--opening swap2"
    )
    parser.add_argument("--human", action="store_true", help="invite a person")
    parser.add_argument("--public", action="store_true", help="let anyone find the game and join")
    parser.add_argument("--name", help="yours, as others see it")
    parser.add_argument("--seed", type=int, help="repeats the AI's play")
    _add_display(parser)

    parser = commands.add("join", join, "take the free seat of a game")
    parser.add_argument("game")
    parser.add_argument("invite", nargs="?", help="not needed for a public game")
    parser.add_argument("--name", help="yours, as others see it")
    _add_display(parser)

    parser = commands.add("resume", resume, "go back to a game that you left")
    parser.add_argument("game")
    parser.add_argument("token")
    _add_display(parser)

    parser = commands.add("watch", watch, "follow a game as it is played")
    parser.add_argument("game")
    _add_display(parser)

    commands.add("games", list_games, "list the public games", json=True)


def _add_display(parser: Parser) -> None:
    parser.add_argument(
        "--plain", action="store_true", help="type moves, with no full-screen board"
    )


def _clock(text: str) -> ClockOptions:
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?:\s*\+\s*(\d{1,6}(?:\.\d+)?))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not minutes + seconds, such as 5+3")
    minutes, seconds = float(match[1]), float(match[2] or 0)
    return {"initial_ms": round(minutes * 60_000), "increment_ms": round(seconds * 1000)}


def play(args: Args) -> None:
    def open_game(client: Client) -> Game:
        return client.new_game(
            " ".join(args.moves) if args.moves else None,
            engine="classic" if args.classic else None,
            level=args.level,
            depth=args.depth,
            time_ms=args.time,
            seed=args.seed,
            color=args.color,
            clock=args.clock,
            opening=args.opening,
            opponent="human" if args.human or args.public else None,
            public=args.public or None,
            name=args.name,
            **board_options(args),
        )

    _sit_at(open_game, args)


def join(args: Args) -> None:
    _sit_at(lambda client: client.join_game(args.game, args.invite, name=args.name), args)


def resume(args: Args) -> None:
    _sit_at(lambda client: client.resume_game(args.game, args.token), args)


def watch(args: Args) -> None:
    _sit_at(lambda client: client.watch_game(args.game), args)


def list_games(args: Args) -> None:
    with connect(args) as client:
        games = client.list_games()
    for game in games:
        seated = [player for player in (game.players.black, game.players.white) if player]
        names = " v ".join(words.printable(player.name or "anonymous") for player in seated)
        if args.json:
            print_json(game)
        else:
            print(f"{game.game}  {game.status:7}  {game.rule} {game.width}x{game.height}  {names}")
    if not games:
        print("There are no public games. `qstone play --public` opens one.", file=sys.stderr)


def _sit_at(open_game: Callable[[Client], Game], args: Args) -> None:
    with connect(args) as client:
        game = open_game(client)
        invitation = game.invite and command_line(args, "join", game.id, game.invite)
        if invitation:
            print(f"Your opponent joins with: {invitation}", flush=True)
        if game.token:
            # Said first, so that it is there however this program ends.
            print(f"To come back: {command_line(args, 'resume', game.id, game.token)}", flush=True)
        if args.plain or not _has_room(game):
            plain.play(game) if game.token else plain.watch(game)
            return

    from . import fullscreen  # not every Python has curses

    state = asyncio.run(fullscreen.run(connection(args), game.id, game.token, invitation))
    print(f"{state}\n{words.ending(state) if state.over else words.situation(state)}")


def _has_room(game: Game) -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and importlib.util.find_spec("_curses")):
        return False
    from . import terminal

    columns, rows = os.get_terminal_size()
    return terminal.can_draw() and fits(game.state, columns, rows)
